// Moving, copying and deleting assets and folders, and finding what uses them.
#include "core/path.h"
#include "project/assets/file_steps.h"
#include "project/assets/references.h"
#include "project/project.h"

#include <string.h>

#define MAX_NAMED_USES 5

// The normal path of the asset or folder that "asset" names.
static const char *subject_of(TarnCall *call) {
    TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const char *written = tarn_call_string(call, "asset", "");
    TarnAssetRef reference = {0};
    if (!tarn_id_parse(written, &reference.id)) {
        const char *path = tarn_path_inside(&call->arena, database->directory, written);
        if (path && tarn_asset_path_is_scanned(path) && tarn_project_file_kind(database, path) == TARN_FILE_DIRECTORY) {
            return path;
        }
        reference.path = path ? path : written;
    }
    if (tarn_assets_resolve(database->assets, &reference)) {
        return reference.path;
    }
    tarn_catalog_fail_missing(&database->catalog, reference, call->error);
    tarn_call_reject(call, NULL);
    return NULL;
}

static const char *changeable_subject_of(TarnCall *call) {
    const char *path = subject_of(call);
    if (path && (tarn_text_equal(path, TARN_ASSET_FOLDER) || tarn_text_equal(path, TARN_SCENE_FOLDER) ||
                 tarn_text_equal(path, TARN_PROJECT_FILE))) {
        tarn_fail(call->error, "%s is a part of every project, and must stay", path);
        return NULL;
    }
    return path;
}

// Visits the references in every file. One that cannot be read has none.
static void visit_project(const TarnReferenceVisitor *visitor, void (*end_file)(void *context)) {
    TarnRecordList records = tarn_database_records_under(visitor->database, "");
    for (uint32_t i = 0; i <= records.count; i++) {
        if (i < records.count) {
            tarn_references_in_asset(visitor, records.items[i]->entry, NULL);
        } else {
            tarn_references_in_file(visitor, TARN_PROJECT_FILE, NULL, NULL);
        }
        if (end_file) {
            end_file(visitor->context);
        }
    }
    tarn_array_free(&records);
}

typedef struct Use {
    const char *asset;
    const char *path;
    const char *field;
    const char *entity_name;
    TarnId entity;
} Use;

typedef struct UseSearch {
    TarnCall *call;
    const char *subject;
    const char *open_scene; // its file is skipped, since the scene in the editor is newer
    bool in_open_scene;
    TARN_ARRAY(Use) uses;
} UseSearch;

static void collect_use(const TarnReferenceUse *use, void *context) {
    UseSearch *search = context;
    TarnArena *arena = &search->call->arena;
    const char *file = search->in_open_scene ? search->open_scene : use->document->name;
    bool is_inside = tarn_path_is_within(file, search->subject) ||
                     tarn_text_equal(file, tarn_arena_format(arena, "%s" TARN_META_SUFFIX, search->subject));
    if (!use->found || !tarn_path_is_within(use->found->path, search->subject) || is_inside ||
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
        for (uint32_t j = 0; j < record->links.count && !tarn_path_is_within(record->entry.path, search->subject);
             j++) {
            const TarnAssetLink *link = &record->links.items[j];
            const TarnAssetRecord *target = tarn_database_record_at(
                database, tarn_link_target(&search->call->arena, record->entry.path, link->path));
            target = target ? target : tarn_database_record(database, link->id);
            if (target && tarn_path_is_within(target->entry.path, search->subject)) {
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
    const char *scene_path = tarn_editor_scene_path(editor);
    TarnJsonDocument scene;
    if (tarn_editor_execute_text(editor, "scene.dump", "{}", &scene, NULL) == TARN_STATUS_OK) {
        search->open_scene = scene_path ? scene_path : "the unsaved scene";
        search->in_open_scene = true;
        tarn_references_in_json(&visitor, &scene, scene.root, NULL);
        search->in_open_scene = false;
        tarn_json_free(&scene);
    }
    visit_project(&visitor, NULL);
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
    UseSearch search = {.call = call, .subject = subject_of(call)};
    if (!search.subject) {
        return false;
    }
    find_uses(&search);
    uint32_t begin = 0;
    uint32_t end = 0;
    bool paged = tarn_call_page(call, search.uses.count, &begin, &end);
    write_uses(call->result, &search, begin, end);
    tarn_array_free(&search.uses);
    return paged;
}

TARN_COMMAND(list_uses, .name = "asset.uses", .title = "Find Uses",
             .help = "Gives \"uses\": each scene, prefab, material, model or setting that refers to the asset, with "
                     "its path, the entity and its name, and the field. The open scene counts as it is now.",
             .flags = TARN_COMMAND_READ_ONLY,
             .parameters = {TARN_REQUIRED("asset", STRING, "An asset's id or path, or a folder."),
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
    tarn_fail(call->error, "%s is used by %.800s; pass \"force\": true to delete it all the same", search->subject,
              users.data);
    tarn_buffer_free(&users);
    return false;
}

static bool delete_asset(TarnCall *call) {
    UseSearch search = {.call = call, .subject = changeable_subject_of(call)};
    if (!search.subject) {
        return false;
    }
    find_uses(&search);
    bool deleted = search.uses.count == 0 || tarn_call_bool(call, "force", false) || fail_in_use(call, &search);
    deleted = deleted && tarn_step_move(call->editor, search.subject,
                                        tarn_trash_path(&call->arena, tarn_path_name(search.subject)), call->error);
    write_uses(call->result, &search, 0, search.uses.count);
    tarn_array_free(&search.uses);
    return deleted;
}

TARN_COMMAND(delete_asset, .name = "asset.delete", .title = "Delete Asset",
             .help = "Deletes an asset or a folder. If anything uses it, fails with the list of uses unless \"force\" "
                     "is set; those references then stay, broken. Gives \"uses\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("asset", STRING, "An asset's id or path, or a folder."),
                            TARN_PARAMETER("force", BOOL, "Delete it although it is in use.")});

// References with an id follow a move by themselves. Those written as a path alone have that path replaced, in place.
typedef struct Repathing {
    TarnCall *call;
    const char *from;
    const char *to;
    const char *file; // whose new text is being made
    TarnBuffer text;
    TarnBuffer rest;
    size_t copied; // of the old text
    bool failed;
} Repathing;

static void save_repathed(void *context) {
    Repathing *repathing = context;
    if (repathing->file && !repathing->failed) {
        tarn_buffer_append(&repathing->text, repathing->rest.data + repathing->copied,
                           repathing->rest.size - repathing->copied);
        repathing->failed =
            !tarn_step_rewrite(repathing->call->editor, repathing->file, &repathing->text, repathing->call->error);
    }
    tarn_buffer_free(&repathing->text);
    tarn_buffer_free(&repathing->rest);
    repathing->file = NULL;
    repathing->copied = 0;
}

static size_t string_length_in_source(const char *quote) {
    size_t length = 1;
    while (quote[length] && quote[length] != '"') {
        length += quote[length] == '\\' && quote[length + 1] ? 2 : 1;
    }
    return length + 1;
}

static void repath_use(const TarnReferenceUse *use, void *context) {
    Repathing *repathing = context;
    if (!use->found || !use->path_value || tarn_id_equal(use->found->id, use->reference.id) ||
        !tarn_path_is_within(use->found->path, repathing->from)) {
        return;
    }
    TarnArena *arena = &repathing->call->arena;
    const TarnBuffer *old_text = &use->document->text;
    if (!tarn_text_equal(repathing->file, use->document->name)) {
        save_repathed(repathing);
        repathing->file = tarn_arena_text(arena, use->document->name);
        tarn_buffer_append(&repathing->rest, old_text->data, old_text->size);
    }
    const char *part = use->path_value == use->value ? use->reference.part : NULL;
    TarnJsonWriter path = {0};
    tarn_json_write_string(&path, NULL,
                           tarn_arena_format(arena, "%s%s%s%s", repathing->to,
                                             use->found->path + strlen(repathing->from), part ? "#" : "",
                                             part ? part : ""));
    size_t offset = (size_t)(use->path_value->source - old_text->data);
    tarn_buffer_append(&repathing->text, old_text->data + repathing->copied, offset - repathing->copied);
    tarn_buffer_append(&repathing->text, path.text.data, path.text.size);
    repathing->copied = offset + string_length_in_source(use->path_value->source);
    tarn_buffer_free(&path.text);
}

static bool check_destination(TarnCall *call, const char *from, const char *to) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const TarnAssetRecord *record = tarn_database_record_at(database, from);
    const TarnAssetEntry *namesake = tarn_catalog_find(&database->catalog, (TarnAssetRef){.path = to}, NULL);
    if (tarn_project_file_kind(database, to) != TARN_FILE_MISSING) {
        return tarn_fail(call->error, "%s exists already", to);
    }
    if (namesake && !tarn_text_equal(namesake->path, from)) {
        return tarn_fail(call->error, "%s differs only in letter case from %s", to, namesake->path);
    }
    if (tarn_path_is_within(to, from)) {
        return tarn_fail(call->error, "%s cannot go into itself", from);
    }
    if (record && (!tarn_text_equal(record->entry.type, tarn_asset_type_for(to)) ||
                   tarn_importer_for(from) != tarn_importer_for(to))) {
        return tarn_fail(call->error, "%s would not be read as the %s that %s is; keep its extension", to,
                         record->entry.type, from);
    }
    // A .meta file that has lost its source is in the way.
    const char *meta = tarn_arena_format(&call->arena, "%s" TARN_META_SUFFIX, to);
    return tarn_project_file_kind(database, meta) == TARN_FILE_MISSING ||
           tarn_step_move(call->editor, meta, tarn_trash_path(&call->arena, tarn_path_name(meta)), call->error);
}

static const char *destination_of(TarnCall *call, const char *from) {
    const char *written = tarn_call_string(call, "path", "");
    const char *to = tarn_call_new_asset_path(call, written);
    bool is_folder =
        to && (tarn_text_ends_with(written, "/") ||
               tarn_project_file_kind(tarn_editor_asset_database(call->editor), to) == TARN_FILE_DIRECTORY);
    return is_folder && !tarn_text_equal(from, to) ? tarn_path_join(&call->arena, to, tarn_path_name(from)) : to;
}

static bool move_asset(TarnCall *call) {
    const char *from = changeable_subject_of(call);
    const char *to = from ? destination_of(call, from) : NULL;
    if (!to) {
        return false;
    }
    if (!tarn_text_equal(from, to)) {
        if (!check_destination(call, from, to)) {
            return false;
        }
        Repathing repathing = {.call = call, .from = from, .to = to};
        visit_project(&(TarnReferenceVisitor){tarn_editor_asset_database(call->editor), repath_use, &repathing},
                      save_repathed);
        if (repathing.failed || !tarn_step_move(call->editor, from, to, call->error)) {
            return false;
        }
    }
    tarn_call_write_asset(call, to);
    return true;
}

TARN_COMMAND(
    move_asset, .name = "asset.move", .title = "Move Asset",
    .help = "Moves or renames an asset or a folder, and keeps every reference to it. Gives \"id\" and \"path\".",
    .flags = TARN_COMMAND_UNDOABLE,
    .parameters = {TARN_REQUIRED("asset", STRING, "An asset's id or path, or a folder."),
                   TARN_REQUIRED("path", STRING, "Its new path, or a folder to move it into.")});

static bool duplicate_asset(TarnCall *call) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const char *from = changeable_subject_of(call);
    const char *to = from && tarn_call_json(call, "path") ? destination_of(call, from) : from;
    for (uint32_t number = 2;
         to && !tarn_call_json(call, "path") && tarn_project_file_kind(database, to) != TARN_FILE_MISSING; number++) {
        to = tarn_numbered_path(&call->arena, from, number);
    }
    if (!to || !check_destination(call, from, to)) {
        return false;
    }
    // The .meta file comes along for its settings, and the scan gives the copy an id of its own.
    const char *staged = tarn_trash_path(&call->arena, tarn_path_name(to));
    const char *endings[] = {"", TARN_META_SUFFIX};
    for (size_t i = 0; i < TARN_COUNT(endings); i++) {
        const char *source = tarn_arena_format(&call->arena, "%s/%s%s", database->directory, from, endings[i]);
        const char *copy = tarn_arena_format(&call->arena, "%s/%s%s", database->directory, staged, endings[i]);
        if (tarn_file_info(source).kind != TARN_FILE_MISSING && !tarn_copy_tree(source, copy, call->error)) {
            return false;
        }
    }
    if (!tarn_step_move(call->editor, staged, to, call->error)) {
        return false;
    }
    tarn_call_write_asset(call, to);
    return true;
}

TARN_COMMAND(duplicate_asset, .name = "asset.duplicate", .title = "Duplicate Asset",
             .help = "Copies an asset or a folder, with its import settings and new ids. Gives \"id\" and \"path\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {
                 TARN_REQUIRED("asset", STRING, "An asset's id or path, or a folder."),
                 TARN_PARAMETER("path", STRING,
                                "The copy's path or folder; by default, beside the original with a number.")});

static bool create_folder(TarnCall *call) {
    const char *path = tarn_call_new_asset_path(call, tarn_call_string(call, "path", ""));
    if (!path || !tarn_step_create_folder(call->editor, path, call->error)) {
        return false;
    }
    tarn_call_write_asset(call, path);
    return true;
}

TARN_COMMAND(create_folder, .name = "asset.create_folder", .title = "New Folder",
             .help = "Makes a folder under assets/ or scenes/, unless it is there. Gives \"path\".",
             .flags = TARN_COMMAND_UNDOABLE, .parameters = {TARN_REQUIRED("path", STRING, "The folder.")});
