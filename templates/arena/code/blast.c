// The shock wave of a bomb, or of a hit on the ship.
#include "camera.h"
#include "enemy.h"
#include "grid.h"

#define PUSH 150.0f

typedef struct Blast {
    float radius;
    float seconds;
    float damage;
    float shake;
    TarnAssetRef effect;
    TarnAssetRef sound;
    float age;
} Blast;

static const TarnField fields[] = {
    TARN_FIELD(Blast, radius, "That it grows to, in metres.", .max = 60),
    TARN_FIELD(Blast, seconds, "That it takes.", .min = 0.05, .max = 10),
    TARN_FIELD(Blast, damage, "In each second, to all inside it.", .max = 10000),
    TARN_FIELD(Blast, shake, "How hard it shakes the camera.", .max = 1),
    TARN_FIELD(Blast, effect, "Shown as it begins.", .asset_type = "particles"),
    TARN_FIELD(Blast, sound, "Heard as it begins.", .asset_type = "sound"),
    TARN_FIELD(Blast, age, "In seconds.", .hidden = true),
    {0},
};
static const Blast defaults = {.radius = 15, .seconds = 0.6f, .damage = 90, .shake = 1};
TARN_COMPONENT(Blast, "Blast", .type.help = "A growing circle that hurts enemies.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

static void spread_blasts(const TarnRows *rows, const TarnFrame *frame) {
    TarnWorld *world = rows->world;
    Blast *blasts = tarn_column(rows, Blast);
    const TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        Blast *blast = &blasts[row];
        TarnVec3 center = transforms[row].position;
        if (blast->age == 0) {
            play_effect(world, blast->effect, center);
            play_sound(world, blast->sound);
            camera_shake(world, blast->shake);
            tarn_input_rumble(world, 0, blast->shake, 0.5f, blast->seconds);
        }
        blast->age += frame->delta;
        Circle reach = {center, blast->radius * blast->age / blast->seconds};
        for (GridSearch search = grid_search(grid_of(world), reach); grid_next(&search);) {
            if (!tarn_entity_is_null(search.found->enemy)) {
                TarnVec3 push = tarn_vec3_scale(direction_to(center, search.found->circle.center), PUSH * frame->delta);
                enemy_hurt(world, search.found->enemy, blast->damage * frame->delta, push);
            }
        }
        if (blast->age >= blast->seconds) {
            tarn_entity_destroy(world, rows->entities[row]);
        }
    }
}

TARN_SYSTEM(spread_blasts, .phase = TARN_PHASE_FIXED, .each = spread_blasts,
            .terms = {TARN_WRITE(Blast), TARN_READ(TarnTransform)});
