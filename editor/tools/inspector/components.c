// The inspector's sections, and Add Component.
#include "command/play.h"
#include "physics/inspect.h"
#include "scene/entity_json.h"
#include "script/gui_calls.h"
#include "tools/entity_look.h"
#include "tools/fields/fields.h"
#include "tools/inspector/inspector.h"

#include <stdlib.h>
#include <string.h>

#define ADD_LIST_WIDTH 280.0f
#define MOST_KEPT_FIELDS 50

static TarnRequest component_request(const TarnInspector *inspector, const char *method, const char *type) {
    TarnRequest request = tarn_request_begin(inspector->context->editor, method);
    tarn_request_selection(&request);
    tarn_json_write_string(&request.parameters, "type", type);
    return request;
}

static void send_for(const TarnInspector *inspector, const char *method, const char *type) {
    TarnRequest request = component_request(inspector, method, type);
    tarn_shell_send(&request, NULL);
}

static void send_edit(const TarnInspector *inspector, const TarnComponent *component, const TarnFieldEdit *edit) {
    TarnEditor *editor = inspector->context->editor;
    const TarnWorld *world = tarn_editor_world(editor);
    uint32_t count = 0;
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    bool same = edit->uniform || count == 1;
    TarnRequest request = tarn_request_begin(editor, "component.set_each");
    tarn_json_write_string(&request.parameters, "type", component->type.name);
    if (!same) {
        tarn_json_begin_array(&request.parameters, "fields");
    }
    for (uint32_t i = 0; i < count && (i == 0 || !same); i++) {
        tarn_field_edit_write(edit, &request.parameters, same ? "fields" : NULL,
                              tarn_component_get(world, selection[i], component), tarn_entity_id(world, selection[i]));
    }
    if (!same) {
        tarn_json_end_array(&request.parameters);
    }
    tarn_shell_send(&request, NULL);
}

typedef struct FieldMenu {
    TarnInspector *inspector;
    const TarnComponent *component;
} FieldMenu;

static void field_menu_items(const TarnField *field, void *context) {
    const FieldMenu *menu = context;
    tarn_inspector_override_items(menu->inspector, menu->component, field);
}

static bool was_added(const TarnInspector *inspector, const TarnComponent *component) {
    const TarnOverride *override = tarn_inspector_override(inspector, component, NULL);
    return override && override->kind == TARN_OVERRIDE_ADDED_COMPONENT;
}

// NULL unless the component comes from an instance's source.
static const bool *overridden_fields(const TarnInspector *inspector, const TarnComponent *component) {
    if (!inspector->survey.in_instance || was_added(inspector, component)) {
        return NULL;
    }
    size_t count = 0;
    TARN_EACH_FIELD(field, &component->type) {
        count++;
    }
    bool *flags = TARN_ARENA_NEW(tarn_ui_arena(inspector->context->ui), bool, count);
    for (size_t i = 0; i < count; i++) {
        flags[i] = tarn_inspector_override(inspector, component, &component->type.fields[i]);
    }
    return flags;
}

static void draw_fields(TarnInspector *inspector, const TarnSharedComponent *shared) {
    TarnEditor *editor = inspector->context->editor;
    TarnArena *arena = tarn_ui_arena(inspector->context->ui);
    const TarnWorld *world = tarn_editor_world(editor);
    uint32_t count = shared->witnesses.count;
    const void **others = TARN_ARENA_NEW(arena, const void *, count);
    TarnId *owners = TARN_ARENA_NEW(arena, TarnId, count);
    for (uint32_t i = 0; i < count; i++) {
        others[i] = tarn_component_get(world, shared->witnesses.items[i], shared->component);
        owners[i] = tarn_entity_id(world, shared->witnesses.items[i]);
    }
    const bool *overridden = overridden_fields(inspector, shared->component);
    TarnFieldsView view = {.editor = editor,
                           .type = &shared->component->type,
                           .value = tarn_component_get(world, inspector->survey.active, shared->component),
                           .others = others,
                           .other_count = count,
                           .owner = tarn_entity_id(world, inspector->survey.active),
                           .other_owners = owners,
                           .overridden = overridden,
                           .menu_items = overridden ? field_menu_items : NULL,
                           .context = &(FieldMenu){inspector, shared->component}};
    TarnFieldEdit edit = tarn_fields_draw(view);
    if (edit.reverted) {
        tarn_inspector_revert(inspector, shared->component, edit.reverted);
    }
    if (tarn_field_edit_begin(&edit)) {
        send_edit(inspector, shared->component, &edit);
    }
    tarn_field_edit_end(&edit);
}

// In the form of a scene file's "components", so that it can be pasted there too.
static void copy_values(const TarnInspector *inspector, const TarnComponent *component) {
    TarnEditor *editor = inspector->context->editor;
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_begin_object(&writer, component->type.name);
    tarn_struct_write(&(TarnValueWriter){&writer, tarn_editor_assets(editor)}, &component->type,
                      tarn_component_get(tarn_editor_world(editor), inspector->survey.active, component), NULL, NULL);
    tarn_json_end_object(&writer);
    tarn_json_end_object(&writer);
    tarn_ui_set_clipboard(inspector->context->ui, tarn_buffer_text(&writer.text));
    tarn_buffer_free(&writer.text);
}

static void paste_values(const TarnInspector *inspector, const char *type) {
    const char *text = tarn_ui_clipboard(inspector->context->ui);
    TarnJsonDocument document;
    bool parsed = text && tarn_json_parse(&document, "clipboard", text, strlen(text), NULL);
    const TarnJson *fields = parsed ? tarn_json_member(document.root, type) : NULL;
    if (fields) {
        TarnRequest request = component_request(inspector, "component.set", type);
        tarn_json_write_value(&request.parameters, "fields", fields);
        tarn_shell_send(&request, NULL);
    } else {
        tarn_ui_toast(inspector->context->ui, TARN_LOG_WARNING, "The clipboard holds no %s values: copy some first.",
                      type);
    }
    if (parsed) {
        tarn_json_free(&document);
    }
}

// Returns whether Remove was chosen.
static bool draw_menu(TarnInspector *inspector, const TarnComponent *component) {
    TarnUi *ui = inspector->context->ui;
    if (!tarn_ui_begin_popup(ui, "$menu")) {
        return false;
    }
    tarn_inspector_script_items(inspector, component);
    tarn_inspector_override_items(inspector, component, NULL);
    if (tarn_editor_mode(inspector->context->editor) != TARN_MODE_EDIT &&
        tarn_ui_menu_item(ui, "keep", "Keep after Stop", (TarnUiMenuItem){.icon = TARN_ICON_SAVE})) {
        send_for(inspector, "play.keep", component->type.name);
    }
    if (tarn_ui_menu_item(ui, "reset", "Reset", (TarnUiMenuItem){.icon = TARN_ICON_RESET})) {
        send_for(inspector, "component.reset", component->type.name);
    }
    if (tarn_ui_menu_item(ui, "copy", "Copy Values", (TarnUiMenuItem){.icon = TARN_ICON_COPY})) {
        copy_values(inspector, component);
    }
    if (tarn_ui_menu_item(ui, "paste", "Paste Values", (TarnUiMenuItem){.icon = TARN_ICON_PASTE})) {
        paste_values(inspector, component->type.name);
    }
    tarn_ui_separator(ui);
    bool remove =
        tarn_ui_menu_item(ui, "remove", "Remove",
                          (TarnUiMenuItem){.icon = TARN_ICON_TRASH, .disabled = component == TARN_ID(TarnTransform)});
    tarn_ui_end_popup(ui);
    return remove;
}

static TarnUiSection draw_header(const TarnInspector *inspector, const char *id, const char *type, const char *title,
                                 TarnUiSectionStyle style) {
    TarnInspectorSettings *settings = inspector->context->settings;
    uint32_t position = 0;
    while (position < settings->folded.count && !tarn_text_equal(settings->folded.items[position].text, type)) {
        position++;
    }
    bool open = position == settings->folded.count;
    tarn_ui_space(inspector->context->ui, 1);
    TarnUiSection section = tarn_ui_section(inspector->context->ui, id, title, &open, style);
    if (section.toggled && open) {
        tarn_string_set(&settings->folded.items[position], NULL);
        tarn_array_remove(&settings->folded, position);
    } else if (section.toggled) {
        tarn_array_push(&settings->folded, (TarnString){0});
        tarn_string_set(&settings->folded.items[position], type);
    }
    return section;
}

static const TarnJson *unknown_components(const TarnInspector *inspector) {
    return tarn_json_member(inspector->survey.unknown.root, "components");
}

static void draw_kept_fields(TarnUi *ui, const TarnJson *fields) {
    uint32_t shown = 0;
    tarn_ui_push_id(ui, "$kept");
    TARN_JSON_EACH(field, fields) {
        if (!field->key || shown++ >= MOST_KEPT_FIELDS) {
            break;
        }
        TarnJsonWriter writer = {0};
        tarn_json_write_value(&writer, NULL, field);
        tarn_ui_begin_property(ui, field->key, field->key, NULL, false);
        tarn_ui_styled_label(ui, field->key, tarn_ui_format(ui, "%.200s", tarn_buffer_text(&writer.text)),
                             (TarnUiLabel){.dim = true});
        tarn_ui_end_property(ui);
        tarn_buffer_free(&writer.text);
    }
    tarn_ui_pop_id(ui);
}

static void draw_broken_calls(const TarnInspector *inspector) {
    TarnUi *ui = inspector->context->ui;
    const TarnWorld *world = tarn_editor_world(inspector->context->editor);
    const TarnGuiCalls *wired = tarn_get(world, inspector->survey.active, TarnGuiCalls);
    for (uint32_t i = 0; i < wired->calls.count; i++) {
        TarnError error;
        if (!tarn_gui_call_check(world, inspector->survey.active, &wired->calls.items[i], &error)) {
            tarn_inspector_notice(ui, tarn_ui_format(ui, "$problem%u", i), TARN_LOG_WARNING,
                                  tarn_ui_format(ui, "Call %u: %s", i, error.message));
        }
    }
}

static void draw_contents(TarnInspector *inspector, const TarnSharedComponent *shared) {
    TarnUi *ui = inspector->context->ui;
    const TarnComponent *component = shared->component;
    const char *problem =
        component == TARN_ID(TarnCollider) && inspector->survey.count == 1
            ? tarn_collider_problem(tarn_editor_world(inspector->context->editor), inspector->survey.active)
            : NULL;
    draw_fields(inspector, shared);
    if (component == TARN_ID(TarnGuiCalls)) {
        draw_broken_calls(inspector);
    }
    if (problem) {
        tarn_inspector_notice(ui, "$problem", TARN_LOG_WARNING, problem);
    }
    const TarnJson *kept = tarn_json_member(unknown_components(inspector), component->type.name);
    if (kept) {
        tarn_inspector_notice(ui, "$unknown", TARN_LOG_INFO, "These fields are unknown, and are saved as they are.");
        draw_kept_fields(ui, kept);
    }
}

static void draw_component(TarnInspector *inspector, const TarnSharedComponent *shared) {
    TarnUi *ui = inspector->context->ui;
    const TarnComponent *component = shared->component;
    const TarnStruct *type = &component->type;
    bool optional = component != TARN_ID(TarnTransform);
    // The header's own buttons would have the ids of these fields.
    bool clashes =
        tarn_struct_field(type, "enabled") || tarn_struct_field(type, "remove") || tarn_struct_field(type, "more");
    TarnUiSectionStyle style = {.icon = tarn_component_icon(component),
                                .help = type->help,
                                .removable = optional,
                                .has_menu = true,
                                .has_switch = optional,
                                .switched_on = shared->all_enabled};
    TarnEditor *editor = inspector->context->editor;
    bool is_kept =
        tarn_editor_keeps(editor, tarn_entity_id(tarn_editor_world(editor), inspector->survey.active), component);
    const char *title = tarn_ui_format(ui, "%s%s%s", tarn_title_of_name(tarn_ui_arena(ui), type->name),
                                       was_added(inspector, component) ? " (added)" : "", is_kept ? " (kept)" : "");
    TarnUiSection section = draw_header(inspector, clashes ? tarn_ui_format(ui, "%s/$header", type->name) : type->name,
                                        type->name, title, style);
    if (tarn_inspector_override(inspector, component, NULL)) {
        TarnRect header = tarn_ui_last(ui).rect;
        tarn_draw_rect(tarn_ui_draw_list(ui), (TarnRect){header.x, header.y + 4, 2, header.height - 8}, 1,
                       tarn_ui_theme(ui)->accent_text);
    }
    // A new section comes into view: first its end, and then its header, which wins if it is too long.
    bool is_new = tarn_text_equal(inspector->added, type->name);
    if (is_new && inspector->shows_end_of_added) {
        tarn_ui_reveal_last(ui);
        inspector->added = NULL;
    }
    tarn_ui_push_id(ui, type->name);
    if (section.menu) {
        tarn_ui_open_popup(ui, "$menu", TARN_UI_AT_POINTER);
    }
    section.remove |= draw_menu(inspector, component);
    if (section.open) {
        draw_contents(inspector, shared);
    }
    if (is_new && inspector->added) {
        tarn_ui_reveal_last(ui);
        tarn_editor_touch(editor);
    }
    inspector->shows_end_of_added ^= is_new;
    tarn_ui_pop_id(ui);
    if (section.switched) {
        TarnRequest request = component_request(inspector, "component.set_enabled", type->name);
        tarn_json_write_bool(&request.parameters, "enabled", !shared->all_enabled);
        tarn_shell_send(&request, NULL);
    }
    if (section.remove) {
        send_for(inspector, "component.remove", type->name);
    }
}

static void draw_missing(const TarnInspector *inspector, const TarnJson *kept) {
    TarnUi *ui = inspector->context->ui;
    TarnUiSection section = draw_header(inspector, kept->key, kept->key, tarn_ui_format(ui, "%s (missing)", kept->key),
                                        (TarnUiSectionStyle){.icon = TARN_ICON_WARNING, .removable = true});
    if (section.open) {
        tarn_ui_push_id(ui, kept->key);
        tarn_inspector_notice(ui, "$missing", TARN_LOG_WARNING,
                              "Nothing defines this component now. Its values are saved as they are.");
        draw_kept_fields(ui, kept);
        tarn_ui_pop_id(ui);
    }
    if (section.remove) {
        send_for(inspector, "component.remove", kept->key);
    }
}

static void draw_removed(TarnInspector *inspector, const TarnComponent *component) {
    TarnUi *ui = inspector->context->ui;
    tarn_ui_push_id(ui, component->type.name);
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 2, 0);
    tarn_ui_space(ui, 16);
    tarn_ui_next_width(ui, TARN_UI_FILL);
    const char *title = tarn_ui_format(ui, "%s (removed)", tarn_title_of_name(tarn_ui_arena(ui), component->type.name));
    tarn_ui_styled_label(ui, "$removed", title, (TarnUiLabel){.dim = true, .icon = tarn_component_icon(component)});
    if (tarn_ui_icon_button(ui, "more", TARN_ICON_MORE, "Apply or revert the removal")) {
        tarn_ui_open_popup(ui, "$menu", TARN_UI_BELOW_LAST);
    }
    if (tarn_ui_begin_popup(ui, "$menu")) {
        tarn_inspector_override_items(inspector, component, NULL);
        tarn_ui_end_popup(ui);
    }
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
}

static bool is_shared(const TarnSurvey *survey, const char *type) {
    for (uint32_t i = 0; i < survey->shared.count; i++) {
        if (tarn_text_equal(survey->shared.items[i].component->type.name, type)) {
            return true;
        }
    }
    return false;
}

void tarn_inspector_draw_components(TarnInspector *inspector) {
    const TarnSurvey *survey = &inspector->survey;
    for (uint32_t i = 0; i < survey->shared.count; i++) {
        draw_component(inspector, &survey->shared.items[i]);
    }
    for (uint32_t i = 0; i < survey->overrides.count; i++) {
        if (survey->overrides.items[i].kind == TARN_OVERRIDE_REMOVED_COMPONENT) {
            draw_removed(inspector, survey->overrides.items[i].component);
        }
    }
    const TarnJson *unknown = unknown_components(inspector);
    TARN_JSON_EACH(kept, unknown) {
        if (kept->key && !is_shared(survey, kept->key)) {
            draw_missing(inspector, kept);
        }
    }
}

static int compare_choices(const void *first, const void *second) {
    const TarnUiChoice *a = first;
    const TarnUiChoice *b = second;
    int order = strcmp(a->detail, b->detail);
    return order != 0 ? order : strcmp(a->id, b->id);
}

static void draw_component_list(TarnInspector *inspector) {
    TarnUi *ui = inspector->context->ui;
    TarnUiChoice *choices = TARN_ARENA_NEW(tarn_ui_arena(ui), TarnUiChoice, tarn_component_count());
    uint32_t count = 0;
    for (uint32_t i = 0; i < tarn_component_count(); i++) {
        const TarnComponent *component = tarn_component_at(i);
        if (tarn_component_is_public(component) && !is_shared(&inspector->survey, component->type.name)) {
            choices[count++] = (TarnUiChoice){.id = component->type.name,
                                              .label = component->type.name,
                                              .detail = component->category ? component->category : "Game",
                                              .icon = tarn_component_icon(component)};
        }
    }
    qsort(choices, count, sizeof *choices, compare_choices);
    int32_t chosen = tarn_ui_chooser(ui, choices, count, "Search components");
    if (chosen >= 0) {
        inspector->added = tarn_text_intern(choices[chosen].id);
        send_for(inspector, "component.add", choices[chosen].id);
    }
}

void tarn_inspector_draw_add_component(TarnInspector *inspector) {
    TarnUi *ui = inspector->context->ui;
    tarn_ui_space(ui, 4);
    tarn_ui_next_width(ui, TARN_UI_FILL);
    bool clicked =
        tarn_ui_styled_button(ui, "add_component", "Add Component", (TarnUiButtonStyle){.icon = TARN_ICON_PLUS});
    float width = tarn_max(tarn_ui_last(ui).rect.width, ADD_LIST_WIDTH);
    if (clicked || inspector->wants_add_component) {
        tarn_ui_open_popup(ui, "add_component/list", clicked ? TARN_UI_BELOW_LAST : TARN_UI_AT_TOP);
        inspector->wants_add_component = false;
    }
    tarn_ui_next_width(ui, width);
    bool wants_script = false;
    if (tarn_ui_begin_popup(ui, "add_component/list")) {
        draw_component_list(inspector);
        tarn_ui_next_width(ui, TARN_UI_FILL);
        wants_script =
            tarn_ui_styled_button(ui, "$new_script", "New Script…", (TarnUiButtonStyle){.icon = TARN_ICON_SCRIPT});
        if (wants_script) {
            tarn_ui_close_popup(ui);
        }
        tarn_ui_end_popup(ui);
    }
    tarn_inspector_draw_new_script(inspector, wants_script);
}
