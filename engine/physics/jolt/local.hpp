// What the files of the bridge share.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <map>
#include <mutex>
#include <vector>

// The engine's headers are C, with compound literals.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
extern "C" {
#include "physics/jolt/bridge.h"
}
#pragma GCC diagnostic pop

namespace tarn_jolt {

// An object layer is the caller's layer, and above it one of these, which is also its tree in the broad phase.
enum Tree : JPH::uint8 {
    TREE_STATIC,
    TREE_MOVING,
    TREE_SENSOR,
    TREE_COUNT
};

inline JPH::ObjectLayer object_layer(uint32_t layer, Tree tree) {
    return JPH::ObjectLayer(layer + tree * TARN_JOLT_LAYERS);
}

inline Tree tree_of(JPH::ObjectLayer layer) {
    return Tree(layer / TARN_JOLT_LAYERS);
}

class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
  public:
    uint32_t passes[TARN_JOLT_LAYERS] = {};

    JPH::uint GetNumBroadPhaseLayers() const override;
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override;
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override;
    bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override;
};

// Lets through the bodies of these layers.
class LayerFilter final : public JPH::ObjectLayerFilter, public JPH::BroadPhaseLayerFilter {
  public:
    LayerFilter(uint32_t wanted_layers, bool wants_sensors) : layers(wanted_layers), sensors(wants_sensors) {
    }

    bool ShouldCollide(JPH::ObjectLayer layer) const override {
        return (layers >> (layer % TARN_JOLT_LAYERS) & 1) != 0;
    }

    bool ShouldCollide(JPH::BroadPhaseLayer tree) const override {
        return sensors || tree.GetValue() != TREE_SENSOR;
    }

  private:
    uint32_t layers;
    bool sensors;
};

// Jolt calls it from its worker threads.
class Listener final : public JPH::ContactListener {
  public:
    std::map<std::pair<uint64_t, uint64_t>, uint32_t> separated_groups;
    std::vector<TarnJoltContact> began;
    std::vector<uint32_t> parted;

    JPH::ValidateResult OnContactValidate(const JPH::Body &first, const JPH::Body &second, JPH::RVec3Arg offset,
                                          const JPH::CollideShapeResult &result) override;
    void OnContactAdded(const JPH::Body &first, const JPH::Body &second, const JPH::ContactManifold &manifold,
                        JPH::ContactSettings &settings) override;
    void OnContactRemoved(const JPH::SubShapeIDPair &pair) override;

  private:
    std::mutex lock;
};

// The broad phase as characters see it: see ordered_sweeps.cpp.
class OrderedSweeps final : public JPH::BroadPhaseQuery {
  public:
    using Trees = JPH::BroadPhaseLayerFilter;
    using Objects = JPH::ObjectLayerFilter;
    using Overlapping = JPH::CollideShapeBodyCollector;

    void install(JPH::PhysicsSystem &system);
    void CastAABox(const JPH::AABoxCast &box, JPH::CastShapeBodyCollector &collector, const Trees &trees,
                   const Objects &objects) const override;
    void CastRay(const JPH::RayCast &ray, JPH::RayCastBodyCollector &collector, const Trees &trees,
                 const Objects &objects) const override;
    void CollideAABox(const JPH::AABox &box, Overlapping &collector, const Trees &trees,
                      const Objects &objects) const override;
    void CollideSphere(JPH::Vec3Arg center, float radius, Overlapping &collector, const Trees &trees,
                       const Objects &objects) const override;
    void CollidePoint(JPH::Vec3Arg point, Overlapping &collector, const Trees &trees,
                      const Objects &objects) const override;
    void CollideOrientedBox(const JPH::OrientedBox &box, Overlapping &collector, const Trees &trees,
                            const Objects &objects) const override;
    JPH::AABox GetBounds() const override;

  private:
    const JPH::BroadPhaseQuery *inner = nullptr;
};

// Registers Jolt's allocator and types, once.
void start();
void use_recycling_allocator();

inline JPH::Vec3 to_jolt(TarnVec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline JPH::Quat to_jolt(TarnQuat rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline const JPH::Shape *to_jolt(const TarnJoltShape *shape) {
    return reinterpret_cast<const JPH::Shape *>(shape);
}

inline TarnVec3 from_jolt(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

inline TarnQuat from_jolt(JPH::QuatArg rotation) {
    return {rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()};
}

inline uint32_t part_of(const JPH::Shape *shape, const JPH::SubShapeID &id) {
    if (shape->GetType() != JPH::EShapeType::Compound) {
        return 0;
    }
    const auto *compound = static_cast<const JPH::CompoundShape *>(shape);
    JPH::SubShapeID rest;
    uint32_t index = compound->GetSubShapeIndexFromID(id, rest);
    // A character's ground may date from before the shape changed.
    return index < compound->GetNumSubShapes() ? compound->GetCompoundUserData(index) : 0;
}

} // namespace tarn_jolt

struct TarnJolt {
    tarn_jolt::Layers layers;
    tarn_jolt::Listener listener;
    // Pages that a step does not reach are never touched, and cost nothing.
    JPH::TempAllocatorImplWithMallocFallback scratch{80 << 20};
    JPH::PhysicsSystem system;
    tarn_jolt::OrderedSweeps sweeps;
    std::vector<JPH::BodyID> unflushed;
    uint32_t flushes = 0; // since the last step
    std::vector<char> saved;
    std::vector<TarnJoltHit> overlaps;
    std::vector<TarnJoltContact> character_contacts;

    JPH::BodyInterface &bodies() {
        return system.GetBodyInterfaceNoLock();
    }

    JPH::Body *find(JPH::BodyID id) const {
        return system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    }

    JPH::Body &body(uint32_t id) const {
        return *find(JPH::BodyID(id));
    }
};

namespace tarn_jolt {

void save_character(const TarnJoltCharacter *character, JPH::StateRecorder &recorder);
void restore_character(TarnJoltCharacter *character, JPH::StateRecorder &recorder);

} // namespace tarn_jolt
