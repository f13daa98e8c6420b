// The Input page of Project Settings.
#pragma once

#include "input/map.h"
#include "shell/tool.h"

// `draft` is the caller's to keep between frames, and to release: it holds a drag or a name that is not finished.
void tarn_input_map_draw(TarnToolContext *context, TarnInputMap *draft);
