// What the browser does to assets, all through commands.
#include "command/history.h"
#include "core/path.h"
#include "core/platform.h"
#include "script/data.h"
#include "script/scripts.h"
#include "tools/asset_browser/browser.h"

#include <string.h>

#define MAX_USE_ROWS 8

static TarnArena *frame_arena(const TarnBrowser *browser) {
    return tarn_ui_arena(browser->context->ui);
}

static TarnRequest request_about(const TarnBrowser *browser, const char *method, const char *asset) {
    TarnRequest request = tarn_request_begin(browser->context->editor, method);
    tarn_json_write_string(&request.parameters, "asset", asset);
    return request;
}

// Returns the "path" of the result, interned, or NULL.
static const char *send_for_path(TarnRequest *request) {
    TarnJsonDocument result;
    if (!tarn_shell_send(request, &result)) {
        return NULL;
    }
    const char *path = tarn_text_intern(tarn_json_string(tarn_json_member(result.root, "path"), ""));
    tarn_json_free(&result);
    return path;
}

static void select_also(TarnBrowser *browser, const char *path) {
    if (path) {
        tarn_map_put(&browser->selected, tarn_hash_text(path), 0);
        browser->reveal = path;
    }
}

void tarn_browser_open(TarnBrowser *browser, TarnAssetEntry item) {
    if (!item.type) {
        tarn_browser_go_to(browser, item.path);
        return;
    }
    TarnRequest request = request_about(browser, "asset.open", item.path);
    tarn_shell_send(&request, NULL);
}

static const char *free_path(const TarnBrowser *browser, const char *folder, const char *stem, const char *ending) {
    return tarn_free_asset_path(browser->context->editor, folder, stem, ending);
}

static void create_and_name(TarnBrowser *browser, TarnRequest request, const char *wanted) {
    tarn_json_write_string(&request.parameters, "path", wanted);
    const char *path = send_for_path(&request);
    if (path) {
        tarn_browser_show_path(browser, path);
        browser->renaming = path;
    }
}

void tarn_browser_new_folder(TarnBrowser *browser, const char *parent) {
    create_and_name(browser, tarn_request_begin(browser->context->editor, "asset.create_folder"),
                    free_path(browser, parent, "new_folder", ""));
}

void tarn_browser_new_script(TarnBrowser *browser, const char *template, const char *name, const char *ending) {
    const char *folder = tarn_browser_folder(browser);
    TarnRequest request = tarn_request_begin(browser->context->editor, "script.create");
    tarn_json_write_string(&request.parameters, "template", template);
    create_and_name(browser, request,
                    free_path(browser, tarn_text_starts_with(folder, TARN_SCRIPT_FOLDER) ? folder : TARN_SCRIPT_FOLDER,
                              name, ending));
}

void tarn_browser_new_data(TarnBrowser *browser, const char *type) {
    TarnRequest request = tarn_request_begin(browser->context->editor, "asset.create_data");
    tarn_json_write_string(&request.parameters, "type", type);
    create_and_name(browser, request, free_path(browser, tarn_browser_folder(browser), type, TARN_DATA_ENDING));
}

void tarn_browser_new_asset(TarnBrowser *browser, const TarnAssetKind *kind, const char *name, const char *preset) {
    TarnRequest request = tarn_request_begin(browser->context->editor, kind->create);
    if (preset) {
        tarn_json_write_string(&request.parameters, "preset", preset);
    }
    create_and_name(browser, request, free_path(browser, tarn_browser_folder(browser), name, kind->ending));
}

void tarn_browser_rename(TarnBrowser *browser, TarnAssetEntry item, const char *name) {
    TarnArena *arena = frame_arena(browser);
    TarnUi *ui = browser->context->ui;
    if (!name[0] || strpbrk(name, "/\\") || name[0] == '.') {
        tarn_ui_toast(ui, TARN_LOG_ERROR, "A name cannot be empty, begin with a dot, or hold a slash");
        return;
    }
    const char *ending = item.type ? tarn_path_name(item.path) + strlen(tarn_path_stem(arena, item.path)) : "";
    const char *path = tarn_arena_format(arena, "%s/%s%s", tarn_path_directory(arena, item.path), name,
                                         tarn_text_ends_with_folded(name, ending) ? "" : ending);
    // The command would take a folder of that name as the place to move it into.
    if (tarn_file_info(tarn_path_join(arena, tarn_editor_directory(browser->context->editor), path)).kind ==
        TARN_FILE_DIRECTORY) {
        tarn_ui_toast(ui, TARN_LOG_ERROR, "%s exists already", path);
        return;
    }
    TarnRequest request = request_about(browser, "asset.move", item.path);
    tarn_json_write_string(&request.parameters, "path", path);
    select_also(browser, send_for_path(&request));
}

static void end_gesture(const TarnBrowser *browser, bool succeeded) {
    if (succeeded) {
        tarn_gesture_end(browser->context->editor);
    } else {
        tarn_gesture_cancel(browser->context->editor);
    }
}

void tarn_browser_duplicate(TarnBrowser *browser, TarnTextList paths) {
    bool succeeded = true;
    tarn_map_clear(&browser->selected);
    tarn_gesture_begin(browser->context->editor, "Duplicate Assets");
    for (uint32_t i = 0; succeeded && i < paths.count; i++) {
        TarnRequest request = request_about(browser, "asset.duplicate", paths.items[i]);
        const char *copy = send_for_path(&request);
        select_also(browser, copy);
        succeeded = copy != NULL;
    }
    end_gesture(browser, succeeded);
}

static void import_into(TarnBrowser *browser, const char *file, const char *folder) {
    TarnRequest request = tarn_request_begin(browser->context->editor, "asset.import");
    tarn_json_write_string(&request.parameters, "source", file);
    tarn_json_write_string(&request.parameters, "to", folder);
    // Its thumbnail has it cooked on a worker, so the editor does not stand still.
    tarn_json_write_bool(&request.parameters, "cook", false);
    const char *path = send_for_path(&request);
    if (path && !tarn_browser_is_filtering(browser) &&
        tarn_text_equal(tarn_path_directory(frame_arena(browser), path), tarn_browser_folder(browser))) {
        tarn_map_clear(&browser->selected);
        select_also(browser, path);
    } else if (path) {
        tarn_ui_toast(browser->context->ui, TARN_LOG_INFO, "Imported %s", path);
    }
}

static void import_chosen(TarnShell *shell, const char *file) {
    TarnBrowser *browser = tarn_browser_of(tarn_shell_editor(shell));
    import_into(browser, file, tarn_browser_folder(browser));
}

void tarn_browser_choose_import(TarnBrowser *browser) {
    tarn_shell_choose_file(
        browser->context->shell,
        (TarnFileDialogOptions){.kind = TARN_DIALOG_OPEN, .title = "Import", .many = true, .chosen = import_chosen});
}

static bool can_move(const TarnBrowser *browser, TarnTextList paths, const char *folder) {
    bool changes_something = false;
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (tarn_text_starts_with(folder, path) && (!folder[strlen(path)] || folder[strlen(path)] == '/')) {
            return false;
        }
        changes_something =
            changes_something || !tarn_text_equal(tarn_path_directory(frame_arena(browser), path), folder);
    }
    return changes_something;
}

static void move_into(TarnBrowser *browser, TarnTextList paths, const char *folder) {
    bool succeeded = true;
    tarn_gesture_begin(browser->context->editor, "Move Assets");
    for (uint32_t i = 0; succeeded && i < paths.count; i++) {
        TarnRequest request = request_about(browser, "asset.move", paths.items[i]);
        tarn_json_write_string(&request.parameters, "path", tarn_arena_format(frame_arena(browser), "%s/", folder));
        succeeded = tarn_shell_send(&request, NULL);
    }
    end_gesture(browser, succeeded);
}

void tarn_browser_drop_into(TarnBrowser *browser, const char *folder) {
    TarnUi *ui = browser->context->ui;
    TarnUiDrop file = tarn_ui_drop_target(ui, TARN_UI_FILE_DROP);
    if (file.dropped) {
        import_into(browser, file.data, folder);
    }
    const char *type = tarn_ui_dragged(ui, TARN_DRAG_ASSETS, NULL) ? TARN_DRAG_ASSETS : TARN_DRAG_ASSET_FOLDERS;
    size_t size = 0;
    const TarnAssetRef *references = tarn_ui_dragged(ui, type, &size);
    if (!references) {
        return;
    }
    TarnTextList paths = {.items = TARN_ARENA_NEW(frame_arena(browser), const char *, size / sizeof(*references) + 1)};
    for (size_t i = 0; i < size / sizeof(*references); i++) {
        if (references[i].path && !references[i].part) {
            paths.items[paths.count++] = references[i].path;
        }
    }
    if (can_move(browser, paths, folder) && tarn_ui_drop_target(ui, type).dropped) {
        move_into(browser, paths, folder);
    }
}

static void add_use(TarnBrowser *browser, const TarnJson *json) {
    const char *name = tarn_json_string(tarn_json_member(json, "name"), NULL);
    TarnBrowserUse use = {
        .path = tarn_text_intern(tarn_json_string(tarn_json_member(json, "path"), "")),
        .where = tarn_arena_format(&browser->uses_arena, "%s%s%s", name ? name : "", name ? ": " : "",
                                   tarn_json_string(tarn_json_member(json, "field"), "")),
    };
    tarn_id_parse(tarn_json_string(tarn_json_member(json, "entity"), ""), &use.entity);
    tarn_array_push(&browser->uses, use);
}

static void write_subjects(const TarnBrowser *browser, TarnRequest *request) {
    tarn_json_begin_array(&request->parameters, "assets");
    for (uint32_t i = 0; i < browser->subjects.count; i++) {
        tarn_json_write_string(&request->parameters, NULL, browser->subjects.items[i]);
    }
    tarn_json_end_array(&request->parameters);
}

static bool collect_uses(TarnBrowser *browser, TarnTextList paths) {
    browser->subjects.count = browser->uses.count = 0;
    tarn_arena_reset(&browser->uses_arena);
    for (uint32_t i = 0; i < paths.count; i++) {
        tarn_array_push(&browser->subjects, paths.items[i]);
    }
    if (paths.count == 0) {
        return false;
    }
    TarnRequest request = tarn_request_begin(browser->context->editor, "asset.uses");
    write_subjects(browser, &request);
    TarnJsonDocument result;
    if (!tarn_shell_send(&request, &result)) {
        return false;
    }
    const TarnJson *uses = tarn_json_member(result.root, "uses");
    TARN_JSON_EACH(use, uses) {
        add_use(browser, use);
    }
    tarn_json_free(&result);
    return true;
}

static void delete_subjects(TarnBrowser *browser) {
    TarnRequest request = tarn_request_begin(browser->context->editor, "asset.delete");
    write_subjects(browser, &request);
    tarn_json_write_bool(&request.parameters, "force", true);
    tarn_shell_send(&request, NULL);
}

void tarn_browser_find_uses(TarnBrowser *browser, TarnTextList paths) {
    browser->will_delete = false;
    browser->shows_uses = collect_uses(browser, paths);
}

void tarn_browser_delete(TarnBrowser *browser, TarnTextList paths) {
    if (!collect_uses(browser, paths)) {
        return;
    }
    browser->will_delete = browser->shows_uses = browser->uses.count > 0;
    if (browser->uses.count == 0) {
        delete_subjects(browser);
    }
}

static void go_to_use(TarnBrowser *browser, const TarnBrowserUse *use) {
    TarnEditor *editor = browser->context->editor;
    const TarnAssetEntry *user = tarn_catalog_by_path(tarn_asset_database_catalog(browser->database), use->path);
    TarnEntity entity = tarn_entity_by_id(tarn_editor_world(editor), use->entity);
    if (!tarn_entity_is_null(entity) && (!user || tarn_text_equal(use->path, tarn_editor_scene_path(editor)))) {
        TarnRequest request = tarn_request_begin(editor, "selection.set");
        tarn_request_entities(&request, "entities", &entity, 1);
        tarn_shell_send(&request, NULL);
    } else if (user) {
        tarn_asset_browser_reveal(editor, user->id);
    }
    browser->shows_uses = false;
}

static void draw_use_list(TarnBrowser *browser) {
    TarnUi *ui = browser->context->ui;
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(browser->database);
    tarn_ui_next_height(ui, tarn_ui_theme(ui)->row_height * tarn_min((float)browser->uses.count, MAX_USE_ROWS + 0.5f));
    TarnUiRange range = tarn_ui_begin_list(ui, "list", browser->uses.count, 0);
    for (uint32_t i = range.first; i < range.end; i++) {
        const TarnBrowserUse *use = &browser->uses.items[i];
        const TarnAssetEntry *user = tarn_catalog_by_path(catalog, use->path);
        TarnUiItem item = {
            .label = use->path, .detail = use->where, .icon = user ? tarn_asset_type_icon(user->type) : TARN_ICON_FILE};
        if (tarn_ui_item(ui, tarn_ui_format(ui, "%u", i), item).select) {
            go_to_use(browser, use);
        }
    }
    tarn_ui_end_list(ui);
}

void tarn_browser_draw_uses(TarnBrowser *browser) {
    TarnUi *ui = browser->context->ui;
    if (!browser->shows_uses) {
        return;
    }
    const char *subject = browser->subjects.count == 1 ? tarn_path_name(browser->subjects.items[0])
                                                       : tarn_ui_format(ui, "%u items", browser->subjects.count);
    tarn_ui_next_width(ui, 560);
    if (!tarn_ui_begin_modal(ui, "uses",
                             tarn_ui_format(ui, browser->will_delete ? "Delete %s?" : "Uses of %s", subject),
                             &browser->shows_uses)) {
        return;
    }
    uint32_t count = browser->uses.count;
    const char *summary =
        count == 0 ? "No scene, prefab, material, model or setting refers to it."
                   : tarn_ui_format(ui, "Used in %u place%s%s", count, count == 1 ? "" : "s",
                                    browser->will_delete ? ", which will show a placeholder. Undo brings it back."
                                                         : ". Click one to go there.");
    tarn_ui_styled_label(ui, "summary", summary, (TarnUiLabel){.wrap = true});
    if (count > 0) {
        draw_use_list(browser);
    }
    tarn_ui_begin_row(ui);
    tarn_ui_space(ui, TARN_UI_FILL);
    if (tarn_ui_button(ui, "cancel", browser->will_delete ? "Cancel" : "Close")) {
        tarn_ui_close_popup(ui);
    }
    if (browser->will_delete &&
        tarn_ui_styled_button(ui, "delete", "Delete", (TarnUiButtonStyle){.look = TARN_UI_DANGER})) {
        delete_subjects(browser);
        tarn_ui_close_popup(ui);
    }
    tarn_ui_end_row(ui);
    tarn_ui_end_modal(ui);
}
