#include "project/assets/check.h"

#include "animation/controller.h"
#include "animation/keyed_field.h"
#include "core/log.h"
#include "core/path.h"
#include "ecs/value.h"
#include "project/assets/references.h"
#include "project/code/project_code.h"
#include "project/project.h"
#include "project/scripts/project_scripts.h"
#include "script/gui_calls.h"

#include <string.h>

// So many load at once, which keeps the cores busy and bounds the memory.
#define BATCH_SIZE 16
#define MAX_LISTED_IN_FILE 100

typedef struct Check {
    TarnAssetDatabase *database;
    TarnProblems problems;
    TarnTextList logged;
    uint32_t broken_in_file;
} Check;

static void add_problem(Check *check, const char *message) {
    tarn_database_report(check->database, TARN_LOG_ERROR, NULL, "%s", message);
}

static void check_use(const TarnReferenceUse *use, void *context) {
    Check *check = context;
    TarnError error;
    bool has_room = check->broken_in_file < MAX_LISTED_IN_FILE;
    if (tarn_reference_check(check->database, use, has_room ? &error : NULL)) {
        return;
    }
    if (has_room) {
        add_problem(check, error.message);
    }
    check->broken_in_file++;
}

static void check_loading(Check *check, const TarnRecordList *records) {
    TarnAssets *assets = check->database->assets;
    for (uint32_t first = 0; first < records->count; first += BATCH_SIZE) {
        TarnAssetHandle handles[BATCH_SIZE] = {0};
        for (uint32_t i = 0; i < BATCH_SIZE && first + i < records->count; i++) {
            const TarnAssetEntry *entry = &records->items[first + i]->entry;
            if (tarn_importer_for(entry->path) || tarn_text_equal(entry->type, "sound") ||
                tarn_text_equal(entry->type, "font")) {
                handles[i] =
                    tarn_asset_acquire(assets, (TarnAssetRef){.id = entry->id}, tarn_asset_type_find(entry->type));
            }
        }
        for (uint32_t i = 0; i < BATCH_SIZE; i++) {
            TarnError error;
            if (handles[i].index && !tarn_asset_wait(assets, handles[i], &error)) {
                add_problem(check, error.message);
            }
            tarn_asset_release(assets, handles[i]);
        }
        tarn_assets_trim(assets);
    }
}

static void collect_logged(const TarnLogEntry *entry, void *context) {
    Check *check = context;
    bool is_about_asset = strstr(entry->message, "the asset ") || strstr(entry->message, "in letter case");
    if (entry->severity >= TARN_LOG_WARNING && !is_about_asset) {
        tarn_array_push(&check->logged, tarn_arena_text(&check->database->arena, entry->message));
    }
}

// A prefab's call with no target may be meant for a script of the scene that it is placed in.
static void check_ui_calls(Check *check, TarnWorld *world, const char *path) {
    bool is_prefab = tarn_text_ends_with_folded(path, ".prefab.json");
    TARN_EACH_IN_SCENE(entity, world) {
        const TarnGuiCalls *wired = tarn_get(world, entity, TarnGuiCalls);
        for (uint32_t i = 0; wired && i < wired->calls.count; i++) {
            const TarnGuiCall *call = &wired->calls.items[i];
            bool is_open = is_prefab && tarn_id_is_null(call->target.id) &&
                           tarn_any_script_has_function(tarn_string_get(call->function));
            TarnError error;
            if (!is_open && !tarn_gui_call_check(world, entity, call, &error)) {
                tarn_database_report(check->database, TARN_LOG_ERROR, path, "%s: \"%s\": GuiCalls.calls[%u]: %s", path,
                                     tarn_entity_name(world, entity), i, error.message);
            }
        }
    }
}

// Only a warning, since the game may spawn what a track moves.
static void check_tracks(Check *check, TarnWorld *world, TarnEntity root, TarnAssetRef clip, const char *path) {
    TarnAssets *assets = check->database->assets;
    const TarnAnimation *animation =
        tarn_clip_is_keyed(assets, clip) ? tarn_asset_require(assets, clip, &tarn_animation_type, NULL) : NULL;
    for (uint32_t i = 0; animation && i < animation->keyed.tracks.count; i++) {
        const char *wanted = tarn_string_get(animation->keyed.tracks.items[i].path);
        if (tarn_entity_is_null(tarn_track_entity(world, root, wanted))) {
            tarn_database_report(check->database, TARN_LOG_WARNING, path,
                                 "%s: \"%s\": the clip \"%s\" has a track for \"%s\", which is not below it", path,
                                 tarn_entity_name(world, root), animation->clip.name, wanted);
            return;
        }
    }
}

static void check_animator(Check *check, TarnWorld *world, TarnEntity entity, const char *path) {
    const TarnAnimator *animator = tarn_get(world, entity, TarnAnimator);
    if (tarn_asset_ref_is_null(animator->controller)) {
        check_tracks(check, world, entity, animator->clip, path);
        return;
    }
    const TarnController *controller =
        tarn_asset_require(check->database->assets, animator->controller, &tarn_animator_type, NULL);
    for (uint32_t i = 0; controller && i < controller->layers.count; i++) {
        const TarnAnimatorLayer *layer = &controller->layers.items[i];
        for (uint32_t j = 0; j < layer->states.count; j++) {
            const TarnAnimatorState *state = &layer->states.items[j];
            check_tracks(check, world, entity, state->clip, path);
            for (uint32_t k = 0; k < state->blend.count; k++) {
                check_tracks(check, world, entity, state->blend.items[k].clip, path);
            }
        }
    }
}

// The loader mends duplicate ids, missing parents and the like, and says so in the log.
static void check_scene(Check *check, const char *path) {
    TarnAssetDatabase *database = check->database;
    const char *file = tarn_path_join(&database->arena, database->directory, path);
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.assets = database->assets});
    uint64_t since = tarn_log_latest();
    TarnError error;
    bool loaded = tarn_scene_load(world, file, &error);
    check->logged.count = 0;
    tarn_log_read(since, collect_logged, check);
    if (!loaded) {
        tarn_array_push(&check->logged, tarn_arena_text(&database->arena, error.message));
    }
    for (uint32_t i = 0; i < check->logged.count; i++) {
        const char *message = check->logged.items[i];
        if (tarn_text_starts_with(message, file)) {
            // Unknown components and fields are no fault: a game's own code may declare them.
            bool is_harmless =
                tarn_text_ends_with(message, "; it is kept as it is") || tarn_text_ends_with(message, " more warnings");
            tarn_database_report(database, is_harmless ? TARN_LOG_WARNING : TARN_LOG_ERROR, path, "%s",
                                 message + strlen(file) - strlen(path));
        }
    }
    check_ui_calls(check, world, path);
    TARN_EACH_IN_SCENE(entity, world) {
        if (tarn_has(world, entity, TarnAnimator)) {
            check_animator(check, world, entity, path);
        }
    }
    tarn_world_destroy(world);
    tarn_assets_trim(database->assets);
}

static void check_project_file(Check *check, const TarnReferenceVisitor *visitor) {
    TarnError error;
    TarnProjectSettings settings;
    if (!tarn_project_read_settings(check->database->directory, &settings, &error)) {
        add_problem(check, error.message);
        return;
    }
    if (!tarn_input_map_check(&settings.input, &error)) {
        tarn_fail_within(&error, TARN_PROJECT_FILE);
        add_problem(check, error.message);
    }
    for (uint32_t i = 0; i < settings.include.count; i++) {
        const char *written = tarn_string_get(settings.include.items[i]);
        const char *path = tarn_path_inside(&check->database->arena, check->database->directory, written);
        bool exists =
            path && (tarn_file_info(tarn_path_join(&check->database->arena, check->database->directory, path)).kind !=
                         TARN_FILE_MISSING ||
                     tarn_catalog_find(&check->database->catalog, (TarnAssetRef){.path = path}, NULL));
        TarnId id;
        if (!exists && !strchr(written, '*') &&
            !(tarn_id_parse(written, &id) && tarn_database_record(check->database, id))) {
            tarn_fail(&error, TARN_PROJECT_FILE ": include: %s is not in the project", written);
            add_problem(check, error.message);
        }
    }
    tarn_struct_release(&tarn_project_settings_type, &settings);
    tarn_references_in_file(visitor, TARN_PROJECT_FILE, &tarn_project_settings_type, NULL);
}

void tarn_database_report_build(TarnAssetDatabase *database, const TarnBuild *build) {
    for (uint32_t i = 0; build && i < build->diagnostics.count; i++) {
        const TarnDiagnostic *diagnostic = &build->diagnostics.items[i];
        tarn_database_report(database, diagnostic->severity, diagnostic->file, "%.*s",
                             (int)strcspn(diagnostic->message, "\n"), diagnostic->message);
    }
}

// Loaded, so that the fields of its components are checked too.
static TarnProjectCode *check_code(Check *check) {
    TarnProjectCode *code = tarn_project_code_open(check->database->directory, NULL);
    tarn_project_code_load(code, NULL);
    tarn_database_report_build(check->database, tarn_builder_latest(tarn_project_code_builder(code)));
    return code;
}

bool tarn_project_check(const char *directory, void (*on_problem)(TarnSeverity severity, const char *message),
                        TarnCheckReport *report, TarnError *error) {
    Check check = {0};
    TarnAssets *assets = tarn_assets_create();
    check.database = tarn_database_open(directory, assets, &check.problems, error);
    if (!check.database) {
        tarn_assets_destroy(assets);
        return false;
    }
    TarnProjectCode *code = check_code(&check);
    TarnProjectScripts *scripts = tarn_project_scripts_open(check.database);
    tarn_scripts_check(check.database);
    TarnReferenceVisitor visitor = {check.database, check_use, &check};
    check_project_file(&check, &visitor);
    TarnRecordList records = tarn_database_records_under(check.database, "");
    check_loading(&check, &records);
    for (uint32_t i = 0; i < records.count; i++) {
        TarnAssetEntry entry = records.items[i]->entry;
        TarnError fault;
        check.broken_in_file = 0;
        if (!tarn_references_in_asset(&visitor, entry, &fault)) {
            add_problem(&check, fault.message);
        } else if (tarn_text_equal(entry.type, "scene") || tarn_text_equal(entry.type, "prefab")) {
            check_scene(&check, entry.path);
        }
        if (check.broken_in_file > MAX_LISTED_IN_FILE) {
            tarn_fail(&fault, "%s: and %u more broken references", entry.path,
                      check.broken_in_file - MAX_LISTED_IN_FILE);
            add_problem(&check, fault.message);
        }
    }
    *report = (TarnCheckReport){.asset_count = records.count};
    for (uint32_t i = 0; i < check.problems.count; i++) {
        const TarnProblem *problem = &check.problems.items[i];
        report->problem_count += problem->severity == TARN_LOG_ERROR ? 1 : 0;
        on_problem(problem->severity, problem->message);
    }
    tarn_array_free(&records);
    tarn_array_free(&check.problems);
    tarn_array_free(&check.logged);
    tarn_project_code_close(code);
    tarn_project_scripts_close(scripts);
    tarn_asset_database_close(check.database);
    tarn_assets_destroy(assets);
    return true;
}
