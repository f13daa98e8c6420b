// How a character walks, falls and jumps. Up is always +Y.
#include "physics/simulation.h"

#define MOST_SPEED 500.0f
// The share of a shove that is left after each step on the ground.
#define SHOVE_KEPT 0.85f

// Just after a jump Jolt still sees the ground.
static bool stands(const TarnBodyRecord *record, const TarnJoltGround *ground) {
    return ground->standing && (!record->leaping || record->carried.y <= ground->velocity.y);
}

// In the air, what it runs into takes the speed that it had towards it; else it would cling to ceilings.
static void lose_blocked_speed(TarnBody *body) {
    TarnBodyRecord *record = &body->record;
    uint32_t count;
    const TarnJoltContact *contacts = tarn_jolt_character_contacts(body->character, &count);
    for (uint32_t index = 0; index < count; index++) {
        TarnVec3 inwards = contacts[index].normal;
        if (inwards.y > 0.5f) {
            record->carried.y = tarn_min(record->carried.y, 0);
        }
        TarnVec3 level = tarn_vec3_normalize(tarn_vec3(inwards.x, 0, inwards.z));
        float blocked = fabsf(inwards.y) < 0.5f ? tarn_max(tarn_vec3_dot(record->shove, level), 0) : 0;
        record->shove = tarn_vec3_subtract(record->shove, tarn_vec3_scale(level, blocked));
    }
}

static void move(TarnSimulation *simulation, TarnBody *body) {
    const TarnCharacterController *controller = tarn_get(simulation->world, body->entity, TarnCharacterController);
    TarnBodyRecord *record = &body->record;
    TarnVec3 gravity = tarn_vec3_bounded(tarn_vec3_scale(simulation->record.gravity, controller->gravity_scale), 1e6f);
    TarnVec3 walk = tarn_vec3_bounded(controller->walk_velocity, MOST_SPEED);

    tarn_jolt_character_feel_ground(body->character);
    TarnJoltGround ground = tarn_jolt_character_ground(body->character);
    TarnVec3 fall = {0, 0, 0};
    if (stands(record, &ground) && gravity.y <= 0) {
        // No gravity here: the ground would turn it into a creep down every slope.
        record->carried = ground.velocity;
        record->shove = tarn_vec3_length(record->shove) > 0.01f ? tarn_vec3_scale(record->shove, SHOVE_KEPT) : fall;
        record->leaping = false;
    } else {
        fall = tarn_vec3_scale(gravity, TARN_FIXED_DELTA);
    }
    // The mean of the velocities before and after, so that a jump is as high as the formula says.
    TarnVec3 velocity = tarn_vec3_add(record->carried, tarn_vec3_scale(fall, 0.5f));
    velocity = tarn_vec3_add(velocity, tarn_vec3_add(record->shove, walk));
    record->carried = tarn_vec3_bounded(tarn_vec3_add(record->carried, fall), MOST_SPEED);

    TarnVec3 before = tarn_jolt_character_position(body->character);
    tarn_jolt_character_move(body->character, velocity, gravity, TARN_FIXED_DELTA);
    TarnVec3 way = tarn_vec3_subtract(tarn_jolt_character_position(body->character), before);
    record->actual = tarn_vec3_scale(way, TARN_FIXED_RATE);
    lose_blocked_speed(body);
}

// Whichever of a character and its ground would run into the other moves second.
void tarn_characters_move(TarnSimulation *simulation, bool after_bodies) {
    for (uint32_t index = 0; index < simulation->characters.count; index++) {
        TarnBody *body = &simulation->bodies.items[simulation->characters.items[index]];
        if (!after_bodies) {
            tarn_jolt_character_feel_ground(body->character);
            TarnJoltGround ground = tarn_jolt_character_ground(body->character);
            body->moves_late = stands(&body->record, &ground) && tarn_vec3_dot(ground.velocity, ground.normal) < -1e-3f;
        }
        if (body->moves_late == after_bodies) {
            move(simulation, body);
        }
    }
}

static TarnBody *character_of(const TarnSimulation *simulation, TarnEntity entity) {
    TarnBody *body = simulation ? tarn_body_of(simulation, entity) : NULL;
    return body && body->character ? body : NULL;
}

TarnGround tarn_character_ground(TarnWorld *world, TarnEntity entity) {
    const TarnSimulation *simulation = tarn_simulation_of(world);
    const TarnBody *body = character_of(simulation, entity);
    if (!body) {
        return (TarnGround){0};
    }
    TarnJoltGround ground = tarn_jolt_character_ground(body->character);
    const TarnBody *below = tarn_body_by_id(simulation, ground.body);
    if (!below) {
        return (TarnGround){0};
    }
    return (TarnGround){stands(&body->record, &ground), tarn_body_collider(below, ground.part), ground.normal,
                        ground.velocity};
}

bool tarn_character_jump(TarnWorld *world, TarnEntity entity, float speed) {
    TarnBody *body = character_of(tarn_simulation_of(world), entity);
    if (!body || !isfinite(speed)) {
        return false;
    }
    TarnJoltGround ground = tarn_jolt_character_ground(body->character);
    float lift = ground.standing ? ground.velocity.y : 0;
    body->record.carried.y = tarn_clamp(speed + lift, -MOST_SPEED, MOST_SPEED);
    body->record.leaping = true;
    return true;
}
