// While the editor works, it may change the project's own files only where undo can follow, or in a command that is
// marked destructive.
#include "command/editor_local.h"
#include "core/path.h"

#include <stdlib.h>

// Not what the editor makes by itself, such as .meta files and recordings, nor outputs beside the tests.
static bool is_guarded(const char *path) {
    static const char *const folders[] = {"assets/", "scenes/", "scripts/", "code/"};
    for (size_t i = 0; i < TARN_COUNT(folders); i++) {
        if (tarn_text_starts_with(path, folders[i])) {
            return !tarn_text_ends_with(path, ".meta") && !tarn_text_ends_with_folded(path, TARN_RECORDING_EXTENSION) &&
                   !tarn_text_equal(path, "scripts/tsconfig.json");
        }
    }
    return tarn_text_equal(path, "project.tarn.json") ||
           (tarn_text_starts_with(path, "tests/") && tarn_text_ends_with(path, ".lua"));
}

static bool may_write(const Work *work) {
    const TarnEditor *editor = work->editor;
    const TarnCommand *command = work->command;
    return editor->restoring_records ||
           (editor->transaction.commands > 0 && editor->transaction.step.records.count > 0) ||
           (command &&
            (command->flags & TARN_COMMAND_DESTRUCTIVE || tarn_text_ends_with(command->name, ".screenshot")));
}

static void check_file(TarnFileGuard *guard, const char *file) {
    const Work *work = (const Work *)guard;
    TarnArena arena = {0};
    const char *path =
        may_write(work) ? NULL : tarn_path_inside(&arena, work->editor->directory, tarn_path_absolute(&arena, file));
    if (path && is_guarded(path)) {
        if (getenv("TARN_STRICT")) {
            tarn_panic("the file %s was changed outside a transaction", path);
        }
        tarn_log(TARN_LOG_ERROR, "%s was changed outside a transaction, which undo cannot follow", path);
    }
    tarn_arena_free(&arena);
}

void tarn_work_begin(Work *work, TarnEditor *editor, const TarnCommand *command) {
    *work = (Work){.guard.notify = check_file, .editor = editor, .command = command};
    work->outer = tarn_file_guard_set(&work->guard);
}

void tarn_work_end(Work *work) {
    tarn_file_guard_set(work->outer);
}

bool tarn_record_restore(TarnEditor *editor, const RecordChange *change, const TarnBuffer *state, TarnError *error) {
    bool was_restoring = editor->restoring_records;
    editor->restoring_records = true;
    bool restored = change->kind->restore(editor, change->key, tarn_buffer_text(state), state->size, error);
    editor->restoring_records = was_restoring;
    return restored;
}
