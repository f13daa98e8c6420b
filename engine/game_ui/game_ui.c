// The module, its turn in each frame, and the public functions.
#include "asset/assets.h"
#include "ecs/module.h"
#include "game_ui/local.h"
#include "render/labels.h"

const char *const tarn_gui_event_names[] = {"click", "change", "submit", "cancel", "focus", NULL};

static void *create_gui(TarnWorld *world) {
    Gui *gui = TARN_NEW(Gui);
    gui->assets = tarn_world_assets(world);
    gui->canvases = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_READ(TarnGuiCanvas)}});
    return gui;
}

static void destroy_gui(void *state) {
    Gui *gui = state;
    tarn_buffer_free(&gui->formatted);
    for (uint32_t i = 0; i < gui->pictures.count; i++) {
        tarn_shared_texture_release(gui->pictures.items[i].uploaded);
        tarn_asset_release(gui->assets, gui->pictures.items[i].handle);
    }
    tarn_array_free(&gui->pictures);
    tarn_array_free(&gui->events);
    tarn_gui_tree_free(&gui->played);
    tarn_gui_tree_free(&gui->drawn);
    tarn_draw_free(&gui->list);
    tarn_free(gui);
}

static const TarnModule gui_module = {.name = "game_ui", .create = create_gui, .destroy = destroy_gui};

Gui *tarn_gui_of(TarnWorld *world) {
    return tarn_world_module(world, &gui_module);
}

bool tarn_gui_has_canvas(TarnWorld *world) {
    return tarn_query_count(tarn_gui_of(world)->canvases) > 0;
}

// Waits for the texture, since its size decides where clicks land.
GuiPicture *tarn_gui_picture(TarnWorld *world, const TarnGuiImage *image) {
    Gui *gui = tarn_gui_of(world);
    if (!gui->assets || tarn_asset_ref_is_null(image->texture)) {
        return NULL;
    }
    const TarnAssetType *type = tarn_asset_type_find("texture");
    uint32_t index = 0;
    while (index < gui->pictures.count &&
           memcmp(&gui->pictures.items[index].reference, &image->texture, sizeof image->texture) != 0) {
        index++;
    }
    if (index == gui->pictures.count) {
        tarn_array_push(&gui->pictures, (GuiPicture){.reference = image->texture,
                                                     .handle = tarn_asset_acquire(gui->assets, image->texture, type)});
    }
    GuiPicture *picture = &gui->pictures.items[index];
    bool ready = tarn_asset_wait(gui->assets, picture->handle, NULL);
    picture->texture = ready ? tarn_asset_data(gui->assets, picture->handle, type) : NULL;
    return picture;
}

static TarnGuiTree *build_played(TarnWorld *world) {
    TarnGuiTree *tree = &tarn_gui_of(world)->played;
    tarn_gui_tree_build(tree, world, tarn_input_view_size(world));
    return tree;
}

static TarnGuiTree *current_tree(TarnWorld *world) {
    TarnGuiTree *tree = &tarn_gui_of(world)->played;
    TarnVec2 size = tarn_input_view_size(world);
    bool current = tree->world && tree->revision == tarn_world_revision(world) && tree->size.x == size.x &&
                   tree->size.y == size.y && tree->structure_revision == tarn_world_structure_revision(world);
    return current ? tree : build_played(world);
}

static GuiTurn begin_turn(TarnWorld *world, TarnGuiState *state) {
    const TarnGuiState *stored = tarn_get(world, tarn_world_entity(world), TarnGuiState);
    *state = stored ? *stored : (TarnGuiState){0};
    return (GuiTurn){.world = world, .gui = tarn_gui_of(world), .tree = build_played(world), .state = state};
}

static void end_turn(GuiTurn *turn) {
    tarn_set(turn->world, tarn_world_entity(turn->world), TarnGuiState, *turn->state);
}

static bool take_event(GuiTurn *turn, const TarnReceivedEvent *received) {
    const TarnInputEvent *event = &received->event;
    if (tarn_gui_take_key(turn, received)) {
        return true;
    }
    switch (event->kind) {
    case TARN_INPUT_CONTROL:
    case TARN_INPUT_REPEAT:
        if (event->code < TARN_CONTROL_MOUSE_LEFT || event->code >= TARN_CONTROL_FIRST_PAD) {
            return tarn_gui_take_typing(turn, received) || tarn_gui_take_navigation(turn, received);
        }
        break;
    case TARN_INPUT_POINTER:
    case TARN_INPUT_MOVEMENT:
    case TARN_INPUT_WHEEL:
        break;
    case TARN_INPUT_TEXT:
        return tarn_gui_take_typing(turn, received);
    case TARN_INPUT_RELEASE:
    case TARN_INPUT_GAMEPAD:
        turn->state->pressed = (TarnEntityRef){0};
        turn->state->held_control = 0;
        return false;
    default:
        return false;
    }
    return !tarn_input_is_pointer_locked(turn->world) && tarn_gui_take_pointer(turn, received);
}

static void take_input(TarnWorld *world, const TarnFrame *frame) {
    tarn_gui_of(world)->events.count = 0;
    if (!tarn_gui_has_canvas(world)) {
        // A menu that closes in the middle of a press must not find it still held when it opens again.
        const TarnGuiState *stored = tarn_get(world, tarn_world_entity(world), TarnGuiState);
        if (stored) {
            tarn_set(world, tarn_world_entity(world), TarnGuiState, {.pointer_seen = stored->pointer_seen});
        }
        return;
    }
    tarn_fonts_next_frame(tarn_label_fonts(world));
    TarnGuiState state;
    GuiTurn turn = begin_turn(world, &state);
    state.blink = fmodf(state.blink + frame->real_delta, 1);
    if (tarn_input_is_pointer_locked(world)) {
        state.pressed = (TarnEntityRef){0};
    }
    tarn_gui_settle_typing(&turn);
    uint32_t count;
    TarnReceivedEvent *received = tarn_input_received(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        received[i].taken |= take_event(&turn, &received[i]);
    }
    tarn_gui_repeat_navigation(&turn, frame->real_delta);
    tarn_gui_show_bindings(&turn, frame->real_delta);
    tarn_gui_settle_typing(&turn);
    if (!tarn_id_is_null(state.typing.id)) {
        tarn_input_ask_for_text(world);
    }
    bool points = state.pointer_seen && !tarn_input_is_pointer_locked(world);
    const TarnGuiNode *hit = points ? tarn_gui_hit(turn.tree, tarn_input_pointer(world)) : NULL;
    state.hovered.id = hit ? hit->id : (TarnId){0};
    end_turn(&turn);
}

TARN_SYSTEM(game_ui_input, .phase = TARN_PHASE_LOAD, .after = {"input_receive"}, .before = {"input_settle"},
            .play_only = true, .run = take_input);

uint32_t tarn_gui_events(TarnWorld *world, const TarnGuiEvent **events) {
    const Gui *gui = tarn_gui_of(world);
    *events = gui->events.items;
    return gui->events.count;
}

bool tarn_gui_happened(TarnWorld *world, TarnEntity entity, TarnGuiEventKind kind) {
    const Gui *gui = tarn_gui_of(world);
    for (uint32_t i = 0; i < gui->events.count; i++) {
        if (gui->events.items[i].kind == kind && tarn_entity_equal(gui->events.items[i].entity, entity)) {
            return true;
        }
    }
    return false;
}

bool tarn_gui_set_text(TarnWorld *world, TarnEntity element, const char *format, ...) {
    const struct {
        const TarnComponent *component;
        size_t offset;
    } holders[] = {
        {TARN_ID(TarnGuiText), offsetof(TarnGuiText, text)},
        {TARN_ID(TarnGuiButton), offsetof(TarnGuiButton, text)},
        {TARN_ID(TarnGuiToggle), offsetof(TarnGuiToggle, text)},
        {TARN_ID(TarnGuiTextInput), offsetof(TarnGuiTextInput, text)},
    };

    TarnBuffer *text = &tarn_gui_of(world)->formatted;
    text->size = 0;
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < TARN_COUNT(holders); i++) {
        const char *held = tarn_component_get(world, element, holders[i].component);
        if (!held) {
            continue;
        }
        if (!tarn_text_equal(tarn_string_get(*(const TarnString *)(held + holders[i].offset)), text->data)) {
            char *written = tarn_component_write(world, element, holders[i].component);
            tarn_string_set((TarnString *)(written + holders[i].offset), text->data);
        }
        return true;
    }
    return false;
}

TarnEntity tarn_gui_focus(TarnWorld *world) {
    const TarnGuiNode *focus = tarn_gui_tree_focus(current_tree(world));
    return focus ? focus->entity : TARN_NO_ENTITY;
}

bool tarn_gui_set_focus(TarnWorld *world, TarnEntity control, TarnError *error) {
    TarnGuiState state;
    GuiTurn turn = begin_turn(world, &state);
    const TarnGuiNode *node = tarn_gui_tree_find(turn.tree, control);
    if (!node) {
        return tarn_fail(error, "\"%s\" cannot have the focus: it is disabled, or no element below a GuiCanvas",
                         tarn_entity_name(world, control));
    }
    if (!tarn_gui_is_focusable(node)) {
        return tarn_fail(error, "\"%s\" cannot have the focus: it is no control, or not interactive",
                         tarn_entity_name(world, control));
    }
    tarn_gui_move_focus(&turn, node);
    tarn_gui_reveal(&turn, node);
    end_turn(&turn);
    return true;
}

bool tarn_gui_has_pointer(TarnWorld *world) {
    const TarnGuiState *state = tarn_get(world, tarn_world_entity(world), TarnGuiState);
    return state && !(tarn_id_is_null(state->hovered.id) && tarn_id_is_null(state->pressed.id));
}

bool tarn_gui_rect(TarnWorld *world, TarnEntity element, TarnRect *rect) {
    const TarnGuiNode *node = tarn_gui_tree_find(current_tree(world), element);
    if (node) {
        *rect = node->rect;
    }
    return node != NULL;
}

bool tarn_gui_place(TarnWorld *world, TarnEntity element, TarnVec2 point) {
    // The frame's own layout will do, so that placing many markers does not lay all out again for each.
    const TarnGuiNode *node = tarn_gui_tree_find(&tarn_gui_of(world)->played, element);
    node = node ? node : tarn_gui_tree_find(current_tree(world), element);
    if (!node || !tarn_entity_is_active(world, element)) {
        return false;
    }
    TarnVec2 middle = tarn_rect_center(node->rect);
    const TarnGuiElement *stored = tarn_get(world, element, TarnGuiElement);
    TarnGuiElement placed = stored ? *stored : node->element;
    placed.offset.x = tarn_clamp(node->element.offset.x + (point.x - middle.x) / node->scale, -1e6f, 1e6f);
    placed.offset.y = tarn_clamp(node->element.offset.y + (point.y - middle.y) / node->scale, -1e6f, 1e6f);
    tarn_set(world, element, TarnGuiElement, placed);
    return true;
}
