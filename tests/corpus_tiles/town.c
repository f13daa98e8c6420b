// A town from a real kit, whose roads a recipe lays.
#include "support/editor/programs.h"
#include "support/editor/session.h"

#define MAP "'asset': 'assets/town.tiles.json'"
#define SIDE 12
#define PIXELS 40 // to a cell

// Each bend and junction is here in each of its four turns. Roads end only where they leave the town.
static const char *const town[SIDE] = {
    "tttt=ttttttt", "t========ttt", "t=hh=hhh=ttt", "t=hh=hfh===t", "=====hhhhh=t", "t=hh=======t",
    "t=hh=hh=hh=t", "t====hh=hh==", "tthh=======t", "tthh=hhh=ttt", "tttt=====ttt", "tttttt=ttttt",
};

static void add_tile(TarnEditor *editor, const char *recipe, const char *rule, const char *model, int turns,
                     int weight) {
    const char *source = test_corpus_path(test_format("kits/kenney-city/models/%s.glb", model));
    const TarnJson *imported = test_do(editor, "asset.import", "{'source': '%s', 'to': 'assets/%s'}", source, rule);
    test_do(editor, "recipe.add_tile",
            "{'asset': 'assets/%s.recipe.json', 'rule': '%s', 'tile': '%s', 'turns': %d, 'weight': %d}", recipe, rule,
            test_at(imported, "id")->string, turns, weight);
}

static void paint_with(TarnEditor *editor, const char *recipe, const char *preset, char letter) {
    test_do(editor, "asset.create_recipe", "{'path': 'assets/%s.recipe.json', 'preset': '%s'}", recipe, preset);
    test_do(editor, "tile.set_entry", "{" MAP ", 'tile': '%s', 'fields': {'asset': 'assets/%s.recipe.json'}}", recipe,
            recipe);
    const char *cells = "";
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (town[i / SIDE][i % SIDE] == letter) {
            cells = test_format("%s%s[%d, 0, %d]", cells, cells[0] ? ", " : "", i % SIDE, i / SIDE);
        }
    }
    test_do(editor, "tile.paint", "{" MAP ", 'tile': '%s', 'cells': [%s]}", recipe, cells);
}

static void build_town(TarnEditor *editor) {
    test_do(editor, "asset.create_tiles", "{'path': 'assets/town.tiles.json', 'fields': {'cell_size': [1, 1, 1]}}");
    paint_with(editor, "road", "road", '=');
    add_tile(editor, "road", "straight", "road-straight", 0, 3);
    add_tile(editor, "road", "straight", "road-straight-lightposts", 0, 1);
    add_tile(editor, "road", "end", "road-straight", 0, 1);
    add_tile(editor, "road", "corner", "road-corner", 1, 1);
    add_tile(editor, "road", "junction", "road-split", 0, 1);
    add_tile(editor, "road", "crossing", "road-intersection", 0, 1);
    paint_with(editor, "houses", "scatter", 'h');
    for (const char *letter = "abcd"; *letter; letter++) {
        add_tile(editor, "houses", "anywhere", test_format("building-small-%c", *letter), 0, 1);
    }
    paint_with(editor, "park", "scatter", 't');
    add_tile(editor, "park", "anywhere", "grass", 0, 2);
    add_tile(editor, "park", "anywhere", "grass-trees", 0, 1);
    paint_with(editor, "square", "scatter", 'f');
    add_tile(editor, "square", "anywhere", "pavement-fountain", 0, 1);
    test_do(editor, "entity.create", "{'name': 'Town', 'components': {'TileMap': {'map': 'assets/town.tiles.json'}}}");
}

// Asphalt is far darker than kerbs and pavement. This looks just inside a cell's edge, on both lanes, as one may have a
// stop line.
static bool asphalt_meets_edge(TestPicture picture, int x, int z, int step_x, int step_z) {
    int dark = 0;
    for (int lane = -1; lane <= 1; lane += 2) {
        int column = x * PIXELS + PIXELS / 2 + step_x * (PIXELS / 2 - 2) + step_z * lane * PIXELS / 8;
        int row = z * PIXELS + PIXELS / 2 + step_z * (PIXELS / 2 - 2) + step_x * lane * PIXELS / 8;
        dark += picture.pixels[((size_t)row * (size_t)picture.width + (size_t)column) * 4 + 2] < 90;
    }
    return dark > 0;
}

TEST(the_roads_of_a_painted_town_join_wherever_they_meet_and_nowhere_else) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/town.scene.json', 'discard': true}");
    build_town(editor);
    test_do(editor, "entity.create",
            "{'name': 'Sun', 'components': {'DirectionalLight': {}, 'Transform': {'rotation': [-0.7071068, 0, 0, "
            "0.7071068]}}}");
    test_do(editor, "entity.create",
            "{'name': 'Above', 'components': {'Camera': {'projection': 'orthographic', 'size': %d}, 'Transform': "
            "{'position': [%d, 10, %d], 'rotation': [-0.7071068, 0, 0, 0.7071068]}}}",
            SIDE, SIDE / 2, SIDE / 2);
    test_do(editor, "render.screenshot", "{'path': 'town.png', 'camera': '/Above', 'width': %d, 'height': %d}",
            SIDE * PIXELS, SIDE * PIXELS);
    TestPicture picture = test_picture_load(test_path("project/town.png"));
    static const int steps[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    int joints = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        int x = i / 4 % SIDE;
        int z = i / 4 / SIDE;
        int next_x = x + steps[i % 4][0];
        int next_z = z + steps[i % 4][1];
        bool goes_on = next_x < 0 || next_z < 0 || next_x == SIDE || next_z == SIDE || town[next_z][next_x] == '=';
        if (town[z][x] == '=' && asphalt_meets_edge(picture, x, z, steps[i % 4][0], steps[i % 4][1]) != goes_on) {
            fail_msg("the road in %d, %d is %s towards %d, %d", x, z, goes_on ? "closed" : "open", next_x, next_z);
        }
        joints += town[z][x] == '=' && goes_on;
    }
    assert_true(joints > 100);
}
