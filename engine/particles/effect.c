#include "particles/effect.h"

#include "ecs/value.h"
#include "render/components/options.h"

#include <tarn/particles.h>
#include <tarn/render.h>
#include <tarn/scene.h>

// Ranges this wide hold any effect, and keep the arithmetic finite.
#define WIDE .min = -1e4, .max = 1e4

static const char *const range[] = {"Min", "Max", NULL};
static const char *const shapes[] = {"point", "circle", "box", "sphere", "hemisphere", NULL};
static const char *const spaces[] = {"world", "local", NULL};
static const char *const blends[] = {"alpha", "additive", NULL};
static const char *const facings[] = {"camera", "velocity", "upright", "flat", NULL};
static const char *const sprites[] = {"glow", "puff", "disc", "ring", "square", NULL};

static const TarnField burst_fields[] = {
    TARN_FIELD(TarnBurst, time, "Seconds into each cycle.", .max = 3600),
    TARN_FIELD(TarnBurst, count, "How many particles.", .max = TARN_MAX_PARTICLES),
    {0},
};

static const TarnStruct burst_struct = {.name = "Burst",
                                        .help = "Many particles at once.",
                                        .size = sizeof(TarnBurst),
                                        .defaults = &(const TarnBurst){.count = 20},
                                        .fields = burst_fields};

static const TarnField emitter_fields[] = {
    TARN_FIELD(TarnEmitter, name, "For the reader."),
    TARN_FIELD(TarnEmitter, duration, "Seconds in a cycle.", .min = 0.01, .max = 3600),
    TARN_FIELD(TarnEmitter, delay, "Seconds before the first cycle.", .max = 3600),
    TARN_FIELD(TarnEmitter, loop, "Cycles follow each other."),
    TARN_FIELD(TarnEmitter, prewarm, "A loop starts as if it had been running."),
    TARN_FIELD(TarnEmitter, rate, "Particles a second.", .max = 1e7),
    TARN_FIELD(TarnEmitter, rate_per_metre, "Particles for each metre that the entity moves.", .max = 1e4),
    TARN_STRUCT_FIELD(TarnEmitter, bursts, &burst_struct, "Many at once.", .list = true),
    TARN_FIELD(TarnEmitter, max_particles, "No more are born while this many live.", .max = TARN_MAX_PARTICLES),
    TARN_ENUM_FIELD(TarnEmitter, shape, shapes,
                    "Where they are born. They leave a sphere outwards, and the others upwards."),
    TARN_FIELD(TarnEmitter, radius, "Of a circle or sphere.", .max = 1e4),
    TARN_FIELD(TarnEmitter, box, "A box's full extents.", .max = 1e4),
    TARN_FIELD(TarnEmitter, from_edge, "Only on the shape's rim or surface."),
    TARN_FIELD(TarnEmitter, offset, "Of the shape from the entity.", WIDE),
    TARN_FIELD(TarnEmitter, spread, "How far their direction may stray, which makes a cone.", .angle = true,
               .max = 3.1416),
    TARN_ENUM_FIELD(TarnEmitter, space, spaces, "Whether they stay behind in the world, or move with the entity."),
    TARN_FIELD(TarnEmitter, lifetime, "Seconds, least and most.", .options = range, .min = 0.01, .max = 600),
    TARN_FIELD(TarnEmitter, speed, "Metres a second at birth, least and most.", .options = range, WIDE),
    TARN_STRUCT_FIELD(TarnEmitter, speed_over_life, &tarn_curve_struct,
                      "Multiplies the speed, from birth at 0 to death at 1.", .max = 1),
    TARN_FIELD(TarnEmitter, inherit_velocity, "How much of the entity's velocity they start with.", .min = -10,
               .max = 10),
    TARN_FIELD(TarnEmitter, gravity, "An acceleration in the world, for wind and lift too.", WIDE),
    TARN_FIELD(TarnEmitter, drag, "How fast they lose speed: at 1, nearly two thirds in a second.", .max = 1e3),
    TARN_FIELD(TarnEmitter, noise, "The acceleration of turbulence.", .max = 1e4),
    TARN_FIELD(TarnEmitter, noise_size, "Metres across a swirl.", .min = 0.01, .max = 1e4),
    TARN_FIELD(TarnEmitter, noise_speed, "How often a second the swirls change.", .max = 100),
    TARN_FIELD(TarnEmitter, size, "Metres across, least and most.", .options = range, .max = 1e4),
    TARN_STRUCT_FIELD(TarnEmitter, size_over_life, &tarn_curve_struct,
                      "Multiplies the size, from birth at 0 to death at 1.", .max = 1),
    TARN_FIELD(TarnEmitter, rotation, "At birth, least and most.", .options = range, .angle = true, WIDE),
    TARN_FIELD(TarnEmitter, spin, "Turn in a second, least and most.", .options = range, .angle = true, WIDE),
    TARN_FIELD(TarnEmitter, color, "The colour and opacity."),
    TARN_FIELD(TarnEmitter, color_variant, "Each is multiplied by a colour between white and this."),
    TARN_STRUCT_FIELD(TarnEmitter, color_over_life, &tarn_gradient_struct,
                      "Multiplies the colour, from birth to death."),
    TARN_FIELD(TarnEmitter, intensity, "Multiplies the colour; above 1 they bloom.", .max = 1e4),
    TARN_ENUM_FIELD(TarnEmitter, blend, blends, "Whether they cover what is behind them, or add light."),
    TARN_FIELD(TarnEmitter, lit, "They take the light of the sun and the sky."),
    TARN_FIELD(TarnEmitter, softness, "They fade out over this many metres in front of a surface.", .max = 1e3),
    TARN_ENUM_FIELD(TarnEmitter, facing, facings,
                    "To the camera; the same but along their velocity, or upright; or flat."),
    TARN_FIELD(TarnEmitter, stretch, "Facing along the velocity: adds this many seconds of travel to their length.",
               .max = 100),
    TARN_ENUM_FIELD(TarnEmitter, sprite, sprites, "Their shape, with no texture."),
    TARN_FIELD(TarnEmitter, texture, "One picture, or a flipbook.", .asset_type = "texture"),
    TARN_FIELD(TarnEmitter, columns, "Of the flipbook, which is read like a page.", .min = 1, .max = 256),
    TARN_FIELD(TarnEmitter, rows, "Of the flipbook.", .min = 1, .max = 256),
    TARN_FIELD(TarnEmitter, frame_rate, "Frames a second; at 0 the flipbook lasts a life.", .max = 1e3),
    TARN_FIELD(TarnEmitter, random_frame, "Each starts at a frame of its own, and at a rate of 0 stays there."),
    {0},
};

const TarnEmitter tarn_emitter_defaults = {
    .duration = 1,
    .loop = true,
    .rate = 20,
    .max_particles = 10000,
    .radius = 0.5f,
    .box = {1, 1, 1},
    .lifetime = {1, 1},
    .speed = {1, 1},
    .noise_size = 1,
    .noise_speed = 0.5f,
    .size = {0.2f, 0.2f},
    .color = {1, 1, 1, 1},
    .color_variant = {1, 1, 1, 1},
    .intensity = 1,
    .softness = 0.1f,
    .columns = 1,
    .rows = 1,
};

static const TarnStruct emitter_struct = {.name = "Emitter",
                                          .help = "One kind of particle in an effect.",
                                          .size = sizeof(TarnEmitter),
                                          .defaults = &tarn_emitter_defaults,
                                          .fields = emitter_fields};

static const TarnField effect_fields[] = {
    TARN_STRUCT_FIELD(TarnEffect, emitters, &emitter_struct, "Each is drawn over those before it.", .list = true),
    {0},
};

static const TarnStruct effect_struct = {
    .name = "Effect", .help = "Emitters that play together.", .size = sizeof(TarnEffect), .fields = effect_fields};

static bool check_effect(const void *value, TarnError *error) {
    const TarnEffect *effect = value;
    if (!tarn_document_check_count(effect->emitters.count, TARN_MAX_EMITTERS, "emitters", error)) {
        return false;
    }
    for (uint32_t i = 0; i < effect->emitters.count; i++) {
        if (!tarn_document_check_count(effect->emitters.items[i].bursts.count, TARN_MAX_BURSTS, "bursts", error)) {
            return tarn_fail_within(error, "emitters[%u]", i);
        }
    }
    return true;
}

static const TarnAssetDocument document = {&effect_struct, 1, ".particles.json", check_effect};

static void *load_effect(TarnAssetLoad *load, TarnError *error) {
    return tarn_asset_document_read(&document, load->self.path, load->bytes.data, load->bytes.size, error);
}

static void free_effect(void *data) {
    tarn_struct_delete(&effect_struct, data);
}

const TarnAssetType tarn_particles_type = {
    .name = "particles", .load = load_effect, .free = free_effect, .document = &document};

static const TarnField component_fields[] = {
    TARN_FIELD(TarnParticleEmitter, effect, "With none, a plain stream shows where the emitter points.",
               .asset_type = "particles"),
    TARN_FIELD(TarnParticleEmitter, emitting, "Off lets the living ones finish; on again starts the effect anew."),
    TARN_FIELD(TarnParticleEmitter, rate, "Multiplies the effect's rates and bursts.", .max = 100),
    TARN_FIELD(TarnParticleEmitter, speed, "How fast its time passes.", .max = 16),
    TARN_FIELD(TarnParticleEmitter, tint, "Multiplies the colours."),
    TARN_FLAGS_FIELD(TarnParticleEmitter, layers, tarn_layer_names, "A camera draws it if the two share a layer."),
    {0},
};

static const TarnParticleEmitter component_defaults = {
    .emitting = true, .rate = 1, .speed = 1, .tint = {1, 1, 1, 1}, .layers = TARN_DEFAULT_LAYER};

TARN_COMPONENT(TarnParticleEmitter, "ParticleEmitter", .type.help = "Plays a particle effect.",
               .type.fields = component_fields, .type.defaults = &component_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Rendering", .icon = "particles");

TARN_AT_LOAD(register_particles) {
    static const TarnPreset preset = {"particles", "Particle Emitter", "Scene", "{\"ParticleEmitter\": {}}"};
    tarn_asset_type_register(&tarn_particles_type);
    tarn_preset_register(&preset);
}
