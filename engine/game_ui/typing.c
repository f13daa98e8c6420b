// The text input that has the keyboard. Its text is the component's, so the game may change it at any time.
#include "game_ui/local.h"
#include "ui/text_motion.h"

#include <SDL3/SDL_keycode.h>

static const TarnGuiNode *typing_node(const GuiTurn *turn) {
    const TarnGuiNode *node = tarn_gui_node_of(turn, turn->state->typing);
    return node && node->control == TARN_GUI_TEXT_INPUT ? node : NULL;
}

static uint32_t text_size(const TarnGuiNode *node) {
    return (uint32_t)strlen(tarn_string_get(node->input->text));
}

void tarn_gui_start_typing(GuiTurn *turn, const TarnGuiNode *node) {
    TarnGuiState *state = turn->state;
    TarnId id = node ? node->id : (TarnId){0};
    if (!tarn_id_equal(state->typing.id, id)) {
        state->typing.id = id;
        state->anchor = 0;
        state->caret = node ? text_size(node) : 0;
        state->text_scroll = 0;
        state->blink = 0;
    }
}

static uint32_t start_of_character(const char *text, uint32_t offset) {
    offset = (uint32_t)SDL_strnlen(text, offset);
    while (offset > 0 && (text[offset] & 0xC0) == 0x80) {
        offset--;
    }
    return offset;
}

void tarn_gui_settle_typing(GuiTurn *turn) {
    TarnGuiState *state = turn->state;
    const TarnGuiNode *node = typing_node(turn);
    const TarnGuiNode *menu = tarn_gui_menu(turn->tree);
    // In the menu, and below it, typing goes with the menu's focus.
    if (!node || (menu && node->canvas <= menu->canvas)) {
        node = tarn_gui_menu_focus(turn->tree, menu);
        node = node && node->control == TARN_GUI_TEXT_INPUT ? node : NULL;
        tarn_gui_start_typing(turn, node);
    }
    if (!node) {
        return;
    }
    state->caret = start_of_character(tarn_string_get(node->input->text), state->caret);
    state->anchor = start_of_character(tarn_string_get(node->input->text), state->anchor);
    const TarnTextLayout *layout = tarn_gui_typed(turn->world, node);
    float caret = tarn_layout_caret(layout, tarn_gui_shown_offset(node, state->caret)).x;
    float room = tarn_gui_typing_rect(node).width;
    float scroll = tarn_clamp(state->text_scroll * node->scale, caret - room, caret);
    state->text_scroll = tarn_clamp(scroll, 0, tarn_max(layout->width - room, 0)) / node->scale;
}

void tarn_gui_point_caret(GuiTurn *turn, const TarnGuiNode *node, TarnVec2 point, bool extends) {
    TarnGuiState *state = turn->state;
    float x = point.x - tarn_gui_typing_rect(node).x + state->text_scroll * node->scale;
    state->caret =
        tarn_gui_text_offset(node, tarn_layout_offset_at(tarn_gui_typed(turn->world, node), (TarnVec2){x, 0}));
    state->anchor = extends ? state->anchor : state->caret;
    state->blink = 0;
}

static void replace_selection(GuiTurn *turn, const TarnGuiNode *node, const char *typed) {
    TarnGuiState *state = turn->state;
    const char *old = tarn_string_get(node->input->text);
    uint32_t start = SDL_min(state->caret, state->anchor);
    uint32_t end = SDL_max(state->caret, state->anchor);
    char *text = tarn_text_format("%.*s%s%s", (int)start, old, typed, old + end);
    if (typed[0] ? SDL_utf8strlen(text) <= node->input->max_length : start < end) {
        tarn_string_set(&tarn_write(turn->world, node->entity, TarnGuiTextInput)->text, text);
        state->caret = start + (uint32_t)strlen(typed);
        state->anchor = state->caret;
        tarn_gui_send(turn, TARN_GUI_CHANGE, node, 0);
    }
    tarn_free(text);
}

static uint32_t step_from_caret(const GuiTurn *turn, const TarnGuiNode *node, bool forwards, bool word) {
    const char *text = tarn_string_get(node->input->text);
    uint32_t caret = turn->state->caret;
    if (word && !node->input->secret) {
        return forwards ? tarn_word_after(text, caret) : tarn_word_before(text, caret);
    }
    const TarnTextLayout *layout = tarn_gui_typed(turn->world, node);
    return tarn_gui_text_offset(node, tarn_caret_stop(layout, tarn_gui_shown_offset(node, caret), forwards));
}

static void edit(GuiTurn *turn, const TarnGuiNode *node, const TarnInputEvent *event) {
    TarnGuiState *state = turn->state;
    // AltGr arrives as Ctrl and Alt on some systems.
    bool far = (event->modifiers & (SDL_KMOD_CTRL | SDL_KMOD_GUI)) && !(event->modifiers & SDL_KMOD_ALT);
    bool extends = event->modifiers & SDL_KMOD_SHIFT;
    bool selected = state->caret != state->anchor;
    bool forwards = event->code == SDL_SCANCODE_RIGHT || event->code == SDL_SCANCODE_DELETE;
    if (event->code == SDL_SCANCODE_BACKSPACE || event->code == SDL_SCANCODE_DELETE) {
        state->anchor = selected ? state->anchor : step_from_caret(turn, node, forwards, far);
        replace_selection(turn, node, "");
    } else if (event->code == SDL_SCANCODE_LEFT || event->code == SDL_SCANCODE_RIGHT) {
        uint32_t end = forwards ? SDL_max(state->caret, state->anchor) : SDL_min(state->caret, state->anchor);
        state->caret = selected && !extends && !far ? end : step_from_caret(turn, node, forwards, far);
        state->anchor = extends ? state->anchor : state->caret;
    } else if (event->code == SDL_SCANCODE_HOME || event->code == SDL_SCANCODE_END) {
        state->caret = event->code == SDL_SCANCODE_HOME ? 0 : text_size(node);
        state->anchor = extends ? state->anchor : state->caret;
    } else if (far && event->key == SDLK_A) {
        state->anchor = 0;
        state->caret = text_size(node);
    }
}

static bool is_printable(uint32_t code) {
    return code >= ' ' && !(code >= 0x7F && code < 0xA0) && !(code >= 0xD800 && code < 0xE000) && code != 0xFEFF;
}

bool tarn_gui_take_typing(GuiTurn *turn, const TarnReceivedEvent *received) {
    const TarnInputEvent *event = &received->event;
    const TarnGuiNode *node = typing_node(turn);
    if (!node || (event->kind != TARN_INPUT_TEXT && !received->down)) {
        return false;
    }
    turn->state->blink = 0;
    if (event->kind == TARN_INPUT_TEXT) {
        char letter[5] = {0};
        SDL_UCS4ToUTF8(event->code, letter);
        if (is_printable(event->code)) {
            replace_selection(turn, node, letter);
        }
        return true;
    }
    TarnNavigation navigation = event->code == SDL_SCANCODE_SPACE ? TARN_NAVIGATE_NONE : received->navigation;
    bool is_key = event->code < TARN_CONTROL_MOUSE_LEFT;
    if (is_key &&
        (navigation == TARN_NAVIGATE_NONE || navigation == TARN_NAVIGATE_LEFT || navigation == TARN_NAVIGATE_RIGHT)) {
        edit(turn, node, event);
        return true;
    }
    if (tarn_gui_menu(turn->tree) == &turn->tree->nodes.items[node->canvas]) {
        return false;
    }
    // Outside a menu, as for a chat line, Enter and Escape hand the keyboard back to the game.
    bool ends = navigation == TARN_NAVIGATE_ACCEPT || navigation == TARN_NAVIGATE_CANCEL;
    if (ends && event->kind != TARN_INPUT_REPEAT) {
        tarn_gui_send(turn, navigation == TARN_NAVIGATE_ACCEPT ? TARN_GUI_SUBMIT : TARN_GUI_CANCEL, node, 0);
        tarn_gui_start_typing(turn, NULL);
    }
    return ends || is_key;
}
