// The tool, and what it shows of the entity itself.
#include "tools/inspector/inspector.h"

#include "command/play.h"
#include "shell/action.h"
#include "tools/entity_look.h"

#include <tarn/game.h>

void tarn_inspector_notice(TarnUi *ui, const char *id, TarnSeverity severity, const char *text) {
    TarnRgba color = severity == TARN_LOG_INFO ? tarn_ui_theme(ui)->text_dim : tarn_ui_severity_color(ui, severity);
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, 8, 5);
    tarn_ui_set_background(ui, tarn_rgba_fade(color, 0.1f), tarn_ui_theme(ui)->radius);
    tarn_ui_styled_label(ui, id, text, (TarnUiLabel){.role = TARN_UI_SMALL, .color = color, .wrap = true});
    tarn_ui_end_column(ui);
}

static void rename_selection(TarnEditor *editor, const char *name) {
    uint32_t count = 0;
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    TarnRequest request = tarn_request_begin(editor, count == 1 ? "entity.rename" : "entity.rename_all");
    if (count == 1) {
        tarn_request_entity(&request, "entity", selection[0]);
    } else {
        tarn_request_selection(&request);
    }
    tarn_json_write_string(&request.parameters, "name", name);
    tarn_shell_send(&request, NULL);
}

static void draw_name(TarnInspector *inspector) {
    TarnUi *ui = inspector->context->ui;
    TarnEditor *editor = inspector->context->editor;
    const TarnWorld *world = tarn_editor_world(editor);
    const TarnSurvey *survey = &inspector->survey;
    tarn_ui_begin_row(ui);
    bool enabled = tarn_entity_is_enabled(world, survey->active);
    tarn_ui_next_mixed(ui, survey->enabled_differs);
    if (tarn_ui_checkbox(ui, "enabled", NULL, &enabled).committed) {
        TarnRequest request = tarn_request_begin(editor, "entity.set_enabled");
        tarn_request_selection(&request);
        tarn_json_write_bool(&request.parameters, "enabled", enabled);
        tarn_shell_send(&request, NULL);
    }
    tarn_ui_tooltip(ui, "Enabled\nA disabled entity and its children are neither drawn nor simulated.");
    const char *name = tarn_entity_name(world, survey->active);
    TarnIcon icon = survey->count == 1 ? tarn_entity_icon(world, survey->active) : TARN_ICON_DUPLICATE;
    tarn_ui_next_mixed(ui, survey->names_differ);
    if (tarn_ui_text_field(ui, "name", &name, (TarnUiTextOptions){.icon = icon}).committed && name[0]) {
        rename_selection(editor, name);
    }
    TarnIdText id = tarn_id_text(tarn_entity_id(world, survey->active));
    if (survey->count > 1) {
        tarn_ui_styled_label(ui, "count", tarn_ui_format(ui, "%u entities", survey->count), (TarnUiLabel){.dim = true});
    } else if (tarn_ui_icon_button(ui, "copy_id", TARN_ICON_COPY, tarn_ui_format(ui, "Copy its id\n%s", id.text))) {
        tarn_ui_set_clipboard(ui, id.text);
    }
    tarn_ui_end_row(ui);
}

static void draw_keep(TarnInspector *inspector) {
    TarnUi *ui = inspector->context->ui;
    TarnEditor *editor = inspector->context->editor;
    TarnId id = tarn_entity_id(tarn_editor_world(editor), inspector->survey.active);
    bool is_in_scene = !tarn_entity_is_null(tarn_entity_by_id(tarn_editor_edited_world(editor), id));
    const char *scene = tarn_game_scene(tarn_editor_world(editor)).path;
    // Only its file knows what another scene has, so there the command decides.
    bool is_elsewhere = scene && !tarn_text_equal(scene, tarn_editor_scene_path(editor));
    bool can_keep = is_in_scene || is_elsewhere;
    bool is_kept = tarn_editor_keeps(editor, id, NULL);
    tarn_ui_begin_row(ui);
    tarn_ui_next_enabled(ui, can_keep);
    TarnUiButtonStyle style = {
        .icon = is_kept ? TARN_ICON_CHECK : TARN_ICON_SAVE,
        .tooltip = "Gives the scene all values, as they are now, when Play stops.\nA component's menu keeps it alone."};
    if (tarn_ui_styled_button(ui, "keep", is_kept ? "Keep Again" : "Keep Values", style)) {
        tarn_action_run(inspector->context->shell, "play.keep");
    }
    const char *note = !can_keep ? "Made in Play: copy it instead"
                       : is_kept ? "Kept for after Stop"
                                 : "Changes end at Stop";
    tarn_ui_styled_label(ui, "kept", note, (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    tarn_ui_end_row(ui);
}

static void draw_inspector(TarnToolContext *context) {
    TarnInspector *inspector = context->state;
    const TarnSurvey *survey = &inspector->survey;
    if (!tarn_survey_update(&inspector->survey, context->editor)) {
        tarn_shell_request_frame(context->shell);
    }
    if (survey->count == 0) {
        inspector->wants_add_component = false;
        tarn_ui_placeholder(context->ui, "empty", TARN_ICON_SELECT, "Select an entity to see its components");
        return;
    }
    draw_name(inspector);
    if (tarn_editor_mode(context->editor) != TARN_MODE_EDIT) {
        draw_keep(inspector);
    }
    if (survey->count == 1) {
        tarn_inspector_draw_instance(inspector);
    }
    tarn_inspector_draw_components(inspector);
    if (survey->has_unshared) {
        tarn_inspector_notice(context->ui, "unshared", TARN_LOG_INFO,
                              "Components that only some of these entities have are not shown.");
    }
    tarn_inspector_draw_add_component(inspector);
    tarn_inspector_send_pending(inspector);
}

static void init_inspector(TarnToolContext *context) {
    ((TarnInspector *)context->state)->context = context;
}

static void destroy_inspector(TarnToolContext *context) {
    TarnInspector *inspector = context->state;
    tarn_survey_free(&inspector->survey);
    tarn_buffer_free(&inspector->script_name);
}

static const TarnField settings_fields[] = {
    TARN_LIST_FIELD(TarnInspectorSettings, folded, "The components whose sections are folded."), {0}};
static const TarnStruct settings_type = {
    .name = "inspector", .size = sizeof(TarnInspectorSettings), .fields = settings_fields};

TARN_TOOL(tarn_inspector_tool, .name = "inspector", .title = "Inspector", .icon = TARN_ICON_SLIDERS,
          .place = TARN_PLACE_RIGHT, .settings = &settings_type, .state_size = sizeof(TarnInspector),
          .init = init_inspector, .destroy = destroy_inspector, .draw = draw_inspector);

static const char *needs_selection(TarnEditor *editor) {
    uint32_t count = 0;
    tarn_editor_selection(editor, &count);
    return count > 0 ? NULL : "nothing is selected";
}

static bool ask_for_component(TarnCall *call) {
    TarnInspector *inspector = tarn_tool_context(call->editor, &tarn_inspector_tool)->state;
    inspector->wants_add_component = true;
    tarn_tool_show(call->editor, &tarn_inspector_tool);
    return true;
}

TARN_COMMAND(
    ask_for_component, .name = "inspector.ask_for_component", .title = "Add Component", .unavailable = needs_selection,
    .help = "Opens the list from which a person adds a component to the selection. A program uses component.add.");
TARN_ACTION(add_component, .name = "edit.add_component", .title = "Add Component…", .icon = TARN_ICON_COMPONENT,
            .menu = "Edit", .order = 410, .shortcut = "Ctrl+K", .command = "inspector.ask_for_component");
