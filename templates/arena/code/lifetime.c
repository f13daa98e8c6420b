#include "common.h"

#define SHRINK_SECONDS 0.4f

typedef struct Lifetime {
    float seconds;
} Lifetime;

static const TarnField fields[] = {TARN_FIELD(Lifetime, seconds, "That it has left.", .max = 600), {0}};
static const Lifetime defaults = {.seconds = 2};
TARN_COMPONENT(Lifetime, "Lifetime", .type.help = "Shrinks its entity away after a while.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

static void shrink(TarnWorld *world, TarnEntity entity, float factor) {
    // Scaling a body would make its collider anew in each step.
    TarnPrimitive *shape = tarn_write(world, entity, TarnPrimitive);
    TarnVec3 *size = shape ? &shape->size : &tarn_write(world, entity, TarnTransform)->scale;
    *size = tarn_vec3_scale(*size, factor);
    TarnPointLight *light = tarn_write(world, entity, TarnPointLight);
    if (light) {
        light->intensity *= factor;
    }
}

static void grow_old(const TarnRows *rows, const TarnFrame *frame) {
    Lifetime *lifetimes = tarn_column(rows, Lifetime);
    for (uint32_t row = 0; row < rows->count; row++) {
        float before = lifetimes[row].seconds;
        if (count_down(&lifetimes[row].seconds, frame->delta)) {
            tarn_entity_destroy(rows->world, rows->entities[row]);
        } else if (before < SHRINK_SECONDS) {
            shrink(rows->world, rows->entities[row], lifetimes[row].seconds / before);
        }
    }
}

TARN_SYSTEM(grow_old, .phase = TARN_PHASE_POST_FIXED, .each = grow_old, .terms = {TARN_WRITE(Lifetime)});
