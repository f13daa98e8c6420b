// The pages of docs/, built into the program.
#pragma once

typedef struct TarnManualPage {
    const char *name;
    const unsigned char *text;
} TarnManualPage;

// Ended by one with no name.
extern const TarnManualPage tarn_manual_pages[];
