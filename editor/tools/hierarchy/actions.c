// The hierarchy's commands, and its part of the Edit menu.
#include "command/visibility.h"
#include "scene/prefab.h"
#include "shell/action.h"
#include "tools/entity_editor/entity_editor.h"
#include "tools/entity_look.h"
#include "tools/hierarchy/hierarchy.h"

#include <string.h>

static TarnEntity active_entity(TarnEditor *editor) {
    uint32_t count = 0;
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    return count > 0 ? selection[count - 1] : TARN_NO_ENTITY;
}

static bool has_active(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return !tarn_entity_is_null(active_entity(editor));
}

static void add_active(const TarnAction *action, TarnRequest *request) {
    (void)action;
    tarn_request_entity(request, "entity", active_entity(request->editor));
}

static bool ask_for_name(TarnCall *call) {
    TarnHierarchyPanel *panel = tarn_hierarchy_panel(call->editor);
    TarnEntity entity = tarn_call_entity(call, "entity");
    tarn_tool_show(call->editor, &tarn_hierarchy_tool);
    panel->renaming = tarn_entity_id(call->world, entity);
    return true;
}

TARN_COMMAND(ask_for_name, .name = "hierarchy.ask_for_name", .title = "Rename",
             .help = "Lets a person type a new name into an entity's row. A program uses entity.rename.",
             .parameters = {TARN_REQUIRED("entity", ENTITY, "Which.")});
TARN_ACTION(rename, .name = "edit.rename", .title = "Rename", .icon = TARN_ICON_EDIT, .menu = "Edit", .order = 400,
            .shortcut = "F2", .command = "hierarchy.ask_for_name", .available = has_active,
            .add_parameters = add_active);

static bool active_is_in_instance(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return !tarn_entity_is_null(tarn_entity_instance(tarn_editor_world(editor), active_entity(editor)));
}

TARN_ACTION(unpack, .name = "edit.unpack", .title = "Unpack Instance", .menu = "Edit", .order = 620,
            .command = "prefab.unpack", .available = active_is_in_instance, .add_parameters = add_active);

// The file of the prefab that the entity is an instance of, or a part of one; else NULL.
static const char *prefab_path(TarnEditor *editor, TarnEntity entity) {
    const TarnWorld *world = tarn_editor_world(editor);
    const TarnPrefabInstance *instance = tarn_get(world, tarn_entity_instance(world, entity), TarnPrefabInstance);
    TarnAssetRef asset = instance ? instance->asset : (TarnAssetRef){0};
    bool found = instance && tarn_assets_resolve(tarn_editor_assets(editor), &asset);
    return found && tarn_text_equal(tarn_assets_type_of(tarn_editor_assets(editor), asset), "prefab") ? asset.path
                                                                                                      : NULL;
}

static bool active_is_in_prefab(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return prefab_path(editor, active_entity(editor)) != NULL;
}

static bool open_prefab(TarnCall *call) {
    TarnEntity entity = tarn_call_entity(call, "entity");
    const char *path = prefab_path(call->editor, entity);
    if (!path) {
        return tarn_fail(call->error, "\"%s\" is not an instance of a prefab", tarn_entity_name(call->world, entity));
    }
    return tarn_show_prefab(call->editor, tarn_asset_ref(path), call->error) != NULL;
}

TARN_COMMAND(open_prefab, .name = "hierarchy.open_prefab", .title = "Open Prefab",
             .help = "Opens an instance's prefab, as asset.open does.",
             .parameters = {TARN_REQUIRED("entity", ENTITY, "The instance, or an entity inside it.")});
TARN_ACTION(open_prefab, .name = "edit.open_prefab", .title = "Open Prefab", .icon = TARN_ICON_FOLDER_OPEN,
            .menu = "Edit", .order = 610, .command = "hierarchy.open_prefab", .available = active_is_in_prefab,
            .add_parameters = add_active);

static void create_prefab(TarnShell *shell, const char *path) {
    TarnRequest request = tarn_request_begin(tarn_shell_editor(shell), "prefab.create");
    tarn_json_write_id(&request.parameters, "entity", tarn_hierarchy_panel(request.editor)->future_prefab);
    tarn_json_write_string(&request.parameters, "path", path);
    tarn_shell_send(&request, NULL);
}

static const char *unless_playing(TarnEditor *editor) {
    return tarn_editor_mode(editor) == TARN_MODE_EDIT ? NULL : "stop Play first";
}

static bool ask_for_prefab(TarnCall *call) {
    TarnEntity entity = tarn_call_entity(call, "entity");
    tarn_hierarchy_panel(call->editor)->future_prefab = tarn_entity_id(call->world, entity);
    char *name = tarn_arena_text(&call->arena, tarn_entity_name(call->world, entity));
    for (char *slash = strpbrk(name, "/\\"); slash; slash = strpbrk(slash, "/\\")) {
        *slash = '-';
    }
    TarnFileDialogOptions options = {.kind = TARN_DIALOG_SAVE,
                                     .title = "Create Prefab",
                                     .start = tarn_arena_format(&call->arena, "assets/%s.prefab.json", name),
                                     .endings = "prefab.json",
                                     .chosen = create_prefab};
    tarn_shell_choose_file(tarn_shell(call->editor), options);
    return true;
}

TARN_COMMAND(ask_for_prefab, .name = "hierarchy.ask_for_prefab", .title = "Create Prefab",
             .unavailable = unless_playing,
             .help = "Asks a person where to save a subtree as a prefab. A program uses prefab.create.",
             .parameters = {TARN_REQUIRED("entity", ENTITY, "The top of the subtree.")});
TARN_ACTION(create_prefab, .name = "edit.create_prefab", .title = "Create Prefab…", .icon = TARN_ICON_PREFAB,
            .menu = "Edit", .order = 600, .command = "hierarchy.ask_for_prefab", .available = has_active,
            .add_parameters = add_active);

// The value of these actions is a TarnEditorMark.
static const char *mark_key(const TarnAction *action) {
    return action->value == TARN_MARK_HIDDEN ? "hidden" : "locked";
}

static bool active_is_marked(const TarnAction *action, TarnEditor *editor) {
    return tarn_editor_is_marked(editor, active_entity(editor), (TarnEditorMark)action->value);
}

static void add_opposite_mark(const TarnAction *action, TarnRequest *request) {
    tarn_json_write_bool(&request->parameters, mark_key(action), !active_is_marked(action, request->editor));
}

static const char *mark_label(const TarnAction *action, TarnEditor *editor) {
    static const char *const labels[][2] = {{"Hide", "Show"}, {"Lock", "Unlock"}};
    return labels[action->value][active_is_marked(action, editor)];
}

static const TarnEntity *marked(const TarnAction *action, TarnEditor *editor, uint32_t *count) {
    return action->value == TARN_MARK_HIDDEN ? tarn_editor_hidden(editor, count) : tarn_editor_locked(editor, count);
}

static bool any_is_marked(const TarnAction *action, TarnEditor *editor) {
    uint32_t count = 0;
    marked(action, editor, &count);
    return count > 0;
}

static void add_all_marked(const TarnAction *action, TarnRequest *request) {
    uint32_t count = 0;
    const TarnEntity *entities = marked(action, request->editor, &count);
    tarn_request_entities(request, "entities", entities, count);
    tarn_json_write_bool(&request->parameters, mark_key(action), false);
}

TARN_ACTION(hide, .name = "edit.hide", .title = "Hide or Show", .icon = TARN_ICON_EYE_OFF, .menu = "Edit", .order = 500,
            .shortcut = "H", .command = "entity.hide", .on_selection = true, .add_parameters = add_opposite_mark,
            .label = mark_label, .value = TARN_MARK_HIDDEN);
TARN_ACTION(show_all, .name = "edit.show_all", .title = "Show All", .icon = TARN_ICON_EYE, .menu = "Edit", .order = 510,
            .shortcut = "Alt+H", .command = "entity.hide", .available = any_is_marked, .add_parameters = add_all_marked,
            .value = TARN_MARK_HIDDEN);
TARN_ACTION(lock, .name = "edit.lock", .title = "Lock or Unlock", .icon = TARN_ICON_LOCK, .menu = "Edit", .order = 520,
            .shortcut = "L", .command = "entity.lock", .on_selection = true, .add_parameters = add_opposite_mark,
            .label = mark_label, .value = TARN_MARK_LOCKED);
TARN_ACTION(unlock_all, .name = "edit.unlock_all", .title = "Unlock All", .icon = TARN_ICON_UNLOCK, .menu = "Edit",
            .order = 530, .shortcut = "Alt+L", .command = "entity.lock", .available = any_is_marked,
            .add_parameters = add_all_marked, .value = TARN_MARK_LOCKED);

static bool fold(TarnCall *call) {
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_top_entities(call, "entities", &count);
    bool whole_scene = !tarn_call_json(call, "entities");
    tarn_hierarchy_fold(tarn_hierarchy_panel(call->editor), whole_scene ? &TARN_NO_ENTITY : entities,
                        whole_scene ? 1 : count, !tarn_call_bool(call, "folded", true), true);
    return true;
}

TARN_COMMAND(fold, .name = "hierarchy.fold", .title = "Fold",
             .help = "Folds or unfolds rows of the hierarchy, with all below them. Leaves no undo step.",
             .parameters = {TARN_PARAMETER("entities", ENTITIES, "By default, the whole scene."),
                            TARN_PARAMETER("folded", BOOL, "False unfolds them.")});
TARN_ACTION(fold_all, .name = "hierarchy.fold_all", .title = "Fold All", .icon = TARN_ICON_CHEVRON_RIGHT,
            .menu = "View/Hierarchy", .order = 900, .command = "hierarchy.fold");
TARN_ACTION(unfold_all, .name = "hierarchy.unfold_all", .title = "Unfold All", .icon = TARN_ICON_CHEVRON_DOWN,
            .menu = "View/Hierarchy", .order = 910, .command = "hierarchy.fold", .parameters = "{'folded': false}");
