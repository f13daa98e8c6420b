// An editor on an empty project, and pictures of it.
#pragma once

#include "support/editor/programs.h"
#include "support/editor/session.h"

// The camera "Eye" looks down -Z from (0, 0, 5) at four metres square, and pixels hold the light itself on black.
TarnEditor *shots_open(void);
// With " for ', for text that goes into a command as an argument of its format.
const char *shots_quoted(const char *text);
// 64 pixels square. `more` adds parameters, each after a comma.
TestPicture shots_take(TarnEditor *editor, const char *more);
// Bytes at a place in that square, in metres from its middle.
TarnVec3 shots_at(TestPicture picture, float x, float y);
// Writes a file into the project's assets, with " for ', and takes it in.
void shots_write(TarnEditor *editor, const char *name, const char *text);
// A PNG of one colour.
void shots_write_texel(TarnEditor *editor, const char *name, uint8_t red, uint8_t green, uint8_t blue);
