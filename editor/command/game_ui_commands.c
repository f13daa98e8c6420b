// The game's UI for programs: what it shows, and the input that a player would give it.
#include "command/command.h"
#include "command/play.h"
#include "game_ui/tree.h"
#include "input/events.h"

#include <SDL3/SDL_keycode.h>
#include <SDL3/SDL_scancode.h>
#include <tarn/hierarchy.h>

#define LONGEST_TEXT 16384

static void write_contents(TarnJsonWriter *writer, const TarnGuiNode *node) {
    const char *label = node->text ? tarn_string_get(node->text->text) : "";
    if (node->control == TARN_GUI_BUTTON) {
        label = label[0] ? label : tarn_string_get(node->button->text);
    } else if (node->control == TARN_GUI_TOGGLE) {
        label = tarn_string_get(node->toggle->text);
        tarn_json_write_bool(writer, "value", node->toggle->on);
    } else if (node->control == TARN_GUI_SLIDER) {
        tarn_json_write_float(writer, "value", node->slider->value);
    } else if (node->control == TARN_GUI_TEXT_INPUT) {
        label = tarn_string_get(node->input->placeholder);
        tarn_json_write_string(writer, "value", tarn_string_get(node->input->text));
    } else if (node->control == TARN_GUI_SCROLL_VIEW) {
        tarn_json_write_floats(writer, "value", (float[]){node->scroll->scroll.x, node->scroll->scroll.y}, 2);
    } else if (node->progress) {
        tarn_json_write_float(writer, "value", node->progress->value);
    }
    tarn_json_write_string(writer, "label", label);
}

static void write_node(TarnJsonWriter *writer, const TarnGuiTree *tree, const TarnGuiNode *node, TarnId focus) {
    const TarnGuiNode *parent = tarn_gui_parent(tree, node);
    TarnRect rect = node->rect;
    tarn_json_begin_object(writer, NULL);
    tarn_json_write_id(writer, "id", node->id);
    tarn_json_write_string(writer, "name", tarn_entity_name(tree->world, node->entity));
    tarn_json_write_id(writer, "parent", parent ? parent->id : (TarnId){0});
    tarn_json_write_string(writer, "kind", tarn_gui_kind(tree, node));
    write_contents(writer, node);
    tarn_json_write_floats(writer, "rect", (float[]){rect.x, rect.y, rect.width, rect.height}, 4);
    tarn_json_write_bool(writer, "visible",
                         node->opacity > 0 && !tarn_rect_is_empty(tarn_rect_intersect(rect, node->clip)));
    tarn_json_write_bool(writer, "enabled", node->interactive);
    tarn_json_write_bool(writer, "focused", tarn_id_equal(node->id, focus));
    tarn_json_end_object(writer);
}

static bool list_elements(TarnCall *call) {
    TarnVec2 size = tarn_call_vec2(call, "size", tarn_input_view_size(call->world));
    if (!(size.x >= 1 && size.y >= 1 && size.x <= 16384 && size.y <= 16384)) {
        return tarn_call_reject(call, "size: each side must be from 1 to 16384 pixels");
    }
    TarnGuiTree tree = {0};
    tarn_gui_tree_build(&tree, call->world, size);
    const TarnGuiNode *focus = tarn_gui_tree_focus(&tree);
    uint32_t begin;
    uint32_t end;
    bool paged = tarn_call_page(call, tree.nodes.count, &begin, &end);
    if (paged) {
        tarn_json_write_floats(call->result, "size", (float[]){size.x, size.y}, 2);
        tarn_json_begin_array(call->result, "elements");
        for (uint32_t i = begin; i < end; i++) {
            write_node(call->result, &tree, &tree.nodes.items[i], focus ? focus->id : (TarnId){0});
        }
        tarn_json_end_array(call->result);
    }
    tarn_gui_tree_free(&tree);
    return paged;
}

TARN_COMMAND(list_elements, .name = "game_ui.tree", .title = "List Game UI", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Lists the game's UI as it is laid out, from the bottom to the top. Each of \"elements\" has id, "
                     "name, parent, kind, label, value, rect (x, y, width and height in pixels), visible, enabled and "
                     "focused.",
             .parameters = {TARN_PARAMETER("size", VEC2, "Of the screen in pixels; by default the game's view."),
                            TARN_PAGING_PARAMETERS});

static bool find_point(TarnCall *call, const TarnGuiTree *tree, TarnEntity entity, TarnVec2 *point) {
    const char *name = tarn_entity_name(call->world, entity);
    const TarnGuiNode *node = tarn_gui_tree_find(tree, entity);
    if (!node) {
        return tarn_call_reject(call, "\"%s\" is disabled, or no element below a GuiCanvas", name);
    }
    TarnRect shown = tarn_rect_intersect(node->rect, node->clip);
    if (tarn_rect_is_empty(shown) || node->opacity <= 0) {
        return tarn_call_reject(call, "\"%s\" is out of view", name);
    }
    *point = tarn_rect_center(shown);
    const TarnGuiNode *hit = tarn_gui_hit(tree, *point);
    if (hit && !tarn_entity_is_within(call->world, entity, hit->entity) &&
        !tarn_entity_is_within(call->world, hit->entity, entity)) {
        return tarn_call_reject(call, "\"%s\" is covered by \"%s\"", name, tarn_entity_name(call->world, hit->entity));
    }
    return true;
}

static void tap(TarnWorld *world, TarnInputEvent event) {
    event.x = 1;
    tarn_input_queue(world, event);
    event.x = 0;
    tarn_input_queue(world, event);
}

static bool click(TarnCall *call) {
    TarnEntity entity = tarn_call_entity(call, "entity");
    TarnVec2 point = tarn_call_vec2(call, "point", (TarnVec2){0, 0});
    if (tarn_entity_is_null(entity) == !tarn_call_json(call, "point")) {
        return tarn_call_reject(call, "give either \"entity\" or \"point\"");
    }
    if (!tarn_entity_is_null(entity)) {
        TarnGuiTree tree = {0};
        tarn_gui_tree_build(&tree, call->world, tarn_input_view_size(call->world));
        bool found = find_point(call, &tree, entity, &point);
        tarn_gui_tree_free(&tree);
        if (!found) {
            return false;
        }
    }
    tarn_editor_take_over(call->editor);
    tarn_input_queue(call->world, (TarnInputEvent){.kind = TARN_INPUT_POINTER, .x = point.x, .y = point.y});
    tap(call->world, (TarnInputEvent){.code = TARN_CONTROL_MOUSE_LEFT});
    tarn_json_write_floats(call->result, "point", (float[]){point.x, point.y}, 2);
    return true;
}

TARN_COMMAND(click, .name = "game_ui.click", .title = "Click Game UI", .unavailable = tarn_unless_playing,
             .help = "Moves the game's pointer and clicks, in its next frame. Result: point.",
             .parameters = {
                 TARN_PARAMETER("entity", ENTITY, "The element to click in the middle of."),
                 TARN_PARAMETER("point", VEC2, "Or a point, in the pixels of game_ui.tree.", .min = -1e6, .max = 1e6)});

static const char *const key_names[] = {"left",   "right", "up",       "down",      "accept",
                                        "cancel", "next",  "previous", "backspace", NULL};

static bool press(TarnCall *call) {
    static const TarnInputEvent keys[] = {
        {.code = SDL_SCANCODE_LEFT},      {.code = SDL_SCANCODE_RIGHT},
        {.code = SDL_SCANCODE_UP},        {.code = SDL_SCANCODE_DOWN},
        {.code = SDL_SCANCODE_RETURN},    {.code = SDL_SCANCODE_ESCAPE},
        {.code = SDL_SCANCODE_TAB},       {.code = SDL_SCANCODE_TAB, .modifiers = SDL_KMOD_LSHIFT},
        {.code = SDL_SCANCODE_BACKSPACE},
    };
    tarn_editor_take_over(call->editor);
    tap(call->world, keys[tarn_call_option(call, "key", 0)]);
    return true;
}

TARN_COMMAND(press, .name = "game_ui.press", .title = "Press Menu Key", .unavailable = tarn_unless_playing,
             .help = "Presses and releases one of the keys that work menus, in the game's next frame.",
             .parameters = {TARN_REQUIRED("key", STRING, "Accept is Enter, cancel is Escape, and next is Tab.",
                                          .options = key_names)});

static bool type_text(TarnCall *call) {
    const char *text = tarn_call_string(call, "text", "");
    if (strlen(text) > LONGEST_TEXT) {
        return tarn_call_reject(call, "text: at most %d bytes can be typed at once", LONGEST_TEXT);
    }
    tarn_editor_take_over(call->editor);
    while (*text) {
        tarn_input_queue(call->world, (TarnInputEvent){.kind = TARN_INPUT_TEXT, .code = SDL_StepUTF8(&text, NULL)});
    }
    return true;
}

TARN_COMMAND(type_text, .name = "game_ui.type", .title = "Type in Game UI", .unavailable = tarn_unless_playing,
             .help = "Types into the game, in its next frame.",
             .parameters = {TARN_REQUIRED("text", STRING, "It goes to the text input that has the focus.")});
