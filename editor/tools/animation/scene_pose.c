#include "tools/animation/scene_pose.h"

#include "ecs/value.h"
#include "ecs/value_json.h"

static void *create_pose(TarnEditor *editor, TarnError *error) {
    (void)error;
    TarnScenePose *pose = TARN_NEW(TarnScenePose);
    pose->editor = editor;
    return pose;
}

static void destroy_pose(void *state) {
    TarnScenePose *pose = state;
    tarn_editor_set_preview(pose->editor, NULL);
    tarn_array_free(&pose->covered);
    tarn_array_free(&pose->edited);
    tarn_free(pose);
}

static void stop(TarnScenePose *pose) {
    pose->clip = (TarnAssetRef){0};
    pose->records = false;
    tarn_editor_set_preview(pose->editor, NULL);
}

static void stop_if_gone(void *state) {
    TarnScenePose *pose = state;
    if (!tarn_asset_ref_is_null(pose->clip) &&
        (tarn_entity_is_null(tarn_entity_by_id(tarn_editor_edited_world(pose->editor), pose->root)) ||
         !tarn_assets_resolve(tarn_editor_assets(pose->editor), &pose->clip))) {
        stop(pose);
    }
}

static void stop_for_play(void *state, TarnWorld *world, TarnAssetRef scene) {
    (void)world;
    (void)scene;
    stop(state);
}

static const TarnEditorModule module = {.name = "scene_pose",
                                        .create = create_pose,
                                        .destroy = destroy_pose,
                                        .update = stop_if_gone,
                                        .play_began = stop_for_play};

TARN_AT_LOAD(register_scene_pose) {
    tarn_editor_module_register(&module);
}

TarnScenePose *tarn_scene_pose(TarnEditor *editor) {
    return tarn_editor_module(editor, &module);
}

static void each_track(TarnScenePose *pose,
                       void (*visit)(TarnScenePose *pose, const TarnKeyedTrack *track, TarnEntity entity)) {
    TarnWorld *world = tarn_editor_edited_world(pose->editor);
    TarnAssets *assets = tarn_editor_assets(pose->editor);
    TarnEntity root = tarn_entity_by_id(world, pose->root);
    const TarnAnimation *animation = tarn_clip_is_keyed(assets, pose->clip)
                                         ? tarn_asset_require(assets, pose->clip, &tarn_animation_type, NULL)
                                         : NULL;
    for (uint32_t i = 0; animation && i < animation->keyed.tracks.count; i++) {
        const TarnKeyedTrack *track = &animation->keyed.tracks.items[i];
        TarnEntity entity = tarn_track_entity(world, root, tarn_string_get(track->path));
        if (track->keys.count > 0 && !tarn_entity_is_null(entity)) {
            visit(pose, track, entity);
        }
    }
}

static void lay_track(TarnScenePose *pose, const TarnKeyedTrack *track, TarnEntity entity) {
    TarnWorld *world = tarn_editor_edited_world(pose->editor);
    TarnEntity root = tarn_entity_by_id(world, pose->root);
    TarnCoveredField covered = {.entity = entity};
    TarnKeyedValue value;
    if (!tarn_track_field(track, &covered.field, NULL) ||
        !tarn_keyed_field_read(&covered.field, world, root, entity, &value)) {
        return;
    }
    tarn_string_set(&value.text, NULL);
    covered.was_on = value.numbers.x != 0;
    if (covered.field.depth > 0) {
        const TarnComponent *component = covered.field.component;
        covered.component = tarn_struct_new(&component->type, tarn_component_get(world, entity, component));
    }
    tarn_array_push(&pose->covered, covered);
    value = tarn_track_value(track, covered.field.kind, pose->time);
    tarn_keyed_field_write(&covered.field, world, root, entity, &value);
}

static void lay(TarnEditor *editor) {
    each_track(tarn_scene_pose(editor), lay_track);
    tarn_scene_pose(editor)->is_laid = true;
}

static void lift(TarnEditor *editor) {
    TarnScenePose *pose = tarn_scene_pose(editor);
    TarnWorld *world = tarn_editor_edited_world(editor);
    pose->is_laid = false;
    while (pose->covered.count > 0) {
        const TarnCoveredField *covered = &pose->covered.items[--pose->covered.count];
        if (!covered->component) {
            tarn_keyed_field_write(&covered->field, world, TARN_NO_ENTITY, covered->entity,
                                   &(TarnKeyedValue){.numbers.x = covered->was_on});
            continue;
        }
        const TarnField *field = covered->field.steps[0];
        void *value = tarn_component_write(world, covered->entity, covered->field.component);
        if (value) {
            tarn_field_assign(field, tarn_field_in(field, value), tarn_field_in(field, covered->component));
        }
        tarn_struct_delete(&covered->field.component->type, covered->component);
    }
}

static void touch(TarnScenePose *pose, const TarnKeyedTrack *track, TarnEntity entity) {
    (void)track;
    tarn_transaction_touch_entity(pose->editor, entity);
}

static void begin_edit(TarnEditor *editor) {
    each_track(tarn_scene_pose(editor), touch);
    tarn_recording_begin(tarn_scene_pose(editor));
}

static bool starts_with_any(const char *name, const char *const *starts) {
    while (*starts && !tarn_text_starts_with(name, *starts)) {
        starts++;
    }
    return *starts != NULL;
}

static TarnPreviewRole role_of(const TarnCommand *command) {
    static const char *const edits[] = {"transform.", "component.set", "entity.set_enabled", NULL};
    static const char *const looks[] = {"viewport.", "render.", "entity.get", "entity.bounds", "entity.overlaps", NULL};
    if (command->flags & TARN_COMMAND_UNDOABLE) {
        return starts_with_any(command->name, edits) ? TARN_PREVIEW_EDITED : TARN_PREVIEW_HIDDEN;
    }
    return starts_with_any(command->name, looks) ? TARN_PREVIEW_SEEN : TARN_PREVIEW_HIDDEN;
}

static const TarnScenePreview preview = {role_of, lay, lift, begin_edit, tarn_recording_end};

static bool preview_clip(TarnCall *call) {
    TarnScenePose *pose = tarn_scene_pose(call->editor);
    TarnAssets *assets = tarn_editor_assets(call->editor);
    if (tarn_call_bool(call, "stop", false)) {
        stop(pose);
        return true;
    }
    if (tarn_unless_editing(call->editor)) {
        return tarn_fail(call->error, "a clip is previewed in the edited scene; stop Play first");
    }
    TarnAssetRef clip = tarn_call_json(call, "asset") ? tarn_call_asset(call, "asset") : pose->clip;
    TarnId root =
        tarn_call_json(call, "entity") ? tarn_entity_id(call->world, tarn_call_entity(call, "entity")) : pose->root;
    if (tarn_asset_ref_is_null(clip) || tarn_entity_is_null(tarn_entity_by_id(call->world, root))) {
        return tarn_call_reject(call, "a preview starts with an \"asset\" and an \"entity\"");
    }
    if (!tarn_asset_require(assets, clip, &tarn_animation_type, call->error)) {
        return false;
    }
    pose->clip = clip;
    pose->root = root;
    pose->time = (float)tarn_call_number(call, "time", pose->time);
    pose->records = tarn_call_bool(call, "record", pose->records);
    tarn_editor_set_preview(call->editor, &preview);
    return true;
}

TARN_COMMAND(
    preview_clip, .name = "animation.preview", .title = "Preview Clip",
    .help = "Shows a made clip at one time in the scene, which stays unchanged. entity.get and screenshots see "
            "it, and edits to the fields that it keys become keys.",
    .parameters = {TARN_PARAMETER("asset", ASSET, "The clip. Like the rest, it stays until it is given again."),
                   TARN_PARAMETER("entity", ENTITY, "The one that has, or would have, the Animator."),
                   TARN_PARAMETER("time", NUMBER, "Seconds.", .max = TARN_MAX_KEY_TIME),
                   TARN_PARAMETER("record", BOOL, "Edits to any field at or below the entity become keys."),
                   TARN_PARAMETER("stop", BOOL, "Ends the preview.")});
