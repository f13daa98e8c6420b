#include "tools/entity_editor/entity_editor.h"

#include "command/set_aside.h"
#include "core/path.h"
#include "render/geometry.h"
#include "shell/action.h"
#include "tools/entity_look.h"
#include "tools/ui_editor/ui_editor.h"
#include "tools/viewport/viewport.h"

static TarnAabb drawn_bounds(TarnWorld *world) {
    TarnAabb bounds = TARN_AABB_EMPTY;
    TARN_EACH_CHILD(root, world, TARN_NO_ENTITY) {
        bounds = tarn_aabb_union(bounds, tarn_subtree_bounds(world, root));
    }
    return bounds;
}

TarnAabb tarn_prefab_bounds(TarnWorld *world) {
    TarnAabb bounds = drawn_bounds(world);
    return tarn_aabb_is_empty(bounds) ? (TarnAabb){{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}} : bounds;
}

bool tarn_world_is_only_ui(TarnWorld *world) {
    TARN_EACH_IN_SCENE(entity, world) {
        if (tarn_has(world, entity, TarnGuiCanvas) || tarn_has(world, entity, TarnGuiElement)) {
            return tarn_aabb_is_empty(drawn_bounds(world));
        }
    }
    return false;
}

const char *tarn_show_prefab(TarnEditor *editor, TarnAssetRef prefab, TarnError *error) {
    if (tarn_editor_mode(editor) != TARN_MODE_EDIT) {
        tarn_editor_execute(editor, "play.stop", NULL, NULL, NULL, NULL);
    }
    // The viewport must know the scene that it leaves, to keep its camera.
    tarn_viewport(editor);
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    tarn_json_write_string(&parameters, "asset", prefab.path);
    tarn_json_end_object(&parameters);
    TarnStatus status = tarn_editor_execute_text(editor, "prefab.open", parameters.text.data, NULL, error);
    tarn_buffer_free(&parameters.text);
    if (status != TARN_STATUS_OK) {
        return NULL;
    }
    TarnViewport *viewport = tarn_viewport(editor);
    TarnEditorCamera *camera = &viewport->settings->camera;
    tarn_editor_camera_frame(camera, tarn_prefab_bounds(viewport->world), viewport->rect.width / viewport->rect.height);
    camera->distance *= 1.15f;
    if (!tarn_entity_is_null(tarn_editor_prefab_root(editor))) {
        tarn_select_entity(editor, tarn_entity_id(viewport->world, tarn_editor_prefab_root(editor)));
    }
    const TarnTool *tool = tarn_world_is_only_ui(viewport->world) ? &tarn_ui_editor_tool : &tarn_viewport_tool;
    tarn_tool_show(editor, tool);
    return tool->name;
}

static const char *crumb(TarnUi *ui, const char *path, bool modified) {
    return tarn_ui_format(ui, "%s%s", path ? tarn_path_stem(tarn_ui_arena(ui), path) : "Untitled", modified ? "*" : "");
}

static void draw_way_back(TarnShell *shell) {
    TarnUi *ui = tarn_shell_ui(shell);
    TarnEditor *editor = tarn_shell_editor(shell);
    uint32_t count = tarn_editor_aside_count(editor);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = crumb(ui, tarn_editor_aside_path(editor, i), tarn_editor_aside_is_modified(editor, i));
        TarnUiButtonStyle style = {.icon = TARN_ICON_ARROW_LEFT,
                                   .tooltip =
                                       tarn_ui_format(ui, "Go back (%s)\nIt has kept its edits and its undo history",
                                                      tarn_action_shortcut_text(shell, "file.close_prefab"))};
        if (i + 1 < count) {
            tarn_ui_styled_label(ui, tarn_ui_format(ui, "outer%u", i), tarn_ui_format(ui, "%s  /", name),
                                 (TarnUiLabel){.dim = true});
        } else if (tarn_ui_styled_button(ui, "back", name, style)) {
            tarn_action_run(shell, "file.close_prefab");
        }
    }
}

void tarn_prefab_bar(TarnShell *shell, bool has_stage) {
    TarnUi *ui = tarn_shell_ui(shell);
    TarnEditor *editor = tarn_shell_editor(shell);
    if (!tarn_editor_edits_prefab(editor)) {
        return;
    }
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    bool playing = tarn_editor_mode(editor) != TARN_MODE_EDIT;
    tarn_ui_push_id(ui, "prefab");
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 6, 4);
    tarn_ui_set_background(ui, tarn_rgba_mix(theme->panel, theme->accent, 0.28f), 0);
    draw_way_back(shell);
    tarn_ui_styled_label(ui, "name", crumb(ui, tarn_editor_scene_path(editor), tarn_editor_is_modified(editor)),
                         (TarnUiLabel){.role = TARN_UI_STRONG, .icon = TARN_ICON_PREFAB});
    tarn_ui_space(ui, TARN_UI_FILL);
    if (has_stage && !playing) {
        tarn_action_button(shell, "viewport.stage_light");
    }
    TarnUiButtonStyle run = {.icon = playing ? TARN_ICON_STOP : TARN_ICON_PLAY,
                             .tooltip = "Runs the prefab alone, with a floor, light and a camera"};
    if (tarn_ui_styled_button(ui, "run", playing ? "Stop" : "Run", run)) {
        TarnRequest request = tarn_request_begin(editor, "play.toggle");
        tarn_json_write_string(&request.parameters, "source", "open_scene");
        tarn_shell_send(&request, NULL);
    }
    tarn_ui_next_enabled(ui, tarn_editor_is_modified(editor));
    if (tarn_ui_styled_button(ui, "save", "Save", (TarnUiButtonStyle){.icon = TARN_ICON_SAVE})) {
        tarn_action_run(shell, "file.save");
    }
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
}
