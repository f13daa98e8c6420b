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

static void turn(const TarnRows *rows, const TarnFrame *frame) {
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    const TarnSpin *spins = tarn_column(rows, TarnSpin);
    TarnLanes step = {0};
    for (uint32_t i = 0; i < rows->count; i++) {
        // Copies of one thing lie together, and turn alike.
        if (i == 0 || memcmp((const char *)&spins[i], (const char *)&spins[i - 1], sizeof *spins) != 0) {
            TarnQuat turn = tarn_quat_from_axis_angle(spins[i].axis, spins[i].speed * frame->delta);
            step = (TarnLanes){turn.x, turn.y, turn.z, turn.w};
        }
        TarnLanes turned = tarn_lanes_quat_multiply(tarn_lanes_load(&transforms[i].rotation), step);
        tarn_lanes_store(&transforms[i].rotation, tarn_lanes_quat_normalize(turned));
    }
}

TARN_SYSTEM(spin, .phase = TARN_PHASE_FIXED, .each = turn, .terms = {TARN_WRITE(TarnTransform), TARN_READ(TarnSpin)},
            .parallel = true);
