// Maps in a running game.
#include "support.h"

#include "ecs/checkpoint.h"
#include "physics/inspect.h"
#include "render/crowd.h"
#include "render/geometry.h"

#include <string.h>

static const char coin[] =
    "{'entities': [{'name': 'Coin', 'components': {'Spin': {}, 'PointLight': {}, 'Primitive': {'shape': 'sphere'}}}]}";

static int count_named(TarnEditor *editor, const char *name) {
    int count = 0;
    TARN_EACH_IN_SCENE(entity, tarn_editor_world(editor)) {
        count += tarn_text_equal(tarn_entity_name(tarn_editor_world(editor), entity), name);
    }
    return count;
}

static void count_drawn(TarnEditor *editor, int *members, int *lights) {
    const TarnCrowds *crowds = tarn_crowds(tarn_editor_world(editor));
    *members = *lights = 0;
    for (uint32_t i = 0; crowds && i < crowds->all.count; i++) {
        *members += (int)crowds->all.items[i].members.count;
        *lights += (int)crowds->all.items[i].lights.count;
    }
}

static void set(TarnEditor *editor, int x, int y, int z, const char *tile) {
    TarnError error;
    assert_ok(
        tarn_tiles_set(tarn_editor_world(editor), map_entity(editor), NULL, (TarnCell){x, y, z}, tile, 0, &error));
}

TEST(a_chunk_is_one_body_and_a_ball_rolls_over_its_cells_without_a_bump) {
    TarnEditor *editor = map_editor();
    TILE(editor, "rectangle", "'from': [0, 0, 0], 'to': [31, 0, 15], 'tile': 'floor'}");
    test_do(editor, "entity.create",
            "{'name': 'Ball', 'components': {'Transform': {'position': [1, 0.5, 4]}, 'Collider': {'shape': 'sphere'}, "
            "'RigidBody': {'type': 'dynamic', 'start_velocity': [8, 0, 0]}}}");
    play(editor);
    TarnWorld *world = tarn_editor_world(editor);
    assert_int_equal(tarn_physics_counts(world).static_bodies, 2);
    for (int i = 0; i < 60; i++) {
        step(editor, 1);
        assert_near(tarn_get(world, tarn_entity_find(world, "/Ball", NULL), TarnTransform)->position.y, 0.5, 0.025);
    }
    assert_true(tarn_get(world, tarn_entity_find(world, "/Ball", NULL), TarnTransform)->position.x > 5);
    const TarnJson *hit = test_do(editor, "physics.raycast", "{'origin': [20, 5, 9], 'direction': [0, -1, 0]}");
    assert_string_equal(test_at(hit, "hit.body")->string, tarn_id_text(tarn_entity_id(world, map_entity(editor))).text);
}

TEST(colliders_follow_turns_the_palette_and_the_maps_transform) {
    TarnEditor *editor = map_editor();
    add_post(editor);
    TILE(editor, "set_entry", "'fields': {'asset': 'assets/post.prefab.json'}}");
    TILE(editor, "paint", "'cells': [[0, 0, 0]], 'tile': 'post', 'turns': 1}");
    test_do(editor, "component.set",
            "{'entities': ['/Map'], 'type': 'Transform', 'fields': {'position': [10, 1, 0], 'scale': [2, 2, 2]}}");
    play(editor);
    assert_near(ground_at(editor, 11, 0.4), 5, 1e-3);
    assert_near(ground_at(editor, 11.6, 1), -100, 0);
    assert_vec3_near(tarn_tiles_position(tarn_editor_world(editor), map_entity(editor), (TarnCell){-1, 1, 0}), 9, 3, 1,
                     1e-5);
    assert_true(
        tarn_cell_equal(tarn_tiles_cell_at(tarn_editor_world(editor), map_entity(editor), tarn_vec3(9.9f, 3, 1)),
                        (TarnCell){-1, 1, 0}));

    static const struct {
        const char *collision;
        double height;
    } kinds[] = {{"convex", 5}, {"box", 5}, {"cell", 3}, {"none", -100}};

    for (size_t i = 0; i < TARN_COUNT(kinds); i++) {
        TILE(editor, "set_entry", "'tile': 'post', 'fields': {'collision': '%s'}}", kinds[i].collision);
        step(editor, 1);
        assert_near(ground_at(editor, 11, 0.4), kinds[i].height, 1e-2);
    }
}

TEST(a_prefab_with_behaviour_is_drawn_in_edit_and_spawned_once_in_play) {
    TarnEditor *editor = map_editor();
    add_asset(editor, "coin.prefab.json", coin);
    TILE(editor, "set_entry", "'fields': {'asset': 'assets/coin.prefab.json'}}");
    TILE(editor, "paint", "'cells': [[0, 0, 0], [1, 0, 0]], 'tile': 'coin'}");
    int members;
    int lights;
    count_drawn(editor, &members, &lights);
    assert_true(members == 2 && lights == 2 && count_named(editor, "Coin") == 0);
    play(editor);
    count_drawn(editor, &members, &lights);
    assert_true(members == 0 && lights == 0 && count_named(editor, "Coin") == 2);

    TarnWorld *world = tarn_editor_world(editor);
    TarnEntity last = tarn_entity_last_child(world, map_entity(editor));
    assert_vec3_near(tarn_get(world, last, TarnTransform)->position, 1.5, 0, 0.5, 1e-6);
    tarn_entity_destroy(world, last);
    set(editor, 2, 0, 0, "wall");
    step(editor, 1);
    assert_int_equal(count_named(editor, "Coin"), 1);
    set(editor, 0, 0, 0, NULL);
    step(editor, 1);
    assert_int_equal(count_named(editor, "Coin"), 0);
    set(editor, 0, 0, 0, "coin");
    step(editor, 1);
    assert_int_equal(count_named(editor, "Coin"), 1);
}

TEST(a_scripts_changes_are_hashed_and_rewound_and_leave_the_asset_alone) {
    TarnEditor *editor = map_editor();
    add_asset(editor, "coin.prefab.json", coin);
    test_write(
        "project/scripts/Digger.lua",
        "local Digger = { fields = { steps = 0 } }\n"
        "function Digger:on_fixed_update()\n"
        "  self.steps = self.steps + 1\n"
        "  local cell = tarn.tiles.cell_at(self.entity, tarn.vec3(0.5, 0, 0.5))\n"
        "  if self.steps == 70 and tarn.tiles.get(self.entity, cell) == 'floor' then\n"
        "    tarn.tiles.erase(self.entity, cell)\n"
        "  end\n"
        "  if self.steps % 40 == 0 then tarn.tiles.set(self.entity, tarn.vec3(self.steps // 4, 1, 0), 'coin', 1) end\n"
        "end\n"
        "return Digger\n");
    test_do(editor, "asset.refresh", "{}");
    TILE(editor, "set_entry", "'fields': {'asset': 'assets/coin.prefab.json'}}");
    TILE(editor, "rectangle", "'from': [-2, 0, -2], 'to': [2, 0, 2], 'tile': 'floor'}");
    test_do(editor, "component.add", "{'entities': ['/Map'], 'type': 'Digger'}");
    test_do(editor, "entity.create",
            "{'name': 'Ball', 'components': {'Transform': {'position': [0.5, 1, 0.5]}, 'Collider': {'shape': 'sphere', "
            "'radius': 0.3}, 'RigidBody': {'type': 'dynamic'}}}");
    const char *file = test_read(MAP_FILE);
    play(editor);
    step(editor, 64);
    TarnWorld *world = tarn_editor_world(editor);
    TarnBuffer checkpoint = {0};
    tarn_world_save(world, &checkpoint);
    const char *before = test_json_text(test_at(test_do(editor, "play.hash", "{}"), "hash"));
    step(editor, 135);
    const char *after = test_json_text(test_at(test_do(editor, "play.hash", "{}"), "hash"));
    assert_true(tarn_get(world, tarn_entity_find(world, "/Ball", NULL), TarnTransform)->position.y < -2);
    assert_int_equal(count_named(editor, "Coin"), 5);

    TarnError error;
    assert_ok(tarn_world_restore(world, checkpoint.data, checkpoint.size, &error));
    tarn_buffer_free(&checkpoint);
    assert_string_equal(test_json_text(test_at(test_do(editor, "play.hash", "{}"), "hash")), before);
    assert_string_equal(tile_at(editor, NULL, 0, 0, 0), "floor");
    assert_int_equal(count_named(editor, "Coin"), 1);
    step(editor, 135);
    assert_string_equal(test_json_text(test_at(test_do(editor, "play.hash", "{}"), "hash")), after);
    set(editor, 9, 9, 9, "wall");
    assert_string_not_equal(test_json_text(test_at(test_do(editor, "play.hash", "{}"), "hash")), after);
    test_do(editor, "play.stop", "{}");
    assert_string_equal(test_read(MAP_FILE), file);
    assert_string_equal(tile_at(editor, NULL, 0, 0, 0), "floor");
}

TEST(painting_in_play_applies_at_once_and_keeps_what_the_game_has_set) {
    TarnEditor *editor = map_editor();
    play(editor);
    set(editor, 0, 0, 0, "wall");
    TILE(editor, "remove_entry", "'tile': 'floor'}");
    TILE(editor, "paint", "'cells': [[20, 2, 0]], 'tile': 'wall'}");
    step(editor, 1);
    assert_near(ground_at(editor, 0.5, 0.5), 1, 1e-3);
    assert_near(ground_at(editor, 20.5, 0.5), 3, 1e-3);
    test_do(editor, "component.remove", "{'entities': ['/Map'], 'type': 'TileMap'}");
    step(editor, 1);
    assert_near(ground_at(editor, 0.5, 0.5), -100, 0);
}

TEST(a_recipe_follows_its_neighbours_across_chunks_and_its_own_edits) {
    TarnEditor *editor = map_editor();
    add_post(editor);
    const char *rules = "{'rules': [{'turn': 'never', 'neighbors': [{'side': '%s', 'is': 'same'}], 'variants': "
                        "[{'tile': 'assets/post.prefab.json'}]}]}";
    add_asset(editor, "fence.recipe.json", test_format(rules, "east"));
    TILE(editor, "set_entry", "'fields': {'asset': 'assets/fence.recipe.json'}}");
    TILE(editor, "paint", "'cells': [[15, 0, 0]], 'tile': 'fence'}");
    TarnWorld *world = tarn_editor_world(editor);
    assert_true(tarn_aabb_is_empty(tarn_entity_local_bounds(world, map_entity(editor))));
    TILE(editor, "paint", "'cells': [[16, 0, 0]], 'tile': 'fence'}");
    assert_near(tarn_entity_local_bounds(world, map_entity(editor)).min.x, 15.7, 1e-4);
    add_asset(editor, "fence.recipe.json", test_format(rules, "west"));
    assert_near(tarn_entity_local_bounds(world, map_entity(editor)).min.x, 16.7, 1e-4);
    add_asset(editor, "post.prefab.json", "{'entities': [{'name': 'Post', 'components': {'Primitive': {}}}]}");
    assert_near(tarn_entity_local_bounds(world, map_entity(editor)).min.x, 16, 1e-4);
}

TEST(only_the_chunks_that_changed_are_drawn_again) {
    TarnEditor *editor = map_editor();
    TILE(editor, "rectangle", "'from': [0, 0, 0], 'to': [63, 0, 63], 'tile': 'floor'}");
    uint64_t revision = tarn_crowds_revision(tarn_editor_world(editor));
    TILE(editor, "paint", "'cells': [[20, 0, 20]], 'tile': 'wall'}");
    assert_int_equal(tarn_crowds_revision(tarn_editor_world(editor)), revision + 1);
}

TEST(maps_dungeons_and_made_clips_seek_to_the_same_state_and_keep_passes_over_what_a_map_made) {
    TarnEditor *editor = map_editor();
    add_asset(editor, "coin.prefab.json", coin);
    test_write("project/scripts/Busy.lua",
               "return {fields = {steps = 0, floor = tarn.field.entity()}, on_fixed_update = function(self)\n"
               "  self.steps = self.steps + 1\n"
               "  if self.steps % 50 == 0 then\n"
               "    if self.floor then self.floor:destroy() end\n"
               "    self.floor = tarn.dungeon.generate('assets/a.dungeon.json', self.steps, {rooms = 3})\n"
               "    tarn.tiles.set(self.entity, tarn.vec3(self.steps // 5, 1, 0), 'coin')\n"
               "    tarn.tiles.erase(self.entity, tarn.vec3(self.steps // 50, 0, 0))\n"
               "  end end}");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "asset.create_dungeon", "{'path': 'assets/a.dungeon.json'}");
    test_do(editor, "asset.create_animation",
            "{'path': 'assets/a.animation.json', 'fields': {'tracks': [{'component': 'Transform', 'field': 'position', "
            "'keys': [{'value': [0, 0, 0]}, {'time': 4, 'value': [8, 0, 0]}]}]}}");
    test_do(editor, "entity.create",
            "{'name': 'Lift', 'components': {'Animator': {'clip': 'assets/a.animation.json'}}}");
    TILE(editor, "set_entry", "'fields': {'asset': 'assets/coin.prefab.json'}}");
    TILE(editor, "rectangle", "'from': [0, 0, 0], 'to': [4, 0, 0], 'tile': 'floor'}");
    test_do(editor, "component.add", "{'entities': ['/Map'], 'type': 'Busy'}");
    test_do(editor, "play.start", "{'paused': true}");
    const char *hashes[5];
    for (int i = 0; i < 5; i++) {
        test_do(editor, "play.step", "{'steps': 40}");
        hashes[i] = test_json_text(test_at(test_do(editor, "play.hash", "{}"), "hash"));
    }
    static const int order[] = {1, 4, 0, 3, 2};
    for (size_t i = 0; i < TARN_COUNT(order); i++) {
        int steps = 40 * (order[i] + 1);
        test_do(editor, "play.seek", "{'step': %d}", steps);
        assert_string_equal(test_json_text(test_at(test_do(editor, "play.hash", "{}"), "hash")), hashes[order[i]]);
        assert_int_equal(count_named(editor, "Coin"), steps / 50);
        TarnWorld *world = tarn_editor_world(editor);
        const char *tile =
            tarn_tiles_get(world, tarn_entity_find(world, "/Map", NULL), NULL, (TarnCell){2, 0, 0}, NULL);
        assert_int_equal(tile != NULL, steps < 100);
    }
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.keep", "{'entities': ['/Map/ground 0,0,0']}"),
                    "is not in the open scene");
    test_do(editor, "play.keep", "{'entities': ['/Map', '/Map/ground 0,0,0', '/Lift']}");
    test_do(editor, "play.stop", "{}");
    assert_int_equal(tarn_entity_child_count(tarn_editor_world(editor), map_entity(editor)), 0);
    assert_near(test_at(test_do(editor, "entity.get", "{'entity': '/Map'}"), "components.Busy.steps")->number, 120, 0);
    assert_near(
        test_at(test_do(editor, "entity.get", "{'entity': '/Lift'}"), "components.Transform.position.0")->number, 4,
        0.1);
}
