// The tool: its rows, their selection, keys and menus.
#include "tools/hierarchy/hierarchy.h"

#include "command/visibility.h"
#include "core/path.h"
#include "ecs/scene_entity.h"
#include "scene/prefab.h"
#include "shell/action.h"
#include "tools/create_menu.h"
#include "tools/entity_look.h"

TarnHierarchyPanel *tarn_hierarchy_panel(TarnEditor *editor) {
    return tarn_tool_context(editor, &tarn_hierarchy_tool)->state;
}

static TarnId active_id(TarnEditor *editor, uint32_t *count) {
    const TarnEntity *selection = tarn_editor_selection(editor, count);
    return *count > 0 ? tarn_entity_id(tarn_editor_world(editor), selection[*count - 1]) : (TarnId){0};
}

// Reveals a selection that was made elsewhere, unless it is everything.
static void follow_selection(TarnHierarchyPanel *panel) {
    TarnEditor *editor = panel->context->editor;
    const TarnWorld *world = tarn_editor_world(editor);
    uint32_t count = 0;
    TarnId active = active_id(editor, &count);
    if (count > 0 && !tarn_id_equal(active, panel->settings->revealed.id)) {
        if (count == 1 || count < tarn_world_scene_entity_count(world)) {
            tarn_hierarchy_reveal(panel, tarn_entity_by_id(world, active));
            panel->anchor = active;
        }
    } else if (count > 0 && !panel->had_selection && tarn_id_is_null(panel->cursor)) {
        // The project has just been reopened, with its folds as they were left.
        panel->cursor = panel->anchor = active;
        panel->cursor_row = tarn_hierarchy_row_of(panel, active);
        panel->scrolls_to_cursor = true;
    }
    if (count > 0 || panel->had_selection) {
        panel->settings->revealed.id = active;
    }
    panel->had_selection = count > 0;
}

// With Shift, the rows from the anchor; with Ctrl, on top of the selection.
static void select_row(TarnHierarchyPanel *panel, uint32_t index, uint32_t modifiers) {
    TarnEditor *editor = panel->context->editor;
    uint32_t anchor = modifiers & TARN_UI_SHIFT ? tarn_hierarchy_row_of(panel, panel->anchor) : TARN_NO_ROW;
    TarnRequest request = tarn_request_begin(editor, "selection.set");
    tarn_json_begin_array(&request.parameters, "entities");
    for (uint32_t i = anchor; anchor != TARN_NO_ROW && i != index; i = i < index ? i + 1 : i - 1) {
        if (panel->rows.items[i].matches) {
            tarn_request_entity(&request, NULL, panel->rows.items[i].entity);
        }
    }
    tarn_request_entity(&request, NULL, panel->rows.items[index].entity);
    tarn_json_end_array(&request.parameters);
    if (modifiers & TARN_UI_CTRL) {
        tarn_json_write_string(&request.parameters, "mode", anchor == TARN_NO_ROW ? "toggle" : "add");
    }
    tarn_shell_send(&request, NULL);
    panel->cursor = tarn_entity_id(tarn_editor_world(editor), panel->rows.items[index].entity);
    panel->cursor_row = index;
    panel->anchor = anchor == TARN_NO_ROW ? panel->cursor : panel->anchor;
    uint32_t count = 0;
    panel->settings->revealed.id = active_id(editor, &count);
}

static void frame_selection(TarnEditor *editor) {
    TarnRequest request = tarn_request_begin(editor, "viewport.frame");
    tarn_shell_send(&request, NULL);
}

static void handle_keys(TarnHierarchyPanel *panel) {
    TarnUi *ui = panel->context->ui;
    TarnEditor *editor = panel->context->editor;
    uint32_t index = panel->cursor_row;
    if (tarn_ui_list_keys(ui, &index)) {
        select_row(panel, index, tarn_ui_modifiers(ui) & TARN_UI_SHIFT);
    }
    if (!tarn_ui_list_focused(ui) || index == TARN_NO_ROW) {
        return;
    }
    TarnHierarchyRow row = panel->rows.items[index];
    const TarnWorld *world = tarn_editor_world(editor);
    bool deep = tarn_ui_modifiers(ui) == TARN_UI_ALT;
    uint32_t next = TARN_NO_ROW;
    if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_RIGHT, deep ? TARN_UI_ALT : 0})) {
        next = row.open && !deep ? index + 1 : next;
        tarn_hierarchy_fold(panel, &row.entity, 1, true, deep);
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_LEFT, deep ? TARN_UI_ALT : 0})) {
        if (row.open && panel->search.size == 0) {
            tarn_hierarchy_fold(panel, &row.entity, 1, false, deep);
        } else {
            next = tarn_hierarchy_row_of(panel, tarn_entity_id(world, tarn_entity_parent(world, row.entity)));
        }
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_RETURN, 0})) {
        frame_selection(editor);
    }
    if (next != TARN_NO_ROW) {
        select_row(panel, next, 0);
        tarn_ui_list_reveal(ui, next);
    }
}

// On a selected row, a button acts on the whole selection.
static void toggle_mark(TarnEditor *editor, TarnEntity entity, TarnEditorMark mark) {
    TarnRequest request = tarn_request_begin(editor, mark == TARN_MARK_HIDDEN ? "entity.hide" : "entity.lock");
    if (tarn_editor_is_selected(editor, entity)) {
        tarn_request_selection(&request);
    } else {
        tarn_request_entities(&request, "entities", &entity, 1);
    }
    tarn_json_write_bool(&request.parameters, mark == TARN_MARK_HIDDEN ? "hidden" : "locked",
                         !tarn_editor_is_marked(editor, entity, mark));
    tarn_shell_send(&request, NULL);
}

// A line, and then the actions, which end with NULL.
static void draw_actions(TarnShell *shell, const char *const *names) {
    tarn_ui_separator(tarn_shell_ui(shell));
    for (; *names; names++) {
        tarn_action_menu_item(shell, *names);
    }
}

static void draw_row_menu(const TarnHierarchyPanel *panel, TarnEntity entity) {
    TarnShell *shell = panel->context->shell;
    TarnUi *ui = panel->context->ui;
    if (!tarn_ui_begin_context_menu(ui, "menu")) {
        return;
    }
    if (tarn_ui_begin_menu(ui, "create", "Create Child", TARN_ICON_PLUS)) {
        tarn_create_menu_items(ui, panel->context->editor, entity);
        tarn_ui_end_menu(ui);
    }
    tarn_action_menu_item(shell, "edit.add_component");
    draw_actions(shell, (const char *[]){"edit.cut", "edit.copy", "edit.paste", "edit.paste_as_child", NULL});
    draw_actions(shell, (const char *[]){"edit.rename", "edit.duplicate", "edit.delete", NULL});
    draw_actions(shell, (const char *[]){"edit.hide", "edit.lock", NULL});
    draw_actions(shell, (const char *[]){"edit.create_prefab", "edit.open_prefab", "edit.unpack", NULL});
    tarn_ui_end_popup(ui);
}

// For the last widget, which stands for the top of the scene.
static void act_as_scene(TarnHierarchyPanel *panel, const char *menu) {
    TarnToolContext *context = panel->context;
    if (tarn_ui_last(context->ui).clicked[TARN_UI_LEFT] && tarn_ui_modifiers(context->ui) == 0 &&
        panel->had_selection) {
        tarn_action_run(context->shell, "edit.deselect");
    }
    tarn_hierarchy_take_drops(panel, NULL);
    if (tarn_ui_begin_context_menu(context->ui, menu)) {
        tarn_create_menu_items(context->ui, context->editor, TARN_NO_ENTITY);
        draw_actions(context->shell, (const char *[]){"edit.paste", NULL});
        draw_actions(context->shell, (const char *[]){"hierarchy.unfold_all", "hierarchy.fold_all", "edit.show_all",
                                                      "edit.unlock_all", NULL});
        tarn_ui_end_popup(context->ui);
    }
}

static TarnUiItem describe_row(const TarnHierarchyPanel *panel, const TarnHierarchyRow *row, TarnId id) {
    TarnUi *ui = panel->context->ui;
    TarnEditor *editor = panel->context->editor;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    const TarnWorld *world = tarn_editor_world(editor);
    bool hidden = tarn_editor_is_marked(editor, row->entity, TARN_MARK_HIDDEN);
    bool locked = tarn_editor_is_marked(editor, row->entity, TARN_MARK_LOCKED);
    TarnUiItem item = {
        .label = tarn_entity_name(world, row->entity),
        .detail = tarn_ui_format(ui, "%.6s", tarn_id_text(id).text),
        .icon = tarn_entity_icon(world, row->entity),
        .selected = tarn_editor_is_selected(editor, row->entity),
        .dim =
            !row->matches || !tarn_entity_is_active(world, row->entity) || tarn_editor_is_hidden(editor, row->entity),
        .renaming = tarn_id_equal(id, panel->renaming),
        .in_tree = true,
        .has_children = panel->search.size == 0 && tarn_entity_child_count(world, row->entity) > 0,
        .open = row->open,
        .depth = row->depth,
        .buttons = {
            {"lock", locked ? TARN_ICON_LOCK : TARN_ICON_UNLOCK, locked ? "Unlock" : "Lock against picking", locked},
            {"hide", hidden ? TARN_ICON_EYE_OFF : TARN_ICON_EYE, hidden ? "Show" : "Hide in the editor", hidden}}};
    item.icon_color = tarn_icon_tint(item.icon);

    // Play's world has no links to prefabs.
    const TarnWorld *edited = tarn_editor_edited_world(editor);
    TarnEntity original = tarn_entity_by_id(edited, id);
    const TarnPrefabInstance *instance = tarn_get(edited, original, TarnPrefabInstance);
    if (instance) {
        item.icon = tarn_entity_icon(edited, original);
        item.color = item.icon_color = instance->missing ? theme->error : theme->accent_text;
    } else if (tarn_has(edited, original, TarnPrefabMember)) {
        item.color = tarn_rgba_mix(theme->accent_text, theme->text, 0.45f);
    }
    return item;
}

// Returns whether the keyboard should go back to the list.
static bool draw_row(TarnHierarchyPanel *panel, uint32_t index) {
    TarnUi *ui = panel->context->ui;
    TarnEditor *editor = panel->context->editor;
    TarnHierarchyRow row = panel->rows.items[index];
    if (!tarn_entity_is_alive(tarn_editor_world(editor), row.entity)) {
        tarn_ui_space(ui, 1);
        return false;
    }
    TarnId id = tarn_entity_id(tarn_editor_world(editor), row.entity);
    TarnUiItemEvents events = tarn_ui_item(ui, tarn_id_text(id).text, describe_row(panel, &row, id));
    if (events.select) {
        select_row(panel, index, tarn_ui_modifiers(ui));
    }
    if (events.activate) {
        frame_selection(editor);
    }
    if (events.toggle) {
        tarn_hierarchy_fold(panel, &row.entity, 1, !row.open, tarn_ui_modifiers(ui) & TARN_UI_ALT);
    }
    if (events.buttons[0] || events.buttons[1]) {
        toggle_mark(editor, row.entity, events.buttons[0] ? TARN_MARK_LOCKED : TARN_MARK_HIDDEN);
    }
    if (events.new_name && events.new_name[0]) {
        TarnRequest request = tarn_request_begin(editor, "entity.rename");
        tarn_request_entity(&request, "entity", row.entity);
        tarn_json_write_string(&request.parameters, "name", events.new_name);
        tarn_shell_send(&request, NULL);
    }
    panel->renaming = events.rename_ended ? (TarnId){0} : panel->renaming;
    tarn_hierarchy_drag_row(panel, row.entity);
    tarn_hierarchy_take_drops(panel, &row);
    draw_row_menu(panel, row.entity);
    return events.rename_ended;
}

static void keep_renamed_row_in_view(TarnHierarchyPanel *panel) {
    TarnEntity entity = tarn_entity_by_id(tarn_editor_world(panel->context->editor), panel->renaming);
    if (tarn_entity_is_null(entity)) {
        panel->renaming = (TarnId){0};
        return;
    }
    if (tarn_hierarchy_row_of(panel, panel->renaming) == TARN_NO_ROW) {
        tarn_buffer_free(&panel->search);
    }
    tarn_hierarchy_reveal(panel, entity);
}

static void draw_rows(TarnHierarchyPanel *panel) {
    TarnUi *ui = panel->context->ui;
    TarnUiRange range = tarn_ui_begin_list(ui, "rows", panel->rows.count, 0);
    if (panel->scrolls_to_cursor) {
        tarn_ui_list_reveal(ui, panel->cursor_row);
    }
    handle_keys(panel);
    bool refocus = false;
    for (uint32_t index = range.first; index < range.end; index++) {
        refocus |= draw_row(panel, index);
    }
    tarn_ui_end_list(ui);
    TarnRect rect = tarn_ui_last(ui).rect;
    // A list that has only just appeared does not have its real height yet.
    panel->scrolls_to_cursor &= rect.height != panel->list_height;
    panel->list_height = rect.height;
    act_as_scene(panel, "menu");
    if (refocus) {
        tarn_ui_focus(ui, "rows");
    }
    if (panel->rows.count == 0) {
        rect.height = tarn_min(rect.height, 80);
        tarn_ui_draw_text(ui, rect, panel->search.size > 0 ? "Nothing matches" : "Press + or drop a model here",
                          (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
    }
}

static void draw_toolbar(TarnHierarchyPanel *panel) {
    TarnUi *ui = panel->context->ui;
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 6, 5);
    if (tarn_ui_styled_button(ui, "create", NULL,
                              (TarnUiButtonStyle){.icon = TARN_ICON_PLUS, .arrow = true, .tooltip = "Create"})) {
        tarn_ui_open_popup(ui, "create/menu", TARN_UI_BELOW_LAST);
    }
    if (tarn_ui_begin_popup(ui, "create/menu")) {
        tarn_create_menu_items(ui, panel->context->editor, TARN_NO_ENTITY);
        tarn_ui_end_popup(ui);
    }
    if (tarn_ui_search_box(ui, "search", &panel->search, "Name, id or t:Component") && panel->search.size == 0) {
        // What was found and selected stays in view.
        panel->settings->revealed.id = (TarnId){0};
    }
    tarn_ui_end_row(ui);
}

static void draw_scene_row(TarnHierarchyPanel *panel) {
    TarnUi *ui = panel->context->ui;
    TarnEditor *editor = panel->context->editor;
    const char *path = tarn_editor_scene_path(editor);
    uint32_t count = tarn_world_scene_entity_count(tarn_editor_world(editor));
    const char *name = path ? tarn_path_stem(tarn_ui_arena(ui), path) : "Untitled";
    TarnUiItem item = {.label = tarn_ui_format(ui, "%s%s", name, tarn_editor_is_modified(editor) ? "*" : ""),
                       .badge = panel->search.size > 0 ? tarn_ui_format(ui, "%u of %u", panel->match_count, count)
                                                       : tarn_ui_format(ui, "%u", count),
                       .icon = TARN_ICON_SCENE,
                       .color = tarn_ui_theme(ui)->text_dim};
    tarn_ui_item(ui, "scene", item);
    act_as_scene(panel, "scene/menu");
}

static void draw_hierarchy(TarnToolContext *context) {
    TarnHierarchyPanel *panel = context->state;
    tarn_ui_next_height(context->ui, TARN_UI_FILL);
    tarn_ui_begin_column(context->ui);
    tarn_ui_set_gap(context->ui, 0);
    draw_toolbar(panel);
    tarn_hierarchy_update_rows(panel);
    follow_selection(panel);
    keep_renamed_row_in_view(panel);
    draw_scene_row(panel);
    draw_rows(panel);
    tarn_ui_end_column(context->ui);
}

static void init_hierarchy(TarnToolContext *context) {
    *(TarnHierarchyPanel *)context->state =
        (TarnHierarchyPanel){.context = context, .settings = context->settings, .cursor_row = TARN_NO_ROW};
}

static void destroy_hierarchy(TarnToolContext *context) {
    TarnHierarchyPanel *panel = context->state;
    tarn_buffer_free(&panel->search);
    tarn_map_free(&panel->folds);
    tarn_map_free(&panel->dragged);
    tarn_array_free(&panel->rows);
}

static const TarnField settings_fields[] = {
    TARN_LIST_FIELD(TarnHierarchySettings, folded, "Entities whose children are not shown."),
    TARN_LIST_FIELD(TarnHierarchySettings, unfolded, "Instances whose children are shown."),
    TARN_FIELD(TarnHierarchySettings, revealed, "The selected entity that the rows were last unfolded for.",
               .hidden = true),
    {0}};
static const TarnStruct settings_type = {
    .name = "hierarchy", .size = sizeof(TarnHierarchySettings), .fields = settings_fields};

TARN_TOOL(tarn_hierarchy_tool, .name = "hierarchy", .title = "Hierarchy", .icon = TARN_ICON_HIERARCHY,
          .place = TARN_PLACE_LEFT, .no_padding = true, .no_scroll = true, .settings = &settings_type,
          .state_size = sizeof(TarnHierarchyPanel), .init = init_hierarchy, .destroy = destroy_hierarchy,
          .draw = draw_hierarchy);
