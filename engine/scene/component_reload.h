// Component types that come, change and go while worlds hold them: those of scripts and of a game's C module.
//
// Values are carried over by field name, or by a field's former names. What the new table has no place for, a whole
// component included, becomes unknown data: it is saved as it was, and comes back when its type or field does.
#pragma once

#include "scene/entity_json.h"

// Set on every component that tarn_components_reload registers. A stored value that no longer fits its field is then
// a warning and not an error, since the code may have changed after the file was saved.
#define TARN_COMPONENT_RELOADABLE (1u << 17)

typedef struct TarnComponentSwap {
    TarnComponent *old;         // NULL for a type that arrives
    TarnComponent *replacement; // NULL for one that goes; with another name than `old`, this is a rename
} TarnComponentSwap;

// Makes the swaps in every world of the program. It fails, and changes nothing, if a replacement's name is taken or its
// table is malformed. Afterwards nothing refers to the old types but the caller's own queries, systems and observers.
//
// Call it between frames, and in the editor between tarn_editor_begin_load and tarn_editor_end_load. An edited scene
// that has prefab instances is read anew, so handles into it go stale.
bool tarn_components_reload(const TarnComponentSwap *swaps, uint32_t count, TarnError *error);
// Whether tarn_components_reload would succeed.
bool tarn_components_check_swaps(const TarnComponentSwap *swaps, uint32_t count, TarnError *error);
// Whether the two describe the same memory and the same files, help included, so that a reload can be skipped.
bool tarn_struct_same_table(const TarnStruct *a, const TarnStruct *b);
// Rises with every reload.
uint64_t tarn_components_revision(void);

// For the scene module.

// Reads each field that still fits, and warns of the others.
void tarn_component_read_leniently(TarnValueReader *reader, const TarnStruct *type, void *value,
                                   const TarnJson *fields);
// For an entity just restored from `components`, which were written when other types were registered: keeps what has no
// place now.
void tarn_entity_keep_unknown(TarnWorld *world, TarnEntity entity, const TarnJson *components);
// Then, once its whole instance is back: gives it what it holds or inherits of the types that came after that revision.
void tarn_entity_take_up_types(TarnWorld *world, TarnEntity entity, uint64_t since);
