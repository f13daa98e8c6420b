// Commands that make and list scripts and data assets.
#include "project/scripts/commands.h"

#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/file_steps.h"
#include "project/scripts/definitions.h"
#include "project/scripts/project_scripts.h"
#include "script/data.h"

#include <string.h>

#define LANGUAGE_SERVER_FILE ".luarc.json"

static const char *const template_names[] = {"component", "data", "module", "blank", NULL};

static const char *const templates[] = {
    "---@type Script\n"
    "return {\n"
    "  -- Shown in the inspector, and saved with the scene.\n"
    "  fields = {\n"
    "    speed = tarn.field.number(1.0, { help = \"Radians a second.\" }),\n"
    "  },\n"
    "\n"
    "  on_start = function(self)\n"
    "  end,\n"
    "\n"
    "  on_update = function(self, dt)\n"
    "    self.entity:rotate(tarn.up, self.speed * dt)\n"
    "  end,\n"
    "}\n",

    "-- A type of data asset. Read one with tarn.data(path).\n"
    "return {\n"
    "  data = true,\n"
    "  fields = {\n"
    "    title = \"\",\n"
    "    value = 1.0,\n"
    "  },\n"
    "}\n",

    "-- Other scripts get this table from require.\n"
    "local module = {}\n"
    "\n"
    "function module.double(value)\n"
    "  return 2 * value\n"
    "end\n"
    "\n"
    "return module\n",

    "---@type Script\n"
    "return {\n"
    "  -- Shown in the inspector, and saved with the scene. For example: speed = 2.0\n"
    "  fields = {},\n"
    "\n"
    "  on_start = function(self)\n"
    "  end,\n"
    "\n"
    "  on_update = function(self, dt)\n"
    "  end,\n"
    "}\n",
};

static const char *const typescript_templates[] = {
    "export default tarn.script({\n"
    "  // Shown in the inspector, and saved with the scene.\n"
    "  fields: {\n"
    "    speed: tarn.field.number(1, { help: \"Radians a second.\" }),\n"
    "  },\n"
    "\n"
    "  on_start() {},\n"
    "\n"
    "  on_update(dt) {\n"
    "    this.entity.rotate(tarn.up, this.speed * dt);\n"
    "  },\n"
    "});\n",

    "// A type of data asset. Read one with tarn.data(path).\n"
    "export default tarn.script({\n"
    "  data: true,\n"
    "  fields: {\n"
    "    title: \"\",\n"
    "    value: 1,\n"
    "  },\n"
    "});\n",

    "// Other scripts import this.\n"
    "export function double(value: number): number {\n"
    "  return 2 * value;\n"
    "}\n",

    "export default tarn.script({\n"
    "  // Shown in the inspector, and saved with the scene. For example: speed: 2\n"
    "  fields: {},\n"
    "\n"
    "  on_start() {},\n"
    "\n"
    "  on_update(dt) {},\n"
    "});\n",
};

static const char language_server_settings[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.5\",\n"
    "  \"runtime.path\": [\"scripts/?.lua\", \"tests/?.lua\"],\n"
    "  \"runtime.builtin\": {\"os\": \"disable\", \"io\": \"disable\", \"debug\": \"disable\"},\n"
    "  \"workspace.library\": [\"" TARN_DEFINITIONS_FOLDER "\"]\n"
    "}\n";

static bool create_from(TarnCall *call, const char *path, const char *template) {
    TarnBuffer text = {0};
    tarn_buffer_append_text(&text, template);
    bool created = tarn_step_create_file(call->editor, path, &text, call->error);
    tarn_buffer_free(&text);
    return created;
}

static const char *new_script_path(TarnCall *call) {
    const char *written = tarn_call_string(call, "path", "");
    bool is_within = written[0] == '/' || tarn_text_starts_with(written, TARN_SCRIPT_FOLDER "/");
    written = tarn_arena_format(&call->arena, "%s%s%s", is_within ? "" : TARN_SCRIPT_FOLDER "/", written,
                                tarn_path_extension(written)[0] ? "" : ".lua");
    const char *path = tarn_path_inside(&call->arena, tarn_editor_directory(call->editor), written);
    if (!path || !tarn_path_is_within(path, TARN_SCRIPT_FOLDER) ||
        !(tarn_text_ends_with(path, ".lua") || tarn_text_ends_with(path, ".ts"))) {
        tarn_call_reject(call, "\"%.200s\" must be a .lua or .ts file in the project's " TARN_SCRIPT_FOLDER "/ folder",
                         written);
        return NULL;
    }
    return tarn_call_new_asset_path(call, path);
}

static bool create_script(TarnCall *call) {
    const char *path = new_script_path(call);
    if (!path) {
        return false;
    }
    const char *file = tarn_path_name(path);
    const char *name = tarn_arena_copy(&call->arena, file, strlen(file) - strlen(tarn_path_extension(file)));
    int template = tarn_call_option(call, "template", 0);
    bool is_module = tarn_text_equal(template_names[template], "module");
    if (!is_module && !tarn_script_check_name(name, call->error)) {
        return tarn_call_reject(call, NULL);
    }
    if (!is_module && (tarn_component_find(name) || tarn_script_by_name(name))) {
        return tarn_fail(call->error, "there is already a component or data type named %s", name);
    }
    bool is_typescript = tarn_text_ends_with(path, ".ts");
    bool has_settings = is_typescript || tarn_project_file_kind(tarn_editor_asset_database(call->editor),
                                                                LANGUAGE_SERVER_FILE) != TARN_FILE_MISSING;
    if (!create_from(call, path, (is_typescript ? typescript_templates : templates)[template]) ||
        (!has_settings && !create_from(call, LANGUAGE_SERVER_FILE, language_server_settings))) {
        return false;
    }
    tarn_editor_update_scripts(call->editor, NULL, NULL);
    tarn_call_write_asset(call, path);
    tarn_json_write_string(call->result, "name", name);
    return true;
}

TARN_COMMAND(
    create_script, .name = "script.create", .title = "New Script",
    .help = "Writes a new script from a template. Gives \"id\", \"path\", and the \"name\" that component.add takes.",
    .flags = TARN_COMMAND_UNDOABLE,
    .parameters = {
        TARN_REQUIRED("path", STRING, "Such as \"scripts/Door.lua\", or just \"Door\"; \"Door.ts\" for TypeScript."),
        TARN_PARAMETER(
            "template", STRING,
            "A component that turns, by default; a type of data asset; a module; or a component with no fields.",
            .options = template_names)});

// A file that has never compiled is no script yet, so these are listed apart.
static void write_type_errors(TarnCall *call) {
    const TarnBuild *build = tarn_builder_latest(tarn_typescript_builder(tarn_editor_typescript(call->editor)));
    tarn_json_begin_array(call->result, "typescript_errors");
    for (uint32_t i = 0; build && i < build->diagnostics.count; i++) {
        if (build->diagnostics.items[i].severity == TARN_LOG_ERROR) {
            tarn_json_write_string(call->result, NULL, build->diagnostics.items[i].message);
        }
    }
    tarn_json_end_array(call->result);
}

static bool list_scripts(TarnCall *call) {
    static const char *const roles[] = {"module", "component", "data"};
    uint32_t begin;
    uint32_t end;
    if (!tarn_call_page(call, tarn_script_count(), &begin, &end)) {
        return false;
    }
    uint32_t problem_count;
    const TarnScriptProblem *problems = tarn_script_problems(&problem_count);
    tarn_json_begin_array(call->result, "scripts");
    for (uint32_t i = begin; i < end; i++) {
        const TarnScript *script = tarn_script_at(i);
        tarn_json_begin_object(call->result, NULL);
        tarn_json_write_string(call->result, "path", script->source.path);
        tarn_json_write_string(call->result, "role", script->has_loaded ? roles[script->role] : NULL);
        tarn_json_write_string(call->result, "name", script->component ? script->component->type.name : script->module);
        tarn_json_begin_array(call->result, "problems");
        for (uint32_t j = 0; j < problem_count; j++) {
            if (tarn_text_equal(problems[j].path, script->source.path)) {
                tarn_json_write_string(call->result, NULL, problems[j].message);
            }
        }
        tarn_json_end_array(call->result);
        tarn_json_end_object(call->result);
    }
    tarn_json_end_array(call->result);
    write_type_errors(call);
    return true;
}

TARN_COMMAND(list_scripts, .name = "script.list", .title = "List Scripts",
             .help = "Gives the \"scripts\", each with its path, role, name, and the problems that keep it from "
                     "loading; and any \"typescript_errors\".",
             .flags = TARN_COMMAND_READ_ONLY, .parameters = {TARN_PAGING_PARAMETERS});

static bool give_reference(TarnCall *call) {
    TarnBuffer text = {0};
    tarn_script_reference_write(&text);
    tarn_json_write_string(call->result, "text", text.data);
    tarn_buffer_free(&text);
    return true;
}

TARN_COMMAND(give_reference, .name = "script.reference", .title = "Script API",
             .help = "Gives every callback and function that scripts have, as Markdown \"text\".",
             .flags = TARN_COMMAND_READ_ONLY);

// Takes the value. With no old document it makes the file.
static bool store_data(TarnCall *call, const char *path, const TarnStruct *type, void *value, const TarnJson *old) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    void *before = tarn_struct_new(type, value);
    bool stored = tarn_struct_read(&(TarnValueReader){.assets = assets, .strict = true}, type, value,
                                   tarn_call_json(call, "fields"), call->error) ||
                  tarn_call_reject(call, NULL);
    if (stored && (!old || !tarn_struct_equal(type, before, value))) {
        TarnBuffer text = {0};
        tarn_data_write(&text, assets, type, value, old);
        stored = (old ? tarn_step_rewrite : tarn_step_create_file)(call->editor, path, &text, call->error);
        tarn_buffer_free(&text);
    }
    tarn_json_begin_object(call->result, "fields");
    tarn_struct_write(&(TarnValueWriter){call->result, assets}, type, value, NULL, NULL);
    tarn_json_end_object(call->result);
    tarn_struct_delete(type, before);
    tarn_struct_delete(type, value);
    return stored;
}

static bool create_data(TarnCall *call) {
    const char *path = tarn_call_new_asset_path(call, tarn_call_string(call, "path", ""));
    const TarnStruct *type = path ? tarn_data_type_lookup(tarn_call_string(call, "type", ""), call->error) : NULL;
    if (!type) {
        return tarn_call_reject(call, NULL);
    }
    if (!tarn_text_ends_with(path, TARN_DATA_ENDING)) {
        return tarn_call_reject(call, "the path of a data asset ends with " TARN_DATA_ENDING);
    }
    bool created = store_data(call, path, type, tarn_struct_new(type, NULL), NULL);
    tarn_call_write_asset(call, path);
    return created;
}

TARN_COMMAND(create_data, .name = "asset.create_data", .title = "New Data Asset",
             .help = "Makes a data asset of a type that a script declares with data = true. asset.set changes it. "
                     "Gives \"id\", \"path\" and \"fields\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("path", STRING, "Such as \"assets/sword.data.json\"."),
                            TARN_REQUIRED("type", STRING, "The name of the script."),
                            TARN_PARAMETER("fields", OBJECT, "Any subset of its fields.")});

bool tarn_call_set_data(TarnCall *call, const char *path) {
    TarnJsonDocument document;
    if (!tarn_json_parse_file(&document, tarn_path_join(&call->arena, tarn_editor_directory(call->editor), path),
                              call->error)) {
        return false;
    }
    const TarnStruct *type = NULL;
    void *value = tarn_data_read(&document, tarn_editor_assets(call->editor), &type, call->error);
    bool stored = value && store_data(call, path, type, value, document.root);
    tarn_json_free(&document);
    return stored;
}
