// Choosing files: with the desktop's dialog where there is one, else with a built-in one.
#pragma once

#include "shell/shell.h"

typedef struct TarnFileDialog TarnFileDialog;

// `options.start` is absolute, and `options.chosen` is not used. `project`, if not NULL, is offered as a place to go.
// With a NULL window the dialog is the built-in one.
TarnFileDialog *tarn_file_dialog_create(TarnFileDialogOptions options, const char *project, SDL_Window *window);
// Takes NULL.
void tarn_file_dialog_destroy(TarnFileDialog *dialog);
// Call it in each frame. Returns true when it is over.
bool tarn_file_dialog_update(TarnFileDialog *dialog, TarnUi *ui);
// What was chosen: nothing if it was cancelled.
uint32_t tarn_file_dialog_count(const TarnFileDialog *dialog);
const char *tarn_file_dialog_path(const TarnFileDialog *dialog, uint32_t index);
