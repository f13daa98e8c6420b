// What the Hub's pages share.
#pragma once

#include "render/target.h"
#include "shell/dialog.h"
#include "shell/file_dialog.h"
#include "shell/hub.h"
#include "shell/preferences.h"
#include "shell/recents.h"

#define TARN_HUB_GAP 16
#define TARN_HUB_CONTROL_HEIGHT 30

typedef enum TarnHubPage {
    TARN_HUB_PROJECTS,
    TARN_HUB_NEW_PROJECT
} TarnHubPage;

struct TarnHub {
    SDL_Window *window;
    TarnPreferences preferences;
    TarnHubPage page;
    TarnBuffer problem;
    const char *chosen; // in this frame
    TarnFileDialog *dialog;

    TarnRecents recents;
    bool recents_are_stale; // the picture being built may still show their thumbnails
    TarnTarget *thumbnails[TARN_MAX_RECENTS];
    bool thumbnails_are_loaded;
    TarnBuffer search;

    uint32_t template_index;
    TarnBuffer name;
    TarnBuffer folder;
    bool wants_name_focus;
};

void tarn_hub_draw_projects(TarnHub *hub, TarnUi *ui);
void tarn_hub_draw_new_project(TarnHub *hub, TarnUi *ui);
// Fills in a folder, and a name that is free in it.
void tarn_hub_suggest_project(TarnHub *hub);

void tarn_hub_show_page(TarnHub *hub, TarnHubPage page);
void tarn_hub_choose(TarnHub *hub, TarnUi *ui, const char *path);
// Asks for a folder: the project to open, or on the other page the place for a new one.
void tarn_hub_browse(TarnHub *hub, TarnUi *ui);
// The frame of a project's or a template's card.
void tarn_hub_draw_card(TarnUi *ui, TarnUiArea area, bool selected);
