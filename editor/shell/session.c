// What a project remembers of the editor: the scene, the selection, the layout and the tools' settings.
#include "command/set_aside.h"
#include "core/hash.h"
#include "core/path.h"
#include "core/platform.h"
#include "ecs/migration.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "shell/shell_local.h"

#include <tarn/hierarchy.h>

#define SESSION_FILE ".tarn/editor.json"
#define SESSION_VERSION 1

static const TarnJson *saved(const TarnShell *shell, const char *key) {
    return tarn_json_member(shell->session.root, key);
}

static void read_session_file(TarnShell *shell) {
    TarnArena arena = {0};
    const char *path = tarn_path_join(&arena, tarn_editor_directory(shell->editor), SESSION_FILE);
    TarnError error;
    TarnJsonDocument document;
    if (tarn_file_info(path).kind != TARN_FILE_MISSING) {
        bool parsed = tarn_json_parse_file(&document, path, &error);
        document.root =
            parsed ? tarn_document_upgrade(&document, "editor", SESSION_VERSION, &document.arena, &error) : NULL;
        if (document.root) {
            shell->session = document;
        } else {
            tarn_log(TARN_LOG_WARNING, "%s (the editor starts with its default layout)", error.message);
            if (parsed) {
                tarn_json_free(&document);
            }
        }
    }
    tarn_arena_free(&arena);
}

static void load_tools(TarnShell *shell) {
    TarnError error;
    bool has_layout = saved(shell, "layout") && tarn_dock_read(shell->dock, saved(shell, "layout"), &error);
    if (!has_layout) {
        if (saved(shell, "layout")) {
            tarn_log(TARN_LOG_WARNING, "%s: %s (the layout is reset)", SESSION_FILE, error.message);
        }
        tarn_shell_reset_layout(shell);
    }
    for (uint32_t position = 0; position < tarn_tool_count(); position++) {
        TarnToolContext *context = &shell->tools[position].context;
        const TarnTool *tool = context->tool;
        const TarnJson *settings = tarn_json_member(saved(shell, "tools"), tool->name);
        TarnValueReader reader = {.document = &shell->session, .assets = tarn_editor_assets(shell->editor)};
        if (!settings && has_layout && (!tool->starts_closed || tool->place != TARN_PLACE_FLOATING)) {
            // The tool is newer than the layout. The dock remembers the place of one that is closed.
            tarn_shell_place_tool(shell, tool);
            if (tool->starts_closed) {
                tarn_dock_close(shell->dock, tool->name);
            }
        } else if (settings && tool->settings &&
                   !tarn_struct_read(&reader, tool->settings, context->settings, settings, &error)) {
            tarn_log(TARN_LOG_WARNING, "%s (the tool's settings are reset)", error.message);
            tarn_struct_assign(tool->settings, context->settings, tarn_struct_defaults(tool->settings));
        }
    }
}

static int32_t saved_size(const TarnJson *window, const char *key) {
    double size = tarn_json_number(tarn_json_member(window, key), 0);
    return size > 0 && size <= TARN_TARGET_LIMIT ? (int32_t)size : 0;
}

void tarn_shell_load_session(TarnShell *shell) {
    read_session_file(shell);
    load_tools(shell);
    const TarnJson *window = saved(shell, "window");
    shell->placement = (TarnWindowPlacement){saved_size(window, "width"), saved_size(window, "height"),
                                             tarn_json_bool(tarn_json_member(window, "maximized"), false)};
    shell->play_from_start = tarn_json_bool(saved(shell, "play_from_start"), false);
    tarn_buffer_append_text(&shell->build.folder, tarn_json_string(saved(shell, "build_folder"), "build"));
}

static void write_tools(TarnShell *shell, TarnJsonWriter *writer) {
    tarn_json_begin_object(writer, "tools");
    for (uint32_t position = 0; position < tarn_tool_count(); position++) {
        const TarnToolContext *context = &shell->tools[position].context;
        const TarnStruct *type = context->tool->settings;
        tarn_json_begin_object(writer, context->tool->name);
        if (type) {
            tarn_struct_write(&(TarnValueWriter){writer, tarn_editor_assets(shell->editor)}, type, context->settings,
                              tarn_struct_defaults(type), NULL);
        }
        tarn_json_end_object(writer);
    }
    // A C program's editor may have tools that this one lacks.
    const TarnJson *earlier = saved(shell, "tools");
    TARN_JSON_EACH(settings, earlier) {
        if (settings->key && !tarn_tool_find(settings->key)) {
            tarn_json_write_value(writer, settings->key, settings);
        }
    }
    tarn_json_end_object(writer);
}

static void write_session(TarnShell *shell, TarnJsonWriter *writer) {
    tarn_json_begin_object(writer, NULL);
    tarn_json_write_integer(writer, "version", SESSION_VERSION);
    bool in_prefab = tarn_editor_aside_count(shell->editor) > 0;
    tarn_json_write_string(
        writer, "scene", in_prefab ? tarn_editor_aside_path(shell->editor, 0) : tarn_editor_scene_path(shell->editor));
    tarn_json_begin_array(writer, "selection");
    uint32_t count = 0;
    const TarnEntity *selection = tarn_editor_selection(shell->editor, &count);
    for (uint32_t index = 0; index < count; index++) {
        tarn_json_write_id(writer, NULL, tarn_entity_id(tarn_editor_world(shell->editor), selection[index]));
    }
    tarn_json_end_array(writer);
    tarn_json_begin_object(writer, "window");
    tarn_json_write_integer(writer, "width", shell->placement.width);
    tarn_json_write_integer(writer, "height", shell->placement.height);
    tarn_json_write_bool(writer, "maximized", shell->placement.maximized);
    tarn_json_end_object(writer);
    tarn_json_write_bool(writer, "play_from_start", shell->play_from_start);
    tarn_json_write_string(writer, "build_folder", tarn_buffer_text(&shell->build.folder));
    write_tools(shell, writer);
    tarn_dock_write(shell->dock, writer, "layout");
    tarn_json_end_object(writer);
}

void tarn_shell_save_session(TarnShell *shell) {
    // Behind the Hub the project counts as closed, and a folder that has gone must not come back for this.
    const char *directory = tarn_editor_directory(shell->editor);
    if (shell->hub || tarn_file_info(directory).kind != TARN_FILE_DIRECTORY) {
        return;
    }
    TarnJsonWriter writer = {.pretty = true};
    write_session(shell, &writer);
    TarnId hash = tarn_hash_bytes(writer.text.data, writer.text.size);
    if (tarn_id_equal(hash, shell->saved_session)) {
        tarn_buffer_free(&writer.text);
        return;
    }
    shell->saved_session = hash;
    TarnArena arena = {0};
    TarnError error;
    const char *file = tarn_path_join(&arena, directory, SESSION_FILE);
    // Opening a newer one has warned of it.
    if (tarn_document_may_replace(file, SESSION_FILE, SESSION_VERSION, NULL) &&
        !tarn_file_save_unsynced(file, writer.text.data, writer.text.size, &error)) {
        tarn_log(TARN_LOG_WARNING, "the editor's layout is not kept: %s", error.message);
    }
    tarn_arena_free(&arena);
    TarnJsonDocument written;
    if (tarn_json_parse_buffer(&written, SESSION_FILE, &writer.text, NULL)) {
        if (shell->session.root) {
            tarn_json_free(&shell->session);
        }
        shell->session = written;
    }
}

static void restore_selection(TarnShell *shell) {
    const TarnWorld *world = tarn_editor_world(shell->editor);
    const TarnJson *ids = saved(shell, "selection");
    TarnRequest request = tarn_request_begin(shell->editor, "selection.set");
    tarn_json_begin_array(&request.parameters, "entities");
    TARN_JSON_EACH(item, ids) {
        TarnId id;
        if (tarn_id_parse(tarn_json_string(item, ""), &id) &&
            tarn_entity_is_alive(world, tarn_entity_by_id(world, id))) {
            tarn_json_write_id(&request.parameters, NULL, id);
        }
    }
    tarn_json_end_array(&request.parameters);
    tarn_request_send(&request, NULL);
}

bool tarn_shell_restore_scene(TarnShell *shell) {
    const char *scene = tarn_json_string(saved(shell, "scene"), NULL);
    if (!scene) {
        return false;
    }
    if (!tarn_text_equal(scene, tarn_editor_scene_path(shell->editor))) {
        TarnArena arena = {0};
        const char *path = tarn_path_join(&arena, tarn_editor_directory(shell->editor), scene);
        bool exists = tarn_file_info(path).kind == TARN_FILE_REGULAR;
        tarn_arena_free(&arena);
        if (!exists || !tarn_shell_send_text(shell, "scene.open", "path", scene)) {
            return false;
        }
    }
    restore_selection(shell);
    return true;
}

static bool restore_session(TarnCall *call) {
    if (tarn_editor_is_modified(call->editor)) {
        return tarn_fail(call->error, "the open scene has unsaved edits: save it first");
    }
    tarn_json_write_bool(call->result, "restored", tarn_shell_restore_scene(tarn_shell(call->editor)));
    return true;
}

TARN_COMMAND(restore_session, .name = "window.restore_scene", .title = "Restore Last Scene",
             .help = "Opens the scene that the editor's UI last showed, with its selection, as the window does at its "
                     "start. Gives whether it was \"restored\".");
