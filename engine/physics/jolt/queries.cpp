// Rays, shape casts and overlaps.
#include "physics/jolt/local.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <algorithm>
#include <tuple>

using namespace JPH;
using namespace tarn_jolt;

namespace {

class CallerFilter final : public BodyFilter {
  public:
    explicit CallerFilter(const TarnJoltFilter *caller) : filter(caller) {
    }

    bool ShouldCollide(const BodyID &id) const override {
        return !filter->accept || filter->accept(filter, id.GetIndexAndSequenceNumber());
    }

  private:
    const TarnJoltFilter *filter;
};

auto rank(const RayCastResult &hit) {
    return std::make_tuple(hit.mFraction, hit.mBodyID, hit.mSubShapeID2.GetValue());
}

auto rank(const ShapeCastResult &hit) {
    return std::make_tuple(hit.mFraction, hit.mBodyID2, hit.mSubShapeID2.GetValue());
}

// Jolt's own keeps the first of equal hits, and the order of the broad phase depends on its history. This one looks a
// little further, and so sees them all.
template <class Collector> class Nearest final : public Collector {
  public:
    typename Collector::ResultType hit;
    bool found = false;

    void AddHit(const typename Collector::ResultType &candidate) override {
        if (!found || rank(candidate) < rank(hit)) {
            hit = candidate;
            found = true;
            this->ResetEarlyOutFraction(std::min(this->GetEarlyOutFraction(), hit.mFraction * 1.001f + 1e-6f));
        }
    }
};

class Overlaps final : public CollideShapeCollector {
  public:
    explicit Overlaps(TarnJolt *world) : jolt(world) {
    }

    void AddHit(const CollideShapeResult &result) override {
        uint32_t body = result.mBodyID2.GetIndexAndSequenceNumber();
        uint32_t part = part_of(jolt->body(body).GetShape(), result.mSubShapeID2);
        jolt->overlaps.push_back({body, part, {}, {}, 0});
    }

  private:
    TarnJolt *jolt;
};

RMat44 matrix_of(TarnJoltPose pose) {
    return RMat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position));
}

} // namespace

bool tarn_jolt_cast_ray(const TarnJolt *jolt, TarnVec3 origin, TarnVec3 path, const TarnJoltFilter *filter,
                        TarnJoltHit *hit) {
    RRayCast ray(to_jolt(origin), to_jolt(path));
    RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    Nearest<CastRayCollector> nearest;
    LayerFilter layers(filter->layers, filter->sensors);
    jolt->system.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, nearest, layers, layers, CallerFilter(filter));
    if (!nearest.found) {
        return false;
    }
    const Body *body = jolt->find(nearest.hit.mBodyID);
    Vec3 point = ray.GetPointOnRay(nearest.hit.mFraction);
    Vec3 normal = body->GetWorldSpaceSurfaceNormal(nearest.hit.mSubShapeID2, point);
    *hit = {body->GetID().GetIndexAndSequenceNumber(), part_of(body->GetShape(), nearest.hit.mSubShapeID2),
            from_jolt(point), from_jolt(normal.Dot(ray.mDirection) > 0 ? -normal : normal), nearest.hit.mFraction};
    return true;
}

bool tarn_jolt_cast_shape(const TarnJolt *jolt, const TarnJoltShape *shape, TarnJoltPose pose, TarnVec3 path,
                          const TarnJoltFilter *filter, TarnJoltHit *hit) {
    RShapeCast cast = RShapeCast::sFromWorldTransform(to_jolt(shape), Vec3::sOne(), matrix_of(pose), to_jolt(path));
    ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    Nearest<CastShapeCollector> nearest;
    LayerFilter layers(filter->layers, filter->sensors);
    Vec3 base = to_jolt(pose.position);
    jolt->system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, base, nearest, layers, layers,
                                                       CallerFilter(filter));
    if (!nearest.found) {
        return false;
    }
    const Body *body = jolt->find(nearest.hit.mBodyID2);
    *hit = {body->GetID().GetIndexAndSequenceNumber(), part_of(body->GetShape(), nearest.hit.mSubShapeID2),
            from_jolt(base + nearest.hit.mContactPointOn2),
            from_jolt(-nearest.hit.mPenetrationAxis.NormalizedOr(to_jolt(path).NormalizedOr(Vec3::sAxisY()))),
            nearest.hit.mFraction};
    return true;
}

const TarnJoltHit *tarn_jolt_overlap(TarnJolt *jolt, const TarnJoltShape *shape, TarnJoltPose pose,
                                     const TarnJoltFilter *filter, uint32_t *count) {
    std::vector<TarnJoltHit> &hits = jolt->overlaps;
    hits.clear();
    CollideShapeSettings settings;
    settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
    Overlaps collector(jolt);
    LayerFilter layers(filter->layers, filter->sensors);
    jolt->system.GetNarrowPhaseQueryNoLock().CollideShape(to_jolt(shape), Vec3::sOne(), matrix_of(pose), settings,
                                                          to_jolt(pose.position), collector, layers, layers,
                                                          CallerFilter(filter));
    auto key = [](const TarnJoltHit &hit) {
        return uint64_t(hit.body) << 32 | hit.part;
    };
    std::ranges::sort(hits, {}, key);
    *count = uint32_t(std::ranges::unique(hits, {}, key).begin() - hits.begin());
    return hits.data();
}
