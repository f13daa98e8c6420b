// The toolkit's context: frames, widget ids, and the record of what is on screen.
#pragma once

#include "core/json_writer.h"
#include "render/draw_list.h"

#include <SDL3/SDL_mouse.h>

typedef struct TarnUi TarnUi;

// With fonts of its own, and a clipboard of its own until tarn_ui_attach_window.
TarnUi *tarn_ui_create(void);
void tarn_ui_destroy(TarnUi *ui);
// From then on each frame sets the window's cursor, text input and relative mouse mode, and the clipboard is the
// system's. NULL detaches.
void tarn_ui_attach_window(TarnUi *ui, SDL_Window *window);

typedef struct TarnUiFrame {
    float width, height; // pixels
    float scale;         // pixels in a logical unit; 0 means 1
    double time;         // seconds on any steady clock: the toolkit reads none
} TarnUiFrame;

// Starts a column without padding or gaps that covers the window.
void tarn_ui_begin_frame(TarnUi *ui, TarnUiFrame frame);
// The picture lasts until the next frame begins.
const TarnDrawList *tarn_ui_end_frame(TarnUi *ui);
TarnUiFrame tarn_ui_frame(const TarnUi *ui);

typedef struct TarnUiStatus {
    bool again;          // input is queued or sizes were only just measured: run a frame before showing this one
    bool settled;        // another frame now would look the same
    double wake_time;    // when a caret, tooltip, toast or animation next needs a frame; INFINITY for never
    bool wants_keyboard; // a field, menu or modal has it
    bool wants_pointer;  // it is over a widget or holds one
    bool wants_text;
    bool locks_pointer;
    TarnRect caret; // pixels; where an input method shows its candidates
    SDL_SystemCursor cursor;
} TarnUiStatus;

// After the last frame and the input queued since. Looping on `again` or on `!settled` always ends.
TarnUiStatus tarn_ui_status(const TarnUi *ui);
// For what animates: lowers wake_time to this many seconds from now. It leaves `settled` alone.
void tarn_ui_wake_in(TarnUi *ui, double seconds);

// Text and memory that last until the next frame begins.
const char *tarn_ui_format(TarnUi *ui, const char *format, ...) TARN_PRINTF(2, 3);
TarnArena *tarn_ui_arena(TarnUi *ui);

// A widget's path is the pushed ids and its own, joined by slashes: "inspector/Transform/position/x". It must be the
// same in each frame and differ from all others. Containers that take an id push it.
void tarn_ui_push_id(TarnUi *ui, const char *id);
void tarn_ui_push_index(TarnUi *ui, uint32_t index);
void tarn_ui_pop_id(TarnUi *ui);

typedef enum TarnUiValueKind {
    TARN_UI_NO_VALUE,
    TARN_UI_BOOL,
    TARN_UI_NUMBER,
    TARN_UI_TEXT
} TarnUiValueKind;

typedef struct TarnUiValue {
    TarnUiValueKind kind;
    double number; // also 0 or 1 for a bool
    const char *text;
} TarnUiValue;

typedef struct TarnUiWidget {
    const char *id; // the whole path
    const char *kind;
    const char *label;
    TarnUiValue value; // none where it is mixed
    bool mixed;
    bool enabled;
    TarnRect rect; // pixels; the part that is not clipped away
} TarnUiWidget;

// The visible widgets of the last frame. All of this lasts until the next frame begins.
const TarnUiWidget *tarn_ui_widgets(TarnUi *ui, uint32_t *count);
const TarnUiWidget *tarn_ui_find(TarnUi *ui, const char *path);
// As a list of {id, kind, label, value, enabled, rect}, with "mixed": true where that is so.
void tarn_ui_write_widgets(TarnUi *ui, TarnJsonWriter *writer, const char *key);
// A path that two visible widgets share, which is a bug in the caller, or NULL.
const char *tarn_ui_duplicate_id(TarnUi *ui);
// Adds something drawn by hand, such as a gizmo's handle, to the record. `kind` is not copied.
void tarn_ui_record(TarnUi *ui, const char *id, const char *kind, const char *label, TarnUiValue value, TarnRect rect);

// For drawing by hand, in order with the widgets, and clipped like them.
TarnDrawList *tarn_ui_draw_list(TarnUi *ui);
// Above everything.
TarnDrawList *tarn_ui_overlay(TarnUi *ui);

const char *tarn_ui_clipboard(TarnUi *ui);
void tarn_ui_set_clipboard(TarnUi *ui, const char *text);
