#include "project/export/export.h"

#include "command/command.h"
#include "command/set_aside.h"
#include "core/jobs.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_libraries.h"
#include "project/assets/database.h"
#include "project/code/project_code.h"
#include "project/export/archive.h"
#include "project/export/notices.h"
#include "project/export/platform.h"
#include "project/project.h"
#include "project/scripts/project_scripts.h"

#include <stdlib.h>
#include <string.h>

#define PACK_FILE "game.pack"
#define NOTICES_FILE "NOTICES.txt"
// File systems allow 255 bytes, and a few go to suffixes.
#define MAX_NAME_SIZE 200
#define ICON_SIZE_LIMIT ((size_t)16 << 20)
#define PROGRESS_SECONDS 1.0

const char *const tarn_export_part_names[TARN_EXPORT_PART_COUNT] = {"program", "libraries", "pack", "other", "archive"};

static const TarnExportPlatform *const platform = &tarn_export_linux;

typedef struct Build {
    TarnEditor *editor;
    const TarnProjectSettings *project;
    TarnGameSettings game; // borrows its strings
    TarnStaging staging;
    TarnArena *arena;
    double last_progress;
    TarnWaitDisplay display; // the window's, if there is one
    const char *archive;
} Build;

static bool check_name(const char *name, TarnError *error) {
    bool usable = name[0] != '.' && strlen(name) <= MAX_NAME_SIZE;
    for (const char *at = name; *at; at++) {
        usable &= *at != '/' && (unsigned char)*at >= ' ';
    }
    return usable || tarn_fail(error,
                               "%s: \"name\" is also the program's file name, so it cannot start with a dot, hold a "
                               "slash or a control character, or be longer than %d bytes",
                               TARN_PROJECT_FILE, MAX_NAME_SIZE);
}

// With links resolved as far as the path exists.
static const char *resolve_links(TarnArena *arena, const char *path) {
    const char *existing = path;
    while (tarn_file_info(existing).kind == TARN_FILE_MISSING && strlen(existing) > 1) {
        existing = tarn_path_directory(arena, existing);
    }
    const char *real = tarn_file_real_path(arena, existing);
    return real ? tarn_path_normalize(arena, tarn_arena_format(arena, "%s/%s", real, path + strlen(existing))) : path;
}

// An export among the project's own files would be taken for content, and packed into the next one.
static bool check_out(TarnEditor *editor, TarnArena *arena, const char *out, TarnError *error) {
    static const char *const own_folders[] = {"assets", "scenes", "scripts", "code", "tests"};
    const char *project = resolve_links(arena, tarn_editor_directory(editor));
    const char *place = resolve_links(arena, out);
    bool clashes = strcmp(place, project) == 0;
    for (size_t index = 0; index < TARN_COUNT(own_folders); index++) {
        const char *folder = tarn_arena_format(arena, "%s/%s/", project, own_folders[index]);
        clashes |= tarn_text_starts_with(tarn_arena_format(arena, "%s/", place), folder);
    }
    return !clashes || tarn_fail(error, "%s holds the project's own files: export into a folder such as %s/build", out,
                                 tarn_editor_directory(editor));
}

static bool is_excluded(const Build *build, const char *scene) {
    for (uint32_t index = 0; index < build->project->exclude.count; index++) {
        const char *written = tarn_string_get(build->project->exclude.items[index]);
        const char *path = tarn_path_inside(build->arena, tarn_editor_directory(build->editor), written);
        if (path && (tarn_path_matches_pattern(scene, path) ||
                     tarn_path_matches_pattern(scene, tarn_arena_format(build->arena, "%s/**", path)))) {
            return true;
        }
    }
    return false;
}

static bool find_start_scene(Build *build, TarnError *error) {
    TarnAssets *assets = tarn_editor_assets(build->editor);
    TarnAssetRef *scene = &build->game.start_scene;
    if (tarn_asset_ref_is_null(*scene)) {
        return tarn_fail(error, "%s: the project has no start_scene", TARN_PROJECT_FILE);
    }
    if (!tarn_assets_check(assets, *scene, "scene", error)) {
        return tarn_fail_within(error, "%s: start_scene", TARN_PROJECT_FILE);
    }
    tarn_assets_resolve(assets, scene);
    return !is_excluded(build, scene->path) ||
           tarn_fail(error, "%s: \"exclude\" leaves out the start scene, %s", TARN_PROJECT_FILE, scene->path);
}

static void show_progress(Build *build, uint32_t done, uint32_t total, const char *work) {
    if (build->display.show) {
        build->display.show((TarnAssetProgress){.done = done, .total = total, .path = work}, build->display.context);
    }
}

static void announce(Build *build, const char *work) {
    tarn_log(TARN_LOG_INFO, "%s", work);
    show_progress(build, 0, 0, work);
}

static void report_packing(uint32_t done, uint32_t total, const char *path, void *context) {
    Build *build = context;
    show_progress(build, done, total, path);
    if (tarn_seconds() - build->last_progress >= PROGRESS_SECONDS) {
        build->last_progress = tarn_seconds();
        tarn_log(TARN_LOG_INFO, "Packing %u of %u: %s", done + 1, total, path);
    }
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

typedef struct NamedAssets {
    const TarnAssetCatalog *catalog;
    TARN_ARRAY(const char *) paths;
} NamedAssets;

static void note_named_asset(const char *text, void *context) {
    NamedAssets *named = context;
    const TarnAssetEntry *entry = tarn_catalog_find(named->catalog, tarn_asset_ref(text), NULL);
    if (entry) {
        tarn_array_push(&named->paths, entry->path);
    }
}

static bool write_pack(Build *build, const TarnScriptAssetPaths *in_scripts, const TarnBuffer *scripts,
                       TarnError *error) {
    TarnAssetDatabase *database = tarn_editor_asset_database(build->editor);
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(database);
    const TarnProjectSettings *project = build->project;
    NamedAssets named = {.catalog = catalog};
    tarn_project_code_visit_literals(tarn_editor_code(build->editor), "assets/", note_named_asset, &named);
    const char **roots =
        TARN_ARENA_NEW(build->arena, const char *,
                       catalog->entries.count + project->include.count + named.paths.count + in_scripts->count + 1);
    uint32_t count = 0;
    for (uint32_t index = 0; index < catalog->entries.count; index++) {
        const TarnAssetEntry *entry = &catalog->entries.items[index];
        bool is_start = tarn_text_equal(entry->path, build->game.start_scene.path);
        if (is_start || (strcmp(entry->type, "scene") == 0 && !is_excluded(build, entry->path))) {
            roots[count++] = entry->path;
        }
    }
    qsort((void *)roots, count, sizeof(*roots), compare_paths);
    for (uint32_t index = 0; index < project->include.count; index++) {
        roots[count++] = tarn_string_get(project->include.items[index]);
    }
    for (uint32_t index = 0; index < named.paths.count; index++) {
        roots[count++] = named.paths.items[index];
    }
    tarn_array_free(&named.paths);
    for (uint32_t index = 0; index < in_scripts->count; index++) {
        roots[count++] = in_scripts->items[index];
    }
    TarnAssetExport pack = {
        .pack_file = tarn_staging_add(&build->staging, PACK_FILE, TARN_EXPORT_PACK, error),
        .roots = roots,
        .root_count = count,
        .files = &(TarnPackedFile){TARN_SCRIPT_BUNDLE_FILE, scripts->data, scripts->size},
        .file_count = tarn_script_count() > 0 ? 1 : 0,
        .progress = report_packing,
        .context = build,
    };
    return pack.pack_file && tarn_asset_database_export(database, &pack, error);
}

static bool add_pack(Build *build, TarnError *error) {
    announce(build, "Packing the scenes and their assets");
    TarnScriptAssetPaths named = {0};
    TarnBuffer scripts = {0};
    bool added = tarn_scripts_prepare_export(build->editor, &named, error);
    if (added) {
        tarn_scripts_write_bundle(&scripts);
        added = write_pack(build, &named, &scripts, error);
    }
    tarn_buffer_free(&scripts);
    tarn_array_free(&named);
    return added;
}

static bool add_icon(Build *build, TarnError *error) {
    TarnAssets *assets = tarn_editor_assets(build->editor);
    TarnAssetRef icon = build->project->icon;
    if (tarn_asset_ref_is_null(icon)) {
        return true;
    }
    if (!tarn_assets_check(assets, icon, "texture", error)) {
        return tarn_fail_within(error, "%s: icon", TARN_PROJECT_FILE);
    }
    tarn_assets_resolve(assets, &icon);
    if (!tarn_text_ends_with_folded(icon.path, ".png")) {
        return tarn_fail(error, "%s: icon: %s is not a PNG file", TARN_PROJECT_FILE, icon.path);
    }
    build->game.icon.text = tarn_arena_format(build->arena, "%s.png", build->game.name.text);
    const char *source = tarn_path_join(build->arena, tarn_editor_directory(build->editor), icon.path);
    TarnBuffer bytes = {0};
    bool added =
        tarn_file_read(source, ICON_SIZE_LIMIT, &bytes, error) &&
        tarn_staging_write(&build->staging, build->game.icon.text, TARN_EXPORT_OTHER, bytes.data, bytes.size, error);
    tarn_buffer_free(&bytes);
    return added;
}

const char *tarn_export_find_player(TarnArena *arena, TarnError *error) {
    const char *folder = tarn_path_directory(arena, tarn_program_path());
    // Another program that holds the editor may lie in a folder next to bin/, or link the installed library.
    const char *places[] = {folder, tarn_arena_format(arena, "%s/../bin", folder),
                            tarn_arena_format(arena, "%s/../bin", tarn_path_directory(arena, tarn_engine_file()))};
    for (size_t index = 0; index < TARN_COUNT(places); index++) {
        const char *player = tarn_path_join(arena, places[index], platform->player);
        if (tarn_file_info(player).kind == TARN_FILE_REGULAR) {
            return player;
        }
    }
    tarn_fail(error, "%s/%s is missing: an export starts from a copy of it", folder, platform->player);
    return NULL;
}

static bool add_program(Build *build, TarnError *error) {
    announce(build, "Copying the player and its libraries");
    const char *player = tarn_export_find_player(build->arena, error);
    return player && platform->add_program(&build->staging, player, build->game.name.text, error);
}

static bool add_code(Build *build, TarnError *error) {
    const TarnBuild *code = tarn_builder_latest(tarn_project_code_builder(tarn_editor_code(build->editor)));
    if (!code || !code->product) {
        return true;
    }
    build->game.code.text = platform->add_module(&build->staging, code->product, error);
    return build->game.code.text != NULL;
}

static bool add_texts(Build *build, TarnError *error) {
    TarnStaging *staging = &build->staging;
    TarnBuffer bootstrap = {0};
    TarnBuffer notices = {0};
    TarnIdText code = tarn_id_text(tarn_project_code_stamp(tarn_editor_code(build->editor)));
    TarnIdText assets = tarn_id_text(tarn_asset_database_stamp(tarn_editor_asset_database(build->editor)));
    TarnGameSettings game = build->game;
    game.code_stamp.text = code.text;
    game.assets_stamp.text = assets.text;
    tarn_bootstrap_write(&bootstrap, &game);
    tarn_buffer_append_text(&notices, "This game is made with Tarn, and includes the software below.\n");
    tarn_write_licence_notices(&notices, staging->files.items, staging->files.count, tarn_string_get(game.code));
    const char *licence = tarn_typescript_licence(tarn_editor_typescript(build->editor));
    if (licence) {
        tarn_buffer_format(&notices, "\n\nThe run-time library of TypeScriptToLua\n\n%s", licence);
    }
    bool added =
        tarn_staging_write(staging, TARN_BOOTSTRAP_FILE, TARN_EXPORT_OTHER, bootstrap.data, bootstrap.size, error) &&
        tarn_staging_write(staging, NOTICES_FILE, TARN_EXPORT_OTHER, notices.data, notices.size, error);
    tarn_buffer_free(&bootstrap);
    tarn_buffer_free(&notices);
    return added;
}

typedef struct ArchiveJob {
    TarnJob job;
    const char *file;
    TarnArchivedFile *files;
    uint32_t count;
    bool written;
    TarnError error;
} ArchiveJob;

static void write_archive(TarnJob *job) {
    ArchiveJob *archive = (ArchiveJob *)job;
    archive->written = tarn_archive_write(archive->file, archive->files, archive->count, &archive->error);
}

// It unpacks into one folder, and leaves out what is only for this machine.
static bool add_archive(Build *build, TarnError *error) {
    static const char work[] = "Compressing the archive";
    TarnStaging *staging = &build->staging;
    const char *name = build->game.name.text;
    ArchiveJob archive = {.job.run = write_archive,
                          .files = TARN_ARENA_NEW(build->arena, TarnArchivedFile, staging->files.count)};
    for (uint32_t index = 0; index < staging->files.count; index++) {
        const char *path = staging->files.items[index].path;
        const char *source = tarn_staging_file(staging, path);
        if (path[0] != '.') {
            archive.files[archive.count++] =
                (TarnArchivedFile){tarn_path_join(build->arena, name, path), source, tarn_file_is_executable(source)};
        }
    }
    const char *path = tarn_arena_format(build->arena, "%s-%s" TARN_ARCHIVE_EXTENSION, name, platform->name);
    archive.file = tarn_staging_add(staging, path, TARN_EXPORT_ARCHIVE, error);
    if (!archive.file) {
        return false;
    }
    build->archive = tarn_path_join(build->arena, staging->out, path);
    announce(build, work);
    tarn_job_start(&archive.job);
    tarn_assets_wait_for_job(tarn_editor_assets(build->editor), &archive.job, work);
    return archive.written || tarn_fail(error, "%s", archive.error.message);
}

static TarnExportReport make_report(const Build *build) {
    const TarnStaging *staging = &build->staging;
    TarnExportReport report = {
        .program = tarn_path_join(build->arena, staging->out, build->game.name.text),
        .archive = build->archive,
        .files = tarn_arena_copy(build->arena, staging->files.items, staging->files.count * sizeof(TarnExportedFile)),
        .file_count = staging->files.count,
    };
    for (uint32_t index = 0; index < report.file_count; index++) {
        report.sizes[report.files[index].part] += report.files[index].size;
        report.total_size += report.files[index].size;
    }
    report.total_size -= report.sizes[TARN_EXPORT_ARCHIVE];
    return report;
}

bool tarn_project_export(TarnEditor *editor, TarnExportOptions options, TarnArena *arena, TarnExportReport *report,
                         TarnError *error) {
    tarn_editor_catch_up(editor);
    if (!tarn_project_code_check(tarn_editor_code(editor), error)) {
        return false;
    }
    tarn_asset_database_refresh(tarn_editor_asset_database(editor));
    const TarnProjectSettings *project = tarn_project_settings(editor);
    Build build = {
        .editor = editor,
        .project = project,
        .game = {.name = project->name,
                 .game_version = project->game_version,
                 .start_scene = project->start_scene,
                 .window = project->window,
                 .input = project->input,
                 .pack = {PACK_FILE}},
        .arena = arena,
        .last_progress = tarn_seconds(),
        .display = tarn_assets_set_wait_display(tarn_editor_assets(editor), (TarnWaitDisplay){0}),
    };
    tarn_assets_set_wait_display(tarn_editor_assets(editor), build.display);
    if (!check_name(tarn_string_get(project->name), error) || !check_out(editor, arena, options.out, error) ||
        !find_start_scene(&build, error) || !tarn_staging_begin(&build.staging, arena, options.out, error)) {
        return false;
    }
    bool built = add_pack(&build, error) && add_icon(&build, error) && add_program(&build, error) &&
                 add_code(&build, error) && platform->add_launcher(&build.staging, &build.game, error) &&
                 add_texts(&build, error) && (!options.archive || add_archive(&build, error)) &&
                 tarn_staging_commit(&build.staging, error);
    if (built) {
        *report = make_report(&build);
    }
    tarn_staging_end(&build.staging);
    return built;
}

static bool build_project(TarnCall *call) {
    const char *written = tarn_call_string(call, "out", "");
    if (!written[0]) {
        return tarn_call_reject(call, "\"out\" is empty: name a folder, such as \"build\"");
    }
    const char *out = tarn_path_join(&call->arena, tarn_editor_directory(call->editor), written);
    TarnExportReport report;
    TarnExportOptions options = {tarn_path_normalize(&call->arena, out), tarn_call_bool(call, "archive", false)};
    if (!tarn_project_export(call->editor, options, &call->arena, &report, call->error)) {
        return false;
    }
    bool unsaved = tarn_editor_has_unsaved_edits(call->editor);
    if (unsaved) {
        tarn_log(TARN_LOG_WARNING, "the export lacks the open scene's unsaved edits: save it and build again");
    }
    tarn_json_write_string(call->result, "program", report.program);
    if (report.archive) {
        tarn_json_write_string(call->result, "archive", report.archive);
    }
    tarn_json_write_bool(call->result, "unsaved_edits", unsaved);
    tarn_json_begin_object(call->result, "sizes");
    for (TarnExportPart part = 0; part < TARN_EXPORT_PART_COUNT; part++) {
        tarn_json_write_integer(call->result, tarn_export_part_names[part], (int64_t)report.sizes[part]);
    }
    tarn_json_write_integer(call->result, "total", (int64_t)report.total_size);
    tarn_json_end_object(call->result);
    return true;
}

TARN_COMMAND(build_project, .name = "project.build", .title = "Build", .flags = TARN_COMMAND_DESTRUCTIVE,
             .help = "Exports the project as it is saved, as a game that runs on its own. Gives its \"program\", its "
                     "\"sizes\" in bytes, and whether the open scene has \"unsaved_edits\", which are not in it.",
             .parameters = {
                 TARN_REQUIRED("out", STRING, "The folder to export into. An earlier export is replaced."),
                 TARN_PARAMETER("archive", BOOL, "Also makes one compressed file of it there, and gives its path.")});
