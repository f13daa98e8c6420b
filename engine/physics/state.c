// Hashing, saving and restoring. A saved state is for the same build of the program, with the world's entities put
// back first.
#include "physics/simulation.h"

#include <string.h>

#define STATE_VERSION 1

typedef TARN_ARRAY(TarnJoltCharacter *) CharacterList;

// A handle would not survive the entities' being restored; it serves only for those that have no id.
typedef struct SavedEntity {
    TarnId id;
    TarnEntity bare;
} SavedEntity;

typedef struct Reader {
    TarnSimulation *simulation;
    const char *bytes;
    size_t left;
    bool failed;
} Reader;

#define HASH(hasher, value) tarn_hasher_add(hasher, &(value), sizeof(value))
#define WRITE(bytes, value) tarn_buffer_append(bytes, &(value), sizeof(value))
#define READ(reader, value) read_bytes(reader, &(value), sizeof(value))

static TarnJoltPose pose_of(const TarnSimulation *simulation, const TarnBody *body) {
    if (body->character) {
        return (TarnJoltPose){tarn_jolt_character_position(body->character), TARN_QUAT_IDENTITY};
    }
    return tarn_jolt_body_pose(simulation->jolt, body->record.id);
}

void tarn_simulation_hash(const TarnSimulation *simulation, TarnHasher *hasher) {
    if (simulation->record.step == 1) {
        return;
    }
    for (uint32_t slot = 0; slot < simulation->bodies.count; slot++) {
        const TarnBody *body = &simulation->bodies.items[slot];
        const TarnBodyRecord *record = &body->record;
        if (record->kind == TARN_KIND_NONE || record->kind == TARN_KIND_STATIC) {
            continue;
        }
        TarnJoltPose pose = pose_of(simulation, body);
        TarnVec3 velocities[2] = {record->carried, record->shove};
        if (!body->character) {
            tarn_jolt_body_velocity(simulation->jolt, record->id, &velocities[0], &velocities[1]);
        }
        uint32_t facts[] = {record->id,          record->kind,
                            record->steering,    record->leaping,
                            body->touches.count, tarn_jolt_body_is_awake(simulation->jolt, record->id)};
        HASH(hasher, facts);
        HASH(hasher, pose);
        HASH(hasher, velocities);
    }
    for (uint32_t index = 0; index < simulation->joints.count; index++) {
        HASH(hasher, simulation->joints.items[index].record.frames);
    }
}

static CharacterList list_characters(const TarnSimulation *simulation) {
    CharacterList characters = {0};
    for (uint32_t index = 0; index < simulation->characters.count; index++) {
        tarn_array_push(&characters, simulation->bodies.items[simulation->characters.items[index]].character);
    }
    return characters;
}

static void write_entities(const TarnSimulation *simulation, const TarnEntity *entities, uint32_t count,
                           TarnBuffer *bytes) {
    for (uint32_t index = 0; index < count; index++) {
        SavedEntity saved = {tarn_entity_id(simulation->world, entities[index]), TARN_NO_ENTITY};
        if (tarn_id_is_null(saved.id) && tarn_entity_is_alive(simulation->world, entities[index])) {
            saved.bare = entities[index];
        }
        WRITE(bytes, saved);
    }
}

static void write_body(const TarnSimulation *simulation, const TarnBody *body, TarnBuffer *bytes) {
    WRITE(bytes, body->record);
    if (body->record.kind == TARN_KIND_NONE) {
        return;
    }
    TarnJoltPose pose = pose_of(simulation, body);
    WRITE(bytes, pose);
    write_entities(simulation, (TarnEntity[]){body->entity, body->owner}, 2, bytes);
    WRITE(bytes, body->parts.count);
    for (uint32_t index = 0; index < body->parts.count; index++) {
        tarn_baked_keep(simulation->world, body->parts.items[index].baked, true);
        WRITE(bytes, body->parts.items[index]);
        write_entities(simulation, &body->colliders.items[index], 1, bytes);
    }
}

static void write_events(const TarnSimulation *simulation, const TarnContactList *events, TarnBuffer *bytes) {
    WRITE(bytes, events->count);
    for (uint32_t index = 0; index < events->count; index++) {
        WRITE(bytes, events->items[index]);
        write_entities(simulation, events->items[index].bodies, 2, bytes);
        write_entities(simulation, events->items[index].colliders, 2, bytes);
    }
}

void tarn_simulation_save(const TarnSimulation *simulation, TarnBuffer *bytes) {
    uint32_t version = STATE_VERSION;
    WRITE(bytes, version);
    WRITE(bytes, simulation->record);
    WRITE(bytes, simulation->bodies.count);
    for (uint32_t slot = 0; slot < simulation->bodies.count; slot++) {
        write_body(simulation, &simulation->bodies.items[slot], bytes);
    }
    WRITE(bytes, simulation->free_slots.count);
    for (uint32_t index = 0; index < simulation->free_slots.count; index++) {
        WRITE(bytes, simulation->free_slots.items[index]);
    }
    WRITE(bytes, simulation->joints.count);
    for (uint32_t index = 0; index < simulation->joints.count; index++) {
        WRITE(bytes, simulation->joints.items[index].record);
        write_entities(simulation, &simulation->joints.items[index].entity, 1, bytes);
    }
    WRITE(bytes, simulation->touches.count);
    for (uint32_t index = 0; index < simulation->touches.count; index++) {
        WRITE(bytes, simulation->touches.items[index].slots);
        write_entities(simulation, simulation->touches.items[index].colliders, 2, bytes);
    }
    write_events(simulation, &simulation->events, bytes);
    write_events(simulation, &simulation->early_events, bytes);
    if (simulation->jolt) {
        CharacterList characters = list_characters(simulation);
        size_t size;
        const char *saved = tarn_jolt_save(simulation->jolt, characters.items, characters.count, &size);
        tarn_buffer_append(bytes, saved, size);
        tarn_array_free(&characters);
    }
}

// Past the end it gives zeros.
static void read_bytes(Reader *reader, void *value, size_t size) {
    reader->failed = reader->failed || size > reader->left;
    if (reader->failed) {
        memset(value, 0, size);
        return;
    }
    memcpy(value, reader->bytes, size);
    reader->bytes += size;
    reader->left -= size;
}

static uint32_t read_count(Reader *reader) {
    uint32_t count;
    READ(reader, count);
    reader->failed = reader->failed || count > reader->left;
    return reader->failed ? 0 : count;
}

static TarnEntity read_entity(Reader *reader) {
    SavedEntity saved;
    READ(reader, saved);
    return tarn_id_is_null(saved.id) ? saved.bare : tarn_entity_by_id(reader->simulation->world, saved.id);
}

// A world that has not run yet has baked nothing: describing the colliders bakes what they need.
static void bake_parts(TarnSimulation *simulation, const TarnBody *body) {
    TarnWorld *world = simulation->world;
    for (uint32_t index = 0; index < body->parts.count; index++) {
        TarnEntity collider = body->colliders.items[index];
        if (tarn_has(world, collider, TarnCollider) && tarn_entity_is_within(world, collider, body->entity)) {
            TarnMat4 relative = tarn_relative_matrix(world, collider, body->entity);
            TarnMat4 matrix = tarn_mat4_multiply(&body->record.stretch, &relative);
            TarnShapePart part;
            tarn_part_describe(world, collider, &matrix, body->record.kind == TARN_KIND_DYNAMIC, &part,
                               &simulation->notes);
        }
    }
}

static TarnJoltShape *restore_shape(TarnSimulation *simulation, TarnBody *body) {
    TarnJoltShape *shape = tarn_parts_shape(simulation->world, body->parts.items, body->parts.count);
    if (!shape) {
        bake_parts(simulation, body);
        shape = tarn_parts_shape(simulation->world, body->parts.items, body->parts.count);
    }
    if (!shape) {
        // Its geometry has changed since, and the next look at the scene brings the new one.
        body->parts.count = body->colliders.count = 0;
        shape = tarn_parts_shape(simulation->world, NULL, 0);
    }
    return shape;
}

static void read_body(Reader *reader, uint32_t slot) {
    TarnSimulation *simulation = reader->simulation;
    tarn_array_push(&simulation->bodies, (TarnBody){0});
    TarnBody *body = &simulation->bodies.items[slot];
    READ(reader, body->record);
    TarnBodyKind kind = body->record.kind;
    if (kind == TARN_KIND_NONE) {
        return;
    }
    TarnJoltPose pose;
    READ(reader, pose);
    body->entity = read_entity(reader);
    body->owner = read_entity(reader);
    for (uint32_t count = read_count(reader); count > 0; count--) {
        TarnShapePart part;
        READ(reader, part);
        tarn_array_push(&body->parts, part);
        tarn_array_push(&body->colliders, read_entity(reader));
    }
    reader->failed = reader->failed || tarn_slot_of(body->record.id) != slot || slot >= TARN_JOLT_MAX_BODIES;
    if (reader->failed) {
        return;
    }
    TarnJoltShape *shape = restore_shape(simulation, body);
    tarn_body_build(simulation, body, shape, pose);
    tarn_jolt_shape_release(shape);
    if (body->character) {
        tarn_array_push(&simulation->characters, slot);
    }
    if (body->record.changed_step == simulation->record.step) {
        tarn_jolt_body_forget_contacts(simulation->jolt, body->record.id);
    }
    if (!tarn_entity_is_alive(simulation->world, body->entity)) {
        tarn_array_push(&simulation->watch.doubted, slot);
        return;
    }
    TarnNode *node = tarn_node_require(simulation, body->entity);
    *(kind == TARN_KIND_STATIC || kind == TARN_KIND_TRIGGER ? &node->loose : &node->body) = slot + 1;
    tarn_watch_mark(simulation, node);
}

static void read_joint(Reader *reader) {
    TarnSimulation *simulation = reader->simulation;
    TarnJointRecord record;
    READ(reader, record);
    TarnEntity entity = read_entity(reader);
    if (reader->failed) {
        return;
    }
    if (tarn_entity_is_alive(simulation->world, entity)) {
        tarn_node_require(simulation, entity);
    }
    tarn_joint_add(simulation, entity, &record);
}

static void read_touch(Reader *reader) {
    TarnTouch touch = {0};
    READ(reader, touch.slots);
    touch.colliders[0] = read_entity(reader);
    touch.colliders[1] = read_entity(reader);
    if (!reader->failed) {
        tarn_touch_add(reader->simulation, touch);
    }
}

static void read_events(Reader *reader, TarnContactList *events) {
    for (uint32_t count = read_count(reader); count > 0; count--) {
        TarnContact event;
        READ(reader, event);
        event.bodies[0] = read_entity(reader);
        event.bodies[1] = read_entity(reader);
        event.colliders[0] = read_entity(reader);
        event.colliders[1] = read_entity(reader);
        tarn_array_push(events, event);
    }
}

static bool read_state(Reader *reader) {
    TarnSimulation *simulation = reader->simulation;
    uint32_t version;
    READ(reader, version);
    if (version != STATE_VERSION) {
        return false;
    }
    READ(reader, simulation->record);
    uint32_t body_count = read_count(reader);
    for (uint32_t slot = 0; slot < body_count && !reader->failed; slot++) {
        read_body(reader, slot);
    }
    for (uint32_t count = read_count(reader); count > 0; count--) {
        uint32_t slot;
        READ(reader, slot);
        tarn_array_push(&simulation->free_slots, slot);
    }
    for (uint32_t count = read_count(reader); count > 0; count--) {
        read_joint(reader);
    }
    for (uint32_t count = read_count(reader); count > 0; count--) {
        read_touch(reader);
    }
    read_events(reader, &simulation->events);
    read_events(reader, &simulation->early_events);
    simulation->watch.joints_dirty = true;
    simulation->watch.settings_dirty = true;
    if (reader->failed || body_count == 0) {
        return !reader->failed && reader->left == 0;
    }
    tarn_jolt_flush(tarn_simulation_jolt(simulation));
    CharacterList characters = list_characters(simulation);
    bool restored =
        tarn_jolt_restore(simulation->jolt, characters.items, characters.count, reader->bytes, reader->left);
    tarn_array_free(&characters);
    return restored;
}

bool tarn_simulation_restore(TarnSimulation *simulation, const char *bytes, size_t size, TarnError *error) {
    tarn_simulation_reset(simulation);
    if (size > 0 && !read_state(&(Reader){simulation, bytes, size, false})) {
        tarn_simulation_reset(simulation);
        return tarn_fail(error, "the saved state of physics is cut short, or comes from another version");
    }
    return true;
}
