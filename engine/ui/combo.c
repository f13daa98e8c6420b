// Combos, and the searchable list of choices.
#include "ui/local.h"

#include <stdlib.h>

enum {
    SEARCH_FROM_COUNT = 8,
    // Longer lists are filtered only when the search or their length changes.
    REFILTER_LIMIT = 1000,
    MAX_WORDS = 8
};

static bool starts_a_word(const char *label, const char *word) {
    for (const char *next = label; *next; next++) {
        bool begins = next == label || strchr(" /_-.", next[-1]) || (SDL_islower(next[-1]) && SDL_isupper(*next));
        if (begins && tarn_ui_starts_with(next, word)) {
            return true;
        }
    }
    return false;
}

// Best first: the whole label, its start, the starts of its words, anywhere in it, and then its detail.
static uint64_t rank_of(const TarnUiChoice *choice, const char *query, const char *const *words, uint32_t word_count) {
    uint64_t rank = 2;
    for (uint32_t i = 0; i < word_count; i++) {
        if (tarn_text_contains_folded(choice->label, words[i])) {
            rank = rank == 2 && !starts_a_word(choice->label, words[i]) ? 3 : rank;
            continue;
        }
        if (!choice->detail || !tarn_text_contains_folded(choice->detail, words[i])) {
            return UINT64_MAX;
        }
        rank = 4;
    }
    if (word_count == 0 || tarn_text_equal_folded(choice->label, query)) {
        return 0;
    }
    return rank == 2 && tarn_ui_starts_with(choice->label, words[0]) ? 1 : rank;
}

static int compare_matches(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void filter(TarnUi *ui, const TarnUiChoice *choices, uint32_t count) {
    UiChooser *chooser = &ui->chooser;
    const char *query = tarn_buffer_text(&chooser->query);
    const char *words[MAX_WORDS];
    uint32_t word_count = 0;
    for (const char *next = query + strspn(query, " "); *next && word_count < MAX_WORDS; next += strspn(next, " ")) {
        size_t length = strcspn(next, " ");
        words[word_count++] = tarn_arena_copy(&ui->arena, next, length);
        next += length;
    }
    chooser->choice_count = count;
    chooser->matches.count = 0;
    chooser->has_icons = false;
    for (uint32_t i = 0; i < count; i++) {
        chooser->has_icons |= choices[i].icon != TARN_ICON_NONE;
        uint64_t rank = rank_of(&choices[i], query, words, word_count);
        if (rank != UINT64_MAX) {
            tarn_array_push(&chooser->matches, rank << 32 | i);
        }
    }
    if (word_count > 0 && chooser->matches.count > 1) {
        qsort(chooser->matches.items, chooser->matches.count, sizeof(uint64_t), compare_matches);
    }
}

static uint32_t first_cursor(const UiChooser *chooser, const TarnUiChoice *choices) {
    uint32_t cursor = UINT32_MAX;
    for (uint32_t i = chooser->matches.count; i > 0; i--) {
        const TarnUiChoice *choice = &choices[(uint32_t)chooser->matches.items[i - 1]];
        if (choice->current && chooser->query.size == 0) {
            return i - 1;
        }
        cursor = choice->disabled ? cursor : i - 1;
    }
    return cursor;
}

static bool choice_row(TarnUi *ui, const TarnUiChoice *choice, uint32_t row) {
    const TarnUiTheme *theme = &ui->theme;
    tarn_ui_next_enabled(ui, !choice->disabled);
    UiWidget widget = tarn_ui_widget(ui, choice->id ? choice->id : choice->label, (UiSize){.share_x = 1}, 0);
    if (widget.area.hovered && ui->input.moved) {
        ui->chooser.cursor = row;
    }
    bool lit = ui->chooser.cursor == row && widget.enabled;
    tarn_draw_rect(tarn_ui_draw_list(ui), widget.rect, theme->radius,
                   ui->chooser.cursor != row ? 0 : (lit ? theme->accent : theme->hover));
    TarnRect rect = tarn_rect_inset(widget.rect, 6, 0);
    TarnRgba ink =
        tarn_ui_ink(&widget, lit ? theme->text_on_accent : (choice->current ? theme->accent_text : theme->text));
    TarnRgba dim = tarn_ui_ink(&widget, lit ? tarn_rgba_fade(theme->text_on_accent, 0.8f) : theme->text_dim);
    tarn_ui_cut_left(&rect, ui->chooser.has_icons && choice->icon == TARN_ICON_NONE ? theme->icon_size + 6 : 0);
    tarn_ui_draw_line(ui, rect, choice->label, (TarnUiLabel){.color = ink, .icon = choice->icon, .icon_color = dim});
    tarn_ui_cut_left(&rect, tarn_ui_text_width(ui, choice->label, TARN_UI_BODY) + (choice->icon ? 38.0f : 16.0f));
    if (choice->detail && rect.width > 24 &&
        !tarn_ui_draw_line(ui, rect, choice->detail,
                           (TarnUiLabel){.role = TARN_UI_SMALL, .color = dim, .align = TARN_ALIGN_RIGHT})) {
        tarn_ui_tooltip(ui, tarn_ui_format(ui, "%s\n%s", choice->label, choice->detail));
    }
    tarn_ui_describe(ui, &widget, "choice", choice->label, tarn_ui_bool_value(choice->current));
    return tarn_ui_activated(ui, &widget);
}

int32_t tarn_ui_chooser(TarnUi *ui, const TarnUiChoice *choices, uint32_t count, const char *placeholder) {
    UiChooser *chooser = &ui->chooser;
    const UiPopup *popup = tarn_ui_current_popup(ui);
    TARN_REQUIRE(popup);
    // The list has its real height only from the popup's second frame.
    bool restarts = popup->age < 2;
    if (popup->age == 0) {
        tarn_ui_set_text(&chooser->query, "");
    }
    UiKey search = tarn_ui_key(ui, "search");
    if (ui->focus == 0 && !ui->input.press_deferred && tarn_ui_has_keyboard(ui)) {
        tarn_ui_focus(ui, "search");
    }
    bool entered = ui->editor.key == search && ui->editor.composition.size == 0 && tarn_ui_take_key(ui, SDLK_RETURN, 0);
    restarts |= tarn_ui_search_box(ui, "search", &chooser->query, placeholder ? placeholder : "Search");
    if (restarts || count != chooser->choice_count || count <= REFILTER_LIMIT) {
        filter(ui, choices, count);
    }
    uint32_t matches = chooser->matches.count;
    chooser->cursor = restarts ? first_cursor(chooser, choices) : chooser->cursor;
    if (matches == 0) {
        tarn_ui_next_width(ui, 260);
        tarn_ui_next_height(ui, ui->theme.row_height);
        tarn_ui_styled_label(ui, "no_matches", "No matches", (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
        return -1;
    }

    uint32_t chosen = entered ? chooser->cursor : UINT32_MAX;
    UiKey outer_owner = ui->surface.focus_owner;
    ui->surface.focus_owner = search;
    TarnUiRange range = tarn_ui_begin_list(ui, "choices", matches, 0);
    if (restarts) {
        tarn_ui_list_reveal(ui, 0);
        tarn_ui_list_reveal(ui, chooser->cursor);
    }
    tarn_ui_list_keys(ui, &chooser->cursor);
    // The entries' paths leave the list out.
    tarn_ui_pop_id(ui);
    for (uint32_t row = range.first; row < range.end; row++) {
        chosen = choice_row(ui, &choices[(uint32_t)chooser->matches.items[row]], row) ? row : chosen;
    }
    tarn_ui_push_id(ui, "choices");
    tarn_ui_end_list(ui);
    ui->surface.focus_owner = outer_owner;
    tarn_ui_box(ui)->needed.x = tarn_max(tarn_ui_box(ui)->needed.x, 260);
    if (chosen >= matches || choices[(uint32_t)chooser->matches.items[chosen]].disabled) {
        return -1;
    }
    tarn_ui_close_popup(ui);
    return (int32_t)(uint32_t)chooser->matches.items[chosen];
}

bool tarn_ui_begin_combo(TarnUi *ui, const char *id, const char *shown, TarnIcon icon) {
    const TarnUiTheme *theme = &ui->theme;
    UiWidget widget =
        tarn_ui_widget(ui, id, (UiSize){.width = 120, .height = theme->control_height, .share_x = 1}, UI_TAB_STOP);
    if (widget.visible) {
        TarnDrawList *list = tarn_ui_draw_list(ui);
        TarnRect rect = widget.rect;
        TarnRgba dim = tarn_ui_ink(&widget, theme->text_dim);
        tarn_draw_rect(list, rect, theme->radius,
                       tarn_ui_shade(ui, &widget, tarn_rgba_mix(theme->control, theme->panel, 0.25f)));
        tarn_draw_icon(list, TARN_ICON_CHEVRON_DOWN, tarn_rect_center(tarn_ui_cut_right(&rect, 22)), 14, dim);
        tarn_ui_cut_left(&rect, 7);
        TarnUiLabel style = {
            .color = widget.mixed ? dim : tarn_ui_ink(&widget, theme->text), .icon = icon, .icon_color = dim};
        if (!tarn_ui_draw_line(ui, rect, widget.mixed ? "—" : shown, style)) {
            tarn_ui_tooltip(ui, shown);
        }
        tarn_ui_draw_focus(ui, &widget);
        tarn_ui_describe(ui, &widget, "combo", NULL, tarn_ui_text_value(shown));
    }
    const char *list_id = tarn_ui_format(ui, "%s/list", widget.id);
    if (tarn_ui_activated(ui, &widget)) {
        tarn_ui_add_popup(
            ui, (UiPopup){.key = tarn_ui_key(ui, list_id), .anchor = widget.rect, .least_width = widget.rect.width});
    }
    return tarn_ui_begin_popup(ui, list_id);
}

TarnUiEdit tarn_ui_combo(TarnUi *ui, const char *id, uint32_t *index, const char *const *names, uint32_t count) {
    uint32_t current = ui->next.mixed ? UINT32_MAX : *index;
    if (!tarn_ui_begin_combo(ui, id, *index < count ? names[*index] : "", TARN_ICON_NONE)) {
        return (TarnUiEdit){0};
    }
    int32_t chosen = -1;
    if (count >= SEARCH_FROM_COUNT) {
        TarnUiChoice *choices = TARN_ARENA_NEW(&ui->arena, TarnUiChoice, count);
        for (uint32_t i = 0; i < count; i++) {
            choices[i] = (TarnUiChoice){.label = names[i], .current = i == current};
        }
        chosen = tarn_ui_chooser(ui, choices, count, NULL);
    } else {
        if (tarn_ui_popup_appearing(ui) && current < count) {
            tarn_ui_current_popup(ui)->highlight = (int32_t)current;
        }
        for (uint32_t i = 0; i < count; i++) {
            TarnUiMenuItem item = {.checkable = true, .checked = i == current};
            chosen = tarn_ui_menu_item(ui, names[i], names[i], item) ? (int32_t)i : chosen;
        }
    }
    tarn_ui_end_popup(ui);
    if (chosen < 0 || (uint32_t)chosen == current) {
        return (TarnUiEdit){0};
    }
    *index = (uint32_t)chosen;
    return tarn_ui_instant_edit();
}
