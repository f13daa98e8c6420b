#include "shell/recents.h"

#include "command/command.h"
#include "core/path.h"
#include "core/platform.h"
#include "ecs/migration.h"
#include "ecs/value.h"
#include "project/project.h"

#include <time.h>

#define RECENTS_VERSION 1

static const char *recents_path(TarnArena *arena) {
    return tarn_path_join(arena, tarn_user_directory(arena, TARN_USER_STATE), "tarn/recent_projects.json");
}

static void append(TarnRecents *recents, TarnRecent recent) {
    for (uint32_t index = 0; index < recents->count; index++) {
        if (tarn_text_equal(recents->items[index].path, recent.path)) {
            return;
        }
    }
    if (recents->count < TARN_MAX_RECENTS) {
        recents->items[recents->count++] = recent;
    }
}

static void append_stored(TarnRecents *recents, const TarnJson *item) {
    TarnArena *arena = &recents->arena;
    const char *stored = tarn_json_string(tarn_json_member(item, "path"), "");
    if (stored[0] != '/' || recents->count == TARN_MAX_RECENTS) {
        return;
    }
    TarnRecent recent = {.path = tarn_path_normalize(arena, stored)};
    recent.name = tarn_arena_text(arena, tarn_json_string(tarn_json_member(item, "name"), tarn_path_name(recent.path)));
    if (!tarn_json_integer(tarn_json_member(item, "opened"), &recent.opened) || recent.opened < 0) {
        recent.opened = 0;
    }
    recent.missing = tarn_file_info(tarn_path_join(arena, recent.path, TARN_PROJECT_FILE)).kind != TARN_FILE_REGULAR;
    append(recents, recent);
}

// Adds to what `recents` already holds.
void tarn_recents_load(TarnRecents *recents) {
    const char *path = recents_path(&recents->arena);
    if (tarn_file_info(path).kind == TARN_FILE_MISSING) {
        return;
    }
    TarnJsonDocument document;
    TarnError error;
    bool parsed = tarn_json_parse_file(&document, path, &error);
    const TarnJson *root =
        parsed ? tarn_document_upgrade(&document, "recents", RECENTS_VERSION, &document.arena, &error) : NULL;
    if (root) {
        const TarnJson *projects = tarn_json_member(root, "projects");
        TARN_JSON_EACH(item, projects) {
            append_stored(recents, item);
        }
    } else {
        tarn_log(TARN_LOG_WARNING, "%s (the list of recent projects starts afresh)", error.message);
    }
    if (parsed) {
        tarn_json_free(&document);
    }
}

void tarn_recents_free(TarnRecents *recents) {
    tarn_arena_free(&recents->arena);
    *recents = (TarnRecents){0};
}

static void write_recent(TarnJsonWriter *writer, const TarnRecent *recent) {
    tarn_json_write_string(writer, "path", recent->path);
    tarn_json_write_string(writer, "name", recent->name);
    tarn_json_write_integer(writer, "opened", recent->opened);
}

// Returns whether `left_out`, which may be NULL, was among them.
static bool save(TarnRecents *recents, const char *left_out) {
    bool found = false;
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_integer(&writer, "version", RECENTS_VERSION);
    tarn_json_begin_array(&writer, "projects");
    for (uint32_t index = 0; index < recents->count; index++) {
        if (tarn_text_equal(recents->items[index].path, left_out)) {
            found = true;
            continue;
        }
        tarn_json_begin_object(&writer, NULL);
        write_recent(&writer, &recents->items[index]);
        tarn_json_end_object(&writer);
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    TarnError error;
    const char *path = recents_path(&recents->arena);
    if (!tarn_document_may_replace(path, path, RECENTS_VERSION, &error) ||
        !tarn_file_save(path, writer.text.data, writer.text.size, &error)) {
        tarn_log(TARN_LOG_WARNING, "the list of recent projects is not kept: %s", error.message);
    }
    tarn_buffer_free(&writer.text);
    return found;
}

void tarn_recents_add(const char *directory) {
    TarnRecents recents = {0};
    const char *path = tarn_file_real_path(&recents.arena, directory);
    TarnProjectSettings settings;
    // A C program's folder need not be a project, and then the Hub could not open it.
    if (path && tarn_project_locate(&recents.arena, path, NULL) && tarn_project_read_settings(path, &settings, NULL)) {
        append(&recents, (TarnRecent){.path = path, .name = tarn_string_get(settings.name), .opened = time(NULL)});
        tarn_recents_load(&recents);
        save(&recents, NULL);
        tarn_struct_release(&tarn_project_settings_type, &settings);
    }
    tarn_recents_free(&recents);
}

bool tarn_recents_remove(const char *directory) {
    TarnRecents recents = {0};
    tarn_recents_load(&recents);
    bool found = save(&recents, directory);
    tarn_recents_free(&recents);
    return found;
}

static bool list_recents(TarnCall *call) {
    TarnRecents recents = {0};
    tarn_recents_load(&recents);
    uint32_t begin = 0;
    uint32_t end = 0;
    bool paged = tarn_call_page(call, recents.count, &begin, &end);
    tarn_json_begin_array(call->result, "projects");
    for (uint32_t index = begin; paged && index < end; index++) {
        tarn_json_begin_object(call->result, NULL);
        write_recent(call->result, &recents.items[index]);
        tarn_json_write_bool(call->result, "missing", recents.items[index].missing);
        tarn_json_end_object(call->result);
    }
    tarn_json_end_array(call->result);
    tarn_recents_free(&recents);
    return paged;
}

TARN_COMMAND(list_recents, .name = "hub.list", .title = "List Recent Projects", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Gives the Hub's \"projects\", newest first: {path, name, opened, missing}.",
             .parameters = {TARN_PAGING_PARAMETERS});

static bool remove_recent(TarnCall *call) {
    const char *path = tarn_call_string(call, "path", "");
    return tarn_recents_remove(path) || tarn_call_reject(call, "%s is not among the paths that hub.list gives", path);
}

TARN_COMMAND(remove_recent, .name = "hub.remove", .title = "Remove Recent Project",
             .help = "Takes a project off the Hub's list, and leaves its files alone.",
             .parameters = {TARN_REQUIRED("path", STRING, "As hub.list gives it.")});
