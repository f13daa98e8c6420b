// The tool itself: its toolbar, its folder tree, and which items it shows.
#include "tools/asset_browser/browser.h"

#include "core/path.h"

#include <SDL3/SDL.h>
#include <stdlib.h>
#include <string.h>

#define HOME_FOLDER "assets"
#define LEAST_WIDTH_WITH_TREE 420
#define LEAST_WIDTH_WITH_TRAIL 620

TarnIcon tarn_asset_type_icon(const char *type) {
    const TarnAssetKind *kind = tarn_asset_kind_find(type);
    return kind ? kind->icon : type ? TARN_ICON_FILE : TARN_ICON_FOLDER;
}

TarnBrowser *tarn_browser_of(TarnEditor *editor) {
    return tarn_tool_context(editor, &tarn_asset_browser_tool)->state;
}

const char *tarn_browser_folder(const TarnBrowser *browser) {
    return tarn_text_intern(tarn_string_get(browser->settings->folder));
}

bool tarn_browser_is_filtering(const TarnBrowser *browser) {
    return browser->search.size > 0 || tarn_string_get(browser->settings->type)[0];
}

static const char *parent_of(const TarnBrowser *browser, const char *path) {
    return tarn_path_directory(tarn_ui_arena(browser->context->ui), path);
}

void tarn_browser_go_to(TarnBrowser *browser, const char *folder) {
    tarn_string_set(&browser->settings->folder, tarn_text_intern(folder));
    tarn_buffer_resize(&browser->search, 0);
    tarn_map_clear(&browser->selected);
    browser->cursor = browser->anchor = UINT32_MAX;
    browser->renaming = NULL;
    for (const char *above = folder; strchr(above, '/');) {
        above = parent_of(browser, above);
        tarn_map_put(&browser->open_folders, tarn_hash_text(above), 0);
    }
    tarn_shell_request_frame(browser->context->shell);
}

void tarn_browser_show_path(TarnBrowser *browser, const char *path) {
    tarn_string_set(&browser->settings->type, NULL);
    tarn_browser_go_to(browser, parent_of(browser, path));
    tarn_map_put(&browser->selected, tarn_hash_text(path), 0);
    browser->reveal = tarn_text_intern(path);
}

void tarn_asset_browser_reveal(TarnEditor *editor, TarnId asset) {
    TarnBrowser *browser = tarn_browser_of(editor);
    const TarnAssetEntry *entry = tarn_catalog_by_id(tarn_asset_database_catalog(browser->database), asset);
    if (entry) {
        tarn_browser_show_path(browser, entry->path);
        tarn_tool_show(editor, &tarn_asset_browser_tool);
    }
}

bool tarn_browser_is_selected(const TarnBrowser *browser, const char *path) {
    return tarn_map_find(&browser->selected, tarn_hash_text(path));
}

TarnTextList tarn_browser_selection(const TarnBrowser *browser) {
    TarnTextList paths = {
        .items = TARN_ARENA_NEW(tarn_ui_arena(browser->context->ui), const char *, browser->selected.count + 1)};
    for (uint32_t i = 0; i < browser->items.count && paths.count < browser->selected.count; i++) {
        if (tarn_browser_is_selected(browser, browser->items.items[i].path)) {
            paths.items[paths.count++] = browser->items.items[i].path;
        }
    }
    return paths;
}

// NULL unless the path lies below the folder.
static const char *below(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static bool is_child(const char *path, const char *folder) {
    const char *rest = below(path, folder);
    return rest && !strchr(rest, '/');
}

// As people count: "wall2" comes before "wall10", and letter case comes last.
static int compare_names(const char *a, const char *b) {
    while (*a && *b) {
        size_t a_digits = strspn(a, "0123456789");
        size_t b_digits = strspn(b, "0123456789");
        int order = SDL_tolower((unsigned char)*a) - SDL_tolower((unsigned char)*b);
        if (a_digits > 0 && b_digits > 0) {
            order = a_digits != b_digits ? (a_digits < b_digits ? -1 : 1) : strncmp(a, b, a_digits);
        }
        if (order != 0) {
            return order;
        }
        size_t step = SDL_max(a_digits, 1);
        a += step;
        b += step;
    }
    return (unsigned char)*a - (unsigned char)*b;
}

static int compare_items(const void *a, const void *b) {
    const TarnAssetEntry *first = a;
    const TarnAssetEntry *second = b;
    if (!first->type != !second->type) {
        return first->type ? 1 : -1;
    }
    int order = compare_names(tarn_path_name(first->path), tarn_path_name(second->path));
    return order != 0 ? order : strcmp(first->path, second->path);
}

static bool holds_all_words(const char *path, const TarnTextList *words) {
    for (uint32_t i = 0; i < words->count; i++) {
        if (!tarn_text_contains_folded(path, words->items[i])) {
            return false;
        }
    }
    return true;
}

// A search covers the project, and a type the folder with all below it.
static void list_items(TarnBrowser *browser) {
    const char *folder = tarn_browser_folder(browser);
    const char *type = tarn_string_get(browser->settings->type);
    TarnTextList words = {0};
    for (const char *rest = tarn_buffer_text(&browser->search); *rest; rest += strspn(rest, " ")) {
        tarn_array_push(&words, tarn_arena_copy(tarn_ui_arena(browser->context->ui), rest, strcspn(rest, " ")));
        rest += strcspn(rest, " ");
    }
    browser->items.count = 0;
    uint32_t folder_count;
    const char *const *folders = tarn_asset_database_folders(browser->database, &folder_count);
    for (uint32_t i = 0; i < folder_count && !tarn_browser_is_filtering(browser); i++) {
        if (is_child(folders[i], folder)) {
            tarn_array_push(&browser->items, (TarnAssetEntry){.path = folders[i]});
        }
    }
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(browser->database);
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        const TarnAssetEntry *entry = &catalog->entries.items[i];
        // Without the top folder, which would make "set" find everything in assets/.
        const char *searched = entry->path + strcspn(entry->path, "/");
        bool is_in_reach = words.count > 0 ? holds_all_words(searched, &words)
                           : type[0]       ? below(entry->path, folder) != NULL
                                           : is_child(entry->path, folder);
        if (is_in_reach && (!type[0] || tarn_text_equal(entry->type, type))) {
            tarn_array_push(&browser->items, *entry);
        }
    }
    tarn_array_free(&words);
    tarn_array_reserve(&browser->items, 1);
    qsort(browser->items.items, browser->items.count, sizeof(TarnAssetEntry), compare_items);
}

static bool folder_exists(const TarnBrowser *browser, const char *folder) {
    uint32_t count;
    const char *const *folders = tarn_asset_database_folders(browser->database, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_text_equal(folders[i], folder)) {
            return true;
        }
    }
    return false;
}

static TarnId key_of_items(const TarnBrowser *browser) {
    TarnHasher hasher = {0};
    uint64_t revision = tarn_asset_database_revision(browser->database);
    tarn_hasher_add(&hasher, &revision, sizeof(revision));
    tarn_hasher_add_text(&hasher, tarn_string_get(browser->settings->folder));
    tarn_hasher_add_text(&hasher, tarn_string_get(browser->settings->type));
    tarn_hasher_add_text(&hasher, tarn_buffer_text(&browser->search));
    return tarn_hasher_finish(&hasher);
}

void tarn_browser_refresh_items(TarnBrowser *browser) {
    if (tarn_id_equal(key_of_items(browser), browser->items_key)) {
        return;
    }
    // The folder may have been deleted or renamed.
    const char *folder = tarn_browser_folder(browser);
    while (!tarn_text_equal(folder, HOME_FOLDER) && !folder_exists(browser, folder)) {
        folder = strchr(folder, '/') && folder[0] != '/' ? parent_of(browser, folder) : HOME_FOLDER;
    }
    tarn_string_set(&browser->settings->folder, folder);
    list_items(browser);
    browser->items_key = key_of_items(browser);
    if (browser->cursor >= browser->items.count || browser->anchor >= browser->items.count) {
        browser->cursor = browser->anchor = UINT32_MAX;
    }
}

typedef struct FolderRow {
    const char *path;
    uint32_t depth;
    bool has_children;
    bool is_open;
} FolderRow;

// Folder by folder, so that "a/b" follows "a" although "a b" sorts between them.
static int compare_folders(const void *a, const void *b) {
    const char *first = ((const FolderRow *)a)->path;
    const char *second = ((const FolderRow *)b)->path;
    for (;;) {
        size_t first_length = strcspn(first, "/");
        size_t second_length = strcspn(second, "/");
        char names[2][256];
        SDL_strlcpy(names[0], first, SDL_min(first_length + 1, sizeof(names[0])));
        SDL_strlcpy(names[1], second, SDL_min(second_length + 1, sizeof(names[1])));
        int order = compare_names(names[0], names[1]);
        order = order != 0 ? order : strcmp(names[0], names[1]);
        if (order != 0 || !first[first_length] || !second[second_length]) {
            return order != 0 ? order : first[first_length] - second[second_length];
        }
        first += first_length + 1;
        second += second_length + 1;
    }
}

static FolderRow *unfolded_rows(const TarnBrowser *browser, uint32_t *row_count) {
    uint32_t count;
    const char *const *folders = tarn_asset_database_folders(browser->database, &count);
    FolderRow *rows = TARN_ARENA_NEW(tarn_ui_arena(browser->context->ui), FolderRow, count + 1);
    TarnMap parents = {0};
    *row_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        FolderRow row = {.path = folders[i]};
        bool is_shown = true;
        for (const char *slash = strchr(row.path, '/'); slash && is_shown; slash = strchr(slash + 1, '/')) {
            TarnId above = tarn_hash_text(
                tarn_arena_copy(tarn_ui_arena(browser->context->ui), row.path, (size_t)(slash - row.path)));
            tarn_map_put(&parents, above, 0);
            is_shown = tarn_map_find(&browser->open_folders, above);
            row.depth++;
        }
        if (is_shown) {
            rows[(*row_count)++] = row;
        }
    }
    for (uint32_t i = 0; i < *row_count; i++) {
        rows[i].has_children = tarn_map_find(&parents, tarn_hash_text(rows[i].path));
        rows[i].is_open = tarn_map_find(&browser->open_folders, tarn_hash_text(rows[i].path));
    }
    tarn_map_free(&parents);
    qsort(rows, *row_count, sizeof(*rows), compare_folders);
    return rows;
}

static void draw_folder_menu(TarnBrowser *browser, const FolderRow *row) {
    TarnUi *ui = browser->context->ui;
    const char *path = row->path;
    if (!tarn_ui_begin_context_menu(ui, "menu")) {
        return;
    }
    if (tarn_ui_menu_item(ui, "new_folder", "New Folder", (TarnUiMenuItem){.icon = TARN_ICON_FOLDER})) {
        tarn_browser_new_folder(browser, path);
    }
    if (tarn_ui_menu_item(ui, "rename", "Rename",
                          (TarnUiMenuItem){.icon = TARN_ICON_EDIT, .disabled = row->depth == 0})) {
        tarn_browser_show_path(browser, path);
        browser->renaming = path;
    }
    if (tarn_ui_menu_item(ui, "delete", "Delete",
                          (TarnUiMenuItem){.icon = TARN_ICON_TRASH, .disabled = row->depth == 0})) {
        tarn_browser_delete(browser, (TarnTextList){.items = &path, .count = 1});
    }
    tarn_ui_end_popup(ui);
}

static void draw_folder_row(TarnBrowser *browser, const FolderRow *row) {
    TarnUi *ui = browser->context->ui;
    bool is_current = row->path == tarn_browser_folder(browser) && browser->search.size == 0;
    TarnUiItem item = {
        .label = tarn_path_name(row->path),
        .icon = is_current ? TARN_ICON_FOLDER_OPEN : TARN_ICON_FOLDER,
        .selected = is_current,
        .in_tree = true,
        .has_children = row->has_children,
        .open = row->is_open,
        .depth = row->depth,
    };
    TarnUiItemEvents events = tarn_ui_item(ui, row->path, item);
    if (events.select) {
        tarn_browser_go_to(browser, row->path);
    }
    if ((events.toggle || events.activate) && !tarn_map_remove(&browser->open_folders, tarn_hash_text(row->path))) {
        tarn_map_put(&browser->open_folders, tarn_hash_text(row->path), 0);
    }
    if (row->depth > 0 && tarn_ui_drag_source(ui)) {
        tarn_ui_set_drag(ui, TARN_DRAG_ASSET_FOLDERS, &(TarnAssetRef){.path = row->path}, sizeof(TarnAssetRef),
                         TARN_ICON_FOLDER, item.label);
    }
    tarn_browser_drop_into(browser, row->path);
    draw_folder_menu(browser, row);
}

void tarn_browser_draw_tree(TarnBrowser *browser) {
    TarnUi *ui = browser->context->ui;
    uint32_t count;
    const FolderRow *rows = unfolded_rows(browser, &count);
    tarn_ui_next_width(ui, browser->settings->tree_width);
    TarnUiRange range = tarn_ui_begin_list(ui, "folders", count, 0);
    uint32_t cursor = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        cursor = tarn_text_equal(rows[i].path, tarn_string_get(browser->settings->folder)) ? i : cursor;
    }
    if (tarn_ui_list_keys(ui, &cursor)) {
        tarn_browser_go_to(browser, rows[cursor].path);
    }
    // Delete here must not fall through to the selected entities.
    if (tarn_ui_list_focused(ui) && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_DELETE, 0}) && cursor < count &&
        rows[cursor].depth > 0) {
        const char *path = rows[cursor].path;
        tarn_browser_delete(browser, (TarnTextList){.items = &path, .count = 1});
    }
    for (uint32_t i = range.first; i < range.end; i++) {
        draw_folder_row(browser, &rows[i]);
    }
    tarn_ui_end_list(ui);
}

static void draw_trail(TarnBrowser *browser) {
    TarnUi *ui = browser->context->ui;
    const char *folder = tarn_browser_folder(browser);
    uint32_t steps = 1;
    for (const char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        steps++;
    }
    tarn_ui_push_id(ui, "trail");
    for (size_t start = 0; steps > 0; steps--) {
        size_t end = start + strcspn(folder + start, "/");
        const char *path = tarn_arena_copy(tarn_ui_arena(ui), folder, end);
        TarnUiButtonStyle style = {.look = TARN_UI_FLAT, .icon = start > 0 ? TARN_ICON_CHEVRON_RIGHT : TARN_ICON_NONE};
        // Only the last few fit.
        if (steps <= 3) {
            const char *label = tarn_ui_text_width(ui, path + start, TARN_UI_BODY) < 140 ? path + start : "…";
            if (tarn_ui_styled_button(ui, path, label, style)) {
                tarn_browser_go_to(browser, path);
            }
            tarn_browser_drop_into(browser, path);
        }
        start = end + 1;
    }
    tarn_ui_pop_id(ui);
}

static void draw_type_filter(TarnBrowser *browser) {
    TarnUi *ui = browser->context->ui;
    uint32_t count = tarn_asset_kind_count() + 1;
    const char **names = TARN_ARENA_NEW(tarn_ui_arena(ui), const char *, count);
    uint32_t current = 0;
    names[0] = "All types";
    for (uint32_t i = 1; i < count; i++) {
        const TarnAssetKind *kind = tarn_asset_kind_at(i - 1);
        names[i] = kind->plural;
        current = tarn_text_equal(kind->type, tarn_string_get(browser->settings->type)) ? i : current;
    }
    tarn_ui_next_width(ui, 104);
    if (tarn_ui_combo(ui, "type", &current, names, count).changed) {
        tarn_string_set(&browser->settings->type, current > 0 ? tarn_asset_kind_at(current - 1)->type : "");
    }
}

static void draw_toolbar(TarnBrowser *browser, float width) {
    TarnUi *ui = browser->context->ui;
    const char *folder = tarn_browser_folder(browser);
    tarn_ui_begin_toolbar(ui, "toolbar");
    tarn_ui_next_enabled(ui, strchr(folder, '/') != NULL);
    if (tarn_ui_icon_button(ui, "up", TARN_ICON_ARROW_UP, "Up one folder (Backspace)")) {
        tarn_browser_show_path(browser, folder);
    }
    if (width >= LEAST_WIDTH_WITH_TRAIL) {
        draw_trail(browser);
        tarn_ui_space(ui, TARN_UI_FILL);
        tarn_ui_next_width(ui, 190);
    }
    tarn_ui_search_box(ui, "search", &browser->search, "Search assets");
    draw_type_filter(browser);
    if (tarn_ui_icon_button(ui, "layout", browser->settings->as_list ? TARN_ICON_TILES : TARN_ICON_LIST,
                            browser->settings->as_list ? "Show as tiles" : "Show as a list")) {
        browser->settings->as_list = !browser->settings->as_list;
    }
    if (tarn_ui_icon_button(ui, "new_folder", TARN_ICON_PLUS, "New folder")) {
        tarn_browser_new_folder(browser, folder);
    }
    if (tarn_ui_icon_button(ui, "import", TARN_ICON_IMPORT, "Import files…")) {
        tarn_browser_choose_import(browser);
    }
    tarn_ui_end_toolbar(ui);
}

static void draw_browser(TarnToolContext *context) {
    TarnBrowser *browser = context->state;
    TarnUi *ui = context->ui;
    float width = tarn_ui_remaining(ui).width;
    bool is_drawing = tarn_shell_is_drawing(context->shell);
    // With no window there is no later frame, and a screenshot should show them all.
    browser->waits_for_thumbnails = is_drawing && !tarn_asset_database_has_waker(browser->database);
    if (is_drawing) {
        tarn_thumbnails_work(browser->thumbnails);
    }
    tarn_browser_refresh_items(browser);
    draw_toolbar(browser, width);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    if (width >= LEAST_WIDTH_WITH_TREE) {
        browser->settings->tree_width = tarn_min(browser->settings->tree_width, width / 2);
        tarn_browser_draw_tree(browser);
        tarn_ui_splitter(ui, "splitter", &browser->settings->tree_width, 90, width / 2);
    }
    tarn_browser_refresh_items(browser);
    tarn_browser_draw_items(browser);
    tarn_ui_end_row(ui);
    if (is_drawing && tarn_thumbnails_are_pending(browser->thumbnails)) {
        tarn_ui_wake_in(ui, 1.0 / 60);
    }
}

static void update_browser(TarnToolContext *context) {
    tarn_browser_draw_uses(context->state);
}

static void init_browser(TarnToolContext *context) {
    TarnBrowser *browser = context->state;
    browser->context = context;
    browser->settings = context->settings;
    browser->database = tarn_editor_asset_database(context->editor);
    browser->thumbnails = tarn_thumbnails_create(browser->database, tarn_editor_assets(context->editor));
    tarn_map_put(&browser->open_folders, tarn_hash_text(HOME_FOLDER), 0);
    tarn_browser_go_to(browser, tarn_browser_folder(browser));
}

static void destroy_browser(TarnToolContext *context) {
    TarnBrowser *browser = context->state;
    tarn_thumbnails_destroy(browser->thumbnails);
    tarn_buffer_free(&browser->search);
    tarn_map_free(&browser->open_folders);
    tarn_map_free(&browser->selected);
    tarn_array_free(&browser->items);
    tarn_array_free(&browser->subjects);
    tarn_array_free(&browser->uses);
    tarn_arena_free(&browser->uses_arena);
}

static const TarnField settings_fields[] = {
    TARN_FIELD(TarnBrowserSettings, folder, "The folder that is shown."),
    TARN_FIELD(TarnBrowserSettings, type,
               "Shows only this type of asset, from the folder and all below it; empty for any."),
    TARN_FIELD(TarnBrowserSettings, as_list, "Rows instead of tiles."),
    TARN_FIELD(TarnBrowserSettings, tree_width, "Of the folder tree.", .min = 90, .max = 2000),
    {0},
};

static const TarnStruct settings_type = {
    .name = "AssetBrowser",
    .size = sizeof(TarnBrowserSettings),
    .defaults = &(const TarnBrowserSettings){.folder = {HOME_FOLDER}, .tree_width = 180},
    .fields = settings_fields,
};

TARN_TOOL(tarn_asset_browser_tool, .name = "assets", .title = "Assets", .icon = TARN_ICON_FOLDER,
          .place = TARN_PLACE_BOTTOM, .no_padding = true, .no_scroll = true, .settings = &settings_type,
          .state_size = sizeof(TarnBrowser), .init = init_browser, .destroy = destroy_browser, .draw = draw_browser,
          .update = update_browser);
