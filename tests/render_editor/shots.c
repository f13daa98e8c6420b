#include "shots.h"

#include <SDL3/SDL_surface.h>
#include <string.h>

TarnEditor *shots_open(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/shots.scene.json', 'discard': true}");
    test_do(editor, "entity.create",
            "{'name': 'Eye', 'components': {'Transform': {'position': [0, 0, 5]}, 'Camera': {'projection': "
            "'orthographic', 'size': 4}, 'Environment': {'sky': 'color', 'sky_color': [0, 0, 0, 1], 'ambient': [0, 0, "
            "0, 1], 'ambient_occlusion': 0, 'bloom': 0, 'tone_map': 'none', 'quality': 'low'}}}");
    return editor;
}

TestPicture shots_take(TarnEditor *editor, const char *more) {
    test_do(editor, "render.screenshot", "{'path': '%s', 'width': 64, 'height': 64%s}", test_path("shot.png"),
            shots_quoted(more));
    return test_picture_load(test_path("shot.png"));
}

TarnVec3 shots_at(TestPicture picture, float x, float y) {
    size_t column = (size_t)((x + 2) / 4 * (float)picture.width);
    size_t row = (size_t)((2 - y) / 4 * (float)picture.height);
    const uint8_t *pixel = picture.pixels + (row * picture.width + column) * 4;
    return tarn_vec3(pixel[0], pixel[1], pixel[2]);
}

const char *shots_quoted(const char *text) {
    char *copy = tarn_arena_text(test_arena(), text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

void shots_write(TarnEditor *editor, const char *name, const char *text) {
    test_write(test_format("project/assets/%s", name), shots_quoted(text));
    test_do(editor, "asset.refresh", "{}");
}

void shots_write_texel(TarnEditor *editor, const char *name, uint8_t red, uint8_t green, uint8_t blue) {
    uint8_t texel[4] = {red, green, blue, 255};
    SDL_Surface *surface = SDL_CreateSurfaceFrom(1, 1, SDL_PIXELFORMAT_RGBA32, texel, sizeof texel);
    shots_write(editor, "folder.txt", "");
    assert_true(SDL_SavePNG(surface, test_path(test_format("project/assets/%s", name))));
    SDL_DestroySurface(surface);
    test_do(editor, "asset.refresh", "{}");
}
