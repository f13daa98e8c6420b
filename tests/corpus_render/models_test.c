// Public models and real kits, drawn.
#include "core/platform.h"
#include "render/geometry.h"
#include "render/view.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <string.h>

enum {
    SIDE = 64
};

static TarnEditor *open_editor(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/models.scene.json', 'discard': true}");
    return editor;
}

static const char *import(TarnEditor *editor, const char *file) {
    static int count;
    return test_json_text(test_at(
        test_do(editor, "asset.import", "{'source': '%s', 'to': 'assets/%d'}", test_corpus_path(file), count++), "id"));
}

static TestPicture draw(TarnWorld *world, const TarnView *view) {
    TarnError error;
    TarnTarget *target = tarn_target_create(SIDE, SIDE, &error);
    uint8_t *pixels = tarn_arena_allocate(test_arena(), (size_t)SIDE * SIDE * 4);
    bool drawn = target && tarn_render_view(world, view, target, &error) && tarn_target_read(target, pixels, &error);
    tarn_target_destroy(target);
    assert_ok(drawn);
    return (TestPicture){SIDE, SIDE, pixels};
}

// Rays cast on the CPU are a second opinion on transforms, skins, morphs and culling. They also hit back faces, so
// they may find more than is drawn, and levels of detail may move an edge by a pixel.
static void assert_drawn_where_rays_hit(TarnWorld *world, TarnView view, const char *file) {
    view.debug_view = TARN_DEBUG_VIEW_OVERDRAW;
    view.quality = TARN_QUALITY_ULTRA;
    TestPicture picture = draw(world, &view);
    int hits = 0;
    int drawn = 0;
    int stray = 0;
    for (int i = 0; i < SIDE * SIDE; i += 23) {
        int row = i / SIDE;
        TarnPick pick;
        bool hit = tarn_world_pick(
            world,
            tarn_view_ray(&view, (TarnVec2){(float)(i % SIDE) + 0.5f, (float)row + 0.5f}, (TarnVec2){SIDE, SIDE}), NULL,
            NULL, &pick);
        bool covered = picture.pixels[(size_t)i * 4] > 0;
        hits += hit;
        drawn += hit && covered;
        stray += covered && !hit;
    }
    bool has_lines = strstr(file, "PrimitiveModes") != NULL;
    if ((stray > 2 && !has_lines) || drawn < hits * 2 / 3 - 2) {
        fail_msg("%s: rays hit %d points, of which %d are drawn, and %d others are", file, hits, drawn, stray);
    }
}

static void check_model(TarnEditor *editor, const char *file) {
    const char *asset = import(editor, file);
    test_do(editor, "prefab.instantiate", "{'asset': %s}", asset);
    TarnWorld *world = tarn_editor_world(editor);
    tarn_world_update_transforms(world);
    TarnView view = tarn_view_at(tarn_vec3(0, 0, 0), tarn_quat_from_euler(tarn_vec3(-0.4f, 0.3f, 0)));
    tarn_view_frame(&view, tarn_subtree_bounds(world, TARN_NO_ENTITY), (TarnVec2){SIDE, SIDE});
    assert_drawn_where_rays_hit(world, view, file);
    view.preview_lighting = true;
    view.quality = TARN_QUALITY_LOW;
    draw(world, &view);

    // The model as one MeshRenderer is the same picture as its tree of entities.
    view.debug_view = TARN_DEBUG_VIEW_NORMALS;
    TestPicture tree = draw(world, &view);
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "entity.create", "{'name': 'Whole', 'components': {'MeshRenderer': {'mesh': %s}}}", asset);
    double difference = test_picture_difference(tree, draw(world, &view));
    if (difference > 0.01) {
        fail_msg("%s: whole, it differs from its tree in %.3f of the pixels", file, difference);
    }
    test_do(editor, "edit.undo", "{}");
}

static void check_folder(const char *folder, uint32_t least) {
    TarnEditor *editor = open_editor();
    uint32_t count = 0;
    const TarnJson *expected = test_json(test_read(test_corpus_path(test_format("%s/expected.json", folder))));
    TARN_JSON_EACH(model, expected) {
        if (tarn_json_is(test_at(model, "aabb"), TARN_JSON_OBJECT)) {
            check_model(editor, test_format("%s/%s", folder, model->key));
            count++;
        }
    }
    assert_true(count >= least);
}

TEST(every_sample_model_is_drawn_where_its_triangles_are) {
    check_folder("gltf", 40);
}

TEST(every_kit_model_is_drawn_where_its_triangles_are) {
    check_folder("kits", 33);
}

TEST(a_mirror_shows_a_real_panorama_as_the_sky_does) {
    TarnEditor *editor = open_editor();
    TarnDirectory folder;
    TarnError error;
    assert_ok(tarn_directory_list(test_arena(), test_corpus_path("kits/hdri"), &folder, &error));
    const char *panorama = NULL;
    for (uint32_t i = 0; i < folder.count; i++) {
        panorama = tarn_text_ends_with(folder.entries[i].name, ".hdr")
                       ? import(editor, test_format("kits/hdri/%s", folder.entries[i].name))
                       : panorama;
    }
    test_do(editor, "entity.create",
            "{'name': 'Sky', 'components': {'SkyLight': {}, 'Environment': {'sky': 'panorama', 'panorama': %s, "
            "'quality': 'medium', 'bloom': 0}}}",
            panorama);
    TarnView view = tarn_view_at(tarn_vec3(0, 0, 0), tarn_quat_from_axis_angle(tarn_vec3(1, 0, 0), TARN_PI / 2));
    TestPicture sky = draw(tarn_editor_world(editor), &view);
    test_do(editor, "entity.create",
            "{'name': 'Mirror', 'components': {'Transform': {'position': [0, -1, 0]}, 'Primitive': {'shape': 'plane', "
            "'size': [9, 1, 9], 'color': [1, 1, 1, 1], 'metallic': 1, 'roughness': 0}}}");
    view = tarn_view_at(tarn_vec3(0, 0, 0), tarn_quat_from_axis_angle(tarn_vec3(1, 0, 0), -TARN_PI / 2));
    TestPicture mirrored = draw(tarn_editor_world(editor), &view);
    double difference = 0;
    double brightness = 0;
    for (int i = 0; i < SIDE * SIDE * 4; i++) {
        int flipped = (SIDE - 1 - i / (SIDE * 4)) * SIDE * 4 + i % (SIDE * 4);
        difference += SDL_abs(sky.pixels[i] - mirrored.pixels[flipped]);
        brightness += i % 4 < 3 ? sky.pixels[i] : 0;
    }
    assert_true(brightness > 40 * SIDE * SIDE * 3);
    assert_true(difference < brightness * 0.04);
}
