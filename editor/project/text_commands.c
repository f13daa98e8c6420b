// Reading and writing a project's scripts, code and JSON assets.
#include "command/history.h"
#include "core/files.h"
#include "core/path.h"
#include "project/assets/file_steps.h"
#include "project/scripts/project_scripts.h"

#include <string.h>

#define TEXT_LIMIT ((size_t)16 << 20)

// The project-relative path, or NULL after rejecting the call.
static const char *text_path(TarnCall *call, const char **file) {
    static const char *const folders[] = {"scripts/", "code/", "tests/", "assets/", "scenes/"};
    const char *given = tarn_call_string(call, "path", "");
    const char *path = tarn_path_inside(&call->arena, tarn_editor_directory(call->editor), given);
    for (size_t i = 0; path && i < TARN_COUNT(folders); i++) {
        if (tarn_text_starts_with(path, folders[i])) {
            *file = tarn_files_locate(&call->arena, tarn_editor_directory(call->editor), path, call->error);
            if (!*file) {
                tarn_call_reject(call, NULL);
            }
            return *file ? path : NULL;
        }
    }
    tarn_call_reject(call, "path: \"%.200s\" is not in the project's scripts/, code/, tests/, assets/ or scenes/",
                     given);
    return NULL;
}

static bool read_text(TarnCall *call) {
    const char *file = NULL;
    const char *path = text_path(call, &file);
    TarnBuffer text = {0};
    bool read = path && tarn_file_read(file, TEXT_LIMIT, &text, call->error);
    tarn_text_decode(&text);
    read =
        read &&
        ((tarn_utf8_valid_prefix(text.data, text.size) == text.size && strlen(tarn_buffer_text(&text)) == text.size) ||
         tarn_fail(call->error, "%s is not text", path));
    tarn_json_write_string(call->result, "text", tarn_buffer_text(&text));
    tarn_buffer_free(&text);
    return read;
}

TARN_COMMAND(read_text, .name = "text.read", .title = "Read Text", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: text, of a script, a C file, a test or a text asset of up to 16 MiB.",
             .parameters = {TARN_REQUIRED("path", STRING, "Such as scripts/Timer.lua.")});

static bool write_text(TarnCall *call) {
    const char *file = NULL;
    const char *path = text_path(call, &file);
    if (!path) {
        return false;
    }
    if (tarn_text_equal(path, tarn_editor_scene_path(call->editor))) {
        return tarn_fail(call->error, "%s is the open scene; change it with the entity and component commands", path);
    }
    const TarnJson *given = tarn_call_json(call, "text");
    TarnJsonDocument document = {0};
    if (tarn_text_ends_with_folded(path, ".json") &&
        !tarn_json_parse(&document, path, given->string, given->count, call->error)) {
        return tarn_call_reject(call, NULL);
    }
    tarn_json_free(&document);
    TarnBuffer text = {0};
    tarn_buffer_append(&text, given->string, given->count);
    tarn_transaction_rename(call->editor, tarn_arena_format(&call->arena, "Write %s", tarn_path_name(path)));
    bool is_new = tarn_file_info(file).kind == TARN_FILE_MISSING;
    bool written = is_new ? tarn_step_create_file(call->editor, path, &text, call->error)
                          : tarn_step_rewrite(call->editor, path, &text, call->error);
    tarn_buffer_free(&text);
    // So that the rest of a batch can use its component.
    if (written && tarn_text_starts_with(path, "scripts/") && tarn_editor_mode(call->editor) == TARN_MODE_EDIT) {
        tarn_editor_update_scripts(call->editor, NULL, NULL);
    }
    return written;
}

TARN_COMMAND(write_text, .name = "text.write", .title = "Write Text", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Creates or replaces a script, a C file, a test or a text asset. JSON that does not parse is "
                     "refused; errors in code go to the log.",
             .parameters = {TARN_REQUIRED("path", STRING, "Such as scripts/Timer.lua."),
                            TARN_REQUIRED("text", STRING, "The whole file.")});
