// The colours and measures that all widgets share.
#pragma once

#include "ui/context.h"

typedef struct TarnUiTheme {
    TarnRgba window;  // behind and between panels
    TarnRgba bar;     // tab strips
    TarnRgba panel;   // panels and toolbars
    TarnRgba header;  // section and table headers
    TarnRgba popup;   // menus, tooltips and toasts
    TarnRgba field;   // sunken: fields and plots
    TarnRgba control; // raised: buttons
    TarnRgba hover;   // laid over any of those
    TarnRgba line;
    TarnRgba text, text_dim, text_disabled;
    TarnRgba accent;      // fills, with text_on_accent on top
    TarnRgba accent_text; // lines, icons and text
    TarnRgba text_on_accent;
    TarnRgba selection;
    TarnRgba success, warning, error;
    TarnRgba axes[4];
    float font_size, small_font_size, heading_font_size;
    float control_height, row_height, icon_size;
    float gap, padding, radius, indent;
} TarnUiTheme;

extern const TarnUiTheme tarn_ui_dark_theme;

// The context's own copy, which may be changed at any time, such as to tint the window while playing.
TarnUiTheme *tarn_ui_theme(TarnUi *ui);
TarnRgba tarn_ui_severity_color(const TarnUi *ui, TarnSeverity severity);
