// Text, buttons, sections, tabs and displays.
#pragma once

#include "ui/input.h"

typedef enum TarnUiTextRole {
    TARN_UI_BODY,
    TARN_UI_STRONG,
    TARN_UI_SMALL,
    TARN_UI_HEADING
} TarnUiTextRole;

// Zero fields mean the defaults, in all of the toolkit's options.
typedef struct TarnUiLabel {
    TarnUiTextRole role;
    float size; // instead of the role's
    TarnRgba color;
    bool dim;
    bool wrap; // fills the width, and takes as many lines as it needs
    TarnTextAlign align;
    TarnIcon icon;
    TarnRgba icon_color;
} TarnUiLabel;

// One line, which ends in an ellipsis and shows the whole as a tooltip if it does not fit.
void tarn_ui_label(TarnUi *ui, const char *id, const char *text);
void tarn_ui_styled_label(TarnUi *ui, const char *id, const char *text, TarnUiLabel style);
// Fills the space left with an icon and a dim message in the middle: "Nothing is selected".
void tarn_ui_placeholder(TarnUi *ui, const char *id, TarnIcon icon, const char *text);
// For custom widgets: one line, centred vertically in the rectangle and cut to its width. Not recorded.
void tarn_ui_draw_text(TarnUi *ui, TarnRect rect, const char *text, TarnUiLabel style);
float tarn_ui_text_width(TarnUi *ui, const char *text, TarnUiTextRole role);

typedef enum TarnUiButtonLook {
    TARN_UI_NORMAL,
    TARN_UI_PRIMARY, // in a modal, Enter presses it
    TARN_UI_DANGER,
    TARN_UI_FLAT
} TarnUiButtonLook;

typedef struct TarnUiButtonStyle {
    TarnUiButtonLook look;
    TarnIcon icon;
    TarnRgba icon_color;
    bool toggle, on; // a toggle records `on` as its value
    bool arrow;      // shows that it opens a menu
    const char *tooltip;
} TarnUiButtonStyle;

// All buttons return true when clicked, or pressed with Space or Enter after Tab.
bool tarn_ui_button(TarnUi *ui, const char *id, const char *label);
// The label may be NULL.
bool tarn_ui_styled_button(TarnUi *ui, const char *id, const char *label, TarnUiButtonStyle style);
// Flat and square, for toolbars. The tooltip is also the recorded label.
bool tarn_ui_icon_button(TarnUi *ui, const char *id, TarnIcon icon, const char *tooltip);
bool tarn_ui_icon_toggle(TarnUi *ui, const char *id, TarnIcon icon, const char *tooltip, bool on);

typedef struct TarnUiSectionStyle {
    TarnIcon icon;
    const char *help;
    bool removable;   // a button "ID/remove"
    bool has_menu;    // a button "ID/more"
    bool has_switch;  // a checkbox "ID/enabled"
    bool switched_on; // its state
} TarnUiSectionStyle;

typedef struct TarnUiSection {
    bool open;
    bool toggled;
    bool remove;
    bool menu; // its button or a right click: call tarn_ui_open_popup
    bool switched;
} TarnUiSection;

// A header that folds. The caller shows the contents if it is open, usually under tarn_ui_push_id(ui, id). With a NULL
// `open` the toolkit remembers the fold, which starts open.
TarnUiSection tarn_ui_section(TarnUi *ui, const char *id, const char *label, bool *open, TarnUiSectionStyle style);

// A strip of tabs, "ID/LABEL". Returns true when the choice changes.
bool tarn_ui_tabs(TarnUi *ui, const char *id, uint32_t *current, const char *const *labels, uint32_t count);

// From 0 to 1. A negative fraction means unknown, and animates. A NULL label shows the percentage.
void tarn_ui_progress(TarnUi *ui, const char *id, float fraction, const char *label);

typedef struct TarnUiPlot {
    uint32_t first; // the index of the oldest value, for a ring buffer
    float min, max; // equal: from 0 to a round number above the largest value
    float guide;    // a line at this value, such as a budget; bars above it take the warning colour
    bool bars;
    TarnRgba color;
    const char *label, *unit;
} TarnUiPlot;

// 80 high by default. Shows the value under the pointer.
void tarn_ui_plot(TarnUi *ui, const char *id, const float *values, uint32_t count, TarnUiPlot plot);

// Fills the space left unless given a size. A NULL texture shows an empty frame.
void tarn_ui_image(TarnUi *ui, const char *id, struct TarnGpuTexture *texture);
