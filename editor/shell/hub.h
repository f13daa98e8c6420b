// The Hub: recent projects, New Project and Open. Its widgets are under "hub/".
#pragma once

#include "ui/ui.h"

typedef struct TarnHub TarnHub;

// The window is for the desktop's file dialogs, and may be NULL.
TarnHub *tarn_hub_create(SDL_Window *window);
// Takes NULL.
void tarn_hub_destroy(TarnHub *hub);
// Fills the frame; `drawing` lets it load thumbnails. Returns the folder of the project to open, which lasts for the
// frame, or NULL.
const char *tarn_hub_draw(TarnHub *hub, TarnUi *ui, bool drawing);
// Shows why that project did not open.
void tarn_hub_report(TarnHub *hub, const char *problem);
float tarn_hub_zoom(const TarnHub *hub);
