// The commands for the editor's camera and the viewport's settings. None of them is an undo step.
#include "ecs/scene_entity.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "render/geometry.h"
#include "tools/viewport/targets.h"
#include "tools/viewport/vectors.h"
#include "tools/viewport/viewport.h"

#define BACKDROP_METRES 200
#define BACKDROP_RATIO 3

static bool is_within_reach(TarnVec3 place) {
    return tarn_vec3_length(place) <= 1e9f;
}

static bool write_camera(TarnCall *call) {
    const TarnEditorCamera *camera = &tarn_viewport_settings(call->editor)->camera;
    TarnSide side = tarn_editor_camera_side(camera);
    tarn_viewport_write_vec3(call->result, "position", tarn_editor_camera_position(camera));
    tarn_viewport_write_vec3(call->result, "target", camera->target);
    tarn_json_write_bool(call->result, "orthographic", camera->orthographic);
    tarn_json_write_string(call->result, "side", tarn_side_names[side]);
    return true;
}

static bool get_viewport(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    float scale = tarn_shell_scale(viewport->shell);
    TarnRect rect = viewport->rect;
    tarn_json_begin_object(call->result, "settings");
    tarn_struct_write(&(TarnValueWriter){.json = call->result}, &tarn_viewport_settings_type, viewport->settings, NULL,
                      NULL);
    tarn_json_end_object(call->result);
    tarn_json_write_floats(call->result, "rect",
                           (const float[]){rect.x * scale, rect.y * scale, rect.width * scale, rect.height * scale}, 4);
    tarn_json_write_bool(call->result, "shows_game", tarn_viewport_shows_game(viewport));
    tarn_json_write_integer(call->result, "pictures", (int64_t)viewport->picture.count);
    return write_camera(call);
}

TARN_COMMAND(get_viewport, .name = "viewport.get", .title = "Viewport State", .flags = TARN_COMMAND_READ_ONLY,
             .help =
                 "Result: settings; the camera's position, target, orthographic and side; the picture's rect in the "
                 "window's pixels; shows_game; and pictures, the number of times that the scene has been drawn.");

static bool set_viewport(TarnCall *call) {
    TarnViewportSettings *settings = tarn_viewport_settings(call->editor);
    TarnViewportSettings changed = *settings;
    if (!tarn_struct_read(&(TarnValueReader){.strict = true}, &tarn_viewport_settings_type, &changed,
                          tarn_call_json(call, "settings"), call->error)) {
        return tarn_call_reject(call, NULL);
    }
    *settings = changed;
    return true;
}

TARN_COMMAND(set_viewport, .name = "viewport.set", .title = "Set Up Viewport",
             .help = "Chooses the viewport's tool, snapping and overlays.",
             .parameters = {
                 TARN_REQUIRED("settings", OBJECT,
                               "Any of: tool (select, move, rotate, scale, resize, ruler), space (world, local), "
                               "pivot (origin, center), snap, move_step, rotate_step, scale_step, snap_to_grid, "
                               "snap_to_vertices, grid, icons, colliders, camera_preview, debug_view, fly_speed, "
                               "zoom_to_pointer, editor_camera_in_play, camera.")});

static bool place_camera(TarnCall *call) {
    TarnEditorCamera *camera = &tarn_viewport_settings(call->editor)->camera;
    TarnVec3 old_position = tarn_editor_camera_position(camera);
    TarnVec3 position = tarn_call_vec3(call, "position", old_position);
    TarnVec3 target = tarn_call_vec3(call, "target", camera->target);
    if (tarn_call_json(call, "position") || tarn_call_json(call, "target")) {
        if (!is_within_reach(position) || !is_within_reach(target)) {
            return tarn_call_reject(call, "The camera must stay within 1,000,000,000 m of the origin");
        }
        if (tarn_vec3_distance(position, target) == 0) {
            return tarn_call_reject(call, "The camera's \"position\" and \"target\" must differ");
        }
        tarn_editor_camera_place(camera, position, target);
    }
    if (tarn_call_json(call, "orthographic")) {
        camera->orthographic = tarn_call_bool(call, "orthographic", false);
        camera->flat_until_turned = false;
    }
    return write_camera(call);
}

TARN_COMMAND(place_camera, .name = "viewport.camera", .title = "Place Editor Camera",
             .help = "Places the editor's own camera. Result: position, target, orthographic, side.",
             .parameters = {TARN_PARAMETER("position", VEC3, "Where it stands."),
                            TARN_PARAMETER("target", VEC3, "What it looks at and orbits."),
                            TARN_PARAMETER("orthographic", BOOL, "Draws without perspective.")});

static bool navigate(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    TarnEditorCamera *camera = &viewport->settings->camera;
    TarnVec3 offset = tarn_call_vec3(call, "move", tarn_vec3(0, 0, 0));
    if (!is_within_reach(offset)) {
        return tarn_call_reject(call, "\"move\" can be at most 1,000,000,000 m");
    }
    tarn_viewport_glide(viewport);
    tarn_editor_camera_orbit(camera, tarn_call_vec2(call, "orbit", (TarnVec2){0, 0}));
    tarn_editor_camera_turn(camera, tarn_call_vec2(call, "turn", (TarnVec2){0, 0}));
    tarn_editor_camera_move(camera, offset);
    tarn_editor_camera_zoom(camera, (float)(1 / tarn_call_number(call, "zoom", 1)), camera->target);
    return write_camera(call);
}

TARN_COMMAND(
    navigate, .name = "viewport.navigate", .title = "Move Editor Camera",
    .help = "Moves the editor's camera from where it is, in the order of the parameters. Result: as viewport.camera.",
    .parameters = {
        TARN_PARAMETER("orbit", VEC2, "Radians of yaw and pitch, around its target."),
        TARN_PARAMETER("turn", VEC2, "The same on the spot."),
        TARN_PARAMETER("move", VEC3, "Metres along its own axes: right, up and back."),
        TARN_PARAMETER("zoom", NUMBER, "2 halves its distance from the target.", .min = 0.001, .max = 1000)});

static bool look(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    tarn_viewport_glide(viewport);
    tarn_editor_camera_look_from(&viewport->settings->camera, (TarnSide)tarn_call_option(call, "from", 0));
    return write_camera(call);
}

TARN_COMMAND(look, .name = "viewport.look", .title = "Axis View",
             .help = "Looks along an axis, without perspective until the camera is turned. Result: as viewport.camera.",
             .parameters = {
                 TARN_REQUIRED("from", STRING, "Right is +X, top +Y and front +Z.", .options = tarn_side_names)});

static float diagonal(TarnAabb box) {
    return tarn_vec3_distance(box.min, box.max);
}

// A ground or a sea that reaches the horizon would leave the level a speck, so it does not count.
static TarnAabb level_bounds(TarnWorld *world) {
    TarnAabb level = TARN_AABB_EMPTY;
    TARN_ARRAY(TarnAabb) backdrops = {0};
    TARN_EACH_IN_SCENE(entity, world) {
        TarnAabb box = tarn_entity_bounds(world, entity);
        if (tarn_aabb_is_empty(box) || !tarn_entity_is_active(world, entity)) {
            continue;
        }
        if (tarn_has(world, entity, TarnPrimitive) && diagonal(box) > BACKDROP_METRES) {
            tarn_array_push(&backdrops, box);
        } else {
            level = tarn_aabb_union(level, box);
        }
    }
    float largest = tarn_aabb_is_empty(level) ? INFINITY : diagonal(level) * BACKDROP_RATIO;
    for (uint32_t i = 0; i < backdrops.count; i++) {
        if (diagonal(backdrops.items[i]) <= largest) {
            level = tarn_aabb_union(level, backdrops.items[i]);
        }
    }
    tarn_array_free(&backdrops);
    return level;
}

static bool frame(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    uint32_t count;
    const TarnEntity *entities = tarn_call_json(call, "entities") ? tarn_call_entities(call, "entities", &count)
                                                                  : tarn_editor_selection(call->editor, &count);
    tarn_world_update_transforms(call->world);
    TarnEntityList tops = tarn_top_entities(call->world, entities, count);
    TarnAabb box = count > 0 ? tarn_targets_bounds(call->world, tops.items, tops.count) : level_bounds(call->world);
    tarn_array_free(&tops);
    if (tarn_aabb_is_empty(box)) {
        box = (TarnAabb){{-3, -3, -3}, {3, 3, 3}};
    }
    tarn_viewport_glide(viewport);
    tarn_editor_camera_frame(&viewport->settings->camera, box, viewport->rect.width / viewport->rect.height);
    return write_camera(call);
}

TARN_COMMAND(
    frame, .name = "viewport.frame", .title = "Frame",
    .help = "Moves the editor's camera, without turning it, until entities fill the view. Result: as viewport.camera.",
    .parameters = {TARN_PARAMETER("entities", ENTITIES, "By default the selection. None means the whole scene.")});

static bool look_as(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(call->editor, &count);
    TarnEntity entity = tarn_call_entity(call, "entity");
    if (tarn_entity_is_null(entity) && count == 0) {
        return tarn_fail(call->error, "Nothing is selected; select something, or give \"entity\"");
    }
    entity = tarn_entity_is_null(entity) ? selection[count - 1] : entity;
    TarnMat4 matrix = tarn_placed_matrix(call->world, entity);
    TarnVec3 position = tarn_mat4_column(&matrix, 3);
    TarnVec3 forward = tarn_quat_rotate(tarn_placed_rotation(call->world, entity), tarn_vec3(0, 0, -1));
    TarnEditorCamera *camera = &viewport->settings->camera;
    tarn_viewport_glide(viewport);
    tarn_editor_camera_place(camera, position, tarn_vec3_along(position, forward, camera->distance));
    return write_camera(call);
}

TARN_COMMAND(look_as, .name = "viewport.look_as", .title = "Align View to Entity",
             .help = "Puts the editor's camera where an entity is, facing as it does. Result: as viewport.camera.",
             .parameters = {TARN_PARAMETER("entity", ENTITY, "By default the last one selected.")});

static bool align_to_view(TarnCall *call) {
    const TarnEditorCamera *camera = &tarn_viewport_settings(call->editor)->camera;
    TarnEntityList targets;
    if (!tarn_call_targets(call, &targets)) {
        return false;
    }
    for (uint32_t i = 0; i < targets.count; i++) {
        const TarnTransform *old = tarn_get(call->world, targets.items[i], TarnTransform);
        TarnEntity parent = tarn_entity_parent(call->world, targets.items[i]);
        TarnMat4 above = tarn_placed_matrix(call->world, parent);
        TarnMat4 inverse;
        if (old && tarn_mat4_invert(&above, &inverse)) {
            TarnQuat rotation = tarn_editor_camera_rotation(camera);
            TarnVec3 forward = tarn_mat4_direction(&inverse, tarn_quat_rotate(rotation, tarn_vec3(0, 0, -1)));
            TarnVec3 up = tarn_mat4_direction(&inverse, tarn_quat_rotate(rotation, tarn_vec3(0, 1, 0)));
            TarnTransform transform = {tarn_mat4_point(&inverse, tarn_editor_camera_position(camera)),
                                       tarn_quat_look(forward, up), old->scale};
            tarn_component_set(call->world, targets.items[i], TARN_ID(TarnTransform), &transform);
        }
    }
    tarn_array_free(&targets);
    return true;
}

TARN_COMMAND(align_to_view, .name = "transform.align_to_view", .title = "Align to View", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Puts entities, such as a camera or a light, where the editor's camera is, facing as it does.",
             .parameters = {TARN_PARAMETER("entities", ENTITIES, "By default the selection, without what is locked.")});
