// Particle effects and gradients.
#include "ecs/value.h"
#include "fuzz.h"
#include "particles/swarm.h"

#define MOST_FUZZED_PARTICLES 2000
#define FUZZED_STEPS 4

static void play(TarnEmitter *emitter) {
    emitter->max_particles = emitter->max_particles % MOST_FUZZED_PARTICLES;
    TarnBakedEmitter baked;
    tarn_emitter_bake(&baked, emitter);
    TarnSwarm swarm = {0};
    uint32_t count = 0;
    TarnSwarmStep step = {.delta = 0.1f,
                          .matrix = tarn_mat4_compose(tarn_vec3(0, 0, 0), TARN_QUAT_IDENTITY, tarn_vec3(1, 1, 1)),
                          .travel = {0.5f, 0, 0},
                          .rate = 1,
                          .world_count = &count};
    for (int i = 0; i < FUZZED_STEPS; i++) {
        tarn_swarm_move(&swarm, &baked, &step);
        *step.world_count = swarm.particles.count;
        tarn_swarm_emit(&swarm, &baked, &step);
        TARN_REQUIRE(count == swarm.particles.count && count <= emitter->max_particles);
    }
    for (uint32_t i = 0; i < count; i++) {
        TarnVec3 position = swarm.particles.items[i].position;
        TARN_REQUIRE(isfinite(position.x) && isfinite(position.y) && isfinite(position.z));
    }
    tarn_array_free(&swarm.particles);
}

FUZZER(particles) {
    const TarnAssetDocument *format = tarn_particles_type.document;
    TarnEffect *effect = tarn_asset_document_read(format, "input", input.data, input.size, NULL);
    if (effect) {
        for (uint32_t i = 0; i < effect->emitters.count; i++) {
            play(&effect->emitters.items[i]);
        }
        tarn_struct_delete(format->type, effect);
    }
    TarnGradient *gradient =
        tarn_asset_document_read(tarn_gradient_type.document, "input", input.data, input.size, NULL);
    if (gradient) {
        tarn_gradient_at(gradient, 0.5f);
        tarn_struct_delete(&tarn_gradient_struct, gradient);
    }
}
