#include "tools/viewport/shape_handles.h"

#include "command/set_aside.h"
#include "ecs/value.h"
#include "tools/viewport/targets.h"
#include "tools/viewport/vectors.h"
#include "tools/viewport/viewport.h"

#include <tarn/audio.h>
#include <tarn/physics.h>

#define REACH 7.0f
// Nearer to the origin than this, a dot would cover the gizmo's middle.
#define CLEARANCE 16.0f
#define LEAST_VALUE 0.01f
// How far out a range of 0, which has no end, shows its handles.
#define ENDLESS_UNITS 200.0f
#define BODY_COLOR 0x7be08affu
#define LIGHT_COLOR 0xffe28affu

typedef struct Handles {
    const TarnEye *eye;
    TarnEntity entity;
    TarnMat4 matrix;
    TarnVec3 origin;
    TarnVec3 axes[3]; // of length 1
    TarnVec3 scale;
    const TarnComponent *component; // whose handles are being added
    TarnShapeHandle items[48];
    uint32_t count;
} Handles;

static TarnShapeHandle *add(Handles *handles, const char *id, const char *field, const char *label, float value) {
    TarnShapeHandle *handle = &handles->items[handles->count++];
    *handle = (TarnShapeHandle){.id = id,
                                .label = label,
                                .component = handles->component,
                                .field = tarn_struct_field(&handles->component->type, field),
                                .part = -1,
                                .value = value,
                                .rate = 1};
    return handle;
}

static TarnVec3 side_of(const Handles *handles, TarnSide side) {
    return tarn_vec3_scale(handles->axes[side / 2], side % 2 ? -1 : 1);
}

// For a value of which each unit reaches `metres` from the centre.
static void stand(TarnShapeHandle *handle, TarnVec3 center, TarnVec3 direction, float metres) {
    handle->position = tarn_vec3_along(center, direction, handle->value * metres);
    handle->direction = direction;
    handle->rate = 1 / metres;
}

// For a full extent, of which each unit is `length` in the entity's own space.
static void stand_on_face(const Handles *handles, TarnShapeHandle *handle, TarnSide side, TarnVec3 center,
                          float length) {
    stand(handle, tarn_mat4_point(&handles->matrix, center), side_of(handles, side),
          length * tarn_vec3_part(handles->scale, side / 2) / 2);
    handle->shift = tarn_vec3_scale(tarn_side_direction(side), length / 2);
    handle->center = center;
}

static void add_face(Handles *handles, const TarnCollider *collider, TarnSide side, float length) {
    static const char *const labels[] = {"Width", "Height", "Depth"};
    if (length > 0) {
        TarnShapeHandle *handle =
            add(handles, tarn_side_names[side], "size", labels[side / 2], tarn_vec3_part(collider->size, side / 2));
        handle->part = (int32_t)side / 2;
        stand_on_face(handles, handle, side, collider->center, length);
    }
}

static void add_radius(Handles *handles, TarnSide side, TarnVec3 center, float radius, float scale) {
    stand(add(handles, tarn_side_names[side], "radius", "Radius", radius), tarn_mat4_point(&handles->matrix, center),
          side_of(handles, side), scale);
}

// A hull or a mesh has the size of its triangles, so it can only be shifted.
static void add_shift(Handles *handles, const TarnCollider *collider, TarnSide side) {
    TarnVec3 center = tarn_mat4_point(&handles->matrix, collider->center);
    TarnShapeHandle *handle =
        add(handles, tarn_side_names[side], "center", "Centre", tarn_vec3_part(collider->center, side / 2));
    handle->part = (int32_t)side / 2;
    handle->direction = handles->axes[side / 2];
    handle->position = tarn_vec3_along(center, side_of(handles, side), 48 * tarn_eye_unit(handles->eye, center));
    handle->rate = 1 / tarn_vec3_part(handles->scale, side / 2);
}

static void add_collider(Handles *handles, const TarnCollider *collider, const TarnPrimitive *followed) {
    float across = tarn_max(handles->scale.x, handles->scale.z);
    for (TarnSide side = 0; side < TARN_SIDE_NONE; side++) {
        bool upright = side / 2 == 1;
        if (followed) {
            bool is_flat = upright && followed->shape == TARN_SHAPE_PLANE;
            add_face(handles, collider, side, is_flat ? 0 : tarn_vec3_part(followed->size, side / 2));
        } else if (collider->shape == TARN_COLLIDER_SPHERE) {
            add_radius(handles, side, collider->center, collider->radius, tarn_max(across, handles->scale.y));
        } else if (collider->shape > TARN_COLLIDER_CYLINDER) {
            if (side % 2) {
                add_shift(handles, collider, side);
            }
        } else if (collider->shape == TARN_COLLIDER_BOX || upright) {
            add_face(handles, collider, side, 1);
        } else {
            add_radius(handles, side, collider->center, collider->radius, across);
        }
    }
}

static void add_character(Handles *handles, const TarnCharacterController *character) {
    for (TarnSide side = 0; side < TARN_SIDE_NONE; side++) {
        if (side / 2 == 1) {
            stand_on_face(handles, add(handles, tarn_side_names[side], "height", "Height", character->height), side,
                          character->center, 1);
        } else {
            add_radius(handles, side, character->center, character->radius,
                       tarn_max(handles->scale.x, handles->scale.z));
        }
    }
}

static float shown_range(const Handles *handles, float range) {
    return range > 0 ? range : ENDLESS_UNITS * tarn_eye_unit(handles->eye, handles->origin);
}

static void add_point_light(Handles *handles, const TarnPointLight *light) {
    for (TarnSide side = 0; side < TARN_SIDE_NONE; side++) {
        stand(add(handles, tarn_side_names[side], "range", "Range", shown_range(handles, light->range)),
              handles->origin, tarn_side_direction(side), 1);
    }
}

static void add_cone_angle(Handles *handles, const char *id, bool outer, const TarnSpotLight *light, TarnSide side) {
    float angle = outer ? light->outer_angle : light->inner_angle;
    float range = shown_range(handles, light->range);
    TarnVec3 ahead = side_of(handles, TARN_SIDE_BACK);
    TarnVec3 out = side_of(handles, side);
    TarnShapeHandle *handle =
        add(handles, id, outer ? "outer_angle" : "inner_angle", outer ? "Outer angle" : "Inner angle", angle);
    handle->position =
        tarn_vec3_along(tarn_vec3_along(handles->origin, ahead, range * cosf(angle)), out, range * sinf(angle));
    handle->direction = tarn_vec3_along(tarn_vec3_scale(out, cosf(angle)), ahead, -sinf(angle));
    handle->rate = 1 / range;
}

static void add_range_ahead(Handles *handles, float range) {
    stand(add(handles, "range", "range", "Range", shown_range(handles, range)), handles->origin,
          side_of(handles, TARN_SIDE_BACK), 1);
}

static void add_spot_light(Handles *handles, const TarnSpotLight *light) {
    add_range_ahead(handles, light->range);
    add_cone_angle(handles, "outer_right", true, light, TARN_SIDE_RIGHT);
    add_cone_angle(handles, "outer_left", true, light, TARN_SIDE_LEFT);
    add_cone_angle(handles, "inner_top", false, light, TARN_SIDE_TOP);
    add_cone_angle(handles, "inner_bottom", false, light, TARN_SIDE_BOTTOM);
}

static void add_rect_light(Handles *handles, const TarnRectLight *light) {
    add_range_ahead(handles, light->range);
    for (TarnSide side = 0; side <= TARN_SIDE_BOTTOM; side++) {
        TarnShapeHandle *handle = add(handles, tarn_side_names[side], "size", side / 2 ? "Height" : "Width",
                                      side / 2 ? light->size.y : light->size.x);
        handle->part = (int32_t)side / 2;
        stand(handle, handles->origin, side_of(handles, side), 0.5f);
    }
}

static void add_sound(Handles *handles, const TarnAudioSource *source) {
    stand(add(handles, "near", "min_distance", "Full volume within", source->min_distance), handles->origin,
          tarn_side_direction(TARN_SIDE_LEFT), 1);
    stand(add(handles, "far", "max_distance", "Silent beyond", source->max_distance), handles->origin,
          tarn_side_direction(TARN_SIDE_BACK), 1);
}

#define TURN_OF(handles, world, Type) ((handles)->component = TARN_ID(Type), tarn_get(world, (handles)->entity, Type))

static void gather(TarnViewport *viewport, Handles *handles) {
    const TarnWorld *world = viewport->world;
    uint32_t selected;
    tarn_editor_selection(viewport->editor, &selected);
    *handles = (Handles){.eye = &viewport->eye, .entity = tarn_selection_active(viewport->editor)};
    handles->matrix = tarn_placed_matrix(world, handles->entity);
    handles->origin = tarn_mat4_column(&handles->matrix, 3);
    for (uint32_t axis = 0; axis < 3; axis++) {
        TarnVec3 column = tarn_mat4_column(&handles->matrix, (int)axis);
        handles->axes[axis] = tarn_vec3_normalize(column);
        handles->scale = tarn_vec3_with(handles->scale, axis, tarn_max(tarn_vec3_length(column), 1e-6f));
    }
    TarnViewportTool tool = viewport->settings->tool;
    if (selected != 1 || tool == TARN_VIEWPORT_RULER) {
        return;
    }
    const TarnPrimitive *primitive = tarn_get(world, handles->entity, TarnPrimitive);
    const TarnCollider *collider = TURN_OF(handles, world, TarnCollider);
    bool follows = collider && collider->follow_primitive && primitive;
    // In a level, every wall has a collider that follows it. The Resize tool's own dots lie at the same places.
    bool is_wanted = !follows || ((viewport->settings->colliders || tarn_editor_edits_prefab(viewport->editor)) &&
                                  tool != TARN_VIEWPORT_RESIZE);
    if (collider && is_wanted) {
        add_collider(handles, collider, follows ? primitive : NULL);
    }
    const TarnCharacterController *character = TURN_OF(handles, world, TarnCharacterController);
    if (character) {
        add_character(handles, character);
    }
    const TarnPointLight *point = TURN_OF(handles, world, TarnPointLight);
    if (point) {
        add_point_light(handles, point);
    }
    const TarnSpotLight *spot = TURN_OF(handles, world, TarnSpotLight);
    if (spot) {
        add_spot_light(handles, spot);
    }
    const TarnRectLight *rect = TURN_OF(handles, world, TarnRectLight);
    if (rect) {
        add_rect_light(handles, rect);
    }
    const TarnAudioSource *source = TURN_OF(handles, world, TarnAudioSource);
    if (source && source->spatial) {
        add_sound(handles, source);
    }
}

// One that moves straight towards the eye cannot be dragged.
static bool dot_of(const Handles *handles, const TarnShapeHandle *handle, TarnVec2 *dot) {
    TarnVec2 origin;
    return fabsf(tarn_vec3_dot(handle->direction, tarn_eye_direction(handles->eye, handle->position))) < 0.995f &&
           tarn_eye_project(handles->eye, handle->position, dot) && tarn_rect_contains(handles->eye->rect, *dot) &&
           !(tarn_eye_project(handles->eye, handles->origin, &origin) && tarn_point_distance(origin, *dot) < CLEARANCE);
}

static const TarnShapeHandle *handle_at(const Handles *handles, TarnVec2 point) {
    const TarnShapeHandle *found = NULL;
    float nearest = REACH;
    for (const TarnShapeHandle *handle = handles->items; handle < handles->items + handles->count; handle++) {
        TarnVec2 dot;
        if (dot_of(handles, handle, &dot) && tarn_point_distance(dot, point) < nearest) {
            nearest = tarn_point_distance(dot, point);
            found = handle;
        }
    }
    return found;
}

bool tarn_shape_handle_is_at(TarnViewport *viewport, TarnVec2 point) {
    Handles handles;
    gather(viewport, &handles);
    return handle_at(&handles, point) != NULL;
}

bool tarn_shape_drag_begin(TarnViewport *viewport, TarnVec2 press) {
    Handles handles;
    gather(viewport, &handles);
    const TarnShapeHandle *handle = handle_at(&handles, press);
    if (!handle) {
        return false;
    }
    TarnShapeDrag *drag = &viewport->shape_drag;
    *drag = (TarnShapeDrag){.entity = handles.entity, .handle = *handle, .value = handle->value};
    if (tarn_ui_modifiers(viewport->ui) & TARN_UI_SHIFT) {
        drag->handle.shift = tarn_vec3(0, 0, 0);
    }
    drag->handle.rate /= tarn_vec3_length(drag->handle.shift) > 0 ? 2 : 1;
    return tarn_eye_on_line(&viewport->eye, press, handle->position, handle->direction, &drag->grab_offset);
}

static bool send_value(TarnViewport *viewport, float value) {
    const TarnShapeHandle *handle = &viewport->shape_drag.handle;
    if (value == viewport->shape_drag.value) {
        return true;
    }
    viewport->shape_drag.value = value;
    TarnRequest request = tarn_request_begin(viewport->editor, "component.set");
    TarnJsonWriter *writer = &request.parameters;
    tarn_request_entities(&request, "entities", &viewport->shape_drag.entity, 1);
    tarn_json_write_string(writer, "type", handle->component->type.name);
    tarn_json_begin_object(writer, "fields");
    if (handle->part < 0) {
        tarn_json_write_float(writer, handle->field->name, value);
    } else {
        tarn_json_begin_object(writer, handle->field->name);
        tarn_json_write_float(writer, (const char *[]){"x", "y", "z"}[handle->part], value);
        tarn_json_end_object(writer);
    }
    if (tarn_vec3_length(handle->shift) > 0) {
        tarn_viewport_write_vec3(writer, "center",
                                 tarn_tidy_sum(handle->center, tarn_vec3_scale(handle->shift, value - handle->value)));
    }
    tarn_json_end_object(writer);
    return tarn_shell_send(&request, NULL);
}

bool tarn_shape_drag_to(TarnViewport *viewport, TarnVec2 pointer) {
    const TarnShapeHandle *handle = &viewport->shape_drag.handle;
    const TarnField *field = handle->field;
    float distance;
    if (!tarn_eye_on_line(&viewport->eye, pointer, handle->position, handle->direction, &distance)) {
        return true;
    }
    float change = (distance - viewport->shape_drag.grab_offset) * handle->rate;
    float value = handle->value + (field->angle ? atanf(change) : change);
    if (tarn_pointer_snaps(viewport)) {
        value = tarn_snap(value, field->angle ? viewport->settings->rotate_step : viewport->settings->move_step);
    }
    value = field->angle ? value : roundf(value * 1000) / 1000;
    value = tarn_text_equal(field->name, "center") ? value : tarn_max(value, LEAST_VALUE);
    return send_value(viewport, field->min < field->max ? tarn_clamp(value, nextafterf((float)field->min, INFINITY),
                                                                     nextafterf((float)field->max, 0))
                                                        : value);
}

void tarn_shape_drag_revert(TarnViewport *viewport) {
    send_value(viewport, viewport->shape_drag.handle.value);
}

static void draw_readout(TarnViewport *viewport, const TarnShapeHandle *handle) {
    // A collider that follows its primitive has factors for a size.
    const TarnCollider *collider = tarn_get(viewport->world, tarn_selection_active(viewport->editor), TarnCollider);
    bool is_factor = handle->component == TARN_ID(TarnCollider) && collider->follow_primitive;
    bool angle = handle->field->angle;
    TarnNumberText number = tarn_short_number(angle ? tarn_degrees(handle->value) : handle->value, angle ? 1 : 3);
    const char *unit = is_factor ? " ×" : " m";
    tarn_viewport_readout(viewport,
                          tarn_ui_format(viewport->ui, "%s  %s%s", handle->label, number.text, angle ? "°" : unit));
}

void tarn_shape_handles_draw(TarnViewport *viewport, const TarnVec2 *pointer) {
    TarnUi *ui = viewport->ui;
    Handles handles;
    gather(viewport, &handles);
    const TarnShapeHandle *hot = pointer ? handle_at(&handles, *pointer) : NULL;
    const TarnShapeHandle *dragged = viewport->drag == TARN_DRAG_SHAPE ? &viewport->shape_drag.handle : NULL;
    tarn_ui_push_id(ui, "shapes");
    for (const TarnShapeHandle *handle = handles.items; handle < handles.items + handles.count; handle++) {
        hot = dragged && dragged->component == handle->component && tarn_text_equal(dragged->id, handle->id) ? handle
                                                                                                             : hot;
        bool is_body =
            handle->component == TARN_ID(TarnCollider) || handle->component == TARN_ID(TarnCharacterController);
        TarnRgba color = is_body ? BODY_COLOR : LIGHT_COLOR;
        TarnVec2 dot;
        if (dot_of(&handles, handle, &dot)) {
            tarn_viewport_dot(viewport, dot, handle == hot ? 6 : 4, handle == hot ? TARN_VIEWPORT_WHITE : color);
            tarn_ui_record(ui, tarn_ui_format(ui, "%s/%s", handle->component->type.name, handle->id), "handle",
                           handle->label, (TarnUiValue){.kind = TARN_UI_NUMBER, .number = handle->value},
                           tarn_rect_around(dot, 4));
        }
    }
    tarn_ui_pop_id(ui);
    if (hot) {
        draw_readout(viewport, hot);
    }
}
