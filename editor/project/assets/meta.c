#include "project/assets/meta.h"

#include "core/files.h"
#include "core/path.h"
#include "core/platform.h"
#include "ecs/migration.h"
#include "ecs/value.h"
#include "ecs/value_json.h"

#include <string.h>

static TarnId id_of(const TarnJson *value) {
    TarnId id;
    return tarn_id_parse(tarn_json_string(value, ""), &id) ? id : (TarnId){0};
}

// From a file that is not JSON any more, such as one with a merge conflict, so that references hold meanwhile.
static TarnId salvage_id(const char *text) {
    const char *key = strstr(text, "\"id\"");
    const char *quote = key ? strchr(key + 4, '"') : NULL;
    TarnIdText digits = {0};
    if (quote && strcspn(quote + 1, "\"") == 32) {
        memcpy(digits.text, quote + 1, 32);
    }
    TarnId id;
    return tarn_id_parse(digits.text, &id) ? id : (TarnId){0};
}

static bool parse_meta(TarnMeta *meta, const char *name, const TarnBuffer *text, TarnError *error) {
    if (!tarn_json_parse(&meta->document, name, text->data, text->size, error)) {
        meta->document = (TarnJsonDocument){0};
        meta->id = salvage_id(text->data);
        return false;
    }
    const TarnJson *id = tarn_json_member(meta->document.root, "id");
    meta->id = id_of(id);
    const TarnJson *root =
        tarn_document_upgrade(&meta->document, "meta", TARN_META_VERSION, &meta->document.arena, error);
    if (!root) {
        return false;
    }
    meta->document.root = root;
    if (id && tarn_id_is_null(meta->id)) {
        return tarn_json_fail(&meta->document, id, error, "\"id\" must be 32 hexadecimal digits");
    }
    meta->path = tarn_json_string(tarn_json_member(root, "path"), NULL);
    meta->fingerprint = id_of(tarn_json_member(root, "fingerprint"));
    meta->settings = tarn_json_member(root, "settings");
    meta->memory = tarn_json_member(root, "memory");
    const TarnJson *files = tarn_json_member(root, "files");
    TARN_JSON_EACH(file, files) {
        if (file->key) {
            tarn_array_push(&meta->links, (TarnAssetLink){tarn_text_intern(file->key), id_of(file)});
        }
    }
    return true;
}

bool tarn_meta_read(const char *directory, const char *path, TarnMeta *meta, TarnError *error) {
    *meta = (TarnMeta){0};
    TarnArena arena = {0};
    TarnBuffer text = {0};
    const char *name = tarn_arena_format(&arena, "%s" TARN_META_SUFFIX, path);
    TarnFileInfo info = tarn_file_info(tarn_path_join(&arena, directory, name));
    bool read = true;
    if (info.kind != TARN_FILE_MISSING && (info.size > 0 || info.kind != TARN_FILE_REGULAR)) {
        meta->exists = true;
        const char *file = tarn_files_locate(&arena, directory, name, error);
        read = file && tarn_file_read(file, TARN_META_MAX_SIZE, &text, error);
        meta->hash = tarn_hash_bytes(tarn_buffer_text(&text), text.size);
        read = read && parse_meta(meta, tarn_text_intern(name), &text, error);
    }
    tarn_buffer_free(&text);
    tarn_arena_free(&arena);
    return read;
}

void tarn_meta_free(TarnMeta *meta) {
    if (meta->document.root) {
        tarn_json_free(&meta->document);
    }
    tarn_array_free(&meta->links);
    *meta = (TarnMeta){0};
}

void *tarn_meta_settings(const TarnMeta *meta, const TarnImporter *importer, TarnError *error) {
    void *settings = tarn_struct_new(importer->settings, NULL);
    TarnValueReader reader = {.document = &meta->document};
    if (meta->settings && !tarn_struct_read(&reader, importer->settings, settings, meta->settings, error)) {
        tarn_struct_delete(importer->settings, settings);
        return NULL;
    }
    return settings;
}

static void write_default_settings(TarnJsonWriter *writer, const TarnStruct *type) {
    void *settings = tarn_struct_new(type, NULL);
    tarn_json_begin_object(writer, "settings");
    tarn_struct_write(&(TarnValueWriter){.json = writer}, type, settings, NULL, NULL);
    tarn_json_end_object(writer);
    tarn_struct_delete(type, settings);
}

static bool is_known_member(const char *key) {
    static const char *const known[] = {"version", "id", "path", "fingerprint", "settings", "files", "memory"};
    for (size_t i = 0; i < TARN_COUNT(known); i++) {
        if (tarn_text_equal(key, known[i])) {
            return true;
        }
    }
    return false;
}

void tarn_meta_write(const TarnMeta *meta, const TarnImporter *importer, TarnBuffer *text) {
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", TARN_META_VERSION);
    tarn_json_write_id(&writer, "id", meta->id);
    if (meta->path) {
        tarn_json_write_string(&writer, "path", meta->path);
    }
    if (!tarn_id_is_null(meta->fingerprint)) {
        tarn_json_write_id(&writer, "fingerprint", meta->fingerprint);
    }
    if (meta->settings) {
        tarn_json_write_value(&writer, "settings", meta->settings);
    } else if (importer && importer->settings) {
        write_default_settings(&writer, importer->settings);
    }
    TarnJsonMark mark = tarn_json_mark(&writer);
    tarn_json_begin_object(&writer, "files");
    for (uint32_t i = 0; i < meta->links.count; i++) {
        tarn_json_write_id(&writer, meta->links.items[i].path, meta->links.items[i].id);
    }
    tarn_json_end_object_or_drop(&writer, mark);
    if (meta->memory) {
        tarn_json_write_value(&writer, "memory", meta->memory);
    }
    TARN_JSON_EACH(member, meta->document.root) {
        if (member->key && !is_known_member(member->key)) {
            tarn_json_write_value(&writer, member->key, member);
        }
    }
    tarn_json_end_object(&writer);
    tarn_buffer_append(text, writer.text.data, writer.text.size);
    if (!tarn_text_ends_with(text->data, "\n")) {
        tarn_buffer_append_text(text, "\n");
    }
    tarn_buffer_free(&writer.text);
}

void tarn_links_assign(TarnAssetLinks *links, const TarnAssetLinks *source) {
    links->count = 0;
    for (uint32_t i = 0; i < source->count; i++) {
        tarn_array_push(links, source->items[i]);
    }
}

bool tarn_links_equal(const TarnAssetLinks *a, const TarnAssetLinks *b) {
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++) {
        if (a->items[i].path != b->items[i].path || !tarn_id_equal(a->items[i].id, b->items[i].id)) {
            return false;
        }
    }
    return a->count == b->count;
}

const char *tarn_link_target(TarnArena *arena, const char *path, const char *link) {
    return tarn_path_normalize(arena, tarn_path_join(arena, tarn_path_directory(arena, path), link));
}
