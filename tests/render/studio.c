#include "studio.h"

#include "asset/texture.h"

#include <stdlib.h>
#include <string.h>

typedef struct Fetch {
    TarnAssetFetch base;
    TarnBuffer bytes;
} Fetch;

static bool read_fetch(TarnAssetFetch *base, TarnBuffer *bytes, TarnError *error) {
    (void)error;
    const Fetch *fetch = (Fetch *)base;
    tarn_buffer_append(bytes, fetch->bytes.data, fetch->bytes.size);
    return true;
}

static void finish_fetch(TarnAssetFetch *base) {
    tarn_buffer_free(&((Fetch *)base)->bytes);
    tarn_free(base);
}

static TarnAssetFetch *start_fetch(TarnAssetSource *source, const TarnAssetEntry *entry) {
    const TarnBuffer *file = &((Studio *)source)->files.items[entry->id.low];
    Fetch *fetch = TARN_NEW(Fetch);
    fetch->base = (TarnAssetFetch){read_fetch, finish_fetch};
    tarn_buffer_append(&fetch->bytes, file->data, file->size);
    return &fetch->base;
}

static void close_studio(void *object) {
    Studio *studio = object;
    tarn_world_destroy(studio->world);
    tarn_assets_destroy(studio->assets);
    tarn_target_destroy(studio->target);
    for (uint32_t i = 0; i < studio->files.count; i++) {
        tarn_buffer_free(&studio->files.items[i]);
    }
    tarn_array_free(&studio->files);
    tarn_catalog_free(&studio->catalog);
}

Studio *studio_open_default(int width, int height) {
    Studio *studio = TARN_ARENA_NEW(test_arena(), Studio, 1);
    studio->source = (TarnAssetSource){.catalog = &studio->catalog, .fetch = start_fetch};
    studio->assets = tarn_assets_create();
    tarn_assets_set_source(studio->assets, &studio->source);
    studio->world = tarn_world_create(&(TarnWorldDescription){.assets = studio->assets});
    test_defer(close_studio, studio);
    TarnError error;
    studio->target = tarn_target_create((uint32_t)width, (uint32_t)height, &error);
    assert_ok(studio->target != NULL);
    studio->width = width;
    studio->height = height;
    studio->pixels = tarn_arena_allocate(test_arena(), (size_t)width * height * 4);
    studio->view = tarn_view_at(tarn_vec3(0, 0, 5), TARN_QUAT_IDENTITY);
    studio->environment = studio_add(studio, tarn_vec3(0, 0, 0), "Environment", "{}");
    return studio;
}

Studio *studio_open(int width, int height) {
    Studio *studio = studio_open_default(width, height);
    studio_set(studio, studio->environment, "Environment",
               "{'sky': 'color', 'sky_color': [0, 0, 0, 1], 'ambient': [0, 0, 0, 1], 'ambient_occlusion': 0, 'bloom': "
               "0, 'tone_map': 'none', 'anti_aliasing': 'none'}");
    return studio;
}

TarnEnvironment *studio_environment(Studio *studio) {
    return tarn_write(studio->world, studio->environment, TarnEnvironment);
}

void studio_furnace(Studio *studio, float brightness) {
    studio_environment(studio)->sky_color = (TarnColor){brightness, brightness, brightness, 1};
    studio_add(studio, tarn_vec3(0, 0, 0), "SkyLight", "{}");
}

static TarnQuat facing(TarnVec3 direction) {
    bool upright = direction.x == 0 && direction.z == 0;
    return tarn_quat_look(tarn_vec3_normalize(direction), upright ? tarn_vec3(0, 0, -1) : tarn_vec3(0, 1, 0));
}

void studio_look(Studio *studio, TarnVec3 from, TarnVec3 at) {
    studio->view.pose = tarn_mat4_compose(from, facing(tarn_vec3_subtract(at, from)), tarn_vec3(1, 1, 1));
}

void studio_look_flat(Studio *studio, TarnVec3 from, TarnVec3 at, float height) {
    studio_look(studio, from, at);
    studio->view.lens.projection = TARN_PROJECTION_ORTHOGRAPHIC;
    studio->view.lens.size = height;
}

static const char *with_quotes(const char *text) {
    char *copy = tarn_arena_text(test_arena(), text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

void studio_set(Studio *studio, TarnEntity entity, const char *component, const char *fields) {
    TarnError error;
    assert_ok(tarn_entity_add_by_name(studio->world, entity, component, with_quotes(fields), &error));
}

TarnEntity studio_add(Studio *studio, TarnVec3 position, const char *component, const char *fields) {
    TarnEntity entity = tarn_scene_spawn(studio->world, component, TARN_NO_ENTITY);
    tarn_write(studio->world, entity, TarnTransform)->position = position;
    studio_set(studio, entity, component, fields);
    return entity;
}

void studio_aim(Studio *studio, TarnEntity entity, TarnVec3 direction) {
    tarn_write(studio->world, entity, TarnTransform)->rotation = facing(direction);
}

TarnEntity studio_sun(Studio *studio, TarnVec3 direction, const char *fields) {
    TarnEntity sun = studio_add(studio, tarn_vec3(0, 0, 0), "DirectionalLight", fields);
    studio_aim(studio, sun, direction);
    return sun;
}

void studio_asset(Studio *studio, const char *path, const char *type, const void *bytes, size_t size) {
    const TarnAssetEntry *known = tarn_catalog_by_path(&studio->catalog, path);
    TarnId id = known ? known->id : tarn_number_key(studio->files.count);
    if (!known) {
        tarn_array_push(&studio->files, (TarnBuffer){0});
        tarn_catalog_put(&studio->catalog, (TarnAssetEntry){id, tarn_text_intern(path), tarn_text_intern(type)});
    }
    tarn_buffer_free(&studio->files.items[id.low]);
    tarn_buffer_append(&studio->files.items[id.low], bytes, size);
    tarn_assets_catalog_changed(studio->assets);
    tarn_assets_reload(studio->assets, id, true);
    tarn_assets_finish(studio->assets);
}

void studio_material(Studio *studio, const char *path, const char *members) {
    const char *text = with_quotes(test_format("{'version': 1, %s}", members));
    studio_asset(studio, path, "material", text, strlen(text));
}

void studio_texture(Studio *studio, const char *path, uint32_t width, uint32_t height, const uint8_t *pixels) {
    size_t size = (size_t)width * height * 4;
    TarnTexture texture = {
        .name = "",
        .srgb = true,
        .sampler = {.magnify = TARN_FILTER_NEAREST, .minify = TARN_FILTER_NEAREST},
        .width = width,
        .height = height,
        .level_count = 1,
        .levels = {{pixels, size, width, height}},
        .content = tarn_hash_bytes(pixels, size),
    };
    TarnBuffer cooked = {0};
    tarn_texture_write(&texture, &cooked);
    studio_asset(studio, path, "texture", cooked.data, cooked.size);
    tarn_buffer_free(&cooked);
}

static void read_back(Studio *studio) {
    static int saved;
    TarnError error;
    assert_ok(tarn_target_read(studio->target, studio->pixels, &error));
    const char *folder = getenv("TARN_TEST_PICTURES");
    if (folder) {
        assert_ok(tarn_target_save_png(studio->target, test_format("%s/%03d.png", folder, saved++), &error));
    }
}

void studio_draw(Studio *studio) {
    TarnError error;
    assert_ok(tarn_render_view(studio->world, &studio->view, studio->target, &error));
    read_back(studio);
}

void studio_draw_cameras(Studio *studio) {
    TarnError error;
    assert_ok(tarn_render_cameras(studio->world, studio->target, false, &error));
    read_back(studio);
}

TarnVec3 studio_bytes(const Studio *studio, int x, int y) {
    assert_true(x >= 0 && x < studio->width && y >= 0 && y < studio->height);
    const uint8_t *pixel = studio->pixels + ((size_t)y * studio->width + x) * 4;
    return tarn_vec3(pixel[0], pixel[1], pixel[2]);
}

TarnVec3 studio_bytes_at(const Studio *studio, TarnVec3 position) {
    TarnVec2 point = {0, 0};
    assert_true(
        tarn_view_project(&studio->view, position, (TarnVec2){(float)studio->width, (float)studio->height}, &point));
    return studio_bytes(studio, (int)floorf(point.x), (int)floorf(point.y));
}

TarnVec3 studio_light_at(const Studio *studio, TarnVec3 position) {
    TarnVec3 encoded = tarn_vec3_scale(studio_bytes_at(studio, position), 1.0f / 255);
    return tarn_vec3(tarn_srgb_to_linear(encoded.x), tarn_srgb_to_linear(encoded.y), tarn_srgb_to_linear(encoded.z));
}

int studio_count_above(const Studio *studio, int level) {
    int count = 0;
    for (int i = 0; i < studio->width * studio->height; i++) {
        const uint8_t *pixel = studio->pixels + (size_t)i * 4;
        count += pixel[0] > level || pixel[1] > level || pixel[2] > level;
    }
    return count;
}
