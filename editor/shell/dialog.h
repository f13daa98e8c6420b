// What the editor's dialogs have in common.
#pragma once

#include "ui/ui.h"

// A row whose buttons stand at the right. End it with tarn_ui_end_row.
void tarn_dialog_begin_buttons(TarnUi *ui);
bool tarn_dialog_button(TarnUi *ui, const char *id, const char *label, TarnUiButtonLook look);
// Wrapped text in the colour of its severity; debug is dim.
void tarn_dialog_note(TarnUi *ui, const char *id, TarnSeverity severity, const char *text);

// A path as people type it: "~" is the home folder, and a relative one starts at `base`.
char *tarn_dialog_typed_path(TarnArena *arena, const char *base, const char *typed);
// The other way, for showing: the home folder becomes "~".
const char *tarn_dialog_short_path(TarnArena *arena, const char *path);
const char *tarn_dialog_home(void);
// Shows a folder in the desktop's file manager.
bool tarn_dialog_reveal_folder(const char *path, TarnError *error);
