// The Edit menu, and the commands that reach the clipboard.
#include "command/history.h"
#include "shell/action.h"

static bool can_undo(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return tarn_history_can_undo(editor);
}

static bool can_redo(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return tarn_history_can_redo(editor);
}

// The action's value is where its step lies from the history's position.
static const char *step_label(const TarnAction *action, TarnEditor *editor) {
    if (!action->available(action, editor)) {
        return action->title;
    }
    const char *step = tarn_history_title(editor, tarn_history_position(editor) + (uint32_t)action->value);
    return tarn_ui_format(tarn_shell_ui(tarn_shell(editor)), "%s %s", action->title, step);
}

TARN_ACTION(undo, .name = "edit.undo", .title = "Undo", .icon = TARN_ICON_UNDO, .menu = "Edit", .order = 0,
            .shortcut = "Ctrl+Z", .repeats = true, .command = "edit.undo", .available = can_undo, .label = step_label,
            .value = -1);
TARN_ACTION(redo, .name = "edit.redo", .title = "Redo", .icon = TARN_ICON_REDO, .menu = "Edit", .order = 10,
            .shortcut = "Ctrl+Shift+Z", .second_shortcut = "Ctrl+Y", .repeats = true, .command = "edit.redo",
            .available = can_redo, .label = step_label);

static bool copy(TarnCall *call) {
    TarnJsonWriter answer = {0};
    TarnJsonDocument result;
    call->status = tarn_editor_execute(call->editor, "entity.copy", call->parameters, &answer, NULL, call->error);
    bool copied =
        call->status == TARN_STATUS_OK && tarn_json_parse_buffer(&result, "entity.copy", &answer.text, call->error);
    if (copied) {
        tarn_ui_set_clipboard(tarn_shell_ui(tarn_shell(call->editor)),
                              tarn_json_string(tarn_json_member(result.root, "text"), ""));
        tarn_json_free(&result);
    }
    tarn_buffer_free(&answer.text);
    return copied;
}

TARN_COMMAND(copy, .name = "clipboard.copy", .title = "Copy", .help = "Puts the text of entity.copy on the clipboard.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "With their subtrees.")});
TARN_ACTION(copy, .name = "edit.copy", .title = "Copy", .icon = TARN_ICON_COPY, .menu = "Edit", .order = 110,
            .shortcut = "Ctrl+C", .command = "clipboard.copy", .on_selection = true);

static bool cut(TarnCall *call) {
    return copy(call) && tarn_editor_execute(call->editor, "entity.delete", call->parameters, NULL, NULL,
                                             call->error) == TARN_STATUS_OK;
}

TARN_COMMAND(cut, .name = "clipboard.cut", .title = "Cut", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Copies entities to the clipboard, and deletes them.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "With their subtrees.")});
TARN_ACTION(cut, .name = "edit.cut", .title = "Cut", .menu = "Edit", .order = 100, .shortcut = "Ctrl+X",
            .command = "clipboard.cut", .on_selection = true);

static bool paste(TarnCall *call) {
    const char *text = tarn_ui_clipboard(tarn_shell_ui(tarn_shell(call->editor)));
    if (!text || !text[0]) {
        return tarn_fail(call->error, "the clipboard is empty: copy some entities first");
    }
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    tarn_json_write_string(&parameters, "text", text);
    TARN_JSON_EACH(member, call->parameters) {
        tarn_json_write_value(&parameters, member->key, member);
    }
    tarn_json_end_object(&parameters);
    TarnJsonDocument result;
    bool pasted = tarn_editor_execute_text(call->editor, "entity.paste", parameters.text.data, &result, call->error) ==
                  TARN_STATUS_OK;
    tarn_buffer_free(&parameters.text);
    if (!pasted) {
        return tarn_fail_within(call->error, "the clipboard cannot be pasted");
    }
    TARN_JSON_EACH(member, result.root) {
        tarn_json_write_value(call->result, member->key, member);
    }
    tarn_json_free(&result);
    return true;
}

static void select_result(const TarnAction *action, TarnEditor *editor, const TarnJson *result) {
    (void)action;
    TarnRequest request = tarn_request_begin(editor, "selection.set");
    tarn_json_write_value(&request.parameters, "entities", tarn_json_member(result, "entities"));
    tarn_shell_send(&request, NULL);
}

TARN_COMMAND(paste, .name = "clipboard.paste", .title = "Paste", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Runs entity.paste on the clipboard's text, and gives the new \"entities\".",
             .parameters = {TARN_PARAMETER("parent", ENTITY, "By default, the root.")});
TARN_ACTION(paste, .name = "edit.paste", .title = "Paste", .icon = TARN_ICON_PASTE, .menu = "Edit", .order = 120,
            .shortcut = "Ctrl+V", .command = "clipboard.paste", .done = select_result);

static bool has_selection(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    uint32_t count = 0;
    tarn_editor_selection(editor, &count);
    return count > 0;
}

static void add_active_as_parent(const TarnAction *action, TarnRequest *request) {
    (void)action;
    uint32_t count = 0;
    const TarnEntity *selection = tarn_editor_selection(request->editor, &count);
    if (count > 0) {
        tarn_request_entity(request, "parent", selection[count - 1]);
    }
}

TARN_ACTION(paste_as_child, .name = "edit.paste_as_child", .title = "Paste as Child", .menu = "Edit", .order = 130,
            .shortcut = "Ctrl+Shift+V", .command = "clipboard.paste", .add_parameters = add_active_as_parent,
            .available = has_selection, .done = select_result);
TARN_ACTION(duplicate, .name = "edit.duplicate", .title = "Duplicate", .icon = TARN_ICON_DUPLICATE, .menu = "Edit",
            .order = 200, .shortcut = "Ctrl+D", .command = "entity.duplicate", .on_selection = true,
            .done = select_result);
TARN_ACTION(delete, .name = "edit.delete", .title = "Delete", .icon = TARN_ICON_TRASH, .menu = "Edit", .order = 210,
            .shortcut = "Delete", .command = "entity.delete", .on_selection = true);
TARN_ACTION(select_all, .name = "edit.select_all", .title = "Select All", .menu = "Edit", .order = 300,
            .shortcut = "Ctrl+A", .command = "selection.all");
TARN_ACTION(deselect, .name = "edit.deselect", .title = "Select None", .menu = "Edit", .order = 310,
            .shortcut = "Ctrl+Shift+A", .command = "selection.set", .parameters = "{'entities': []}",
            .available = has_selection);
