// An exported game's scripts, as one file.
#include "ecs/value_json.h"
#include "script/scripts.h"

#include <string.h>

#define BUNDLE_VERSION 1

// JSON holds only UTF-8, and a Lua string may hold any bytes, so each byte goes as the character of its number.
static void write_bytes(TarnJsonWriter *writer, const char *key, const char *bytes, size_t size) {
    TarnBuffer text = {0};
    tarn_buffer_append_text(&text, "\"");
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\') {
            tarn_buffer_format(&text, "\\u%04x", byte);
        } else {
            tarn_buffer_append(&text, &byte, 1);
        }
    }
    tarn_buffer_append_text(&text, "\"");
    tarn_json_write_raw(writer, key, text.data, text.size);
    tarn_buffer_free(&text);
}

static void read_bytes(TarnArena *arena, const TarnJson *json, TarnScriptSource *source) {
    char *bytes = tarn_arena_allocate(arena, json->count + 1);
    const unsigned char *text = (const unsigned char *)json->string;
    for (uint32_t i = 0; i < json->count; i++) {
        bool is_pair = text[i] >= 0x80 && i + 1 < json->count;
        bytes[source->size++] = (char)(is_pair ? text[i] << 6 | (text[i + 1] & 0x3f) : text[i]);
        i += is_pair;
    }
    source->text = bytes;
}

void tarn_scripts_write_bundle(TarnBuffer *text) {
    TarnJsonWriter writer = {.text = *text};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", BUNDLE_VERSION);
    tarn_json_begin_array(&writer, "scripts");
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        const TarnScriptSource *source = &tarn_script_at(i)->source;
        tarn_json_begin_object(&writer, NULL);
        tarn_json_write_string(&writer, "path", source->path);
        tarn_json_write_bool(&writer, "all_numbers_are_floats", source->all_numbers_are_floats);
        write_bytes(&writer, "bytes", source->text, source->size);
        tarn_json_end_object(&writer);
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    *text = writer.text;
}

static bool set_from(TarnJsonDocument *bundle, TarnError *error) {
    const TarnJson *list = tarn_json_member(bundle->root, "scripts");
    TarnScriptSource *sources = TARN_ARENA_NEW(&bundle->arena, TarnScriptSource, tarn_json_count(list) + 1);
    uint32_t count = 0;
    TARN_JSON_EACH(item, list) {
        TarnScriptSource *source = &sources[count++];
        const TarnJson *bytes = tarn_json_member(item, "bytes");
        source->path = tarn_json_string(tarn_json_member(item, "path"), NULL);
        source->all_numbers_are_floats = tarn_json_bool(tarn_json_member(item, "all_numbers_are_floats"), false);
        if (!source->path || !tarn_json_is(bytes, TARN_JSON_STRING)) {
            return tarn_json_fail(bundle, item, error, "a script needs a path and bytes");
        }
        read_bytes(&bundle->arena, bytes, source);
    }
    tarn_scripts_set(sources, count, NULL, NULL);
    return true;
}

bool tarn_scripts_open_game(const TarnFiles *files, TarnError *error) {
    if (!tarn_files_exists(files, TARN_SCRIPT_BUNDLE_FILE)) {
        return true;
    }
    TarnBuffer text = {0};
    TarnJsonDocument bundle;
    if (!tarn_files_read(files, TARN_SCRIPT_BUNDLE_FILE, &text, error)) {
        tarn_buffer_free(&text);
        return false;
    }
    if (!tarn_json_parse_buffer(&bundle, TARN_SCRIPT_BUNDLE_FILE, &text, error)) {
        return false;
    }
    bool opened = tarn_document_check_version(&bundle, BUNDLE_VERSION, error) && set_from(&bundle, error);
    tarn_json_free(&bundle);
    return opened;
}
