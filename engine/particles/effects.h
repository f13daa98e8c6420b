// The effects that are playing in a world.
#pragma once

#include "particles/swarm.h"
#include "render/stage/textures.h"

#include <tarn/particles.h>
#include <tarn/query.h>

typedef struct TarnEmitterTexture {
    TarnAssetHandle handle;
    uint64_t version;
    TarnSharedTexture *shared; // once it has been drawn
} TarnEmitterTexture;

// An effect asset, ready to play.
typedef struct TarnRecipe {
    TarnAssetRef reference;
    TarnAssetHandle handle;
    uint64_t version;
    uint32_t emitter_count;
    TarnBakedEmitter *emitters;
    TarnEmitterTexture textures[TARN_MAX_EMITTERS];
    uint64_t last_used; // in frames
} TarnRecipe;

typedef struct TarnPlayingEffect {
    TarnEntity entity; // null if it has none, or no longer
    TarnParticleEmitter settings;
    TarnRecipe *recipe;
    uint64_t recipe_version;
    TarnMat4 matrix;
    TarnVec3 travel; // since it last advanced
    uint64_t seed;
    uint64_t last_seen; // in updates
    uint32_t extra;
    bool must_start;
    bool once;
    TARN_ARRAY(TarnSwarm) swarms;
} TarnPlayingEffect;

typedef struct TarnEffects {
    TarnWorld *world;
    TarnQuery *emitters;
    TARN_ARRAY(TarnPlayingEffect) playing;
    TarnMap playing_by_entity;
    TARN_ARRAY(TarnRecipe *) recipes;
    TARN_ARRAY(TarnEntity) previewed;
    uint64_t update;
    uint64_t frame;
    float delta; // of that frame
    uint32_t particle_count;
    bool holds_device;
} TarnEffects;

// Brings the list into line with the world's ParticleEmitters, and lets no time pass.
TarnEffects *tarn_effects_refresh(TarnWorld *world);
// For a change of scene: drops what has no entity.
void tarn_particles_drop_loose(TarnWorld *world);
// Of the entity, or with null of the whole world. For tools: a game that read it would not replay.
uint32_t tarn_particles_count(TarnWorld *world, TarnEntity entity);
// Roughly where all of a world's particles are, for framing them.
TarnAabb tarn_particles_bounds(TarnWorld *world);

// In Edit an effect holds still at a telling moment, unless it is within one of these entities. While one of those
// plays, this returns another number in each frame, and otherwise 0.
uint64_t tarn_particles_preview(TarnWorld *world, const TarnEntity *entities, uint32_t count);

// For a tool that keeps the time of an effect in Edit itself. `hidden` has a bit for each emitter to leave out.
// Seeking starts the effect anew, with the same random numbers, and runs it up to that moment.
void tarn_particles_seek(TarnWorld *world, TarnEntity entity, float seconds, uint32_t hidden);
void tarn_particles_step(TarnWorld *world, TarnEntity entity, float seconds, uint32_t hidden);
// Changes when the asset does, which loses the moment.
uint64_t tarn_particles_version(TarnWorld *world, TarnEntity entity);
uint32_t tarn_particles_emitter_count(TarnWorld *world, TarnEntity entity, uint32_t emitter);
