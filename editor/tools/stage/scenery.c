#include "tools/stage/scenery.h"

#include "asset/assets.h"
#include "render/draw_list.h"

#include <tarn/particles.h>
#include <tarn/physics.h>
#include <tarn/render.h>

#define FLOOR_SIZE 40.0f
#define FLOOR_THICKNESS 0.2f

const char *const tarn_scenery_sky_names[] = {"day", "studio", "sunset", "overcast", "dusk", "night", "panorama", NULL};

typedef struct Weather {
    TarnColor sky, horizon, ground, sun;
    float sun_intensity;
    TarnVec3 sun_direction;
} Weather;

// clang-format off
static const Weather weathers[] = {
    [TARN_SCENERY_DAY] = {{0.17f, 0.34f, 0.72f, 1}, {0.66f, 0.72f, 0.78f, 1}, {0.25f, 0.28f, 0.33f, 1},
                          {1, 0.96f, 0.9f, 1}, 2.6f, {0.3f, -0.75f, -0.6f}},
    [TARN_SCENERY_STUDIO] = {.sun = {1, 1, 1, 1}, .sun_intensity = 2.2f, .sun_direction = {0.5f, -0.5f, -0.7f}},
    [TARN_SCENERY_SUNSET] = {{0.09f, 0.1f, 0.3f, 1}, {0.95f, 0.4f, 0.16f, 1}, {0.12f, 0.08f, 0.08f, 1},
                             {1, 0.55f, 0.26f, 1}, 2.6f, {0.7f, -0.22f, -0.55f}},
    [TARN_SCENERY_OVERCAST] = {{0.6f, 0.63f, 0.67f, 1}, {0.72f, 0.73f, 0.75f, 1}, {0.24f, 0.25f, 0.25f, 1},
                               {1, 1, 1, 1}, 0.35f, {0.1f, -1, -0.2f}},
    [TARN_SCENERY_DUSK] = {{0.025f, 0.04f, 0.085f, 1}, {0.085f, 0.1f, 0.14f, 1}, {0.06f, 0.07f, 0.095f, 1},
                           {0.9f, 0.93f, 1, 1}, 3.6f, {0.3f, -0.3f, -0.9f}},
    [TARN_SCENERY_NIGHT] = {{0.003f, 0.005f, 0.016f, 1}, {0.02f, 0.028f, 0.055f, 1}, {0.008f, 0.01f, 0.016f, 1},
                            {0.55f, 0.68f, 1, 1}, 0.35f, {0.3f, -0.75f, -0.6f}},
};
// clang-format on

static void add_sky(TarnWorld *world, TarnEntity entity, TarnScenery scenery, const Weather *weather) {
    TarnEnvironment *environment = tarn_add(world, entity, TarnEnvironment);
    if (scenery.sky == TARN_SCENERY_STUDIO) {
        environment->sky = TARN_SKY_COLOR;
        environment->sky_color = tarn_rgba_to_color(TARN_STUDIO_BACKGROUND);
        environment->ambient = (TarnColor){0.45f, 0.45f, 0.48f, 1};
        environment->tone_map = TARN_TONE_MAP_NONE;
        environment->bloom = 0;
        return;
    }
    environment->sky_color = weather->sky;
    environment->horizon_color = weather->horizon;
    environment->ground_color = weather->ground;
    environment->ambient = (TarnColor){0.01f, 0.01f, 0.012f, 1};
    if (scenery.sky == TARN_SCENERY_PANORAMA) {
        environment->sky = TARN_SKY_PANORAMA;
        environment->panorama = scenery.panorama;
    }
    tarn_add(world, entity, TarnSkyLight);
}

static void add_floor(TarnWorld *world, TarnEntity root) {
    TarnEntity floor = tarn_scene_spawn(world, "Floor", root);
    tarn_add(world, floor, TarnTransform)->position.y = -FLOOR_THICKNESS / 2;
    TarnPrimitive *primitive = tarn_add(world, floor, TarnPrimitive);
    primitive->size = tarn_vec3(FLOOR_SIZE, FLOOR_THICKNESS, FLOOR_SIZE);
    primitive->color = (TarnColor){0.16f, 0.165f, 0.18f, 1};
    primitive->grid = true;
    primitive->cast_shadows = false;
    tarn_add(world, floor, TarnCollider)->follow_primitive = true;
}

void tarn_scenery_build(TarnWorld *world, TarnScenery scenery) {
    TarnEntity former = tarn_entity_find(world, "/Scenery", NULL);
    if (!tarn_entity_is_null(former)) {
        tarn_entity_destroy(world, former);
    }
    if (scenery.sky == TARN_SCENERY_PANORAMA && tarn_asset_ref_is_null(scenery.panorama)) {
        scenery.sky = TARN_SCENERY_DAY;
    }
    const Weather *weather = &weathers[scenery.sky == TARN_SCENERY_PANORAMA ? TARN_SCENERY_DAY : scenery.sky];
    TarnEntity root = tarn_scene_spawn(world, "Scenery", TARN_NO_ENTITY);
    add_sky(world, root, scenery, weather);
    if (scenery.sky != TARN_SCENERY_PANORAMA) {
        TarnEntity light = tarn_scene_spawn(world, "Light", root);
        tarn_add(world, light, TarnTransform)->rotation = tarn_quat_look(weather->sun_direction, tarn_vec3(0, 1, 0));
        TarnDirectionalLight *sun = tarn_add(world, light, TarnDirectionalLight);
        sun->color = weather->sun;
        sun->intensity = weather->sun_intensity;
        sun->shadows = scenery.floor;
        sun->shadow_distance = FLOOR_SIZE;
    }
    if (scenery.floor) {
        add_floor(world, root);
    }
}

void tarn_scenery_face(TarnWorld *world, TarnQuat viewer) {
    TarnEntity light = tarn_entity_find(world, "/Scenery/Light", NULL);
    TarnQuat aside = tarn_quat_look(weathers[TARN_SCENERY_STUDIO].sun_direction, tarn_vec3(0, 1, 0));
    if (!tarn_entity_is_null(light)) {
        tarn_add(world, light, TarnTransform)->rotation = tarn_quat_multiply(viewer, aside);
    }
}

TarnEntity tarn_scenery_spawn_asset(TarnWorld *world, TarnAssetRef asset, TarnEntity parent, TarnError *error) {
    const char *type = tarn_assets_type_of(tarn_world_assets(world), asset);
    if (tarn_text_equal(type, "prefab")) {
        return tarn_scene_instantiate(world, asset, "Subject", parent, error);
    }
    TarnEntity entity = tarn_scene_spawn(world, "Subject", parent);
    if (tarn_text_equal(type, "model") || tarn_text_equal(type, "mesh")) {
        tarn_add(world, entity, TarnMeshRenderer)->mesh = asset;
    } else if (tarn_text_equal(type, "particles")) {
        tarn_add(world, entity, TarnParticleEmitter)->effect = asset;
    } else {
        TarnPrimitive *primitive = tarn_add(world, entity, TarnPrimitive);
        primitive->shape = TARN_SHAPE_SPHERE;
        primitive->color = (TarnColor){1, 1, 1, 1};
        primitive->material = asset;
    }
    return entity;
}
