// What a prefab that plays alone lacks: a floor, light and a camera. They exist only in Play's world.
#include "tools/entity_editor/entity_editor.h"
#include "tools/viewport/camera.h"
#include "tools/viewport/targets.h"

#include <tarn/game_ui.h>
#include <tarn/physics.h>
#include <tarn/system.h>

#define FLOOR_METRES 400.0f
#define LEAST_DISTANCE 6.0f

typedef struct StageCamera {
    TarnEntityRef target;
    TarnVec3 aim;
} StageCamera;

static const TarnField camera_fields[] = {
    TARN_FIELD(StageCamera, target, "What it keeps in view."),
    TARN_FIELD(StageCamera, aim, "From the target's origin to where it looks."),
    {0},
};
TARN_COMPONENT(StageCamera, "StageCamera", .type.help = "Turns to follow a prefab that runs alone.",
               .type.fields = camera_fields, .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);

static TarnVec3 origin_of(const TarnWorld *world, TarnEntity entity) {
    TarnMat4 matrix = tarn_placed_matrix(world, entity);
    return tarn_mat4_column(&matrix, 3);
}

static void follow(const TarnRows *rows, const TarnFrame *frame) {
    (void)frame;
    for (uint32_t i = 0; i < rows->count; i++) {
        const StageCamera *stage = &tarn_column(rows, StageCamera)[i];
        TarnTransform *transform = &tarn_column(rows, TarnTransform)[i];
        TarnEntity target = tarn_entity_by_id(rows->world, stage->target.id);
        if (!tarn_entity_is_null(target)) {
            TarnEditorCamera camera = TARN_EDITOR_CAMERA_DEFAULTS;
            tarn_editor_camera_place(&camera, transform->position,
                                     tarn_vec3_add(origin_of(rows->world, target), stage->aim));
            transform->rotation = tarn_editor_camera_rotation(&camera);
        }
    }
}

TARN_SYSTEM(stage_camera, .phase = TARN_PHASE_LATE_UPDATE, .play_only = true, .each = follow,
            .terms = {TARN_READ(StageCamera), TARN_WRITE(TarnTransform)});

static bool holds(const TarnWorld *world, const TarnComponent *component) {
    TARN_EACH_IN_SCENE(entity, world) {
        if (tarn_component_get(world, entity, component) && tarn_entity_is_active(world, entity)) {
            return true;
        }
    }
    return false;
}

// Around a collider that has a shape of its own; empty for one that follows what is drawn.
static TarnAabb collider_box(const TarnCollider *collider) {
    if (collider->follow_primitive || collider->shape > TARN_COLLIDER_CYLINDER) {
        return TARN_AABB_EMPTY;
    }
    float radius = collider->radius;
    float height = collider->shape == TARN_COLLIDER_SPHERE ? radius : collider->size.y / 2;
    TarnVec3 half = {radius, collider->shape == TARN_COLLIDER_CAPSULE ? tarn_max(height, radius) : height, radius};
    half = collider->shape == TARN_COLLIDER_BOX ? tarn_vec3_scale(collider->size, 0.5f) : half;
    return (TarnAabb){tarn_vec3_subtract(collider->center, half), tarn_vec3_add(collider->center, half)};
}

// A body may reach below what is drawn, and must not start inside the floor.
static float lowest_point(TarnWorld *world, TarnAabb bounds) {
    float lowest = tarn_min(bounds.min.y, 0);
    TARN_EACH_IN_SCENE(entity, world) {
        const TarnCharacterController *character = tarn_get(world, entity, TarnCharacterController);
        const TarnCollider *collider = tarn_get(world, entity, TarnCollider);
        if (collider && !collider->trigger && !tarn_aabb_is_empty(collider_box(collider))) {
            TarnMat4 matrix = tarn_placed_matrix(world, entity);
            lowest = tarn_min(lowest, tarn_aabb_transform(collider_box(collider), &matrix).min.y);
        }
        if (character) {
            lowest = tarn_min(lowest, origin_of(world, entity).y + character->center.y - character->height / 2);
        }
    }
    return lowest;
}

static void add_floor(TarnWorld *world, TarnAabb bounds, TarnEntity stage) {
    TarnVec3 middle = tarn_aabb_center(bounds);
    float height = lowest_point(world, bounds);
    TarnEntity floor = tarn_scene_spawn_preset(world, "static_box", "Floor", stage, NULL);
    tarn_write(world, floor, TarnTransform)->position = tarn_vec3(middle.x, height - 0.5f, middle.z);
    TarnPrimitive *primitive = tarn_write(world, floor, TarnPrimitive);
    primitive->size = tarn_vec3(FLOOR_METRES, 1, FLOOR_METRES);
    primitive->color = (TarnColor){0.22f, 0.24f, 0.27f, 1};
    primitive->grid = true;
}

static void add_camera(TarnWorld *world, TarnAabb bounds, TarnEntity root, TarnEntity stage) {
    TarnEditorCamera view = TARN_EDITOR_CAMERA_DEFAULTS;
    tarn_editor_camera_frame(&view, bounds, 16.0f / 9);
    view.distance = tarn_max(view.distance * 1.1f, LEAST_DISTANCE);
    TarnEntity camera = tarn_scene_spawn_preset(world, "camera", "Stage Camera", stage, NULL);
    TarnTransform *transform = tarn_write(world, camera, TarnTransform);
    transform->position = tarn_editor_camera_position(&view);
    transform->rotation = tarn_editor_camera_rotation(&view);
    StageCamera following = {{tarn_entity_id(world, root)}, tarn_vec3_subtract(view.target, origin_of(world, root))};
    tarn_set(world, camera, StageCamera, following);
}

static void build_stage(void *editor, TarnWorld *world, TarnAssetRef scene) {
    (void)editor;
    if (!scene.path || !tarn_text_ends_with_folded(scene.path, ".prefab.json")) {
        return;
    }
    TarnAabb bounds = tarn_prefab_bounds(world);
    TarnEntity root = tarn_entity_first_child(world, TARN_NO_ENTITY);
    TarnEntity stage = tarn_scene_spawn(world, "Stage", TARN_NO_ENTITY);
    add_floor(world, bounds, stage);
    if (!holds(world, TARN_ID(TarnDirectionalLight)) && !holds(world, TARN_ID(TarnSkyLight))) {
        tarn_scene_spawn_preset(world, "directional_light", "Sun", stage, NULL);
        tarn_scene_spawn_preset(world, "sky_light", "Sky", stage, NULL);
    }
    if (tarn_entity_is_null(tarn_camera_active(world))) {
        add_camera(world, bounds, root, stage);
    }
    // A single control needs a screen to be on.
    if (tarn_has(world, root, TarnGuiElement) && !tarn_has(world, root, TarnGuiCanvas)) {
        tarn_entity_set_parent(world, root, tarn_scene_spawn_preset(world, "ui_canvas", NULL, stage, NULL),
                               TARN_NO_ENTITY, NULL);
    }
    tarn_world_update_transforms(world);
}

static void *create_module(TarnEditor *editor, TarnError *error) {
    (void)error;
    return editor;
}

static const TarnEditorModule stage_module = {
    .name = "prefab_stage", .create = create_module, .play_began = build_stage};

TARN_AT_LOAD(register_stage_module) {
    tarn_editor_module_register(&stage_module);
}
