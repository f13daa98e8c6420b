// What a clip is shown on: a made one on an entity of the scene, and an imported one on its model, on a stage.
#include "animation/playback.h"
#include "asset/art_types.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "scene/prefab.h"
#include "tools/animation/local.h"

#include <tarn/debug_draw.h>
#include <tarn/render.h>

#define BONE_COLOR 0x5ce1ffffu

static void write_asset(TarnJsonWriter *json, const char *key, TarnAssetRef asset) {
    tarn_field_write(&(TarnValueWriter){.json = json}, key, &(TarnField){.type = TARN_FIELD_ASSET}, &asset);
}

TarnRequest tarn_clip_editor_request(const ClipEditor *editor, const char *method) {
    TarnRequest request = tarn_request_begin(editor->context->editor, method);
    write_asset(&request.parameters, "asset", editor->asset);
    return request;
}

TarnEntity tarn_clip_editor_root(const ClipEditor *editor) {
    return tarn_entity_by_id(tarn_editor_world(editor->context->editor), editor->root);
}

bool tarn_clip_editor_previews(const ClipEditor *editor) {
    return !tarn_id_is_null(editor->asset.id) &&
           tarn_id_equal(tarn_scene_pose(editor->context->editor)->clip.id, editor->asset.id);
}

static void send_preview(ClipEditor *editor, bool records) {
    if (!editor->keyed || tarn_entity_is_null(tarn_clip_editor_root(editor)) ||
        tarn_unless_editing(editor->context->editor)) {
        return;
    }
    TarnRequest request = tarn_clip_editor_request(editor, "animation.preview");
    tarn_json_write_id(&request.parameters, "entity", editor->root);
    tarn_json_write_float(&request.parameters, "time", editor->time);
    tarn_json_write_bool(&request.parameters, "record", records);
    editor->owns_preview = tarn_shell_send(&request, NULL);
}

void tarn_clip_editor_seek(ClipEditor *editor, float time) {
    editor->time = tarn_clamp(time, 0, editor->keyed ? TARN_MAX_KEY_TIME : editor->duration);
    send_preview(editor, tarn_clip_editor_previews(editor) && tarn_scene_pose(editor->context->editor)->records);
    tarn_shell_request_frame(editor->context->shell);
}

void tarn_clip_editor_record(ClipEditor *editor, bool on) {
    editor->is_playing = false;
    editor->time = tarn_timeline_snap(editor, editor->time);
    send_preview(editor, on);
}

void tarn_clip_editor_end_preview(ClipEditor *editor) {
    if (editor->owns_preview) {
        tarn_editor_execute_text(editor->context->editor, "animation.preview", "{\"stop\": true}", NULL, NULL);
    }
    editor->owns_preview = editor->is_playing = false;
}

static TarnEntity active_entity(TarnEditor *editor) {
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    return count > 0 ? selection[count - 1] : TARN_NO_ENTITY;
}

static TarnEntity nearest_with(const TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    while (!tarn_entity_is_null(entity) && !tarn_component_has(world, entity, component)) {
        entity = tarn_entity_parent(world, entity);
    }
    return entity;
}

// The position of the layer in which the entity's Animator has a state with the clip, or TARN_NO_INDEX.
static uint32_t find_state(const ClipEditor *editor, TarnWorld *world, TarnEntity entity, const char **state) {
    const TarnAnimator *animator = tarn_get(world, entity, TarnAnimator);
    if (!animator || tarn_asset_ref_is_null(animator->controller)) {
        *state = tarn_clip_name(editor->asset);
        return animator && tarn_id_equal(animator->clip.id, editor->asset.id) ? 0 : TARN_NO_INDEX;
    }
    const TarnController *controller =
        tarn_asset_require(tarn_world_assets(world), animator->controller, &tarn_animator_type, NULL);
    for (uint32_t i = 0; controller && i < controller->layers.count; i++) {
        for (uint32_t j = 0; j < controller->layers.items[i].states.count; j++) {
            const TarnAnimatorState *found = &controller->layers.items[i].states.items[j];
            bool plays = tarn_asset_ref_equal(found->clip, editor->asset);
            for (uint32_t k = 0; k < found->blend.count; k++) {
                plays |= tarn_asset_ref_equal(found->blend.items[k].clip, editor->asset);
            }
            if (plays) {
                *state = tarn_string_get(found->name);
                return i;
            }
        }
    }
    return TARN_NO_INDEX;
}

// The Animator at or above the selection; else the entity that is shown already, if the selection is inside it.
static void follow_selection(ClipEditor *editor) {
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnEntity active = active_entity(editor->context->editor);
    TarnEntity root = tarn_clip_editor_root(editor);
    TarnEntity animated = nearest_with(world, active, TARN_ID(TarnAnimator));
    const char *state;
    if (!tarn_entity_is_null(animated)) {
        root = animated;
    } else if (!tarn_entity_is_null(active)) {
        root = !tarn_entity_is_null(root) && tarn_entity_is_within(world, active, root) ? root : active;
    } else if (find_state(editor, world, root, &state) == TARN_NO_INDEX) {
        TARN_EACH_IN_SCENE(entity, world) {
            if (find_state(editor, world, entity, &state) != TARN_NO_INDEX) {
                root = entity;
                break;
            }
        }
    }
    editor->root = tarn_entity_id(world, root);
}

static void follow_game(ClipEditor *editor) {
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnEntity root = tarn_clip_editor_root(editor);
    const char *state;
    uint32_t layer = find_state(editor, world, root, &state);
    const TarnPlayback *playback = tarn_get(world, root, TarnPlayback);
    const TarnPlaying *playing = playback && layer != TARN_NO_INDEX ? tarn_playback_current(playback, layer) : NULL;
    if (playing && playing->state == tarn_state_key(state)) {
        editor->time = (float)playing->phase * editor->duration;
    }
}

// On a stage it draws over the picture, and in the scene with the world's lines.
static void draw_skeleton(TarnUi *ui, TarnWorld *world, TarnEntity root, const TarnEye *eye) {
    TarnMap joints = {0};
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        const TarnMeshRenderer *renderer = tarn_get(world, entity, TarnMeshRenderer);
        for (uint32_t i = 0; renderer && i < renderer->joints.count; i++) {
            tarn_map_put(&joints, renderer->joints.items[i].id, 0);
        }
    }
    uint32_t count = 0;
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        TarnEntity parent = tarn_entity_parent(world, entity);
        bool is_joint = tarn_map_find(&joints, tarn_entity_id(world, entity)) &&
                        tarn_map_find(&joints, tarn_entity_id(world, parent));
        // A model with no skin has its nodes for bones.
        if (!is_joint &&
            (joints.count > 0 || !eye || tarn_entity_equal(entity, root) || tarn_entity_equal(parent, root))) {
            continue;
        }
        TarnMat4 ends[] = {tarn_entity_world_matrix(world, parent), tarn_entity_world_matrix(world, entity)};
        TarnVec3 from = tarn_mat4_point(&ends[0], tarn_vec3(0, 0, 0));
        TarnVec3 to = tarn_mat4_point(&ends[1], tarn_vec3(0, 0, 0));
        TarnVec2 point;
        // A rig's control bones all hang from its top one, and would hide the rest.
        bool is_from_top =
            is_joint && !tarn_map_find(&joints, tarn_entity_id(world, tarn_entity_parent(world, parent)));
        TarnRgba color =
            tarn_rgba_fade(BONE_COLOR, is_from_top && tarn_entity_child_count(world, parent) > 2 ? 0.15f : 1);
        count++;
        if (!eye) {
            tarn_debug_line(world, from, to, tarn_rgba_to_color(color), TARN_DEBUG_ON_TOP);
            continue;
        }
        tarn_eye_draw_line(eye, tarn_ui_draw_list(ui), from, to, 1.5f, color);
        if (tarn_eye_project(eye, to, &point) && tarn_rect_contains(eye->rect, point)) {
            tarn_draw_circle(tarn_ui_draw_list(ui), point, 1.5f, color | 0xffffff00u);
        }
    }
    if (eye) {
        tarn_ui_record(ui, "bones", "skeleton", "Bones", (TarnUiValue){.kind = TARN_UI_NUMBER, .number = count},
                       eye->rect);
    }
    tarn_map_free(&joints);
}

void tarn_clip_editor_follow(ClipEditor *editor) {
    TarnToolContext *context = editor->context;
    const TarnScenePose *pose = tarn_scene_pose(context->editor);
    if (tarn_clip_editor_previews(editor)) {
        editor->root = pose->root;
        editor->time = pose->time;
        editor->owns_preview = true;
    } else if (editor->selection_revision != tarn_editor_selection_revision(context->editor)) {
        editor->selection_revision = tarn_editor_selection_revision(context->editor);
        follow_selection(editor);
    }
    bool is_in_game = tarn_unless_editing(context->editor);
    if (editor->is_playing) {
        float time = editor->time + (float)tarn_shell_delta(context->shell);
        if (time != editor->time) {
            tarn_clip_editor_seek(editor, editor->duration > 0 ? fmodf(time, editor->duration) : 0);
        }
        tarn_ui_wake_in(context->ui, 0);
    } else if (is_in_game) {
        follow_game(editor);
    }
    if (editor->settings->skeleton && tarn_clip_editor_previews(editor) && !is_in_game) {
        draw_skeleton(context->ui, tarn_editor_world(context->editor), tarn_clip_editor_root(editor), NULL);
    }
}

typedef TARN_ARRAY(TarnAssetRef) Clips;

static void offer(Clips *clips, TarnAssetRef clip) {
    for (uint32_t i = 0; i < clips->count; i++) {
        if (tarn_asset_ref_equal(clips->items[i], clip)) {
            return;
        }
    }
    if (!tarn_asset_ref_is_null(clip)) {
        tarn_array_push(clips, clip);
    }
}

static void offer_all_of(Clips *clips, TarnUi *ui, TarnAssets *assets, TarnAssetRef asset) {
    asset.part = NULL;
    const char *type = tarn_asset_ref_is_null(asset) ? NULL : tarn_assets_type_of(assets, asset);
    const TarnModel *model =
        tarn_text_equal(type, "model") ? tarn_asset_require(assets, asset, &tarn_model_type, NULL) : NULL;
    const TarnController *controller =
        tarn_text_equal(type, "animator") ? tarn_asset_require(assets, asset, &tarn_animator_type, NULL) : NULL;
    if (tarn_text_equal(type, "animation")) {
        offer(clips, asset);
    }
    for (uint32_t i = 0; model && i < model->clip_count; i++) {
        asset.part = tarn_text_intern(tarn_ui_format(ui, "clip/%s", model->clips[i].name));
        offer(clips, asset);
    }
    for (uint32_t i = 0; controller && i < controller->layers.count; i++) {
        for (uint32_t j = 0; j < controller->layers.items[i].states.count; j++) {
            const TarnAnimatorState *state = &controller->layers.items[i].states.items[j];
            offer(clips, state->clip);
            for (uint32_t k = 0; k < state->blend.count; k++) {
                offer(clips, state->blend.items[k].clip);
            }
        }
    }
}

void tarn_clip_editor_draw_clips(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    tarn_ui_next_width(ui, editor->asset.part ? 150 : 72);
    if (!tarn_ui_begin_combo(ui, "clips", editor->asset.part ? tarn_clip_name(editor->asset) : "Clips",
                             TARN_ICON_NONE)) {
        tarn_ui_tooltip(ui, "The clips of this model, and of the selected entity");
        return;
    }
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnAssets *assets = tarn_world_assets(world);
    TarnEntity active = active_entity(editor->context->editor);
    const TarnAnimator *animator = tarn_get(world, nearest_with(world, active, TARN_ID(TarnAnimator)), TarnAnimator);
    const TarnPrefabInstance *instance =
        tarn_get(world, nearest_with(world, active, TARN_ID(TarnPrefabInstance)), TarnPrefabInstance);
    Clips clips = {0};
    offer_all_of(&clips, ui, assets, editor->asset);
    offer_all_of(&clips, ui, assets, animator ? animator->controller : (TarnAssetRef){0});
    offer_all_of(&clips, ui, assets, animator ? animator->clip : (TarnAssetRef){0});
    offer_all_of(&clips, ui, assets, instance ? instance->asset : (TarnAssetRef){0});
    TarnUiChoice *choices = TARN_ARENA_NEW(tarn_ui_arena(ui), TarnUiChoice, clips.count + 1);
    for (uint32_t i = 0; i < clips.count; i++) {
        choices[i] = (TarnUiChoice){.id = tarn_ui_format(ui, "%u", i),
                                    .label = tarn_clip_name(clips.items[i]),
                                    .icon = TARN_ICON_ANIMATION,
                                    .current = tarn_asset_ref_equal(clips.items[i], editor->asset)};
    }
    tarn_ui_next_width(ui, 260);
    int32_t chosen = tarn_ui_chooser(ui, choices, clips.count, "Search clips");
    tarn_ui_end_popup(ui);
    if (chosen >= 0 && clips.items) {
        tarn_tool_open_asset(editor->context->editor, editor->context->tool, clips.items[chosen]);
    }
    tarn_array_free(&clips);
}

static void give_to_animator(ClipEditor *editor, TarnEntity root) {
    TarnEditor *owner = editor->context->editor;
    const TarnAnimator *animator = tarn_get(tarn_editor_world(owner), root, TarnAnimator);
    bool has_controller = animator && !tarn_asset_ref_is_null(animator->controller);
    TarnRequest request = tarn_request_begin(owner, has_controller ? "animator.set_state"
                                                    : animator     ? "component.set"
                                                                   : "component.add");
    if (has_controller) {
        write_asset(&request.parameters, "asset", animator->controller);
        tarn_json_write_string(&request.parameters, "name", tarn_clip_name(editor->asset));
    } else {
        tarn_request_entities(&request, "entities", &root, 1);
        tarn_json_write_string(&request.parameters, "type", "Animator");
    }
    tarn_json_begin_object(&request.parameters, "fields");
    write_asset(&request.parameters, "clip", editor->asset);
    tarn_json_write_string(&request.parameters, "loop", "as_imported");
    tarn_json_end_object(&request.parameters);
    tarn_shell_send(&request, NULL);
}

void tarn_clip_editor_draw_subject(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    TarnWorld *world = tarn_editor_world(editor->context->editor);
    TarnEntity root = tarn_clip_editor_root(editor);
    if (tarn_entity_is_null(root)) {
        tarn_ui_styled_label(ui, "subject", "Select the entity to animate", (TarnUiLabel){.dim = true});
        return;
    }
    bool previews = tarn_clip_editor_previews(editor);
    TarnUiButtonStyle style = {
        .look = TARN_UI_FLAT,
        .icon = previews ? TARN_ICON_EYE : TARN_ICON_EYE_OFF,
        .toggle = true,
        .on = previews,
        .tooltip = "Preview on this entity\nThe scene is not changed. Turn it off to choose another entity"};
    tarn_ui_next_enabled(ui, !tarn_unless_editing(editor->context->editor));
    if (tarn_ui_styled_button(ui, "subject", tarn_ui_format(ui, "%.24s", tarn_entity_name(world, root)), style)) {
        previews ? tarn_clip_editor_end_preview(editor) : tarn_clip_editor_seek(editor, editor->time);
    }
    const char *state;
    style = (TarnUiButtonStyle){.tooltip = "No Animator of this entity plays the clip yet"};
    if (find_state(editor, world, root, &state) == TARN_NO_INDEX &&
        tarn_ui_styled_button(ui, "use", "Use in Game", style)) {
        give_to_animator(editor, root);
    }
}

void tarn_clip_editor_draw_stage(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    if (!editor->stage) {
        editor->stage = tarn_preview_create(editor->context, &editor->settings->stage);
    }
    TarnAssetRef model = {editor->asset.id, editor->asset.path, NULL};
    TarnWorld *world = tarn_preview_world(editor->stage);
    TarnEntity root = tarn_preview_show_model(editor->stage, &editor->staged, model, editor->opened);
    tarn_animation_sample(world, root, editor->asset, editor->time, NULL);
    tarn_world_update_transforms(world);
    TarnRect space = tarn_ui_remaining(ui);
    tarn_ui_next_width(ui, tarn_min(space.height * 1.1f, space.width * 0.3f));
    tarn_preview_draw(editor->stage, "stage", 0);
    if (editor->settings->skeleton) {
        draw_skeleton(ui, world, root, tarn_preview_eye(editor->stage));
    }
}
