// Widgets that edit a value.
#pragma once

#include "ui/input.h"

// An edit begins, changes the value any number of times, and is then committed or cancelled: one undo step. A click or
// a typed number does all three in one frame, so test the flags in this order. A field that is being typed in commits
// in the frame before a click elsewhere takes effect.
typedef struct TarnUiEdit {
    bool began;
    bool changed;
    bool committed; // the value holds the result, whether or not the caller kept the changes
    bool cancelled; // the value is back to what it was at the beginning; `changed` is false
    bool entered;   // Enter was pressed, even if nothing changed
    uint32_t parts; // of a vector, one bit for each axis that was edited
} TarnUiEdit;

// Whether an edit has begun and not ended. If its widget stops being shown, this turns false with no other notice.
bool tarn_ui_is_editing(const TarnUi *ui);

// The label may be NULL. A mixed one turns on.
TarnUiEdit tarn_ui_checkbox(TarnUi *ui, const char *id, const char *label, bool *value);

typedef struct TarnUiTextOptions {
    const char *placeholder;
    TarnIcon icon;
    uint32_t lines; // above 1: wraps, Enter starts a line and Ctrl+Enter commits
    bool read_only;
    bool invalid;   // a red border
    bool clearable; // a button "ID/clear"
} TarnUiTextOptions;

// Changes with each key; commits on Enter, Tab or a click elsewhere; Escape cancels. When any of those is reported,
// `*text` points to the result, which lasts until the next frame begins.
TarnUiEdit tarn_ui_text_field(TarnUi *ui, const char *id, const char **text, TarnUiTextOptions options);
// The same for a caller that keeps the text in a buffer.
TarnUiEdit tarn_ui_text_buffer(TarnUi *ui, const char *id, TarnBuffer *text, TarnUiTextOptions options);
// Returns true when the text changed.
bool tarn_ui_search_box(TarnUi *ui, const char *id, TarnBuffer *text, const char *placeholder);

typedef struct TarnUiNumberOptions {
    double min, max; // equal: no limits. Either may be infinite
    double step;     // for each unit dragged; 0 picks one
    bool integer;
    const char *unit;   // shown after the number
    const char *prefix; // shown before it
    TarnRgba prefix_color;
} TarnUiNumberOptions;

// Drag it (Shift is finer, Ctrl snaps), or click and type an expression. Text that is not one changes nothing, and
// shows why as a toast.
TarnUiEdit tarn_ui_number(TarnUi *ui, const char *id, double *value, TarnUiNumberOptions options);
TarnUiEdit tarn_ui_float(TarnUi *ui, const char *id, float *value, TarnUiNumberOptions options);
// Two to four fields: "ID/x", "ID/y", "ID/z" and "ID/w".
TarnUiEdit tarn_ui_vector(TarnUi *ui, const char *id, float *values, uint32_t count, TarnUiNumberOptions options);
// A track "ID/track" that follows the pointer between finite limits, and a number field "ID" beside it.
TarnUiEdit tarn_ui_slider(TarnUi *ui, const char *id, double *value, TarnUiNumberOptions options);
// Numbers with a decimal point or comma, + - * / % ^, brackets, pi, tau, sqrt, abs, sin, cos, tan, round, floor, ceil.
bool tarn_ui_evaluate(const char *text, double *value, TarnError *error);

// A swatch that opens a picker with a saturation and value square, hue and alpha bars, channels and hex. Channels may
// exceed 1, which the picker shows as an intensity. Each drag or entry in it is one edit.
TarnUiEdit tarn_ui_color(TarnUi *ui, const char *id, TarnColor *color, bool with_alpha);

// Its entries are "ID/list/NAME". From 8 names on it has a search box, "ID/list/search".
TarnUiEdit tarn_ui_combo(TarnUi *ui, const char *id, uint32_t *index, const char *const *names, uint32_t count);
// A combo's button, and while it is open a popup "ID/list" for the caller to fill, with tarn_ui_chooser or menu items;
// end it with tarn_ui_end_popup. Either way the button is the last widget afterwards, for a drop target.
bool tarn_ui_begin_combo(TarnUi *ui, const char *id, const char *shown, TarnIcon icon);

typedef struct TarnUiChoice {
    const char *id; // NULL: the label
    const char *label;
    const char *detail; // dim, on the right, and searched too
    TarnIcon icon;
    bool current;
    bool disabled;
} TarnUiChoice;

// Inside a popup: a search box "search", which has the keyboard, over the choices that hold all its words, best match
// first. Arrows and Enter choose. Returns the index chosen, and closes the popup, or else -1.
int32_t tarn_ui_chooser(TarnUi *ui, const TarnUiChoice *choices, uint32_t count, const char *placeholder);

// For rebinding a key: click it, then press the chord. Backspace clears it, and Escape cancels.
TarnUiEdit tarn_ui_chord_field(TarnUi *ui, const char *id, TarnUiChord *chord);
