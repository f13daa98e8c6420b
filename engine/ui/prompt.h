// A line to type commands into, with the earlier ones under Up and Down.
#pragma once

#include "ui/fields.h"

// All zero is empty.
typedef struct TarnUiPrompt {
    TarnBuffer text;
    TarnBuffer draft; // what was being typed before Up
    TARN_ARRAY(char *) history;
    uint32_t back; // how many lines back in the history the text is from
} TarnUiPrompt;

// Returns the line that Enter has just sent, or NULL. It keeps the keyboard for the next one.
const char *tarn_ui_prompt(TarnUi *ui, const char *id, TarnUiPrompt *prompt, TarnUiTextOptions options);
void tarn_ui_prompt_free(TarnUiPrompt *prompt);
