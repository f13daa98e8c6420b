// Commands for tools, the layout and actions.
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "shell/shell_local.h"

#define TOOL_PARAMETER TARN_REQUIRED("tool", STRING, "A name from tool.list, such as \"inspector\".")

static const TarnTool *named_tool(TarnCall *call) {
    TarnSuggestion suggestion = {.typed = tarn_call_string(call, "tool", "")};
    const TarnTool *tool = tarn_tool_find(suggestion.typed);
    if (!tool) {
        for (uint32_t position = 0; position < tarn_tool_count(); position++) {
            tarn_suggestion_offer(&suggestion, tarn_tool_at(position)->name);
        }
        tarn_call_reject(call, "there is no tool \"%s\"%s", suggestion.typed, suggestion.hint);
    }
    return tool;
}

static void write_tool_state(TarnCall *call, const TarnTool *tool) {
    const TarnDock *dock = tarn_shell(call->editor)->dock;
    tarn_json_write_string(call->result, "name", tool->name);
    tarn_json_write_string(call->result, "title", tool->title);
    tarn_json_write_bool(call->result, "open", tarn_dock_is_open(dock, tool->name));
    tarn_json_write_bool(call->result, "visible", tarn_dock_is_visible(dock, tool->name));
}

static bool list_tools(TarnCall *call) {
    uint32_t begin = 0;
    uint32_t end = 0;
    if (!tarn_call_page(call, tarn_tool_count(), &begin, &end)) {
        return false;
    }
    tarn_json_begin_array(call->result, "tools");
    for (uint32_t position = begin; position < end; position++) {
        tarn_json_begin_object(call->result, NULL);
        write_tool_state(call, tarn_tool_at(position));
        tarn_json_end_object(call->result);
    }
    tarn_json_end_array(call->result);
    return true;
}

TARN_COMMAND(list_tools, .name = "tool.list", .title = "List Tools", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Gives the editor's panels as \"tools\": {name, title, open, visible}.",
             .parameters = {TARN_PAGING_PARAMETERS});

static bool get_tool(TarnCall *call) {
    const TarnTool *tool = named_tool(call);
    if (!tool) {
        return false;
    }
    write_tool_state(call, tool);
    tarn_json_begin_object(call->result, "settings");
    if (tool->settings) {
        TarnValueWriter writer = {call->result, tarn_editor_assets(call->editor)};
        tarn_struct_write(&writer, tool->settings, tarn_tool_context(call->editor, tool)->settings, NULL, NULL);
    }
    tarn_json_end_object(call->result);
    if (tool->settings && tarn_call_bool(call, "schema", false)) {
        tarn_struct_write_schema(call->result, "schema", tool->settings);
    }
    return true;
}

TARN_COMMAND(get_tool, .name = "tool.get", .title = "Get Tool Settings", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Gives a tool's \"settings\", and whether it is \"open\" and \"visible\".",
             .parameters = {TOOL_PARAMETER, TARN_PARAMETER("schema", BOOL, "Also gives the settings' \"schema\".")});

static bool set_tool(TarnCall *call) {
    const TarnTool *tool = named_tool(call);
    if (!tool) {
        return false;
    }
    if (!tool->settings) {
        return tarn_call_reject(call, "the tool \"%s\" has no settings", tool->name);
    }
    void *settings = tarn_tool_context(call->editor, tool)->settings;
    void *changed = tarn_struct_new(tool->settings, settings);
    TarnValueReader reader = {.assets = tarn_editor_assets(call->editor), .world = call->world, .strict = true};
    bool read = tarn_struct_read(&reader, tool->settings, changed, tarn_call_json(call, "settings"), call->error);
    if (read) {
        tarn_struct_assign(tool->settings, settings, changed);
    }
    tarn_struct_delete(tool->settings, changed);
    return read || tarn_call_reject(call, NULL);
}

TARN_COMMAND(set_tool, .name = "tool.set", .title = "Change Tool Settings",
             .help = "Changes a tool's settings. They are kept with the project, and are no undo step.",
             .parameters = {TOOL_PARAMETER, TARN_REQUIRED("settings", OBJECT, "Any of those that tool.get gives.")});

static bool show_tool(TarnCall *call) {
    const TarnTool *tool = named_tool(call);
    if (tool) {
        tarn_tool_show(call->editor, tool);
    }
    return tool != NULL;
}

TARN_COMMAND(show_tool, .name = "tool.show", .title = "Show Tool",
             .help = "Opens a tool's panel, brings it to the front and gives it the focus.",
             .parameters = {TOOL_PARAMETER});

static bool close_tool(TarnCall *call) {
    const TarnTool *tool = named_tool(call);
    if (tool) {
        tarn_dock_close(tarn_shell(call->editor)->dock, tool->name);
    }
    return tool != NULL;
}

TARN_COMMAND(close_tool, .name = "tool.close", .title = "Close Tool", .help = "Closes a tool's panel.",
             .parameters = {TOOL_PARAMETER});

static bool reset_layout(TarnCall *call) {
    tarn_shell_reset_layout(tarn_shell(call->editor));
    return true;
}

TARN_COMMAND(reset_layout, .name = "window.reset_layout", .title = "Reset Layout",
             .help = "Puts every panel back where it started.");
TARN_ACTION(reset_layout, .name = "window.reset_layout", .title = "Reset Layout", .icon = TARN_ICON_RESET,
            .menu = "Window", .order = 900, .command = "window.reset_layout");

static void write_action(TarnCall *call, TarnShell *shell, const TarnAction *action) {
    TarnJsonWriter *result = call->result;
    tarn_json_begin_object(result, NULL);
    tarn_json_write_string(result, "name", action->name);
    tarn_json_write_string(result, "title", action->title);
    tarn_json_write_string(result, "menu", action->menu);
    tarn_json_write_string(result, "command", action->command);
    tarn_json_write_bool(result, "available", tarn_action_is_available(shell, action->name));
    tarn_json_begin_array(result, "keys");
    for (uint32_t slot = 0; slot < TARN_ACTION_KEYS; slot++) {
        TarnUiChord chord = tarn_action_key(shell, action->name, slot);
        if (chord.key) {
            tarn_json_write_string(result, NULL, tarn_ui_chord_text(chord).text);
        }
    }
    tarn_json_end_array(result);
    tarn_json_end_object(result);
}

static bool list_actions(TarnCall *call) {
    uint32_t begin = 0;
    uint32_t end = 0;
    if (!tarn_call_page(call, tarn_action_count(), &begin, &end)) {
        return false;
    }
    tarn_json_begin_array(call->result, "actions");
    for (uint32_t position = begin; position < end; position++) {
        write_action(call, tarn_shell(call->editor), tarn_action_at(position));
    }
    tarn_json_end_array(call->result);
    return true;
}

TARN_COMMAND(list_actions, .name = "action.list", .title = "List Actions", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Gives all that the menus, the palette and the keys offer, as \"actions\": {name, title, menu, "
                     "command, available, keys}.",
             .parameters = {TARN_PAGING_PARAMETERS});
