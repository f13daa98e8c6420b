#include "crash.h"

#include "command/history.h"
#include "command/journal.h"
#include "core/hash.h"
#include "core/platform.h"
#include "project/project.h"
#include "support/editor/ui.h"

#include <string.h>

#define LEFTOVER "project/.tarn/journal/leftover.journal"

static TarnDirectory journals(void) {
    TarnDirectory folder;
    assert_true(tarn_directory_list(test_arena(), test_path("project/.tarn/journal"), &folder, NULL));
    return folder;
}

const char *journal_path(void) {
    assert_int_equal(journals().count, 1);
    return test_path(test_format("project/.tarn/journal/%s", journals().entries[0].name));
}

TarnEditor *crash_and_reopen(TarnEditor *editor) {
    assert_true(tarn_file_copy(journal_path(), test_path(LEFTOVER), NULL));
    return test_editor_reopen(editor);
}

bool recover(TarnEditor *editor) {
    return test_at(test_do(editor, "scene.recover", "{}"), "recovered")->boolean;
}

static void create(TarnEditor *editor, const char *name) {
    test_do(editor, "entity.create", "{'name': '%s'}", name);
}

TEST(unsaved_edits_come_back_with_their_history_after_each_of_two_crashes) {
    TarnEditor *editor = test_editor("3d_starter");
    const char *states[4] = {test_scene_text(editor)};
    for (int i = 1; i <= 3; i++) {
        create(editor, test_format("Edit %d", i));
        states[i] = test_scene_text(editor);
        if (i == 1) {
            test_do(editor, "scene.save", "{}");
        }
    }
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "play.start", "{}");
    create(editor, "Only in Play");
    for (int crash = 0; crash < 2; crash++) {
        editor = crash_and_reopen(editor);
        assert_string_equal(test_scene_text(editor), states[1]);
        assert_string_equal(test_at(test_do(editor, "scene.info", "{}"), "recoverable")->string,
                            "scenes/main.scene.json");
        assert_true(recover(editor) && tarn_editor_is_modified(editor));
        assert_string_equal(test_scene_text(editor), states[2]);
    }
    test_do(editor, "edit.redo", "{}");
    assert_string_equal(test_scene_text(editor), states[3]);
    test_do(editor, "edit.jump", "{'position': 0}");
    assert_string_equal(test_scene_text(editor), states[0]);
    assert_false(recover(editor));
}

TEST(nothing_is_offered_after_a_clean_close_or_when_all_was_saved) {
    TarnEditor *editor = test_editor("empty");
    create(editor, "Dropped on purpose");
    editor = test_editor_reopen(editor);
    assert_false(recover(editor));
    create(editor, "Saved");
    test_do(editor, "scene.save", "{}");
    create(editor, "Undone");
    test_do(editor, "edit.undo", "{}");
    editor = crash_and_reopen(editor);
    assert_false(recover(editor));
    assert_int_equal(journals().count, 1);
}

TEST(a_torn_or_damaged_end_loses_only_the_edits_in_it) {
    TarnEditor *editor = test_editor("empty");
    size_t ends[4] = {tarn_file_info(journal_path()).size};
    for (int i = 1; i <= 3; i++) {
        create(editor, "Edit");
        ends[i] = tarn_file_info(journal_path()).size;
    }
    const char *bytes = test_read(journal_path());
    TarnRandom random = {5};
    for (int round = 0; round < 40; round++) {
        size_t point = ends[0] + tarn_random_below(&random, (uint32_t)(ends[3] - ends[0]));
        char *damaged = tarn_arena_copy(test_arena(), bytes, ends[3]);
        damaged[point] ^= 0x40;
        assert_true(tarn_file_save_unsynced(test_path(LEFTOVER), damaged, round % 2 ? point : ends[3], NULL));
        editor = test_editor_reopen(editor);
        uint32_t whole = (point >= ends[1]) + (point >= ends[2]);
        assert_int_equal(recover(editor), whole > 0);
        assert_int_equal(tarn_world_entity_count(tarn_editor_world(editor)), whole);
    }
}

TEST(edits_go_on_top_of_a_file_that_changed_after_the_crash) {
    TarnEditor *editor = test_editor("empty");
    create(editor, "Mine");
    test_write("project/scenes/main.scene.json", "{\"entities\": [{\"name\": \"Pulled\"}]}");
    editor = crash_and_reopen(editor);
    create(editor, "New");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "scene.recover", "{}"), "unsaved edits");
    test_do(editor, "scene.recover", "{'discard': true}");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "has changed since the crash"), 1);
    test_do(editor, "entity.get", "{'entity': '/Mine'}");
    test_do(editor, "entity.get", "{'entity': '/Pulled'}");
}

TEST(an_untitled_scene_an_applied_prefab_and_a_changed_setting_recover) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{}");
    test_do(editor, "entity.create", "{'name': 'Fan', 'components': {'Spin': {}}}");
    test_do(editor, "prefab.create", "{'entity': '/Fan', 'path': 'assets/fan.prefab.json'}");
    test_do(editor, "component.set", "{'entities': ['/Fan'], 'type': 'Spin', 'fields': {'speed': 5}}");
    test_do(editor, "prefab.apply", "{'entity': '/Fan'}");
    const char *project = test_read("project/project.tarn.json");
    test_do(editor, "project.set", "{'fields': {'game_version': '2.0'}}");
    const char *scene = test_scene_text(editor);
    editor = crash_and_reopen(editor);
    assert_true(recover(editor));
    assert_string_equal(test_scene_text(editor), scene);
    assert_null(tarn_editor_scene_path(editor));
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_read("project/project.tarn.json"), project);
}

TEST(the_journal_stays_bounded_and_still_recovers) {
    TarnEditor *editor = test_editor("empty");
    const char *id = test_at(test_do(editor, "entity.create", "{'name': 'A'}"), "id")->string;
    char *name = tarn_arena_allocate(test_arena(), 1 << 20);
    for (int i = 0; i < 50; i++) {
        memset(name, 'a' + i % 26, (1 << 20) - 1);
        test_do(editor, "entity.rename", "{'entity': '%s', 'name': '%s'}", id, name);
    }
    assert_true(tarn_file_info(journal_path()).size < (size_t)64 << 20);
    // Further back than the journal's own history reaches.
    test_do(editor, "edit.jump", "{'position': 15}");
    TarnId scene = tarn_hash_text(test_scene_text(editor));
    editor = crash_and_reopen(editor);
    assert_true(recover(editor) && tarn_id_equal(tarn_hash_text(test_scene_text(editor)), scene) &&
                tarn_history_can_redo(editor));
}

TEST(a_journal_from_a_newer_version_is_named_and_left_alone) {
    TarnEditor *editor = test_editor("empty");
    assert_true(tarn_file_save(test_path(LEFTOVER), "TARNJNL\0\x09\0\0\0\0\0\0\0\x01\0\0\0\0\0\0\0", 24, NULL));
    editor = test_editor_reopen(editor);
    assert_false(recover(editor));
    assert_true(test_log_count(TARN_LOG_WARNING, "leftover.journal has format version 9, from a newer Tarn") > 0);
    assert_int_equal(tarn_file_info(test_path(LEFTOVER)).size, 24);
}

TEST(a_second_editor_is_told_of_the_first_and_leaves_its_edits_alone) {
    TarnEditor *first = test_editor("empty");
    create(first, "Unsaved");
    TarnEditor *second = tarn_project_open_editor(test_path("project"), NULL);
    bool told = test_ui_has_toast(second, "Another editor");
    bool recovered = recover(second);
    tarn_editor_destroy(second);
    assert_true(told && !recovered);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Another editor (process"), 1);
    assert_true(recover(crash_and_reopen(first)));
}

TEST(the_window_offers_recovery_and_the_offer_can_wait) {
    TarnEditor *editor = test_editor("empty");
    create(editor, "Unsaved");
    editor = crash_and_reopen(editor);
    test_ui_click(editor, test_ui_labelled(editor, "", "Later"));
    assert_null(test_ui_labelled(editor, "", "Recover"));
    test_ui_menu(editor, "file.recover");
    test_ui_click(editor, test_ui_labelled(editor, "", "Recover"));
    test_do(editor, "entity.get", "{'entity': '/Unsaved'}");

    editor = crash_and_reopen(editor);
    test_ui_click(editor, test_ui_labelled(editor, "", "Drop Them"));
    assert_false(recover(editor));
}
