// The commands, undo, and the file.
#include "support.h"

#include "command/history.h"
#include "support/editor/programs.h"

#include <string.h>

static int changed(const TarnJson *result) {
    return (int)test_at(result, "changed")->number;
}

TEST(strokes_cover_the_cells_that_they_name) {
    TarnEditor *editor = map_editor();
    assert_int_equal(
        changed(TILE(editor, "rectangle", "'from': [3, 0, 3], 'to': [-3, 0, -3], 'tile': 'wall', 'outline': true}")),
        24);
    assert_int_equal(changed(TILE(editor, "fill", "'cell': [0, 0, 0], 'tile': 'floor'}")), 25);
    assert_int_equal(changed(TILE(editor, "line", "'from': [0, 1, 0], 'to': [4, 1, 2], 'tile': 'wall', 'turns': -1}")),
                     7);
    assert_int_equal(changed(TILE(editor, "rotate", "'cells': [[0, 1, 0], [9, 9, 9]], 'turns': 2}")), 1);
    assert_int_equal(changed(TILE(editor, "erase", "'cells': [[4, 1, 2], [9, 9, 9]]}")), 1);
    assert_string_equal(
        test_json_text(test_at(TILE(editor, "get", "'from': [0, 0, 0], 'to': [0, 5, 0]}"), "cells")),
        test_json_text(test_json(test_quoted("[{'cell': [0, 0, 0], 'layer': 'ground', 'tile': 'floor', 'turns': 0},"
                                             "{'cell': [0, 1, 0], 'layer': 'ground', 'tile': 'wall', 'turns': 1}]"))));
    assert_int_equal(test_at(test_do(editor, "tile.info", "{'asset': '" MAP "'}"), "count")->number, 55);
}

TEST(a_bad_stroke_is_refused_and_changes_nothing) {
    TarnEditor *editor = map_editor();
    const char *before = test_read(MAP_FILE);

    static const struct {
        TarnStatus status;
        const char *method, *parameters, *message;
    } cases[] = {
        {TARN_STATUS_BAD_PARAMETERS, "tile.paint", "'cells': [[0, 0, 0]], 'tile': 'wal'", "did you mean \"wall\""},
        {TARN_STATUS_BAD_PARAMETERS, "tile.paint", "'cells': [[0, 0, 0], [0.5, 0, 0]], 'tile': 'wall'",
         "whole numbers"},
        {TARN_STATUS_BAD_PARAMETERS, "tile.erase", "'cells': [], 'layer': 'roof'", "no layer \"roof\""},
        {TARN_STATUS_FAILED, "tile.rectangle", "'from': [0, 0, 0], 'to': [9999, 0, 9999], 'tile': 'wall'", "at most"},
        {TARN_STATUS_FAILED, "tile.line", "'from': [0, -9000, 0], 'to': [0, 9000, 0], 'tile': 'wall'", "chunks"},
        {TARN_STATUS_FAILED, "tile.fill", "'cell': [0, 0, 0], 'tile': 'wall'", "nothing around"},
        {TARN_STATUS_BAD_PARAMETERS, "tile.set_entry", "'tile': 'a b'", "cannot name a tile"},
        {TARN_STATUS_BAD_PARAMETERS, "tile.set_entry", "'tile': 'wall', 'rename': 'floor'", "already has"},
        {TARN_STATUS_BAD_PARAMETERS, "tile.set_entry", "'fields': {'asset': '" MAP "'}", "a tile is a model"},
        {TARN_STATUS_BAD_PARAMETERS, "tile.set_layer", "'layer': 'ground', 'rename': ''", "1 to 64"},
    };

    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        assert_contains(test_refused(editor, cases[i].status, cases[i].method, "{'asset': '" MAP "', %s}",
                                     test_quoted(cases[i].parameters)),
                        cases[i].message);
        assert_string_equal(test_read(MAP_FILE), before);
    }
}

static const char *random_edit(TarnRandom *random) {
    const char *tile = (const char *[]){"floor", "wall", "block"}[tarn_random_below(random, 3)];
    const char *layer = (const char *[]){"ground", "ground", "top"}[tarn_random_below(random, 3)];
    int x = (int)tarn_random_below(random, 40) - 20;
    int z = (int)tarn_random_below(random, 6);
    const char *edits[] = {
        test_format("'tile.rectangle', 'params': {'from': [%d, 0, %d], 'to': [0, 0, 2], 'tile': '%s', 'layer': '%s'", x,
                    z, tile, layer),
        test_format("'tile.line', 'params': {'from': [%d, 0, %d], 'to': [3, 0, 0], 'tile': '%s', 'turns': 1", x, z,
                    tile),
        test_format("'tile.line', 'params': {'from': [%d, 0, %d], 'to': [3, 0, 0], 'tile': null", x, z),
        test_format("'tile.set_entry', 'params': {'tile': '%s', 'fields': {'height': %d}", tile, z),
        test_format("'tile.set_entry', 'params': {'tile': '%s', 'rename': 'block'", tile),
        test_format("'tile.remove_entry', 'params': {'tile': '%s'", tile),
        test_format("'tile.set_layer', 'params': {'layer': '%s'", layer),
        "'tile.remove_layer', 'params': {'layer': 'top'",
    };
    return test_format("{'method': %s, 'asset': '" MAP "'}}", edits[tarn_random_below(random, 13) % TARN_COUNT(edits)]);
}

TEST(any_mix_of_edits_in_one_step_undoes_and_redoes_to_the_same_file) {
    TarnEditor *editor = map_editor();
    TarnRandom random = {5};
    uint32_t start = tarn_history_position(editor);
    const char *files[121] = {test_read(MAP_FILE)};
    for (int i = 0; i < 120; i++) {
        const char *first = random_edit(&random);
        const char *second = random_edit(&random);
        const char *batch = test_format("{'commands': [%s, %s, %s]}", first, second, random_edit(&random));
        uint32_t position = tarn_history_position(editor);
        tarn_editor_execute_text(editor, "edit.batch", test_quoted(batch), NULL, NULL);
        if (tarn_history_position(editor) == position) {
            assert_string_equal(test_read(MAP_FILE), files[position - start]);
        }
        files[tarn_history_position(editor) - start] = test_read(MAP_FILE);
    }
    uint32_t count = tarn_history_position(editor) - start;
    assert_true(count > 10);
    for (uint32_t i = count; i-- > 0;) {
        test_do(editor, "edit.undo", "{}");
        assert_string_equal(test_read(MAP_FILE), files[i]);
    }
    for (uint32_t i = 1; i <= count; i++) {
        test_do(editor, "edit.redo", "{}");
        assert_string_equal(test_read(MAP_FILE), files[i]);
    }
}

static int count_lines_missing(const char *text, const char *from) {
    int count = 0;
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
        count += !strstr(from, test_format("%.*s\n", (int)strcspn(line, "\n"), line));
    }
    return count;
}

TEST(one_cell_is_one_line_of_the_file_and_little_history) {
    TarnEditor *editor = map_editor();
    TILE(editor, "rectangle", "'from': [0, 0, 0], 'to': [127, 0, 127], 'tile': 'floor'}");
    const char *before = test_read(MAP_FILE);
    size_t memory = tarn_history_memory(editor);
    TILE(editor, "paint", "'cells': [[70, 0, 9]], 'tile': 'wall'}");
    assert_int_equal(count_lines_missing(test_read(MAP_FILE), before), 1);
    assert_contains(test_read(MAP_FILE), "\"64,0,9\": \"floor*6 wall floor*9\"");
    assert_true(tarn_history_memory(editor) - memory < 2000);
}

TEST(two_peoples_edits_merge) {
    TarnEditor *editor = map_editor();
    TILE(editor, "rectangle", "'from': [0, 0, 0], 'to': [7, 0, 7], 'tile': 'floor'}");
    const char *base = test_write("base.tiles.json", test_read(MAP_FILE));
    TILE(editor, "set_entry", "'tile': 'rock'}");
    TILE(editor, "paint", "'cells': [[1, 0, 1]], 'tile': 'rock'}");
    const char *theirs = test_write("theirs.tiles.json", test_read(MAP_FILE));
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "edit.undo", "{}");
    TILE(editor, "set_entry", "'tile': 'tree'}");
    TILE(editor, "paint", "'cells': [[1, 0, 2]], 'tile': 'tree'}");
    assert_status(TEST_TARN("merge", base, test_path(MAP_FILE), theirs), 0);
    // Without a refresh: an edit must not write over what has just arrived.
    TILE(editor, "paint", "'cells': [[1, 0, 3]], 'tile': 'wall'}");
    assert_string_equal(tile_at(editor, NULL, 1, 0, 1), "rock");
    assert_string_equal(tile_at(editor, NULL, 1, 0, 2), "tree");
}

TEST(a_fault_in_the_file_is_named_with_its_line_and_never_overwritten) {
    static const char *const cases[][2] = {
        {"{'palette': {'wall': {}},\n'layers': {'a': {'rows': {\n'0,0,0': 'wal'}}}}", ":3:"},
        {"{'palette': {'wall': {}}, 'layers': {'a': {'rows': {'0,0,0': 'wall@4'}}}}", "0 to 3 turns"},
        {"{'palette': {'wall': {}}, 'layers': {'a': {'rows': {'0,0': 'wall'}}}}", "its first cell"},
        {"{'palette': {'wall': {}}, 'layers': {'a': {'rows': {'32767,0,0': 'wall*2'}}}}", "out of reach"},
        {"{'palette': {'wall': {'colour': [1, 1, 1]}}}", "no key \"colour\""},
        {"{'version': 2}", "version"},
    };
    TarnEditor *editor = map_editor();
    TILE(editor, "paint", "'cells': [[0, 0, 0]], 'tile': 'wall'}");
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        test_write(MAP_FILE, test_quoted(cases[i][0]));
        assert_contains(
            test_refused(editor, TARN_STATUS_FAILED, "tile.erase", "{'asset': '" MAP "', 'cells': [[0, 0, 0]]}"),
            cases[i][1]);
        test_refused(editor, TARN_STATUS_FAILED, "edit.undo", "{}");
        assert_string_equal(test_read(MAP_FILE), test_quoted(cases[i][0]));
    }
}

TEST(a_map_follows_a_moved_asset_and_its_own_move) {
    TarnEditor *editor = map_editor();
    add_post(editor);
    TILE(editor, "set_entry", "'fields': {'asset': 'assets/post.prefab.json'}}");
    TILE(editor, "paint", "'cells': [[0, 0, 0]], 'tile': 'post'}");
    test_do(editor, "asset.move", "{'asset': 'assets/post.prefab.json', 'path': 'assets/pole.prefab.json'}");
    test_do(editor, "asset.move", "{'asset': '" MAP "', 'path': 'assets/other.tiles.json'}");
    play(editor);
    assert_near(ground_at(editor, 0.8, 0.5), 2, 1e-3);
    test_do(editor, "play.stop", "{}");
    for (int i = 0; i < 3; i++) {
        test_do(editor, "edit.undo", "{}");
    }
    assert_string_equal(tile_at(editor, NULL, 0, 0, 0), ".");
}
