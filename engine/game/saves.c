// A save game's file is {"version": 1, "data": ...}.
#include "ecs/migration.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "game/state.h"

#include <stdio.h>
#include <string.h>

#define SAVE_VERSION 1
#define LONGEST_SLOT 100

typedef struct FileName {
    char text[sizeof(TARN_SAVES_FOLDER TARN_SAVE_EXTENSION) + LONGEST_SLOT];
} FileName;

static bool name_file(const char *slot, FileName *name, TarnError *error) {
    size_t length = strlen(slot);
    bool plain =
        length > 0 && length <= LONGEST_SLOT && slot[0] != '.' && tarn_utf8_valid_prefix(slot, length) == length;
    for (const char *letter = slot; plain && *letter; letter++) {
        plain = (unsigned char)*letter >= ' ' && !strchr("/\\:*?\"<>|", *letter);
    }
    if (!plain) {
        return tarn_fail(error,
                         "\"%.120s\" cannot name a save game: use 1 to %d bytes, with no dot first and none of "
                         "/\\:*?\"<>|",
                         slot, LONGEST_SLOT);
    }
    snprintf(name->text, sizeof name->text, TARN_SAVES_FOLDER "%s" TARN_SAVE_EXTENSION, slot);
    return true;
}

// What could not be loaded again is not saved: the wrapping adds a level.
static bool can_be_read(const TarnBuffer *text, const char *name, TarnError *error) {
    TarnJsonDocument document;
    bool read = tarn_json_parse(&document, name, text->data, text->size, error);
    tarn_json_free(&document);
    return read;
}

// A player who goes back to an older version of the game keeps what the newer one saved.
static bool may_replace(TarnUserFiles *files, const char *name, TarnError *error) {
    const TarnBuffer *text = tarn_user_files_has(files, name) ? tarn_user_files_read(files, name, NULL) : NULL;
    TarnJsonDocument document = {0};
    bool is_newer = text && tarn_json_parse(&document, name, tarn_buffer_text(text), text->size, NULL) &&
                    tarn_json_number(tarn_json_member(document.root, "version"), 0) > SAVE_VERSION;
    bool allowed = !is_newer || tarn_document_check_version(&document, SAVE_VERSION, error);
    tarn_json_free(&document);
    return allowed;
}

bool tarn_game_save(TarnWorld *world, const char *slot, const char *json, TarnError *error) {
    FileName name = {{0}};
    TarnJsonDocument data;
    if (!name_file(slot, &name, error) || !tarn_json_parse(&data, name.text, json, strlen(json), error)) {
        return false;
    }
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", SAVE_VERSION);
    tarn_json_write_value(&writer, "data", data.root);
    tarn_json_end_object(&writer);
    tarn_buffer_append_text(&writer.text, "\n");
    tarn_json_free(&data);
    bool saved = can_be_read(&writer.text, name.text, error) && may_replace(&game_of(world)->files, name.text, error) &&
                 tarn_user_files_write(&game_of(world)->files, name.text, writer.text.data, writer.text.size, error);
    tarn_buffer_free(&writer.text);
    return saved;
}

bool tarn_game_has_save(TarnWorld *world, const char *slot) {
    FileName name = {{0}};
    return name_file(slot, &name, NULL) && tarn_user_files_has(&game_of(world)->files, name.text);
}

static char *read_data(const char *path, const TarnBuffer *text, TarnError *error) {
    TarnJsonDocument document;
    if (!tarn_json_parse(&document, path, tarn_buffer_text(text), text->size, error)) {
        return NULL;
    }
    TarnJsonWriter writer = {0};
    const TarnJson *root = tarn_document_upgrade(&document, "save", SAVE_VERSION, &document.arena, error);
    const TarnJson *data = tarn_json_member(root, "data");
    if (root) {
        if (data) {
            tarn_json_write_value(&writer, NULL, data);
        } else {
            tarn_fail(error, "%s: it has no \"data\", and so is no save game", path);
        }
    }
    tarn_json_free(&document);
    return writer.text.data;
}

char *tarn_game_load(TarnWorld *world, const char *slot, TarnError *error) {
    TarnUserFiles *files = &game_of(world)->files;
    FileName name = {{0}};
    const TarnBuffer *text = name_file(slot, &name, error) ? tarn_user_files_read(files, name.text, error) : NULL;
    if (!text) {
        return NULL;
    }
    char *path = tarn_user_files_path(files, name.text);
    char *data = read_data(path, text, error);
    tarn_free(path);
    return data;
}

bool tarn_game_save_struct(TarnWorld *world, const char *slot, const TarnStruct *type, const void *value,
                           TarnError *error) {
    if (!tarn_struct_validate(type, error)) {
        return false;
    }
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_struct_write(&(TarnValueWriter){&writer, tarn_world_assets(world)}, type, value, NULL, NULL);
    tarn_json_end_object(&writer);
    bool saved = tarn_game_save(world, slot, writer.text.data, error);
    tarn_buffer_free(&writer.text);
    return saved;
}

bool tarn_game_load_struct(TarnWorld *world, const char *slot, const TarnStruct *type, void *value, TarnError *error) {
    char *json = tarn_struct_validate(type, error) ? tarn_game_load(world, slot, error) : NULL;
    if (!json) {
        return false;
    }
    TarnJsonDocument document;
    void *read = tarn_struct_new(type, value);
    bool loaded =
        tarn_json_parse(&document, slot, json, strlen(json), error) &&
        tarn_struct_read(&(TarnValueReader){.assets = tarn_world_assets(world)}, type, read, document.root, error);
    if (loaded) {
        tarn_struct_assign(type, value, read);
    }
    tarn_struct_delete(type, read);
    tarn_json_free(&document);
    tarn_free(json);
    return loaded || tarn_fail_within(error, "the save game \"%s\"", slot);
}

bool tarn_game_delete_save(TarnWorld *world, const char *slot, TarnError *error) {
    FileName name = {{0}};
    return name_file(slot, &name, error) && tarn_user_files_remove(&game_of(world)->files, name.text, error);
}

const char *tarn_game_save_slot(TarnWorld *world, uint32_t position) {
    // The saves come before the settings.
    const TarnUserFiles *files = &game_of(world)->files;
    const char *name = position < files->files.count ? files->files.items[position].name : "";
    if (!tarn_text_starts_with(name, TARN_SAVES_FOLDER) || !tarn_text_ends_with(name, TARN_SAVE_EXTENSION)) {
        return NULL;
    }
    char *slot = tarn_text_copy(name + strlen(TARN_SAVES_FOLDER));
    slot[strlen(slot) - strlen(TARN_SAVE_EXTENSION)] = 0;
    const char *lasting = tarn_text_intern(slot);
    tarn_free(slot);
    return lasting;
}
