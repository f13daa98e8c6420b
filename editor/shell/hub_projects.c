// The Hub's page of recent projects.
#include "shell/hub_local.h"

#include <time.h>

#define LEAST_CARD_WIDTH 230
#define CARD_INSET 6
#define CARD_TEXT_HEIGHT 58
#define SCROLL_BAR_ROOM 12
#define PICTURE_SHAPE (9.0f / 16.0f)

static const char *age_text(TarnUi *ui, int64_t opened) {
    static const struct {
        int64_t seconds;
        const char *name;
    } units[] = {{31557600, "year"}, {2629800, "month"}, {604800, "week"},
                 {86400, "day"},     {3600, "hour"},     {60, "minute"}};

    for (size_t index = 0; opened > 0 && index < TARN_COUNT(units); index++) {
        long long count = (time(NULL) - opened) / units[index].seconds;
        if (count > 0) {
            return tarn_ui_format(ui, "%lld %s%s ago", count, units[index].name, count == 1 ? "" : "s");
        }
    }
    return opened > 0 ? "Just now" : "";
}

static void draw_picture(TarnUi *ui, TarnRect rect, const TarnRecent *recent, TarnTarget *thumbnail) {
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    if (thumbnail && !recent->missing) {
        tarn_draw_image(list, rect, tarn_target_image(thumbnail), TARN_UV_WHOLE, 0xFFFFFFFF);
        return;
    }
    tarn_draw_rect(list, rect, theme->radius, theme->field);
    tarn_draw_icon(list, recent->missing ? TARN_ICON_WARNING : TARN_ICON_LOGO, tarn_rect_center(rect), 40,
                   recent->missing ? theme->warning : theme->text_disabled);
}

static void draw_captions(TarnUi *ui, TarnRect rect, const TarnRecent *recent) {
    const char *state = recent->missing ? "Missing" : age_text(ui, recent->opened);
    float state_width = tarn_ui_text_width(ui, state, TARN_UI_SMALL) + 8;
    TarnRect name = {rect.x, rect.y, rect.width - state_width, 22};
    TarnRect corner = {name.x + name.width, rect.y, state_width, name.height};
    TarnUiLabel small = {.role = TARN_UI_SMALL, .dim = true};
    tarn_ui_draw_text(ui, name, recent->name, (TarnUiLabel){.role = TARN_UI_STRONG, .dim = recent->missing});
    tarn_ui_draw_text(ui, (TarnRect){rect.x, rect.y + name.height, rect.width, 18},
                      tarn_dialog_short_path(tarn_ui_arena(ui), recent->path), small);
    small.align = TARN_ALIGN_RIGHT;
    small.dim = !recent->missing;
    small.color = recent->missing ? tarn_ui_theme(ui)->warning : 0;
    tarn_ui_draw_text(ui, corner, state, small);
    tarn_ui_record(ui, "name", "label", recent->name, (TarnUiValue){TARN_UI_TEXT, 0, recent->path}, name);
    tarn_ui_record(ui, "state", "label", state, (TarnUiValue){0}, corner);
}

static void remove_recent(TarnHub *hub, const TarnRecent *recent) {
    tarn_recents_remove(recent->path);
    tarn_hub_report(hub, "");
}

static void draw_card_menu(TarnHub *hub, TarnUi *ui, const TarnRecent *recent) {
    TarnError error;
    if (tarn_ui_menu_item(ui, "open", "Open", (TarnUiMenuItem){.disabled = recent->missing})) {
        tarn_hub_choose(hub, ui, recent->path);
    }
    TarnUiMenuItem reveal = {.icon = TARN_ICON_FOLDER_OPEN, .disabled = recent->missing || !hub->window};
    if (tarn_ui_menu_item(ui, "reveal", "Show Folder", reveal) && !tarn_dialog_reveal_folder(recent->path, &error)) {
        tarn_hub_report(hub, error.message);
    }
    if (tarn_ui_menu_item(ui, "remove", "Remove from the List", (TarnUiMenuItem){.icon = TARN_ICON_CLOSE})) {
        remove_recent(hub, recent);
    }
}

static void draw_project_card(TarnHub *hub, TarnUi *ui, uint32_t index, float width) {
    const TarnRecent *recent = &hub->recents.items[index];
    float picture_height = roundf((width - 2 * CARD_INSET) * PICTURE_SHAPE);
    tarn_ui_next_width(ui, width);
    tarn_ui_next_height(ui, CARD_INSET + picture_height + CARD_TEXT_HEIGHT);
    TarnUiArea area = tarn_ui_area(ui, tarn_ui_format(ui, "%u", index), "card", TARN_UI_TAKES_FOCUS);
    tarn_ui_tooltip(ui, recent->path);
    if (area.clicked[TARN_UI_LEFT] || (area.focused && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_RETURN, 0}))) {
        tarn_hub_choose(hub, ui, recent->path);
    }
    tarn_ui_push_index(ui, index);
    if (tarn_ui_begin_context_menu(ui, "menu")) {
        draw_card_menu(hub, ui, recent);
        tarn_ui_end_popup(ui);
    }
    tarn_hub_draw_card(ui, area, false);
    TarnRect picture = tarn_rect_inset(area.rect, CARD_INSET, CARD_INSET);
    picture.height = picture_height;
    draw_picture(ui, picture, recent, hub->thumbnails[index]);
    draw_captions(ui, (TarnRect){picture.x + 6, picture.y + picture.height + 8, picture.width - 12, 0}, recent);
    if (recent->missing || tarn_rect_contains(area.rect, tarn_ui_pointer(ui))) {
        tarn_ui_next_rect(ui, (TarnRect){picture.x + picture.width - 30, picture.y + 6, 24, 24});
        TarnUiButtonStyle style = {.icon = TARN_ICON_CLOSE, .tooltip = "Remove from the list\nIts files stay."};
        if (tarn_ui_styled_button(ui, "remove", NULL, style)) {
            remove_recent(hub, recent);
        }
    }
    tarn_ui_pop_id(ui);
}

static void draw_cards(TarnHub *hub, TarnUi *ui, const uint32_t *matches, uint32_t count) {
    float room = tarn_ui_remaining(ui).width - SCROLL_BAR_ROOM + TARN_HUB_GAP;
    uint32_t columns = (uint32_t)tarn_max(room / (LEAST_CARD_WIDTH + TARN_HUB_GAP), 1);
    float width = floorf(tarn_max(room / (float)columns - TARN_HUB_GAP, 64));
    tarn_ui_begin_scroll(ui, "projects");
    tarn_ui_set_gap(ui, TARN_HUB_GAP);
    for (uint32_t first = 0; first < count; first += columns) {
        tarn_ui_begin_row(ui);
        tarn_ui_set_gap(ui, TARN_HUB_GAP);
        for (uint32_t at = first; at < count && at < first + columns; at++) {
            draw_project_card(hub, ui, matches[at], width);
        }
        tarn_ui_end_row(ui);
    }
    tarn_ui_end_scroll(ui);
}

// Returns true if Enter was pressed in the search box.
static bool draw_header(TarnHub *hub, TarnUi *ui) {
    bool entered = false;
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 8);
    tarn_ui_styled_label(ui, "heading", "Projects", (TarnUiLabel){.role = TARN_UI_HEADING, .size = 22});
    tarn_ui_space(ui, TARN_UI_FILL);
    if (hub->recents.count > 0) {
        tarn_ui_next_width(ui, 200);
        TarnUiTextOptions options = {.placeholder = "Search", .icon = TARN_ICON_SEARCH, .clearable = true};
        entered = tarn_ui_text_buffer(ui, "search", &hub->search, options).entered;
    }
    tarn_ui_next_height(ui, TARN_HUB_CONTROL_HEIGHT);
    if (tarn_dialog_button(ui, "open", "Open…", TARN_UI_NORMAL)) {
        tarn_hub_browse(hub, ui);
    }
    tarn_ui_next_height(ui, TARN_HUB_CONTROL_HEIGHT);
    if (tarn_dialog_button(ui, "new", "New Project", TARN_UI_PRIMARY)) {
        tarn_hub_show_page(hub, TARN_HUB_NEW_PROJECT);
    }
    tarn_ui_end_row(ui);
    return entered;
}

void tarn_hub_draw_projects(TarnHub *hub, TarnUi *ui) {
    bool entered = draw_header(hub, ui);
    if (hub->problem.size) {
        tarn_dialog_note(ui, "problem", TARN_LOG_ERROR, hub->problem.data);
    }
    uint32_t matches[TARN_MAX_RECENTS];
    uint32_t count = 0;
    const char *search = tarn_buffer_text(&hub->search);
    for (uint32_t index = 0; index < hub->recents.count; index++) {
        const TarnRecent *recent = &hub->recents.items[index];
        if (tarn_text_contains_folded(recent->name, search) || tarn_text_contains_folded(recent->path, search)) {
            matches[count++] = index;
        }
    }
    if (hub->recents.count == 0) {
        tarn_ui_placeholder(ui, "empty", TARN_ICON_LOGO, "No projects yet. New Project makes one from a template.");
    } else if (count == 0) {
        tarn_ui_placeholder(ui, "empty", TARN_ICON_SEARCH, "No project matches.");
    } else {
        draw_cards(hub, ui, matches, count);
        if (entered) {
            tarn_hub_choose(hub, ui, hub->recents.items[matches[0]].path);
        }
    }
}
