#include "project/typescript/typescript.h"

#include "core/hash.h"
#include "core/platform.h"
#include "project/typescript/compiler.h"
#include "scene/component_reload.h"

#include <string.h>

#define USER_CONFIG "scripts/tsconfig.json"

typedef struct Compiled {
    TarnArena arena;
    TARN_ARRAY(TarnScriptSource) sources;
    const char *licence;
} Compiled;

struct TarnTypeScript {
    char *directory;
    bool for_code_editors;
    TarnBuilder *builder;
    uint64_t components_revision;
    bool has_described;
    bool has_unlogged_build;
    Compiled compiled;
};

TarnTypeScript *tarn_typescript_open(const char *directory, bool for_code_editors) {
    TarnTypeScript *typescript = TARN_NEW(TarnTypeScript);
    typescript->directory = tarn_text_copy(directory);
    typescript->for_code_editors = for_code_editors;
    typescript->builder = tarn_builder_create(&tarn_language_typescript, directory);
    tarn_builder_hold(typescript->builder, false);
    return typescript;
}

static void free_compiled(Compiled *compiled) {
    tarn_array_free(&compiled->sources);
    tarn_arena_free(&compiled->arena);
}

void tarn_typescript_close(TarnTypeScript *typescript) {
    tarn_builder_destroy(typescript->builder);
    free_compiled(&typescript->compiled);
    tarn_free(typescript->directory);
    tarn_free(typescript);
}

static void add_source(Compiled *compiled, TarnMap *added, const char *path, const char *text) {
    if (path && text && tarn_map_put(added, tarn_hash_text(path), 0)) {
        TarnScriptSource source = {.path = tarn_arena_text(&compiled->arena, path),
                                   .text = tarn_arena_text(&compiled->arena, text),
                                   .size = strlen(text),
                                   .all_numbers_are_floats = true};
        tarn_array_push(&compiled->sources, source);
    }
}

// A file that is still there and did not compile keeps its last good version.
static void keep_last_good(Compiled *compiled, TarnMap *added, const Compiled *before, const TarnBuild *build) {
    TarnMap present = {0};
    for (uint32_t i = 0; i < build->sources.count; i++) {
        tarn_map_put(&present, tarn_hash_text(build->sources.items[i].path), 0);
    }
    for (uint32_t i = 0; build->unit_count > 0 && i < before->sources.count; i++) {
        const TarnScriptSource *source = &before->sources.items[i];
        if (!tarn_text_ends_with(source->path, ".ts") || tarn_map_find(&present, tarn_hash_text(source->path))) {
            add_source(compiled, added, source->path, source->text);
        }
    }
    tarn_map_free(&present);
}

static void take_build(TarnTypeScript *typescript, const TarnBuild *build) {
    Compiled compiled = {0};
    TarnMap added = {0};
    TarnJsonDocument result = {0};
    bool has_result = build->product && tarn_json_parse_file(&result, build->product, NULL);
    const TarnJson *root = has_result ? result.root : NULL;
    const TarnJson *scripts = tarn_json_member(root, "scripts");
    TARN_JSON_EACH(script, scripts) {
        add_source(&compiled, &added, tarn_json_string(tarn_json_member(script, "path"), NULL),
                   tarn_json_string(tarn_json_member(script, "lua"), NULL));
    }
    keep_last_good(&compiled, &added, &typescript->compiled, build);
    const char *licence = tarn_json_string(tarn_json_member(root, "licence"), typescript->compiled.licence);
    compiled.licence = licence && compiled.sources.count > 0 ? tarn_arena_text(&compiled.arena, licence) : NULL;
    if (has_result) {
        tarn_json_free(&result);
    }
    tarn_map_free(&added);
    free_compiled(&typescript->compiled);
    typescript->compiled = compiled;
}

static void write_user_config(const TarnTypeScript *typescript) {
    static const char text[] = "{\n  \"extends\": \"../" TARN_TYPESCRIPT_FOLDER "/tsconfig.json\"\n}\n";
    TarnArena arena = {0};
    TarnError error;
    const char *file = tarn_files_locate(&arena, typescript->directory, USER_CONFIG, &error);
    if (!file ||
        (tarn_file_info(file).kind == TARN_FILE_MISSING && !tarn_file_save(file, text, strlen(text), &error))) {
        tarn_log(TARN_LOG_WARNING, "Code editors will not know Tarn's types: %s", error.message);
    }
    tarn_arena_free(&arena);
}

// A build writes them itself.
static void write_definitions(const TarnTypeScript *typescript) {
    TarnBuild *build = tarn_build_survey(&tarn_language_typescript, typescript->directory);
    tarn_build_describe(build);
    tarn_build_write_file(build, TARN_TYPESCRIPT_DEFINITIONS, build->context, strlen(build->context));
    tarn_build_destroy(build);
}

bool tarn_typescript_update(TarnTypeScript *typescript, TarnBuildUrgency urgency) {
    TarnBuilder *builder = typescript->builder;
    bool types_changed = !typescript->has_described || typescript->components_revision != tarn_components_revision();
    if (types_changed) {
        typescript->has_described = true;
        typescript->components_revision = tarn_components_revision();
        tarn_builder_look_again(builder);
    }
    const TarnBuild *build = tarn_builder_update(builder, urgency);
    if (types_changed && typescript->for_code_editors && !tarn_builder_has_sources(builder)) {
        write_definitions(typescript);
    }
    if (build && (build->unit_count > 0 || typescript->compiled.sources.count > 0)) {
        take_build(typescript, build);
        typescript->has_unlogged_build = true;
        if (typescript->for_code_editors && build->unit_count > 0) {
            write_user_config(typescript);
        }
        return true;
    }
    if (typescript->has_unlogged_build && !tarn_builder_is_busy(builder)) {
        typescript->has_unlogged_build = false;
        tarn_build_log(tarn_builder_latest(builder));
    }
    return false;
}

const TarnScriptSource *tarn_typescript_sources(const TarnTypeScript *typescript, uint32_t *count) {
    *count = typescript->compiled.sources.count;
    return typescript->compiled.sources.items;
}

const char *tarn_typescript_licence(const TarnTypeScript *typescript) {
    return typescript->compiled.licence;
}

TarnBuilder *tarn_typescript_builder(const TarnTypeScript *typescript) {
    return typescript->builder;
}
