// The least that a program needs to drop boxes with Jolt: no entities, no events, and nobody reads the positions.
#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <vector>

extern "C" {
#include "physics_peer.h"
}

using namespace JPH;

namespace {

constexpr ObjectLayer STILL = 0;
constexpr ObjectLayer MOVING = 1;

class Layers final : public BroadPhaseLayerInterface {
  public:
    uint GetNumBroadPhaseLayers() const override {
        return 2;
    }

    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(uint8(layer));
    }
};

} // namespace

struct PeerWorld {
    Layers layers;
    ObjectVsBroadPhaseLayerFilter all_trees;
    ObjectLayerPairFilter all_pairs;
    TempAllocatorImpl scratch{256 << 20};
    JobSystemThreadPool jobs;
    PhysicsSystem system;
    std::vector<BodyID> boxes;
};

PeerWorld *peer_create(const float *positions, int box_count, int thread_count) {
    auto *peer = new PeerWorld;
    peer->jobs.Init(cMaxPhysicsJobs, cMaxPhysicsBarriers, thread_count - 1);
    peer->system.Init(box_count + 1, 0, box_count * 16, box_count * 8, peer->layers, peer->all_trees, peer->all_pairs);
    // These values are Tarn's, so that both solve the very same problem.
    PhysicsSettings settings;
    settings.mPenetrationSlop = 0.005f;
    peer->system.SetPhysicsSettings(settings);

    BodyInterface &bodies = peer->system.GetBodyInterface();
    BodyCreationSettings floor(new BoxShape(Vec3(100, 0.5f, 100)), Vec3(0, -0.5f, 0), Quat::sIdentity(),
                               EMotionType::Static, STILL);
    floor.mFriction = 0.5f;
    // Ids decide the order in which contacts are solved.
    bodies.AddBody(bodies.CreateBodyWithID(BodyID(0), floor)->GetID(), EActivation::DontActivate);
    BodyCreationSettings box(new BoxShape(Vec3::sReplicate(0.5f)), Vec3::sZero(), Quat::sIdentity(),
                             EMotionType::Dynamic, MOVING);
    box.mFriction = 0.5f;
    box.mLinearDamping = 0;
    box.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    box.mMassPropertiesOverride.mMass = 1;
    for (const float *position = positions; position < positions + 3 * box_count; position += 3) {
        box.mPosition = Vec3(position[0], position[1], position[2]);
        peer->boxes.push_back(bodies.CreateBodyWithID(BodyID(uint32(peer->boxes.size()) + 1), box)->GetID());
        bodies.AddBody(peer->boxes.back(), EActivation::Activate);
    }
    peer->system.OptimizeBroadPhase();
    return peer;
}

void peer_step(PeerWorld *peer) {
    peer->system.Update(1.0f / 60, 1, &peer->scratch, &peer->jobs);
}

float peer_height(PeerWorld *peer, int box) {
    return peer->system.GetBodyInterface().GetPosition(peer->boxes[box]).GetY();
}

void peer_destroy(PeerWorld *peer) {
    delete peer;
}
