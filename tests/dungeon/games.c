// Dungeons in scenes and in running games.
#include "core/platform.h"
#include "support.h"
#include "support/editor/programs.h"

#include <stdlib.h>
#include <string.h>

#define CRYPT "assets/crypt.dungeon.json"

static TarnEditor *editor_with_design(void) {
    TarnEditor *editor = test_editor("empty");
    write_box_prefab(editor, "key", tarn_vec3(0.2f, 0.2f, 0.2f), "[1, 1, 0, 1]");
    test_do(editor, "asset.create_dungeon",
            "{'path': '" CRYPT "', 'fields': {'locks': 2, 'prefabs': {'key': 'assets/key.prefab.json'}}}");
    return editor;
}

TEST(a_script_generates_a_dungeon_and_finds_each_key_before_its_door) {
    TarnEditor *editor = editor_with_design();
    play_script(editor,
                "local dungeon = tarn.dungeon.generate('" CRYPT "', 5, {rooms = 14})\n"
                "dungeon.position = {100, 0, -40}\n"
                "local function spots(kind) return tarn.dungeon.spots(dungeon, kind) end\n"
                "local start, exit, rooms = spots('start')[1], spots('exit')[1], tarn.dungeon.rooms(dungeon)\n"
                "local function reaches(goal)\n"
                "  return #tarn.tiles.find_route(dungeon, start.world_position, goal.world_position) > 0 end\n"
                "assert(#rooms == 14 and dungeon.Dungeon.seed == 5 and #spots('key') == 2)\n"
                "assert(start.DungeonSpot.room == rooms[1] and exit.DungeonSpot.room == rooms[14])\n"
                "assert(tarn.dungeon.room_at(dungeon, exit.world_position) == rooms[14])\n"
                "assert(tarn.dungeon.room_at(dungeon, spots('locked_door')[1].world_position) == nil)\n"
                "for i = 2, 13 do assert(rooms[i].DungeonRoom.distance >= rooms[i - 1].DungeonRoom.distance) end\n"
                "local path = tarn.tiles.find_path(dungeon, {0, 0, 0}, tarn.tiles.cell_at(dungeon, "
                "exit.world_position), {diagonal = false})\n"
                "assert(#path == exit.DungeonSpot.distance + 1)\n"
                "local doors = {}\n"
                "for _, door in ipairs(spots('locked_door')) do\n"
                "  door:add('PathBlocker'); doors[door.DungeonSpot.lock] = door end\n"
                "for lock, key in ipairs(spots('key')) do\n"
                "  assert(key.DungeonSpot.lock == lock and reaches(key) and not reaches(exit))\n"
                "  assert(#key:children() == 1)\n"
                "  doors[lock]:remove('PathBlocker') end\n"
                "assert(reaches(exit) and #spots('torch') > 20)\n"
                "for _, torch in ipairs(spots('torch')) do\n"
                "  local at, ahead = torch.world_position, torch.forward * 0.1\n"
                "  assert(tarn.tiles.get(dungeon, tarn.tiles.cell_at(dungeon, at - ahead)) == 'wall')\n"
                "  assert(tarn.tiles.get(dungeon, tarn.tiles.cell_at(dungeon, at + ahead)) ~= 'wall') end\n"
                "local made, message = pcall(tarn.dungeon.generate, '" CRYPT "', 1, {rooms = 1})\n"
                "assert(not made and message:find('rooms'), message)");
    assert_near(height_at(editor, 101, -39), 0, 1e-3);
}

TEST(a_spawn_stands_as_far_from_its_wall_as_it_asks) {
    TarnEditor *editor = editor_with_design();
    test_do(editor, "asset.set",
            "{'asset': '" CRYPT "', 'fields': {'spawns': [{'kind': 'barrel', 'place': 'on_wall', 'from_wall': 0.4}]}}");
    play_script(editor, "local dungeon = tarn.dungeon.generate('" CRYPT "', 5)\n"
                        "local function tile(at) return tarn.tiles.get(dungeon, tarn.tiles.cell_at(dungeon, at)) end\n"
                        "local barrels = tarn.dungeon.spots(dungeon, 'barrel')\n"
                        "assert(#barrels > 5)\n"
                        "for _, barrel in ipairs(barrels) do\n"
                        "  assert(tile(barrel.position - barrel.forward * 0.39) == 'floor')\n"
                        "  assert(tile(barrel.position - barrel.forward * 0.41) == 'wall') end");
}

static const char *play_hash(TarnEditor *editor) {
    return test_at(test_do(editor, "play.hash", "{}"), "hash")->string;
}

TEST(floors_generated_in_a_game_rewind_and_play_the_same_in_another_process) {
    TarnEditor *editor = editor_with_design();
    test_write("project/scripts/Floors.lua",
               "return {fields = {steps = 0, floor = tarn.field.entity()}, on_fixed_update = function(self)\n"
               "  if self.steps % 10 == 0 then\n"
               "    if self.floor then self.floor:destroy() end\n"
               "    self.floor = tarn.dungeon.generate('" CRYPT "') end\n"
               "  self.steps = self.steps + 1 end}");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Game', 'components': {'Floors': {}}}");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 15}");
    const char *middle = play_hash(editor);
    test_do(editor, "play.step", "{'steps': 20}");
    const char *end = play_hash(editor);
    test_do(editor, "play.seek", "{'step': 15}");
    assert_string_equal(play_hash(editor), middle);
    assert_near(height_at(editor, 1, 1), 0, 1e-3);
    test_do(editor, "play.step", "{'steps': 20}");
    assert_string_equal(play_hash(editor), end);
    TestRun run = assert_status(TEST_TARN("run", test_path("project"), "--headless", "--steps", "35", "--hash"), 0);
    assert_string_equal(test_last_line(run.output), end);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

static uint32_t count_with(TarnEditor *editor, const char *component) {
    return test_at(test_do(editor, "entity.find", "{'with': ['%s']}", component), "entities")->count;
}

TEST(baking_is_one_undo_step_and_baking_again_keeps_what_was_added_by_hand) {
    TarnEditor *editor = editor_with_design();
    const char *before = test_scene_text(editor);
    const char *map = test_at(test_do(editor, "dungeon.bake", "{'asset': '" CRYPT "'}"), "path")->string;
    assert_string_equal(map, "assets/crypt.tiles.json");
    const char *baked = test_scene_text(editor);
    const char *tiles = test_read("project/assets/crypt.tiles.json");
    const TarnJson *plan = test_do(editor, "dungeon.plan", "{'asset': '" CRYPT "'}");
    assert_int_equal(count_with(editor, "DungeonSpot"), test_at(plan, "spots")->count);
    const TarnJson *path =
        test_do(editor, "tile.find_path", "{'entity': '/Dungeon', 'from': [0, 0, 0], 'to': %s, 'diagonal': false}",
                test_json_text(test_at(plan, "spots.1.cell")));
    assert_int_equal(test_at(path, "cells")->count, test_at(plan, "rooms.9.distance")->number + 1);
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_scene_text(editor), before);
    assert_int_equal(tarn_file_info(test_path("project/assets/crypt.tiles.json")).kind, TARN_FILE_MISSING);
    test_do(editor, "edit.redo", "{}");
    assert_string_equal(test_scene_text(editor), baked);

    test_do(editor, "entity.create", "{'name': 'Statue', 'parent': '/Dungeon'}");
    test_do(editor, "dungeon.bake", "{'asset': '" CRYPT "', 'entity': '/Dungeon', 'fields': {'rooms': 4}}");
    test_do(editor, "entity.get", "{'entity': '/Dungeon/Statue'}");
    assert_int_equal(count_with(editor, "DungeonRoom"), 4);
    assert_string_not_equal(test_read("project/assets/crypt.tiles.json"), tiles);
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_read("project/assets/crypt.tiles.json"), tiles);
    assert_int_equal(count_with(editor, "DungeonRoom"), 10);
    assert_string_equal(test_at(test_do(editor, "dungeon.bake", "{'asset': '" CRYPT "'}"), "path")->string,
                        "assets/crypt_2.tiles.json");
}

TEST(a_bake_that_fails_names_the_field_and_leaves_nothing) {
    TarnEditor *editor = editor_with_design();
    const char *before = test_scene_text(editor);
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "dungeon.bake",
                                 "{'asset': '" CRYPT "', 'fields': {'tiles': {'wall': '" CRYPT "'}}}"),
                    "tiles.wall");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "dungeon.plan",
                                 "{'asset': '" CRYPT "', 'fields': {'rooms': 201}}"),
                    "rooms");
    test_do(editor, "asset.delete", "{'assets': ['assets/key.prefab.json'], 'force': true}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "dungeon.bake", "{'asset': '" CRYPT "'}"),
                    "prefab for \"key\"");
    assert_string_equal(test_scene_text(editor), before);
    assert_int_equal(tarn_file_info(test_path("project/assets/crypt.tiles.json")).kind, TARN_FILE_MISSING);
}

TEST(typescript_knows_the_types_of_dungeons_and_paths) {
    test_share_typescript();
    TarnEditor *editor = editor_with_design();
    test_write(
        "project/scripts/Floor.ts",
        "export default tarn.script({\n"
        "  fields: { steps: 0 },\n"
        "  on_start() {\n"
        "    const dungeon = tarn.dungeon.generate('" CRYPT "', 3, { locks: 1 });\n"
        "    const key = tarn.dungeon.spots(dungeon, 'key')[0];\n"
        "    const route: Vec3[] = tarn.tiles.find_route(dungeon, tarn.zero, key.position, { diagonal: false });\n"
        "    this.steps = route.length - key.DungeonSpot!.distance + key.DungeonSpot!.lock;\n"
        "  },\n"
        "});\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Game', 'components': {'Floor': {}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 1}");
    assert_near(test_at(test_do(editor, "entity.get", "{'entity': '/Game'}"), "components.Floor.steps")->number, 1, 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "") + test_log_count(TARN_LOG_WARNING, ""), 0);
}
