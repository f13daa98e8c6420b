// The smallest whole game feature: a component, and a system that acts on it.
#include "core/lanes.h"

#include <tarn/system.h>
#include <tarn/transform.h>

static const TarnField spin_fields[] = {
    TARN_FIELD(TarnSpin, axis, "What it turns about, in its own space."),
    TARN_FIELD(TarnSpin, speed, "Radians a second.", .angle = true),
    {0},
};

static const TarnSpin spin_defaults = {.axis = {0, 1, 0}, .speed = 1};

TARN_COMPONENT(TarnSpin, "Spin", .type.help = "Turns the entity steadily in Play.", .type.fields = spin_fields,
               .type.defaults = &spin_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Gameplay",
               .icon = "rotate");

// Radians. Up to here, short series give the sine and cosine as well as a float can.
#define SMALL_HALF_ANGLE 0.25f

_Static_assert(sizeof(TarnSpin) == sizeof(TarnLanes) && offsetof(TarnSpin, axis) == 0, "an axis, and then a speed");

// Four rows at once, each in a lane of its own. A row's result does not depend on its neighbours.
static inline void turn_four(TarnTransform *const transforms[4], const TarnSpin *const spins[4], float delta) {
    TarnLanes spin[4] = {tarn_lanes_load(spins[0]), tarn_lanes_load(spins[1]), tarn_lanes_load(spins[2]),
                         tarn_lanes_load(spins[3])};
    TarnLanes old[4] = {tarn_lanes_load(&transforms[0]->rotation), tarn_lanes_load(&transforms[1]->rotation),
                        tarn_lanes_load(&transforms[2]->rotation), tarn_lanes_load(&transforms[3]->rotation)};
    tarn_lanes_transpose(spin);
    tarn_lanes_transpose(old);
    TarnLanes half = spin[3] * (delta / 2);
    TarnLanes square = half * half;
    TarnLanes factor = half * (1 + square * (-1.0f / 6 + square * (1.0f / 120))) /
                       tarn_lanes_sqrt(spin[0] * spin[0] + spin[1] * spin[1] + spin[2] * spin[2]);
    TarnLanes x = spin[0] * factor;
    TarnLanes y = spin[1] * factor;
    TarnLanes z = spin[2] * factor;
    TarnLanes w = 1 + square * (-0.5f + square * (1.0f / 24 - square * (1.0f / 720)));
    TarnLanes turned[4] = {
        old[3] * x + old[0] * w + old[1] * z - old[2] * y, old[3] * y - old[0] * z + old[1] * w + old[2] * x,
        old[3] * z + old[0] * y - old[1] * x + old[2] * w, old[3] * w - old[0] * x - old[1] * y - old[2] * z};
    TarnLanes length =
        tarn_lanes_sqrt(turned[0] * turned[0] + turned[1] * turned[1] + turned[2] * turned[2] + turned[3] * turned[3]);
    TarnLanes unit[4] = {turned[0] / length, turned[1] / length, turned[2] / length, turned[3] / length};
    tarn_lanes_transpose(unit);
    // A zero axis has made a NaN of the length.
    TarnLaneBits is_plain = (square < SMALL_HALF_ANGLE * SMALL_HALF_ANGLE) & (length > 0) & (length < INFINITY);
    for (int i = 0; i < 4 && !tarn_lanes_all(is_plain); i++) {
        if (!is_plain[i]) {
            TarnLanes step = tarn_lanes_quat_from_axis_angle(spins[i]->axis, spins[i]->speed * delta);
            unit[i] =
                tarn_lanes_quat_normalize(tarn_lanes_quat_multiply(tarn_lanes_load(&transforms[i]->rotation), step));
        }
    }
    for (int i = 0; i < 4; i++) {
        tarn_lanes_store(&transforms[i]->rotation, unit[i]);
    }
}

static void turn(const TarnRows *rows, const TarnFrame *frame) {
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    const TarnSpin *spins = tarn_column(rows, TarnSpin);
    for (uint32_t a = 0; a < rows->count; a += 4) {
        // At the end, one row fills the lanes that are left.
        uint32_t b = a + 1 < rows->count ? a + 1 : a;
        uint32_t c = a + 2 < rows->count ? a + 2 : a;
        uint32_t d = a + 3 < rows->count ? a + 3 : a;
        turn_four((TarnTransform *[]){transforms + a, transforms + b, transforms + c, transforms + d},
                  (const TarnSpin *[]){spins + a, spins + b, spins + c, spins + d}, frame->delta);
    }
}

TARN_SYSTEM(spin, .phase = TARN_PHASE_FIXED, .each = turn, .terms = {TARN_WRITE(TarnTransform), TARN_READ(TarnSpin)},
            .parallel = true);
