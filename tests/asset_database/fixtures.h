// Small source files, and a project to put them in.
#pragma once

#include "project/assets/database.h"
#include "support/editor/session.h"

// Paths here start at the scratch folder, in which the project is "project". Each returns the absolute path.

// A PNG of one colour, which its width tells from others.
const char *write_image(const char *name, int width);
// NAME.gltf, of that many triangles, with NAME.bin, and a texture at the given path from there, if not NULL.
const char *write_model(const char *name, int triangles, const char *texture);
// A scene whose entity "Holder" has these components; ' stands for ".
const char *write_scene(const char *name, const char *components);
void move_file(const char *from, const char *to);
void copy_file(const char *from, const char *to);
void remove_file(const char *name);
bool file_exists(const char *name);
// The paths and the content of all in the project, without .tarn/.
const char *project_listing(void);

const char *id_of(TarnEditor *editor, const char *asset);
const char *path_of(TarnEditor *editor, const char *asset);
// The reference as a scene holds it, with ' for ".
const char *reference_to(TarnEditor *editor, const char *asset);
// Of the texture as the cache has it now; 0 if it has none.
uint32_t loaded_width(TarnAssets *assets, const char *asset);
// Exports the scene into the folder "game", and opens that as a player would. NULL if the export fails.
TarnAssets *export_game(TarnEditor *editor, const char *root, TarnError *error);
TestRun run_tarn(const char *verb, const char *first, const char *second, const char *third);
