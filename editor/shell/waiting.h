// What the window shows while a command waits for assets, as when a scene opens on a cold cache.
#pragma once

#include "asset/assets.h"
#include "shell/shell.h"

// Until the end, waits for assets go to the shell's display. Give the result back to the end.
TarnWaitDisplay tarn_waiting_begin(TarnShell *shell);
void tarn_waiting_end(TarnShell *shell, TarnWaitDisplay outer);
// Whether the wait has lasted long enough to be shown, and its last picture is old enough to be replaced.
bool tarn_waiting_is_due(TarnShell *shell);
// One frame of `ui`: an opaque card in the middle, to go over the window's last picture.
const TarnDrawList *tarn_waiting_draw(TarnUi *ui, TarnUiFrame frame, const char *title, TarnAssetProgress progress);
