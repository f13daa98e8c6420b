#include <cstdarg>
#include <vector>

extern "C" {
#include "ecs_peer.h"
}

#ifdef HAS_ENTT

#include <entt/entity/registry.hpp>

namespace {

struct Position {
    float x, y, z;
};

struct Velocity {
    float x, y, z;
};

struct Health {
    float points;
};

// EnTT's usual handle has 20 bits for the index, which ten million entities exceed.
enum class WideEntity : uint64_t {
};

template <typename Entity> double live(uint32_t count, const uint32_t *order, const EnttSamples &samples) {
    std::vector<Entity> entities(count);
    size_t before = bench_memory();
    entt::basic_registry<Entity> registry;
    BENCH_TIME(samples.create) {
        for (uint32_t i = 0; i < count; i++) {
            entities[i] = registry.create();
            registry.template emplace<Position>(entities[i], static_cast<float>(i), 0.0f, 0.0f);
            registry.template emplace<Velocity>(entities[i], 1.0f, 2.0f, 3.0f);
        }
    }
    bench_add(samples.memory, static_cast<double>(bench_memory() - before));
    double sum = 0;
    BENCH_TIME(samples.get) {
        for (uint32_t i = 0; i < count; i++) {
            sum += registry.template get<Position>(entities[order[i]]).x;
        }
    }
    BENCH_TIME(samples.toggle) {
        for (Entity entity : entities) {
            registry.template emplace<Health>(entity, 1.0f);
        }
        for (Entity entity : entities) {
            registry.template remove<Health>(entity);
        }
    }
    BENCH_TIME(samples.destroy) {
        for (Entity entity : entities) {
            registry.destroy(entity);
        }
    }
    return sum + static_cast<double>(registry.template storage<Entity>().free_list());
}

} // namespace

bool live_in_entt(uint32_t count, const uint32_t *order, const EnttSamples *samples, double *sum) {
    *sum = count < 1 << 20 ? live<entt::entity>(count, order, *samples) : live<WideEntity>(count, order, *samples);
    return true;
}

#else

bool live_in_entt(uint32_t, const uint32_t *, const EnttSamples *, double *) {
    return false;
}

#endif
