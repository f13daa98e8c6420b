// How an instance differs from its source, and taking those differences back.
#pragma once

#include "scene/entity_json.h"
#include "scene/prefab.h"

// Where an entity stands in its instance.
typedef struct TarnPrefabPlace {
    TarnEntity root;
    TarnAssetRef asset;
    const struct TarnBlueprint *source;
    uint32_t position;
} TarnPrefabPlace;

// Fails for an entity that is no part of an instance, and if the source is missing. An instance's root is a part of
// that instance, not of one that it was added to.
bool tarn_prefab_locate(TarnWorld *world, TarnEntity entity, TarnPrefabPlace *place, TarnError *error);

typedef enum TarnOverrideKind {
    TARN_OVERRIDE_FIELD, // with no field: whether the component is enabled
    TARN_OVERRIDE_ADDED_COMPONENT,
    TARN_OVERRIDE_REMOVED_COMPONENT,
    TARN_OVERRIDE_NAME,
    TARN_OVERRIDE_ENABLED,
    TARN_OVERRIDE_ADDED_CHILD,
    TARN_OVERRIDE_REMOVED_CHILD,
    TARN_OVERRIDE_MOVED_CHILD, // `entity` is the child itself
} TarnOverrideKind;

typedef struct TarnOverride {
    TarnOverrideKind kind;
    TarnEntity entity; // for a child, its parent
    const TarnComponent *component;
    const TarnField *field;
    TarnEntity added_child;
    const char *child_name;
} TarnOverride;

typedef TARN_ARRAY(TarnOverride) TarnOverrides;

// Appends those of one entity, or with `whole` of its whole instance. A root's name, position and being enabled are the
// instance's own, and no overrides. Appends nothing for an entity outside any instance.
void tarn_prefab_list_overrides(TarnWorld *world, TarnEntity entity, bool whole, TarnOverrides *overrides);
// For all kinds but children.
void tarn_prefab_revert_override(TarnWorld *world, const TarnOverride *override);
// Makes the instance what placing it afresh would, but for its id, name, position and rotation. Returns the new root.
TarnEntity tarn_prefab_revert_instance(TarnWorld *world, TarnEntity root, TarnError *error);
// Replaces an instance by the text of one with the same id, as tarn_scene_copy writes it. Returns the new root. After a
// failure the instance is gone, so this needs a transaction around it.
TarnEntity tarn_prefab_replace_instance(TarnWorld *world, TarnEntity root, const TarnBuffer *text, TarnError *error);
// Drops the pin of one field, of all of a component's, or with neither of all the entity's.
void tarn_prefab_unpin(TarnWorld *world, TarnEntity entity, const TarnComponent *component, const TarnField *field);

// The assets that the entity comes from, outermost first: its instance's, then the one nested in that, and so on.
// Returns how many it wrote.
uint32_t tarn_prefab_levels(TarnWorld *world, TarnEntity entity, TarnAssetRef *levels, uint32_t capacity);
// Fails if the subtree, or with TARN_NO_ENTITY the scene, holds `prefab` at any depth, and so cannot go into it.
bool tarn_prefab_check_nesting(TarnWorld *world, TarnEntity root, TarnAssetRef prefab, TarnError *error);

// Points the entity references of a subtree, or of the scene, at other ids. `map` leads from an id to a position in
// `ids`; references to other ids stay, or with `clear_others` become null.
void tarn_scene_redirect(TarnWorld *world, TarnEntity root, const TarnMap *map, const TarnId *ids, bool clear_others);
