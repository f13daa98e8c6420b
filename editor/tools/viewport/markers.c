#include "tools/viewport/markers.h"

#include "asset/assets.h"
#include "command/visibility.h"
#include "core/platform.h"
#include "ecs/module.h"
#include "ecs/scene_entity.h"
#include "project/project.h"
#include "scene/prefab.h"
#include "tools/viewport/picking.h"
#include "tools/viewport/targets.h"
#include "tools/viewport/vectors.h"

#include <stdlib.h>
#include <tarn/hierarchy.h>
#include <tarn/particles.h>
#include <tarn/physics.h>
#include <tarn/query.h>

// A pickup holds a model, which holds its meshes.
#define MODEL_DEPTH 2
// More than these would hide the scene.
#define MOST_ICONS 256u
#define MOST_SHAPES 32u

#define LINE 1.4f
#define MISSING_COLOR 0xff6b6bffu
#define COVERED_OPACITY 0.3f
#define COVER_SECONDS_A_FRAME 0.0005
// In a larger scene a single ray takes more than a frame can spare.
#define COVER_MOST_ENTITIES 20000
// A light that lies on a wall is not behind it.
#define COVER_SLACK 0.05f

// Where a shape stands. Scale changes neither lights nor cameras.
typedef struct Stand {
    const TarnEye *eye;
    TarnDrawList *list;
    TarnVec3 origin, right, up, forward;
    float unit;
    float aspect;
    TarnRgba color;
} Stand;

static void line(const Stand *stand, TarnVec3 from, TarnVec3 to) {
    tarn_eye_draw_line(stand->eye, stand->list, from, to, LINE, stand->color);
}

static TarnVec3 place(const Stand *stand, float x, float y, float ahead) {
    return tarn_vec3_along(tarn_vec3_along(tarn_vec3_along(stand->origin, stand->right, x), stand->up, y),
                           stand->forward, ahead);
}

static void circle(const Stand *stand, float ahead, float radius, float opacity) {
    tarn_eye_draw_ellipse(stand->eye, stand->list, place(stand, 0, 0, ahead), tarn_vec3_scale(stand->right, radius),
                          tarn_vec3_scale(stand->up, radius), LINE, tarn_rgba_fade(stand->color, opacity));
}

static TarnVec3 corner(const Stand *stand, TarnVec2 half, float ahead, uint32_t index) {
    index %= 4;
    return place(stand, index == 1 || index == 2 ? half.x : -half.x, index >= 2 ? half.y : -half.y, ahead);
}

static void rectangle(const Stand *stand, TarnVec2 half, float ahead) {
    for (uint32_t i = 0; i < 4; i++) {
        line(stand, corner(stand, half, ahead, i), corner(stand, half, ahead, i + 1));
    }
}

static void arrow(const Stand *stand, float length) {
    TarnVec3 tip = place(stand, 0, 0, length);
    line(stand, stand->origin, tip);
    for (uint32_t i = 0; i < 4; i++) {
        line(stand, tip, corner(stand, (TarnVec2){length * 0.05f, length * 0.05f}, length * 0.85f, i));
    }
}

static void draw_sun(const Stand *stand) {
    float radius = 22 * stand->unit;
    circle(stand, 0, radius, 1);
    for (uint32_t i = 0; i < 8; i++) {
        float angle = (float)i * TARN_PI / 4;
        line(stand, place(stand, radius * cosf(angle), radius * sinf(angle), 0),
             place(stand, radius * cosf(angle), radius * sinf(angle), radius * 4));
    }
    arrow(stand, radius * 6);
}

static void draw_point_light(const Stand *stand, const TarnPointLight *light) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        tarn_eye_draw_ellipse(
            stand->eye, stand->list, stand->origin, tarn_vec3_scale(tarn_unit_axis(axis), light->range),
            tarn_vec3_scale(tarn_unit_axis((axis + 1) % 3), light->range), LINE, tarn_rgba_fade(stand->color, 0.75f));
    }
}

static void draw_spot_light(const Stand *stand, const TarnSpotLight *light) {
    float range = light->range > 0 ? light->range : 200 * stand->unit;
    float ahead = range * cosf(light->outer_angle);
    float radius = range * sinf(light->outer_angle);
    circle(stand, ahead, radius, 1);
    circle(stand, range * cosf(light->inner_angle), range * sinf(light->inner_angle), 0.45f);
    for (uint32_t i = 0; i < 4; i++) {
        float angle = (float)i * TARN_PI / 2;
        line(stand, stand->origin, place(stand, radius * cosf(angle), radius * sinf(angle), ahead));
    }
}

static void draw_rect_light(const Stand *stand, const TarnRectLight *light) {
    rectangle(stand, (TarnVec2){light->size.x / 2, light->size.y / 2}, 0);
    arrow(stand, 120 * stand->unit);
    if (light->two_sided) {
        arrow(stand, -120 * stand->unit);
    }
}

static TarnVec2 half_picture(const Stand *stand, const TarnCamera *camera, float ahead) {
    bool flat = camera->projection == TARN_PROJECTION_ORTHOGRAPHIC;
    float half = flat ? camera->size / 2 : ahead * tanf(camera->fov / 2);
    return (TarnVec2){half * stand->aspect * camera->viewport.z / tarn_max(camera->viewport.w, 1e-3f), half};
}

// A short piece of what it sees, with a roof that shows which way is up.
static void draw_camera(const Stand *stand, const TarnCamera *camera, float length) {
    float ahead = length * stand->unit;
    TarnVec2 back = half_picture(stand, camera, 0);
    TarnVec2 front = half_picture(stand, camera, ahead);
    rectangle(stand, front, ahead);
    if (back.y > 0) {
        rectangle(stand, back, 0);
    }
    for (uint32_t i = 0; i < 4; i++) {
        line(stand, corner(stand, back, 0, i), corner(stand, front, ahead, i));
    }
    TarnVec3 roof = place(stand, 0, front.y + ahead * 0.2f, ahead);
    line(stand, place(stand, -ahead * 0.2f, front.y, ahead), roof);
    line(stand, place(stand, ahead * 0.2f, front.y, ahead), roof);
}

float tarn_game_aspect(TarnEditor *editor) {
    TarnWindowSettings window = tarn_project_settings(editor)->window;
    return tarn_clamp((float)window.width / tarn_max((float)window.height, 1), 0.25f, 4);
}

static Stand stand_of(TarnViewport *viewport, TarnEntity entity, TarnRgba color) {
    TarnMat4 matrix = tarn_placed_matrix(viewport->world, entity);
    Stand stand = {.eye = &viewport->eye,
                   .list = tarn_ui_draw_list(viewport->ui),
                   .origin = tarn_mat4_column(&matrix, 3),
                   .right = tarn_vec3_normalize(tarn_mat4_column(&matrix, 0)),
                   .up = tarn_vec3_normalize(tarn_mat4_column(&matrix, 1)),
                   .forward = tarn_vec3_scale(tarn_vec3_normalize(tarn_mat4_column(&matrix, 2)), -1),
                   .aspect = tarn_game_aspect(viewport->editor),
                   .color = color};
    stand.unit = tarn_eye_unit(&viewport->eye, stand.origin);
    return stand;
}

static void draw_shapes(TarnViewport *viewport, TarnEntity entity) {
    const TarnWorld *world = viewport->world;
    Stand stand = stand_of(viewport, entity, 0xffe28ae6u);
    if (tarn_has(world, entity, TarnDirectionalLight)) {
        draw_sun(&stand);
    }
    if (tarn_has(world, entity, TarnPointLight)) {
        draw_point_light(&stand, tarn_get(world, entity, TarnPointLight));
    }
    if (tarn_has(world, entity, TarnSpotLight)) {
        draw_spot_light(&stand, tarn_get(world, entity, TarnSpotLight));
    }
    if (tarn_has(world, entity, TarnRectLight)) {
        draw_rect_light(&stand, tarn_get(world, entity, TarnRectLight));
    }
    // Seen from the camera's own place, its shape would only frame the picture.
    if (tarn_has(world, entity, TarnCamera) && tarn_eye_depth(stand.eye, stand.origin) > stand.eye->near) {
        stand.color = TARN_VIEWPORT_WHITE;
        draw_camera(&stand, tarn_get(world, entity, TarnCamera), 130);
    }
}

static TarnRgba icon_color(const TarnComponent *component, const void *value) {
    if (component == TARN_ID(TarnCamera) || component == TARN_ID(TarnLabel) || component == TARN_ID(TarnCollider) ||
        component == TARN_ID(TarnParticleEmitter)) {
        return TARN_VIEWPORT_WHITE;
    }
    if (component == TARN_ID(TarnPrefabInstance)) {
        return MISSING_COLOR;
    }
    // Every light starts with its colour.
    TarnColor color = *(const TarnColor *)value;
    float peak = tarn_max(tarn_max(color.r, color.g), tarn_max(color.b, 1e-6f));
    TarnRgba bright = tarn_rgba_from_color((TarnColor){color.r / peak, color.g / peak, color.b / peak, 1});
    return tarn_rgba_mix(bright, 0xffe9a8ffu, 0.35f);
}

// In itself, or up to `depth` levels below it.
static bool has_triangles(const TarnWorld *world, TarnEntity entity, uint32_t depth) {
    if (tarn_has(world, entity, TarnPrimitive) || tarn_has(world, entity, TarnMeshRenderer)) {
        return true;
    }
    TARN_EACH_CHILD(child, world, entity) {
        if (depth > 0 && has_triangles(world, child, depth - 1)) {
            return true;
        }
    }
    return false;
}

// Triggers and text in the world have no triangles to click on either.
static bool needs_icon(const TarnWorld *world, TarnEntity entity, const TarnComponent *component, const void *value) {
    if (component == TARN_ID(TarnPrefabInstance)) {
        return ((const TarnPrefabInstance *)value)->missing;
    }
    if (component == TARN_ID(TarnCollider)) {
        return ((const TarnCollider *)value)->trigger && !has_triangles(world, entity, MODEL_DEPTH);
    }
    return component != TARN_ID(TarnLabel) || ((const TarnLabel *)value)->space == TARN_LABEL_WORLD;
}

static void gather(TarnViewport *viewport, const TarnComponent *component, TarnIcon icon, TarnMarkers *markers) {
    TarnQuery *query = tarn_query_create(
        viewport->world, &(TarnQueryDescription){.terms = {{component, 0}, TARN_READ(TarnWorldTransform)}});
    TarnRect around = tarn_rect_inset(viewport->rect, -TARN_MARKER_RADIUS, -TARN_MARKER_RADIUS);
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        const TarnWorldTransform *placed = tarn_column(&rows, TarnWorldTransform);
        const char *values = tarn_rows_column(&rows, component);
        for (uint32_t row = 0; row < rows.count; row++) {
            const void *value = values + (size_t)row * component->type.size;
            if (!needs_icon(viewport->world, rows.entities[row], component, value)) {
                continue;
            }
            TarnVec3 position = tarn_mat4_column(&placed[row].matrix, 3);
            TarnMarker marker = {
                .entity = rows.entities[row], .icon = icon, .depth = tarn_eye_depth(&viewport->eye, position)};
            if (tarn_eye_project(&viewport->eye, position, &marker.point) && tarn_rect_contains(around, marker.point) &&
                !tarn_editor_is_hidden(viewport->editor, marker.entity)) {
                marker.color = icon_color(component, value);
                tarn_array_push(markers, marker);
            }
        }
    }
    tarn_query_destroy(query);
}

static int compare_markers(const void *a, const void *b) {
    const TarnMarker *first = a;
    const TarnMarker *second = b;
    if (first->depth != second->depth) {
        return first->depth < second->depth ? -1 : 1;
    }
    if (first->entity.index != second->entity.index) {
        return first->entity.index < second->entity.index ? -1 : 1;
    }
    return (int)first->icon - (int)second->icon;
}

TarnMarkers tarn_markers(TarnViewport *viewport) {
    TarnMarkers markers = {0};
    if (!viewport->settings->icons) {
        return markers;
    }
    gather(viewport, TARN_ID(TarnCamera), TARN_ICON_CAMERA, &markers);
    gather(viewport, TARN_ID(TarnDirectionalLight), TARN_ICON_DIRECTIONAL_LIGHT, &markers);
    gather(viewport, TARN_ID(TarnPointLight), TARN_ICON_POINT_LIGHT, &markers);
    gather(viewport, TARN_ID(TarnSpotLight), TARN_ICON_SPOT_LIGHT, &markers);
    gather(viewport, TARN_ID(TarnRectLight), TARN_ICON_RECT_LIGHT, &markers);
    gather(viewport, TARN_ID(TarnSkyLight), TARN_ICON_SKY_LIGHT, &markers);
    gather(viewport, TARN_ID(TarnParticleEmitter), TARN_ICON_PARTICLES, &markers);
    gather(viewport, TARN_ID(TarnPrefabInstance), TARN_ICON_WARNING, &markers);
    gather(viewport, TARN_ID(TarnLabel), TARN_ICON_FONT, &markers);
    gather(viewport, TARN_ID(TarnCollider), TARN_ICON_COLLIDER, &markers);
    if (markers.count > 1) {
        qsort(markers.items, markers.count, sizeof(TarnMarker), compare_markers);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < markers.count && kept < MOST_ICONS; i++) {
        if (kept == 0 || !tarn_entity_equal(markers.items[kept - 1].entity, markers.items[i].entity)) {
            markers.items[kept++] = markers.items[i];
        }
    }
    markers.count = kept;
    return markers;
}

static TarnId cover_key(const TarnViewport *viewport, uint32_t icon_count) {
    const uint64_t numbers[] = {tarn_editor_world_serial(viewport->editor), tarn_editor_revision(viewport->editor),
                                tarn_world_revision(viewport->world), icon_count};
    TarnHasher hasher = {0};
    tarn_hasher_add(&hasher, numbers, sizeof(numbers));
    tarn_hasher_add(&hasher, &viewport->view.pose, sizeof(viewport->view.pose));
    return tarn_hasher_finish(&hasher);
}

static TarnId marker_key(const TarnMarker *marker) {
    return tarn_hash_bytes(&marker->entity.index, sizeof(marker->entity.index));
}

static bool lies_behind_surface(TarnViewport *viewport, const TarnMarker *marker) {
    TarnPick pick;
    return tarn_viewport_hit(viewport, marker->point, (TarnPickScope){0}, &pick) &&
           !tarn_entity_equal(pick.entity, marker->entity) &&
           tarn_eye_depth(&viewport->eye, pick.point) < marker->depth - COVER_SLACK;
}

static void update_cover(TarnViewport *viewport, const TarnMarkers *markers) {
    TarnIconCover *cover = &viewport->icon_cover;
    if (tarn_world_scene_entity_count(viewport->world) > COVER_MOST_ENTITIES) {
        tarn_map_free(&cover->covered);
        return;
    }
    // A ray would wait for meshes that are loading, and slow the drag of a large selection.
    if (markers->count == 0 || viewport->in_gesture ||
        tarn_assets_progress(tarn_editor_assets(viewport->editor)).total > 0) {
        return;
    }
    TarnId key = cover_key(viewport, markers->count);
    if (!tarn_id_equal(key, cover->key)) {
        cover->key = key;
        cover->left = markers->count;
    }
    double end = tarn_seconds() + COVER_SECONDS_A_FRAME;
    while (cover->left > 0) {
        const TarnMarker *marker = &markers->items[cover->next++ % markers->count];
        cover->left--;
        if (lies_behind_surface(viewport, marker)) {
            tarn_map_put(&cover->covered, marker_key(marker), 0);
        } else {
            tarn_map_remove(&cover->covered, marker_key(marker));
        }
        if (cover->left > 0 && tarn_seconds() > end) {
            tarn_shell_request_frame(viewport->shell);
            return;
        }
    }
}

static void draw_icon(TarnViewport *viewport, const TarnMarker *marker, const TarnVec2 *pointer) {
    TarnDrawList *list = tarn_ui_draw_list(viewport->ui);
    bool selected = tarn_editor_is_selected(viewport->editor, marker->entity);
    bool hovered = pointer && tarn_point_distance(*pointer, marker->point) <= TARN_MARKER_RADIUS;
    bool covered = tarn_map_find(&viewport->icon_cover.covered, marker_key(marker));
    float opacity = covered && !selected && !hovered ? COVERED_OPACITY : 1;
    if (marker->icon == TARN_ICON_CAMERA && !selected) {
        Stand stand = stand_of(viewport, marker->entity, tarn_rgba_fade(TARN_VIEWPORT_WHITE, 0.5f * opacity));
        draw_camera(&stand, tarn_get(viewport->world, marker->entity, TarnCamera), 44);
    }
    tarn_draw_circle(list, marker->point, TARN_MARKER_RADIUS, tarn_rgba_fade(TARN_VIEWPORT_SHADE, opacity));
    if (selected || hovered) {
        tarn_draw_ring(list, marker->point, TARN_MARKER_RADIUS, 1.5f, selected ? 0xff9a2effu : 0xffffff99u);
    }
    tarn_draw_icon(list, marker->icon, marker->point, 16, tarn_rgba_fade(marker->color, opacity));
    tarn_ui_record(viewport->ui, tarn_id_text(tarn_entity_id(viewport->world, marker->entity)).text,
                   covered ? "covered_icon" : "icon", tarn_entity_name(viewport->world, marker->entity),
                   (TarnUiValue){.kind = TARN_UI_BOOL, .number = selected},
                   tarn_rect_around(marker->point, TARN_MARKER_RADIUS));
}

void tarn_markers_draw(TarnViewport *viewport, const TarnVec2 *pointer) {
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(viewport->editor, &count);
    for (uint32_t i = count > MOST_SHAPES ? count - MOST_SHAPES : 0; i < count; i++) {
        if (!tarn_editor_is_hidden(viewport->editor, selection[i])) {
            draw_shapes(viewport, selection[i]);
        }
    }
    TarnMarkers markers = tarn_markers(viewport);
    update_cover(viewport, &markers);
    tarn_ui_push_id(viewport->ui, "icons");
    for (uint32_t i = markers.count; i > 0; i--) {
        draw_icon(viewport, &markers.items[i - 1], pointer);
    }
    tarn_ui_pop_id(viewport->ui);
    tarn_array_free(&markers);
}
