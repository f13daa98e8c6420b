// The Solar System's belt. It is made when the project is, so the template stays small and the belt is ordinary
// entities.
#include "core/hash.h"
#include "project/template_content.h"

#include <tarn/math.h>

#define ASTEROID_COUNT 5000
#define SEED 1801
// The scene's entities "Belt 1" to "Belt 5" are these rings, from the inside. Each spins at a speed of its own.
#define RING_COUNT 5
#define INNER_RADIUS 14.0f
#define OUTER_RADIUS 18.5f
#define THICKNESS 0.45f

// Short numbers keep the file readable.
static void write_rounded(TarnJsonWriter *writer, const char *key, const float *values, uint32_t count) {
    float rounded[4];
    for (uint32_t index = 0; index < count; index++) {
        rounded[index] = roundf(values[index] * 1000) / 1000;
    }
    tarn_json_write_floats(writer, key, rounded, count);
}

// From 0 to 1, and most often near the middle.
static float centered(TarnRandom *random) {
    float first = tarn_random_range(random, 0, 1);
    return (first + tarn_random_range(random, 0, 1)) / 2;
}

static void fill_random(TarnRandom *random, float *values, uint32_t count, float low, float high) {
    for (uint32_t index = 0; index < count; index++) {
        values[index] = tarn_random_range(random, low, high);
    }
}

static void write_transform(TarnJsonWriter *writer, TarnRandom *random, float radius) {
    float angle = tarn_random_range(random, 0, 2 * TARN_PI);
    float height = (centered(random) * 2 - 1) * THICKNESS;
    float angles[3];
    fill_random(random, angles, 3, 0, 2 * TARN_PI);
    TarnQuat turn = tarn_quat_from_euler(tarn_vec3(angles[0], angles[1], angles[2]));
    float bulk = tarn_random_range(random, 0, 1);
    float size = 0.05f + 0.13f * bulk * bulk * bulk * bulk;
    float scale[3];
    fill_random(random, scale, 3, size * 0.7f, size * 1.3f);

    tarn_json_begin_object(writer, "Transform");
    write_rounded(writer, "position", (float[]){radius * tarn_cos(angle), height, radius * tarn_sin(angle)}, 3);
    tarn_json_write_floats(writer, "rotation", (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    write_rounded(writer, "scale", scale, 3);
    tarn_json_end_object(writer);
}

static void write_primitive(TarnJsonWriter *writer, TarnRandom *random) {
    float shade = tarn_random_range(random, 0.25f, 0.6f);
    float rust = tarn_random_range(random, 0, 0.3f);
    tarn_json_begin_object(writer, "Primitive");
    write_rounded(writer, "color", (float[]){shade, shade * (0.9f - rust / 2), shade * (0.8f - rust), 1}, 4);
    tarn_json_write_bool(writer, "cast_shadows", false);
    tarn_json_end_object(writer);
}

void tarn_template_write_asteroids(TarnJsonWriter *entities) {
    TarnRandom random = {SEED};
    TarnArena arena = {0};
    for (uint32_t number = 1; number <= ASTEROID_COUNT; number++) {
        float across = centered(&random);
        uint32_t ring = (uint32_t)tarn_min(across * RING_COUNT, RING_COUNT - 1) + 1;
        tarn_json_begin_object(entities, NULL);
        tarn_json_write_string(entities, "name", tarn_arena_format(&arena, "Asteroid %u", number));
        tarn_json_write_string(entities, "parent", tarn_arena_format(&arena, "Belt %u", ring));
        tarn_json_begin_object(entities, "components");
        write_transform(entities, &random, tarn_lerp(INNER_RADIUS, OUTER_RADIUS, across));
        write_primitive(entities, &random);
        tarn_json_end_object(entities);
        tarn_json_end_object(entities);
        tarn_arena_reset(&arena);
    }
    tarn_arena_free(&arena);
}
