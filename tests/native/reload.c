#include "core/log.h"
#include "core/platform.h"
#include "fixture.h"
#include "project/assets/database.h"

#include <SDL3/SDL_timer.h>
#include <stdlib.h>
#include <string.h>

#define SCENE "project/scenes/main.scene.json"

static void write_broken_mover(void) {
    write_mover("float speed;", "TARN_FIELD(Mover, speed, \"\"),", "transform->position.x += mover->sped;");
}

static void write_wider_mover(void) {
    write_mover("double height; double steps; float pace;",
                "TARN_FIELD(Mover, height, \"\"), TARN_FIELD(Mover, steps, \"\"),"
                "TARN_FIELD(Mover, pace, \"\", .former_names = (const char *const[]){\"speed\", NULL}),",
                "transform->position.y += mover->pace; mover->steps++;");
}

TEST(c_systems_run_in_play_alone) {
    TarnEditor *editor = editor_with_cart();
    tarn_editor_update(editor, 1.0 / 60);
    assert_near(cart_number(editor, "Transform.position.0"), 0, 0);
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 10}");
    assert_near(cart_number(editor, "Transform.position.0"), 30, 0);
    assert_non_null(tarn_json_member(test_at(test_do(editor, "schema.get", "{}"), "components"), "Mover"));
    const TarnJson *commands = test_json(test_read("project/.tarn/compile_commands.json"));
    assert_string_equal(test_at(commands, "0.file")->string, "code/mover.c");
    assert_contains(test_json_text(commands), "-ffp-contract=off");
}

TEST(a_reload_in_play_carries_values_over_by_field_name) {
    TarnEditor *editor = editor_with_cart();
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 10}");
    write_wider_mover();
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "play.step", "{'steps': 5}");
    assert_near(cart_number(editor, "Mover.steps"), 15, 0);
    assert_near(cart_number(editor, "Transform.position.0"), 30, 0);
    assert_near(cart_number(editor, "Transform.position.1"), 15, 0);

    test_do(editor, "play.stop", "{}");
    assert_near(cart_number(editor, "Mover.pace"), 3, 0);
    assert_false(tarn_editor_is_modified(editor));
    // A field that comes back has its value again.
    write_plain_mover();
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(test_at(cart_components(editor), "Mover.label")->string, "red");
}

TEST(undo_reaches_across_a_reload) {
    TarnEditor *editor = editor_with_cart();
    test_do(editor, "component.set", "{'entities': ['/Cart'], 'type': 'Mover', 'fields': {'speed': 8}}");
    write_wider_mover();
    test_do(editor, "asset.refresh", "{}");
    assert_near(cart_number(editor, "Mover.pace"), 8, 0);
    test_do(editor, "edit.undo", "{}");
    assert_near(cart_number(editor, "Mover.pace"), 3, 0);
}

static void note_error_place(const TarnLogEntry *entry, void *context) {
    if (entry->severity == TARN_LOG_ERROR && entry->subject.file) {
        *(const char **)context = test_format("%s:%u", entry->subject.file, entry->subject.line);
    }
}

static const char *place_of_error_after_refresh(TarnEditor *editor) {
    uint64_t since = tarn_log_latest();
    test_do(editor, "asset.refresh", "{}");
    const char *place = "";
    tarn_log_read(since, note_error_place, (void *)&place);
    return place;
}

TEST(a_compiler_error_names_its_line_and_the_last_good_module_stays) {
    TarnEditor *editor = editor_with_cart();
    write_broken_mover();
    assert_string_equal(place_of_error_after_refresh(editor), test_format("code/mover.c:%d", MOVER_STEP_LINE));
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "sped"), 1);
    assert_string_equal(code_state(editor), "failed");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 2}");
    assert_near(cart_number(editor, "Transform.position.0"), 6, 0);

    // A fault inside a macro of Tarn's is shown where the game uses it.
    write_mover("char speed;", "TARN_FIELD(Mover, speed, \"\"),", "transform->position.x += mover->speed;");
    assert_string_equal(place_of_error_after_refresh(editor), "code/mover.c:3");
}

TEST(a_scene_is_saved_unchanged_while_the_code_does_not_compile) {
    TarnEditor *editor = editor_with_cart();
    const char *saved = test_read(SCENE);
    write_broken_mover();
    editor = test_editor_reopen(editor);
    assert_null(tarn_component_find("Mover"));
    test_do(editor, "entity.rename", "{'entity': '/Cart', 'name': 'Wagon'}");
    test_do(editor, "entity.rename", "{'entity': '/Wagon', 'name': 'Cart'}");
    test_do(editor, "scene.save", "{}");
    assert_string_equal(test_read(SCENE), saved);

    test_do(editor, "selection.set", "{'entities': ['/Cart']}");
    const char *widgets = test_json_text(test_do(editor, "ui.tree", "{}"));
    assert_contains(widgets, "Mover");
    assert_true(tarn_text_contains_folded(widgets, "missing"));

    write_plain_mover();
    test_do(editor, "asset.refresh", "{}");
    assert_near(cart_number(editor, "Mover.speed"), 3, 0);
    assert_string_equal(test_scene_text(editor), saved);
}

TEST(a_module_that_cannot_be_taken_whole_changes_nothing) {
    static const char *const cases[][2] = {
        {"TARN_TAG(Place, \"Transform\");", "already a component named Transform"},
        {"TARN_TAG(Other, \"Mover\");", "two components are named Mover"},
        {"TARN_COMPONENT(float, \"Bad\", .type.fields = (TarnField[]){{.name = \"a\", .offset = 64}, {0}});",
         "the field a lies outside"},
        {"void idle(TarnWorld *w, const TarnFrame *f) {} TARN_SYSTEM(move, .run = idle);", "two systems are named"},
        {"TARN_AT_LOAD(add) { static TarnPreset p = {\"empty\", \"E\", 0, \"{}\"}; tarn_preset_register(&p); }",
         "two presets are named empty"},
        {"void tarn_nothing(void); void call(void) { tarn_nothing(); }", "tarn_nothing is used"},
        {"TARN_TAG(Mover, \"Again\");", "does not link"},
    };
    TarnEditor *editor = editor_with_cart();
    test_do(editor, "play.start", "{'paused': true}");
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        test_write("project/code/more/extra.c",
                   test_format("#include <tarn/scene.h>\n#include <tarn/system.h>\n%s\n", cases[i][0]));
        test_do(editor, "asset.refresh", "{}");
        assert_int_equal(test_log_count(TARN_LOG_ERROR, cases[i][1]), 1);
        test_do(editor, "play.step", "{}");
        assert_near(cart_number(editor, "Mover.steps"), (double)i + 1, 0);
    }
}

TEST(presets_and_observers_go_with_their_code) {
    TarnEditor *editor = editor_with_cart();
    test_write("project/code/speed.h", "#define SPEED \"7\"\n");
    test_write("project/code/extra.c",
               "#include <tarn/tarn.h>\n#include \"speed.h\"\n"
               "TarnPreset cart = {\"cart\", \"Cart\", \"Game\", \"{\\\"Mover\\\": {\\\"speed\\\": \" SPEED \"}}\"};\n"
               "TARN_AT_LOAD(add_cart) { tarn_preset_register(&cart); }\n"
               "void seen(TarnWorld *w, TarnEntity e, TarnEvent v, void *c) { tarn_log(TARN_LOG_INFO, \"Seen\"); }\n"
               "void watch(TarnWorld *world, const TarnFrame *frame) {\n"
               "    tarn_world_observe(world, &(TarnObserver){TARN_ID(TarnTransform), TARN_ON_ADD, seen});\n}\n"
               "TARN_SYSTEM(watch, .phase = TARN_PHASE_STARTUP, .run = watch);\n");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{}");
    test_do(editor, "entity.create", "{'name': 'First', 'preset': 'cart'}");
    assert_int_equal(test_log_count(TARN_LOG_INFO, "Seen"), 1);

    test_write("project/code/speed.h", "#define SPEED \"9\"\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Second', 'preset': 'cart'}");
    assert_near(test_at(test_do(editor, "entity.get", "{'entity': '/Second'}"), "components.Mover.speed")->number, 9,
                0);
    assert_int_equal(test_log_count(TARN_LOG_INFO, "Seen"), 1);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "observers"), 1);

    assert_true(tarn_file_remove(test_path("project/code/extra.c"), NULL));
    test_do(editor, "asset.refresh", "{}");
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "entity.create", "{'name': 'A', 'preset': 'cart'}"), "cart");
}

static void wake_nobody(void) {
}

TEST(saving_rebuilds_while_frames_go_on) {
    TarnEditor *editor = editor_with_cart();
    tarn_asset_database_set_waker(tarn_editor_asset_database(editor), wake_nobody);
    // The file is empty for a moment first, which must not take its components away.
    test_write("project/code/mover.c", "");
    for (int frame = 0; frame < 30; frame++) {
        SDL_Delay(10);
        tarn_editor_update(editor, 0);
        assert_non_null(tarn_component_find("Mover"));
    }
    write_wider_mover();
    bool saw_building = false;
    for (int frame = 0; frame < 12000 && !tarn_json_member(test_at(cart_components(editor), "Mover"), "pace");
         frame++) {
        SDL_Delay(5);
        tarn_editor_update(editor, 0);
        saw_building |= strcmp(code_state(editor), "building") == 0;
    }
    assert_true(saw_building);
    assert_near(cart_number(editor, "Mover.pace"), 3, 0);
}

static void restore_compiler(void *object) {
    if (object) {
        setenv("CC", object, 1);
    } else {
        unsetenv("CC");
    }
}

TEST(with_no_compiler_the_error_says_how_to_get_one) {
    TarnEditor *editor = editor_with_cart();
    const char *compiler = getenv("CC");
    test_defer(restore_compiler, compiler ? tarn_arena_text(test_arena(), compiler) : NULL);
    setenv("CC", test_path("no compiler"), 1);
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "code.build", "{}"), "needs a C compiler");
}

TEST(file_names_reach_the_compiler_as_text) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/code/-o $(touch made); 'é'.c",
               "\xef\xbb\xbf#include <tarn/ecs.h>\r\nTARN_TAG(Odd, \"Odd\");\r\n");
    test_do(editor, "asset.refresh", "{}");
    assert_non_null(tarn_component_find("Odd"));
    assert_int_equal(tarn_file_info(test_path("project/made")).kind, TARN_FILE_MISSING);
}
