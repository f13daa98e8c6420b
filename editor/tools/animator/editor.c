// The Animator editor: its settings, its toolbar, and the arrangement of its parts.
#include "tools/animator/local.h"

#include "ecs/value.h"

#include <tarn/hierarchy.h>

#define PARAMETERS_WIDTH 200.0f
#define DETAILS_WIDTH 280.0f

static const TarnField settings_fields[] = {
    TARN_FIELD(AnimatorSettings, asset, "The controller."),
    TARN_FIELD(AnimatorSettings, layer, "The position of the layer that is shown."),
    TARN_FIELD(AnimatorSettings, preview_plays, "The preview moves."),
    TARN_STRUCT_FIELD(AnimatorSettings, stage, &tarn_preview_settings_type, "The preview."),
    {0},
};

static const AnimatorSettings default_settings = {.preview_plays = true, .stage = {TARN_PREVIEW_CAMERA, .floor = true}};

static const TarnStruct settings_type = {.name = "AnimatorEditor",
                                         .size = sizeof(AnimatorSettings),
                                         .defaults = &default_settings,
                                         .fields = settings_fields};

static void init(TarnToolContext *context) {
    AnimatorEditor *editor = context->state;
    editor->context = context;
    editor->settings = context->settings;
    editor->zoom = 1;
    editor->selection_revision = tarn_editor_selection_revision(context->editor);
}

static void destroy(TarnToolContext *context) {
    AnimatorEditor *editor = context->state;
    if (editor->stage) {
        tarn_preview_destroy(editor->stage);
    }
    tarn_rests_cut(&editor->rests, 0);
    tarn_array_free(&editor->rests);
    tarn_array_free(&editor->selected);
}

// Selecting an entity shows its controller.
static void follow_selection(AnimatorEditor *editor) {
    TarnEditor *owner = editor->context->editor;
    TarnWorld *world = tarn_editor_world(owner);
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(owner, &count);
    TarnEntity entity = count > 0 ? selection[count - 1] : TARN_NO_ENTITY;
    while (!tarn_entity_is_null(entity) && !tarn_has(world, entity, TarnAnimator)) {
        entity = tarn_entity_parent(world, entity);
    }
    const TarnAnimator *animator = tarn_get(world, entity, TarnAnimator);
    if (animator && !tarn_asset_ref_is_null(animator->controller) &&
        editor->selection_revision != tarn_editor_selection_revision(owner)) {
        editor->settings->asset = animator->controller;
    }
    editor->selection_revision = tarn_editor_selection_revision(owner);
    editor->asset = tarn_tool_asset(editor->context);
    bool watches =
        animator && tarn_world_is_playing(world) && tarn_asset_ref_equal(animator->controller, editor->asset);
    editor->watched = watches ? entity : TARN_NO_ENTITY;
}

// Again after each part that may have changed the layers. Returns false if there is none to show.
static bool find_layer(AnimatorEditor *editor) {
    editor->controller = tarn_tool_document(editor->context);
    uint32_t count = editor->controller ? editor->controller->layers.count : 0;
    editor->settings->layer = editor->settings->layer < count ? editor->settings->layer : 0;
    editor->layer = count > 0 ? &editor->controller->layers.items[editor->settings->layer] : NULL;
    TarnId key = tarn_hash_pair(editor->settings->asset.id, tarn_number_key(editor->settings->layer));
    if (!tarn_id_equal(key, editor->opened)) {
        editor->opened = key;
        editor->must_frame = true;
        editor->frames_all = false;
        editor->framed_size.x = 0;
        editor->drag = GRAPH_IDLE;
        tarn_diagram_select(editor, NO_NODE);
    }
    if (!editor->layer) {
        return false;
    }
    tarn_layer_place_states(editor->layer);
    for (uint32_t i = editor->selected.count; i-- > 0;) {
        if (editor->selected.items[i].node != ANY_NODE &&
            editor->selected.items[i].node >= editor->layer->states.count) {
            tarn_array_remove(&editor->selected, i);
        }
    }
    if (editor->link_from != ANY_NODE && editor->link_from >= editor->layer->states.count &&
        editor->drag >= GRAPH_LINKING) {
        editor->drag = GRAPH_IDLE;
    }
    return true;
}

static const char *title_of_layer(AnimatorEditor *editor, uint32_t index) {
    const char *name = tarn_string_get(editor->controller->layers.items[index].name);
    return name[0] ? name : tarn_ui_format(editor->context->ui, "Layer %u", index + 1);
}

static void draw_layers(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    TarnController *controller = editor->controller;
    uint32_t *shown = &editor->settings->layer;
    tarn_ui_next_width(ui, 130);
    if (!tarn_ui_begin_combo(ui, "layer", editor->layer ? title_of_layer(editor, *shown) : "No layers",
                             TARN_ICON_LIST)) {
        return;
    }
    for (uint32_t i = 0; i < controller->layers.count; i++) {
        if (tarn_ui_menu_item(ui, tarn_ui_format(ui, "%u", i), title_of_layer(editor, i),
                              (TarnUiMenuItem){.checkable = true, .checked = i == *shown})) {
            *shown = i;
        }
    }
    tarn_ui_separator(ui);
    bool adds = tarn_ui_menu_item(
        ui, "add", "Add Layer",
        (TarnUiMenuItem){.icon = TARN_ICON_PLUS, .disabled = controller->layers.count == TARN_MAX_ANIMATOR_LAYERS});
    bool raises = tarn_ui_menu_item(ui, "raise", "Move Layer Up",
                                    (TarnUiMenuItem){.icon = TARN_ICON_ARROW_UP, .disabled = *shown == 0});
    bool deletes =
        tarn_ui_menu_item(ui, "delete", "Delete Layer",
                          (TarnUiMenuItem){.icon = TARN_ICON_TRASH, .disabled = controller->layers.count < 2});
    tarn_ui_end_popup(ui);
    if (adds) {
        *shown = controller->layers.count;
        tarn_array_push(&controller->layers, (TarnAnimatorLayer){.weight = 1});
        apply_now(editor, "Add Layer");
    } else if (raises) {
        TarnAnimatorLayer layer = controller->layers.items[*shown];
        tarn_array_remove(&controller->layers, *shown);
        --*shown;
        tarn_array_insert(&controller->layers, *shown, layer);
        apply_now(editor, "Move Layer");
    } else if (deletes) {
        tarn_struct_release(tarn_layer_struct(), &controller->layers.items[*shown]);
        tarn_array_remove(&controller->layers, *shown);
        tarn_diagram_select(editor, NO_NODE);
        apply_now(editor, "Delete Layer");
    }
}

static void draw_header(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    draw_layers(editor);
    if (!find_layer(editor)) {
        return;
    }
    if (tarn_ui_styled_button(ui, "add_state", "State",
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = TARN_ICON_PLUS})) {
        tarn_diagram_add_state(editor, NULL, false);
    }
    if (tarn_ui_styled_button(ui, "add_blend", "Blend",
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = TARN_ICON_PLUS})) {
        tarn_diagram_add_state(editor, NULL, true);
    }
    if (tarn_ui_icon_button(ui, "frame", TARN_ICON_FRAME, "Show all states (F)")) {
        editor->must_frame = editor->frames_all = true;
        editor->framed_size.x = 0;
    }
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    if (!tarn_entity_is_null(editor->watched)) {
        const char *state = tarn_animator_status(world, editor->watched, editor->settings->layer).state;
        tarn_ui_styled_label(ui, "live", tarn_ui_format(ui, "%s: %s", tarn_entity_name(world, editor->watched), state),
                             (TarnUiLabel){.icon = TARN_ICON_PLAY, .icon_color = tarn_ui_theme(ui)->success});
    } else if (tarn_world_is_playing(world)) {
        tarn_ui_styled_label(ui, "live", "Select an entity to watch it", (TarnUiLabel){.dim = true});
    }
}

static void begin_pane(TarnUi *ui, float width) {
    tarn_ui_next_width(ui, width);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
}

static void draw_scrolling(AnimatorEditor *editor, const char *id, void (*draw_part)(AnimatorEditor *editor)) {
    TarnUi *ui = editor->context->ui;
    tarn_ui_begin_scroll(ui, id);
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, 8, 6);
    if (find_layer(editor)) {
        draw_part(editor);
    }
    tarn_ui_end_column(ui);
    tarn_ui_end_scroll(ui);
}

static void draw(TarnToolContext *context) {
    AnimatorEditor *editor = context->state;
    TarnUi *ui = context->ui;
    follow_selection(editor);
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    editor->asset = tarn_tool_asset(context);
    find_layer(editor);
    draw_header(editor);
    tarn_tool_end_header(context);
    if (!find_layer(editor)) {
        tarn_ui_placeholder(ui, "empty", TARN_ICON_LIST, "Add a layer to hold states");
        return;
    }
    float width = tarn_ui_remaining(ui).width;
    float height = tarn_ui_remaining(ui).height;
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    begin_pane(ui, tarn_min(PARAMETERS_WIDTH, width * 0.25f));
    draw_scrolling(editor, "parameters", tarn_animator_draw_parameters);
    if (find_layer(editor)) {
        tarn_animator_draw_preview(editor, roundf(tarn_min(200, height * 0.45f)));
    }
    tarn_ui_end_column(ui);
    begin_pane(ui, TARN_UI_FILL);
    if (find_layer(editor)) {
        tarn_diagram_draw(editor);
    }
    if (find_layer(editor) && selected_state(editor) && selected_state(editor)->blend.count > 0) {
        tarn_animator_draw_blend_space(editor, selected_state(editor));
    }
    tarn_ui_end_column(ui);
    begin_pane(ui, tarn_min(DETAILS_WIDTH, width * 0.35f));
    draw_scrolling(editor, "details", tarn_animator_draw_details);
    tarn_ui_end_column(ui);
    tarn_ui_end_row(ui);
}

static void render(TarnToolContext *context) {
    AnimatorEditor *editor = context->state;
    if (editor->stage) {
        tarn_preview_render(editor->stage);
    }
}

TARN_TOOL(tarn_animator_tool, .name = "animator", .title = "Animator", .icon = TARN_ICON_ANIMATION,
          .place = TARN_PLACE_CENTER, .order = 50, .starts_closed = true, .no_padding = true, .no_scroll = true,
          .settings = &settings_type, .state_size = sizeof(AnimatorEditor), .edits = {"animator"}, .init = init,
          .destroy = destroy, .draw = draw, .render = render);
