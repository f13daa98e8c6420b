#include "core/path.h"

#include "core/platform.h"

#include <SDL3/SDL_filesystem.h>
#include <string.h>

char *tarn_path_join(TarnArena *arena, const char *directory, const char *name) {
    if (name[0] == '/' || directory[0] == '\0') {
        return tarn_arena_text(arena, name);
    }
    bool needs_slash = name[0] != '\0' && !tarn_text_ends_with(directory, "/");
    return tarn_arena_format(arena, "%s%s%s", directory, needs_slash ? "/" : "", name);
}

char *tarn_path_normalize(TarnArena *arena, const char *path) {
    char *normal = tarn_arena_allocate(arena, strlen(path) + 2);
    bool absolute = path[0] == '/';
    size_t size = absolute;
    // What a ".." cannot take away: the root, or earlier ".." parts.
    size_t fixed = size;
    normal[0] = '/';
    while (*path) {
        size_t length = strcspn(path, "/");
        bool is_parent = length == 2 && path[0] == '.' && path[1] == '.';
        if (is_parent && (size > fixed || absolute)) {
            while (size > fixed && normal[size - 1] != '/') {
                size--;
            }
            size -= size > fixed;
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            if (size > (size_t)absolute) {
                normal[size++] = '/';
            }
            memcpy(normal + size, path, length);
            size += length;
            fixed = is_parent ? size : fixed;
        }
        path += length + (path[length] == '/');
    }
    if (size == 0) {
        normal[size++] = '.';
    }
    normal[size] = '\0';
    return normal;
}

char *tarn_path_absolute(TarnArena *arena, const char *path) {
    char *current = path[0] == '/' ? NULL : SDL_GetCurrentDirectory();
    char *absolute = tarn_path_normalize(arena, tarn_path_join(arena, current ? current : "/", path));
    SDL_free(current);
    return absolute;
}

char *tarn_path_directory(TarnArena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return tarn_arena_text(arena, ".");
    }
    return tarn_arena_copy(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

const char *tarn_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *tarn_path_extension(const char *path) {
    const char *name = tarn_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *tarn_path_stem(TarnArena *arena, const char *path) {
    const char *name = tarn_path_name(path);
    const char *extension = tarn_path_extension(name);
    char *stem = tarn_arena_copy(arena, name, (size_t)(extension - name));
    if (tarn_text_equal_folded(extension, ".json")) {
        stem[tarn_path_extension(stem) - stem] = '\0';
    }
    return stem;
}

// What follows `root` in `path`, or NULL if it does not lie there.
static char *below(const char *root, char *path) {
    size_t length = root && strcmp(root, "/") != 0 ? strlen(root) : 0;
    if (!root || strncmp(path, root, length) != 0 || (path[length] != '/' && path[length] != '\0')) {
        return NULL;
    }
    return path + length + (path[length] == '/');
}

char *tarn_path_inside(TarnArena *arena, const char *root, const char *path) {
    char *forward = tarn_arena_text(arena, path);
    for (char *slash = strchr(forward, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    const char *base = tarn_path_absolute(arena, root);
    char *full = tarn_path_normalize(arena, tarn_path_join(arena, base, forward));
    char *relative = below(base, full);
    if (!relative && forward[0] == '/') {
        // The two may name the same folder through different links.
        const char *directory = tarn_file_real_path(arena, tarn_path_directory(arena, full));
        relative = directory
                       ? below(tarn_file_real_path(arena, base), tarn_path_join(arena, directory, tarn_path_name(full)))
                       : NULL;
    }
    return relative;
}
