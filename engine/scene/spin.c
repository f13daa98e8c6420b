// The smallest whole game feature: a component, and a system that acts on it.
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
    for (uint32_t i = 0; i < rows->count; i++) {
        TarnQuat step = tarn_quat_from_axis_angle(spins[i].axis, spins[i].speed * frame->delta);
        transforms[i].rotation = tarn_quat_normalize(tarn_quat_multiply(transforms[i].rotation, step));
    }
}

TARN_SYSTEM(spin, .phase = TARN_PHASE_FIXED, .each = turn, .terms = {TARN_WRITE(TarnTransform), TARN_READ(TarnSpin)},
            .parallel = true);
