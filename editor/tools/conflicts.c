// The Conflicts panel: what a merge could not decide, with a choice of ours or theirs. It opens by itself.
#include "command/history.h"
#include "project/assets/database.h"
#include "project/merge/outline.h"
#include "shell/dialog.h"
#include "shell/tool.h"

#define ROW_HEIGHT 30

typedef struct ConflictsPanel {
    TarnJsonDocument listing;
    TarnId listed_revision;
    uint64_t checked_world;
} ConflictsPanel;

extern const TarnTool tarn_conflicts_tool;

static const TarnJson *list_conflicts(TarnToolContext *context, bool with_files) {
    ConflictsPanel *panel = context->state;
    tarn_json_free(&panel->listing);
    tarn_editor_execute_text(context->editor, "conflict.list", with_files ? "{\"files\": true}" : NULL, &panel->listing,
                             NULL);
    return tarn_json_member(panel->listing.root, "conflicts");
}

static void show_when_a_scene_has_conflicts(TarnToolContext *context) {
    ConflictsPanel *panel = context->state;
    if (panel->checked_world != tarn_editor_world_serial(context->editor) &&
        tarn_editor_mode(context->editor) == TARN_MODE_EDIT) {
        panel->checked_world = tarn_editor_world_serial(context->editor);
        panel->listed_revision = (TarnId){0};
        if (tarn_json_count(list_conflicts(context, false)) > 0) {
            tarn_tool_show(context->editor, &tarn_conflicts_tool);
        }
    }
}

static const char *describe_side(TarnToolContext *context, TarnArena *arena, const TarnJson *conflict,
                                 const char *side) {
    const TarnJson *value = tarn_json_member(conflict, side);
    const char *field = tarn_json_member(conflict, "field")->string;
    if (!field[0]) {
        return value ? "keep it" : "delete it";
    }
    TarnId id;
    TarnWorld *world = tarn_editor_edited_world(context->editor);
    if (tarn_id_parse(tarn_json_string(value, ""), &id) && !tarn_entity_is_null(tarn_entity_by_id(world, id))) {
        return tarn_entity_name(world, tarn_entity_by_id(world, id));
    }
    return value                              ? tarn_json_brief(arena, value)
           : tarn_text_equal(field, "parent") ? "the top"
                                              : "none, or the default";
}

static void draw_conflict(TarnToolContext *context, const TarnJson *conflict) {
    static const char *const sides[] = {"ours", "theirs"};
    static const char *const titles[] = {"Ours", "Theirs"};
    TarnUi *ui = context->ui;
    TarnArena arena = {0};
    const TarnJson *file = tarn_json_member(conflict, "file");
    const char *field = tarn_json_member(conflict, "field")->string;
    tarn_ui_begin_row(ui);
    tarn_ui_next_width(ui, TARN_UI_FILL);
    tarn_ui_label(ui, "subject",
                  tarn_ui_format(ui, "%s%s%s", (file ? file : tarn_json_member(conflict, "name"))->string,
                                 field[0] ? ": " : "", field));
    for (int i = 0; i < 2; i++) {
        tarn_ui_next_width(ui, TARN_UI_FILL);
        if (tarn_ui_button(
                ui, sides[i],
                tarn_ui_format(ui, "%s: %s", titles[i], describe_side(context, &arena, conflict, sides[i])))) {
            TarnRequest request = tarn_request_begin(context->editor, "conflict.resolve");
            tarn_json_write_string(&request.parameters, "take", sides[i]);
            tarn_json_write_value(&request.parameters, file ? "file" : "entity",
                                  file ? file : tarn_json_member(conflict, "entity"));
            tarn_json_write_value(&request.parameters, "index", tarn_json_member(conflict, "index"));
            tarn_shell_send(&request, NULL);
        }
    }
    tarn_ui_end_row(ui);
    tarn_arena_free(&arena);
}

static void draw_conflicts(TarnToolContext *context) {
    ConflictsPanel *panel = context->state;
    TarnUi *ui = context->ui;
    // Listing reads every .meta file, so it waits for a finished step and does not follow each frame of a drag.
    TarnId revision = {1 + tarn_history_position(context->editor) +
                           ((uint64_t)tarn_history_memory(context->editor) << 24),
                       tarn_asset_database_revision(tarn_editor_asset_database(context->editor))};
    if (!tarn_id_equal(panel->listed_revision, revision)) {
        panel->listed_revision = revision;
        list_conflicts(context, true);
    }
    const TarnJson *conflicts = tarn_json_member(panel->listing.root, "conflicts");
    if (tarn_json_count(conflicts) == 0) {
        tarn_dialog_note(ui, "none", TARN_LOG_DEBUG,
                         "No merge conflicts in the open scene, the settings or the assets.");
        return;
    }
    tarn_dialog_note(ui, "note", TARN_LOG_WARNING,
                     "The merge could not decide these. Choose a side for each, and save.");
    TarnUiRange range = tarn_ui_begin_list(ui, "list", conflicts->count, ROW_HEIGHT);
    for (uint32_t row = range.first; row < range.end; row++) {
        tarn_ui_push_id(ui, tarn_ui_format(ui, "%u", row));
        draw_conflict(context, &conflicts->items[row]);
        tarn_ui_pop_id(ui);
    }
    tarn_ui_end_list(ui);
}

static void destroy_panel(TarnToolContext *context) {
    tarn_json_free(&((ConflictsPanel *)context->state)->listing);
}

TARN_TOOL(tarn_conflicts_tool, .name = "conflicts", .title = "Conflicts", .icon = TARN_ICON_WARNING,
          .place = TARN_PLACE_BOTTOM, .order = 200, .starts_closed = true, .no_scroll = true,
          .state_size = sizeof(ConflictsPanel), .destroy = destroy_panel, .draw = draw_conflicts,
          .update = show_when_a_scene_has_conflicts);
