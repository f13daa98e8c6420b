// The Hub's state, and the frame around its pages.
#include "core/path.h"
#include "core/platform.h"
#include "ecs/value.h"
#include "project/project.h"
#include "shell/hub_local.h"

#define SIDEBAR_WIDTH 200
#define SIDEBAR_ROW_HEIGHT 34
#define PAGE_PADDING 28
#define CARD_RADIUS 8

TarnHub *tarn_hub_create(SDL_Window *window) {
    TarnHub *hub = TARN_NEW(TarnHub);
    hub->window = window;
    tarn_preferences_load(&hub->preferences);
    tarn_recents_load(&hub->recents);
    tarn_hub_suggest_project(hub);
    return hub;
}

static void forget_recents(TarnHub *hub) {
    for (uint32_t index = 0; index < hub->recents.count; index++) {
        if (hub->thumbnails[index]) {
            tarn_target_destroy(hub->thumbnails[index]);
            hub->thumbnails[index] = NULL;
        }
    }
    hub->thumbnails_are_loaded = false;
    tarn_recents_free(&hub->recents);
}

void tarn_hub_destroy(TarnHub *hub) {
    if (!hub) {
        return;
    }
    forget_recents(hub);
    tarn_file_dialog_destroy(hub->dialog);
    tarn_struct_release(&tarn_preferences_type, &hub->preferences);
    tarn_buffer_free(&hub->problem);
    tarn_buffer_free(&hub->search);
    tarn_buffer_free(&hub->name);
    tarn_buffer_free(&hub->folder);
    tarn_free(hub);
}

float tarn_hub_zoom(const TarnHub *hub) {
    return tarn_preferences_zoom(&hub->preferences);
}

void tarn_hub_report(TarnHub *hub, const char *problem) {
    tarn_buffer_resize(&hub->problem, 0);
    tarn_buffer_append_text(&hub->problem, problem);
    hub->recents_are_stale = true;
}

void tarn_hub_show_page(TarnHub *hub, TarnHubPage page) {
    hub->page = page;
    hub->wants_name_focus = page == TARN_HUB_NEW_PROJECT;
    tarn_buffer_resize(&hub->problem, 0);
}

void tarn_hub_choose(TarnHub *hub, TarnUi *ui, const char *path) {
    TarnError error;
    hub->chosen = tarn_project_locate(tarn_ui_arena(ui), path, &error);
    if (!hub->chosen) {
        tarn_hub_report(hub, error.message);
    }
}

void tarn_hub_browse(TarnHub *hub, TarnUi *ui) {
    TarnFileDialogOptions options = {
        .kind = TARN_DIALOG_FOLDER,
        .title = hub->page == TARN_HUB_PROJECTS ? "Open a Project's Folder" : "Where to Put the Project",
        .start = tarn_dialog_typed_path(tarn_ui_arena(ui), tarn_dialog_home(), tarn_buffer_text(&hub->folder)),
    };
    tarn_file_dialog_destroy(hub->dialog);
    hub->dialog = tarn_file_dialog_create(options, NULL, hub->preferences.system_dialogs ? hub->window : NULL);
}

void tarn_hub_draw_card(TarnUi *ui, TarnUiArea area, bool selected) {
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_draw_rect(list, area.rect, CARD_RADIUS, theme->header);
    if (area.hovered) {
        tarn_draw_rect(list, area.rect, CARD_RADIUS, theme->hover);
        tarn_ui_set_cursor(ui, SDL_SYSTEM_CURSOR_POINTER);
    }
    if (selected || area.focused) {
        tarn_draw_border(list, area.rect, CARD_RADIUS, selected ? 2 : 1, theme->accent_text);
    }
}

static void load_thumbnails(TarnHub *hub, TarnUi *ui) {
    hub->thumbnails_are_loaded = true;
    for (uint32_t index = 0; index < hub->recents.count; index++) {
        const char *path = tarn_path_join(tarn_ui_arena(ui), hub->recents.items[index].path, TARN_THUMBNAIL_FILE);
        if (tarn_file_info(path).kind == TARN_FILE_REGULAR) {
            hub->thumbnails[index] = tarn_target_load_png(path, NULL);
        }
    }
}

static bool sidebar_row(TarnUi *ui, const char *id, const char *label, TarnIcon icon, bool selected) {
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    tarn_ui_next_height(ui, SIDEBAR_ROW_HEIGHT);
    return tarn_ui_item(ui, id,
                        (TarnUiItem){.label = label,
                                     .icon = icon,
                                     .selected = selected,
                                     .color = selected ? theme->text : theme->text_dim})
        .select;
}

static void draw_sidebar(TarnHub *hub, TarnUi *ui) {
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    tarn_ui_next_width(ui, SIDEBAR_WIDTH);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_background(ui, theme->bar, 0);
    tarn_ui_set_padding(ui, 14, 20);
    TarnRect brand = tarn_ui_take(ui, TARN_UI_FILL, 48);
    tarn_draw_icon(tarn_ui_draw_list(ui), TARN_ICON_LOGO, (TarnVec2){brand.x + 24, brand.y + 24}, 36,
                   theme->accent_text);
    tarn_ui_draw_text(ui, (TarnRect){brand.x + 52, brand.y, brand.width - 52, brand.height}, "Tarn",
                      (TarnUiLabel){.role = TARN_UI_HEADING, .size = 26});
    tarn_ui_space(ui, 14);
    if (sidebar_row(ui, "projects_page", "Projects", TARN_ICON_TILES, hub->page == TARN_HUB_PROJECTS)) {
        tarn_hub_show_page(hub, TARN_HUB_PROJECTS);
    }
    if (sidebar_row(ui, "new_page", "New Project", TARN_ICON_PLUS, hub->page == TARN_HUB_NEW_PROJECT)) {
        tarn_hub_show_page(hub, TARN_HUB_NEW_PROJECT);
    }
    tarn_ui_space(ui, TARN_UI_FILL);
    tarn_ui_styled_label(ui, "version", "Version " TARN_VERSION, (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    tarn_ui_end_column(ui);
}

static void update_dialog(TarnHub *hub, TarnUi *ui) {
    if (!hub->dialog || !tarn_file_dialog_update(hub->dialog, ui)) {
        return;
    }
    const char *path = tarn_file_dialog_count(hub->dialog) ? tarn_file_dialog_path(hub->dialog, 0) : NULL;
    if (path && hub->page == TARN_HUB_PROJECTS) {
        tarn_hub_choose(hub, ui, path);
    } else if (path) {
        tarn_buffer_resize(&hub->folder, 0);
        tarn_buffer_append_text(&hub->folder, tarn_dialog_short_path(tarn_ui_arena(ui), path));
    }
    tarn_file_dialog_destroy(hub->dialog);
    hub->dialog = NULL;
    // The desktop's answer is no input, so nothing else asks for the frame that shows it.
    tarn_ui_wake_in(ui, 0);
}

static void handle_input(TarnHub *hub, TarnUi *ui) {
    if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_N, TARN_UI_CTRL})) {
        tarn_hub_show_page(hub, TARN_HUB_NEW_PROJECT);
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_ESCAPE, 0})) {
        tarn_hub_show_page(hub, TARN_HUB_PROJECTS);
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_O, TARN_UI_CTRL})) {
        tarn_hub_show_page(hub, TARN_HUB_PROJECTS);
        tarn_hub_browse(hub, ui);
    }
    const char *dropped = tarn_ui_dragged(ui, TARN_UI_FILE_DROP, NULL);
    if (dropped) {
        tarn_hub_choose(hub, ui, dropped);
    }
}

const char *tarn_hub_draw(TarnHub *hub, TarnUi *ui, bool drawing) {
    hub->chosen = NULL;
    if (hub->recents_are_stale) {
        hub->recents_are_stale = false;
        forget_recents(hub);
        tarn_recents_load(&hub->recents);
    }
    if (drawing && !hub->thumbnails_are_loaded) {
        load_thumbnails(hub, ui);
    }
    tarn_ui_push_id(ui, "hub");
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    draw_sidebar(hub, ui);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_background(ui, tarn_ui_theme(ui)->panel, 0);
    tarn_ui_set_padding(ui, PAGE_PADDING, PAGE_PADDING);
    tarn_ui_set_gap(ui, TARN_HUB_GAP);
    if (hub->page == TARN_HUB_PROJECTS) {
        tarn_hub_draw_projects(hub, ui);
    } else {
        tarn_hub_draw_new_project(hub, ui);
    }
    tarn_ui_end_column(ui);
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
    update_dialog(hub, ui);
    handle_input(hub, ui);
    return hub->chosen;
}
