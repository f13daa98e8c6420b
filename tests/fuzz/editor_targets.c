// What an open editor reads: a journal that a crash left, and JSON-RPC.
#include "fuzz.h"

#include "command/journal_file.h"
#include "core/platform.h"
#include "project/project.h"
#include "project/template.h"
#include "remote/json_rpc.h"
#include "scene/scene_file.h"

#include <string.h>

#define JOURNAL_HEADER_SIZE 24

// These replace the C library's, since waiting for the disk would take nearly all of the time.
int fsync(int file) {
    return file < 0 ? -1 : 0;
}

int fdatasync(int file) {
    return fsync(file);
}

static void run(TarnEditor *editor, const char *method, const char *parameters) {
    tarn_editor_execute_text(editor, method, parameters, NULL, NULL);
}

// One editor serves all runs, and starts each with an empty scene.
static TarnEditor *fresh_editor(void) {
    static TarnEditor *editor;
    TarnError error;
    if (!editor) {
        fuzz_require(tarn_project_create(fuzz_path("project"), "empty", NULL, &error), &error);
        editor = tarn_project_open(fuzz_path("project"), &error);
        fuzz_require(editor != NULL, &error);
    }
    run(editor, "scene.new", "{\"discard\": true}");
    return editor;
}

static void require_scene_reopens(TarnEditor *editor) {
    TarnBuffer text = tarn_scene_text(tarn_editor_edited_world(editor));
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.assets = tarn_editor_assets(editor)});
    TarnError error;
    fuzz_require(tarn_scene_read(world, "saved", text.data, text.size, &error), &error);
    tarn_world_destroy(world);
    tarn_buffer_free(&text);
}

static void seal_journal(char *bytes, size_t size) {
    uint64_t size_and_checksum[2];
    for (size_t at = JOURNAL_HEADER_SIZE; at + sizeof size_and_checksum <= size; at += size_and_checksum[0]) {
        memcpy(size_and_checksum, bytes + at, sizeof size_and_checksum);
        size_t start = at + sizeof size_and_checksum;
        if (size_and_checksum[0] > size - start) {
            return;
        }
        size_and_checksum[1] = tarn_hash_bytes(bytes + start, size_and_checksum[0]).low;
        memcpy(bytes + at, size_and_checksum, sizeof size_and_checksum);
        at = start;
    }
}

static bool changes_files(const JournalFile *file) {
    for (uint32_t i = 0; i < file->events.count; i++) {
        if (file->events.items[i].step.records.count > 0) {
            return true;
        }
    }
    return false;
}

FUZZER(journal) {
    char *bytes = fuzz_copy(input);
    seal_journal(bytes, input.size);
    JournalFile file;
    if (tarn_journal_read(&file, "input", bytes, input.size, NULL) && file.events.count > 0) {
        TarnEditor *editor = fresh_editor();
        fuzz_write("project/" TARN_JOURNAL_FOLDER "/left" TARN_JOURNAL_SUFFIX, bytes, input.size);
        run(editor, "scene.recover", NULL);
        require_scene_reopens(editor);
        // Undoing a step with files would write where the input says.
        if (!changes_files(&file)) {
            run(editor, "edit.jump", "{\"position\": 0}");
            run(editor, "edit.redo", NULL);
            require_scene_reopens(editor);
        }
        run(editor, "scene.forget_recovery", NULL);
    }
    tarn_journal_file_free(&file);
    tarn_free(bytes);
}

static bool touches_only_the_scene(const char *method) {
    static const char *const starts[] = {"entity.", "component.", "selection.", "edit.", "snapshot.", "scene.dump"};
    for (size_t i = 0; i < TARN_COUNT(starts); i++) {
        if (tarn_text_starts_with(method, starts[i])) {
            return true;
        }
    }
    // In a batch, a text with a $ can stand for any name.
    return method[0] != '$' && !tarn_command_find(method);
}

// Other commands read and write wherever their parameters say.
static bool is_harmless(const TarnJson *value) {
    const TarnJson *method = tarn_json_member(value, "method");
    bool harmless = !method || touches_only_the_scene(tarn_json_string(method, ""));
    if (tarn_json_member(value, "commands")) {
        harmless = harmless && tarn_json_member(value, "commands")->kind != TARN_JSON_STRING;
    }
    TARN_JSON_EACH(item, value) {
        harmless = harmless && is_harmless(item);
    }
    return harmless;
}

static void send_message(TarnEditor *editor, FuzzInput message) {
    TarnJsonDocument document;
    bool harmless =
        !tarn_json_parse(&document, "input", message.data, message.size, NULL) || is_harmless(document.root);
    tarn_json_free(&document);
    TarnBuffer response = {0};
    if (harmless) {
        tarn_rpc_handle(editor, message.data, message.size, &response);
    }
    if (response.size > 0) {
        TarnError error;
        TARN_REQUIRE(strchr(response.data, '\n') == response.data + response.size - 1);
        fuzz_require(tarn_json_parse_buffer(&document, "response", &response, &error), &error);
        tarn_json_free(&document);
    }
    tarn_buffer_free(&response);
}

// Any number of messages. Undoing them all must leave the scene empty again.
FUZZER(rpc) {
    TarnEditor *editor = fresh_editor();
    while (input.size > 0) {
        send_message(editor, fuzz_next_part(&input));
    }
    require_scene_reopens(editor);
    run(editor, "edit.jump", "{\"position\": 0}");
    TARN_REQUIRE(tarn_world_scene_entity_count(tarn_editor_edited_world(editor)) == 0);
}
