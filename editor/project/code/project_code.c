#include "project/code/project_code.h"

#include "command/history.h"
#include "core/hash.h"
#include "core/log.h"
#include "core/path.h"
#include "core/platform.h"
#include "project/code/c_compiler.h"
#include "script/native_module.h"

#include <string.h>

struct TarnProjectCode {
    TarnEditor *editor;
    TarnBuilder *builder;
    TarnNativeModule *module; // the last good one
    bool is_allowed;
};

// Components belong to the program, so a reload reaches the scenes of all its editors.
static TARN_ARRAY(TarnEditor *) editors;

TarnProjectCode *tarn_project_code_open(const char *directory, TarnEditor *editor) {
    TarnProjectCode *code = TARN_NEW(TarnProjectCode);
    code->editor = editor;
    code->builder = tarn_builder_create(&tarn_language_c, directory);
    if (editor) {
        tarn_array_push(&editors, editor);
    }
    return code;
}

static bool use_module(TarnProjectCode *code, TarnNativeModule *module, TarnError *error) {
    if (module == code->module || (!module && code->module != tarn_native_module_in_use())) {
        code->module = module;
        return true;
    }
    for (uint32_t i = 0; i < editors.count; i++) {
        tarn_editor_begin_load(editors.items[i]);
    }
    bool is_used = tarn_native_module_use(module, error);
    for (uint32_t i = 0; i < editors.count; i++) {
        tarn_editor_end_load(editors.items[i]);
        tarn_editor_code_reloaded(editors.items[i]);
    }
    code->module = is_used ? module : code->module;
    return is_used;
}

void tarn_project_code_close(TarnProjectCode *code) {
    if (!code) {
        return;
    }
    // The scene outlasts the code by a moment, and would warn that its components are unknown.
    tarn_log_set_muted(true);
    use_module(code, NULL, NULL);
    tarn_log_set_muted(false);
    for (uint32_t i = 0; i < editors.count; i++) {
        if (editors.items[i] == code->editor) {
            tarn_array_remove(&editors, i);
        }
    }
    tarn_builder_destroy(code->builder);
    tarn_free(code);
}

void tarn_project_code_allow(TarnProjectCode *code, bool allowed) {
    code->is_allowed = allowed;
    tarn_builder_hold(code->builder, !allowed);
    if (!allowed) {
        use_module(code, NULL, NULL);
    }
}

static void load_product(TarnProjectCode *code, TarnBuild *build) {
    TarnError error;
    TarnNativeModule *module = build->product ? tarn_native_module_open(build->product, &error) : NULL;
    bool is_reload = code->module && module != code->module;
    if ((build->product && !module) || !use_module(code, module, &error)) {
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "code/ does not load: %s", error.message);
        build->product = NULL;
    } else if (is_reload) {
        tarn_log(TARN_LOG_INFO, "Reloaded the C code");
    }
}

void tarn_project_code_update(TarnProjectCode *code, TarnBuildUrgency urgency) {
    TarnBuild *build = tarn_builder_update(code->builder, urgency);
    if (!build) {
        return;
    }
    if (build->error_count == 0) {
        load_product(code, build);
    }
    if (build->error_count > 0 && code->module) {
        tarn_log(TARN_LOG_WARNING, "The C code has errors, so its last good version stays");
    }
    tarn_build_log(build);
}

bool tarn_project_code_load(TarnProjectCode *code, TarnError *error) {
    tarn_project_code_allow(code, true);
    tarn_project_code_update(code, TARN_BUILD_NOW);
    return tarn_project_code_check(code, error);
}

bool tarn_project_code_check(const TarnProjectCode *code, TarnError *error) {
    if (tarn_project_code_state(code) == TARN_CODE_UNTRUSTED) {
        return tarn_fail(error, "code/ is not built, since this project is not trusted yet; code.trust allows it");
    }
    const TarnBuild *build = tarn_builder_latest(code->builder);
    return !build || tarn_build_check(build, error);
}

TarnCodeState tarn_project_code_state(const TarnProjectCode *code) {
    const TarnBuild *build = tarn_builder_latest(code->builder);
    if (!tarn_builder_has_sources(code->builder) && !code->module) {
        return TARN_CODE_NONE;
    }
    if (!code->is_allowed) {
        return TARN_CODE_UNTRUSTED;
    }
    if (!build || tarn_builder_is_busy(code->builder)) {
        return TARN_CODE_BUILDING;
    }
    return build->error_count > 0 ? TARN_CODE_FAILED : TARN_CODE_READY;
}

TarnId tarn_project_code_stamp(const TarnProjectCode *code) {
    const TarnBuild *build = tarn_builder_latest(code->builder);
    return build && code->module ? build->fingerprint : tarn_hash_text("no code");
}

TarnBuilder *tarn_project_code_builder(const TarnProjectCode *code) {
    return code->builder;
}

void tarn_project_code_visit_literals(const TarnProjectCode *code, const char *prefix,
                                      void (*visit)(const char *text, void *context), void *context) {
    const TarnBuild *build = tarn_builder_latest(code->builder);
    TarnArena arena = {0};
    TarnBuffer text = {0};
    const char *opening = tarn_arena_format(&arena, "\"%s", prefix);
    for (uint32_t i = 0; build && i < build->sources.count; i++) {
        const char *file = tarn_path_join(&arena, build->directory, build->sources.items[i].path);
        if (!tarn_file_read(file, TARN_SOURCE_SIZE_LIMIT, &text, NULL)) {
            continue;
        }
        // A backslash ends one too: that is a path inside a preset's JSON.
        for (const char *at = strstr(tarn_buffer_text(&text), opening); at; at = strstr(at + 1, opening)) {
            visit(tarn_arena_copy(&arena, at + 1, strcspn(at + 1, "\"\\\n")), context);
        }
    }
    tarn_buffer_free(&text);
    tarn_arena_free(&arena);
}
