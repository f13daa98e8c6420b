// A made clip, shown at one time on entities of the edited scene. Edits to what it keys become keys.
#pragma once

#include "command/scene_preview.h"
#include "ecs/scene_entity.h"
#include "project/assets/clip_edit.h"

// What a track covers: the whole field of the component that its name begins with.
typedef struct TarnCoveredField {
    TarnEntity entity;
    TarnKeyedField field;
    void *component; // a copy from before; NULL for a switch
    bool was_on;
} TarnCoveredField;

// An entity as a command found it.
typedef struct TarnEditedEntity {
    TarnEntity entity;
    bool enabled;
    TARN_ARRAY(TarnPart) parts; // copies
} TarnEditedEntity;

typedef struct TarnScenePose {
    TarnWatcher watcher;
    TarnEditor *editor;
    TarnAssetRef clip; // null while there is no preview
    TarnId root;
    float time;
    bool records;
    bool is_laid;
    TARN_ARRAY(TarnCoveredField) covered;
    TARN_ARRAY(TarnEditedEntity) edited;
    TarnMap edited_ids;
} TarnScenePose;

// The command animation.preview changes it.
TarnScenePose *tarn_scene_pose(TarnEditor *editor);

// recording.c
void tarn_recording_begin(TarnScenePose *pose);
bool tarn_recording_end(TarnEditor *editor, bool succeeded, TarnError *error);

typedef struct TarnKeyableField {
    const char *name; // as a track has it
    TarnField item;
    const void *value;
    const void *other; // the same place in another value, or NULL
} TarnKeyableField;

typedef TARN_ARRAY(TarnKeyableField) TarnKeyableFields;

// Adds all that can be keyed in one field of a component's value. `other` may be NULL. Returns false if that has list
// items which `value` lacks.
bool tarn_list_keyable_fields(TarnKeyableFields *fields, TarnArena *arena, const TarnField *field, const void *value,
                              const void *other);
