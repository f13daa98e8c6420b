#include "project/tiles/edits.h"

#include "command/history.h"
#include "core/path.h"
#include "project/assets/file_steps.h"

#include <stdio.h>
#include <string.h>

#define ID_LENGTH 32

// The maps whose files are behind, held so that they stay loaded.
typedef struct Unsaved {
    TarnEditor *editor;
    TARN_ARRAY(TarnAssetHandle) maps;
    TarnMap rewritten; // the maps whose whole file the open step holds
    uint32_t rewrite_count;
} Unsaved;

static void *create_unsaved(TarnEditor *editor, TarnError *error) {
    (void)error;
    Unsaved *unsaved = TARN_NEW(Unsaved);
    unsaved->editor = editor;
    return unsaved;
}

static void destroy_unsaved(void *state) {
    Unsaved *unsaved = state;
    tarn_array_free(&unsaved->maps);
    tarn_map_free(&unsaved->rewritten);
    tarn_free(unsaved);
}

static const TarnEditorModule unsaved_module = {
    .name = "tile_edits", .create = create_unsaved, .destroy = destroy_unsaved};

TARN_AT_LOAD(register_tile_edits) {
    tarn_editor_module_register(&unsaved_module);
}

static bool is_unsaved(TarnEditor *editor, TarnId id) {
    const Unsaved *unsaved = tarn_editor_module(editor, &unsaved_module);
    for (uint32_t i = 0; i < unsaved->maps.count; i++) {
        if (tarn_id_equal(tarn_asset_reference(tarn_editor_assets(editor), unsaved->maps.items[i]).id, id)) {
            return true;
        }
    }
    return false;
}

static void mark_unsaved(TarnEditor *editor, TarnAssetRef asset) {
    Unsaved *unsaved = tarn_editor_module(editor, &unsaved_module);
    if (!is_unsaved(editor, asset.id)) {
        tarn_array_push(&unsaved->maps, tarn_asset_acquire(tarn_editor_assets(editor), asset, &tarn_tiles_type));
    }
}

// With what another program may just have written to its file.
static TarnTileGrid *load(TarnEditor *editor, TarnAssetRef asset, TarnError *error) {
    TarnAssets *assets = tarn_editor_assets(editor);
    if (!is_unsaved(editor, asset.id)) {
        tarn_asset_database_notice(tarn_editor_asset_database(editor), asset.path);
        tarn_assets_finish(assets);
    }
    TarnAssetHandle handle = tarn_asset_acquire(assets, asset, &tarn_tiles_type);
    bool loaded = tarn_asset_wait(assets, handle, error) &&
                  (!tarn_asset_error(assets, handle) || tarn_fail(error, "%s", tarn_asset_error(assets, handle)));
    TarnTileGrid *grid = loaded ? (TarnTileGrid *)tarn_asset_data(assets, handle, &tarn_tiles_type) : NULL;
    tarn_asset_release(assets, handle);
    return grid;
}

static bool save(TarnEditor *editor, TarnAssetHandle handle, TarnError *error) {
    TarnAssets *assets = tarn_editor_assets(editor);
    TarnAssetRef asset = {.id = tarn_asset_reference(assets, handle).id};
    const TarnTileGrid *grid = tarn_asset_data(assets, handle, &tarn_tiles_type);
    if (!grid || !tarn_assets_resolve(assets, &asset) || tarn_asset_error(assets, handle)) {
        return true;
    }
    TarnArena arena = {0};
    TarnBuffer text = {0};
    tarn_grid_write(grid, assets, &text);
    const char *file = tarn_files_locate(&arena, tarn_editor_directory(editor), asset.path, error);
    bool saved = file && tarn_file_save(file, text.data, text.size, error);
    if (saved) {
        tarn_asset_database_notice(tarn_editor_asset_database(editor), asset.path);
        tarn_assets_finish(assets);
    }
    tarn_buffer_free(&text);
    tarn_arena_free(&arena);
    return saved;
}

// A map that cannot be saved goes back to its file, so that the editor never shows what a restart would lose.
static bool save_all(TarnEditor *editor, TarnError *error) {
    Unsaved *unsaved = tarn_editor_module(editor, &unsaved_module);
    TarnAssets *assets = tarn_editor_assets(editor);
    bool saved = true;
    while (unsaved->maps.count > 0) {
        TarnAssetHandle map = unsaved->maps.items[unsaved->maps.count - 1];
        if (!save(editor, map, error)) {
            tarn_assets_reload(assets, tarn_asset_reference(assets, map).id, true);
            tarn_assets_finish(assets);
            saved = false;
        }
        tarn_asset_release(assets, map);
        unsaved->maps.count--;
    }
    return saved;
}

static bool settle(TarnEditor *editor, TarnError *error) {
    Unsaved *unsaved = tarn_editor_module(editor, &unsaved_module);
    tarn_map_free(&unsaved->rewritten);
    return save_all(editor, error);
}

// A row's key is "ID X,Y,Z LAYER". Its state is a count of rewrites, so that a row that a later part of its step
// changes back is still kept, and then its text. When its map, its layer or one of its tiles is not there, another
// record of the same step holds the whole file.
typedef struct Row {
    TarnAssetRef asset;
    TarnCell first;
    const char *layer;
} Row;

static bool find_row(TarnEditor *editor, const char *key, Row *row) {
    *row = (Row){0};
    char id[ID_LENGTH + 1];
    snprintf(id, sizeof id, "%.*s", ID_LENGTH, key);
    const char *rest = tarn_id_parse(id, &row->asset.id) ? tarn_cell_parse(key + strlen(id), &row->first) : NULL;
    row->layer = rest && *rest ? rest + 1 : NULL;
    return row->layer && tarn_assets_resolve(tarn_editor_assets(editor), &row->asset);
}

static bool capture_row(TarnEditor *editor, const char *key, TarnBuffer *state, TarnError *error) {
    (void)error;
    const Unsaved *unsaved = tarn_editor_module(editor, &unsaved_module);
    tarn_buffer_format(state, "%u ", unsaved->rewrite_count);
    Row row;
    const TarnTileGrid *grid = find_row(editor, key, &row)
                                   ? tarn_asset_require(tarn_editor_assets(editor), row.asset, &tarn_tiles_type, NULL)
                                   : NULL;
    int32_t layer = grid ? tarn_grid_find_layer(grid, row.layer, NULL) : -1;
    const TarnTileChunk *chunk = layer >= 0 ? tarn_grid_chunk(grid, (uint32_t)layer, row.first) : NULL;
    if (chunk) {
        tarn_row_write(grid, chunk->cells + (tarn_chunk_index(row.first) & ~(TARN_CHUNK_SIDE - 1u)), TARN_CHUNK_SIDE,
                       state);
    }
    return true;
}

static bool restore_row(TarnEditor *editor, const char *key, const char *state, size_t size, TarnError *error) {
    Row row;
    if (!find_row(editor, key, &row)) {
        return true;
    }
    TarnTileGrid *grid = load(editor, row.asset, error);
    if (!grid) {
        return false;
    }
    TarnCellValue cells[TARN_CHUNK_SIDE] = {0};
    uint32_t count;
    int32_t layer = tarn_grid_find_layer(grid, row.layer, NULL);
    if (layer < 0 ||
        !tarn_row_read(grid, NULL, size ? state + strcspn(state, " ") : "", cells, TARN_CHUNK_SIDE, &count, NULL)) {
        return true;
    }
    for (uint32_t i = 0; i < TARN_CHUNK_SIDE; i++) {
        if (tarn_grid_get(grid, (uint32_t)layer, tarn_chunk_cell(row.first, i)) != cells[i]) {
            mark_unsaved(editor, row.asset);
        }
        if (!tarn_grid_set(grid, (uint32_t)layer, tarn_chunk_cell(row.first, i), cells[i], error)) {
            return false;
        }
    }
    return true;
}

TARN_RECORD_KIND(row_kind, .name = "tile row", .capture = capture_row, .restore = restore_row, .settle = settle);

// Once a step holds a map's whole file it needs no more rows. This record never changes, and so serves only when the
// step is taken back: then it drops what is not saved.
static bool capture_draft(TarnEditor *editor, const char *key, TarnBuffer *state, TarnError *error) {
    (void)editor, (void)key, (void)state, (void)error;
    return true;
}

static bool drop_draft(TarnEditor *editor, const char *key, const char *state, size_t size, TarnError *error) {
    (void)state, (void)size, (void)error;
    TarnId id;
    if (tarn_id_parse(key, &id)) {
        tarn_assets_reload(tarn_editor_assets(editor), id, true);
        tarn_assets_finish(tarn_editor_assets(editor));
    }
    return true;
}

TARN_RECORD_KIND(draft_kind, .name = "tile draft", .capture = capture_draft, .restore = drop_draft);

static bool touch_row(TarnMapEdit *edit) {
    TarnEditor *editor = edit->call->editor;
    const Unsaved *unsaved = tarn_editor_module(editor, &unsaved_module);
    if (tarn_map_find(&unsaved->rewritten, edit->asset.id)) {
        return tarn_transaction_touch(editor, &draft_kind, tarn_id_text(edit->asset.id).text, edit->call->error);
    }
    char key[ID_LENGTH + TARN_MAX_TILE_NAME + 40];
    snprintf(key, sizeof key, "%s %d,%d,%d %s", tarn_id_text(edit->asset.id).text, edit->row.x, edit->row.y,
             edit->row.z, edit->grid->layers.items[edit->layer].name);
    return tarn_transaction_touch(editor, &row_kind, key, edit->call->error);
}

bool tarn_map_edit_begin(TarnCall *call, TarnMapEdit *edit) {
    *edit = (TarnMapEdit){.call = call, .asset = tarn_call_asset(call, "asset")};
    if (!tarn_assets_check(tarn_editor_assets(call->editor), edit->asset, tarn_tiles_type.name, call->error)) {
        return tarn_call_reject(call, NULL);
    }
    edit->grid = load(call->editor, edit->asset, call->error);
    return edit->grid != NULL;
}

bool tarn_map_edit_set(TarnMapEdit *edit, uint32_t layer, TarnCell cell, TarnCellValue value) {
    if (tarn_grid_get(edit->grid, layer, cell) == value) {
        return true;
    }
    if (edit->changed++ == 0) {
        mark_unsaved(edit->call->editor, edit->asset);
    }
    TarnCell first = {tarn_chunk_origin(cell).x, cell.y, cell.z};
    if (edit->changed == 1 || layer != edit->layer || !tarn_cell_equal(first, edit->row)) {
        edit->layer = layer;
        edit->row = first;
        if (!touch_row(edit)) {
            return false;
        }
    }
    return tarn_grid_set(edit->grid, layer, cell, value, edit->call->error);
}

bool tarn_map_edit_replace(TarnMapEdit *edit, const TarnTileGrid *changed) {
    TarnEditor *editor = edit->call->editor;
    TarnBuffer text = {0};
    tarn_grid_write(changed, tarn_editor_assets(editor), &text);
    bool saved = save_all(editor, edit->call->error);
    Unsaved *unsaved = tarn_editor_module(editor, &unsaved_module);
    tarn_map_put(&unsaved->rewritten, edit->asset.id, 0);
    unsaved->rewrite_count++;
    bool replaced = saved && tarn_step_rewrite(editor, edit->asset.path, &text, edit->call->error);
    if (!replaced) {
        tarn_map_remove(&unsaved->rewritten, edit->asset.id);
    }
    tarn_buffer_free(&text);
    edit->grid = NULL;
    return replaced;
}

void tarn_cell_write(TarnJsonWriter *writer, const char *key, TarnCell cell) {
    tarn_json_begin_array(writer, key);
    tarn_json_keep_inline(writer);
    tarn_json_write_integer(writer, NULL, cell.x);
    tarn_json_write_integer(writer, NULL, cell.y);
    tarn_json_write_integer(writer, NULL, cell.z);
    tarn_json_end_array(writer);
}
