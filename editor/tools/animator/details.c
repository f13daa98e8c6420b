// The fields of the selected state or transition, or else of the layer.
#include "tools/animator/local.h"

#include "ecs/value.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void heading(TarnUi *ui, const char *id, const char *text) {
    tarn_ui_styled_label(ui, id, text, (TarnUiLabel){.role = TARN_UI_STRONG});
}

static void draw_parameter(AnimatorEditor *editor, const char *id, const char *label, const char *help,
                           TarnString *name) {
    tarn_ui_begin_property(editor->context->ui, id, label, help, false);
    if (tarn_animator_choose_parameter(editor, id, name, true)) {
        apply_now(editor, "Choose Parameter");
    }
    tarn_ui_end_property(editor->context->ui);
}

static const char *title_of(TarnUi *ui, const TarnTransition *transition) {
    return tarn_ui_format(ui, "%s to %s", tarn_string_get(transition->from)[0] ? transition->from.text : "Any State",
                          tarn_string_get(transition->to));
}

// In the order in which they are tried.
static void draw_ways_out(AnimatorEditor *editor, const char *from) {
    TarnUi *ui = editor->context->ui;
    TarnAnimatorLayer *layer = editor->layer;
    uint32_t before = TARN_NO_INDEX;
    for (uint32_t i = 0; i < layer->transitions.count; i++) {
        TarnTransition transition = layer->transitions.items[i];
        if (!tarn_text_equal(tarn_string_get(transition.from), from)) {
            continue;
        }
        if (before == TARN_NO_INDEX) {
            heading(ui, "ways", "Transitions");
        }
        TarnUiItem item = {
            .label = tarn_string_get(transition.to),
            .icon = TARN_ICON_ARROW_RIGHT,
            .detail = transition.conditions.count > 0 ? transition.conditions.items[0].parameter.text : "at the end",
            .buttons = {{before == TARN_NO_INDEX ? NULL : "raise", TARN_ICON_ARROW_UP, "Try it sooner", false}}};
        TarnUiItemEvents events = tarn_ui_item(ui, tarn_ui_format(ui, "ways/%u", i), item);
        if (events.buttons[0]) {
            tarn_array_remove(&layer->transitions, i);
            tarn_array_insert(&layer->transitions, before, transition);
            apply_now(editor, "Reorder Transitions");
        } else if (events.select) {
            tarn_diagram_select(editor, NO_NODE);
            editor->transition = i;
        }
        before = i;
    }
}

static void draw_blend(AnimatorEditor *editor, TarnAnimatorState *state) {
    TarnUi *ui = editor->context->ui;
    draw_parameter(editor, "x_parameter", "X", "The parameter that chooses among the clips.", &state->x_parameter);
    draw_parameter(editor, "y_parameter", "Y", "A second one, for a blend on a plane.", &state->y_parameter);
    editor->motion %= state->blend.count;
    tarn_ui_push_id(ui, "motion");
    tarn_ui_begin_row(ui);
    heading(ui, "title", tarn_ui_format(ui, "Clip %u of %u", editor->motion + 1, state->blend.count));
    tarn_ui_space(ui, TARN_UI_FILL);
    editor->motion = (editor->motion + tarn_ui_icon_button(ui, "next", TARN_ICON_CHEVRON_RIGHT, "The next clip")) %
                     state->blend.count;
    bool adds = tarn_ui_icon_button(ui, "add", TARN_ICON_PLUS, "Add a clip to the blend");
    bool removes = tarn_ui_icon_button(ui, "remove", TARN_ICON_MINUS, "Take this clip out");
    tarn_ui_end_row(ui);
    tarn_tool_some_fields(
        editor->context, tarn_items_of(&tarn_animator_state_struct, "blend"), &state->blend.items[editor->motion],
        tarn_string_get(state->y_parameter)[0] ? NAMES("clip", "x", "y", "speed") : NAMES("clip", "x", "speed"));
    tarn_ui_pop_id(ui);
    tarn_ui_separator(ui);
    if (adds) {
        float last = 0;
        for (uint32_t i = 0; i < state->blend.count; i++) {
            last = tarn_max(last, state->blend.items[i].x);
        }
        editor->motion = state->blend.count;
        tarn_array_push(&state->blend, (TarnBlendMotion){.x = last + 1, .speed = 1});
    } else if (removes) {
        tarn_array_remove(&state->blend, editor->motion);
    }
    if (adds || removes) {
        apply_now(editor, "Change Blend");
    }
}

static void draw_state(AnimatorEditor *editor, TarnAnimatorState *state) {
    TarnUi *ui = editor->context->ui;
    const char *name = tarn_string_get(state->name);
    if (editor->renames && !tarn_ui_is_held(ui)) {
        tarn_ui_focus(ui, "name");
        editor->renames = false;
    }
    if (tarn_ui_text_field(ui, "name", &name, (TarnUiTextOptions){.icon = TARN_ICON_ANIMATION}).committed && name[0]) {
        tarn_layer_rename_state(editor->layer, editor->selected.items[0].node, name);
        apply_now(editor, "Rename State");
    }
    if (state->blend.count > 0) {
        draw_blend(editor, state);
    } else {
        tarn_tool_some_fields(editor->context, &tarn_animator_state_struct, state, NAMES("clip"));
    }
    tarn_tool_some_fields(editor->context, &tarn_animator_state_struct, state, NAMES("loop", "speed"));
    draw_parameter(editor, "speed_parameter", "Speed Times", "A parameter that multiplies the speed.",
                   &state->speed_parameter);
    tarn_tool_some_fields(editor->context, &tarn_animator_state_struct, state, NAMES("events"));
    draw_ways_out(editor, tarn_string_get(state->name));
}

static bool tests_a_number(const AnimatorEditor *editor, const TarnCondition *condition) {
    uint32_t index = tarn_controller_parameter(editor->controller, tarn_string_get(condition->parameter), NULL);
    return index != TARN_NO_INDEX && editor->controller->parameters.items[index].type == TARN_ANIMATOR_NUMBER;
}

// Returns whether to delete it.
static bool draw_condition(AnimatorEditor *editor, TarnCondition *condition) {
    static const char *const tests[] = {"is set", "is not set", ">", "<", "=", "≠"};
    TarnUi *ui = editor->context->ui;
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 3);
    if (tarn_animator_choose_parameter(editor, "parameter", &condition->parameter, false)) {
        if (tests_a_number(editor, condition) != (condition->is >= TARN_TEST_ABOVE)) {
            condition->is = tests_a_number(editor, condition) ? TARN_TEST_ABOVE : TARN_TEST_SET;
        }
        apply_now(editor, "Change Condition");
    }
    bool compares = condition->is >= TARN_TEST_ABOVE;
    uint32_t test = condition->is;
    tarn_ui_next_width(ui, compares ? 48 : 92);
    TarnUiEdit edit =
        tarn_ui_combo(ui, "is", &test, tests, compares || tests_a_number(editor, condition) ? TARN_COUNT(tests) : 2);
    condition->is = (TarnConditionTest)test;
    tarn_tool_apply(editor->context, edit, "Change Condition");
    if (compares) {
        tarn_ui_next_width(ui, 56);
        tarn_tool_apply(editor->context,
                        tarn_ui_float(ui, "value", &condition->value, (TarnUiNumberOptions){.step = 0.02}),
                        "Change Condition");
    }
    bool deletes = tarn_ui_icon_button(ui, "delete", TARN_ICON_CLOSE, "Delete the condition");
    tarn_ui_end_row(ui);
    return deletes;
}

static void draw_transition(AnimatorEditor *editor, TarnTransition *transition) {
    TarnUi *ui = editor->context->ui;
    const TarnStruct *type = tarn_items_of(tarn_layer_struct(), "transitions");
    heading(ui, "title", title_of(ui, transition));
    tarn_tool_some_fields(editor->context, type, transition, NAMES("fade", "exit_time"));
    tarn_ui_push_id(ui, "conditions");
    tarn_ui_begin_row(ui);
    heading(ui, "title", "Conditions");
    tarn_ui_space(ui, TARN_UI_FILL);
    tarn_ui_next_enabled(ui, editor->controller->parameters.count > 0);
    if (tarn_ui_icon_button(ui, "add", TARN_ICON_PLUS, "Add a condition on a parameter")) {
        TarnCondition condition = {0};
        tarn_string_set(&condition.parameter, editor->controller->parameters.items[0].name.text);
        condition.is = tests_a_number(editor, &condition) ? TARN_TEST_ABOVE : TARN_TEST_SET;
        tarn_array_push(&transition->conditions, condition);
        apply_now(editor, "Add Condition");
    }
    tarn_ui_end_row(ui);
    for (uint32_t i = 0; i < transition->conditions.count; i++) {
        tarn_ui_push_index(ui, i);
        if (draw_condition(editor, &transition->conditions.items[i])) {
            tarn_list_remove(tarn_struct_field(type, "conditions"), (TarnAnyList *)&transition->conditions, i);
            apply_now(editor, "Delete Condition");
        }
        tarn_ui_pop_id(ui);
    }
    if (transition->conditions.count == 0) {
        tarn_ui_styled_label(ui, "none", "With none, it is taken when the state has played.",
                             (TarnUiLabel){.dim = true, .wrap = true});
    }
    tarn_ui_pop_id(ui);
}

static void draw_layer(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    heading(ui, "title", "Layer");
    tarn_tool_some_fields(editor->context, tarn_layer_struct(), editor->layer, NAMES("name", "weight"));
    draw_parameter(editor, "weight_parameter", "Weight Times", "A parameter that multiplies the weight.",
                   &editor->layer->weight_parameter);
    tarn_tool_some_fields(editor->context, tarn_layer_struct(), editor->layer, NAMES("additive", "mask", "except"));
    heading(ui, "root", "Root Motion");
    tarn_tool_some_fields(editor->context, tarn_animator_type.document->type, editor->controller,
                          NAMES("root_bone", "root_turns"));
}

void tarn_animator_draw_details(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    if (selected_state(editor)) {
        draw_state(editor, selected_state(editor));
    } else if (selected_transition(editor)) {
        draw_transition(editor, selected_transition(editor));
    } else if (editor->selected.count == 1) {
        heading(ui, "title", "Any State");
        tarn_ui_styled_label(ui, "about", "Its transitions can be taken whichever state plays.",
                             (TarnUiLabel){.dim = true, .wrap = true});
        draw_ways_out(editor, "");
    } else if (editor->selected.count > 1) {
        heading(ui, "title", tarn_ui_format(ui, "%u states", editor->selected.count));
    } else {
        draw_layer(editor);
    }
}
