// Finding what uses assets, and deleting them.
#include "core/path.h"
#include "project/assets/file_steps.h"
#include "project/assets/references.h"
#include "scene/scene_file.h"

#include <string.h>

#define MAX_NAMED_USES 5

typedef struct Use {
    const char *asset;
    const char *path;
    const char *field;
    const char *entity_name;
    TarnId entity;
} Use;

typedef struct UseSearch {
    TarnCall *call;
    TarnTextList subjects;
    TarnMap is_subject;
    const char *open_scene; // its file is skipped, since the scene in the editor is newer
    bool in_open_scene;
    TARN_ARRAY(Use) uses;
} UseSearch;

static bool add_subject(UseSearch *search, const char *written, bool to_change) {
    const char *path = tarn_call_subject(search->call, written, to_change);
    if (path && tarn_map_put(&search->is_subject, tarn_hash_bytes(path, strlen(path)), 0)) {
        tarn_array_push(&search->subjects, path);
    }
    return path != NULL;
}

static bool read_subjects(UseSearch *search, bool to_change) {
    const char *one = tarn_call_string(search->call, "asset", NULL);
    const TarnJson *several = tarn_call_json(search->call, "assets");
    if (!one && !several) {
        return tarn_call_reject(search->call, "\"asset\" or \"assets\" is needed");
    }
    bool read = !one || add_subject(search, one, to_change);
    TARN_JSON_EACH(item, several) {
        read = read && add_subject(search, tarn_json_string(item, ""), to_change);
    }
    return read;
}

static void free_search(UseSearch *search) {
    tarn_array_free(&search->subjects);
    tarn_array_free(&search->uses);
    tarn_map_free(&search->is_subject);
}

// Whether it is a subject, lies in one, or is one's .meta file.
static bool is_concerned(const UseSearch *search, const char *path) {
    size_t end = strlen(path) - (tarn_text_ends_with(path, TARN_META_SUFFIX) ? strlen(TARN_META_SUFFIX) : 0);
    for (size_t length = 1; length <= end; length++) {
        if ((length == end || path[length] == '/') &&
            tarn_map_find(&search->is_subject, tarn_hash_bytes(path, length))) {
            return true;
        }
    }
    return false;
}

static void collect_use(const TarnReferenceUse *use, void *context) {
    UseSearch *search = context;
    TarnArena *arena = &search->call->arena;
    const char *file = search->in_open_scene ? search->open_scene : use->document->name;
    if (!use->found || !is_concerned(search, use->found->path) || is_concerned(search, file) ||
        (!search->in_open_scene && tarn_text_equal(file, search->open_scene))) {
        return;
    }
    Use found = {
        .asset = use->found->path,
        .path = tarn_arena_text(arena, file),
        .field = tarn_arena_text(arena, use->field),
        .entity_name = use->entity_name ? tarn_arena_text(arena, use->entity_name) : NULL,
        .entity = use->entity,
    };
    tarn_array_push(&search->uses, found);
}

static void collect_links(UseSearch *search, const TarnAssetDatabase *database) {
    TarnRecordList records = tarn_database_records_under(database, "");
    for (uint32_t i = 0; i < records.count; i++) {
        const TarnAssetRecord *record = records.items[i];
        for (uint32_t j = 0; j < record->links.count && !is_concerned(search, record->entry.path); j++) {
            const TarnAssetLink *link = &record->links.items[j];
            const TarnAssetRecord *target = tarn_database_record_at(
                database, tarn_link_target(&search->call->arena, record->entry.path, link->path));
            target = target ? target : tarn_database_record(database, link->id);
            if (target && is_concerned(search, target->entry.path)) {
                tarn_array_push(&search->uses,
                                (Use){.asset = target->entry.path, .path = record->entry.path, .field = link->path});
            }
        }
    }
    tarn_array_free(&records);
}

static void find_uses(UseSearch *search) {
    TarnEditor *editor = search->call->editor;
    TarnReferenceVisitor visitor = {tarn_editor_asset_database(editor), collect_use, search};
    TarnBuffer text = tarn_scene_text(tarn_editor_edited_world(editor));
    TarnJsonDocument scene;
    if (tarn_json_parse_buffer(&scene, "scene", &text, NULL)) {
        search->open_scene = tarn_editor_scene_path(editor) ? tarn_editor_scene_path(editor) : "the unsaved scene";
        search->in_open_scene = true;
        tarn_references_in_json(&visitor, &scene, scene.root, NULL);
        search->in_open_scene = false;
        tarn_json_free(&scene);
    }
    tarn_references_in_project(&visitor, NULL);
    collect_links(search, visitor.database);
}

static void write_uses(TarnJsonWriter *writer, const UseSearch *search, uint32_t begin, uint32_t end) {
    tarn_json_begin_array(writer, "uses");
    for (uint32_t i = begin; i < end && i < search->uses.count; i++) {
        const Use *use = &search->uses.items[i];
        tarn_json_begin_object(writer, NULL);
        tarn_json_write_string(writer, "asset", use->asset);
        tarn_json_write_string(writer, "path", use->path);
        if (use->entity_name) {
            tarn_json_write_id(writer, "entity", use->entity);
            tarn_json_write_string(writer, "name", use->entity_name);
        }
        tarn_json_write_string(writer, "field", use->field);
        tarn_json_end_object(writer);
    }
    tarn_json_end_array(writer);
}

static bool list_uses(TarnCall *call) {
    UseSearch search = {.call = call};
    uint32_t begin = 0;
    uint32_t end = 0;
    bool listed = read_subjects(&search, false);
    if (listed) {
        find_uses(&search);
        listed = tarn_call_page(call, search.uses.count, &begin, &end);
    }
    write_uses(call->result, &search, begin, end);
    free_search(&search);
    return listed;
}

TARN_COMMAND(list_uses, .name = "asset.uses", .title = "Find Uses",
             .help = "Gives \"uses\": each scene, prefab, material, model or setting that refers to the asset, with "
                     "its path, the entity and its name, and the field. The open scene counts as it is now.",
             .flags = TARN_COMMAND_READ_ONLY,
             .parameters = {TARN_PARAMETER("asset", STRING, "An asset's id or path, or a folder."),
                            TARN_PARAMETER("assets", STRINGS, "Several, whose uses of each other do not count."),
                            TARN_PAGING_PARAMETERS});

static bool fail_in_use(TarnCall *call, const UseSearch *search) {
    TarnBuffer users = {0};
    for (uint32_t i = 0; i < search->uses.count && i < MAX_NAMED_USES; i++) {
        const Use *use = &search->uses.items[i];
        tarn_buffer_format(&users, "%s%s (%s%s%s)", i > 0 ? ", " : "", use->path,
                           use->entity_name ? use->entity_name : "", use->entity_name ? ": " : "", use->field);
    }
    if (search->uses.count > MAX_NAMED_USES) {
        tarn_buffer_format(&users, " and %u more", search->uses.count - MAX_NAMED_USES);
    }
    const char *subject = search->subjects.count == 1 ? search->subjects.items[0] : "some of that";
    tarn_fail(call->error, "%s is used by %.800s; pass \"force\": true to delete it all the same", subject, users.data);
    tarn_buffer_free(&users);
    return false;
}

static bool delete_assets(TarnCall *call) {
    UseSearch search = {.call = call};
    bool deleted = read_subjects(&search, true);
    if (deleted) {
        find_uses(&search);
        deleted = search.uses.count == 0 || tarn_call_bool(call, "force", false) || fail_in_use(call, &search);
    }
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    database->deletes_unused = search.uses.count == 0;
    for (uint32_t i = 0; deleted && i < search.subjects.count; i++) {
        const char *path = search.subjects.items[i];
        bool goes_with_folder = is_concerned(&search, tarn_path_directory(&call->arena, path));
        deleted = goes_with_folder ||
                  tarn_step_move(call->editor, path, tarn_trash_path(&call->arena, tarn_path_name(path)), call->error);
    }
    database->deletes_unused = false;
    write_uses(call->result, &search, 0, search.uses.count);
    free_search(&search);
    return deleted;
}

TARN_COMMAND(delete_assets, .name = "asset.delete", .title = "Delete Assets",
             .help = "Deletes assets or folders. If anything else uses them, fails with the list of uses unless "
                     "\"force\" is set; those references then stay, broken. Gives \"uses\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_PARAMETER("asset", STRING, "An asset's id or path, or a folder."),
                            TARN_PARAMETER("assets", STRINGS, "Several."),
                            TARN_PARAMETER("force", BOOL, "Delete them although they are in use.")});
