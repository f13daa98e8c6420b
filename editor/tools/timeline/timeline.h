// The Timeline: a run's steps, with its input and edits, and a playhead to drag.
#pragma once

#include "command/play.h"
#include "shell/tool.h"

typedef struct TarnTimelinePanel {
    // The steps in view while it is zoomed in; with a span of 0 it shows all.
    double first;
    double span;
    uint64_t shown_step;
} TarnTimelinePanel;

extern const TarnTool tarn_timeline_tool;

void tarn_timeline_draw_track(TarnToolContext *context, const TarnTimeline *timeline);
void tarn_timeline_send_seek(TarnEditor *editor, uint64_t step);
// As "1:05.25".
const char *tarn_timeline_clock(TarnUi *ui, uint64_t step, int decimals);
