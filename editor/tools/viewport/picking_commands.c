// The commands that relate the viewport's picture to the scene.
#include "tools/viewport/picking.h"
#include "tools/viewport/vectors.h"

static const char *const mode_names[] = {"replace", "add", "remove", "toggle", NULL};

static TarnVec2 point_of(const TarnCall *call, const TarnViewport *viewport, const char *name) {
    return tarn_viewport_from_pixels(viewport, tarn_call_vec2(call, name, (TarnVec2){0, 0}));
}

static bool pick(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    TarnVec2 point = point_of(call, viewport, "point");
    TarnEntity entity = tarn_viewport_pick(viewport, point);
    TarnRay ray = tarn_eye_ray(&viewport->eye, point);
    tarn_viewport_write_vec3(call->result, "origin", ray.origin);
    tarn_viewport_write_vec3(call->result, "direction", ray.direction);
    if (tarn_entity_is_null(entity)) {
        tarn_json_write_null(call->result, "hit");
        return true;
    }
    TarnPick hit;
    if (!tarn_viewport_hit(viewport, point, (TarnPickScope){.skip_locked = true}, &hit) ||
        !tarn_entity_equal(hit.entity, entity)) {
        TarnMat4 matrix = tarn_placed_matrix(call->world, entity);
        hit = (TarnPick){.point = tarn_mat4_column(&matrix, 3), .normal = tarn_vec3_scale(ray.direction, -1)};
    }
    tarn_json_begin_object(call->result, "hit");
    tarn_json_write_id(call->result, "entity", tarn_entity_id(call->world, entity));
    tarn_json_write_id(call->result, "root", tarn_entity_id(call->world, tarn_instance_root(call->world, entity)));
    tarn_viewport_write_vec3(call->result, "point", hit.point);
    tarn_viewport_write_vec3(call->result, "normal", hit.normal);
    tarn_json_end_object(call->result);
    return true;
}

TARN_COMMAND(pick, .name = "viewport.pick", .title = "Pick", .flags = TARN_COMMAND_READ_ONLY,
             .help =
                 "Finds the icon or triangle under a point, leaving out what is hidden or locked. Result: the ray's "
                 "origin and direction, and hit: null, or entity, root (of the placed model), point and normal.",
             .parameters = {TARN_REQUIRED("point", VEC2, "Pixels from the window's top left.")});

static bool project(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    TarnVec2 point;
    bool in_front = tarn_eye_project(&viewport->eye, tarn_call_vec3(call, "position", tarn_vec3(0, 0, 0)), &point);
    if (in_front) {
        tarn_viewport_write_point(viewport, call->result, "point", point);
    } else {
        tarn_json_write_null(call->result, "point");
    }
    tarn_json_write_bool(call->result, "in_view", in_front && tarn_rect_contains(viewport->rect, point));
    return true;
}

TARN_COMMAND(project, .name = "viewport.project", .title = "Project", .flags = TARN_COMMAND_READ_ONLY,
             .help =
                 "Says where the editor's camera shows a place. Result: point, in the window's pixels or null if it is "
                 "behind the camera, and in_view.",
             .parameters = {TARN_REQUIRED("position", VEC3, "In the world.")});

static bool select_at(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    TarnVec2 point = point_of(call, viewport, "point");
    int mode = tarn_call_option(call, "mode", 0);
    TarnEntityList found = {0};
    if (tarn_call_json(call, "to")) {
        TarnRect box = tarn_rect_between(point, point_of(call, viewport, "to"));
        found = tarn_viewport_pick_box(viewport, tarn_rect_intersect(box, viewport->rect));
    } else {
        TarnEntity entity = tarn_viewport_click_target(viewport, point, mode == 0);
        if (!tarn_entity_is_null(entity)) {
            tarn_array_push(&found, entity);
        }
    }
    TarnRequest request = tarn_request_begin(call->editor, "selection.set");
    tarn_request_entities(&request, "entities", found.items, found.count);
    tarn_json_write_string(&request.parameters, "mode", mode_names[mode]);
    tarn_json_write_integer(call->result, "found", found.count);
    tarn_array_free(&found);
    return tarn_request_send(&request, NULL) || tarn_fail(call->error, "The selection could not be set");
}

TARN_COMMAND(select_at, .name = "viewport.select", .title = "Select in Viewport",
             .help =
                 "Selects as a click does, or with \"to\" all that lies wholly in a box. A placed model is selected by "
                 "its root, and a second time by its part. Result: found, a count.",
             .parameters = {TARN_REQUIRED("point", VEC2, "Pixels from the window's top left."),
                            TARN_PARAMETER("to", VEC2, "The opposite corner of a box."),
                            TARN_PARAMETER("mode", STRING, "As for selection.set.", .options = mode_names)});
