// What the tests of the two tools share.
#pragma once

#include "support/editor/ui.h"

// assets/NAME.prefab.json: a box of that size and colour, which are JSON lists, that stands on its origin.
void write_box_prefab(TarnEditor *editor, const char *name, TarnVec3 size, const char *color);
// A field of a document asset, by a path such as "rules.0.name".
const TarnJson *asset_field(TarnEditor *editor, const char *asset, const char *path);
// Adds an entity whose script has this on_start, and plays two steps. Any error in the log fails the test.
void play_script(TarnEditor *editor, const char *on_start);
// The height of what a ray from above hits there, or NAN.
double height_at(TarnEditor *editor, double x, double z);
