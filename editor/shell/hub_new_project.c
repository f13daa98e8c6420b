// The Hub's page that makes a project.
#include "core/path.h"
#include "project/template.h"
#include "shell/hub_local.h"

#include <string.h>

#define LEAST_CARD_WIDTH 200
#define CARD_HEIGHT 126
#define CARD_PADDING 14
#define FORM_WIDTH 820
#define LABEL_WIDTH 56
#define MAX_SUGGESTIONS 100

static const char *project_folder(const TarnHub *hub, TarnArena *arena) {
    return tarn_dialog_typed_path(arena, tarn_dialog_home(), tarn_buffer_text(&hub->folder));
}

// Without the spaces around it, which nobody means.
static const char *project_name(const TarnHub *hub, TarnArena *arena) {
    const char *name = tarn_buffer_text(&hub->name);
    name += strspn(name, " ");
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    return tarn_arena_copy(arena, name, length);
}

// NULL, with the reason, if the project cannot be made there.
static const char *free_directory(const TarnHub *hub, TarnArena *arena, TarnError *error) {
    const char *name = project_name(hub, arena);
    if (!name[0] || hub->folder.size == 0) {
        tarn_fail(error, "%s", name[0] ? "Choose a folder for the project." : "Give the project a name.");
        return NULL;
    }
    if (name[0] == '.' || strpbrk(name, "/\\")) {
        tarn_fail(error, "The name is also a folder's, so it cannot start with a dot or hold a slash.");
        return NULL;
    }
    const char *directory = tarn_path_join(arena, project_folder(hub, arena), name);
    return tarn_project_can_create(directory, error) ? directory : NULL;
}

void tarn_hub_suggest_project(TarnHub *hub) {
    TarnArena arena = {0};
    const char *folder = tarn_string_get(hub->preferences.projects_folder);
    tarn_buffer_append_text(&hub->folder, folder[0] ? folder : "~/Tarn Projects");
    tarn_buffer_append_text(&hub->name, "My Game");
    for (int number = 2; number < MAX_SUGGESTIONS && !free_directory(hub, &arena, NULL); number++) {
        tarn_buffer_resize(&hub->name, 0);
        tarn_buffer_format(&hub->name, "My Game %d", number);
    }
    for (uint32_t index = 0; index < tarn_template_count(); index++) {
        if (strcmp(tarn_template_at(index)->name, TARN_DEFAULT_TEMPLATE) == 0) {
            hub->template_index = index;
        }
    }
    tarn_arena_free(&arena);
}

static void remember_folder(TarnHub *hub) {
    TarnJson folder = {.key = "projects_folder",
                       .kind = TARN_JSON_STRING,
                       .string = hub->folder.data,
                       .count = (uint32_t)hub->folder.size};
    TarnJson changes = {.kind = TARN_JSON_OBJECT, .items = &folder, .count = 1};
    TarnError error;
    if (!tarn_preferences_change(&hub->preferences, &changes, &error)) {
        tarn_log(TARN_LOG_WARNING, "the folder for new projects is not kept: %s", error.message);
    }
}

static void create_project(TarnHub *hub, TarnUi *ui, const char *directory) {
    TarnError error;
    const char *template_name = tarn_template_at(hub->template_index)->name;
    if (!tarn_project_create(directory, template_name, project_name(hub, tarn_ui_arena(ui)), &error)) {
        tarn_hub_report(hub, error.message);
        return;
    }
    remember_folder(hub);
    tarn_recents_add(directory);
    tarn_hub_show_page(hub, TARN_HUB_PROJECTS);
    tarn_hub_choose(hub, ui, directory);
}

static TarnIcon template_icon(const TarnTemplate *template) {
    static const struct {
        const char *name;
        TarnIcon icon;
    } icons[] = {{"empty", TARN_ICON_GRID},      {"3d_starter", TARN_ICON_BOX},  {"solar_system", TARN_ICON_WORLD},
                 {"platformer", TARN_ICON_STAR}, {"arena", TARN_ICON_PARTICLES}, {"dungeon", TARN_ICON_TILES}};

    for (size_t index = 0; index < TARN_COUNT(icons); index++) {
        if (strcmp(icons[index].name, template->name) == 0) {
            return icons[index].icon;
        }
    }
    return TARN_ICON_SCENE;
}

static void draw_template_card(TarnHub *hub, TarnUi *ui, uint32_t index, float width) {
    const TarnTemplate *template = tarn_template_at(index);
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    tarn_ui_next_width(ui, width);
    tarn_ui_next_height(ui, CARD_HEIGHT);
    TarnUiArea area = tarn_ui_area(ui, template->name, "card", TARN_UI_TAKES_FOCUS);
    if (area.clicked[TARN_UI_LEFT] || (area.focused && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_SPACE, 0}))) {
        hub->template_index = index;
    }
    bool selected = hub->template_index == index;
    tarn_hub_draw_card(ui, area, selected);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRect inside = tarn_rect_inset(area.rect, CARD_PADDING, CARD_PADDING);
    tarn_draw_icon(list, template_icon(template), (TarnVec2){inside.x + 16, inside.y + 16}, 32,
                   selected ? theme->accent_text : theme->text_dim);
    TarnRect title = {inside.x + 42, inside.y, inside.width - 42, 32};
    tarn_ui_draw_text(ui, title, template->title, (TarnUiLabel){.role = TARN_UI_STRONG, .size = 15});
    tarn_ui_record(ui, tarn_ui_format(ui, "%s/title", template->name), "label", template->title,
                   (TarnUiValue){.kind = TARN_UI_BOOL, .number = selected}, title);
    tarn_draw_push_clip(list, inside);
    tarn_draw_text(list, (TarnVec2){inside.x, inside.y + 44}, template->description,
                   (TarnTextStyle){.size = theme->font_size, .wrap_width = inside.width}, theme->text_dim);
    tarn_draw_pop_clip(list);
}

static void draw_templates(TarnHub *hub, TarnUi *ui, float room) {
    uint32_t columns = (uint32_t)tarn_clamp((room + TARN_HUB_GAP) / (LEAST_CARD_WIDTH + TARN_HUB_GAP), 1, 3);
    float width = floorf((room + TARN_HUB_GAP) / (float)columns - TARN_HUB_GAP);
    tarn_ui_push_id(ui, "template");
    for (uint32_t first = 0; first < tarn_template_count(); first += columns) {
        tarn_ui_begin_row(ui);
        tarn_ui_set_gap(ui, TARN_HUB_GAP);
        for (uint32_t index = first; index < tarn_template_count() && index < first + columns; index++) {
            draw_template_card(hub, ui, index, width);
        }
        tarn_ui_end_row(ui);
    }
    tarn_ui_pop_id(ui);
}

// Leaves its row open.
static TarnUiEdit begin_text_row(TarnUi *ui, const char *id, const char *label, TarnBuffer *text) {
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 8);
    tarn_ui_next_width(ui, LABEL_WIDTH);
    tarn_ui_label(ui, tarn_ui_format(ui, "%s/label", id), label);
    tarn_ui_next_height(ui, TARN_HUB_CONTROL_HEIGHT);
    return tarn_ui_text_buffer(ui, id, text, (TarnUiTextOptions){0});
}

static void draw_form(TarnHub *hub, TarnUi *ui) {
    if (hub->wants_name_focus) {
        hub->wants_name_focus = false;
        tarn_ui_focus(ui, "name");
    }
    TarnUiEdit name = begin_text_row(ui, "name", "Name", &hub->name);
    tarn_ui_end_row(ui);
    TarnUiEdit folder = begin_text_row(ui, "folder", "Folder", &hub->folder);
    tarn_ui_next_height(ui, TARN_HUB_CONTROL_HEIGHT);
    if (tarn_dialog_button(ui, "browse", "Browse…", TARN_UI_NORMAL)) {
        tarn_hub_browse(hub, ui);
    }
    tarn_ui_end_row(ui);
    if (name.changed || folder.changed) {
        tarn_buffer_resize(&hub->problem, 0);
    }

    TarnError error;
    const char *directory = free_directory(hub, tarn_ui_arena(ui), &error);
    if (!directory || hub->problem.size) {
        tarn_dialog_note(ui, "problem", TARN_LOG_ERROR, directory ? hub->problem.data : error.message);
    } else {
        const char *place = tarn_dialog_short_path(tarn_ui_arena(ui), directory);
        tarn_dialog_note(ui, "place", TARN_LOG_DEBUG, tarn_ui_format(ui, "The project will be in %s", place));
    }
    tarn_dialog_begin_buttons(ui);
    tarn_ui_next_height(ui, TARN_HUB_CONTROL_HEIGHT);
    if (tarn_dialog_button(ui, "cancel", "Cancel", TARN_UI_NORMAL)) {
        tarn_hub_show_page(hub, TARN_HUB_PROJECTS);
    }
    tarn_ui_next_height(ui, TARN_HUB_CONTROL_HEIGHT);
    tarn_ui_next_enabled(ui, directory != NULL);
    bool create = tarn_dialog_button(ui, "create", "Create Project", TARN_UI_PRIMARY);
    tarn_ui_end_row(ui);
    if (directory && (create || name.entered)) {
        create_project(hub, ui, directory);
    }
}

void tarn_hub_draw_new_project(TarnHub *hub, TarnUi *ui) {
    tarn_ui_next_height(ui, TARN_HUB_CONTROL_HEIGHT);
    tarn_ui_styled_label(ui, "heading", "New Project", (TarnUiLabel){.role = TARN_UI_HEADING, .size = 22});
    tarn_ui_begin_scroll(ui, "new_project");
    float width = tarn_clamp(tarn_ui_remaining(ui).width, LEAST_CARD_WIDTH, FORM_WIDTH);
    tarn_ui_next_width(ui, width);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 12);
    draw_templates(hub, ui, width);
    tarn_ui_space(ui, 4);
    draw_form(hub, ui);
    tarn_ui_end_column(ui);
    tarn_ui_end_scroll(ui);
}
