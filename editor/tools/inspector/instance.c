// What the inspector shows of an instance: where it comes from, and how it differs from that.
#include "core/path.h"
#include "scene/prefab_source.h"
#include "shell/action.h"
#include "tools/asset_browser/browser.h"
#include "tools/entity_look.h"
#include "tools/inspector/inspector.h"

#define MOST_LISTED_OVERRIDES 20

const TarnOverride *tarn_inspector_override(const TarnInspector *inspector, const TarnComponent *component,
                                            const TarnField *field) {
    const TarnOverrides *overrides = &inspector->survey.overrides;
    for (uint32_t i = 0; i < overrides->count; i++) {
        if (overrides->items[i].component == component && (!field || overrides->items[i].field == field)) {
            return &overrides->items[i];
        }
    }
    return NULL;
}

void tarn_inspector_revert(TarnInspector *inspector, const TarnComponent *component, const TarnField *field) {
    inspector->pending = (TarnPrefabRequest){
        .method = "prefab.revert", .entity = inspector->survey.active, .component = component, .field = field};
}

static void scope_items(TarnInspector *inspector, TarnPrefabRequest scope, bool differs) {
    TarnUi *ui = inspector->context->ui;
    TarnWorld *world = tarn_editor_world(inspector->context->editor);
    bool whole = !scope.component;
    TarnAssetRef levels[TARN_PREFAB_MAX_NESTING];
    uint32_t count = tarn_prefab_levels(world, scope.entity, levels, whole ? 1 : TARN_COUNT(levels));
    for (uint32_t i = 0; i < count; i++) {
        // A model's file cannot be written.
        if (!tarn_text_equal(tarn_assets_type_of(tarn_world_assets(world), levels[i]), "prefab")) {
            continue;
        }
        const char *label =
            tarn_ui_format(ui, "Apply %sto %s", whole ? "All " : "", tarn_path_stem(tarn_ui_arena(ui), levels[i].path));
        if (tarn_ui_menu_item(ui, tarn_ui_format(ui, "apply/%s", levels[i].path), label,
                              (TarnUiMenuItem){.icon = TARN_ICON_PREFAB, .disabled = !differs})) {
            inspector->pending = scope;
            inspector->pending.method = "prefab.apply";
            inspector->pending.level = levels[i];
        }
    }
    if (tarn_ui_menu_item(ui, "revert", whole ? "Revert All" : "Revert",
                          (TarnUiMenuItem){.icon = TARN_ICON_UNDO, .disabled = !differs})) {
        inspector->pending = scope;
        inspector->pending.method = "prefab.revert";
    }
}

void tarn_inspector_override_items(TarnInspector *inspector, const TarnComponent *component, const TarnField *field) {
    if (inspector->survey.in_instance) {
        scope_items(inspector,
                    (TarnPrefabRequest){.entity = inspector->survey.active, .component = component, .field = field},
                    tarn_inspector_override(inspector, component, field));
        if (tarn_component_has(tarn_editor_world(inspector->context->editor), inspector->survey.active, component)) {
            tarn_ui_separator(inspector->context->ui);
        }
    }
}

void tarn_inspector_send_pending(TarnInspector *inspector) {
    TarnPrefabRequest pending = inspector->pending;
    inspector->pending = (TarnPrefabRequest){0};
    if (!pending.method) {
        return;
    }
    TarnRequest request = tarn_request_begin(inspector->context->editor, pending.method);
    tarn_request_entity(&request, "entity", pending.entity);
    if (pending.component) {
        tarn_json_write_string(&request.parameters, "type", pending.component->type.name);
    }
    if (pending.field) {
        tarn_json_write_string(&request.parameters, "field", pending.field->name);
    }
    if (!tarn_id_is_null(pending.level.id)) {
        tarn_json_write_id(&request.parameters, "to", pending.level.id);
    }
    tarn_shell_send(&request, NULL);
}

static const char *override_text(TarnUi *ui, const TarnOverride *override) {
    const char *type = override->component ? override->component->type.name : override->child_name;
    switch (override->kind) {
    case TARN_OVERRIDE_FIELD:
        return override->field ? tarn_ui_format(ui, "%s.%s", type, override->field->name)
                               : tarn_ui_format(ui, "%s switched", type);
    case TARN_OVERRIDE_ADDED_COMPONENT:
    case TARN_OVERRIDE_ADDED_CHILD:
        return tarn_ui_format(ui, "%s added", type);
    case TARN_OVERRIDE_REMOVED_COMPONENT:
    case TARN_OVERRIDE_MOVED_CHILD:
        return tarn_ui_format(ui, "%s moved", override->child_name);
    case TARN_OVERRIDE_REMOVED_CHILD:
        return tarn_ui_format(ui, "%s removed", type);
    case TARN_OVERRIDE_NAME:
        return "renamed";
    case TARN_OVERRIDE_ENABLED:
        break;
    }
    return "switched";
}

// Choosing one selects its entity. Returns how many there are.
static uint32_t list_overrides(const TarnInspector *inspector, TarnEntity root) {
    TarnUi *ui = inspector->context->ui;
    TarnWorld *world = tarn_editor_world(inspector->context->editor);
    TarnOverrides overrides = {0};
    tarn_prefab_list_overrides(world, root, true, &overrides);
    uint32_t count = overrides.count;
    for (uint32_t i = 0; i < count && i < MOST_LISTED_OVERRIDES; i++) {
        const TarnOverride *override = &overrides.items[i];
        const char *label =
            tarn_ui_format(ui, "%s: %s", tarn_entity_name(world, override->entity), override_text(ui, override));
        if (tarn_ui_menu_item(ui, tarn_ui_format(ui, "%u", i), label,
                              (TarnUiMenuItem){.icon = tarn_entity_icon(world, override->entity)})) {
            tarn_select_entity(inspector->context->editor, tarn_entity_id(world, override->entity));
        }
    }
    if (count == 0 || count > MOST_LISTED_OVERRIDES) {
        tarn_ui_menu_item(
            ui, "rest", count == 0 ? "No overrides" : tarn_ui_format(ui, "And %u more", count - MOST_LISTED_OVERRIDES),
            (TarnUiMenuItem){.disabled = true});
    }
    tarn_array_free(&overrides);
    return count;
}

static void draw_menu(TarnInspector *inspector, TarnEntity root) {
    TarnUi *ui = inspector->context->ui;
    if (!tarn_ui_begin_popup(ui, "menu")) {
        return;
    }
    uint32_t count = list_overrides(inspector, root);
    tarn_ui_separator(ui);
    scope_items(inspector, (TarnPrefabRequest){.entity = root}, count > 0);
    tarn_ui_separator(ui);
    TarnUiMenuItem open = {.icon = TARN_ICON_FOLDER_OPEN,
                           .disabled = !tarn_action_is_available(inspector->context->shell, "edit.open_prefab")};
    if (tarn_ui_menu_item(ui, "open", "Open Prefab", open)) {
        inspector->pending = (TarnPrefabRequest){.method = "hierarchy.open_prefab", .entity = root};
    }
    if (tarn_ui_menu_item(ui, "unpack", "Unpack", (TarnUiMenuItem){.icon = TARN_ICON_ENTITY})) {
        inspector->pending = (TarnPrefabRequest){.method = "prefab.unpack", .entity = root};
    }
    tarn_ui_end_popup(ui);
}

void tarn_inspector_draw_instance(TarnInspector *inspector) {
    TarnUi *ui = inspector->context->ui;
    TarnEditor *editor = inspector->context->editor;
    const TarnWorld *world = tarn_editor_world(editor);
    TarnEntity root = tarn_entity_instance(world, inspector->survey.active);
    const TarnPrefabInstance *instance = tarn_get(world, root, TarnPrefabInstance);
    if (!instance) {
        return;
    }
    bool is_root = tarn_entity_equal(root, inspector->survey.active);
    TarnAssetRef asset = instance->asset;
    bool missing = instance->missing;
    bool found = tarn_assets_resolve(tarn_editor_assets(editor), &asset);
    const char *path = asset.path ? asset.path : tarn_ui_format(ui, "%s", tarn_id_text(asset.id).text);
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnRgba color = missing ? theme->error : theme->accent_text;
    tarn_ui_push_id(ui, "instance");
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 6, 2);
    tarn_ui_set_gap(ui, 0);
    tarn_ui_set_background(ui, tarn_rgba_fade(color, 0.1f), theme->radius);
    const char *relation = missing ? "Missing: " : (is_root ? "" : "In ");
    tarn_ui_next_width(ui, TARN_UI_FILL);
    tarn_ui_next_height(ui, theme->control_height);
    tarn_ui_styled_label(ui, "source", tarn_ui_format(ui, "%s%s", relation, tarn_path_name(path)),
                         (TarnUiLabel){.color = color, .icon = tarn_entity_icon(world, root), .icon_color = color});
    tarn_ui_tooltip(
        ui, tarn_ui_format(ui, "An instance of %s\nIt follows that file, apart from what is changed here.", path));
    if (!is_root && tarn_ui_icon_button(ui, "root", TARN_ICON_ARROW_UP, "Select the whole instance")) {
        tarn_select_entity(editor, tarn_entity_id(world, root));
    }
    if (found && tarn_ui_icon_button(ui, "show", TARN_ICON_ARROW_RIGHT, "Show it among the assets")) {
        tarn_asset_browser_reveal(editor, asset.id);
    }
    if (!missing &&
        tarn_ui_styled_button(ui, "overrides", "Overrides", (TarnUiButtonStyle){.look = TARN_UI_FLAT, .arrow = true})) {
        tarn_ui_open_popup(ui, "menu", TARN_UI_BELOW_LAST);
    }
    draw_menu(inspector, root);
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
}
