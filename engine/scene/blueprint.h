// A scene file that has been read and checked, with its instances expanded, but is in no world yet. Loading, pasting
// and placing a prefab all go through one, so a faulty file changes nothing.
#pragma once

#include "scene/entity_json.h"

#define TARN_BLUEPRINT_NONE UINT32_MAX

typedef struct TarnBlueprintEntity {
    TarnId id;
    const char *name;
    bool disabled;
    bool has_before; // its JSON names a sibling, which few do
    TarnParts parts;
    const TarnJson *json; // while reading; NULL for an entity that is in its place inside an instance
    // In a prefab's source, for an entity of an instance within it: that instance's asset, and the entity's id there,
    // which
    // is null for the root.
    TarnAssetRef origin;
    TarnId origin_id;
    // Positions in the blueprint.
    uint32_t parent;
    uint32_t first_child;
    uint32_t next;
} TarnBlueprintEntity;

// All zero is empty.
typedef struct TarnBlueprint {
    TARN_ARRAY(TarnBlueprintEntity) entities;
    TARN_ARRAY(uint32_t) order; // parents before children, siblings in order
    TarnMap positions;          // by id
    TarnArena arena;
} TarnBlueprint;

typedef struct TarnBlueprintReading {
    TarnWorld *world; // for its assets and its prefabs; it is not changed
    const TarnJsonDocument *document;
    TarnAssetRef self;
    bool is_fragment; // may refer to entities outside itself
    bool quiet;       // gives no warnings, for text that the program has just written
    TarnBlueprint *blueprint;
    TarnError *error;
    const TarnJson *root; // set by reading: the document's, at the present version
    uint32_t warning_count;
    TarnId unknown_names[20];
    uint32_t unknown_count;
    bool has_missing_prefab;
} TarnBlueprintReading;

// Free the blueprint after a failure too.
bool tarn_blueprint_read(TarnBlueprintReading *reading);
// Gives all entities new ids, and points the references among them at those.
void tarn_blueprint_renew_ids(TarnBlueprint *blueprint, TarnWorld *world);
// Creates the entities, with the roots under `parent`.
void tarn_blueprint_spawn(const TarnBlueprint *blueprint, TarnWorld *world, TarnEntity parent, TarnEntity before);
void tarn_blueprint_free(TarnBlueprint *blueprint);

// The steps of reading, which prefab instances share.

// Returns its position. An id that is taken is replaced, with a warning.
uint32_t tarn_blueprint_add(TarnBlueprintReading *reading, TarnId id, uint32_t parent, const TarnJson *json);
// Applies "name", "enabled" and "components".
bool tarn_blueprint_read_entity(TarnBlueprintReading *reading, uint32_t position, const TarnJson *json,
                                bool only_transform);
// Resolves parents, breaks cycles, and fills `order`. `listed` has the position of each of the file's entities, or
// none.
bool tarn_blueprint_link(TarnBlueprintReading *reading, const uint32_t *listed, uint32_t count);
void tarn_blueprint_warn(TarnBlueprintReading *reading, const TarnJson *json, const char *format, ...)
    TARN_PRINTF(3, 4);
// Expands the instance whose root is at `position`.
bool tarn_blueprint_read_instance(TarnBlueprintReading *reading, uint32_t position);
