#include "samples.h"

#include "core/platform.h"
#include "support/editor/programs.h"

#include <string.h>

static const char *const files[] = {
    "project.tarn.json",   "scenes/main.scene.json",     "assets/boat.prefab.json",   "assets/boat.prefab.json.meta",
    "assets/red.tga.meta", "assets/paint.material.json", "assets/walk.animator.json", "assets/sail.gltf.meta",
};

static bool is_enum(const TarnJson *value) {
    static const char *const keys[] = {"shape", "alpha_mode", "usage", "filter", "wrap"};
    bool found = false;
    for (size_t i = 0; i < TARN_COUNT(keys); i++) {
        found |= tarn_text_equal(value->key, keys[i]);
    }
    return found;
}

static void write_string(TarnBuffer *text, const TarnJson *value) {
    bool is_path = tarn_text_starts_with(value->string, "assets/") || tarn_text_starts_with(value->string, "scenes/");
    tarn_buffer_append_text(text, "\"");
    for (const char *letter = value->string; *letter; letter++) {
        char written = (char)(is_enum(value) && *letter >= 'a' ? *letter - 'a' + 'A' : *letter);
        tarn_buffer_append_text(text, is_path && written == '/' ? "\\\\" : (char[]){written, '\0'});
    }
    tarn_buffer_append_text(text, "\"");
}

// With keys backwards, tabs, CRLF, comments, trailing commas, 1.0 for 1, capital enums and backslashes, and with
// references by path alone.
static void write_sloppily(TarnBuffer *text, const TarnJson *value) {
    if (value->kind == TARN_JSON_STRING) {
        write_string(text, value);
    } else if (value->kind < TARN_JSON_ARRAY) {
        const char *plain = test_json_text(value);
        tarn_buffer_format(text, "%s%s", plain, value->kind == TARN_JSON_NUMBER && !strpbrk(plain, ".e") ? ".0" : "");
    } else if (value->count == 2 && tarn_json_member(value, "id") && tarn_json_member(value, "path")) {
        write_string(text, tarn_json_member(value, "path"));
    } else {
        bool is_object = value->kind == TARN_JSON_OBJECT;
        tarn_buffer_append_text(text, is_object ? "{ // \"a\" note, }\r\n" : "[ /* ] */");
        for (uint32_t i = 0; i < value->count; i++) {
            const TarnJson *item = &value->items[is_object ? value->count - 1 - i : i];
            if (is_object) {
                tarn_buffer_format(text, "\t\"%s\"\t: ", item->key);
            }
            write_sloppily(text, item);
            tarn_buffer_append_text(text, ",\r\n");
        }
        tarn_buffer_append_text(text, is_object ? "}" : "]");
    }
}

typedef enum Encoding {
    UTF8_WITH_MARK,
    UTF16_LITTLE,
    UTF16_BIG,
    ENCODING_COUNT
} Encoding;

static void save_sloppily(const char *file, Encoding encoding) {
    static const char *const marks[] = {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    TarnBuffer text = {0};
    TarnBuffer bytes = {0};
    write_sloppily(&text,
                   test_json(test_read(test_source_path(test_format("tests/formats/samples/1/project/%s", file)))));
    tarn_buffer_append_text(&bytes, marks[encoding]);
    for (size_t i = 0; i < text.size; i++) {
        char unit[] = {'\0', text.data[i], '\0'};
        tarn_buffer_append(&bytes, unit + (encoding != UTF16_BIG), encoding == UTF8_WITH_MARK ? 1 : 2);
    }
    assert_true(tarn_file_save_unsynced(test_path(test_format("project/%s", file)), bytes.data, bytes.size, NULL));
    tarn_buffer_free(&text);
    tarn_buffer_free(&bytes);
}

static const char *all_that_was_read(TarnEditor *editor) {
    static const char *const assets[][2] = {{"red.tga", "settings"},
                                            {"red.tga", "id"},
                                            {"sail.gltf", "settings"},
                                            {"paint.material.json", "fields"},
                                            {"walk.animator.json", "fields"}};
    const char *all =
        test_format("%s%s%s", test_scene_text(editor), test_json_text(test_do(editor, "project.get", "{}")),
                    test_json_text(entity_member(editor, "/Boat/Hull", "components")));
    all = test_format("%s%s", all, entity_member(editor, "/Boat/Hull/Mast/sail/Sail", "id")->string);
    for (size_t i = 0; i < TARN_COUNT(assets); i++) {
        const TarnJson *info = test_do(editor, strcmp(assets[i][1], "fields") == 0 ? "asset.set" : "asset.info",
                                       "{'asset': 'assets/%s'}", assets[i][0]);
        all = test_format("%s%s", all, test_json_text(test_at(info, assets[i][1])));
    }
    return all;
}

TEST(every_json_file_of_a_project_reads_like_the_clean_one_however_it_was_saved) {
    TarnEditor *editor = sample_editor();
    const char *clean = all_that_was_read(editor);
    for (Encoding encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        for (size_t i = 0; i < TARN_COUNT(files); i++) {
            save_sloppily(files[i], encoding);
        }
        editor = test_editor_reopen(editor);
        assert_string_equal(all_that_was_read(editor), clean);
        assert_status(TEST_TARN("check", test_path("project")), 0);
    }
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(spaces_and_any_letters_may_be_in_every_name) {
    TarnEditor *editor = sample_editor();
    test_do(editor, "entity.rename", "{'entity': '/Boat', 'name': 'Båt 船'}");
    test_do(editor, "asset.move", "{'asset': 'assets/red.tga', 'path': 'assets/mina färger/röd 1.tga'}");
    test_do(editor, "prefab.create", "{'entity': '/Båt 船', 'path': 'assets/mina båtar/船 2.prefab.json'}");
    test_do(editor, "scene.save", "{'path': 'scenes/första hamnen.scene.json'}");
    editor = test_editor_reopen(editor);
    test_do(editor, "scene.open", "{'path': 'scenes\\\\första hamnen.scene.json'}");
    assert_string_equal(entity_member(editor, "/Båt 船/Hull", "components.Primitive.texture.path")->string,
                        "assets/mina färger/röd 1.tga");
}

TEST(a_fault_in_any_file_is_reported_with_its_place_and_cause) {
    static const char *const faults[][2] = {{"\"a\": NaN,", "NaN"},
                                            {"\"a\": 1e999,", "too large"},
                                            {"\"a\": 1, \"a\": 2,", "twice"},
                                            {"<<<<<<< HEAD", "conflict marker"}};
    sample_editor();
    for (size_t i = 0; i < TARN_COUNT(files); i++) {
        const char *file = test_format("project/%s", files[i]);
        const char *clean = test_read(file);
        const char *const *fault = faults[i % TARN_COUNT(faults)];
        test_write(file, replaced(clean, "{\n", test_format("{\n%s\n", fault[0])));
        TestRun run = assert_status(TEST_TARN("check", test_path("project")), 1);
        const char *report = test_format("%s%s", run.output, run.errors);
        assert_contains(report, test_format("%s:2:", files[i]));
        assert_contains(report, fault[1]);
        test_write(file, clean);
    }
}

TEST(a_number_that_a_float_cannot_hold_never_gets_into_a_scene) {
    TarnEditor *editor = sample_editor();
    const char *before = test_scene_text(editor);
    test_write("project/scenes/far.scene.json", replaced(before, "2.5", "1e39"));
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "scene.open", "{'path': 'scenes/far.scene.json'}"),
                    "scenes/far.scene.json:");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "component.set",
                 "{'entities': ['/Boat'], 'type': 'Transform', 'fields': {'scale': [1e39, 1, 1]}}");
    assert_string_equal(test_scene_text(editor), before);
}
