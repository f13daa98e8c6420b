#include "tiles/file.h"

#include "ecs/migration.h"
#include "ecs/value.h"
#include "ecs/value_json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_ROW (2 * TARN_CELL_REACH)
// Rows may overlap, so the limit on chunks alone would not bound the work.
#define MOST_LISTED_CELLS ((uint64_t)4 * TARN_MAX_TILE_CHUNKS * TARN_CHUNK_CELLS)

static const TarnField settings_fields[] = {
    TARN_FIELD(TarnTileGrid, cell_size, "In metres.", .min = 0.01, .max = 1000),
    TARN_FIELD(TarnTileGrid, seed, "Chooses among the variants of recipes."),
    {0},
};

const TarnStruct tarn_grid_settings_struct = {.name = "tiles",
                                              .size = sizeof(TarnTileGrid),
                                              .defaults = &(const TarnTileGrid){.cell_size = {1, 1, 1}},
                                              .fields = settings_fields};

void tarn_row_write(const TarnTileGrid *grid, const TarnCellValue *cells, uint32_t count, TarnBuffer *text) {
    while (count > 0 && !cells[count - 1]) {
        count--;
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        TarnCellValue value = cells[first];
        while (end < count && cells[end] == value) {
            end++;
        }
        tarn_buffer_append_text(text, first > 0 ? " " : "");
        tarn_buffer_append_text(text, value ? grid->palette.items[tarn_cell_tile(value)].name : ".");
        if (tarn_cell_turns(value)) {
            tarn_buffer_append(text, (char[]){'@', (char)('0' + tarn_cell_turns(value))}, 2);
        }
        if (end - first > 1) {
            tarn_buffer_format(text, "*%u", end - first);
        }
    }
}

static TarnMap index_names(const TarnTileGrid *grid) {
    TarnMap names = {0};
    for (uint32_t i = 0; i < grid->palette.count; i++) {
        const char *name = grid->palette.items[i].name;
        tarn_map_put(&names, tarn_hash_bytes(name, strlen(name)), i);
    }
    return names;
}

// NULL unless it starts with one to six digits.
static const char *parse_digits(const char *text, int32_t *number) {
    size_t length = strspn(text, "0123456789");
    *number = 0;
    for (size_t i = 0; i < length && length <= 6; i++) {
        *number = *number * 10 + (text[i] - '0');
    }
    return length > 0 && length <= 6 ? text + length : NULL;
}

const char *tarn_cell_parse(const char *text, TarnCell *cell) {
    int32_t *parts[] = {&cell->x, &cell->y, &cell->z};
    for (size_t i = 0; text && i < TARN_COUNT(parts); i++) {
        if (i > 0 && *text++ != ',') {
            return NULL;
        }
        text += strspn(text, " ");
        bool negative = *text == '-';
        text = parse_digits(text + negative, parts[i]);
        *parts[i] *= negative ? -1 : 1;
    }
    return text;
}

static int32_t find_name(const TarnTileGrid *grid, const TarnMap *names, const char *name, size_t length,
                         TarnError *error) {
    const uint64_t *known = names ? tarn_map_find(names, tarn_hash_bytes(name, length)) : NULL;
    if (known) {
        return (int32_t)*known;
    }
    char whole[2 * TARN_MAX_TILE_NAME] = "";
    memcpy(whole, name, length < sizeof whole ? length : sizeof whole - 1);
    return tarn_grid_find_tile(grid, whole, error);
}

bool tarn_row_read(const TarnTileGrid *grid, const TarnMap *names, const char *text, TarnCellValue *cells,
                   uint32_t capacity, uint32_t *count, TarnError *error) {
    *count = 0;
    for (text += strspn(text, " \t"); *text; text += strspn(text, " \t")) {
        const char *name = text;
        size_t length = strcspn(name, " \t@*");
        int32_t turns = 0;
        int32_t repeats = 1;
        text += length;
        text = *text == '@' ? parse_digits(text + 1, &turns) : text;
        text = text && *text == '*' ? parse_digits(text + 1, &repeats) : text;
        if (!text || length == 0 || turns > 3 || (*text && *text != ' ' && *text != '\t')) {
            return tarn_fail(error, "\"%.*s\" is not like wall, wall@1, wall*5 or wall@1*5, with 0 to 3 turns",
                             (int)strcspn(name, " \t") % 200, name);
        }
        bool empty = length == 1 && *name == '.';
        int32_t tile = empty ? 0 : find_name(grid, names, name, length, error);
        if (tile < 0) {
            return false;
        }
        if ((uint32_t)repeats > capacity - *count) {
            return tarn_fail(error, "a row has at most %u cells", capacity);
        }
        while (repeats-- > 0) {
            cells[(*count)++] = empty ? 0 : tarn_cell_value((uint32_t)tile, (uint32_t)turns);
        }
    }
    return true;
}

typedef struct Reading {
    const TarnJsonDocument *document;
    TarnValueReader values;
    TarnTileGrid *grid;
    TarnMap names;
    TarnCellValue *row;
    uint64_t listed;
    TarnError *error;
} Reading;

static bool fail_at(const Reading *reading, const TarnJson *value, const TarnError *cause) {
    return tarn_json_fail(reading->document, value, reading->error, "%s", cause->message);
}

static bool check_object(const Reading *reading, const TarnJson *value) {
    return !value || value->kind == TARN_JSON_OBJECT ||
           tarn_json_fail(reading->document, value, reading->error, "\"%s\" must be an object, not %s", value->key,
                          tarn_json_describe(value));
}

// A save would drop a key that is not known, so it is refused.
static bool check_keys(const Reading *reading, const TarnJson *object, const TarnStruct *type,
                       const char *const *others) {
    TARN_JSON_EACH(member, object) {
        bool known = type && tarn_struct_field(type, member->key);
        for (const char *const *other = others; *other; other++) {
            known = known || tarn_text_equal(*other, member->key);
        }
        if (!known) {
            return tarn_json_fail(reading->document, member, reading->error, "a tile map has no key \"%s\" here",
                                  member->key);
        }
    }
    return true;
}

static bool read_tile(Reading *reading, const TarnJson *json) {
    TarnTile tile = tarn_tile_defaults;
    tile.name = json->key;
    TarnError cause;
    return check_object(reading, json) && check_keys(reading, json, &tarn_tile_struct, (const char *[]){NULL}) &&
           tarn_struct_read(&reading->values, &tarn_tile_struct, &tile, json, reading->error) &&
           (tarn_grid_put_tile(reading->grid, &tile, &cause) >= 0 || fail_at(reading, json, &cause));
}

static bool read_row(Reading *reading, uint32_t layer, const TarnJson *json, TarnError *error) {
    TarnCell cell;
    const char *rest = tarn_cell_parse(json->key, &cell);
    if (!rest || *rest || json->kind != TARN_JSON_STRING) {
        return tarn_fail(error, "a row is its first cell and its tiles, as in \"0,0,4\": \"wall*3 door\"");
    }
    uint32_t count;
    if (!tarn_row_read(reading->grid, &reading->names, json->string, reading->row, LONGEST_ROW, &count, error)) {
        return false;
    }
    reading->listed += count;
    if (reading->listed > MOST_LISTED_CELLS) {
        return tarn_fail(error, "the rows list more than %u cells", (uint32_t)MOST_LISTED_CELLS);
    }
    for (uint32_t i = 0; i < count; i++, cell.x++) {
        if (reading->row[i] && !tarn_grid_set(reading->grid, layer, cell, reading->row[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_layer(Reading *reading, const TarnJson *json) {
    TarnError cause;
    const TarnJson *rows = tarn_json_member(json, "rows");
    const TarnJson *hidden = tarn_json_member(json, "hidden");
    int32_t layer = tarn_grid_put_layer(reading->grid, json->key, &cause);
    if (layer < 0) {
        return fail_at(reading, json, &cause);
    }
    if (!check_object(reading, json) || !check_keys(reading, json, NULL, (const char *[]){"hidden", "rows", NULL}) ||
        !check_object(reading, rows) ||
        (hidden && !tarn_field_read(&reading->values, &(TarnField){.name = "hidden", .type = TARN_FIELD_BOOL},
                                    &reading->grid->layers.items[layer].hidden, hidden, reading->error))) {
        return false;
    }
    TARN_JSON_EACH(row, rows) {
        if (!read_row(reading, (uint32_t)layer, row, &cause)) {
            return fail_at(reading, row, &cause);
        }
    }
    return true;
}

static bool read_root(Reading *reading, const TarnJson *root) {
    const TarnJson *palette = tarn_json_member(root, "palette");
    const TarnJson *layers = tarn_json_member(root, "layers");
    bool read =
        check_keys(reading, root, &tarn_grid_settings_struct, (const char *[]){"version", "palette", "layers", NULL}) &&
        check_object(reading, palette) && check_object(reading, layers) &&
        tarn_struct_read(&reading->values, &tarn_grid_settings_struct, reading->grid, root, reading->error);
    TARN_JSON_EACH(tile, palette) {
        read = read && read_tile(reading, tile);
    }
    reading->names = index_names(reading->grid);
    TARN_JSON_EACH(layer, layers) {
        read = read && read_layer(reading, layer);
    }
    tarn_map_free(&reading->names);
    return read;
}

TarnTileGrid *tarn_grid_read(const char *name, const char *text, size_t size, TarnAssets *assets, TarnError *error) {
    TarnJsonDocument document;
    if (!tarn_json_parse(&document, name, text, size, error)) {
        return NULL;
    }
    TarnArena arena = {0};
    Reading reading = {.document = &document,
                       .values = {.document = &document, .assets = assets},
                       .grid = tarn_grid_create(),
                       .row = TARN_NEW_ARRAY(TarnCellValue, LONGEST_ROW),
                       .error = error};
    const TarnJson *root = tarn_document_upgrade(&document, "tiles", TARN_TILES_VERSION, &arena, error);
    if (!root || !read_root(&reading, root)) {
        tarn_grid_destroy(reading.grid);
        reading.grid = NULL;
    }
    tarn_free(reading.row);
    tarn_arena_free(&arena);
    tarn_json_free(&document);
    return reading.grid;
}

static int compare_origins(const void *a, const void *b) {
    return tarn_cell_compare(*(const TarnCell *)a, *(const TarnCell *)b);
}

// Chunk by chunk, so that work on different parts of a map lies far apart in the file.
static void write_rows(const TarnTileGrid *grid, uint32_t layer, TarnJsonWriter *json) {
    uint32_t count = grid->layers.items[layer].chunks.count;
    TarnCell *origins = TARN_NEW_ARRAY(TarnCell, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        origins[i] = grid->layers.items[layer].chunks.items[i].origin;
    }
    qsort(origins, count, sizeof *origins, compare_origins);
    TarnBuffer row = {0};
    for (uint32_t i = 0; i < count; i++) {
        const TarnTileChunk *chunk = tarn_grid_chunk(grid, layer, origins[i]);
        for (uint32_t first = 0; first < TARN_CHUNK_CELLS; first += TARN_CHUNK_SIDE) {
            row.size = 0;
            tarn_row_write(grid, chunk->cells + first, TARN_CHUNK_SIDE, &row);
            if (row.size > 0) {
                char key[40];
                TarnCell cell = tarn_chunk_cell(chunk->origin, first);
                snprintf(key, sizeof key, "%d,%d,%d", cell.x, cell.y, cell.z);
                tarn_json_write_string(json, key, row.data);
            }
        }
    }
    tarn_buffer_free(&row);
    tarn_free(origins);
}

static void write_grid(const TarnTileGrid *grid, TarnAssets *assets, bool with_cells, TarnBuffer *text) {
    TarnJsonWriter json = {.pretty = true};
    TarnValueWriter values = {&json, assets};
    tarn_json_begin_object(&json, NULL);
    tarn_json_write_integer(&json, "version", TARN_TILES_VERSION);
    tarn_struct_write(&values, &tarn_grid_settings_struct, grid, NULL, NULL);
    tarn_json_begin_object(&json, "palette");
    for (uint32_t i = 0; i < grid->palette.count; i++) {
        tarn_json_begin_object(&json, grid->palette.items[i].name);
        tarn_struct_write(&values, &tarn_tile_struct, &grid->palette.items[i], &tarn_tile_defaults, NULL);
        tarn_json_end_object(&json);
    }
    tarn_json_end_object(&json);
    tarn_json_begin_object(&json, "layers");
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        tarn_json_begin_object(&json, grid->layers.items[i].name);
        if (grid->layers.items[i].hidden) {
            tarn_json_write_bool(&json, "hidden", true);
        }
        tarn_json_begin_object(&json, "rows");
        if (with_cells) {
            write_rows(grid, i, &json);
        }
        tarn_json_end_object(&json);
        tarn_json_end_object(&json);
    }
    tarn_json_end_object(&json);
    tarn_json_end_object(&json);
    tarn_buffer_append(text, json.text.data, json.text.size);
    tarn_buffer_append_text(text, json.text.data[json.text.size - 1] == '\n' ? "" : "\n");
    tarn_buffer_free(&json.text);
}

void tarn_grid_write(const TarnTileGrid *grid, TarnAssets *assets, TarnBuffer *text) {
    write_grid(grid, assets, true, text);
}

void tarn_grid_write_without_cells(const TarnTileGrid *grid, TarnBuffer *text) {
    write_grid(grid, NULL, false, text);
}

static void *load_grid(TarnAssetLoad *load, TarnError *error) {
    return tarn_grid_read(load->self.path, load->bytes.data, load->bytes.size, NULL, error);
}

static void free_grid(void *data) {
    tarn_grid_destroy(data);
}

const TarnAssetType tarn_tiles_type = {.name = "tiles", .load = load_grid, .free = free_grid};

TARN_AT_LOAD(register_tiles_type) {
    tarn_asset_type_register(&tarn_tiles_type);
}
