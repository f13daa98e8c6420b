#include "tools/viewport/blockout.h"

#include "tools/viewport/picking.h"
#include "tools/viewport/vectors.h"

#define LEAST_SIZE 0.01f
#define MOST_SIZE 1e6f
#define DOT_REACH 10.0f

static const char *const dimension_names[] = {"Width", "Height", "Depth"};

// A primitive's box, where it stands.
typedef struct Block {
    TarnEntity entity;
    TarnMat4 matrix;
    TarnVec3 size;
    bool flat;
} Block;

static bool block_of(const TarnWorld *world, TarnEntity entity, Block *block) {
    const TarnPrimitive *primitive = tarn_get(world, entity, TarnPrimitive);
    if (!primitive) {
        return false;
    }
    *block = (Block){entity, tarn_placed_matrix(world, entity), primitive->size, primitive->shape == TARN_SHAPE_PLANE};
    block->size.y = block->flat ? 0 : block->size.y;
    return true;
}

static bool has_face(const Block *block, TarnSide face) {
    return !block->flat || face / 2 != 1;
}

static TarnVec3 face_center(const Block *block, TarnSide face) {
    return tarn_mat4_point(&block->matrix,
                           tarn_vec3_multiply(tarn_side_direction(face), tarn_vec3_scale(block->size, 0.5f)));
}

static TarnVec3 face_normal(const Block *block, TarnSide face) {
    return tarn_vec3_normalize(tarn_mat4_direction(&block->matrix, tarn_side_direction(face)));
}

static float facing(const TarnEye *eye, const Block *block, TarnSide face) {
    return -tarn_vec3_dot(face_normal(block, face), tarn_eye_direction(eye, face_center(block, face)));
}

// A face that looks straight at the eye cannot be pulled towards it.
static bool face_dot(const TarnEye *eye, const Block *block, TarnSide face, TarnVec2 *point) {
    return has_face(block, face) && fabsf(facing(eye, block, face)) < 0.995f &&
           tarn_eye_project(eye, face_center(block, face), point);
}

// By its dot, which reaches the far faces too, or else by the face itself.
static TarnSide face_at(const TarnEye *eye, const Block *block, TarnVec2 point, TarnVec3 *grabbed) {
    TarnSide found = TARN_SIDE_NONE;
    float nearest = DOT_REACH;
    for (TarnSide face = 0; face < TARN_SIDE_NONE; face++) {
        TarnVec2 dot;
        if (face_dot(eye, block, face, &dot) && tarn_point_distance(dot, point) < nearest) {
            nearest = tarn_point_distance(dot, point);
            found = face;
            *grabbed = face_center(block, face);
        }
    }
    TarnMat4 inverse;
    if (found != TARN_SIDE_NONE || block->flat || !tarn_mat4_invert(&block->matrix, &inverse)) {
        return found;
    }
    TarnRay ray = tarn_eye_ray(eye, point);
    TarnRay local = {tarn_mat4_point(&inverse, ray.origin), tarn_mat4_direction(&inverse, ray.direction)};
    float distance;
    if (!tarn_ray_hits_aabb(local, (TarnAabb){tarn_vec3_scale(block->size, -0.5f), tarn_vec3_scale(block->size, 0.5f)},
                            &distance) ||
        distance <= 0) {
        return TARN_SIDE_NONE;
    }
    TarnVec3 hit = tarn_vec3_along(local.origin, local.direction, distance);
    float farthest = -INFINITY;
    for (TarnSide face = 0; face < TARN_SIDE_NONE; face++) {
        float out = tarn_vec3_dot(hit, tarn_side_direction(face)) - tarn_vec3_part(block->size, face / 2) / 2;
        if (out > farthest) {
            farthest = out;
            found = face;
        }
    }
    *grabbed = tarn_vec3_along(ray.origin, ray.direction, distance);
    return facing(eye, block, found) < 0.995f ? found : TARN_SIDE_NONE;
}

bool tarn_blockout_begin(TarnViewport *viewport, TarnVec2 press) {
    Block block;
    TarnFaceDrag drag = {.entity = tarn_selection_active(viewport->editor)};
    if (!block_of(viewport->world, drag.entity, &block)) {
        return false;
    }
    drag.face = face_at(&viewport->eye, &block, press, &drag.grabbed);
    if (drag.face == TARN_SIDE_NONE) {
        return false;
    }
    drag.normal = face_normal(&block, drag.face);
    drag.stretch = tarn_vec3_length(tarn_mat4_column(&block.matrix, (int)drag.face / 2));
    drag.face_offset = tarn_vec3_dot(face_center(&block, drag.face), drag.normal);
    drag.start_size = tarn_vec3_part(block.size, drag.face / 2);
    drag.size = drag.start_size;
    drag.symmetric = tarn_ui_modifiers(viewport->ui) & TARN_UI_SHIFT;
    bool grabbed = tarn_eye_on_line(&viewport->eye, press, drag.grabbed, drag.normal, &drag.grab_offset);
    viewport->face_drag = drag;
    return grabbed && drag.stretch > 0;
}

static bool send_size(TarnViewport *viewport, float size) {
    TarnFaceDrag *drag = &viewport->face_drag;
    if (size == drag->size) {
        return true;
    }
    drag->size = size;
    TarnRequest request = tarn_request_begin(viewport->editor, "transform.resize");
    tarn_request_entity(&request, "entity", drag->entity);
    tarn_json_write_string(&request.parameters, "face", tarn_side_names[drag->face]);
    tarn_json_write_float(&request.parameters, "size", size);
    tarn_json_write_bool(&request.parameters, "symmetric", drag->symmetric);
    return tarn_shell_send(&request, NULL);
}

bool tarn_blockout_drag_to(TarnViewport *viewport, TarnVec2 pointer) {
    const TarnFaceDrag *drag = &viewport->face_drag;
    const TarnViewportSettings *settings = viewport->settings;
    float distance;
    if (!tarn_eye_on_line(&viewport->eye, pointer, drag->grabbed, drag->normal, &distance)) {
        return true;
    }
    distance -= drag->grab_offset;
    float growth = (drag->symmetric ? 2 : 1) / drag->stretch;
    if (tarn_pointer_snaps(viewport)) {
        float start = settings->snap_to_grid ? drag->face_offset : 0;
        float step = settings->move_step;
        float least = ceilf((start + (LEAST_SIZE - drag->start_size) / growth) / step) * step;
        distance = tarn_max(tarn_snap(start + distance, step), least) - start;
    }
    float size = tarn_tidy(drag->start_size + distance * growth, drag->start_size + fabsf(distance * growth));
    return send_size(viewport, tarn_clamp(size, LEAST_SIZE, MOST_SIZE));
}

void tarn_blockout_revert(TarnViewport *viewport) {
    send_size(viewport, viewport->face_drag.start_size);
}

static void draw_face(TarnViewport *viewport, const Block *block, TarnSide face) {
    TarnDrawList *list = tarn_ui_draw_list(viewport->ui);
    TarnAabb box = {tarn_vec3_scale(block->size, -0.5f), tarn_vec3_scale(block->size, 0.5f)};
    uint32_t axis = face / 2;
    uint32_t base = face % 2 ? 0 : 1u << axis;
    uint32_t one = 1u << (axis + 1) % 3;
    uint32_t other = 1u << (axis + 2) % 3;
    const uint32_t order[] = {base, base | one, base | one | other, base | other, base};
    TarnVec2 points[4];
    bool whole = !block->flat && fabsf(facing(&viewport->eye, block, face)) > 0.01f;
    for (uint32_t i = 0; i < 4; i++) {
        TarnVec3 from = tarn_mat4_point(&block->matrix, tarn_aabb_corner(box, order[i]));
        TarnVec3 to = tarn_mat4_point(&block->matrix, tarn_aabb_corner(box, order[i + 1]));
        tarn_eye_draw_line(&viewport->eye, list, from, to, 2, TARN_VIEWPORT_HOT);
        whole = tarn_eye_project(&viewport->eye, from, &points[i]) && whole;
    }
    if (whole) {
        tarn_draw_convex(list, points, 4, tarn_rgba_fade(TARN_VIEWPORT_HOT, 0.22f));
    }
}

static TarnNumberText world_length(const Block *block, uint32_t axis) {
    return tarn_short_number(
        tarn_vec3_part(block->size, axis) * tarn_vec3_length(tarn_mat4_column(&block->matrix, (int)axis)), 3);
}

void tarn_blockout_draw(TarnViewport *viewport, const TarnVec2 *pointer) {
    TarnUi *ui = viewport->ui;
    const TarnEye *eye = &viewport->eye;
    TarnVec2 bottom = {tarn_rect_center(viewport->rect).x, viewport->rect.y + viewport->rect.height - 10};
    bool dragging = viewport->drag == TARN_DRAG_FACE;
    Block block;
    if (!block_of(viewport->world, dragging ? viewport->face_drag.entity : tarn_selection_active(viewport->editor),
                  &block)) {
        tarn_viewport_label(viewport, "hint", bottom, (TarnVec2){0.5f, 1},
                            "Select a primitive to resize it by its faces");
        return;
    }
    TarnVec3 grabbed;
    TarnSide hot = pointer ? face_at(eye, &block, *pointer, &grabbed) : TARN_SIDE_NONE;
    hot = dragging ? viewport->face_drag.face : hot;
    tarn_eye_draw_box(eye, tarn_ui_draw_list(ui),
                      (TarnAabb){tarn_vec3_scale(block.size, -0.5f), tarn_vec3_scale(block.size, 0.5f)}, &block.matrix,
                      1, tarn_rgba_fade(TARN_VIEWPORT_WHITE, 0.45f));
    if (hot != TARN_SIDE_NONE) {
        draw_face(viewport, &block, hot);
    }
    tarn_ui_push_id(ui, "faces");
    for (TarnSide face = 0; face < TARN_SIDE_NONE; face++) {
        TarnVec2 dot;
        if (face_dot(eye, &block, face, &dot)) {
            bool behind = !block.flat && facing(eye, &block, face) < -0.01f;
            tarn_viewport_dot(viewport, dot, behind && face != hot ? 3.5f : 5.5f,
                              face == hot ? TARN_VIEWPORT_HOT : tarn_axis_color(face / 2));
            tarn_ui_record(ui, tarn_side_names[face], "handle", "resize",
                           (TarnUiValue){.kind = TARN_UI_BOOL, .number = face == hot}, tarn_rect_around(dot, 4));
        }
    }
    tarn_ui_pop_id(ui);
    tarn_viewport_label(viewport, "size", bottom, (TarnVec2){0.5f, 1},
                        tarn_ui_format(ui, "%s × %s × %s m", world_length(&block, 0).text, world_length(&block, 1).text,
                                       world_length(&block, 2).text));
    if (dragging && viewport->drag_moved) {
        tarn_viewport_readout(
            viewport, tarn_ui_format(ui, "%s  %s m", dimension_names[hot / 2], world_length(&block, hot / 2).text));
    }
}

// Moves the origin by `offset` along the entity's own axes, while its children stay where they are.
static void shift_origin(TarnWorld *world, TarnEntity entity, TarnVec3 offset) {
    TarnTransform transform = *tarn_get(world, entity, TarnTransform);
    TarnVec3 in_parent = tarn_quat_rotate(transform.rotation, tarn_vec3_multiply(offset, transform.scale));
    transform.position = tarn_tidy_sum(transform.position, in_parent);
    tarn_component_set(world, entity, TARN_ID(TarnTransform), &transform);
    TARN_EACH_CHILD(child, world, entity) {
        if (tarn_has(world, child, TarnTransform)) {
            transform = *tarn_get(world, child, TarnTransform);
            transform.position = tarn_tidy_sum(transform.position, tarn_vec3_scale(offset, -1));
            tarn_component_set(world, child, TARN_ID(TarnTransform), &transform);
        }
    }
}

static bool resize(TarnCall *call) {
    TarnEntity entity =
        tarn_call_json(call, "entity") ? tarn_call_entity(call, "entity") : tarn_selection_active(call->editor);
    TarnSide face = (TarnSide)tarn_call_option(call, "face", 0);
    Block block;
    if (tarn_entity_is_null(entity)) {
        return tarn_fail(call->error, "Nothing is selected that is not locked; select a primitive, or give \"entity\"");
    }
    if (!block_of(call->world, entity, &block) || !tarn_has(call->world, entity, TarnTransform)) {
        return tarn_fail(call->error, "\"%s\" has no Primitive to resize; scale it instead",
                         tarn_entity_name(call->world, entity));
    }
    if (!has_face(&block, face)) {
        return tarn_call_reject(call, "\"%s\" is a plane, which has no height", tarn_entity_name(call->world, entity));
    }
    TarnPrimitive primitive = *tarn_get(call->world, entity, TarnPrimitive);
    float size = (float)tarn_call_number(call, "size", 1);
    float growth = size - tarn_vec3_part(primitive.size, face / 2);
    primitive.size = tarn_vec3_with(primitive.size, face / 2, size);
    tarn_component_set(call->world, entity, TARN_ID(TarnPrimitive), &primitive);
    if (!tarn_call_bool(call, "symmetric", false)) {
        shift_origin(call->world, entity, tarn_vec3_scale(tarn_side_direction(face), growth / 2));
    }
    return true;
}

TARN_COMMAND(resize, .name = "transform.resize", .title = "Resize",
             .help = "Moves one face of a Primitive. The opposite face and the entity's children stay where they are.",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_PARAMETER("entity", ENTITY, "By default the last one selected."),
                            TARN_REQUIRED("face", STRING, "The entity's own: right is +X, top +Y and front +Z.",
                                          .options = tarn_side_names),
                            TARN_REQUIRED("size", NUMBER, "The Primitive's new size along that axis.", .min = 0.001,
                                          .max = MOST_SIZE),
                            TARN_PARAMETER("symmetric", BOOL, "Moves the opposite face too, and keeps the centre.")});
