// From nothing to an exported game of real art, with `tarn serve` alone.
#include "core/platform.h"
#include "support/editor/programs.h"

#define STEPS "180"
#define SIZE "640x360"
#define CRATE_COUNT 5
#define MODELS "assets/platformer/"
#define PLATFORM_HEIGHT 0.55

static void import_kits(TestServer *server) {
    const char *folder = test_corpus_path("kits/kenney-platformer/models");
    TarnDirectory listing;
    TarnError error;
    assert_ok(tarn_directory_list(test_arena(), folder, &listing, &error));
    uint32_t imported = 0;
    for (uint32_t index = 0; index < listing.count; index++) {
        const char *name = listing.entries[index].name;
        if (tarn_text_ends_with(name, ".glb")) {
            const TarnJson *asset =
                test_server_do(server, "asset.import", "{'source': '%s/%s', 'to': 'assets/platformer'}", folder, name);
            assert_string_equal(test_at(asset, "path")->string, test_format(MODELS "%s", name));
            imported++;
        }
    }
    assert_int_equal(imported, 15);
    const char *knight = test_corpus_path("kits/kaykit-adventurers/Knight.glb");
    const char *id = test_at(test_server_do(server, "asset.import", "{'source': '%s'}", knight), "id")->string;
    assert_near(test_at(test_server_do(server, "asset.info", "{'asset': '%s'}", id), "triangles")->number, 6952, 0);
}

typedef struct Piece {
    const char *name;
    const char *asset;
    const char *transform;
    const char *component; // one more, with these fields
    const char *fields;
} Piece;

#define SOLID "Collider", "{\"shape\": \"mesh\"}"
#define TURNING "Spin", "{\"axis\": [0, 1, 0], \"speed\": 2}"
#define AT(x, y, z) "{\"position\": [" #x ", " #y ", " #z "]}"

static const Piece pieces[] = {
    {"Island", MODELS "platform-large.glb", AT(0, 0, 0), SOLID},
    {"Meadow", MODELS "platform-grass-large-round.glb", AT(-5.5, 0.4, -1), SOLID},
    {"Step", MODELS "platform.glb", AT(4, 0.8, -1.5), SOLID},
    {"Summit", MODELS "platform-medium.glb", AT(3, 1.7, -5), SOLID},
    {"Flag", MODELS "flag.glb", AT(3, 2.25, -5), NULL, NULL},
    {"Bonus", MODELS "block-coin.glb", AT(-1.5, 2.8, -3), NULL, NULL},
    {"Tuft", MODELS "grass.glb", AT(-4.2, 0.9, 0), NULL, NULL},
    {"Cloud", MODELS "cloud.glb", AT(-4, 4, -7), NULL, NULL},
    {"Coin 1", MODELS "coin.glb", AT(4, 1.7, -1.5), TURNING},
    {"Coin 2", MODELS "coin.glb", AT(-6.8, 1.2, 0), TURNING},
    {"Robot", MODELS "character.glb", AT(-5.5, 0.9, -1), NULL, NULL},
    {"Knight", "assets/Knight.glb", "{\"position\": [-1.4, 0.55, 0.8], \"scale\": [0.8, 0.8, 0.8]}", NULL, NULL},
};

static void lay_out_level(TestServer *server) {
    test_server_do(server, "entity.create", "{'name': 'Sun', 'preset': 'directional_light'}");
    test_server_do(server, "entity.create", "{'name': 'Sky', 'preset': 'sky_light'}");
    test_server_do(server, "entity.create",
                   "{'name': 'Camera', 'preset': 'camera', 'components': {'Transform': "
                   "{'position': [-1, 4.6, 8], 'rotation': [-0.1736482, 0, 0, 0.9848078]}}}");
    test_server_do(server, "entity.create", "{'name': 'Level'}");
    for (size_t index = 0; index < TARN_COUNT(pieces); index++) {
        const Piece *piece = &pieces[index];
        const TarnJson *placed =
            test_server_do(server, "prefab.instantiate", "{'asset': '%s', 'name': '%s', 'parent': '/Level'}",
                           piece->asset, piece->name);
        const char *id = test_at(placed, "id")->string;
        test_server_do(server, "component.set", "{'entities': ['%s'], 'type': 'Transform', 'fields': %s}", id,
                       piece->transform);
        if (piece->component) {
            test_server_do(server, "component.add", "{'entities': ['%s'], 'type': '%s', 'fields': %s}", id,
                           piece->component, piece->fields);
        }
    }
}

// Each crate is one undo step.
static void drop_crates(TestServer *server) {
    static const char *const places[CRATE_COUNT] = {"1.4, 2, 1.2", "1.5, 3.5, 1.1", "0.2, 3, -1.2", "1.5, 2.5, -1",
                                                    "-1.2, 1.5, -1.4"};
    for (int index = 0; index < CRATE_COUNT; index++) {
        test_server_do(server, "edit.batch",
                       "{'commands': ["
                       "{'method': 'prefab.instantiate', 'params': {'asset': '" MODELS
                       "brick.glb', 'name': 'Crate %d'}},"
                       "{'method': 'component.set', 'params': {'entities': ['$0.id'], 'type': 'Transform', "
                       "'fields': {'position': [%s]}}},"
                       "{'method': 'component.add', 'params': {'entities': ['$0.id'], 'type': 'Collider', "
                       "'fields': {'center': [0, 0.5, 0]}}},"
                       "{'method': 'component.add', 'params': {'entities': ['$0.id'], 'type': 'RigidBody', "
                       "'fields': {'type': 'dynamic'}}}]}",
                       index, places[index]);
    }
}

static const char *dump(TestServer *server) {
    return test_json_text(test_server_do(server, "scene.dump", "{}"));
}

static void repeat(TestServer *server, const char *method, int count) {
    for (int index = 0; index < count; index++) {
        assert_true(test_at(test_server_do(server, method, "{}"), "changed")->boolean);
    }
}

static double crate_height(TestServer *server, int index) {
    return test_at(test_server_do(server, "entity.get", "{'entity': '/Crate %d'}", index), "world_matrix.13")->number;
}

// Returns the scene.
static const char *make_level(const char *project) {
    TestServer *server = test_server_start(project);
    import_kits(server);
    lay_out_level(server);
    const char *without_crates = dump(server);
    drop_crates(server);
    const char *with_crates = dump(server);
    assert_string_not_equal(with_crates, without_crates);
    repeat(server, "edit.undo", CRATE_COUNT);
    assert_string_equal(dump(server), without_crates);
    repeat(server, "edit.redo", CRATE_COUNT);
    assert_string_equal(dump(server), with_crates);
    test_server_do(server, "scene.save", "{}");
    test_server_stop(server);
    return with_crates;
}

// Returns the hash.
static const char *play(TestServer *server) {
    test_server_do(server, "play.start", "{'paused': true}");
    test_server_do(server, "play.step", "{'steps': " STEPS "}");
    assert_near(crate_height(server, 0), PLATFORM_HEIGHT, 0.08);
    assert_near(crate_height(server, 1), PLATFORM_HEIGHT + 1, 0.1);
    const char *hash = test_at(test_server_do(server, "play.hash", "{}"), "hash")->string;
    test_server_do(server, "render.screenshot", "{'path': '%s', 'width': 640, 'height': 360}", test_path("editor.png"));
    test_server_do(server, "play.stop", "{}");
    return hash;
}

static bool is_grass(int red, int green, int blue) {
    return green > red + 25 && green > blue + 10;
}

static bool is_warm(int red, int green, int blue) {
    return red > green + 20 && red > blue + 40;
}

TEST(a_level_of_real_art_is_built_played_and_exported_with_one_hash) {
    const char *project = test_path("Islands");
    assert_status(TEST_TARN("new", project, "--template", "empty"), 0);
    const char *scene = make_level(project);

    TestServer *server = test_server_start(project);
    assert_string_equal(dump(server), scene);
    const char *hash = play(server);
    assert_string_equal(dump(server), scene);
    const TarnJson *built = test_server_do(server, "project.build", "{'out': '%s'}", test_path("out"));
    assert_string_equal(test_at(built, "program")->string, test_path("out/Islands"));
    assert_string_equal(test_json_text(test_at(test_server_do(server, "log.read", "{'severity': 'error'}"), "entries")),
                        "[]");
    test_server_stop(server);

    TestRun run = assert_status(TEST_TARN("run", project, "--headless", "--steps", STEPS, "--hash"), 0);
    assert_string_equal(test_last_line(run.output), hash);

    TarnError error;
    assert_ok(tarn_file_rename(project, test_path("moved away"), &error));
    run = TEST_RUN_EXPORT(test_path("out/Islands"), "--headless", "--steps", STEPS, "--hash", "--size", SIZE,
                          "--screenshot", test_path("export.png"));
    assert_string_equal(test_last_line(assert_status(run, 0).output), hash);

    // The kit's materials are white: these colours can only come from its texture.
    TestPicture picture = test_picture_load("export.png");
    assert_true(test_picture_share(picture, is_grass) > 0.01);
    assert_true(test_picture_share(picture, is_warm) > 0.01);
    assert_true(test_picture_difference(picture, test_picture_load("editor.png")) < 0.001);
}
