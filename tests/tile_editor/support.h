// An editor with the map assets/map.tiles.json.
#pragma once

#include "support/editor/ui.h"
#include "tiles/maps.h"

#define MAP "assets/map.tiles.json"
#define MAP_FILE "project/" MAP
// Runs the command tile.NAME on the map.
#define TILE(editor, name, ...) test_do(editor, "tile." name, "{'asset': '" MAP "', " __VA_ARGS__)

// The map is in the scene as /Map.
TarnEditor *map_editor(void);
TarnEntity map_entity(TarnEditor *editor);
// As the editor's world has it: "wall@1", "wall" or ".".
const char *tile_at(TarnEditor *editor, const char *layer, int x, int y, int z);
// The height at which a ray from above meets something, or -100.
double ground_at(TarnEditor *editor, double x, double z);
void play(TarnEditor *editor);
void step(TarnEditor *editor, int steps);
// Writes a file under assets/, with ' for ".
void add_asset(TarnEditor *editor, const char *name, const char *text);
// assets/post.prefab.json: a red box, 0.2 by 2 by 0.2, whose middle is 0.3 along +X.
void add_post(TarnEditor *editor);
