// The list of parameters. In Play it shows and sets the values of the watched entity.
#include "tools/animator/local.h"

#include "ecs/value.h"
#include "ecs/value_json.h"

static const char *const type_names[] = {"number", "bool", "trigger"};

bool tarn_animator_choose_parameter(AnimatorEditor *editor, const char *id, TarnString *name, bool optional) {
    TarnUi *ui = editor->context->ui;
    if (!tarn_ui_begin_combo(ui, id, tarn_string_get(*name)[0] ? name->text : "None", TARN_ICON_NONE)) {
        return false;
    }
    const char *chosen = optional && tarn_ui_menu_item(ui, "none", "None", (TarnUiMenuItem){0}) ? "" : NULL;
    for (uint32_t i = 0; i < editor->controller->parameters.count; i++) {
        const TarnAnimatorParameter *parameter = &editor->controller->parameters.items[i];
        const char *label = tarn_string_get(parameter->name);
        chosen = tarn_ui_menu_item(ui, tarn_ui_format(ui, "%u", i), label,
                                   (TarnUiMenuItem){.shortcut = type_names[parameter->type]})
                     ? label
                     : chosen;
    }
    tarn_ui_end_popup(ui);
    if (chosen) {
        tarn_string_set(name, chosen);
    }
    return chosen != NULL;
}

void tarn_animator_set_live(AnimatorEditor *editor, const char *parameter, float value) {
    TarnEditor *owner = editor->context->editor;
    uint32_t index = tarn_controller_parameter(editor->controller, parameter, NULL);
    if (index == TARN_NO_INDEX) {
        return;
    }
    const TarnStruct *type = &TARN_ID(TarnAnimator)->type;
    TarnAnimator *animator = tarn_struct_new(type, tarn_get(tarn_editor_world(owner), editor->watched, TarnAnimator));
    *tarn_animator_value(animator, editor->controller, index) = value;
    TarnRequest request = tarn_request_begin(owner, "component.set");
    tarn_request_entities(&request, "entities", &editor->watched, 1);
    tarn_json_write_string(&request.parameters, "type", type->name);
    tarn_json_begin_object(&request.parameters, "fields");
    tarn_field_write(&(TarnValueWriter){.json = &request.parameters}, "parameters",
                     tarn_struct_field(type, "parameters"), &animator->parameters);
    tarn_json_end_object(&request.parameters);
    tarn_struct_delete(type, animator);
    tarn_shell_send(&request, NULL);
}

static void draw_value(AnimatorEditor *editor, TarnAnimatorParameter *parameter) {
    TarnUi *ui = editor->context->ui;
    const char *name = tarn_string_get(parameter->name);
    float value = parameter->value;
    bool is_live = !tarn_entity_is_null(editor->watched) &&
                   tarn_animator_get(tarn_editor_world(editor->context->editor), editor->watched, name, &value, NULL);
    bool on = value != 0;
    TarnUiEdit edit = {0};
    tarn_ui_next_width(ui, 54);
    if (parameter->type == TARN_ANIMATOR_NUMBER) {
        edit = tarn_ui_float(ui, "value", &value, (TarnUiNumberOptions){.step = 0.02});
    } else if (parameter->type == TARN_ANIMATOR_BOOL) {
        edit = tarn_ui_checkbox(ui, "value", NULL, &on);
        value = on;
    } else {
        tarn_ui_next_enabled(ui, is_live);
        edit.changed = tarn_ui_styled_button(
            ui, "value", "Fire", (TarnUiButtonStyle){.toggle = true, .on = on, .tooltip = "Sets the trigger, in Play"});
        value = 1;
    }
    if (is_live && edit.changed) {
        tarn_animator_set_live(editor, name, value);
    } else if (!is_live) {
        parameter->value = edit.changed ? value : parameter->value;
        tarn_tool_apply(editor->context, edit, "Set Parameter");
    }
}

// Returns whether to delete it.
static bool draw_parameter(AnimatorEditor *editor, uint32_t index) {
    TarnUi *ui = editor->context->ui;
    const char *name = tarn_string_get(editor->controller->parameters.items[index].name);
    tarn_ui_push_index(ui, index);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 3);
    if (editor->new_parameter == index + 1) {
        tarn_ui_focus(ui, "name");
        editor->new_parameter = 0;
    }
    if (tarn_ui_text_field(ui, "name", &name, (TarnUiTextOptions){0}).committed && name[0]) {
        tarn_controller_rename_parameter(editor->controller, index, name);
        apply_now(editor, "Rename Parameter");
    }
    draw_value(editor, &editor->controller->parameters.items[index]);
    bool deletes = tarn_ui_icon_button(ui, "delete", TARN_ICON_CLOSE, "Delete it, with the conditions on it");
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
    return deletes;
}

void tarn_animator_draw_parameters(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    tarn_ui_begin_row(ui);
    tarn_ui_styled_label(ui, "title", "Parameters", (TarnUiLabel){.role = TARN_UI_STRONG});
    tarn_ui_space(ui, TARN_UI_FILL);
    if (tarn_ui_icon_button(ui, "add", TARN_ICON_PLUS, "Add a parameter")) {
        tarn_ui_open_popup(ui, "types", TARN_UI_BELOW_LAST);
    }
    if (tarn_ui_begin_popup(ui, "types")) {
        for (TarnAnimatorParameterType type = 0; type < TARN_COUNT(type_names); type++) {
            if (tarn_ui_menu_item(ui, type_names[type], tarn_title_of_name(tarn_ui_arena(ui), type_names[type]),
                                  (TarnUiMenuItem){0})) {
                tarn_controller_add_parameter(editor->controller, type_names[type])->type = type;
                editor->new_parameter = apply_now(editor, "Add Parameter") ? editor->controller->parameters.count : 0;
            }
        }
        tarn_ui_end_popup(ui);
    }
    tarn_ui_end_row(ui);
    for (uint32_t i = 0; i < editor->controller->parameters.count; i++) {
        if (draw_parameter(editor, i)) {
            tarn_controller_delete_parameter(editor->controller, i);
            editor->transition = TARN_NO_INDEX;
            apply_now(editor, "Delete Parameter");
            break;
        }
    }
}
