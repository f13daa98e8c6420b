#include "core/json_edit.h"

#include "core/json_writer.h"

#include <string.h>

#define BRIEF_LENGTH 80

TarnJson *tarn_json_new(TarnArena *arena, TarnJsonKind kind, const TarnJson *items, uint32_t count) {
    TarnJson *value = TARN_ARENA_NEW(arena, TarnJson, 1);
    *value = (TarnJson){.kind = kind, .count = count, .items = tarn_arena_copy(arena, items, count * sizeof(TarnJson))};
    return value;
}

const TarnJson *tarn_json_new_string(TarnArena *arena, const char *text) {
    TarnJson value = {
        .kind = TARN_JSON_STRING, .string = tarn_arena_text(arena, text), .count = (uint32_t)strlen(text)};
    return tarn_arena_copy(arena, &value, sizeof value);
}

const TarnJson *tarn_json_new_id(TarnArena *arena, TarnId id) {
    return tarn_id_is_null(id) ? NULL : tarn_json_new_string(arena, tarn_id_text(id).text);
}

// Where a new member goes among those of an entity, so that the file looks as a save would leave it.
static int rank_of(const char *key) {
    static const char *const leading[] = {"id", "name", "parent"};
    int rank = 0;
    while (rank < (int)TARN_COUNT(leading) && strcmp(key, leading[rank]) != 0) {
        rank++;
    }
    return rank;
}

const TarnJson *tarn_json_with(TarnArena *arena, const TarnJson *object, const char *key, const TarnJson *value) {
    uint32_t old_count = tarn_json_is(object, TARN_JSON_OBJECT) ? object->count : 0;
    const TarnJson *old = tarn_json_member(object, key);
    TarnJson *items = TARN_ARENA_NEW(arena, TarnJson, old_count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i <= old_count; i++) {
        const TarnJson *member = i < old_count ? &object->items[i] : NULL;
        if (value && (old ? member == old : !member || rank_of(member->key) > rank_of(key))) {
            items[count] = *value;
            items[count++].key = tarn_arena_text(arena, key);
            value = NULL;
        }
        if (member && member != old) {
            items[count++] = *member;
        }
    }
    TarnJson *changed = tarn_json_new(arena, TARN_JSON_OBJECT, NULL, 0);
    changed->items = items;
    changed->count = count;
    return changed;
}

const TarnJson *tarn_json_with_path(TarnArena *arena, const TarnJson *object, const TarnJson *path, uint32_t depth,
                                    const TarnJson *value) {
    const char *key = tarn_json_string(tarn_json_at(path, depth), NULL);
    if (!key || depth >= TARN_JSON_MAX_DEPTH) {
        return value;
    }
    return tarn_json_with(arena, object, key,
                          tarn_json_with_path(arena, tarn_json_member(object, key), path, depth + 1, value));
}

bool tarn_json_is_reference(const TarnJson *value) {
    return tarn_json_count(value) <= 3 && tarn_json_member(value, "id") && tarn_json_member(value, "path");
}

const char *tarn_json_brief(TarnArena *arena, const TarnJson *value) {
    TarnJsonWriter writer = {.pretty = true, .inline_depth = 1, .depth = 1};
    tarn_json_write_value(&writer, NULL, tarn_json_is_reference(value) ? tarn_json_member(value, "path") : value);
    size_t length =
        writer.text.size <= BRIEF_LENGTH ? writer.text.size : tarn_utf8_valid_prefix(writer.text.data, BRIEF_LENGTH);
    const char *brief =
        tarn_arena_format(arena, "%.*s%s", (int)length, writer.text.data, length < writer.text.size ? "..." : "");
    tarn_buffer_free(&writer.text);
    return brief;
}

TarnBuffer tarn_json_file_text(const TarnJson *root) {
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_write_value(&writer, NULL, root);
    tarn_buffer_append_text(&writer.text, "\n");
    return writer.text;
}
