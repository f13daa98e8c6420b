// An editor with one effect on an entity named "Source", at the origin of a black scene.
#pragma once

#include "particles/effects.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <tarn/tarn.h>

// The camera looks down -Z from (0, 0, 5) at four metres square, and pixels hold the light itself. `emitters` is what
// goes between the brackets of that list.
TarnEditor *stage_open(const char *emitters);
void stage_change(TarnEditor *editor, const char *emitters);
void stage_set(TarnEditor *editor, const char *type, const char *fields);
void stage_play(TarnEditor *editor, int steps);
TarnEntity stage_source(TarnEditor *editor);
uint32_t stage_count(TarnEditor *editor);
// Of the first effect.
const TarnSwarm *stage_swarm(TarnEditor *editor, uint32_t emitter);
