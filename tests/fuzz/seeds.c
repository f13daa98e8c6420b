// Writes each fuzzer's first inputs to a folder of its name, under the one that TARN_FUZZ_SEEDS names.
#include "game/start.h"
#include "import/fixture.h"
#include "input/events.h"
#include "runtime/timeline.h"
#include "support/editor/session.h"

#include "asset/source.h"
#include "core/pack.h"
#include "core/platform.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "particles/effect.h"
#include "project/project.h"
#include "runtime/game_settings.h"

#include <stdlib.h>

static void seed(const char *fuzzer, Bytes bytes) {
    assert_non_null(getenv("TARN_FUZZ_SEEDS"));
    TarnIdText name = tarn_id_text(tarn_hash_bytes(bytes.data, bytes.size));
    write_bytes(test_format("%s/%s/%s", getenv("TARN_FUZZ_SEEDS"), fuzzer, name.text), bytes);
}

static Bytes taken(TarnBuffer *buffer) {
    Bytes bytes = bytes_of(buffer->data, buffer->size);
    tarn_buffer_free(buffer);
    return bytes;
}

static Bytes file_bytes(const char *name) {
    TarnBuffer buffer = {0};
    TarnError error;
    assert_ok(tarn_file_read(test_path(name), SIZE_MAX / 8, &buffer, &error));
    return taken(&buffer);
}

// On one line each, so that fewer changes fall on white space.
static Bytes joined(const char *const *texts, size_t count) {
    TarnBuffer buffer = {0};
    for (size_t i = 0; i < count; i++) {
        const char *text = test_json_text(test_json(texts[i]));
        tarn_buffer_append(&buffer, text, strlen(text) + 1);
    }
    return taken(&buffer);
}

#define JOINED(...) joined((const char *const[]){__VA_ARGS__}, TARN_COUNT(((const char *const[]){__VA_ARGS__})))

static const char *const edits[][2] = {
    {"entity.create", "{'name': 'Car', 'components': {'Transform': {'position': [5, 0, 0.5]}}}"},
    {"entity.create", "{'name': 'Wheel', 'parent': '/Car', 'preset': 'sphere'}"},
    {"entity.create", "{'name': 'Hub', 'parent': '/Car/Wheel', 'components': {'Spin': {'speed': 2}}}"},
    {"entity.duplicate", "{'entities': ['/Car/Wheel']}"},
    {"entity.reparent", "{'entities': ['/Car/Wheel 2'], 'parent': null, 'index': 0, 'keep_world': true}"},
    {"edit.batch", "{'commands': [{'method': 'entity.create', 'params': {'name': 'Lamp'}}, {'method': 'component.add', "
                   "'params': {'entities': ['$0.id'], 'type': 'PointLight', 'fields': {'color': [1, 0.5, 0, 1]}}}]}"},
    {"component.set", "{'entities': ['/Lamp'], 'type': 'Transform', 'fields': {'scale': {'y': 2}}}"},
    {"selection.set", "{'entities': ['/Lamp', '/Car']}"},
    {"entity.delete", "{'entities': ['/Wheel 2']}"},
    {"edit.undo", "{}"},
    {"entity.find", "{'with': ['Spin'], 'limit': 1}"},
    {"entity.paste", "{'text': '{\\'entities\\': [{\\'name\\': \\'Pasted\\'}]}'}"},
};

static TarnEditor *edited_scene(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{}");
    TarnBuffer messages = {0};
    for (size_t i = 0; i < TARN_COUNT(edits); i++) {
        const char *parameters = test_quoted(edits[i][1]);
        test_do(editor, edits[i][0], "%s", parameters);
        tarn_buffer_format(&messages, "{\"jsonrpc\":\"2.0\",\"id\":%zu,\"method\":\"%s\",\"params\":%s}%c", i,
                           edits[i][0], parameters, '\0');
        seed("rpc", bytes_of(messages.data, messages.size));
        TarnDirectory journals;
        assert_true(tarn_directory_list(test_arena(), test_path("project/.tarn/journal"), &journals, NULL));
        seed("journal", file_bytes(test_format("project/.tarn/journal/%s", journals.entries[0].name)));
    }
    tarn_buffer_free(&messages);
    return editor;
}

TEST(scenes_merges_journals_and_messages) {
    TarnEditor *editor = edited_scene();
    seed("scene", JOINED(test_scene_text(editor)));
    test_do(editor, "prefab.create", "{'entity': '/Car/Wheel', 'path': 'assets/wheel.prefab.json'}");
    test_do(editor, "prefab.create", "{'entity': '/Car', 'path': 'assets/car.prefab.json'}");
    const char *base = test_scene_text(editor);
    test_do(editor, "component.set", "{'entities': ['/Car/Wheel/Hub'], 'type': 'Spin', 'fields': {'speed': 3}}");
    test_do(editor, "entity.reparent", "{'entities': ['/Lamp'], 'parent': '/Car/Wheel', 'index': 0}");
    test_do(editor, "entity.reparent", "{'entities': ['/Car/Wheel/Hub'], 'parent': '/Car/Wheel/Lamp'}");
    const char *ours = test_scene_text(editor);
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "entity.delete", "{'entities': ['/Car/Wheel/Hub', '/Pasted']}");
    test_do(editor, "entity.reparent", "{'entities': ['/Car'], 'parent': '/Lamp'}");
    const char *theirs = test_scene_text(editor);
    const char *car = test_read("project/assets/car.prefab.json");
    const char *wheel = test_read("project/assets/wheel.prefab.json");
    seed("scene", JOINED(ours, car, wheel));
    seed("scene", JOINED(theirs, car, wheel));
    seed("merge", JOINED(base, ours, theirs));
    seed("json", text_bytes(wheel));
    seed("meta", file_bytes("project/assets/car.prefab.json.meta"));
    seed("settings", file_bytes("project/" TARN_PROJECT_FILE));
}

TEST(every_component_with_all_its_fields) {
    for (uint32_t i = 0; i < tarn_component_count(); i++) {
        const TarnStruct *type = &tarn_component_at(i)->type;
        TarnJsonWriter writer = {0};
        void *value = tarn_struct_new(type, NULL);
        tarn_json_begin_object(&writer, NULL);
        if (type->fields) {
            tarn_struct_write(&(TarnValueWriter){.json = &writer}, type, value, NULL, NULL);
        }
        tarn_json_end_object(&writer);
        tarn_struct_delete(type, value);
        seed("scene", text_bytes(test_format("{\"entities\":[{\"name\":\"A\",\"components\":{\"%s\":%s}}]}", type->name,
                                             writer.text.data)));
        tarn_buffer_free(&writer.text);
    }
}

TEST(hand_written_files) {
    const char *three = "{'entities':[{'name':'A'},{'name':'B','parent':'A'},{'name':'C'}]}";
    seed("merge", JOINED(test_quoted(three),
                         test_quoted("{'entities':[{'name':'A','parent':'C'},{'name':'D','parent':'A'},{'name':'C'}]}"),
                         test_quoted("{'entities':[{'name':'A'},{'name':'B'},{'name':'C','parent':'A'}]}")));
    seed("merge", JOINED("{\"a\":1,\"b\":{\"c\":[1]}}", "{\"a\":2,\"b\":{\"c\":[2]}}", "{\"a\":3}"));
    seed("scene", text_bytes(test_quoted(three)));
    seed("json",
         text_bytes("\xef\xbb\xbf// a\r\n{\"a\": [1, -2.5e3, true, null,], /* b */ \"\\u00e9\\ud83d\\ude00\": {},}"));
    seed("json", BYTES(uint8_t, 0xff, 0xfe, '[', 0, '"', 0, 0x3d, 0xd8, 0, 0xde, '"', 0, ']', 0));
    seed("rpc", text_bytes(test_quoted("[{'jsonrpc':'2.0','id':'a','method':'scene.dump','params':[]},"
                                       "{'jsonrpc':'2.0','method':'edit.undo'}]")));
    TarnBuffer text = {0};
    tarn_material_write(&tarn_material_defaults, NULL, &text);
    seed("settings", taken(&text));
    tarn_bootstrap_write(&text, tarn_struct_defaults(&tarn_game_settings_type));
    seed("settings", taken(&text));
}

TEST(art_and_what_is_cooked_from_it) {
    const Bytes models[] = {rich_glb(), meshopt_glb("EXT_meshopt_compression"),
                            gltf_file(triangle_builder(), NULL, TRIANGLE_MESH)};
    for (size_t i = 0; i < TARN_COUNT(models); i++) {
        const TarnBuffer *cooked = &cook("a.glb", models[i], NULL)->import.cooked;
        seed("gltf", models[i]);
        seed("cooked", bytes_of(cooked->data, cooked->size));
    }
    const TarnBuffer *texture = &cook("a.hdr", hdr_file(), NULL)->import.cooked;
    seed("cooked", bytes_of(texture->data, texture->size));
    seed("image", hdr_file());
    seed("image", tga_file());

    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.import", "{'source': '%s', 'to': 'assets'}", write_bytes("a.glb", rich_glb()));
    seed("meta", file_bytes("project/assets/a.glb.meta"));
    test_do(editor, "asset.create_animator", "{'path': 'assets/a.animator.json', 'model': 'assets/a.glb'}");
    seed("settings", file_bytes("project/assets/a.animator.json"));
    test_do(editor, "asset.create_animation",
            "{'path': 'assets/a.animation.json', 'fields': {'events': [{'name': 'a'}]}}");
    test_do(editor, "animation.set_key",
            "{'asset': 'assets/a.animation.json', 'field': 'enabled', 'time': 1, 'value': 1}");
    seed("settings", file_bytes("project/assets/a.animation.json"));
}

TEST(particle_effects_and_a_gradient) {
    for (uint32_t i = 0; tarn_effect_preset_names[i]; i++) {
        seed("particles", text_bytes(tarn_effect_presets[i]));
    }
    seed("particles", file_bytes(test_source_path("tests/formats/samples/1/splash.particles.json")));
    seed("particles", file_bytes(test_source_path("tests/formats/samples/1/ice.gradient.json")));
}

TEST(recipes_and_dungeons) {
    seed("dungeon", file_bytes(test_source_path("tests/formats/samples/1/hedge.recipe.json")));
    seed("dungeon", file_bytes(test_source_path("tests/formats/samples/1/cellar.dungeon.json")));
}

TEST(a_tile_map) {
    seed("tiles", file_bytes(test_source_path("tests/formats/samples/1/yard.tiles.json")));
}

TEST(a_pack) {
    TarnAssetEntry entry = {{1, 2}, "assets/notes.txt", "file"};
    TarnBuffer index = {0};
    TarnBuffer cooked = {0};
    tarn_asset_index_write(&index, &entry, 1);
    tarn_cooked_file_write(&cooked, &entry, test_format("%200s", "notes"), 200);
    TarnError error;
    TarnPackWriter *writer = tarn_pack_begin(test_path("a.pack"), &error);
    assert_ok(writer && tarn_pack_add(writer, TARN_ASSET_INDEX_FILE, index.data, index.size, &error) &&
              tarn_pack_add(writer, "assets/notes.txt" TARN_COOKED_SUFFIX, cooked.data, cooked.size, &error) &&
              tarn_pack_finish(writer, &error));
    seed("pack", file_bytes("a.pack"));
    tarn_buffer_free(&index);
    tarn_buffer_free(&cooked);
}

TEST(a_recording_with_settings_and_a_save_game) {
    const char *settings = test_quoted(
        "{'version':1,'display':{'render_scale':0.5,'quality':'low'},'volumes':[{'name':'music','volume':0.5}]}");
    TarnUserFiles files = {0};
    TarnError error;
    assert_ok(tarn_user_files_write(&files, TARN_SETTINGS_FILE, settings, strlen(settings), &error));
    const char *save = "{\"version\": 1, \"data\": {\"coins\": 12}}";
    assert_ok(tarn_user_files_write(&files, TARN_SAVES_FOLDER "autumn.json", save, strlen(save), &error));
    TarnTimeline timeline = {.hashing = TARN_HASH_OFTEN,
                             .recording.start = {.seed = 1, .scene = tarn_asset_ref(TARN_MAIN_SCENE)}};
    tarn_user_files_pack(&files, &timeline.recording.start.files);
    tarn_user_files_free(&files);
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    tarn_timeline_begin(&timeline, world, &(TarnGameSettings){.window = TARN_WINDOW_DEFAULTS}, NULL);
    assert_ok(tarn_timeline_record(&timeline, test_path("a.recording"), &error));
    for (int frame = 0; frame < 3; frame++) {
        for (int kind = frame; kind < TARN_INPUT_EVENT_KIND_COUNT; kind += 3) {
            tarn_input_queue(world, (TarnInputEvent){.kind = (TarnInputEventKind)kind, .code = 1, .x = 1, .y = 1});
        }
        tarn_timeline_play(&timeline, TARN_ONE_STEP);
        tarn_timeline_begin_edit(&timeline);
        tarn_scene_spawn(world, "Crate", tarn_entity_first_child(world, TARN_NO_ENTITY));
        tarn_timeline_end_edit(&timeline, "Create");
    }
    assert_ok(tarn_timeline_close(&timeline, &error));
    tarn_world_destroy(world);
    seed("recording", file_bytes("a.recording"));
}
