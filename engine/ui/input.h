// Input: the event queue, key chords, focus, areas for custom widgets, and drag and drop.
#pragma once

#include "ui/context.h"
#include "ui/icons.h"

#include <SDL3/SDL_events.h>

typedef enum TarnUiButton {
    TARN_UI_LEFT,
    TARN_UI_MIDDLE,
    TARN_UI_RIGHT,
    TARN_UI_BUTTON_COUNT
} TarnUiButton;

enum {
    TARN_UI_CTRL = 1,
    TARN_UI_SHIFT = 2,
    TARN_UI_ALT = 4,
    TARN_UI_SUPER = 8
};

typedef struct TarnUiChord {
    SDL_Keycode key; // 0 for none
    uint32_t modifiers;
} TarnUiChord;

typedef struct TarnUiChordText {
    char text[64];
} TarnUiChordText;

// Such as "Ctrl+Shift+Z", "F1", "Delete" or "Ctrl++", in any letter case.
bool tarn_ui_chord_parse(const char *text, TarnUiChord *chord, TarnError *error);
TarnUiChordText tarn_ui_chord_text(TarnUiChord chord);
// Such as "Ctrl+Shift", or "".
bool tarn_ui_modifiers_parse(const char *text, uint32_t *modifiers, TarnError *error);

// Each frame takes at most one press or release from the queue, so that none is lost however slow frames are.
// `pixel_density` turns window coordinates into pixels. Returns false for an event that is not input.
bool tarn_ui_queue_event(TarnUi *ui, const SDL_Event *event, float pixel_density);
// The events that this frame took, with coordinates in pixels: for passing on to a game.
const SDL_Event *tarn_ui_frame_events(const TarnUi *ui, uint32_t *count);

// These queue the SDL events that a person would cause. Points are pixels.
void tarn_ui_send_motion(TarnUi *ui, TarnVec2 point);
void tarn_ui_send_button(TarnUi *ui, TarnVec2 point, TarnUiButton button, bool down, uint32_t clicks);
void tarn_ui_send_modifiers(TarnUi *ui, uint32_t modifiers, bool down);
void tarn_ui_send_click(TarnUi *ui, TarnVec2 point, TarnUiButton button, uint32_t count, uint32_t modifiers);
void tarn_ui_send_drag(TarnUi *ui, TarnVec2 from, TarnVec2 to, TarnUiButton button, uint32_t modifiers);
// Notches; positive y is away from the user, and scrolls up.
void tarn_ui_send_wheel(TarnUi *ui, TarnVec2 point, TarnVec2 notches);
void tarn_ui_send_key_state(TarnUi *ui, SDL_Keycode key, bool down);
void tarn_ui_send_key(TarnUi *ui, TarnUiChord chord);
// A newline is the Enter key, and a tab the Tab key.
void tarn_ui_send_text(TarnUi *ui, const char *text);

TarnVec2 tarn_ui_pointer(const TarnUi *ui);
uint32_t tarn_ui_modifiers(const TarnUi *ui);
// False while a field, menu or modal has the keyboard.
bool tarn_ui_keys_are_free(const TarnUi *ui);
// By its place on the keyboard, as for WASD. False while a field, menu or modal has the keyboard.
bool tarn_ui_key_down(const TarnUi *ui, SDL_Scancode key);
// True once for each press or repeat, which it uses up. False while a field has focus, the right button is held, or a
// menu or modal is open above the caller. Ask for the window's shortcuts last, so that panels and widgets come first.
bool tarn_ui_shortcut(TarnUi *ui, TarnUiChord chord);
// The chord that tarn_ui_shortcut would accept now, for looking it up in a table; its key is 0 if there is none.
TarnUiChord tarn_ui_pending_shortcut(const TarnUi *ui);
// Whether that press is the repeat of a held key.
bool tarn_ui_key_repeats(const TarnUi *ui);

// Gives the keyboard to the widget with this id, under the pushed ids, when it is next shown. A field starts typing.
void tarn_ui_focus(TarnUi *ui, const char *id);
// These last for the frame. A locked pointer is hidden and reports only movement, as for a flying camera.
void tarn_ui_set_cursor(TarnUi *ui, SDL_SystemCursor cursor);
void tarn_ui_lock_pointer(TarnUi *ui);
// Has the window send text, although no field is being typed in.
void tarn_ui_want_text(TarnUi *ui);

// What the pointer did to a widget. A press captures it until all buttons are up, wherever it goes.
typedef struct TarnUiArea {
    TarnRect rect;
    bool hovered;
    bool focused;
    bool held[TARN_UI_BUTTON_COUNT];
    bool pressed[TARN_UI_BUTTON_COUNT];
    bool released[TARN_UI_BUTTON_COUNT];
    bool clicked[TARN_UI_BUTTON_COUNT]; // released over it without having dragged
    bool double_clicked;                // on the second press of the left button
    bool drag_began;                    // the pointer has just moved 4 units from the press
    bool dragging;                      // from then to the release, that frame included
    bool cancelled;                     // by Escape, or the window lost focus: no release follows
    TarnVec2 pointer;
    TarnVec2 press; // where the capture began
    TarnVec2 delta; // movement in this frame
    TarnVec2 wheel;
} TarnUiArea;

enum {
    TARN_UI_TAKES_WHEEL = 1,
    TARN_UI_TAKES_FOCUS = 2 // on a press, and from Tab
};

// A widget that draws nothing, and fills the space that is left unless given a size or a rectangle. Where widgets
// overlap, the later one gets the pointer. `kind` is for the record, and is not copied.
TarnUiArea tarn_ui_area(TarnUi *ui, const char *id, const char *kind, uint32_t flags);
// The same for the last widget of any kind. After the end of a scroll area, list or table, that is its background.
TarnUiArea tarn_ui_last(const TarnUi *ui);

// Lets the last widget be dragged. True while it is: then call tarn_ui_set_drag, at least in the first such frame.
bool tarn_ui_drag_source(TarnUi *ui);
// Copies the data. The icon and label follow the pointer.
void tarn_ui_set_drag(TarnUi *ui, const char *type, const void *data, size_t size, TarnIcon icon, const char *label);
// What is being dragged if it has this type, else NULL: for deciding whether to offer a target. `size` may be NULL.
const void *tarn_ui_dragged(const TarnUi *ui, const char *type, size_t *size);

// The type of a file dropped from the desktop; the data is its path, with a zero byte. Each file takes a frame.
#define TARN_UI_FILE_DROP "file"

typedef enum TarnUiDropPlace {
    TARN_UI_DROP_ONTO,
    TARN_UI_DROP_ABOVE,
    TARN_UI_DROP_BELOW
} TarnUiDropPlace;

typedef struct TarnUiDrop {
    bool hovering; // also in the frame of the drop
    bool dropped;
    TarnUiDropPlace place;
    const void *data;
    size_t size;
} TarnUiDrop;

// Makes the last widget a target, and highlights it. Of nested targets, the first to ask wins.
TarnUiDrop tarn_ui_drop_target(TarnUi *ui, const char *type);
// The same for a row, whose top and bottom edges mean above and below it.
TarnUiDrop tarn_ui_row_drop_target(TarnUi *ui, const char *type);
