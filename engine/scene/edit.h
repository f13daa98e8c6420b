// Setting components from JSON, as commands and presets do.
#pragma once

#include "core/json.h"

#include <tarn/scene.h>

// Adds the component unless it is there, and sets the fields that `fields` names; it may be NULL. An unknown field, a
// missing asset or a value out of range is an error, and then nothing has changed.
bool tarn_entity_set_fields(TarnWorld *world, TarnEntity entity, const TarnComponent *component, const TarnJson *fields,
                            TarnError *error);
// The same for an object from component names to fields. After an error, those before the faulty one are set.
bool tarn_entity_set_components(TarnWorld *world, TarnEntity entity, const TarnJson *components, TarnError *error);
// Fails with the nearest name.
const TarnPreset *tarn_preset_lookup(const char *name, TarnError *error);
void tarn_preset_unregister(const TarnPreset *preset);

// For code that is being replaced. Returns how many there were.
uint32_t tarn_scene_drop_subscribers(TarnWorld *world, bool (*is_leaving)(void (*function)(void)));
