// The editor's own camera. It is a setting of the viewport, and never part of a scene.
#pragma once

#include "render/view.h"

// It stands `distance` from the target that it looks at and orbits, and never rolls.
typedef struct TarnEditorCamera {
    TarnVec3 target;
    float yaw;
    float pitch; // negative looks down
    float distance;
    float fov;
    bool orthographic;
    bool flat_until_turned; // an axis view made it orthographic
} TarnEditorCamera;

extern const TarnStruct tarn_editor_camera_type;

// clang-format off
#define TARN_EDITOR_CAMERA_DEFAULTS {.target = {0, 1, 0}, .yaw = 0.6f, .pitch = -0.38f, .distance = 17, .fov = TARN_PI * 50 / 180}
// clang-format on

// The side from which an axis view looks: twice the axis, plus one for its negative end.
typedef enum TarnSide {
    TARN_SIDE_RIGHT,
    TARN_SIDE_LEFT,
    TARN_SIDE_TOP,
    TARN_SIDE_BOTTOM,
    TARN_SIDE_FRONT,
    TARN_SIDE_BACK,
    TARN_SIDE_NONE
} TarnSide;

// Ended by NULL.
extern const char *const tarn_side_names[];
TarnVec3 tarn_side_direction(TarnSide side);

TarnQuat tarn_editor_camera_rotation(const TarnEditorCamera *camera);
TarnVec3 tarn_editor_camera_position(const TarnEditorCamera *camera);
TarnView tarn_editor_camera_view(const TarnEditorCamera *camera);
// TARN_SIDE_NONE unless it looks straight along an axis.
TarnSide tarn_editor_camera_side(const TarnEditorCamera *camera);

// Both add to the yaw and the pitch. Orbiting keeps the target, and turning the position.
void tarn_editor_camera_orbit(TarnEditorCamera *camera, TarnVec2 angles);
void tarn_editor_camera_turn(TarnEditorCamera *camera, TarnVec2 angles);
// Metres along the camera's own axes.
void tarn_editor_camera_move(TarnEditorCamera *camera, TarnVec3 offset);
// Multiplies the distance, and keeps `anchor` where it is on the screen.
void tarn_editor_camera_zoom(TarnEditorCamera *camera, float factor, TarnVec3 anchor);
void tarn_editor_camera_place(TarnEditorCamera *camera, TarnVec3 position, TarnVec3 target);
void tarn_editor_camera_look_from(TarnEditorCamera *camera, TarnSide side);
// `aspect` is the picture's width over its height.
void tarn_editor_camera_frame(TarnEditorCamera *camera, TarnAabb box, float aspect);
TarnEditorCamera tarn_editor_camera_blend(const TarnEditorCamera *from, const TarnEditorCamera *to, float amount);
