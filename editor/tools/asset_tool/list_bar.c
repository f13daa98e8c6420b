#include "tools/asset_tool/list_bar.h"

#include <string.h>

static char *item_at(const TarnListBar *bar, const TarnAnyList *list, uint32_t index) {
    return list->items + (size_t)index * bar->list->structure->size;
}

// The choice follows it.
static void move_chosen(TarnUi *ui, const TarnListBar *bar, const TarnAnyList *list, uint32_t to) {
    size_t size = bar->list->structure->size;
    char *kept = tarn_arena_allocate(tarn_ui_arena(ui), size);
    while (*bar->chosen != to) {
        uint32_t next = *bar->chosen < to ? *bar->chosen + 1 : *bar->chosen - 1;
        memcpy(kept, item_at(bar, list, next), size);
        memcpy(item_at(bar, list, next), item_at(bar, list, *bar->chosen), size);
        memcpy(item_at(bar, list, *bar->chosen), kept, size);
        *bar->chosen = next;
    }
}

// After the chosen one.
static void add_item(TarnUi *ui, const TarnListBar *bar, void *document, bool copies) {
    TarnAnyList *list = tarn_field_in(bar->list, document);
    uint32_t last = list->count;
    uint32_t place = last ? *bar->chosen + 1 : 0;
    tarn_list_resize(bar->list, list, last + 1);
    if (copies) {
        tarn_struct_assign(bar->list->structure, item_at(bar, list, last), item_at(bar, list, *bar->chosen));
    }
    if (bar->start) {
        bar->start(document, item_at(bar, list, last));
    }
    *bar->chosen = last;
    move_chosen(ui, bar, list, place);
}

static bool button(TarnUi *ui, const char *id, TarnIcon icon, const char *tooltip, bool enabled) {
    tarn_ui_next_enabled(ui, enabled);
    return tarn_ui_icon_button(ui, id, icon, tooltip);
}

void tarn_tool_list_bar(TarnToolContext *context, const char *id, void *document, TarnListBar bar) {
    TarnUi *ui = context->ui;
    TarnAnyList *list = tarn_field_in(bar.list, document);
    const char *verb = NULL;
    *bar.chosen = *bar.chosen < list->count ? *bar.chosen : list->count - (list->count > 0);
    tarn_ui_begin_toolbar(ui, id);
    if (tarn_ui_styled_button(ui, "add", bar.noun, (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = TARN_ICON_PLUS})) {
        add_item(ui, &bar, document, false);
        verb = "Add";
    }
    if (button(ui, "duplicate", TARN_ICON_DUPLICATE, "Duplicate", list->count > 0)) {
        add_item(ui, &bar, document, true);
        verb = "Duplicate";
    }
    if (button(ui, "up", TARN_ICON_ARROW_UP, "Move up", *bar.chosen > 0)) {
        move_chosen(ui, &bar, list, *bar.chosen - 1);
        verb = "Move";
    }
    if (button(ui, "down", TARN_ICON_ARROW_DOWN, "Move down", *bar.chosen + 1 < list->count)) {
        move_chosen(ui, &bar, list, *bar.chosen + 1);
        verb = "Move";
    }
    if (button(ui, "remove", TARN_ICON_TRASH, "Remove", list->count > 0)) {
        tarn_list_remove(bar.list, list, *bar.chosen);
        verb = "Remove";
    }
    tarn_ui_end_toolbar(ui);
    if (verb) {
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, tarn_ui_format(ui, "%s %s", verb, bar.noun));
    }
}
