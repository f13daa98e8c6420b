#include "tools/viewport/camera.h"

#include "tools/viewport/vectors.h"

#define LEAST_DISTANCE 0.02f
#define MOST_DISTANCE 1e6f
#define REACH 1e9f

static const TarnField camera_fields[] = {
    TARN_FIELD(TarnEditorCamera, target, "What it looks at and orbits.", .min = -REACH, .max = REACH),
    TARN_FIELD(TarnEditorCamera, yaw, "Its turn about +Y.", .angle = true, .min = -2 * TARN_PI, .max = 2 * TARN_PI),
    TARN_FIELD(TarnEditorCamera, pitch, "Negative looks down.", .angle = true, .min = -TARN_PI / 2, .max = TARN_PI / 2),
    TARN_FIELD(TarnEditorCamera, distance, "Metres from the target.", .min = LEAST_DISTANCE, .max = MOST_DISTANCE),
    TARN_FIELD(TarnEditorCamera, fov, "The vertical field of view.", .angle = true, .min = 0.1, .max = 2.4),
    TARN_FIELD(TarnEditorCamera, orthographic, "Draws without perspective."),
    TARN_FIELD(TarnEditorCamera, flat_until_turned, "Turning it brings perspective back.", .hidden = true),
    {0},
};

static const TarnEditorCamera camera_defaults = TARN_EDITOR_CAMERA_DEFAULTS;

const TarnStruct tarn_editor_camera_type = {.name = "EditorCamera",
                                            .help = "The editor's own camera.",
                                            .size = sizeof(TarnEditorCamera),
                                            .defaults = &camera_defaults,
                                            .fields = camera_fields};

const char *const tarn_side_names[] = {"right", "left", "top", "bottom", "front", "back", NULL};

TarnVec3 tarn_side_direction(TarnSide side) {
    return tarn_vec3_with(tarn_vec3(0, 0, 0), side / 2, side % 2 ? -1 : 1);
}

TarnQuat tarn_editor_camera_rotation(const TarnEditorCamera *camera) {
    return tarn_quat_from_euler(tarn_vec3(camera->pitch, camera->yaw, 0));
}

static TarnVec3 backward(const TarnEditorCamera *camera) {
    return tarn_quat_rotate(tarn_editor_camera_rotation(camera), tarn_vec3(0, 0, 1));
}

TarnVec3 tarn_editor_camera_position(const TarnEditorCamera *camera) {
    return tarn_vec3_along(camera->target, backward(camera), camera->distance);
}

TarnView tarn_editor_camera_view(const TarnEditorCamera *camera) {
    TarnView view = tarn_view_at(tarn_editor_camera_position(camera), tarn_editor_camera_rotation(camera));
    view.lens.fov = camera->fov;
    view.lens.layers = TARN_ALL_LAYERS;
    view.lens.near = tarn_min(camera->distance * 0.01f, tarn_max(0.05f, camera->distance * 0.0005f));
    view.lens.far = tarn_max(4000, camera->distance * 20);
    if (camera->orthographic) {
        // Zooming must not cut into what stands between the camera and its target.
        view.lens.projection = TARN_PROJECTION_ORTHOGRAPHIC;
        view.lens.size = 2 * camera->distance * tanf(camera->fov / 2);
        view.lens.near = -tarn_max(250, camera->distance * 4);
        view.lens.far = tarn_max(1000, camera->distance * 8);
    }
    return view;
}

TarnSide tarn_editor_camera_side(const TarnEditorCamera *camera) {
    TarnVec3 direction = backward(camera);
    for (TarnSide side = 0; side < TARN_SIDE_NONE; side++) {
        if (tarn_vec3_distance(direction, tarn_side_direction(side)) < 1e-4f) {
            return side;
        }
    }
    return TARN_SIDE_NONE;
}

static void set_target(TarnEditorCamera *camera, TarnVec3 target) {
    camera->target =
        tarn_vec3_min(tarn_vec3_max(target, tarn_vec3(-REACH, -REACH, -REACH)), tarn_vec3(REACH, REACH, REACH));
}

void tarn_editor_camera_orbit(TarnEditorCamera *camera, TarnVec2 angles) {
    if (angles.x == 0 && angles.y == 0) {
        return;
    }
    camera->yaw = remainderf(camera->yaw + angles.x, 2 * TARN_PI);
    camera->pitch = tarn_clamp(camera->pitch + angles.y, -TARN_PI / 2, TARN_PI / 2);
    camera->orthographic = camera->orthographic && !camera->flat_until_turned;
    camera->flat_until_turned = false;
}

void tarn_editor_camera_turn(TarnEditorCamera *camera, TarnVec2 angles) {
    TarnVec3 before = backward(camera);
    tarn_editor_camera_orbit(camera, angles);
    set_target(camera, tarn_vec3_along(camera->target, tarn_vec3_subtract(before, backward(camera)), camera->distance));
}

void tarn_editor_camera_move(TarnEditorCamera *camera, TarnVec3 offset) {
    set_target(camera, tarn_vec3_add(camera->target, tarn_quat_rotate(tarn_editor_camera_rotation(camera), offset)));
}

void tarn_editor_camera_zoom(TarnEditorCamera *camera, float factor, TarnVec3 anchor) {
    float distance = tarn_clamp(camera->distance * factor, LEAST_DISTANCE, MOST_DISTANCE);
    set_target(camera, tarn_vec3_lerp(camera->target, anchor, 1 - distance / camera->distance));
    camera->distance = distance;
}

void tarn_editor_camera_place(TarnEditorCamera *camera, TarnVec3 position, TarnVec3 target) {
    TarnVec3 back = tarn_vec3_subtract(position, target);
    float level = hypotf(back.x, back.z);
    camera->yaw = level > 0 ? atan2f(back.x, back.z) : 0;
    camera->pitch = tarn_clamp(atan2f(-back.y, level), -TARN_PI / 2, TARN_PI / 2);
    camera->distance = tarn_clamp(tarn_vec3_length(back), LEAST_DISTANCE, MOST_DISTANCE);
    camera->orthographic = camera->orthographic && !camera->flat_until_turned;
    camera->flat_until_turned = false;
    set_target(camera, target);
}

void tarn_editor_camera_look_from(TarnEditorCamera *camera, TarnSide side) {
    static const TarnVec2 angles[] = {{TARN_PI / 2, 0}, {-TARN_PI / 2, 0}, {0, -TARN_PI / 2}, {0, TARN_PI / 2},
                                      {0, 0},           {TARN_PI, 0}};
    camera->yaw = angles[side].x;
    camera->pitch = angles[side].y;
    camera->flat_until_turned = camera->flat_until_turned || !camera->orthographic;
    camera->orthographic = true;
}

void tarn_editor_camera_frame(TarnEditorCamera *camera, TarnAabb box, float aspect) {
    TarnVec3 center = tarn_aabb_center(box);
    float radius = tarn_vec3_distance(center, box.max);
    if (!isfinite(radius)) {
        return;
    }
    // By its sphere, so that it stays in view through an orbit.
    float half_angle = atanf(tanf(camera->fov / 2) * tarn_min(aspect, 1));
    float distance = (radius > 0 ? radius : 1.5f) * 1.15f / sinf(half_angle);
    camera->distance = tarn_clamp(distance, LEAST_DISTANCE, MOST_DISTANCE);
    set_target(camera, center);
}

TarnEditorCamera tarn_editor_camera_blend(const TarnEditorCamera *from, const TarnEditorCamera *to, float amount) {
    TarnEditorCamera camera = *to;
    camera.target = tarn_vec3_lerp(from->target, to->target, amount);
    camera.yaw = from->yaw + remainderf(to->yaw - from->yaw, 2 * TARN_PI) * amount;
    camera.pitch = tarn_lerp(from->pitch, to->pitch, amount);
    camera.distance = tarn_lerp(from->distance, to->distance, amount);
    return camera;
}
