// Particle effects: the *.particles.json format.
#pragma once

#include "asset/curve.h"
#include "asset/document.h"

#define TARN_MAX_EMITTERS 16
#define TARN_MAX_BURSTS 64
#define TARN_MAX_PARTICLES (1u << 22) // in a world

typedef enum TarnEmitterShape {
    TARN_EMIT_POINT,
    TARN_EMIT_CIRCLE,
    TARN_EMIT_BOX,
    TARN_EMIT_SPHERE,
    TARN_EMIT_HEMISPHERE,
} TarnEmitterShape;

typedef enum TarnParticleSpace {
    TARN_PARTICLES_IN_WORLD,
    TARN_PARTICLES_LOCAL,
} TarnParticleSpace;

typedef enum TarnParticleBlend {
    TARN_PARTICLES_ALPHA,
    TARN_PARTICLES_ADDITIVE,
} TarnParticleBlend;

// particles.vert and particles.frag know these two by number.
typedef enum TarnParticleFacing {
    TARN_FACE_CAMERA,
    TARN_FACE_VELOCITY,
    TARN_FACE_UPRIGHT,
    TARN_FACE_FLAT,
} TarnParticleFacing;

typedef enum TarnParticleSprite {
    TARN_SPRITE_GLOW,
    TARN_SPRITE_PUFF,
    TARN_SPRITE_DISC,
    TARN_SPRITE_RING,
    TARN_SPRITE_SQUARE,
} TarnParticleSprite;

typedef struct TarnBurst {
    float time;
    uint32_t count;
} TarnBurst;

// Each TarnVec2 is a range from which every particle draws a value.
typedef struct TarnEmitter {
    TarnString name;
    float duration;
    float delay;
    bool loop;
    bool prewarm;
    float rate;
    float rate_per_metre;
    TARN_ARRAY(TarnBurst) bursts;
    uint32_t max_particles;

    TarnEmitterShape shape;
    float radius;
    TarnVec3 box;
    bool from_edge;
    TarnVec3 offset;
    float spread;
    TarnParticleSpace space;

    TarnVec2 lifetime;
    TarnVec2 speed;
    TarnCurve speed_over_life;
    float inherit_velocity;
    TarnVec3 gravity;
    float drag;
    float noise;
    float noise_size;
    float noise_speed;

    TarnVec2 size;
    TarnCurve size_over_life;
    TarnVec2 rotation;
    TarnVec2 spin;
    TarnColor color;
    TarnColor color_variant;
    TarnGradient color_over_life;
    float intensity;
    TarnParticleBlend blend;
    bool lit;
    float softness;
    TarnParticleFacing facing;
    float stretch;
    TarnParticleSprite sprite;
    TarnAssetRef texture;
    uint32_t columns;
    uint32_t rows;
    float frame_rate;
    bool random_frame;
} TarnEmitter;

typedef struct TarnEffect {
    TARN_ARRAY(TarnEmitter) emitters;
} TarnEffect;

extern const TarnAssetType tarn_particles_type;
extern const TarnEmitter tarn_emitter_defaults;

// Ended by NULL. Each has the JSON of an effect at the same position in the second list.
extern const char *const tarn_effect_preset_names[];
extern const char *const tarn_effect_presets[];
