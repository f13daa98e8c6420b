// The tiles or rows of the assets: selecting, keys, menus and dragging.
#include "core/path.h"
#include "script/scripts.h"
#include "tools/asset_browser/browser.h"
#include "tools/asset_browser/picture.h"

#include <SDL3/SDL.h>
#include <string.h>

#define TILE_WIDTH 92.0f
#define TILE_HEIGHT 104.0f
#define TILE_GAP 4.0f
#define SCROLL_BAR_ROOM 16.0f

static void select_at(TarnBrowser *browser, uint32_t index, uint32_t modifiers) {
    TarnId key = tarn_hash_text(browser->items.items[index].path);
    bool is_range = (modifiers & TARN_UI_SHIFT) && browser->anchor < browser->items.count;
    if (!(modifiers & TARN_UI_CTRL)) {
        tarn_map_clear(&browser->selected);
    }
    if (is_range) {
        for (uint32_t i = SDL_min(index, browser->anchor); i <= SDL_max(index, browser->anchor); i++) {
            tarn_map_put(&browser->selected, tarn_hash_text(browser->items.items[i].path), 0);
        }
    } else if (!tarn_map_remove(&browser->selected, key)) {
        tarn_map_put(&browser->selected, key, 0);
    }
    browser->cursor = index;
    browser->anchor = is_range ? browser->anchor : index;
}

static bool move_cursor(TarnBrowser *browser, uint32_t columns) {
    TarnUi *ui = browser->context->ui;
    TarnUiChord chord = tarn_ui_pending_shortcut(ui);
    int64_t count = browser->items.count;

    const struct {
        SDL_Keycode key;
        int64_t step;
    } moves[] = {{SDLK_LEFT, -1},
                 {SDLK_RIGHT, 1},
                 {SDLK_UP, -(int64_t)columns},
                 {SDLK_DOWN, columns},
                 {SDLK_PAGEUP, -4 * (int64_t)columns},
                 {SDLK_PAGEDOWN, 4 * (int64_t)columns},
                 {SDLK_HOME, -count},
                 {SDLK_END, count}};

    for (size_t i = 0; count > 0 && i < TARN_COUNT(moves); i++) {
        if (chord.key == moves[i].key && !(chord.modifiers & ~(uint32_t)TARN_UI_SHIFT) && tarn_ui_shortcut(ui, chord)) {
            int64_t index = browser->cursor < count ? browser->cursor + moves[i].step
                            : chord.key == SDLK_END ? count
                                                    : 0;
            select_at(browser, (uint32_t)SDL_clamp(index, 0, count - 1), chord.modifiers);
            return true;
        }
    }
    return false;
}

static void handle_keys(TarnBrowser *browser, uint32_t columns) {
    TarnUi *ui = browser->context->ui;
    if (!tarn_ui_list_focused(ui)) {
        return;
    }
    if (move_cursor(browser, columns)) {
        tarn_ui_list_reveal(ui, browser->cursor / columns);
    }
    bool has_cursor = browser->cursor < browser->items.count &&
                      tarn_browser_is_selected(browser, browser->items.items[browser->cursor].path);
    if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_RETURN, 0}) && has_cursor) {
        tarn_browser_open(browser, browser->items.items[browser->cursor]);
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_F2, 0}) && has_cursor) {
        browser->renaming = browser->reveal = browser->items.items[browser->cursor].path;
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_BACKSPACE, 0}) && strchr(tarn_browser_folder(browser), '/')) {
        tarn_browser_show_path(browser, tarn_browser_folder(browser));
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_DELETE, 0})) {
        tarn_browser_delete(browser, tarn_browser_selection(browser));
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_D, TARN_UI_CTRL})) {
        tarn_browser_duplicate(browser, tarn_browser_selection(browser));
    } else if (tarn_ui_shortcut(ui, (TarnUiChord){SDLK_A, TARN_UI_CTRL})) {
        for (uint32_t i = 0; i < browser->items.count; i++) {
            tarn_map_put(&browser->selected, tarn_hash_text(browser->items.items[i].path), 0);
        }
    }
}

static void begin_drag(TarnBrowser *browser, TarnAssetEntry grabbed) {
    TarnUi *ui = browser->context->ui;
    bool takes_selection = tarn_browser_is_selected(browser, grabbed.path);
    TARN_ARRAY(TarnAssetRef) references = {0};
    // A field takes the first, which should be the one under the pointer.
    tarn_array_push(&references, (TarnAssetRef){grabbed.id, grabbed.path, NULL});
    bool has_folder = !grabbed.type;
    for (uint32_t i = 0; takes_selection && i < browser->items.count; i++) {
        const TarnAssetEntry *item = &browser->items.items[i];
        if (item->path != grabbed.path && tarn_browser_is_selected(browser, item->path)) {
            tarn_array_push(&references, (TarnAssetRef){item->id, item->path, NULL});
            has_folder = has_folder || !item->type;
        }
    }
    const char *label =
        references.count > 1 ? tarn_ui_format(ui, "%u items", references.count) : tarn_path_name(grabbed.path);
    tarn_ui_set_drag(ui, has_folder ? TARN_DRAG_ASSET_FOLDERS : TARN_DRAG_ASSETS, references.items,
                     references.count * sizeof(TarnAssetRef), tarn_asset_type_icon(grabbed.type), label);
    tarn_array_free(&references);
}

static bool menu_item(TarnUi *ui, const char *id, const char *label, TarnIcon icon, const char *shortcut) {
    return tarn_ui_menu_item(ui, id, label, (TarnUiMenuItem){.icon = icon, .shortcut = shortcut});
}

static void draw_item_menu(TarnBrowser *browser, TarnAssetEntry item) {
    TarnUi *ui = browser->context->ui;
    if (!tarn_ui_begin_context_menu(ui, "menu")) {
        return;
    }
    if (menu_item(ui, "open", "Open", TARN_ICON_EYE, "Enter")) {
        tarn_browser_open(browser, item);
    }
    if (tarn_text_equal(item.type, "prefab") && menu_item(ui, "preview", "Preview", TARN_ICON_PREFAB, NULL)) {
        tarn_asset_preview_open(browser->context->editor, item.id);
    }
    if (tarn_browser_is_filtering(browser) && menu_item(ui, "show", "Show in Its Folder", TARN_ICON_FOLDER, NULL)) {
        tarn_browser_show_path(browser, item.path);
    }
    if (menu_item(ui, "uses", "Find Uses", TARN_ICON_SEARCH, NULL)) {
        tarn_browser_find_uses(browser, tarn_browser_selection(browser));
    }
    if (menu_item(ui, "copy_path", "Copy Path", TARN_ICON_COPY, NULL)) {
        tarn_ui_set_clipboard(ui, item.path);
    }
    tarn_ui_separator(ui);
    if (menu_item(ui, "rename", "Rename", TARN_ICON_EDIT, "F2")) {
        browser->renaming = item.path;
    }
    if (menu_item(ui, "duplicate", "Duplicate", TARN_ICON_DUPLICATE, "Ctrl+D")) {
        tarn_browser_duplicate(browser, tarn_browser_selection(browser));
    }
    if (menu_item(ui, "delete", "Delete", TARN_ICON_TRASH, "Delete")) {
        tarn_browser_delete(browser, tarn_browser_selection(browser));
    }
    tarn_ui_end_popup(ui);
}

static void draw_script_items(TarnBrowser *browser) {
    TarnUi *ui = browser->context->ui;
    if (menu_item(ui, "new_script", "New Script", TARN_ICON_SCRIPT, NULL)) {
        tarn_browser_new_script(browser, "component", "NewScript", ".lua");
    }
    if (menu_item(ui, "new_typescript", "New TypeScript Script", TARN_ICON_SCRIPT, NULL)) {
        tarn_browser_new_script(browser, "component", "NewScript", ".ts");
    }
    if (!tarn_ui_begin_menu(ui, "new_data", "New Data Asset", TARN_ICON_FILE)) {
        return;
    }
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        const TarnScript *script = tarn_script_at(i);
        const char *name = script->role == TARN_SCRIPT_DATA_TYPE ? script->component->type.name : NULL;
        if (name && menu_item(ui, name, name, TARN_ICON_FILE, NULL)) {
            tarn_browser_new_data(browser, name);
        }
    }
    if (menu_item(ui, "new-type", "New Data Type", TARN_ICON_SCRIPT, NULL)) {
        tarn_browser_new_script(browser, "data", "NewData", ".lua");
    }
    tarn_ui_end_menu(ui);
}

static void draw_background_menu(TarnBrowser *browser) {
    TarnUi *ui = browser->context->ui;
    if (!tarn_ui_begin_context_menu(ui, "menu")) {
        return;
    }
    if (menu_item(ui, "import", "Import…", TARN_ICON_IMPORT, NULL)) {
        tarn_browser_choose_import(browser);
    }
    if (menu_item(ui, "new_folder", "New Folder", TARN_ICON_FOLDER, NULL)) {
        tarn_browser_new_folder(browser, tarn_browser_folder(browser));
    }
    draw_script_items(browser);
    for (uint32_t i = 0; i < tarn_asset_kind_count(); i++) {
        const TarnAssetKind *kind = tarn_asset_kind_at(i);
        const char *preset = NULL;
        const char *name = kind->create ? tarn_asset_kind_menu(ui, kind, &preset) : NULL;
        if (name) {
            tarn_browser_new_asset(browser, kind, name, preset);
        }
    }
    if (menu_item(ui, "refresh", "Refresh", TARN_ICON_RESET, NULL)) {
        TarnRequest request = tarn_request_begin(browser->context->editor, "asset.refresh");
        tarn_shell_send(&request, NULL);
    }
    tarn_ui_end_popup(ui);
}

static void draw_item(TarnBrowser *browser, uint32_t index) {
    TarnUi *ui = browser->context->ui;
    TarnArena *arena = tarn_ui_arena(ui);
    TarnAssetEntry entry = browser->items.items[index];
    bool as_list = browser->settings->as_list;
    TarnThumbnail thumbnail = !as_list && tarn_picture_exists_for(entry.type)
                                  ? tarn_thumbnail(browser->thumbnails, entry.id, browser->waits_for_thumbnails)
                                  : (TarnThumbnail){0};
    const char *stem = entry.type ? tarn_path_stem(arena, entry.path) : tarn_path_name(entry.path);
    const char *ending = tarn_path_name(entry.path) + strlen(stem);
    TarnUiItem item = {
        .label = stem,
        .detail = as_list && tarn_browser_is_filtering(browser) ? entry.path : ending,
        .icon = thumbnail.error ? TARN_ICON_ERROR : tarn_asset_type_icon(entry.type),
        .icon_color = thumbnail.error ? tarn_ui_theme(ui)->error : 0,
        .picture = thumbnail.error ? NULL : thumbnail.image,
        .selected = tarn_browser_is_selected(browser, entry.path),
        .renaming = browser->renaming == entry.path,
    };
    if (!as_list) {
        tarn_ui_next_width(ui, TILE_WIDTH);
        tarn_ui_next_height(ui, TILE_HEIGHT);
    }
    TarnUiItemEvents events = as_list ? tarn_ui_item(ui, entry.path, item) : tarn_ui_tile(ui, entry.path, item);
    tarn_ui_tooltip(ui, thumbnail.error ? tarn_ui_format(ui, "%s\n%s", entry.path, thumbnail.error) : entry.path);
    if (events.select) {
        select_at(browser, index, tarn_ui_modifiers(ui));
    }
    if (events.activate) {
        tarn_browser_open(browser, entry);
    }
    if (events.rename_ended) {
        browser->renaming = NULL;
    }
    if (events.new_name) {
        tarn_browser_rename(browser, entry, events.new_name);
    }
    if (tarn_ui_drag_source(ui) && tarn_ui_last(ui).drag_began) {
        begin_drag(browser, entry);
    }
    if (!entry.type) {
        tarn_browser_drop_into(browser, entry.path);
    }
    draw_item_menu(browser, entry);
}

static void reveal_wanted(TarnBrowser *browser, uint32_t columns) {
    for (uint32_t i = 0; browser->reveal && i < browser->items.count; i++) {
        if (browser->items.items[i].path == browser->reveal) {
            browser->cursor = browser->anchor = i;
            tarn_ui_list_reveal(browser->context->ui, i / columns);
        }
    }
    browser->reveal = NULL;
}

static void draw_rows(TarnBrowser *browser, TarnUiRange range, uint32_t columns) {
    TarnUi *ui = browser->context->ui;
    for (uint32_t row = range.first; row < range.end; row++) {
        if (browser->settings->as_list) {
            draw_item(browser, row);
            continue;
        }
        tarn_ui_begin_row(ui);
        tarn_ui_set_gap(ui, TILE_GAP);
        tarn_ui_set_padding(ui, TILE_GAP, TILE_GAP / 2);
        for (uint32_t i = row * columns; i < SDL_min((row + 1) * columns, browser->items.count); i++) {
            draw_item(browser, i);
        }
        tarn_ui_end_row(ui);
    }
}

void tarn_browser_draw_items(TarnBrowser *browser) {
    TarnUi *ui = browser->context->ui;
    bool as_list = browser->settings->as_list;
    uint32_t columns =
        as_list ? 1 : (uint32_t)tarn_max((tarn_ui_remaining(ui).width - SCROLL_BAR_ROOM) / (TILE_WIDTH + TILE_GAP), 1);
    TarnUiRange range = tarn_ui_begin_list(ui, "items", (browser->items.count + columns - 1) / columns,
                                           as_list ? 0 : TILE_HEIGHT + TILE_GAP);
    reveal_wanted(browser, columns);
    handle_keys(browser, columns);
    draw_rows(browser, range, columns);
    tarn_ui_end_list(ui);

    TarnUiArea background = tarn_ui_last(ui);
    if (background.clicked[TARN_UI_LEFT]) {
        tarn_map_clear(&browser->selected);
    }
    if (!tarn_browser_is_filtering(browser) || tarn_ui_dragged(ui, TARN_UI_FILE_DROP, NULL)) {
        tarn_browser_drop_into(browser, tarn_browser_folder(browser));
    }
    draw_background_menu(browser);
    if (browser->items.count == 0) {
        const char *text = tarn_browser_is_filtering(browser) ? "No asset matches"
                                                              : "Drop models, images or sounds here to import them";
        tarn_ui_draw_text(ui, background.rect, text, (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
        tarn_ui_record(ui, "empty", "label", text, (TarnUiValue){0}, background.rect);
    }
}
