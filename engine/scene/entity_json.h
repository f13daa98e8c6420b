// An entity's components to and from JSON, with all that the program does not know kept as it was.
#pragma once

#include "ecs/scene_entity.h"
#include "ecs/value_json.h"

// The JSON of an entity less all that was understood: {"components": {...}, other members...}.
//
// It also pins overrides. An override shows as a value that differs from the inherited one; one that a file has
// although it does not differ is kept here as "field": true, so that it is saved again and holds when the prefab
// changes.
typedef struct TarnUnknownData {
    TarnString json;
} TarnUnknownData;

TARN_DECLARE_COMPONENT(TarnUnknownData);

// Unknown data and prefab links. They go into snapshots as components, into files in a form of their own, and not
// into Play.
static inline bool tarn_component_is_bookkeeping(const TarnComponent *component) {
    return component->type.name[0] == '$';
}

// Components with values of their own, outside any world. The list and the values live in an arena.
typedef struct TarnParts {
    TarnPart *items;
    uint32_t count;
    uint32_t capacity;
} TarnParts;

void *tarn_parts_find(const TarnParts *parts, const TarnComponent *component);
// A NULL value gives the defaults. Returns the copy.
void *tarn_parts_add(TarnParts *parts, TarnArena *arena, const TarnComponent *component, const void *value);
void tarn_parts_remove(TarnParts *parts, const TarnComponent *component);
void tarn_parts_release(TarnParts *parts);

typedef struct TarnEntityReader {
    TarnValueReader values;
    TarnArena *arena;
    bool snapshot;       // reads bookkeeping components too
    bool only_transform; // keeps all other components as unknown data
    // The members of an entity that the caller reads itself, ended by NULL. All others but "components" are unknown
    // data.
    const char *const *known_keys;
} TarnEntityReader;

// Applies the entity's "components" to `parts`: fields are set, absent components added, and null ones removed.
bool tarn_entity_read_components(TarnEntityReader *reader, const TarnJson *entity, TarnParts *parts, TarnError *error);

// Writes "components" and any unknown members into the entity's open object. With `inherited`, only how the entity
// differs from those.
void tarn_entity_write_components(const TarnValueWriter *writer, const TarnWorld *world, TarnEntity entity,
                                  const TarnParts *inherited);
// Writes "components" with the bookkeeping ones among them.
void tarn_entity_write_snapshot(TarnJsonWriter *writer, const TarnWorld *world, TarnEntity entity);

// Parses the entity's unknown data. False if it has none.
bool tarn_entity_unknown_data(const TarnWorld *world, TarnEntity entity, TarnJsonDocument *document);
// Drops what is kept of a component: all of one that the program lacks, or the unknown fields and pins of one that it
// has. With a `field`, only that. Returns whether there was any.
bool tarn_entity_forget_unknown(TarnWorld *world, TarnEntity entity, const char *component, const char *field);
