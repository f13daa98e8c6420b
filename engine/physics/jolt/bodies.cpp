// Shapes and bodies.
#include "physics/jolt/local.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

using namespace JPH;
using namespace tarn_jolt;

namespace {

TarnJoltShape *hand_over(const Shape *shape) {
    shape->AddRef();
    return reinterpret_cast<TarnJoltShape *>(const_cast<Shape *>(shape));
}

TarnJoltShape *hand_over(const ShapeSettings &settings) {
    ShapeSettings::ShapeResult result = settings.Create();
    return result.IsValid() ? hand_over(result.Get().GetPtr()) : nullptr;
}

// Jolt rounds corners by this much, which must stay small beside the shape.
float rounding(float least_half_extent) {
    return std::min(cDefaultConvexRadius, least_half_extent * 0.1f);
}

EMotionType motion_type(TarnJoltMotion motion) {
    if (motion == TARN_JOLT_STATIC) {
        return EMotionType::Static;
    }
    return motion == TARN_JOLT_DYNAMIC ? EMotionType::Dynamic : EMotionType::Kinematic;
}

ObjectLayer layer_of(const TarnJoltBodySettings *settings) {
    if (settings->motion == TARN_JOLT_STATIC) {
        return object_layer(settings->layer, TREE_STATIC);
    }
    return object_layer(settings->layer, settings->motion == TARN_JOLT_SENSOR ? TREE_SENSOR : TREE_MOVING);
}

MassProperties mass_of(const Shape *shape, const TarnJoltBodySettings *settings) {
    MassProperties mass = shape->GetMassProperties();
    // Meshes and flat hulls have no volume to take it from.
    if (settings->motion != TARN_JOLT_DYNAMIC || !(mass.mMass > 1e-9f)) {
        mass.SetMassAndInertiaOfSolidBox(Vec3::sMax(shape->GetLocalBounds().GetSize(), Vec3::sReplicate(0.1f)), 1);
    }
    mass.ScaleToMass(settings->mass);
    return mass;
}

// New and changed bodies both pass through here, so that one made again from a saved state is the same to the bit.
void configure(TarnJolt *jolt, Body &body, const TarnJoltBodySettings *settings) {
    body.SetUserData(settings->group);
    body.SetFriction(settings->friction);
    body.SetRestitution(settings->restitution);
    if (body.IsStatic()) {
        return;
    }
    MotionProperties *motion = body.GetMotionProperties();
    motion->SetMassProperties(EAllowedDOFs(~settings->locks & 63), mass_of(body.GetShape(), settings));
    motion->SetLinearDamping(settings->linear_damping);
    motion->SetAngularDamping(settings->angular_damping);
    motion->SetGravityFactor(settings->gravity_scale);
    motion->SetLinearVelocityClamped(motion->GetLinearVelocity());
    motion->SetAngularVelocityClamped(motion->GetAngularVelocity());
    body.SetAllowSleeping(settings->can_sleep != 0);
    jolt->bodies().SetMotionQuality(body.GetID(),
                                    settings->continuous ? EMotionQuality::LinearCast : EMotionQuality::Discrete);
}

} // namespace

TarnJoltShape *tarn_jolt_box(TarnVec3 size) {
    start();
    Vec3 half = 0.5f * to_jolt(size);
    return hand_over(new BoxShape(half, rounding(half.ReduceMin())));
}

TarnJoltShape *tarn_jolt_sphere(float radius) {
    start();
    return hand_over(new SphereShape(radius));
}

TarnJoltShape *tarn_jolt_capsule(float height, float radius) {
    start();
    float half = height / 2 - radius;
    return half > 1e-5f ? hand_over(new CapsuleShape(half, radius)) : tarn_jolt_sphere(radius);
}

TarnJoltShape *tarn_jolt_cylinder(float height, float radius) {
    start();
    return hand_over(new CylinderShape(height / 2, radius, rounding(std::min(height / 2, radius))));
}

TarnJoltShape *tarn_jolt_hull(const TarnVec3 *points, uint32_t count) {
    start();
    ConvexHullShapeSettings settings;
    AABox bounds;
    for (uint32_t index = 0; index < count; index++) {
        settings.mPoints.push_back(to_jolt(points[index]));
        bounds.Encapsulate(settings.mPoints.back());
    }
    settings.mMaxConvexRadius = 0; // a rounding would not survive scaling
    // The builder gives up on points that are too finely spread for its tolerance.
    for (float share : {1e-3f, 1e-2f, 5e-2f}) {
        settings.mHullTolerance = share * bounds.GetExtent().ReduceMax();
        settings.ClearCachedResult();
        if (TarnJoltShape *hull = hand_over(settings)) {
            return hull;
        }
    }
    return nullptr;
}

TarnJoltShape *tarn_jolt_mesh(const TarnVec3 *points, uint32_t count, const uint32_t *indices, uint32_t index_count) {
    start();
    // From a list of corners Jolt welds the seams of normals and textures, where bodies would otherwise catch.
    TriangleList triangles;
    for (uint32_t index = 0; index + 2 < index_count; index += 3) {
        if (std::max({indices[index], indices[index + 1], indices[index + 2]}) < count) {
            triangles.emplace_back(to_jolt(points[indices[index]]), to_jolt(points[indices[index + 1]]),
                                   to_jolt(points[indices[index + 2]]));
        }
    }
    return triangles.empty() ? nullptr : hand_over(MeshShapeSettings(triangles));
}

TarnJoltShape *tarn_jolt_scaled(const TarnJoltShape *shape, TarnVec3 scale) {
    if (to_jolt(scale) == Vec3::sOne()) {
        return hand_over(to_jolt(shape));
    }
    return hand_over(new ScaledShape(to_jolt(shape), to_jolt(scale)));
}

TarnJoltShape *tarn_jolt_compound(TarnJoltShape *const *shapes, const TarnJoltPose *poses, uint32_t count) {
    start();
    if (count == 0) {
        return hand_over(new EmptyShape());
    }
    StaticCompoundShapeSettings settings;
    for (uint32_t index = 0; index < count; index++) {
        settings.AddShape(to_jolt(poses[index].position), to_jolt(poses[index].rotation), to_jolt(shapes[index]),
                          index);
    }
    return hand_over(settings);
}

TarnJoltShape *tarn_jolt_shape_retain(TarnJoltShape *shape) {
    return shape ? hand_over(to_jolt(shape)) : nullptr;
}

void tarn_jolt_shape_release(TarnJoltShape *shape) {
    if (shape) {
        to_jolt(shape)->Release();
    }
}

uint32_t tarn_jolt_hull_edges(const TarnJoltShape *hull, TarnVec3 *ends, uint32_t capacity) {
    const auto *shape = static_cast<const ConvexHullShape *>(to_jolt(hull));
    uint32_t count = 0;
    for (uint face = 0; face < shape->GetNumFaces(); face++) {
        uint corners[ConvexHullShape::cMaxPointsInHull];
        uint corner_count = shape->GetFaceVertices(face, ConvexHullShape::cMaxPointsInHull, corners);
        for (uint corner = 0; corner < corner_count; corner++) {
            uint next = corners[(corner + 1) % corner_count];
            // The face across the edge has it the other way round.
            if (corners[corner] > next) {
                continue;
            }
            if (count + 2 <= capacity) {
                ends[count] = from_jolt(shape->GetPoint(corners[corner]) + shape->GetCenterOfMass());
                ends[count + 1] = from_jolt(shape->GetPoint(next) + shape->GetCenterOfMass());
            }
            count += 2;
        }
    }
    return count;
}

void tarn_jolt_body_create(TarnJolt *jolt, uint32_t id, const TarnJoltShape *shape, TarnJoltPose pose,
                           const TarnJoltBodySettings *settings) {
    BodyCreationSettings creation(to_jolt(shape), to_jolt(pose.position), to_jolt(pose.rotation),
                                  motion_type(settings->motion), layer_of(settings));
    creation.mIsSensor = settings->motion == TARN_JOLT_SENSOR;
    creation.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
    creation.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1);
    // Jolt's 47 would hold a small ball back from rolling.
    creation.mMaxAngularVelocity = 200;
    configure(jolt, *jolt->bodies().CreateBodyWithID(BodyID(id), creation), settings);
    jolt->unflushed.emplace_back(id);
}

void tarn_jolt_flush(TarnJolt *jolt) {
    if (jolt->unflushed.empty()) {
        return;
    }
    int count = int(jolt->unflushed.size());
    BodyInterface::AddState state = jolt->bodies().AddBodiesPrepare(jolt->unflushed.data(), count);
    jolt->bodies().AddBodiesFinalize(jolt->unflushed.data(), count, state, EActivation::Activate);
    jolt->unflushed.clear();
    jolt->flushes++;
}

void tarn_jolt_body_destroy(TarnJolt *jolt, uint32_t id) {
    if (!jolt->body(id).IsInBroadPhase()) {
        tarn_jolt_flush(jolt);
    }
    jolt->bodies().RemoveBody(BodyID(id));
    jolt->bodies().DestroyBody(BodyID(id));
}

void tarn_jolt_body_change(TarnJolt *jolt, uint32_t id, const TarnJoltShape *shape,
                           const TarnJoltBodySettings *settings) {
    BodyInterface &bodies = jolt->bodies();
    if (shape) {
        bodies.SetShape(BodyID(id), to_jolt(shape), false, EActivation::DontActivate);
    }
    bodies.SetMotionType(BodyID(id), motion_type(settings->motion), EActivation::DontActivate);
    bodies.SetObjectLayer(BodyID(id), layer_of(settings));
    configure(jolt, jolt->body(id), settings);
}

void tarn_jolt_body_forget_contacts(TarnJolt *jolt, uint32_t id) {
    jolt->bodies().InvalidateContactCache(BodyID(id));
}

TarnJoltPose tarn_jolt_body_pose(const TarnJolt *jolt, uint32_t id) {
    const Body &body = jolt->body(id);
    return {from_jolt(body.GetPosition()), from_jolt(body.GetRotation())};
}

void tarn_jolt_body_place(TarnJolt *jolt, uint32_t id, TarnJoltPose pose) {
    jolt->bodies().SetPositionAndRotation(BodyID(id), to_jolt(pose.position), to_jolt(pose.rotation),
                                          EActivation::DontActivate);
}

void tarn_jolt_body_steer(TarnJolt *jolt, uint32_t id, TarnJoltPose pose, float seconds) {
    jolt->body(id).MoveKinematic(to_jolt(pose.position), to_jolt(pose.rotation), seconds);
}

void tarn_jolt_body_velocity(const TarnJolt *jolt, uint32_t id, TarnVec3 *linear, TarnVec3 *angular) {
    *linear = from_jolt(jolt->body(id).GetLinearVelocity());
    *angular = from_jolt(jolt->body(id).GetAngularVelocity());
}

void tarn_jolt_body_set_velocity(TarnJolt *jolt, uint32_t id, const TarnVec3 *linear, const TarnVec3 *angular) {
    if (linear) {
        jolt->body(id).SetLinearVelocityClamped(to_jolt(*linear));
    }
    if (angular) {
        jolt->body(id).SetAngularVelocityClamped(to_jolt(*angular));
    }
}

void tarn_jolt_body_force(TarnJolt *jolt, uint32_t id, TarnVec3 force, const TarnVec3 *point, TarnVec3 torque) {
    Body &body = jolt->body(id);
    body.AddForce(to_jolt(force), point ? to_jolt(*point) : body.GetCenterOfMassPosition());
    body.AddTorque(to_jolt(torque));
}

void tarn_jolt_body_impulse(TarnJolt *jolt, uint32_t id, TarnVec3 impulse, const TarnVec3 *point, TarnVec3 angular) {
    Body &body = jolt->body(id);
    body.AddImpulse(to_jolt(impulse), point ? to_jolt(*point) : body.GetCenterOfMassPosition());
    body.AddAngularImpulse(to_jolt(angular));
}

bool tarn_jolt_body_is_awake(const TarnJolt *jolt, uint32_t id) {
    return jolt->body(id).IsActive();
}

void tarn_jolt_body_wake(TarnJolt *jolt, uint32_t id) {
    // This also restarts the sleep timer of one that is awake.
    if (jolt->body(id).IsInBroadPhase()) {
        jolt->bodies().ActivateBody(BodyID(id));
    }
}

void tarn_jolt_body_sleep(TarnJolt *jolt, uint32_t id) {
    jolt->bodies().DeactivateBody(BodyID(id));
}

void tarn_jolt_body_wake_neighbours(TarnJolt *jolt, uint32_t id) {
    AABox box = jolt->body(id).GetWorldSpaceBounds();
    box.ExpandBy(Vec3::sReplicate(2 * jolt->system.GetPhysicsSettings().mSpeculativeContactDistance));
    AllHitCollisionCollector<CollideShapeBodyCollector> found;
    jolt->system.GetBroadPhaseQuery().CollideAABox(box, found,
                                                   SpecifiedBroadPhaseLayerFilter(BroadPhaseLayer(TREE_MOVING)));
    for (BodyID other : found.mHits) {
        // The tree's own boxes are wider by an amount that depends on its history.
        const Body *body = jolt->find(other);
        if (body->IsDynamic() && body->GetWorldSpaceBounds().Overlaps(box)) {
            jolt->bodies().ActivateBody(other);
        }
    }
}

const uint32_t *tarn_jolt_awake_bodies(const TarnJolt *jolt, uint32_t *count) {
    static_assert(sizeof(BodyID) == sizeof(uint32_t));
    *count = jolt->system.GetNumActiveBodies(EBodyType::RigidBody);
    return reinterpret_cast<const uint32_t *>(jolt->system.GetActiveBodiesUnsafe(EBodyType::RigidBody));
}
