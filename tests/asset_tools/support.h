// What the tests of the tools share.
#pragma once

#include "support/editor/programs.h"
#include "support/editor/ui.h"

#include <tarn/tarn.h>

// A member of the asset's fields, such as "emitters.0.rate".
const TarnJson *asset_field(TarnEditor *editor, const char *path, const char *member);
// Its tile in the asset browser.
const char *browser_tile(TarnEditor *editor, const char *stem);
// Through a tool's header. `choice` is "create" or a preset.
void make_asset(TarnEditor *editor, const char *tool, const char *name, const char *choice);
void drag_by(TarnEditor *editor, const char *id, float x, float y);
void double_click_at(TarnEditor *editor, TarnVec2 point);
// Sets up the scene with a camera at (0, 1, 4) under a black sky, and "Subject" with these components.
void furnish_scene(TarnEditor *editor, const char *components);
// What the camera sees.
TestPicture game_picture(TarnEditor *editor);
// An image of one colour, in assets/.
void write_texture(TarnEditor *editor, const char *name, uint8_t red, uint8_t green, uint8_t blue);
bool is_green(int red, int green, int blue);
bool is_blue(int red, int green, int blue);
