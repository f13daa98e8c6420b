// A project whose C code moves things.
#pragma once

#include "support/editor/programs.h"
#include "support/editor/session.h"

// Writes code/mover.c. Its component Mover has these struct members and table rows, and `step` runs for `mover` and
// `transform` in each fixed step, on line MOVER_STEP_LINE.
void write_mover(const char *members, const char *fields, const char *step);
void write_plain_mover(void);
#define MOVER_STEP_LINE 9

// With the plain mover loaded, and a saved scene in which /Cart has one at speed 3.
TarnEditor *editor_with_cart(void);
const TarnJson *cart_components(TarnEditor *editor);
double cart_number(TarnEditor *editor, const char *path);
const char *code_state(TarnEditor *editor);
