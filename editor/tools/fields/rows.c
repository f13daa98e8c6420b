// The rows of the field editor: labels, resetting, and the lists and structs that hold other rows.
#include "tools/fields/local.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>

#define NESTING_INDENT 10.0f
#define PAGE_SIZE 50
// Groups with more rows than this start folded.
#define MOST_OPEN_ROWS 6

const char *tarn_title_of_name(TarnArena *arena, const char *name) {
    static const char *const initialisms[] = {"fov", "uv", "hdr", "ior", "lod", "fxaa", "ui", "id", "ao"};
    char *title = tarn_arena_allocate(arena, 2 * strlen(name) + 1);
    char *end = title;
    while (*name) {
        size_t length = 0;
        while (name[length] && name[length] != '_' &&
               !(length > 0 && SDL_isupper(name[length]) && SDL_islower(name[length - 1]))) {
            length++;
        }
        bool all_capitals = false;
        for (size_t i = 0; i < TARN_COUNT(initialisms); i++) {
            all_capitals |= strlen(initialisms[i]) == length && strncmp(initialisms[i], name, length) == 0;
        }
        if (end > title && length > 0) {
            *end++ = ' ';
        }
        for (size_t i = 0; i < length; i++) {
            *end++ = (char)(i == 0 || all_capitals ? SDL_toupper(name[i]) : name[i]);
        }
        name += length + (name[length] == '_');
    }
    return title;
}

static bool is_changed(const FieldsPass *pass, const FieldSlot *slot) {
    TarnField field = tarn_place_field(&slot->place);
    bool changed = slot->standard && !tarn_field_equal(&field, slot->value, slot->standard);
    for (uint32_t i = 0; slot->standard && !changed && i < pass->view.other_count; i++) {
        changed = !tarn_field_equal(&field, slot->others[i], slot->standard);
    }
    return changed;
}

static bool is_marked(const FieldsPass *pass, const FieldSlot *slot) {
    if (!pass->view.overridden) {
        return is_changed(pass, slot);
    }
    return !slot->place.outer && pass->view.overridden[slot->place.field - pass->view.type->fields];
}

// At the end of the label, where it costs the control no room. It covers a long label only while that is hovered.
static bool reset_button(const FieldsPass *pass, const FieldSlot *slot, TarnRect label, const char *title) {
    TarnUi *ui = pass->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnRect rect = {label.x + label.width - 18, label.y + 2, 20, label.height - 4};
    tarn_ui_next_rect(ui, rect);
    TarnUiArea area = tarn_ui_area(ui, tarn_ui_format(ui, "%s/reset", slot->id), "button", 0);
    tarn_ui_tooltip(ui, pass->view.overridden ? "Revert this override" : "Reset to the default");
    if (area.hovered || tarn_rect_contains(label, tarn_ui_pointer(ui)) ||
        tarn_ui_text_width(ui, title, TARN_UI_BODY) + 22 < label.width) {
        tarn_draw_rect(tarn_ui_draw_list(ui), rect, theme->radius, area.hovered ? theme->control : theme->panel);
        tarn_draw_icon(tarn_ui_draw_list(ui), TARN_ICON_RESET, tarn_rect_center(rect), 13,
                       area.hovered ? theme->text : tarn_rgba_fade(theme->text_dim, 0.7f));
    }
    return area.clicked[TARN_UI_LEFT];
}

static void item_menu_entry(FieldsPass *pass, const FieldSlot *slot, FieldOperation operation, const char *id,
                            const char *label, TarnUiMenuItem item) {
    if (tarn_ui_menu_item(pass->ui, id, label, item)) {
        tarn_fields_report(pass, &slot->place, instant_edit(0), operation, NULL, 0);
    }
}

// For the label, which is the last widget.
static void label_extras(FieldsPass *pass, const FieldSlot *slot, const char *title, bool marked) {
    TarnUi *ui = pass->ui;
    TarnRect label = tarn_ui_last(ui).rect;
    bool reset = false;
    if (tarn_ui_begin_context_menu(ui, tarn_ui_format(ui, "%s/menu", slot->id))) {
        if (pass->view.menu_items && !slot->place.outer) {
            pass->view.menu_items(slot->place.field, pass->view.context);
        }
        if (slot->place.is_item) {
            item_menu_entry(pass, slot, FIELD_RAISE, "up", "Move Up",
                            (TarnUiMenuItem){.icon = TARN_ICON_ARROW_UP, .disabled = slot->place.index == 0});
            item_menu_entry(pass, slot, FIELD_LOWER, "down", "Move Down",
                            (TarnUiMenuItem){.icon = TARN_ICON_ARROW_DOWN});
            item_menu_entry(pass, slot, FIELD_REMOVE, "remove", "Remove", (TarnUiMenuItem){.icon = TARN_ICON_TRASH});
        } else {
            reset = tarn_ui_menu_item(ui, "reset", "Reset to Default",
                                      (TarnUiMenuItem){.icon = TARN_ICON_RESET, .disabled = !is_changed(pass, slot)});
        }
        tarn_ui_end_popup(ui);
    }
    bool pressed = marked && reset_button(pass, slot, label, title);
    if (pressed && pass->view.overridden) {
        pass->edit.reverted = slot->place.field;
    } else if (pressed || reset) {
        tarn_fields_report(pass, &slot->place, instant_edit(0), FIELD_SET, slot->standard, 0);
    }
}

static uint32_t shown_field_count(const TarnStruct *type) {
    uint32_t count = 0;
    TARN_EACH_FIELD(field, type) {
        count += !field->hidden;
    }
    return count;
}

// The items that all values have.
static uint32_t shared_count(const FieldsPass *pass, const FieldSlot *slot, bool *mixed) {
    uint32_t count = list_count(slot->value);
    for (uint32_t i = 0; i < pass->view.other_count; i++) {
        *mixed |= list_count(slot->others[i]) != list_count(slot->value);
        count = SDL_min(count, list_count(slot->others[i]));
    }
    return count;
}

static const char *group_summary(const FieldsPass *pass, const FieldSlot *slot) {
    if (place_is_list(&slot->place)) {
        bool mixed = false;
        uint32_t count = shared_count(pass, slot, &mixed);
        if (mixed) {
            return "Lengths differ";
        }
        return count == 0 ? "Empty" : tarn_ui_format(pass->ui, "%u item%s", count, count == 1 ? "" : "s");
    }
    const TarnField *first = slot->place.field->structure->fields;
    if (!first || !first->name || first->list || pass->view.other_count > 0) {
        return "";
    }
    const void *member = tarn_field_in(first, slot->value);
    if (first->type == TARN_FIELD_ASSET) {
        return tarn_fields_asset_text(pass, *(const TarnAssetRef *)member);
    }
    return first->type == TARN_FIELD_STRING ? tarn_string_get(*(const TarnString *)member) : "";
}

// A struct that starts with an asset, such as a material's map, is summed up by that, and takes a drop for it.
static const TarnField *leading_asset(const FieldSlot *slot) {
    const TarnField *first = place_is_list(&slot->place) ? NULL : slot->place.field->structure->fields;
    return first && first->name && first->type == TARN_FIELD_ASSET && !first->list ? first : NULL;
}

static FieldPlace field_place(const FieldPlace *outer, TarnId outer_key, const TarnField *field) {
    return (FieldPlace){.outer = outer, .field = field, .key = tarn_hash_pair(outer_key, tarn_hash_text(field->name))};
}

// The control of a list or struct, which folds it. Returns whether it is open.
static bool group_control(FieldsPass *pass, const FieldSlot *slot) {
    TarnUi *ui = pass->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    bool is_list = place_is_list(&slot->place);
    uint32_t rows = is_list ? list_count(slot->value) : shown_field_count(slot->place.field->structure);
    const uint64_t *remembered = tarn_map_find(&pass->memory->folds, slot->place.key);
    bool open = remembered ? *remembered : rows <= MOST_OPEN_ROWS && !leading_asset(slot);

    tarn_ui_next_height(ui, theme->control_height);
    TarnUiArea area = tarn_ui_area(ui, tarn_ui_format(ui, "%s/fold", slot->id), "fold", 0);
    tarn_draw_rect(tarn_ui_draw_list(ui), area.rect, theme->radius,
                   tarn_rgba_fade(theme->hover, area.hovered ? 1.4f : 0.5f));
    TarnIcon arrow = open ? TARN_ICON_CHEVRON_DOWN : TARN_ICON_CHEVRON_RIGHT;
    const char *summary = group_summary(pass, slot);
    tarn_ui_draw_text(
        ui, tarn_rect_inset(area.rect, 6, 0), summary,
        (TarnUiLabel){.dim = true, .icon = rows > 0 ? arrow : TARN_ICON_NONE, .icon_color = theme->text_dim});
    if (is_list) {
        tarn_fields_take_drop(pass, &slot->place, FIELD_APPEND);
    } else if (leading_asset(slot)) {
        FieldPlace place = field_place(&slot->place, slot->place.key, leading_asset(slot));
        tarn_fields_take_drop(pass, &place, FIELD_SET);
    }
    tarn_ui_record(ui, slot->id, is_list ? "items" : "group", summary, (TarnUiValue){TARN_UI_BOOL, open, NULL},
                   area.rect);
    if (area.clicked[TARN_UI_LEFT]) {
        tarn_map_put(&pass->memory->folds, slot->place.key, !open);
    }
    if (is_list && tarn_ui_icon_button(ui, tarn_ui_format(ui, "%s/add", slot->id), TARN_ICON_PLUS, "Add an item")) {
        tarn_fields_report(pass, &slot->place, instant_edit(0), FIELD_APPEND, NULL, 0);
        tarn_map_put(&pass->memory->folds, slot->place.key, true);
        tarn_map_put(&pass->memory->pages, slot->place.key, rows - rows % PAGE_SIZE);
    }
    return open;
}

// Returns the first item of the page that is shown.
static uint32_t page_buttons(FieldsPass *pass, const FieldSlot *slot, uint32_t count) {
    TarnUi *ui = pass->ui;
    const uint64_t *remembered = tarn_map_find(&pass->memory->pages, slot->place.key);
    uint32_t first = remembered && *remembered < count ? (uint32_t)*remembered : 0;
    if (count <= PAGE_SIZE) {
        return first;
    }
    tarn_ui_begin_row(ui);
    tarn_ui_space(ui, TARN_UI_FILL);
    tarn_ui_next_enabled(ui, first > 0);
    if (tarn_ui_icon_button(ui, "earlier", TARN_ICON_CHEVRON_LEFT, "Earlier items")) {
        tarn_map_put(&pass->memory->pages, slot->place.key, first - PAGE_SIZE);
    }
    tarn_ui_styled_label(ui, "page", tarn_ui_format(ui, "%u to %u", first, SDL_min(first + PAGE_SIZE, count) - 1),
                         (TarnUiLabel){.dim = true});
    tarn_ui_next_enabled(ui, first + PAGE_SIZE < count);
    if (tarn_ui_icon_button(ui, "later", TARN_ICON_CHEVRON_RIGHT, "Later items")) {
        tarn_map_put(&pass->memory->pages, slot->place.key, first + PAGE_SIZE);
    }
    tarn_ui_end_row(ui);
    return first;
}

static void draw_slot(FieldsPass *pass, const FieldSlot *slot);

static void draw_items(FieldsPass *pass, const FieldSlot *list) {
    const TarnField *field = list->place.field;
    bool mixed = false;
    uint32_t count = shared_count(pass, list, &mixed);
    uint32_t first = page_buttons(pass, list, count);
    const void **others = TARN_ARENA_NEW(tarn_ui_arena(pass->ui), const void *, pass->view.other_count);
    for (uint32_t index = first; index < count && index < first + PAGE_SIZE; index++) {
        for (uint32_t i = 0; i < pass->view.other_count; i++) {
            others[i] = list_item(field, list->others[i], index);
        }
        FieldSlot slot = {
            .place = {&list->place, field, true, index, tarn_hash_pair(list->place.key, tarn_number_key(index))},
            .id = tarn_ui_format(pass->ui, "%u", index),
            .value = list_item(field, list->value, index),
            .others = others};
        draw_slot(pass, &slot);
    }
}

// `holder` has the struct's values; its place is outside the view if it has no field.
static void draw_fields(FieldsPass *pass, const TarnStruct *type, const FieldSlot *holder) {
    const void *defaults = holder->standard ? holder->standard : tarn_struct_defaults(type);
    const void **others = TARN_ARENA_NEW(tarn_ui_arena(pass->ui), const void *, pass->view.other_count);
    TARN_EACH_FIELD(field, type) {
        if (field->hidden) {
            continue;
        }
        for (uint32_t i = 0; i < pass->view.other_count; i++) {
            others[i] = tarn_field_in(field, holder->others[i]);
        }
        FieldSlot slot = {.place = field_place(holder->place.field ? &holder->place : NULL, holder->place.key, field),
                          .id = field->name,
                          .value = tarn_field_in(field, holder->value),
                          .others = others,
                          .standard = tarn_field_in(field, defaults)};
        draw_slot(pass, &slot);
    }
}

static void draw_slot(FieldsPass *pass, const FieldSlot *slot) {
    TarnUi *ui = pass->ui;
    const TarnField *field = slot->place.field;
    const char *title = slot->place.is_item ? slot->id : tarn_title_of_name(tarn_ui_arena(ui), field->name);
    bool marked = is_marked(pass, slot);
    bool open = false;
    tarn_ui_begin_property(ui, slot->id, title, field->help, marked);
    if (tarn_fields_is_curve(&slot->place)) {
        open = tarn_fields_curve_control(pass, slot);
    } else if (place_is_list(&slot->place) || field->type == TARN_FIELD_STRUCT) {
        open = group_control(pass, slot);
    } else {
        tarn_fields_control(pass, slot);
    }
    if (slot->place.is_item &&
        tarn_ui_icon_button(ui, tarn_ui_format(ui, "%s/remove", slot->id), TARN_ICON_MINUS, "Remove this item")) {
        tarn_fields_report(pass, &slot->place, instant_edit(0), FIELD_REMOVE, NULL, 0);
    }
    tarn_ui_end_property(ui);
    label_extras(pass, slot, title, marked);
    if (!open) {
        return;
    }
    if (tarn_fields_is_curve(&slot->place)) {
        tarn_fields_curve_editor(pass, slot);
        return;
    }
    tarn_ui_push_id(ui, slot->id);
    tarn_ui_indent(ui, NESTING_INDENT);
    if (place_is_list(&slot->place)) {
        draw_items(pass, slot);
    } else {
        draw_fields(pass, field->structure, slot);
    }
    tarn_ui_indent(ui, -NESTING_INDENT);
    tarn_ui_pop_id(ui);
}

TarnFieldEdit tarn_fields_draw(TarnFieldsView view) {
    FieldsPass pass = {
        .view = view, .ui = tarn_shell_ui(tarn_shell(view.editor)), .memory = tarn_fields_memory(view.editor)};
    FieldSlot whole = {.place.key = tarn_hash_text(view.type->name ? view.type->name : ""),
                       .value = view.value,
                       .others = view.others,
                       .standard = view.defaults};
    draw_fields(&pass, view.type, &whole);
    return pass.edit;
}

const TarnStruct *tarn_fields_subset(TarnArena *arena, const TarnStruct *type, const char *const *names) {
    uint32_t total = 0;
    TARN_EACH_FIELD(field, type) {
        total++;
    }
    // The others stay, hidden, so that a copy through this table is whole.
    TarnField *fields = TARN_ARENA_NEW(arena, TarnField, total + 1);
    bool *taken = TARN_ARENA_NEW(arena, bool, total + 1);
    uint32_t count = 0;
    for (; *names; names++) {
        const TarnField *field = tarn_struct_field(type, *names);
        TARN_REQUIRE(field && !taken[field - type->fields]);
        taken[field - type->fields] = true;
        fields[count] = *field;
        fields[count++].hidden = false;
    }
    TARN_EACH_FIELD(field, type) {
        if (!taken[field - type->fields]) {
            fields[count] = *field;
            fields[count++].hidden = true;
        }
    }
    TarnStruct *subset = tarn_arena_copy(arena, type, sizeof(*type));
    subset->fields = fields;
    return subset;
}
