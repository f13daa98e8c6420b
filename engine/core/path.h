// Paths as text. Results live in the arena.
#pragma once

#include "core/memory.h"

// If `name` is absolute, it wins.
char *tarn_path_join(TarnArena *arena, const char *directory, const char *name);
// Resolves "." and "..", and drops doubled and trailing slashes, without looking at the disk.
char *tarn_path_normalize(TarnArena *arena, const char *path);
// Normalized, from the working folder.
char *tarn_path_absolute(TarnArena *arena, const char *path);
char *tarn_path_directory(TarnArena *arena, const char *path);
const char *tarn_path_name(const char *path);
// The name without its extension; "door.prefab.json" gives "door".
char *tarn_path_stem(TarnArena *arena, const char *path);
// From the last dot of the name, or "".
const char *tarn_path_extension(const char *path);
// The normal project-relative form of a path as people write it: relative to `root` or absolute, perhaps with
// backslashes. NULL if it leads outside `root`.
char *tarn_path_inside(TarnArena *arena, const char *root, const char *path);
