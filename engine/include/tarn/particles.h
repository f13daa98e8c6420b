// Particles are only drawn: a game cannot read them, and they are no part of its hash.
#pragma once

#include <tarn/ecs.h>

// Plays an effect, a *.particles.json asset, at its entity. Particles leave along the entity's +Y.
typedef struct TarnParticleEmitter {
    TarnAssetRef effect;
    bool emitting; // off lets the living ones finish; on again starts the effect anew
    float rate;    // multiplies the effect's rates and bursts
    float speed;   // of its time
    TarnColor tint;
    uint32_t layers;
} TarnParticleEmitter;

TARN_DECLARE_COMPONENT(TarnParticleEmitter);

// Both act when particles next advance, and do nothing for an entity with no ParticleEmitter.
void tarn_particles_restart(TarnWorld *world, TarnEntity entity);
// That many more from each of the effect's emitters, whether or not it is emitting.
void tarn_particles_burst(TarnWorld *world, TarnEntity entity, uint32_t count);
// Plays one cycle of an effect at a place, with no entity: for hits and explosions.
bool tarn_particles_spawn(TarnWorld *world, TarnAssetRef effect, TarnVec3 position, TarnQuat rotation,
                          TarnError *error);
