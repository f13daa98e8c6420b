#include "tools/viewport/picking.h"

#include "command/visibility.h"
#include "ecs/scene_entity.h"
#include "scene/prefab.h"
#include "tools/viewport/markers.h"
#include "tools/viewport/vectors.h"

typedef struct Search {
    TarnEditor *editor;
    TarnPickScope scope;
} Search;

static bool is_in_scope(TarnWorld *world, TarnEntity entity, void *context) {
    const Search *search = context;
    TarnPickScope scope = search->scope;
    return (!scope.only || tarn_subtrees_hold(scope.only, entity)) &&
           (!scope.except || !tarn_subtrees_hold(scope.except, entity)) && tarn_entity_is_active(world, entity) &&
           !tarn_editor_is_hidden(search->editor, entity) &&
           !(scope.skip_locked && tarn_editor_is_locked(search->editor, entity));
}

bool tarn_viewport_hit(TarnViewport *viewport, TarnVec2 point, TarnPickScope scope, TarnPick *pick) {
    Search search = {viewport->editor, scope};
    return tarn_world_pick(viewport->world, tarn_eye_ray(&viewport->eye, point), is_in_scope, &search, pick);
}

// Of icons that cover each other, the one behind the selected one, so that each click reaches the next.
static TarnEntity pick_icon(TarnViewport *viewport, TarnVec2 point) {
    TarnMarkers markers = tarn_markers(viewport);
    TarnEntity found = TARN_NO_ENTITY;
    bool take_next = true;
    for (uint32_t i = 0; i < markers.count; i++) {
        const TarnMarker *marker = &markers.items[i];
        if (tarn_point_distance(marker->point, point) <= TARN_MARKER_RADIUS &&
            !tarn_editor_is_locked(viewport->editor, marker->entity)) {
            found = take_next ? marker->entity : found;
            take_next = tarn_editor_is_selected(viewport->editor, marker->entity);
        }
    }
    tarn_array_free(&markers);
    return found;
}

TarnEntity tarn_viewport_pick(TarnViewport *viewport, TarnVec2 point) {
    TarnEntity icon = pick_icon(viewport, point);
    TarnPick pick;
    if (tarn_entity_is_null(icon) && tarn_viewport_hit(viewport, point, (TarnPickScope){.skip_locked = true}, &pick)) {
        return pick.entity;
    }
    return icon;
}

TarnEntity tarn_instance_root(const TarnWorld *world, TarnEntity entity) {
    for (;;) {
        const TarnPrefabMember *member = tarn_get(world, entity, TarnPrefabMember);
        TarnEntity root = member ? tarn_entity_by_id(world, member->instance.id) : TARN_NO_ENTITY;
        if (tarn_entity_is_null(root) || tarn_entity_equal(root, entity)) {
            return entity;
        }
        entity = root;
    }
}

TarnEntity tarn_viewport_click_target(TarnViewport *viewport, TarnVec2 point, bool replaces) {
    TarnEntity part = tarn_viewport_pick(viewport, point);
    TarnEntity root = tarn_instance_root(viewport->world, part);
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(viewport->editor, &count);
    if (tarn_entity_is_null(part) || count == 0) {
        return root;
    }
    if (tarn_editor_is_selected(viewport->editor, root)) {
        return replaces && count == 1 ? part : root;
    }
    return tarn_entity_equal(tarn_instance_root(viewport->world, selection[count - 1]), root) ? part : root;
}

static bool vertices_are_inside(TarnViewport *viewport, TarnEntity entity, TarnRect box, TarnTriangles *triangles) {
    triangles->positions.count = 0;
    triangles->indices.count = 0;
    tarn_entity_triangles(viewport->world, entity, triangles);
    TarnMat4 matrix = tarn_placed_matrix(viewport->world, entity);
    for (uint32_t i = 0; i < triangles->positions.count; i++) {
        TarnVec2 point;
        if (!tarn_eye_project(&viewport->eye, tarn_mat4_point(&matrix, triangles->positions.items[i]), &point) ||
            !tarn_rect_contains(box, point)) {
            return false;
        }
    }
    return triangles->positions.count > 0;
}

static bool is_inside(TarnViewport *viewport, TarnEntity entity, TarnRect box, TarnTriangles *triangles) {
    TarnAabb bounds = tarn_entity_local_bounds(viewport->world, entity);
    TarnMat4 matrix = tarn_placed_matrix(viewport->world, entity);
    TarnRect outline;
    if (tarn_aabb_is_empty(bounds) || !tarn_eye_outline(&viewport->eye, bounds, &matrix, &outline)) {
        return false;
    }
    if (tarn_rect_contains(box, (TarnVec2){outline.x, outline.y}) &&
        tarn_rect_contains(box, (TarnVec2){outline.x + outline.width, outline.y + outline.height})) {
        return true;
    }
    // A round thing can be inside while the corners of its bounds are not.
    return !tarn_rect_is_empty(tarn_rect_intersect(box, outline)) &&
           vertices_are_inside(viewport, entity, box, triangles);
}

static void add_root(const TarnWorld *world, TarnEntity entity, bool *taken, TarnEntityList *found) {
    TarnEntity root = tarn_instance_root(world, entity);
    if (!taken[root.index]) {
        taken[root.index] = true;
        tarn_array_push(found, root);
    }
}

TarnEntityList tarn_viewport_pick_box(TarnViewport *viewport, TarnRect box) {
    TarnWorld *world = viewport->world;
    Search search = {viewport->editor, {.skip_locked = true}};
    TarnEntityList found = {0};
    bool *taken = TARN_NEW_ARRAY(bool, tarn_world_index_limit(world) + 1);
    TarnMarkers markers = tarn_markers(viewport);
    for (uint32_t i = 0; i < markers.count; i++) {
        if (tarn_rect_contains(box, markers.items[i].point) && is_in_scope(world, markers.items[i].entity, &search)) {
            add_root(world, markers.items[i].entity, taken, &found);
        }
    }
    TarnTriangles triangles = {0};
    TARN_EACH_IN_SCENE(entity, world) {
        if (is_inside(viewport, entity, box, &triangles) && is_in_scope(world, entity, &search)) {
            add_root(world, entity, taken, &found);
        }
    }
    tarn_triangles_free(&triangles);
    tarn_array_free(&markers);
    tarn_free(taken);
    return found;
}

typedef struct VertexSearch {
    const TarnEye *eye;
    TarnVec2 point;
    bool has_surface;
    TarnPick surface;
    bool found;
    TarnVec3 best;
    float distance;
} VertexSearch;

static void offer_vertex(VertexSearch *search, TarnVec3 vertex) {
    TarnVec2 point;
    if (!tarn_eye_project(search->eye, vertex, &point)) {
        return;
    }
    float distance = tarn_point_distance(point, search->point);
    // In an axis view, vertices stand behind each other.
    const float same = 0.25f;
    bool ties = search->found && fabsf(distance - search->distance) < same;
    if (ties ? tarn_eye_depth(search->eye, vertex) >= tarn_eye_depth(search->eye, search->best)
             : distance > search->distance) {
        return;
    }
    if (search->has_surface) {
        float height = tarn_vec3_dot(tarn_vec3_subtract(vertex, search->surface.corners[0]), search->surface.normal);
        if (height < -2 * tarn_eye_unit(search->eye, vertex)) {
            return;
        }
    }
    search->found = true;
    search->best = vertex;
    search->distance = distance;
}

bool tarn_viewport_vertex(TarnViewport *viewport, TarnVec2 point, float radius, TarnPickScope scope, TarnVec3 *vertex) {
    TarnWorld *world = viewport->world;
    Search filter = {viewport->editor, scope};
    VertexSearch search = {.eye = &viewport->eye, .point = point, .distance = radius};
    search.has_surface = tarn_viewport_hit(viewport, point, scope, &search.surface);
    TarnTriangles triangles = {0};
    TARN_EACH_IN_SCENE(entity, world) {
        TarnAabb bounds = tarn_entity_local_bounds(world, entity);
        TarnMat4 matrix = tarn_placed_matrix(world, entity);
        TarnRect outline;
        if (tarn_aabb_is_empty(bounds) || !is_in_scope(world, entity, &filter)) {
            continue;
        }
        float margin = search.distance + 1;
        if (tarn_eye_outline(&viewport->eye, bounds, &matrix, &outline)
                ? !tarn_rect_contains(tarn_rect_inset(outline, -margin, -margin), point)
                : !tarn_eye_reaches(&viewport->eye, bounds, &matrix)) {
            continue;
        }
        triangles.positions.count = 0;
        triangles.indices.count = 0;
        tarn_entity_triangles(world, entity, &triangles);
        for (uint32_t i = 0; i < triangles.positions.count; i++) {
            offer_vertex(&search, tarn_mat4_point(&matrix, triangles.positions.items[i]));
        }
    }
    tarn_triangles_free(&triangles);
    *vertex = search.best;
    return search.found;
}

TarnSpot tarn_viewport_spot(TarnViewport *viewport, TarnVec2 point, TarnPickScope scope) {
    const TarnEye *eye = &viewport->eye;
    const TarnEditorCamera *camera = &viewport->settings->camera;
    TarnPick pick;
    if (tarn_viewport_hit(viewport, point, scope, &pick)) {
        // The end of a long ray lies beside the triangle by rounding.
        float height = tarn_vec3_dot(tarn_vec3_subtract(pick.corners[0], pick.point), pick.normal);
        return (TarnSpot){tarn_vec3_along(pick.point, pick.normal, height), pick.normal, pick.entity};
    }
    uint32_t axis = tarn_viewport_grid_axis(viewport);
    TarnSpot spot = {.position = camera->target};
    if (tarn_eye_on_plane(eye, point, tarn_vec3(0, 0, 0), tarn_unit_axis(axis), &spot.position) &&
        (eye->orthographic || tarn_eye_depth(eye, spot.position) < tarn_max(camera->distance * 8, 50))) {
        // An upright grid is no wall to lean on.
        spot.normal = tarn_vec3(0, axis == 1 ? 1 : 0, 0);
        return spot;
    }
    if (!tarn_eye_on_plane(eye, point, camera->target, eye->forward, &spot.position)) {
        spot.position = camera->target;
    }
    return spot;
}

TarnSpot tarn_spot_snapped(TarnSpot spot, float step) {
    TarnVec3 snapped = {tarn_snap(spot.position.x, step), tarn_snap(spot.position.y, step),
                        tarn_snap(spot.position.z, step)};
    for (uint32_t axis = 0; axis < 3; axis++) {
        // The axis nearest to the normal goes back to the surface.
        float share = tarn_vec3_part(spot.normal, axis);
        if (fabsf(share) > 0.577f) {
            float height = tarn_vec3_dot(tarn_vec3_subtract(spot.position, snapped), spot.normal);
            snapped = tarn_vec3_along(snapped, tarn_unit_axis(axis), height / share);
            break;
        }
    }
    spot.position = snapped;
    return spot;
}

TarnVec3 tarn_spot_rest(TarnSpot spot, TarnAabb box) {
    float lowest = tarn_aabb_is_empty(box) ? 0 : INFINITY;
    for (uint32_t corner = 0; corner < 8 && !tarn_aabb_is_empty(box); corner++) {
        lowest = tarn_min(lowest, tarn_vec3_dot(tarn_aabb_corner(box, corner), spot.normal));
    }
    return tarn_vec3_along(spot.position, spot.normal, -lowest);
}
