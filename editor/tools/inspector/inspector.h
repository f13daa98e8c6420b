// The inspector: the components of the selection, built from their field tables.
#pragma once

#include "shell/tool.h"
#include "tools/inspector/survey.h"

typedef struct TarnInspectorSettings {
    TARN_ARRAY(TarnString) folded;
} TarnInspectorSettings;

// A command on an instance. It can replace every entity, so it waits for the end of the panel.
typedef struct TarnPrefabRequest {
    const char *method; // NULL for none
    TarnEntity entity;
    const TarnComponent *component;
    const TarnField *field;
    TarnAssetRef level;
} TarnPrefabRequest;

typedef struct TarnInspector {
    TarnToolContext *context;
    TarnSurvey survey;
    TarnPrefabRequest pending;
    bool wants_add_component;
    TarnBuffer script_name;
    const char *added; // the type whose section is to be scrolled to; interned
    bool shows_end_of_added;
} TarnInspector;

extern const TarnTool tarn_inspector_tool;

// A section for each shared component, and for each missing one.
void tarn_inspector_draw_components(TarnInspector *inspector);
void tarn_inspector_draw_add_component(TarnInspector *inspector);
// The popup that names a script, and adds it to the selection. That can replace every component type.
void tarn_inspector_draw_new_script(TarnInspector *inspector, bool opens);
// Edit Script for an open menu, if the component is a script.
void tarn_inspector_script_items(const TarnInspector *inspector, const TarnComponent *component);
// A tinted box of wrapped text.
void tarn_inspector_notice(TarnUi *ui, const char *id, TarnSeverity severity, const char *text);

void tarn_inspector_draw_instance(TarnInspector *inspector);
// In these three, a NULL field stands for all of the component.
const TarnOverride *tarn_inspector_override(const TarnInspector *inspector, const TarnComponent *component,
                                            const TarnField *field);
void tarn_inspector_revert(TarnInspector *inspector, const TarnComponent *component, const TarnField *field);
// Apply and Revert for an open menu, if the entity is part of an instance.
void tarn_inspector_override_items(TarnInspector *inspector, const TarnComponent *component, const TarnField *field);
void tarn_inspector_send_pending(TarnInspector *inspector);
