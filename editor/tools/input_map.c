#include "tools/input_map.h"

#include "ecs/value.h"
#include "ecs/value_json.h"
#include "input/controls.h"
#include "project/project.h"

// Each function that draws returns whether it has finished a change to the draft.

static const char *choose_control(TarnUi *ui, const char *id, const char *shown, TarnIcon icon) {
    if (!tarn_ui_begin_combo(ui, id, shown, icon)) {
        return NULL;
    }
    TarnUiChoice *choices = TARN_ARENA_NEW(tarn_ui_arena(ui), TarnUiChoice, TARN_CONTROL_COUNT);
    uint32_t count = 0;
    for (uint32_t control = 0; control < TARN_CONTROL_COUNT; control++) {
        const char *name = tarn_control_name(control);
        if (name) {
            choices[count++] = (TarnUiChoice){.label = name, .current = tarn_text_equal(name, shown)};
        }
    }
    int32_t chosen = tarn_ui_chooser(ui, choices, count, "Key, mouse or gamepad");
    tarn_ui_end_popup(ui);
    return chosen >= 0 ? choices[chosen].label : NULL;
}

static bool draw_binding(TarnUi *ui, TarnActionDescription *action, uint32_t position) {
    TarnBinding *binding = &action->bindings.items[position];
    tarn_ui_push_index(ui, position);
    tarn_ui_begin_property(ui, "control", position == 0 ? "Bindings" : "", "Their values add up.", false);
    const char *name = tarn_string_get(binding->control);
    const char *chosen =
        choose_control(ui, "control", name, tarn_control_find(name, NULL) ? TARN_ICON_NONE : TARN_ICON_WARNING);
    tarn_ui_next_width(ui, 70);
    bool changed =
        tarn_ui_float(ui, "scale", &binding->scale, (TarnUiNumberOptions){.step = 0.01, .prefix = "×"}).committed;
    bool removed = tarn_ui_icon_button(ui, "remove", TARN_ICON_MINUS, "Remove this binding");
    tarn_ui_end_property(ui);
    tarn_ui_pop_id(ui);
    if (chosen || removed) {
        tarn_string_set(&binding->control, removed ? NULL : chosen);
    }
    if (removed) {
        tarn_array_remove(&action->bindings, position);
    }
    return changed || chosen || removed;
}

static bool draw_action(TarnUi *ui, TarnActionDescription *action) {
    const char *name = tarn_string_get(action->name);
    tarn_ui_begin_property(ui, "name", "Name", tarn_struct_field(&tarn_action_description_type, "name")->help, false);
    bool changed = tarn_ui_text_field(ui, "name", &name, (TarnUiTextOptions){0}).committed;
    tarn_ui_end_property(ui);
    if (changed) {
        tarn_string_set(&action->name, name);
    }

    const TarnField *field = tarn_struct_field(&tarn_action_description_type, "dead_zone");
    double dead_zone = action->dead_zone;
    tarn_ui_begin_property(ui, "dead_zone", "Dead Zone", field->help, false);
    changed |= tarn_ui_slider(ui, "dead_zone", &dead_zone, (TarnUiNumberOptions){.max = field->max}).committed;
    tarn_ui_end_property(ui);
    action->dead_zone = (float)dead_zone;

    for (uint32_t i = 0; i < action->bindings.count; i++) {
        changed |= draw_binding(ui, action, i);
    }
    tarn_ui_begin_property(ui, "add", action->bindings.count == 0 ? "Bindings" : "", NULL, false);
    const char *added = choose_control(ui, "add", "Add a binding", TARN_ICON_PLUS);
    tarn_ui_end_property(ui);
    if (added) {
        tarn_array_push(&action->bindings, (TarnBinding){{tarn_text_copy(added)}, 1});
    }
    return changed || added;
}

static bool has_action(const TarnInputMap *map, const char *name) {
    for (uint32_t i = 0; i < map->actions.count; i++) {
        if (tarn_text_equal(map->actions.items[i].name.text, name)) {
            return true;
        }
    }
    return false;
}

static void add_action(TarnUi *ui, TarnInputMap *map) {
    const char *name = "action";
    for (uint32_t number = 2; has_action(map, name); number++) {
        name = tarn_ui_format(ui, "action_%u", number);
    }
    TarnActionDescription action = {.dead_zone = TARN_DEFAULT_DEAD_ZONE};
    tarn_string_set(&action.name, name);
    tarn_array_push(&map->actions, action);
}

static bool draw_actions(TarnUi *ui, TarnInputMap *map) {
    bool changed = false;
    uint32_t removed = UINT32_MAX;
    for (uint32_t i = 0; i < map->actions.count; i++) {
        TarnActionDescription *action = &map->actions.items[i];
        const char *id = tarn_ui_format(ui, "%u", i);
        TarnUiSection section = tarn_ui_section(ui, id, tarn_string_get(action->name), NULL,
                                                (TarnUiSectionStyle){.icon = TARN_ICON_KEYBOARD, .removable = true});
        removed = section.remove ? i : removed;
        if (section.open) {
            tarn_ui_push_id(ui, id);
            changed |= draw_action(ui, action);
            tarn_ui_pop_id(ui);
        }
    }
    if (removed < map->actions.count) {
        tarn_struct_release(&tarn_action_description_type, &map->actions.items[removed]);
        tarn_array_remove(&map->actions, removed);
        changed = true;
    }
    tarn_ui_space(ui, 4);
    if (tarn_ui_styled_button(ui, "add", "Add Action", (TarnUiButtonStyle){.icon = TARN_ICON_PLUS})) {
        add_action(ui, map);
        changed = true;
    }
    return changed;
}

void tarn_input_map_draw(TarnToolContext *context, TarnInputMap *draft) {
    const TarnInputMap *saved = &tarn_project_settings(context->editor)->input;
    if (!tarn_ui_is_editing(context->ui) || draft->actions.count != saved->actions.count) {
        tarn_struct_assign(&tarn_input_map_type, draft, saved);
    }
    tarn_ui_push_id(context->ui, "input");
    bool changed = draw_actions(context->ui, draft);
    tarn_ui_pop_id(context->ui);
    if (changed) {
        TarnRequest request = tarn_request_begin(context->editor, "project.set");
        tarn_json_begin_object(&request.parameters, "fields");
        tarn_json_begin_object(&request.parameters, "input");
        tarn_struct_write(&(TarnValueWriter){.json = &request.parameters}, &tarn_input_map_type, draft, NULL, NULL);
        tarn_json_end_object(&request.parameters);
        tarn_json_end_object(&request.parameters);
        tarn_shell_send(&request, NULL);
    }
}
