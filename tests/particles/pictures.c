#include "stage.h"

#include <SDL3/SDL_surface.h>
#include <stdlib.h>

#define STILL "'rate': 0, 'loop': false, 'bursts': [{'count': 1}], 'speed': [0, 0], 'size': [1, 1], 'sprite': 'square'"
#define SIDE 64

static TestPicture take(TarnEditor *editor) {
    test_do(editor, "render.screenshot", "{'path': '%s', 'width': %d, 'height': %d}", test_path("shot.png"), SIDE,
            SIDE);
    return test_picture_load(test_path("shot.png"));
}

// The light at a place, in metres from the middle.
static TarnVec3 light_at(TestPicture picture, float x, float y) {
    const uint8_t *pixel = picture.pixels + ((size_t)((2 - y) / 4 * SIDE) * SIDE + (size_t)((x + 2) / 4 * SIDE)) * 4;
    return tarn_vec3(tarn_srgb_to_linear((float)pixel[0] / 255), tarn_srgb_to_linear((float)pixel[1] / 255),
                     tarn_srgb_to_linear((float)pixel[2] / 255));
}

TEST(alpha_covers_and_additive_adds_with_size_and_colour_over_life) {
    TarnEditor *editor = stage_open(
        "{" STILL ", 'color': [0.8, 0, 0, 1], 'size_over_life': {'keys': [{'value': 2}, {'time': 1, 'value': 4}]}}, "
        "{" STILL ", 'color': [0, 1, 0, 0.5], 'offset': [-1, 0, 0]}, "
        "{" STILL ", 'blend': 'additive', 'offset': [1, 0, 0], 'color_over_life': {'stops': [{'color': [0, 1, 0, 1]}, "
        "{'time': 1, 'color': [0, 0, 1, 1]}]}}");
    stage_play(editor, 30);
    TestPicture picture = take(editor);
    assert_vec3_near(light_at(picture, 0, 1.4f), 0.8, 0, 0, 0.02);
    assert_vec3_near(light_at(picture, 0, 1.6f), 0, 0, 0, 0.02);
    assert_vec3_near(light_at(picture, -1, 0), 0.4, 0.5, 0, 0.02);
    assert_vec3_near(light_at(picture, 1, 0), 0.8, 0.5, 0.5, 0.02);
    stage_set(editor, "ParticleEmitter", "'layers': ['layer_2']");
    test_do(editor, "component.set", "{'entities': ['/Eye'], 'type': 'Camera', 'fields': {'layers': ['layer_1']}}");
    assert_vec3_near(light_at(take(editor), 0, 0), 0, 0, 0, 0.02);
}

TEST(the_nearest_particle_is_on_top_from_either_side) {
    TarnEditor *editor = stage_open("{'rate': 60, 'sprite': 'square', 'size': [1, 1], 'color_over_life': {'stops': "
                                    "[{'color': [1, 0, 0, 1]}, {'time': 1, 'color': [0, 0, 1, 1]}]}}");
    stage_set(editor, "Transform", "'rotation': [0.70710678, 0, 0, 0.70710678]");
    stage_play(editor, 100);
    assert_vec3_near(light_at(take(editor), 0, 0), 0, 0, 1, 0.04);
    stage_set(editor, "Transform", "'rotation': [-0.70710678, 0, 0, 0.70710678]");
    stage_play(editor, 100);
    assert_vec3_near(light_at(take(editor), 0, 0), 1, 0, 0, 0.04);
}

TEST(particles_fade_near_a_surface_and_are_hidden_behind_it) {
    TarnEditor *editor = stage_open(
        "{" STILL ", 'softness': 1, 'offset': [-1.2, 0, 2]}, {" STILL ", 'softness': 1, 'offset': [0, 0, 0.25]}, "
        "{" STILL ", 'softness': 0, 'offset': [1.2, 0, -0.01]}, {" STILL ", 'lit': true, 'offset': [0, 1.2, 2]}");
    test_do(editor, "entity.create",
            "{'name': 'Wall', 'components': {'Transform': {'position': [0, 0, -0.5]}, 'Primitive': {'size': [9, 9, 1], "
            "'color': [0, 0, 0, 1]}}}");
    test_do(editor, "entity.create",
            "{'name': 'Sun', 'components': {'Transform': {'rotation': [0, 1, 0, 0]}, 'DirectionalLight': {'color': [1, "
            "0, 0, 1], 'intensity': 3.14159}}}");
    TestPicture picture = take(editor);
    assert_near(light_at(picture, -1.2f, 0).y, 1, 0.02);
    assert_near(light_at(picture, 0, 0).y, 0.25, 0.02);
    assert_near(light_at(picture, 1.2f, 0).y, 0, 0.02);
    assert_vec3_near(light_at(picture, 0, 1.2f), 0.5, 0, 0, 0.02);
}

TEST(local_particles_move_with_their_entity_and_the_others_stay) {
    TarnEditor *editor =
        stage_open("{" STILL ", 'color': [1, 0, 0, 1]}, {" STILL ", 'color': [0, 1, 0, 1], 'space': 'local'}");
    stage_play(editor, 1);
    stage_set(editor, "Transform", "'position': [1.2, 0, 0]");
    stage_play(editor, 1);
    TestPicture picture = take(editor);
    assert_vec3_near(light_at(picture, 0, 0), 1, 0, 0, 0.02);
    assert_vec3_near(light_at(picture, 1.2f, 0), 0, 1, 0, 0.02);
}

TEST(a_flipbook_is_read_like_a_page) {
    static const uint8_t colors[4][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}};
    TarnEditor *editor = stage_open("{}");
    SDL_Surface *surface = SDL_CreateSurface(32, 32, SDL_PIXELFORMAT_RGBA32);
    for (int i = 0; i < 32 * 32; i++) {
        const uint8_t *color = colors[i / 32 / 16 * 2 + i % 32 / 16];
        SDL_WriteSurfacePixel(surface, i % 32, i / 32, color[0], color[1], color[2], color[3]);
    }
    assert_true(SDL_SavePNG(surface, test_path("project/assets/book.png")));
    SDL_DestroySurface(surface);
    test_do(editor, "asset.refresh", "{}");
#define BOOK STILL ", 'texture': 'assets/book.png', 'columns': 2, 'rows': 2"
    stage_change(editor, "{" BOOK "}, {" BOOK ", 'frame_rate': 8, 'offset': [1.2, 0, 0]}");
    for (size_t frame = 0; frame < 4; frame++) {
        stage_play(editor, frame == 0 ? 4 : 15);
        TestPicture picture = take(editor);
        const uint8_t *slow = colors[frame];
        const uint8_t *fast = colors[frame * 2 % 4];
        assert_vec3_near(light_at(picture, 0, 0), slow[0] / 255.0, slow[1] / 255.0, slow[2] / 255.0, 0.02);
        assert_vec3_near(light_at(picture, 1.2f, 0), fast[0] / 255.0, fast[1] / 255.0, fast[2] / 255.0, 0.02);
    }
}

// Set TARN_TEST_KEEP to look at them.
TEST(every_preset_shows_in_a_lit_scene) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create",
            "{'name': 'Floor', 'components': {'Primitive': {'shape': 'plane', 'size': [40, 1, 40], 'color': [0.1, "
            "0.12, 0.09, 1]}}}");
    test_do(editor, "entity.create",
            "{'name': 'Eye', 'components': {'Transform': {'position': [0, 1.4, 3.6]}, 'Camera': {}}}");
    test_do(editor, "entity.create", "{'name': 'Source', 'components': {'ParticleEmitter': {'emitting': false}}}");
    test_do(editor, "entity.create", "{'name': 'Sun', 'preset': 'directional_light', 'components': {'SkyLight': {}}}");
    int side = getenv("TARN_TEST_KEEP") ? 384 : SIDE;
    TestPicture bare = {0};
    for (int i = -1; i < 0 || tarn_effect_preset_names[i]; i++) {
        const char *name = i < 0 ? "bare" : tarn_effect_preset_names[i];
        if (i >= 0) {
            test_do(editor, "asset.create_particles", "{'path': 'assets/%s.particles.json', 'preset': '%s'}", name,
                    name);
            stage_set(editor, "ParticleEmitter",
                      test_format("'emitting': true, 'effect': 'assets/%s.particles.json'", name));
        }
        const char *path = test_path(test_format("%s.png", name));
        test_do(editor, "render.screenshot", "{'path': '%s', 'width': %d, 'height': %d, 'camera': '/Eye'}", path, side,
                side);
        if (i < 0) {
            bare = test_picture_load(path);
        } else {
            assert_true(test_picture_difference(bare, test_picture_load(path)) > 0.002);
        }
    }
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "particles"), 0);
}
