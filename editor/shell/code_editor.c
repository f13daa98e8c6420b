#include "shell/code_editor.h"

#include "core/files.h"
#include "core/path.h"
#include "core/platform.h"
#include "shell/dialog.h"
#include "shell/preferences.h"

#include <SDL3/SDL.h>
#include <string.h>

#define MAX_WORDS 32

const char *const tarn_code_editor_names[] = {
    "automatic", "visual_studio_code", "vscodium", "zed", "sublime_text", "kate", "geany", "gedit", "gvim",
    "emacs",     "desktop_default",    NULL};

// By the position of the name.
static const char *const command_lines[] = {
    NULL,
    "code {project} --goto {file}:{line}",
    "codium {project} --goto {file}:{line}",
    "zed {project} {file}:{line}",
    "subl {file}:{line}",
    "kate --line {line} {file}",
    "geany --line {line} {file}",
    "gedit +{line} {file}",
    "gvim --remote-silent +{line} {file}",
    "emacs +{line} {file}",
    NULL,
};

typedef struct Place {
    const char *project;
    const char *file; // absolute, so that it cannot pass for an option
    const char *line;
} Place;

bool tarn_path_is_code(const char *path) {
    static const char *const extensions[] = {".lua", ".ts", ".c", ".h", ".glsl"};
    for (size_t i = 0; i < TARN_COUNT(extensions); i++) {
        if (tarn_text_ends_with_folded(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

// What is filled in is never split or read again, and no shell sees it.
static const char *take_word(TarnArena *arena, const char **at, const Place *place) {
    const char *const marks[][2] = {{"{project}", place->project}, {"{file}", place->file}, {"{line}", place->line}};
    TarnBuffer word = {0};
    for (bool is_quoted = false; **at && (is_quoted || **at != ' ');) {
        size_t mark = 0;
        while (mark < TARN_COUNT(marks) && !tarn_text_starts_with(*at, marks[mark][0])) {
            mark++;
        }
        if (mark < TARN_COUNT(marks)) {
            tarn_buffer_append_text(&word, marks[mark][1]);
            *at += strlen(marks[mark][0]);
        } else {
            is_quoted ^= **at == '"';
            tarn_buffer_append(&word, *at, **at == '"' ? 0 : 1);
            ++*at;
        }
    }
    const char *text = tarn_arena_text(arena, tarn_buffer_text(&word));
    tarn_buffer_free(&word);
    return text;
}

static bool is_installed(TarnArena *arena, const char *program) {
    if (strchr(program, '/')) {
        return tarn_file_info(program).kind == TARN_FILE_REGULAR;
    }
    for (const char *folders = SDL_getenv_unsafe("PATH"); folders && *folders;) {
        int length = (int)strcspn(folders, ":");
        if (tarn_file_info(tarn_arena_format(arena, "%.*s/%s", length, folders, program)).kind == TARN_FILE_REGULAR) {
            return true;
        }
        folders += length + (folders[length] == ':');
    }
    return false;
}

static bool launch(TarnArena *arena, const char *command_line, const Place *place, TarnError *error) {
    const char *words[MAX_WORDS + 2] = {0};
    uint32_t count = 0;
    for (const char *at = command_line + strspn(command_line, " "); *at && count < MAX_WORDS; at += strspn(at, " ")) {
        words[count++] = take_word(arena, &at, place);
    }
    if (count == 0 || !is_installed(arena, words[0])) {
        return tarn_fail(error, "the code editor \"%s\" is not installed; choose another in the preferences",
                         count > 0 ? words[0] : "");
    }
    words[count] = strstr(command_line, "{file}") ? NULL : place->file;
    SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)words);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_NULL);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_NULL);
    SDL_SetBooleanProperty(properties, SDL_PROP_PROCESS_CREATE_BACKGROUND_BOOLEAN, true);
    SDL_Process *process = SDL_CreateProcessWithProperties(properties);
    SDL_DestroyProperties(properties);
    if (!process) {
        return tarn_fail(error, "cannot start %s: %s", words[0], SDL_GetError());
    }
    SDL_DestroyProcess(process);
    return true;
}

static bool open_code(TarnCall *call) {
    TarnArena *arena = &call->arena;
    const char *written = tarn_call_string(call, "path", "");
    Place place = {.project = tarn_editor_directory(call->editor),
                   .line = tarn_arena_format(arena, "%lld", (long long)tarn_call_integer(call, "line", 1))};
    const char *path = tarn_path_inside(arena, place.project, written);
    place.file = path ? tarn_files_locate(arena, place.project, path, NULL) : NULL;
    if (!place.file || !tarn_path_is_code(path) || tarn_file_info(place.file).kind != TARN_FILE_REGULAR) {
        return tarn_call_reject(call, "\"%.200s\" is no script, C file or shader of this project", written);
    }
    const char *custom = SDL_getenv_unsafe("TARN_CODE_EDITOR");
    if (custom && custom[0]) {
        return launch(arena, custom, &place, call->error);
    }
    const TarnShell *shell = tarn_shell(call->editor);
    if (!tarn_shell_has_window(shell)) {
        return tarn_fail(call->error, "with no window, no code editor can open %s", path);
    }
    int32_t chosen = tarn_shell_preferences(shell)->code_editor;
    if (command_lines[chosen]) {
        return launch(arena, command_lines[chosen], &place, call->error);
    }
    for (size_t i = 1; chosen == 0 && command_lines[i]; i++) {
        if (launch(arena, command_lines[i], &place, NULL)) {
            return true;
        }
    }
    return tarn_dialog_reveal_folder(place.file, NULL) ||
           tarn_fail(call->error, "no program here opens %s; choose a code editor in the preferences", path);
}

TARN_COMMAND(open_code, .name = "script.open", .title = "Open in Code Editor",
             .help = "Shows a script, C file or shader to the user, in their own code editor.",
             .parameters = {TARN_REQUIRED("path", STRING, "The file."),
                            TARN_PARAMETER("line", INTEGER, "Counted from 1.", .min = 1, .max = INT32_MAX)});

void tarn_shell_open_code(TarnEditor *editor, const char *path, uint32_t line) {
    TarnRequest request = tarn_request_begin(editor, "script.open");
    tarn_json_write_string(&request.parameters, "path", path);
    tarn_json_write_integer(&request.parameters, "line", line > 0 ? line : 1);
    tarn_shell_send(&request, NULL);
}
