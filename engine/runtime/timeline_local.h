// What the timeline's two files share.
#pragma once

#include "runtime/timeline.h"

// timeline.c
void tarn_timeline_replace_input(TarnWorld *world, const char *events, size_t size);
void tarn_timeline_run_frame(TarnWorld *world, double seconds, uint32_t step_limit);
// Counts a moment that has just run, and gives it a hash if one is due.
void tarn_timeline_hash_if_due(TarnTimeline *timeline, TarnMoment *moment);
// For when the moments from here on will play out differently.
void tarn_timeline_forget_hashes(TarnTimeline *timeline, uint32_t position);
// Writes the file anew, after the recording has changed other than at its end.
void tarn_timeline_rewrite(TarnTimeline *timeline);

// timeline_seek.c
void tarn_timeline_estimate_steps(TarnTimeline *timeline);
