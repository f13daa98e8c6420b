// Particle effects.
#include "script/binding.h"

#include <tarn/particles.h>

#define MAX_BURST 1000000

static TarnEntity emitter_of(TarnScriptCall *call) {
    if (!tarn_has(call->world, call->arguments[0].entity, TarnParticleEmitter)) {
        tarn_script_fail(call, "the entity has no ParticleEmitter");
    }
    return call->arguments[0].entity;
}

TARN_SCRIPT_FUNCTION(restart, "tarn.particles.restart(entity: Entity)", "Starts its ParticleEmitter's effect anew.") {
    tarn_particles_restart(call->world, emitter_of(call));
}

TARN_SCRIPT_FUNCTION(burst, "tarn.particles.burst(entity: Entity, count: integer)",
                     "That many more, whether or not it is emitting.") {
    int64_t count = call->arguments[1].integer;
    if (count < 0 || count > MAX_BURST) {
        tarn_script_fail(call, "count must be 0 to %d", MAX_BURST);
    }
    tarn_particles_burst(call->world, emitter_of(call), (uint32_t)count);
}

TARN_SCRIPT_FUNCTION(spawn, "tarn.particles.spawn(effect: Asset, position: Vec3, rotation?: Quat)",
                     "Plays one cycle of an effect at a place, with no entity: for hits and explosions.") {
    const TarnScriptValue *arguments = call->arguments;
    tarn_script_check(call, tarn_particles_spawn(call->world, arguments[0].asset, arguments[1].vec3,
                                                 tarn_quat_normalize(arguments[2].quat), &call->error));
}
