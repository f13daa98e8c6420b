// A character's sweep keeps the first of hits that are about as near, as on the seam between two floors. The broad
// phase offers bodies in an order that depends on its history, which a restored world does not share. This offers them
// by id.
#include "physics/jolt/local.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <algorithm>

using namespace JPH;
using namespace tarn_jolt;

namespace {

class Gatherer final : public CastShapeBodyCollector {
  public:
    explicit Gatherer(std::vector<BodyID> &found) : bodies(found) {
    }

    void AddHit(const BroadPhaseCastResult &hit) override {
        bodies.push_back(hit.mBodyID);
    }

  private:
    std::vector<BodyID> &bodies;
};

} // namespace

// Characters alone use the query that locks.
void OrderedSweeps::install(PhysicsSystem &system) {
    inner = &system.GetBroadPhaseQuery();
    const_cast<NarrowPhaseQuery &>(system.GetNarrowPhaseQuery())
        .Init(const_cast<BodyLockInterfaceLocking &>(system.GetBodyLockInterface()), *this);
}

void OrderedSweeps::CastAABox(const AABoxCast &box, CastShapeBodyCollector &collector, const Trees &trees,
                              const Objects &objects) const {
    thread_local std::vector<BodyID> bodies;
    bodies.clear();
    bodies.reserve(64);
    Gatherer gatherer(bodies);
    // A character looks past the end of its way, by its padding.
    gatherer.ResetEarlyOutFraction(collector.GetEarlyOutFraction());
    inner->CastAABox(box, gatherer, trees, objects);
    std::sort(bodies.begin(), bodies.end());
    for (size_t index = 0; index < bodies.size() && !collector.ShouldEarlyOut(); index++) {
        collector.AddHit({bodies[index], 0});
    }
}

void OrderedSweeps::CastRay(const RayCast &ray, RayCastBodyCollector &collector, const Trees &trees,
                            const Objects &objects) const {
    inner->CastRay(ray, collector, trees, objects);
}

void OrderedSweeps::CollideAABox(const AABox &box, Overlapping &collector, const Trees &trees,
                                 const Objects &objects) const {
    inner->CollideAABox(box, collector, trees, objects);
}

void OrderedSweeps::CollideSphere(Vec3Arg center, float radius, Overlapping &collector, const Trees &trees,
                                  const Objects &objects) const {
    inner->CollideSphere(center, radius, collector, trees, objects);
}

void OrderedSweeps::CollidePoint(Vec3Arg point, Overlapping &collector, const Trees &trees,
                                 const Objects &objects) const {
    inner->CollidePoint(point, collector, trees, objects);
}

void OrderedSweeps::CollideOrientedBox(const OrientedBox &box, Overlapping &collector, const Trees &trees,
                                       const Objects &objects) const {
    inner->CollideOrientedBox(box, collector, trees, objects);
}

AABox OrderedSweeps::GetBounds() const {
    return inner->GetBounds();
}
