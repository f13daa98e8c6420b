// Joints and characters.
#include "physics/jolt/local.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

using namespace JPH;
using namespace tarn_jolt;

struct TarnJoltCharacter {
    TarnJolt *jolt;
    Ref<CharacterVirtual> character;
    uint32_t layer;
    float step_height;

    LayerFilter filter() const {
        return {~jolt->layers.passes[layer], false};
    }
};

namespace {

constexpr float CHARACTER_PADDING = 0.02f;

struct JointEnd {
    Body *body;
    Vec3 point;
    Vec3 axis;
    Vec3 normal;
};

JointEnd joint_end(TarnJolt *jolt, uint32_t id, TarnJoltPose frame) {
    Body *body = id == TARN_JOLT_NO_BODY ? &Body::sFixedToWorld : &jolt->body(id);
    Quat rotation = to_jolt(frame.rotation);
    return {body, to_jolt(frame.position) - body->GetShape()->GetCenterOfMass(), rotation.RotateAxisX(),
            rotation.RotateAxisY()};
}

template <class Settings> Constraint *join(Settings &settings, const JointEnd &first, const JointEnd &second) {
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = first.point;
    settings.mPoint2 = second.point;
    return settings.Create(*first.body, *second.body);
}

Constraint *make_joint(TarnJoltJointType type, const JointEnd &first, const JointEnd &second) {
    if (type == TARN_JOLT_FIXED) {
        FixedConstraintSettings settings;
        settings.mAxisX1 = first.axis;
        settings.mAxisY1 = first.normal;
        settings.mAxisX2 = second.axis;
        settings.mAxisY2 = second.normal;
        return join(settings, first, second);
    }
    if (type == TARN_JOLT_HINGE) {
        HingeConstraintSettings settings;
        settings.mHingeAxis1 = first.axis;
        settings.mNormalAxis1 = first.normal;
        settings.mHingeAxis2 = second.axis;
        settings.mNormalAxis2 = second.normal;
        return join(settings, first, second);
    }
    if (type == TARN_JOLT_SLIDER) {
        SliderConstraintSettings settings;
        settings.mSliderAxis1 = first.axis;
        settings.mNormalAxis1 = first.normal;
        settings.mSliderAxis2 = second.axis;
        settings.mNormalAxis2 = second.normal;
        return join(settings, first, second);
    }
    DistanceConstraintSettings settings;
    return join(settings, first, second);
}

uint32_t part_at(const TarnJolt *jolt, BodyID id, const SubShapeID &part) {
    const Body *body = jolt->find(id);
    return body ? part_of(body->GetShape(), part) : 0;
}

} // namespace

TarnJoltJoint *tarn_jolt_joint_create(TarnJolt *jolt, TarnJoltJointType type, const uint32_t bodies[2],
                                      const TarnJoltPose frames[2]) {
    Constraint *joint = make_joint(type, joint_end(jolt, bodies[0], frames[0]), joint_end(jolt, bodies[1], frames[1]));
    jolt->system.AddConstraint(joint);
    return reinterpret_cast<TarnJoltJoint *>(joint);
}

void tarn_jolt_joint_destroy(TarnJolt *jolt, TarnJoltJoint *joint) {
    jolt->system.RemoveConstraint(reinterpret_cast<Constraint *>(joint));
}

void tarn_jolt_joint_tune(TarnJoltJoint *joint, const TarnJoltJointTuning *tuning) {
    auto *constraint = reinterpret_cast<Constraint *>(joint);
    SpringSettings spring(ESpringMode::FrequencyAndDamping, tuning->spring_frequency, tuning->spring_damping);
    EMotorState motor = tuning->motor_force > 0 ? EMotorState::Velocity : EMotorState::Off;
    if (constraint->GetSubType() == EConstraintSubType::Hinge) {
        auto *hinge = static_cast<HingeConstraint *>(constraint);
        hinge->SetLimits(tuning->low, tuning->high);
        hinge->SetLimitsSpringSettings(spring);
        hinge->GetMotorSettings().SetTorqueLimit(tuning->motor_force);
        hinge->SetMotorState(motor);
        hinge->SetTargetAngularVelocity(tuning->motor_speed);
    } else if (constraint->GetSubType() == EConstraintSubType::Slider) {
        auto *slider = static_cast<SliderConstraint *>(constraint);
        slider->SetLimits(tuning->low, tuning->high);
        slider->SetLimitsSpringSettings(spring);
        slider->GetMotorSettings().SetForceLimit(tuning->motor_force);
        slider->SetMotorState(motor);
        slider->SetTargetVelocity(tuning->motor_speed);
    } else if (constraint->GetSubType() == EConstraintSubType::Distance) {
        auto *distance = static_cast<DistanceConstraint *>(constraint);
        distance->SetDistance(tuning->low, tuning->high);
        distance->SetLimitsSpringSettings(spring);
    }
}

float tarn_jolt_joint_impulse(const TarnJoltJoint *joint) {
    const auto *constraint = reinterpret_cast<const Constraint *>(joint);
    switch (constraint->GetSubType()) {
    case EConstraintSubType::Fixed:
        return static_cast<const FixedConstraint *>(constraint)->GetTotalLambdaPosition().Length();
    case EConstraintSubType::Hinge:
        return static_cast<const HingeConstraint *>(constraint)->GetTotalLambdaPosition().Length();
    case EConstraintSubType::Slider: {
        const auto *slider = static_cast<const SliderConstraint *>(constraint);
        Vector<2> across = slider->GetTotalLambdaPosition();
        return Vec3(across[0], across[1], slider->GetTotalLambdaPositionLimits()).Length();
    }
    default:
        return std::abs(static_cast<const DistanceConstraint *>(constraint)->GetTotalLambdaPosition());
    }
}

TarnJoltCharacter *tarn_jolt_character_create(TarnJolt *jolt, uint32_t id, TarnVec3 position, uint32_t layer,
                                              uint64_t group, const TarnJoltCharacterSettings *settings) {
    // Jolt keeps the padding clear all round, and lifts the shape by it: undo both, so that the feet are on the ground.
    float padding = std::min(CHARACTER_PADDING, settings->radius / 4);
    TarnJoltShape *core = tarn_jolt_capsule(settings->height - 2 * padding, settings->radius - padding);
    TarnJoltShape *whole = tarn_jolt_capsule(settings->height, settings->radius);
    Vec3 offset = to_jolt(settings->center) - Vec3(0, padding, 0);

    CharacterVirtualSettings creation;
    creation.mID = CharacterID(id);
    creation.mShape = new RotatedTranslatedShape(offset, Quat::sIdentity(), to_jolt(core));
    creation.mInnerBodyShape = new RotatedTranslatedShape(offset, Quat::sIdentity(), to_jolt(whole));
    creation.mInnerBodyIDOverride = BodyID(id);
    creation.mInnerBodyLayer = object_layer(layer, TREE_MOVING);
    creation.mCharacterPadding = padding;
    // Only the lower cap can stand on something.
    float cap_top = settings->center.y - settings->height / 2 + settings->radius;
    creation.mSupportingVolume = Plane(Vec3::sAxisY(), -cap_top);
    creation.mMaxSlopeAngle = std::max(settings->max_slope, 0.02f); // Jolt takes 0 for no limit
    creation.mMass = settings->mass;
    creation.mMaxStrength = settings->push_force;
    creation.mEnhancedInternalEdgeRemoval = true;
    tarn_jolt_shape_release(core);
    tarn_jolt_shape_release(whole);

    auto *character = new CharacterVirtual(&creation, to_jolt(position), Quat::sIdentity(), group, &jolt->system);
    return new TarnJoltCharacter{jolt, character, layer, settings->step_height};
}

void tarn_jolt_character_destroy(TarnJoltCharacter *character) {
    delete character;
}

TarnVec3 tarn_jolt_character_position(const TarnJoltCharacter *character) {
    return from_jolt(character->character->GetPosition());
}

void tarn_jolt_character_place(TarnJoltCharacter *character, TarnVec3 position) {
    LayerFilter layers = character->filter();
    character->character->SetPosition(to_jolt(position));
    character->character->RefreshContacts(layers, layers, {}, {}, character->jolt->scratch);
}

void tarn_jolt_character_feel_ground(TarnJoltCharacter *character) {
    character->character->UpdateGroundVelocity();
}

TarnJoltGround tarn_jolt_character_ground(const TarnJoltCharacter *character) {
    const CharacterVirtual *walker = character->character;
    BodyID body = walker->GetGroundBodyID();
    return {walker->GetGroundState() == CharacterBase::EGroundState::OnGround, body.GetIndexAndSequenceNumber(),
            part_at(character->jolt, body, walker->GetGroundSubShapeID()), from_jolt(walker->GetGroundNormal()),
            from_jolt(walker->GetGroundVelocity())};
}

void tarn_jolt_character_move(TarnJoltCharacter *character, TarnVec3 velocity, TarnVec3 gravity, float seconds) {
    CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mWalkStairsStepUp = Vec3(0, character->step_height, 0);
    settings.mStickToFloorStepDown = Vec3(0, -std::max(character->step_height, 0.1f), 0);
    LayerFilter layers = character->filter();
    character->character->SetLinearVelocity(to_jolt(velocity));
    character->character->ExtendedUpdate(seconds, to_jolt(gravity), settings, layers, layers, {}, {},
                                         character->jolt->scratch);
}

const TarnJoltContact *tarn_jolt_character_contacts(const TarnJoltCharacter *character, uint32_t *count) {
    const CharacterVirtual *walker = character->character;
    std::vector<TarnJoltContact> &contacts = character->jolt->character_contacts;
    contacts.clear();
    for (const CharacterVirtual::Contact &contact : walker->GetActiveContacts()) {
        if (contact.mHadCollision && !contact.mWasDiscarded) {
            contacts.push_back(
                {{walker->GetInnerBodyID().GetIndexAndSequenceNumber(), contact.mBodyB.GetIndexAndSequenceNumber()},
                 {0, part_at(character->jolt, contact.mBodyB, contact.mSubShapeIDB)},
                 from_jolt(contact.mPosition),
                 from_jolt(-contact.mContactNormal),
                 (contact.mLinearVelocity - walker->GetLinearVelocity()).Dot(contact.mContactNormal)});
        }
    }
    *count = uint32_t(contacts.size());
    return contacts.data();
}

void tarn_jolt::save_character(const TarnJoltCharacter *character, StateRecorder &recorder) {
    character->character->SaveState(recorder);
}

void tarn_jolt::restore_character(TarnJoltCharacter *character, StateRecorder &recorder) {
    character->character->RestoreState(recorder);
}
