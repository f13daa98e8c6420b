// The inspector: the components of the selection, built from their field tables.
#pragma once

#include "shell/tool.h"
#include "tools/inspector/survey.h"

typedef struct TarnInspectorSettings {
    TARN_ARRAY(TarnString) folded;
} TarnInspectorSettings;

typedef struct TarnInspector {
    TarnToolContext *context;
    TarnSurvey survey;
    bool wants_add_component;
} TarnInspector;

extern const TarnTool tarn_inspector_tool;

// A section for each shared component, and for each missing one.
void tarn_inspector_draw_components(TarnInspector *inspector);
void tarn_inspector_draw_add_component(TarnInspector *inspector);
// A tinted box of wrapped text.
void tarn_inspector_notice(TarnUi *ui, const char *id, TarnSeverity severity, const char *text);
