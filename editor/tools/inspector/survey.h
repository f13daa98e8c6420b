// What the selected entities have in common, and a few of them that show all their differences.
#pragma once

#include "command/editor.h"
#include "core/hash.h"
#include "core/json.h"
#include "scene/overrides.h"

typedef TARN_ARRAY(TarnEntity) TarnWitnesses;

typedef struct TarnSharedComponent {
    const TarnComponent *component;
    bool all_enabled;
    // Between them, these differ from the active entity wherever any selected one does. The first `settled` are from
    // the last sweep, and the rest from the one under way.
    TarnWitnesses witnesses;
    uint32_t settled;
    TarnMap differences;
} TarnSharedComponent;

// All zero is empty.
typedef struct TarnSurvey {
    TarnEntity active;
    uint32_t count;
    bool names_differ;
    bool enabled_differs;
    bool has_unshared;
    TARN_ARRAY(TarnSharedComponent) shared; // Transform first, then by name
    TarnJsonDocument unknown;               // what a single entity holds that the program does not know

    bool in_instance; // a single entity, of an instance whose source is there
    TarnOverrides overrides;

    TarnId structure_key;
    uint64_t swept_revision;
    uint32_t swept; // how many of the selection the sweep has seen
} TarnSurvey;

// A new selection is surveyed whole. When only values change, as in a drag or in Play, a large one is swept a slice at
// a time; then this returns false, and wants another frame.
bool tarn_survey_update(TarnSurvey *survey, TarnEditor *editor);
void tarn_survey_free(TarnSurvey *survey);
