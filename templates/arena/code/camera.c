#include "camera.h"

#include "ship.h"

#define SLOWEST 0.15f
#define SECONDS_TO_FULL_SPEED 0.7f
#define SECONDS_TO_SETTLE 0.6f

typedef struct CameraRig {
    float distance;
    float follow;
    float quickness;
    float shake_size;
    TarnVec3 focus;
    float shake;
} CameraRig;

static const TarnField fields[] = {
    TARN_FIELD(CameraRig, distance, "From what it looks at, in metres.", .min = 1, .max = 200),
    TARN_FIELD(CameraRig, follow, "At 0 it stays on the middle, and at 1 on the ship.", .max = 1),
    TARN_FIELD(CameraRig, quickness, "How tightly it follows.", .max = 30),
    TARN_FIELD(CameraRig, shake_size, "Of the hardest shake, in metres.", .max = 5),
    TARN_FIELD(CameraRig, focus, "What it looks at.", .hidden = true),
    TARN_FIELD(CameraRig, shake, "How hard it shakes now.", .hidden = true),
    {0},
};
static const CameraRig defaults = {.distance = 36, .follow = 0.8f, .quickness = 5, .shake_size = 0.6f};
TARN_COMPONENT(CameraRig, "CameraRig", .type.help = "Follows the ship, and keeps its own angle.", .type.fields = fields,
               .type.defaults = &defaults, .category = "Arena");

void camera_shake(TarnWorld *world, float strength) {
    CameraRig *rig = tarn_write(world, tarn_camera_active(world), CameraRig);
    if (rig) {
        rig->shake = tarn_max(rig->shake, strength);
    }
}

void camera_slow_motion(TarnWorld *world) {
    tarn_game_set_time_scale(world, SLOWEST);
}

static void regain_speed(TarnWorld *world, const TarnFrame *frame) {
    float scale = tarn_game_time_scale(world);
    if (scale < 1) {
        tarn_game_set_time_scale(world, tarn_min(scale + frame->real_delta / SECONDS_TO_FULL_SPEED, 1));
    }
}

TARN_SYSTEM(regain_speed, .run = regain_speed);

static void move_cameras(const TarnRows *rows, const TarnFrame *frame) {
    TarnEntity ship = tarn_game_find_with(rows->world, TARN_ID(Ship));
    CameraRig *rigs = tarn_column(rows, CameraRig);
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        CameraRig *rig = &rigs[row];
        if (!tarn_entity_is_null(ship)) {
            TarnMat4 drawn = tarn_entity_drawn_matrix(rows->world, ship);
            TarnVec3 goal = tarn_vec3_scale(tarn_mat4_column(&drawn, 3), rig->follow);
            rig->focus = tarn_vec3_lerp(rig->focus, goal, tarn_min(rig->quickness * frame->delta, 1));
        }
        count_down(&rig->shake, frame->delta / SECONDS_TO_SETTLE);
        float time = (float)frame->time;
        float size = rig->shake_size * rig->shake * rig->shake;
        TarnVec3 offset = tarn_vec3(size * tarn_sin(71 * time), size * tarn_sin(53 * time), rig->distance);
        transforms[row].position = tarn_vec3_add(rig->focus, tarn_quat_rotate(transforms[row].rotation, offset));
    }
}

TARN_SYSTEM(move_cameras, .phase = TARN_PHASE_LATE_UPDATE, .each = move_cameras,
            .terms = {TARN_WRITE(CameraRig), TARN_WRITE(TarnTransform)});
