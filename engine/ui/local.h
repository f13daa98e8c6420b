// The context's insides, and the parts that widgets are made of. Only for this module.
#pragma once

#include "core/hash.h"
#include "ui/drags.h"
#include "ui/ui.h"

#include <string.h>

// The hash of a widget's path; 0 is none.
typedef uint64_t UiKey;

// What a widget or container keeps between frames.
typedef struct UiState {
    UiKey key;
    uint64_t seen_frame;
    bool lasting; // kept while it is not shown
    bool folded;
    bool listening; // for a key chord
    // Measured in the last frame.
    float fixed, shares, shrinkable;
    TarnVec2 size;
    // Doubles, since a million rows are higher than a float counts exactly.
    double scroll, content;
    bool left_end;
    float column_width;
} UiState;

typedef struct UiScope {
    UiKey key;
    uint32_t parent;
    uint32_t box_count;
    const char *name;
} UiScope;

typedef struct UiRecord {
    uint32_t scope;
    TarnUiWidget widget; // with only its own id
} UiRecord;

enum {
    UI_PASSIVE = 4,      // gets the pointer together with what lies beneath
    UI_TAB_STOP = 8,     // gets the focus from Tab alone
    UI_KEEPS_FOCUS = 16, // a press leaves the focus where it is
    UI_EXACT_DROP = 32   // takes drops only where nothing covers it
};

typedef struct UiHit {
    TarnRect rect;
    UiKey key;
    UiKey focus; // who gets the keyboard on a press
    uint32_t height;
    uint32_t flags;
} UiHit;

// The heights of layers.
enum {
    UI_BASE_LAYER = 0,
    UI_FLOATING_LAYER = 1,
    UI_POPUP_LAYER = 10000,
    UI_TOAST_LAYER = 20000,
    UI_OVERLAY_LAYER = 30000
};

typedef struct UiLayer {
    TarnDrawList list;
    uint32_t height;
} UiLayer;

typedef struct UiWidget {
    const char *id;
    UiKey key;
    TarnRect rect;
    TarnRect shown; // the part inside the clip
    float indent;   // of a tree row
    uint32_t flags;
    uint32_t mixed;
    bool visible;
    bool enabled;
    TarnUiArea area;
} UiWidget;

// What a layer keeps apart from the one that it interrupts.
typedef struct UiSurface {
    UiLayer *layer;
    uint32_t popup; // one more than its index, or 0
    uint32_t first_box;
    uint32_t disabled_depth;
    UiKey focus_owner; // the list that a press gives the keyboard
    UiWidget last;
} UiSurface;

typedef struct UiSize {
    float width, height; // what it needs
    float share_x, share_y;
    bool shrinks; // when its row is too short
    bool at_top;  // of its row, not in the middle
} UiSize;

typedef struct UiNext {
    float width, height;
    TarnRect rect;
    bool has_rect;
    bool disabled;
    uint32_t mixed;
    bool in_cell; // the id goes under that of a table row
} UiNext;

typedef struct UiBox {
    UiState *state;
    TarnRect rect, inner;
    TarnVec2 padding;
    bool horizontal;
    bool in_flow; // of its parent
    bool fits_width, fits_height;
    bool disables;
    bool wraps; // a row that goes on in a new line when it is too short
    float line_top, line_height;
    float gap, indent;
    float cursor;
    uint32_t count;
    float fixed, shares, shrinkable;
    TarnVec2 needed;
    // Of a scroll area or list.
    bool scrolls, has_bar;
    UiWidget background;
    UiKey outer_focus_owner;
    float row_height;
    uint32_t row_count;
    // Of a property.
    UiWidget label;
} UiBox;

typedef enum UiPopupKind {
    UI_POPUP_PLAIN,
    UI_POPUP_BAR_MENU,
    UI_POPUP_SUBMENU,
    UI_POPUP_MODAL
} UiPopupKind;

typedef struct UiPopup {
    UiKey key, owner;
    UiPopupKind kind;
    TarnUiPlacement placement;
    TarnRect anchor;
    float least_width;
    bool above; // its anchor
    bool closing;
    uint64_t opened_frame, seen_frame;
    uint32_t age; // frames shown
    UiKey outer_focus;
    bool *open;
    bool has_focused_field;
    // Menu items.
    int32_t highlight, item_count;
    bool reveals_highlight;
    double highlight_time; // when the pointer chose it; INFINITY if the keyboard did
} UiPopup;

typedef struct UiQueuedEvent {
    SDL_Event event;
    bool alone; // a movement that is not merged with the next
} UiQueuedEvent;

typedef struct UiInput {
    TARN_ARRAY(UiQueuedEvent) queue;
    uint32_t head;
    TarnArena queued_text;
    uint32_t sent_modifiers;
    TarnVec2 sent_pointer;
    bool press_deferred;

    TarnVec2 pixels; // of the pointer
    uint32_t modifiers;
    bool keys[SDL_SCANCODE_COUNT];
    bool buttons[TARN_UI_BUTTON_COUNT];

    // Of this frame.
    TARN_ARRAY(SDL_Event) taken;
    TarnVec2 pointer, delta, wheel;
    bool moved;
    TarnUiChord key;
    bool key_repeats;
    const char *text;
    bool pressed[TARN_UI_BUTTON_COUNT], released[TARN_UI_BUTTON_COUNT];
    uint32_t clicks;
} UiInput;

typedef struct UiCapture {
    UiKey key, passive_key;
    UiKey previous_key; // of the press before
    bool held[TARN_UI_BUTTON_COUNT];
    TarnVec2 press, travel;
    bool dragging, drag_began, cancelled;
    bool reached_edge;  // of the window
    double start_value; // for the widget that holds it
    double value, result;
    TarnRect start_rect;
} UiCapture;

typedef struct UiDrag {
    bool active, dropping, claimed;
    TarnBuffer type, data, label;
    TarnIcon icon;
} UiDrag;

typedef struct UiTextStep {
    char *text;
    uint32_t caret, anchor;
} UiTextStep;

// The one field that is being typed in.
typedef struct UiEditor {
    UiKey key;
    uint64_t seen_frame;
    TarnBuffer text, original, composition;
    uint32_t composition_caret;
    uint32_t caret, anchor;
    TarnVec2 scroll;
    float goal_x; // that Up and Down aim for; negative for none
    bool focusing_press;
    bool merges_typing;
    double blink_start;
    TARN_ARRAY(UiTextStep) undo, redo;
} UiEditor;

typedef struct UiToast {
    char *text;
    TarnSeverity severity;
    uint32_t number, repeats;
    double end_time; // 0 until it is first shown
} UiToast;

typedef struct UiChooser {
    TarnBuffer query;
    TARN_ARRAY(uint64_t) matches; // rank, then index
    uint32_t choice_count;
    bool has_icons;
    uint32_t cursor;
} UiChooser;

typedef struct UiColorPicker {
    TarnColor color; // that the next three describe
    float hue, saturation, value;
    TarnColor before_edit, before_opening;
} UiColorPicker;

typedef struct UiTable {
    TarnUiColumn columns[TARN_UI_MAX_COLUMNS];
    float edges[TARN_UI_MAX_COLUMNS + 1];
    uint32_t column_count, next_column;
    uint32_t next_row;
    UiWidget row;
} UiTable;

struct TarnUi {
    TarnUiTheme theme;
    TarnFonts *fonts;
    TarnUiFrame frame;
    TarnRect screen;
    double elapsed; // since the last frame, and at most a short while
    uint64_t frame_number;
    TarnArena arena;
    TarnBuffer formatted;
    TarnUiStatus status;
    bool remeasure; // something was placed by a guess, or waits for the next frame
    uint32_t repeated_frames, unsettled_frames;
    uint64_t layout_hash, previous_layout_hash;

    SDL_Window *window;
    SDL_Cursor *cursors[SDL_SYSTEM_CURSOR_COUNT];
    TarnUiStatus applied;
    TarnBuffer clipboard;

    TARN_ARRAY(UiState *) states;
    TarnMap state_by_key;
    TARN_ARRAY(UiScope) scopes;
    uint32_t scope;
    TARN_ARRAY(UiRecord) records;
    TarnUiWidget *widgets; // made from the records on demand

    TarnDrawList picture;
    TARN_ARRAY(UiLayer *) layers;
    uint32_t layer_count; // in use
    UiSurface surface;
    TARN_ARRAY(UiSurface) outer_surfaces;
    TARN_ARRAY(UiBox) boxes;
    UiNext next;

    UiInput input;
    TARN_ARRAY(UiHit) hits;
    UiHit hot;
    UiKey hot_passive, wheel_target;
    double hot_since;
    UiCapture capture;
    UiDrag drag;

    UiKey focus, focus_request, tab_origin;
    bool focus_seen, focus_ring;
    UiKey focused_button, chord_field;
    bool keyboard_taken; // by a field, when the frame began
    TARN_ARRAY(UiHit) tab_stops;
    UiEditor editor;
    UiKey edit_key;
    bool edit_seen;

    TARN_ARRAY(UiPopup) popups;
    TARN_ARRAY(UiKey) bar_menus;
    UiKey bar_request;
    int32_t bar_step; // towards the menu that an arrow key asks for
    const char *tooltip;
    TARN_ARRAY(UiToast) toasts;
    uint32_t toast_count;

    UiChooser chooser;
    UiColorPicker picker;
    TARN_ARRAY(UiTable) tables;
    TarnDock *dock;
    bool panel_focused;
};

// context.c
UiKey tarn_ui_key_under(UiKey parent, const char *id);
UiKey tarn_ui_key(const TarnUi *ui, const char *id);
UiState *tarn_ui_state(TarnUi *ui, UiKey key);
void tarn_ui_push_layer(TarnUi *ui, uint32_t height);
void tarn_ui_pop_layer(TarnUi *ui);
TarnRect tarn_ui_clip(const TarnUi *ui);

// record.c
void tarn_ui_describe(TarnUi *ui, const UiWidget *widget, const char *kind, const char *label, TarnUiValue value);

static inline TarnUiValue tarn_ui_no_value(void) {
    return (TarnUiValue){0};
}

static inline TarnUiValue tarn_ui_bool_value(bool value) {
    return (TarnUiValue){.kind = TARN_UI_BOOL, .number = value};
}

static inline TarnUiValue tarn_ui_number_value(double value) {
    return (TarnUiValue){.kind = TARN_UI_NUMBER, .number = value};
}

static inline TarnUiValue tarn_ui_text_value(const char *text) {
    return (TarnUiValue){.kind = TARN_UI_TEXT, .text = text};
}

// events.c and chords.c
void tarn_ui_take_events(TarnUi *ui);
uint32_t tarn_ui_modifiers_from_sdl(SDL_Keymod modifiers);

// interact.c
UiHit tarn_ui_hit_at(const TarnUi *ui, TarnVec2 point, uint32_t ignored_flags);
void tarn_ui_begin_interaction(TarnUi *ui);
void tarn_ui_end_interaction(TarnUi *ui);
// Places a widget in the flow, and makes it the last one.
UiWidget tarn_ui_widget(TarnUi *ui, const char *id, UiSize size, uint32_t flags);
// Takes the space and the next widget's settings; tarn_ui_interact then finishes it.
UiWidget tarn_ui_place_widget(TarnUi *ui, const char *id, UiSize size);
void tarn_ui_interact(TarnUi *ui, UiWidget *widget, uint32_t flags);
// A part of a widget, or a widget placed by hand. It does not become the last one.
UiWidget tarn_ui_part(TarnUi *ui, const char *id, TarnRect rect, uint32_t flags);
// Keeps the pointer from what lies beneath.
void tarn_ui_block(TarnUi *ui, TarnRect rect);
// Whether the pointer is in the rectangle with no layer above it, whichever widget has it.
bool tarn_ui_pointer_over(const TarnUi *ui, TarnRect rect);
// False under an open popup.
bool tarn_ui_has_keyboard(const TarnUi *ui);
bool tarn_ui_take_key(TarnUi *ui, SDL_Keycode key, uint32_t modifiers);
// A click, or Space or Enter while it has the focus.
bool tarn_ui_activated(TarnUi *ui, const UiWidget *widget);
void tarn_ui_change_edit(TarnUi *ui, UiKey key, TarnUiEdit *edit);
void tarn_ui_end_edit(TarnUi *ui, UiKey key, TarnUiEdit *edit, bool commit);
TarnUiEdit tarn_ui_instant_edit(void);

// drag.c
void tarn_ui_end_drag_frame(TarnUi *ui);

// layout.c and scroll.c
UiBox *tarn_ui_box(const TarnUi *ui);
TarnRect tarn_ui_place(TarnUi *ui, UiSize size);
// With a NULL state the box finds one by its place among its siblings.
UiBox *tarn_ui_push_box(TarnUi *ui, UiState *state, TarnRect rect, bool horizontal);
void tarn_ui_pop_box(TarnUi *ui);
// The box of a scroll area whose id has been pushed.
UiBox *tarn_ui_push_scroll(TarnUi *ui, const UiWidget *background, UiState *state);
void tarn_ui_pop_scroll(TarnUi *ui);
void tarn_ui_reveal(TarnUi *ui, TarnRect rect);
UiBox *tarn_ui_scroll_box(const TarnUi *ui);

// text.c
const TarnTextLayout *tarn_ui_lay_out(TarnUi *ui, const char *text, TarnUiLabel style, float wrap_width);
// Returns whether all of it fitted.
bool tarn_ui_draw_line(TarnUi *ui, TarnRect rect, const char *text, TarnUiLabel style);

// theme.c
TarnRgba tarn_ui_ink(const UiWidget *widget, TarnRgba color);
// The colour under the hover or press shade.
TarnRgba tarn_ui_shade(const TarnUi *ui, const UiWidget *widget, TarnRgba color);
void tarn_ui_draw_focus(TarnUi *ui, const UiWidget *widget);
void tarn_ui_draw_field(TarnUi *ui, const UiWidget *widget, bool typing);
void tarn_ui_draw_card(TarnUi *ui, TarnRect rect, TarnRgba color);

// buttons.c
// A flat icon button inside another widget.
bool tarn_ui_part_button(TarnUi *ui, const char *id, TarnRect rect, TarnIcon icon, const char *tooltip, TarnRgba color);

// text_editor.c
typedef struct UiTyping {
    bool active;  // it drew the field
    bool differs; // from the text that it began with
    bool changed, finished, cancelled, entered;
    const char *text;
} UiTyping;

typedef struct UiTypingOptions {
    bool multiline, read_only;
    bool one_word;    // a double click selects all
    bool owns_escape; // which otherwise also closes the popup that it is in
} UiTypingOptions;

// Edits a copy of `text` inside `rect` while the widget has the focus.
UiTyping tarn_ui_type(TarnUi *ui, const UiWidget *widget, TarnRect rect, const char *text, UiTypingOptions options);
void tarn_ui_set_editor_text(TarnUi *ui, const char *text);
void tarn_ui_close_editor(TarnUi *ui);

// text_keys.c
// Applies this frame's key and text, and returns whether the text changed.
bool tarn_ui_edit_text(TarnUi *ui, const TarnTextLayout *layout, UiTypingOptions options);
void tarn_ui_select_word(UiEditor *editor, uint32_t offset);
void tarn_ui_forget_text_steps(UiEditor *editor);

// items.c
TarnUiItemEvents tarn_ui_item_events(const UiWidget *widget, bool selected);
void tarn_ui_draw_item_background(TarnUi *ui, const UiWidget *widget, bool selected);

// number.c
// Without trailing zeros.
TarnNumberText tarn_ui_number_text(double value, int decimals);

// popups.c, menus.c and notices.c
UiPopup *tarn_ui_current_popup(const TarnUi *ui);
UiPopup *tarn_ui_find_popup(const TarnUi *ui, UiKey key);
// One more than the index of the highest open popup, or 0.
uint32_t tarn_ui_top_popup(const TarnUi *ui);
void tarn_ui_add_popup(TarnUi *ui, UiPopup popup);
// Closes the popups from this index up, short of any modal. Returns whether there were any.
bool tarn_ui_close_popups(TarnUi *ui, uint32_t first);
void tarn_ui_end_popups(TarnUi *ui);
void tarn_ui_menu_keys(TarnUi *ui);
void tarn_ui_offer_tooltip(TarnUi *ui, const UiWidget *widget, const char *text);
void tarn_ui_show_notices(TarnUi *ui);

// Ignores the case of ASCII letters.
static inline bool tarn_ui_starts_with(const char *text, const char *prefix) {
    while (*prefix && SDL_tolower((uint8_t)*text) == SDL_tolower((uint8_t)*prefix)) {
        text++;
        prefix++;
    }
    return !*prefix;
}

// These take a strip off one side of a rectangle.
static inline TarnRect tarn_ui_cut_left(TarnRect *rect, float width) {
    TarnRect strip = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return strip;
}

static inline TarnRect tarn_ui_cut_right(TarnRect *rect, float width) {
    rect->width -= width;
    return (TarnRect){rect->x + rect->width, rect->y, width, rect->height};
}

static inline TarnRect tarn_ui_cut_top(TarnRect *rect, float height) {
    TarnRect strip = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return strip;
}

static inline TarnRect tarn_ui_cut_bottom(TarnRect *rect, float height) {
    rect->height -= height;
    return (TarnRect){rect->x, rect->y + rect->height, rect->width, height};
}

static inline TarnRect tarn_ui_centered(TarnRect rect, float width, float height) {
    return (TarnRect){rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height};
}

static inline void tarn_ui_set_text(TarnBuffer *buffer, const char *text) {
    tarn_buffer_reserve(buffer, 1);
    tarn_buffer_resize(buffer, 0);
    tarn_buffer_append_text(buffer, text ? text : "");
}
