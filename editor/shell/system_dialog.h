// The desktop's own file dialog, which answers on any thread, and perhaps after its caller has gone.
#pragma once

#include "shell/shell.h"

typedef struct TarnSystemDialog TarnSystemDialog;

typedef enum TarnSystemDialogState {
    TARN_SYSTEM_DIALOG_WAITING,
    TARN_SYSTEM_DIALOG_ANSWERED,
    TARN_SYSTEM_DIALOG_UNAVAILABLE
} TarnSystemDialogState;

// An answer wakes the window with an event.
TarnSystemDialog *tarn_system_dialog_show(TarnFileDialogOptions options, SDL_Window *window);
void tarn_system_dialog_release(TarnSystemDialog *dialog);
TarnSystemDialogState tarn_system_dialog_state(const TarnSystemDialog *dialog);
// Once answered: the chosen paths, and NULL after the last.
const char *tarn_system_dialog_path(const TarnSystemDialog *dialog, uint32_t index);
