// The two editors, driven with the pointer and the keyboard.
#include "support.h"

#define ROAD "assets/road.recipe.json"
#define CRYPT "assets/crypt.dungeon.json"
#define RECIPE "recipe_editor/"
#define DUNGEON "dungeon_editor/"

static const char *tool_setting(TarnEditor *editor, const char *tool, const char *path) {
    return test_json_text(test_at(test_at(test_do(editor, "tool.get", "{'tool': '%s'}", tool), "settings"), path));
}

static void create_in(TarnEditor *editor, const char *tool, const char *name, const char *choice) {
    test_do(editor, "tool.show", "{'tool': '%s'}", tool);
    test_ui_click(editor, test_format("%s/header/new", tool));
    test_ui_type(editor, name);
    test_ui_click(editor, test_format("%s/header/new_menu/%s", tool, choice));
}

static void drop_prefab(TarnEditor *editor, const char *name, const char *target) {
    test_ui_drag(editor, test_format("assets/items/assets/%s.prefab.json", name), target);
}

static TarnEditor *editor_with_fences(void) {
    TarnEditor *editor = test_editor("empty");
    // The rail lies east to west, so it needs a turn. Each has a height of its own, by which a ray tells them apart.
    write_box_prefab(editor, "rail", tarn_vec3(1, 0.25f, 0.2f), "[1, 0, 0, 1]");
    write_box_prefab(editor, "post", tarn_vec3(0.4f, 0.5f, 0.4f), "[0, 1, 0, 1]");
    write_box_prefab(editor, "tower", tarn_vec3(0.4f, 0.75f, 0.4f), "[0, 0, 1, 1]");
    return editor;
}

TEST(a_recipe_is_made_by_dropping_tiles_and_dresses_a_map_in_a_game) {
    TarnEditor *editor = editor_with_fences();
    create_in(editor, "recipe_editor", "road", "road");
    drop_prefab(editor, "rail", RECIPE "rules/0/add");
    test_ui_click(editor, RECIPE "fields/tile/turn");
    drop_prefab(editor, "post", RECIPE "rules/1/add");
    const char *made = test_read("project/" ROAD);
    test_ui_key(editor, "Ctrl+Z");
    assert_int_equal(asset_field(editor, ROAD, "rules.1.variants")->count, 0);
    assert_null(test_ui_find(editor, RECIPE "rules/1/tiles/0"));
    test_ui_key(editor, "Ctrl+Z");
    assert_near(asset_field(editor, ROAD, "rules.0.variants.0.yaw")->number, 0, 0);
    test_ui_key(editor, "Ctrl+Shift+Z");
    test_ui_key(editor, "Ctrl+Shift+Z");
    assert_string_equal(test_read("project/" ROAD), made);

    test_do(editor, "asset.create_tiles", "{'path': 'assets/a.tiles.json', 'fields': {'cell_size': [1, 1, 1]}}");
    test_do(editor, "tile.set_entry",
            "{'asset': 'assets/a.tiles.json', 'tile': 'fence', 'fields': {'asset': '" ROAD "'}}");
    test_do(editor, "tile.rectangle",
            "{'asset': 'assets/a.tiles.json', 'tile': 'fence', 'from': [0, 0, 0], 'to': [2, 0, 2], 'outline': true}");
    test_do(editor, "entity.create", "{'name': 'Map', 'components': {'TileMap': {'map': 'assets/a.tiles.json'}}}");
    test_ui_key(editor, "Ctrl+S");
    editor = test_editor_reopen(editor);
    test_ui_double_click(editor, "assets/items/" ROAD);
    test_ui_widget(editor, RECIPE "rules/1/tiles/0");

    play_script(editor, "");
    assert_near(height_at(editor, 0.5, 0.5), 0.5, 1e-3);
    assert_near(height_at(editor, 1.9, 0.5), 0.25, 1e-3);
    assert_near(height_at(editor, 0.5, 1.9), 0.25, 1e-3);
    assert_true(isnan(height_at(editor, 1.5, 0.9)));

    // It applies while the game runs.
    test_do(editor, "tool.show", "{'tool': 'recipe_editor'}");
    drop_prefab(editor, "tower", RECIPE "rules/1/tiles/0");
    test_do(editor, "play.step", "{'steps': 2}");
    assert_near(height_at(editor, 0.5, 0.5), 0.75, 1e-3);
}

TEST(diagrams_weights_props_and_the_order_of_rules_are_edited_by_hand) {
    TarnEditor *editor = editor_with_fences();
    create_in(editor, "recipe_editor", "road", "scatter");
    test_ui_click(editor, RECIPE "bar/add");
    static const char *const cycle[] = {"\"same\"", "\"other\"", "[]"};
    for (size_t i = 0; i < TARN_COUNT(cycle); i++) {
        test_ui_click(editor, RECIPE "rules/1/north_east");
        assert_contains(test_json_text(asset_field(editor, ROAD, "rules.1.neighbors")), cycle[i]);
    }
    test_ui_click_with(editor, RECIPE "rules/1/below", "right", NULL);
    test_ui_click(editor, RECIPE "rules/1/below/menu/named");
    test_ui_enter(editor, RECIPE "rules/1/below/menu/name", "water");
    test_ui_key(editor, "Escape");
    assert_string_equal(test_json_text(asset_field(editor, ROAD, "rules.1.neighbors")),
                        test_quoted("[{'side':'below','is':'named','name':'water'}]"));

    drop_prefab(editor, "post", RECIPE "rules/1/add");
    drop_prefab(editor, "tower", RECIPE "rules/1/add");
    test_ui_enter(editor, RECIPE "fields/tile/weight", "4");
    drop_prefab(editor, "rail", RECIPE "fields/scatter");
    test_ui_click(editor, RECIPE "bar/up");
    assert_string_equal(asset_field(editor, ROAD, "rules.1.name")->string, "Anywhere");
    assert_near(asset_field(editor, ROAD, "rules.0.variants.1.weight")->number, 4, 0);
    assert_string_equal(asset_field(editor, ROAD, "rules.0.props.0.prop.path")->string, "assets/rail.prefab.json");
    test_ui_click(editor, RECIPE "bar/duplicate");
    test_ui_click(editor, RECIPE "fields/tile/remove");
    assert_int_equal(asset_field(editor, ROAD, "rules.0.variants")->count, 2);
    assert_int_equal(asset_field(editor, ROAD, "rules.1.variants")->count, 1);
    for (int i = 0; i < 3; i++) {
        test_ui_click(editor, RECIPE "bar/remove");
    }
    assert_int_equal(asset_field(editor, ROAD, "rules")->count, 0);
}

TEST(the_sample_is_drawn_on_and_remembered_without_an_undo_step) {
    TarnEditor *editor = editor_with_fences();
    create_in(editor, "recipe_editor", "road", "road");
    const char *history = test_json_text(test_do(editor, "edit.history", "{}"));
    test_ui_click(editor, RECIPE "header/shape");
    test_ui_click(editor, RECIPE "header/shape/list/nothing");
    TarnVec2 middle = test_ui_center(editor, RECIPE "sample");
    test_ui_drag_points(editor, middle, (TarnVec2){middle.x + 100, middle.y}, NULL, NULL);
    const char *drawn = tool_setting(editor, "recipe_editor", "sample");
    assert_uint_in_range(test_json(drawn)->count, 2, 5);
    assert_contains(drawn, test_quoted("{'x':3,'y':0,'z':3,"));
    assert_string_equal(test_json_text(test_do(editor, "edit.history", "{}")), history);
    editor = test_editor_reopen(editor);
    test_ui_click_at(editor, middle, NULL, NULL);
    assert_int_equal(test_json(tool_setting(editor, "recipe_editor", "sample"))->count, test_json(drawn)->count - 1);
}

static const char *template_rows(TarnEditor *editor) {
    return test_json_text(asset_field(editor, CRYPT, "templates.1.rows"));
}

static void draw_vault(TarnEditor *editor) {
    test_ui_click(editor, DUNGEON "page/Spawns");
    test_ui_click(editor, DUNGEON "spawns/bar/add");
    test_ui_enter(editor, DUNGEON "spawns/kind", "boss");
    test_ui_enter(editor, DUNGEON "spawns/chance", "0");
    drop_prefab(editor, "tower", DUNGEON "spawns/prefab");
    test_ui_click(editor, DUNGEON "page/Rooms");
    test_ui_click(editor, DUNGEON "rooms/bar/add");
    test_ui_enter(editor, DUNGEON "rooms/name", "Vault");
    test_ui_click(editor, DUNGEON "rooms/role");
    test_ui_click(editor, DUNGEON "rooms/role/list/exit");
    test_ui_enter(editor, DUNGEON "rooms/size/x", "4");
    test_ui_enter(editor, DUNGEON "rooms/size/y", "4");
    test_ui_drag(editor, DUNGEON "canvas/0/1", DUNGEON "canvas/3/1");
    assert_string_equal(template_rows(editor), test_quoted("['....','####','....','....']"));
    assert_contains(test_ui_text(editor, DUNGEON "canvas/warning"), "cut off");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(template_rows(editor), test_quoted("['....','....','....','....']"));
    test_ui_key(editor, "Ctrl+Shift+Z");
    test_ui_click(editor, DUNGEON "canvas/2/1");
    test_ui_click(editor, DUNGEON "brush/A");
    test_ui_click(editor, DUNGEON "canvas/0/0");
    assert_string_equal(template_rows(editor), test_quoted("['A...','##.#','....','....']"));
    assert_null(test_ui_find(editor, DUNGEON "canvas/warning"));
}

TEST(a_dungeon_is_designed_baked_reopened_and_played) {
    TarnEditor *editor = editor_with_fences();
    create_in(editor, "dungeon_editor", "crypt", "create");
    const char *first = test_ui_text(editor, DUNGEON "plan/status");
    test_ui_enter(editor, DUNGEON "layout/rooms", "5");
    const char *smaller = test_ui_text(editor, DUNGEON "plan/status");
    assert_string_not_equal(smaller, first);
    test_ui_click(editor, DUNGEON "header/reroll");
    assert_true(asset_field(editor, CRYPT, "seed")->number != 1);
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(test_ui_text(editor, DUNGEON "plan/status"), smaller);
    draw_vault(editor);

    test_do(editor, "asset.create_recipe", "{'path': '" ROAD "', 'preset': 'scatter'}");
    test_do(editor, "recipe.add_tile", "{'asset': '" ROAD "', 'rule': 'anywhere', 'tile': 'assets/post.prefab.json'}");
    test_ui_click(editor, DUNGEON "page/Dressing");
    test_ui_drag(editor, "assets/items/" ROAD, DUNGEON "dressing/tiles/floor");
    test_ui_widget(editor, DUNGEON "stage");

    const char *empty = test_scene_text(editor);
    test_ui_click(editor, DUNGEON "header/bake");
    const char *baked = test_scene_text(editor);
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(test_scene_text(editor), empty);
    assert_null(test_ui_find(editor, DUNGEON "header/rebake"));
    test_ui_key(editor, "Ctrl+Shift+Z");
    test_ui_key(editor, "Ctrl+S");
    editor = test_editor_reopen(editor);
    assert_string_equal(test_scene_text(editor), baked);

    test_ui_double_click(editor, "assets/items/" CRYPT);
    test_ui_click(editor, DUNGEON "page/Layout");
    test_ui_enter(editor, DUNGEON "layout/rooms", "6");
    test_ui_click(editor, DUNGEON "header/rebake");
    play_script(editor, "local dungeon = tarn.find('Dungeon')\n"
                        "local rooms, bosses = tarn.dungeon.rooms(dungeon), tarn.dungeon.spots(dungeon, 'boss')\n"
                        "assert(#rooms == 6 and rooms[6].DungeonRoom.from_template == 'Vault')\n"
                        "assert(#bosses == 1 and bosses[1].DungeonSpot.room == rooms[6] and bosses[1]:find('Box'))\n"
                        "assert(#tarn.tiles.find_route(dungeon, rooms[1].position, bosses[1].position) > 5)");
    assert_near(height_at(editor, 1, 1), 0.5, 1e-3);
}

TEST(a_dressing_that_is_no_tile_is_named_in_the_preview) {
    TarnEditor *editor = test_editor("empty");
    create_in(editor, "dungeon_editor", "crypt", "create");
    test_do(editor, "asset.set", "{'asset': '" CRYPT "', 'fields': {'tiles': {'wall': '" CRYPT "'}}}");
    assert_contains(test_ui_text(editor, DUNGEON "fault"), "tiles.wall");
    test_ui_key(editor, "Ctrl+Z");
    test_ui_widget(editor, DUNGEON "stage");
}

TEST(the_terrain_preset_tells_corners_edges_the_middle_and_what_is_covered_apart) {
    static const char *const rules[] = {"Covered", "Outer corner", "Edge", "Inner corner", "Middle"};
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.create_recipe", "{'path': '" ROAD "', 'preset': 'terrain'}");
    for (int i = 0; i < 5; i++) {
        write_box_prefab(editor, test_format("p%d", i), tarn_vec3(0.5f, 0.1f * (float)(i + 1), 0.5f), "[1, 1, 1, 1]");
        test_do(editor, "recipe.add_tile", "{'asset': '" ROAD "', 'rule': '%s', 'tile': 'assets/p%d.prefab.json'}",
                rules[i], i);
    }
    const char *map = test_quoted("'asset': 'assets/a.tiles.json'");
    test_do(editor, "asset.create_tiles", "{'path': 'assets/a.tiles.json'}");
    test_do(editor, "tile.set_entry", "{%s, 'tile': 'hill', 'fields': {'asset': '" ROAD "'}}", map);
    test_do(editor, "tile.rectangle", "{%s, 'tile': 'hill', 'from': [0, 0, 0], 'to': [5, 0, 5]}", map);
    test_do(editor, "tile.erase", "{%s, 'cells': [[5, 0, 5]]}", map);
    test_do(editor, "entity.create", "{'name': 'Map', 'components': {'TileMap': {'map': 'assets/a.tiles.json'}}}");
    play_script(editor, "");
    static const int expected[][3] = {{0, 0, 2}, {5, 0, 2}, {4, 5, 2}, {2, 0, 3}, {0, 3, 3}, {4, 4, 4}, {2, 2, 5}};
    for (size_t i = 0; i < TARN_COUNT(expected); i++) {
        assert_near(height_at(editor, expected[i][0] + 0.5, expected[i][1] + 0.5), 0.1 * expected[i][2], 1e-3);
    }
    test_do(editor, "tile.paint", "{%s, 'tile': 'hill', 'cells': [[2, 1, 2]]}", map);
    test_do(editor, "play.step", "{'steps': 1}");
    const TarnJson *hit = test_do(editor, "physics.raycast", "{'origin': [2.5, 0.9, 2.5], 'direction': [0, -1, 0]}");
    assert_near(test_at(hit, "hit.point.1")->number, 0.1, 1e-3);
}

TEST(the_recipe_editor_keeps_its_sample_and_its_fields_in_a_narrow_panel) {
    TarnEditor *editor = test_editor("empty");
    test_ui_resize(editor, 1000, 700, 1);
    create_in(editor, "recipe_editor", "road", "road");
    TarnRect panel = test_ui_rect(editor, "recipe_editor");
    TarnRect fields = test_ui_rect(editor, RECIPE "fields");
    assert_true(test_ui_rect(editor, RECIPE "sample").width > 250);
    assert_true(fields.width > 250 && fields.x + fields.width <= panel.x + panel.width);
}
