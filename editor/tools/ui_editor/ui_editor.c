// The UI editor: the open scene's canvases, or the open prefab's, drawn by the game's own code.
#include "tools/ui_editor/ui_editor.h"

#include "command/history.h"
#include "command/set_aside.h"
#include "command/visibility.h"
#include "ecs/module.h"
#include "shell/action.h"
#include "tools/entity_editor/entity_editor.h"
#include "tools/viewport/viewport.h"

#define PALETTE_WIDTH 140.0f

static void list_canvases(TarnUiEditor *panel) {
    uint64_t serial = tarn_editor_world_serial(panel->editor);
    uint64_t structure = tarn_world_structure_revision(panel->world);
    if (serial == panel->canvases_key[0] && structure == panel->canvases_key[1]) {
        return;
    }
    panel->canvases_key[0] = serial;
    panel->canvases_key[1] = structure;
    panel->canvases.count = 0;
    TARN_EACH_IN_SCENE(entity, panel->world) {
        if (tarn_has(panel->world, entity, TarnGuiCanvas)) {
            tarn_array_push(&panel->canvases, entity);
        }
    }
}

// That of the selection, or else the last one's. Selecting what holds a screen, as a pause menu does, counts too.
static TarnEntity follow_screen(TarnUiEditor *panel) {
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(panel->editor, &count);
    TarnEntity screen = count > 0 ? tarn_gui_canvas_of(panel->world, selection[count - 1]) : TARN_NO_ENTITY;
    for (uint32_t i = 0; count > 0 && i < panel->canvases.count && tarn_entity_is_null(screen); i++) {
        screen = tarn_entity_is_within(panel->world, panel->canvases.items[i], selection[count - 1])
                     ? panel->canvases.items[i]
                     : screen;
    }
    screen = tarn_entity_is_null(screen) ? tarn_entity_by_id(panel->world, panel->screen) : screen;
    if (!tarn_has(panel->world, screen, TarnGuiCanvas)) {
        screen = panel->canvases.count > 0 ? panel->canvases.items[0] : TARN_NO_ENTITY;
    }
    panel->screen = tarn_entity_id(panel->world, screen);
    return screen;
}

static void list_chosen(TarnUiEditor *panel) {
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(panel->editor, &count);
    panel->chosen.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const TarnGuiNode *node = tarn_gui_tree_find(&panel->tree, selection[i]);
        const TarnGuiNode *above = node ? tarn_gui_parent(&panel->tree, node) : NULL;
        while (above && tarn_gui_parent(&panel->tree, above) &&
               !tarn_editor_is_selected(panel->editor, above->entity)) {
            above = tarn_gui_parent(&panel->tree, above);
        }
        if (above && !tarn_gui_parent(&panel->tree, above) && !tarn_editor_is_locked(panel->editor, selection[i])) {
            tarn_array_push(&panel->chosen, selection[i]);
        }
    }
}

void tarn_ui_editor_refresh(TarnUiEditor *panel) {
    panel->world = tarn_editor_world(panel->editor);
    list_canvases(panel);
    TarnEntity screen = follow_screen(panel);
    bool is_loose = tarn_entity_is_null(screen) && tarn_editor_edits_prefab(panel->editor) &&
                    tarn_has(panel->world, tarn_entity_first_child(panel->world, TARN_NO_ENTITY), TarnGuiElement);
    bool is_alone =
        !tarn_entity_is_null(screen) && (panel->settings->alone || !tarn_entity_is_active(panel->world, screen));
    if (is_loose || is_alone) {
        tarn_gui_tree_build_one(&panel->tree, panel->world, panel->settings->resolution, screen);
    } else {
        tarn_gui_tree_build(&panel->tree, panel->world, panel->settings->resolution);
    }
    list_chosen(panel);
}

TarnUiEditor *tarn_ui_editor(TarnEditor *editor) {
    TarnUiEditor *panel = tarn_tool_context(editor, &tarn_ui_editor_tool)->state;
    tarn_ui_editor_refresh(panel);
    return panel;
}

const TarnGuiNode *tarn_ui_editor_active(const TarnUiEditor *panel) {
    return panel->chosen.count ? tarn_gui_tree_find(&panel->tree, panel->chosen.items[panel->chosen.count - 1]) : NULL;
}

void tarn_request_vec2(TarnRequest *request, const char *key, TarnVec2 vector) {
    tarn_json_write_floats(&request->parameters, key, (const float[]){vector.x, vector.y}, 2);
}

TarnRequest tarn_ui_editor_request(const TarnUiEditor *panel, const char *method) {
    TarnRequest request = tarn_request_begin(panel->editor, method);
    tarn_request_vec2(&request, "size", panel->settings->resolution);
    return request;
}

TarnRequest tarn_ui_editor_request_chosen(const TarnUiEditor *panel, const char *method) {
    TarnRequest request = tarn_ui_editor_request(panel, method);
    tarn_request_entities(&request, "entities", panel->chosen.items, panel->chosen.count);
    return request;
}

static void draw_picture(TarnUiEditor *panel) {
    TarnUi *ui = panel->ui;
    TarnUiArea area = tarn_ui_area(ui, "view", "canvas", TARN_UI_TAKES_WHEEL | TARN_UI_TAKES_FOCUS);
    panel->rect = area.rect;
    if (tarn_rect_is_empty(area.rect)) {
        return;
    }
    panel->was_drawn = true;
    tarn_canvas_navigate(panel, &area);
    tarn_ui_editor_refresh(panel);
    bool hovers = tarn_ui_editor_take_drops(panel, area.pointer);
    tarn_canvas_pointer(panel, &area);
    tarn_ui_editor_refresh(panel);
    tarn_draw_push_clip(tarn_ui_draw_list(ui), area.rect);
    tarn_canvas_show(panel);
    tarn_canvas_draw_overlay(panel, &area);
    if (hovers) {
        tarn_canvas_draw_landing(panel,
                                 tarn_canvas_landing(panel, tarn_canvas_from_window(panel, area.pointer), false));
    }
    tarn_draw_pop_clip(tarn_ui_draw_list(ui));
    tarn_ui_editor_popups(panel);
}

static void begin_filling_column(TarnUi *ui) {
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
}

static void draw(TarnToolContext *context) {
    TarnUiEditor *panel = context->state;
    TarnUi *ui = context->ui;
    begin_filling_column(ui);
    tarn_prefab_bar(context->shell, false);
    tarn_ui_editor_refresh(panel);
    tarn_ui_editor_toolbar(panel);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    tarn_ui_next_width(ui, PALETTE_WIDTH);
    tarn_ui_editor_palette(panel);
    begin_filling_column(ui);
    draw_picture(panel);
    tarn_ui_editor_calls(panel);
    tarn_ui_end_column(ui);
    tarn_ui_end_row(ui);
    tarn_ui_end_column(ui);
}

// The game is played in the viewport, which is usually a tab behind this one.
static void update(TarnToolContext *context) {
    TarnUiEditor *panel = context->state;
    bool playing = tarn_editor_mode(context->editor) != TARN_MODE_EDIT;
    if (playing && !panel->was_playing) {
        panel->returns_after_play = panel->was_drawn && !tarn_tool_is_visible(context->editor, &tarn_viewport_tool);
    }
    if (playing != panel->was_playing && panel->returns_after_play) {
        tarn_tool_show(context->editor, playing ? &tarn_viewport_tool : &tarn_ui_editor_tool);
    }
    if (!panel->was_drawn) {
        tarn_canvas_cancel(panel);
    }
    panel->was_playing = playing;
    panel->was_drawn = false;
}

static void init(TarnToolContext *context) {
    *(TarnUiEditor *)context->state = (TarnUiEditor){.shell = context->shell,
                                                     .editor = context->editor,
                                                     .ui = context->ui,
                                                     .settings = context->settings,
                                                     .zoom = 1};
}

static void destroy(TarnToolContext *context) {
    TarnUiEditor *panel = context->state;
    tarn_array_free(&panel->canvases);
    tarn_array_free(&panel->chosen);
    tarn_gui_tree_free(&panel->tree);
    tarn_draw_free(&panel->list);
    if (panel->picture) {
        tarn_target_destroy(panel->picture);
    }
    if (panel->backdrop) {
        tarn_target_destroy(panel->backdrop);
    }
}

static void render(TarnToolContext *context) {
    tarn_canvas_render(tarn_ui_editor(context->editor));
}

static const TarnField settings_fields[] = {
    TARN_FIELD(TarnUiEditorSettings, resolution, "Of the previewed screen, in pixels.", .min = 16, .max = 16384),
    TARN_FIELD(TarnUiEditorSettings, zoom, "0 fits the screen into the panel.", .max = 8),
    TARN_FIELD(TarnUiEditorSettings, focus, "The share of the screen in the panel's middle.", .min = -4, .max = 5),
    TARN_FIELD(TarnUiEditorSettings, snap, "To neighbours and the grid."),
    TARN_FIELD(TarnUiEditorSettings, grid, "In the canvas's units.", .min = 1, .max = 256),
    TARN_FIELD(TarnUiEditorSettings, scene_behind, "Shows what the camera sees behind the UI."),
    TARN_FIELD(TarnUiEditorSettings, alone, "Shows only the canvas that is being worked on."),
    TARN_FIELD(TarnUiEditorSettings, presets_move, "An anchor preset also moves the element there."),
    {0},
};
static const TarnUiEditorSettings settings_defaults = {.resolution = {1280, 720},
                                                       .focus = {0.5f, 0.5f},
                                                       .snap = true,
                                                       .grid = 8,
                                                       .scene_behind = true,
                                                       .presets_move = true};
static const TarnStruct settings_type = {.name = "UiEditor",
                                         .size = sizeof(TarnUiEditorSettings),
                                         .defaults = &settings_defaults,
                                         .fields = settings_fields};

TARN_TOOL(tarn_ui_editor_tool, .name = "ui_editor", .title = "UI", .icon = TARN_ICON_WINDOW, .place = TARN_PLACE_CENTER,
          .order = 20, .starts_closed = true, .no_padding = true, .no_scroll = true, .settings = &settings_type,
          .state_size = sizeof(TarnUiEditor), .init = init, .destroy = destroy, .draw = draw, .update = update,
          .render = render);

// In a layout there is nowhere to move to but past a neighbour.
static void step_in_flow(TarnUiEditor *panel, const TarnGuiNode *node, TarnVec2 by) {
    const TarnGuiLayout *layout = tarn_gui_parent(&panel->tree, node)->layout;
    int64_t index = (by.x > 0) - (by.x < 0) +
                    ((by.y > 0) - (by.y < 0)) * (int64_t)(layout->flow == TARN_GUI_GRID ? layout->columns : 1);
    for (TarnEntity before = node->entity;
         !tarn_entity_is_null(before = tarn_entity_previous_sibling(panel->world, before));) {
        index++;
    }
    TarnRequest request = tarn_request_begin(panel->editor, "entity.reparent");
    tarn_request_entities(&request, "entities", &node->entity, 1);
    tarn_request_entity(&request, "parent", tarn_entity_parent(panel->world, node->entity));
    tarn_json_write_integer(&request.parameters, "index", index > 0 ? index : 0);
    tarn_shell_send(&request, NULL);
}

static bool nudge(TarnCall *call) {
    TarnUiEditor *panel = tarn_ui_editor(call->editor);
    const TarnGuiNode *node = tarn_ui_editor_active(panel);
    TarnVec2 by = tarn_call_vec2(call, "by", (TarnVec2){0, 0});
    if (node && tarn_element_is_in_flow(&panel->tree, node)) {
        step_in_flow(panel, node, by);
    } else if (node) {
        TarnRequest request = tarn_request_begin(call->editor, "game_ui.move");
        tarn_request_entities(&request, "entities", panel->chosen.items, panel->chosen.count);
        tarn_request_vec2(&request, "by", by);
        tarn_shell_send(&request, NULL);
    }
    return true;
}

TARN_COMMAND(
    nudge, .name = "ui_editor.nudge", .title = "Nudge", .flags = TARN_COMMAND_UNDOABLE,
    .help = "The UI editor's arrow keys: moves the selected elements, or takes one in a layout past its neighbour.",
    .parameters = {TARN_REQUIRED("by", VEC2, "Right and down, in the canvas's units.", .min = -1e6, .max = 1e6)});

#define NUDGE(id, text, key, by)                                                                                       \
    TARN_ACTION(nudge_##id, .name = "ui_editor.nudge_" #id, .title = "Nudge Element " text, .tool = "ui_editor",       \
                .shortcut = (key), .repeats = true, .command = "ui_editor.nudge", .parameters = "{'by': " by "}")

NUDGE(left, "Left", "Left", "[-1, 0]");
NUDGE(right, "Right", "Right", "[1, 0]");
NUDGE(up, "Up", "Up", "[0, -1]");
NUDGE(down, "Down", "Down", "[0, 1]");
NUDGE(far_left, "Far Left", "Shift+Left", "[-10, 0]");
NUDGE(far_right, "Far Right", "Shift+Right", "[10, 0]");
NUDGE(far_up, "Far Up", "Shift+Up", "[0, -10]");
NUDGE(far_down, "Far Down", "Shift+Down", "[0, 10]");
TARN_ACTION(fit, .name = "ui_editor.fit", .title = "Fit the Screen", .icon = TARN_ICON_FRAME, .tool = "ui_editor",
            .shortcut = "F", .command = "tool.set", .parameters = "{'tool': 'ui_editor', 'settings': {'zoom': 0}}");
