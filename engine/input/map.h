// The input map: a project's named actions, and the controls that drive them.
#pragma once

#include <tarn/input.h>

#define TARN_DEFAULT_DEAD_ZONE 0.2f
#define TARN_MAX_ACTIONS 1024
#define TARN_MAX_BINDINGS 64

typedef struct TarnActionDescription {
    TarnString name;
    float dead_zone;
    TARN_ARRAY(TarnBinding) bindings;
} TarnActionDescription;

typedef struct TarnInputMap {
    TARN_ARRAY(TarnActionDescription) actions;
} TarnInputMap;

extern const TarnStruct tarn_binding_type;
extern const TarnStruct tarn_action_description_type;
extern const TarnStruct tarn_input_map_type;

// move_x, move_y and jump: what a new project starts with.
extern const TarnInputMap tarn_starter_input_map;

// Names the first fault. An empty name or control is none, since a new row in the editor starts so.
bool tarn_input_map_check(const TarnInputMap *map, TarnError *error);

// Gives a world its actions, before its first frame. What is faulty is left out, with a warning.
void tarn_input_use_map(TarnWorld *world, const TarnInputMap *map);
// Fills an empty map with the actions that have been bound anew.
void tarn_input_changed_bindings(TarnWorld *world, TarnInputMap *map);
// Rises whenever an action is bound anew or reset.
uint64_t tarn_input_bindings_revision(TarnWorld *world);
