// The project's C code as a part of an editor.
#include "command/command.h"
#include "command/history.h"
#include "project/assets/database.h"
#include "project/code/project_code.h"
#include "project/code/trust.h"
#include "script/native_module.h"

typedef struct CodeModule {
    TarnEditor *editor;
    TarnAssetDatabase *database;
    TarnProjectCode *code;
    TarnCodeState shown;
} CodeModule;

static void update_code(CodeModule *module, TarnBuildUrgency urgency) {
    tarn_project_code_update(module->code, urgency);
    TarnCodeState state = tarn_project_code_state(module->code);
    if (state == module->shown) {
        return;
    }
    module->shown = state;
    tarn_editor_touch(module->editor);
    if (state == TARN_CODE_UNTRUSTED) {
        tarn_log(TARN_LOG_WARNING, "This project's C code stays off until you trust it: File > Trust Project's Code, "
                                   "or the command code.trust");
    }
}

// The scene opens next, and needs the components.
static void *create_module(TarnEditor *editor, TarnError *error) {
    (void)error;
    CodeModule *module = TARN_NEW(CodeModule);
    module->editor = editor;
    module->database = tarn_editor_asset_database(editor);
    module->code = tarn_project_code_open(tarn_editor_directory(editor), editor);
    tarn_project_code_allow(module->code, tarn_project_is_trusted(tarn_editor_directory(editor)));
    update_code(module, TARN_BUILD_NOW);
    return module;
}

static void destroy_module(void *state) {
    CodeModule *module = state;
    tarn_project_code_close(module->code);
    tarn_free(module);
}

static void update_module(void *state) {
    CodeModule *module = state;
    TarnWaker wake = tarn_asset_database_waker(module->database);
    tarn_builder_set_waker(tarn_project_code_builder(module->code), wake);
    if (!tarn_gesture_is_open(module->editor)) {
        update_code(module, wake ? TARN_BUILD_IN_BACKGROUND : TARN_BUILD_AND_WAIT);
    }
}

static void catch_up(void *state) {
    update_code(state, TARN_BUILD_NOW);
}

static const TarnEditorModule code_module = {
    .name = "code", .create = create_module, .destroy = destroy_module, .update = update_module, .catch_up = catch_up};

TARN_AT_LOAD(register_code_module) {
    tarn_editor_module_register(&code_module);
}

static CodeModule *module_of(TarnEditor *editor) {
    return tarn_editor_module(editor, &code_module);
}

TarnProjectCode *tarn_editor_code(TarnEditor *editor) {
    return module_of(editor)->code;
}

static bool report_status(TarnCall *call) {
    static const char *const state_names[] = {"none", "untrusted", "building", "failed", "ready"};
    const TarnProjectCode *code = tarn_editor_code(call->editor);
    tarn_json_write_string(call->result, "state", state_names[tarn_project_code_state(code)]);
    tarn_json_write_integer(call->result, "components",
                            tarn_native_module_component_count(tarn_native_module_in_use()));
    tarn_json_write_integer(call->result, "systems", tarn_native_module_system_count(tarn_native_module_in_use()));
    const TarnBuild *build = tarn_builder_latest(tarn_project_code_builder(code));
    tarn_json_begin_array(call->result, "messages");
    for (uint32_t i = 0; build && i < build->diagnostics.count; i++) {
        const TarnDiagnostic *diagnostic = &build->diagnostics.items[i];
        tarn_json_begin_object(call->result, NULL);
        tarn_json_write_string(call->result, "severity", diagnostic->severity == TARN_LOG_ERROR ? "error" : "warning");
        tarn_json_write_string(call->result, "file", diagnostic->file);
        tarn_json_write_integer(call->result, "line", diagnostic->line);
        tarn_json_write_string(call->result, "message", diagnostic->message);
        tarn_json_end_object(call->result);
    }
    tarn_json_end_array(call->result);
    return true;
}

TARN_COMMAND(report_status, .name = "code.status", .title = "C Code Status", .flags = TARN_COMMAND_READ_ONLY,
             .help = "The \"state\" of code/*.c (none, untrusted, building, failed or ready), how many \"components\" "
                     "and \"systems\" are loaded, and the compiler's \"messages\": {severity, file, line, message}.");

static bool build_code(TarnCall *call) {
    CodeModule *module = module_of(call->editor);
    tarn_gesture_end(call->editor);
    update_code(module, TARN_BUILD_AFRESH);
    return tarn_project_code_check(module->code, call->error) && report_status(call);
}

TARN_COMMAND(build_code, .name = "code.build", .title = "Rebuild C Code",
             .help = "Compiles all of code/*.c anew and loads it, or fails with the first error. Saving a file there "
                     "does this by itself. The result is that of code.status.");

static bool trust_code(TarnCall *call) {
    CodeModule *module = module_of(call->editor);
    bool trusted = tarn_call_bool(call, "trusted", true);
    if (!tarn_project_set_trusted(tarn_editor_directory(call->editor), trusted, call->error)) {
        return false;
    }
    tarn_gesture_end(call->editor);
    tarn_project_code_allow(module->code, trusted);
    update_code(module, tarn_asset_database_waker(module->database) ? TARN_BUILD_IN_BACKGROUND : TARN_BUILD_NOW);
    return report_status(call);
}

TARN_COMMAND(trust_code, .name = "code.trust", .title = "Trust Project's Code", .flags = TARN_COMMAND_DESTRUCTIVE,
             .help = "Lets the editor build and run this project's code/*.c, which can do all that the user can. It is "
                     "remembered for this user and folder. The result is that of code.status.",
             .parameters = {TARN_PARAMETER("trusted", BOOL, "False takes it back, and unloads the code.")});
