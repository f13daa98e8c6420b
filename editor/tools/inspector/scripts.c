// From an entity to its code: making a script for the selection, and opening one.
#include "script/scripts.h"
#include "command/history.h"
#include "shell/code_editor.h"
#include "tools/inspector/inspector.h"

#define POPUP "new_script"
#define POPUP_WIDTH 280.0f

void tarn_inspector_script_items(const TarnInspector *inspector, const TarnComponent *component) {
    const TarnScript *script = tarn_script_by_name(component->type.name);
    if (script &&
        tarn_ui_menu_item(inspector->context->ui, "edit", "Edit Script", (TarnUiMenuItem){.icon = TARN_ICON_SCRIPT})) {
        tarn_shell_open_code(inspector->context->editor, script->source.path, 0);
    }
}

static bool add_new_script(TarnInspector *inspector, const char *file) {
    const TarnToolContext *context = inspector->context;
    TarnEditor *editor = context->editor;
    TarnJsonDocument script;
    tarn_gesture_begin(editor, "New Script");
    TarnRequest request = tarn_request_begin(editor, "script.create");
    tarn_json_write_string(&request.parameters, "path", file);
    // The scene would keep the value of an example's field after the user had deleted it.
    tarn_json_write_string(&request.parameters, "template", "blank");
    if (!tarn_shell_send(&request, &script)) {
        tarn_gesture_cancel(editor);
        return false;
    }
    request = tarn_request_begin(editor, "component.add");
    tarn_request_selection(&request);
    inspector->added = tarn_text_intern(tarn_json_string(tarn_json_member(script.root, "name"), ""));
    tarn_json_write_string(&request.parameters, "type", inspector->added);
    tarn_shell_send(&request, NULL);
    tarn_gesture_end(editor);
    if (tarn_shell_has_window(context->shell)) {
        tarn_shell_open_code(editor, tarn_json_string(tarn_json_member(script.root, "path"), ""), 0);
    }
    tarn_json_free(&script);
    return true;
}

void tarn_inspector_draw_new_script(TarnInspector *inspector, bool opens) {
    TarnUi *ui = inspector->context->ui;
    TarnBuffer *name = &inspector->script_name;
    if (opens) {
        tarn_buffer_resize(name, 0);
        tarn_ui_open_popup(ui, POPUP, TARN_UI_AT_POINTER);
    }
    tarn_ui_next_width(ui, POPUP_WIDTH);
    if (!tarn_ui_begin_popup(ui, POPUP)) {
        return;
    }
    if (tarn_ui_popup_appearing(ui)) {
        tarn_ui_focus(ui, "name");
    }
    TarnUiTextOptions options = {.placeholder = "Door, or Door.ts for TypeScript"};
    bool wanted = tarn_ui_text_buffer(ui, "name", name, options).entered;
    tarn_ui_next_width(ui, TARN_UI_FILL);
    tarn_ui_next_enabled(ui, name->size > 0);
    wanted |= tarn_ui_button(ui, "create", "Create and Add");
    if (wanted && name->size > 0 && add_new_script(inspector, tarn_buffer_text(name))) {
        tarn_ui_close_popup(ui);
    }
    tarn_ui_end_popup(ui);
}
