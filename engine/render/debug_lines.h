// The lines that <tarn/debug_draw.h> collects, for the pass that draws them.
#pragma once

#include <tarn/debug_draw.h>

// Further lines are dropped, with a warning.
#define TARN_MAX_DEBUG_LINES (1u << 21)

typedef struct TarnDebugLine {
    TarnVec3 from;
    uint32_t color; // sRGB bytes, red lowest
    TarnVec3 to;
    uint32_t on_top;
} TarnDebugLine;

typedef enum TarnLineLife {
    TARN_LINES_FRAME,
    TARN_LINES_STEP,
    TARN_LINES_VIEW,
    TARN_LINE_LIFE_COUNT
} TarnLineLife;

typedef struct TarnDebugLines {
    TARN_ARRAY(TarnDebugLine) lists[TARN_LINE_LIFE_COUNT];
    TarnLineLife life; // of the lines that are drawn now
    bool warned;
} TarnDebugLines;

TarnDebugLines *tarn_debug_lines(TarnWorld *world);
// For every world of the program. An exported game turns it off.
void tarn_debug_set_drawing(bool on);
