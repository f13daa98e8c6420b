#include "arena.h"

typedef struct Pillar {
    float radius;
} Pillar;

static const TarnField fields[] = {TARN_FIELD(Pillar, radius, "In metres.", .max = 10), {0}};
static const Pillar defaults = {.radius = 1.5f};
TARN_COMPONENT(Pillar, "Pillar", .type.help = "Stops the ship, enemies and shots.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

static void add_pillars_to_grid(const TarnRows *rows, const TarnFrame *frame) {
    (void)frame;
    const Pillar *pillars = tarn_column(rows, Pillar);
    for (uint32_t row = 0; row < rows->count; row++) {
        Circle circle = {world_position(rows->world, rows->entities[row]), pillars[row].radius};
        circle.center.y = 0;
        grid_add(rows->world, circle, TARN_NO_ENTITY);
    }
}

TARN_SYSTEM(add_pillars_to_grid, .phase = TARN_PHASE_PRE_FIXED, .after = {"clear_grid"}, .each = add_pillars_to_grid,
            .terms = {TARN_READ(Pillar)});

TarnVec3 inside_wall(Circle circle) {
    float distance = tarn_vec3_length(circle.center);
    float limit = ARENA_RADIUS - circle.radius;
    return distance > limit ? tarn_vec3_scale(circle.center, limit / distance) : circle.center;
}

TarnVec3 way_out(Circle circle, Circle other) {
    TarnVec3 away = tarn_vec3_subtract(circle.center, other.center);
    float distance = tarn_max(tarn_vec3_length(away), 0.001f);
    return tarn_vec3_scale(away, (circle.radius + other.radius - distance) / distance);
}
