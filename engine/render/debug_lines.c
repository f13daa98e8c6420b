#include "render/debug_lines.h"

#include "ecs/module.h"

enum {
    CIRCLE_SEGMENTS = 48
};

static bool is_off;

void tarn_debug_set_drawing(bool on) {
    is_off = !on;
}

static void *create_lines(TarnWorld *world) {
    (void)world;
    return TARN_NEW(TarnDebugLines);
}

static void destroy_lines(void *state) {
    TarnDebugLines *lines = state;
    for (int life = 0; life < TARN_LINE_LIFE_COUNT; life++) {
        tarn_array_free(&lines->lists[life]);
    }
    tarn_free(lines);
}

static const TarnModule lines_module = {.name = "debug_lines", .create = create_lines, .destroy = destroy_lines};

TarnDebugLines *tarn_debug_lines(TarnWorld *world) {
    return tarn_world_module(world, &lines_module);
}

static uint32_t to_byte(float value) {
    return (uint32_t)(tarn_clamp(value, 0, 1) * 255 + 0.5f);
}

// Gives a line's look, with no place yet.
static TarnDebugLine pen(TarnColor color, TarnDebugDepth depth) {
    uint32_t bytes = to_byte(tarn_linear_to_srgb(color.r)) | to_byte(tarn_linear_to_srgb(color.g)) << 8 |
                     to_byte(tarn_linear_to_srgb(color.b)) << 16 | to_byte(color.a) << 24;
    return (TarnDebugLine){.color = bytes, .on_top = depth == TARN_DEBUG_ON_TOP};
}

static void add_line(TarnDebugLines *lines, TarnDebugLine line, TarnVec3 from, TarnVec3 to) {
    if (is_off) {
        return;
    }
    line.from = from;
    line.to = to;
    if (lines->lists[lines->life].count < TARN_MAX_DEBUG_LINES) {
        tarn_array_push(&lines->lists[lines->life], line);
    } else if (!lines->warned) {
        lines->warned = true;
        tarn_log(TARN_LOG_WARNING, "More than %u debug lines in one frame; the rest are left out",
                 TARN_MAX_DEBUG_LINES);
    }
}

void tarn_debug_line(TarnWorld *world, TarnVec3 from, TarnVec3 to, TarnColor color, TarnDebugDepth depth) {
    add_line(tarn_debug_lines(world), pen(color, depth), from, to);
}

void tarn_debug_box(TarnWorld *world, const TarnMat4 *matrix, TarnVec3 size, TarnColor color, TarnDebugDepth depth) {
    TarnVec3 corners[8];
    for (int i = 0; i < 8; i++) {
        TarnVec3 side = {i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f};
        corners[i] = tarn_mat4_point(matrix, tarn_vec3_multiply(side, size));
    }
    TarnDebugLines *lines = tarn_debug_lines(world);
    TarnDebugLine line = pen(color, depth);
    for (int i = 0; i < 8; i++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(i & axis)) {
                add_line(lines, line, corners[i], corners[i | axis]);
            }
        }
    }
}

void tarn_debug_aabb(TarnWorld *world, TarnAabb box, TarnColor color, TarnDebugDepth depth) {
    if (!tarn_aabb_is_empty(box)) {
        TarnMat4 matrix = tarn_mat4_compose(tarn_aabb_center(box), TARN_QUAT_IDENTITY, tarn_vec3(1, 1, 1));
        tarn_debug_box(world, &matrix, tarn_vec3_subtract(box.max, box.min), color, depth);
    }
}

void tarn_debug_circle(TarnWorld *world, TarnVec3 center, TarnVec3 normal, float radius, TarnColor color,
                       TarnDebugDepth depth) {
    normal = tarn_vec3_normalize(normal);
    TarnVec3 other = fabsf(normal.y) < 0.9f ? tarn_vec3(0, 1, 0) : tarn_vec3(1, 0, 0);
    TarnVec3 x = tarn_vec3_scale(tarn_vec3_normalize(tarn_vec3_cross(other, normal)), radius);
    TarnVec3 y = tarn_vec3_cross(normal, x);
    TarnDebugLines *lines = tarn_debug_lines(world);
    TarnDebugLine line = pen(color, depth);
    TarnVec3 from = tarn_vec3_add(center, x);
    for (int i = 1; i <= CIRCLE_SEGMENTS; i++) {
        float angle = (float)i * (2 * TARN_PI / CIRCLE_SEGMENTS);
        TarnVec3 to =
            tarn_vec3_add(center, tarn_vec3_add(tarn_vec3_scale(x, cosf(angle)), tarn_vec3_scale(y, sinf(angle))));
        add_line(lines, line, from, to);
        from = to;
    }
}

void tarn_debug_sphere(TarnWorld *world, TarnVec3 center, float radius, TarnColor color, TarnDebugDepth depth) {
    tarn_debug_circle(world, center, tarn_vec3(1, 0, 0), radius, color, depth);
    tarn_debug_circle(world, center, tarn_vec3(0, 1, 0), radius, color, depth);
    tarn_debug_circle(world, center, tarn_vec3(0, 0, 1), radius, color, depth);
}

void tarn_debug_clear(TarnWorld *world) {
    TarnDebugLines *lines = tarn_debug_lines(world);
    for (int life = 0; life < TARN_LINE_LIFE_COUNT; life++) {
        lines->lists[life].count = 0;
    }
}

static void begin_frame(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    tarn_debug_lines(world)->lists[TARN_LINES_FRAME].count = 0;
}

static void begin_step(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    TarnDebugLines *lines = tarn_debug_lines(world);
    lines->lists[TARN_LINES_STEP].count = 0;
    lines->life = TARN_LINES_STEP;
}

static void end_steps(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    tarn_debug_lines(world)->life = TARN_LINES_FRAME;
}

TARN_SYSTEM(debug_lines_frame, .phase = TARN_PHASE_LOAD, .run = begin_frame);
TARN_SYSTEM(debug_lines_step, .phase = TARN_PHASE_PRE_FIXED, .run = begin_step);
TARN_SYSTEM(debug_lines_after_steps, .phase = TARN_PHASE_POSE, .run = end_steps);
