#include "ecs/module.h"
#include "render/components/options.h"
#include "render/view.h"

static const char *const projection_names[] = {"perspective", "orthographic", NULL};

static const TarnField camera_fields[] = {
    TARN_FIELD(TarnCamera, active, "The game looks through its active cameras."),
    TARN_ENUM_FIELD(TarnCamera, projection, projection_names, "In an orthographic view, distance shrinks nothing."),
    TARN_FIELD(TarnCamera, fov, "The vertical field of view, in perspective.", .angle = true, .min = 0.001, .max = 3.1),
    TARN_FIELD(TarnCamera, size, "The height in metres of an orthographic view.", .min = 0.0001, .max = INFINITY),
    TARN_FIELD(TarnCamera, near, "Nothing nearer is drawn.", .max = INFINITY),
    TARN_FIELD(TarnCamera, far, "Nothing farther is drawn.", .max = INFINITY),
    TARN_FIELD(TarnCamera, viewport, "Its part of the screen: x, y, width and height from the top left.", .max = 1),
    TARN_FIELD(TarnCamera, order, "Where active cameras overlap, a higher one covers a lower one."),
    TARN_FLAGS_FIELD(TarnCamera, layers, tarn_layer_names, "The layers that it draws."),
    {0},
};

static const TarnCamera camera_defaults = {
    .active = true,
    .fov = 1.0471976f,
    .size = 10,
    .near = 0.05f,
    .far = 4000,
    .viewport = {0, 0, 1, 1},
    .layers = TARN_ALL_LAYERS,
};

TARN_COMPONENT(TarnCamera, "Camera", .type.help = "A point of view, looking down -Z.", .type.fields = camera_fields,
               .type.defaults = &camera_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Rendering",
               .icon = "camera");

static const TarnField camera_texture_fields[] = {
    TARN_FIELD(TarnCameraTexture, camera, "The camera whose picture it shows, which should not be active."),
    TARN_FIELD(TarnCameraTexture, width, "Of the picture, in pixels.", .min = 1, .max = 4096),
    TARN_FIELD(TarnCameraTexture, height, "Of the picture, in pixels.", .min = 1, .max = 4096),
    {0},
};

static const TarnCameraTexture camera_texture_defaults = {.width = 512, .height = 512};

TARN_COMPONENT(TarnCameraTexture, "CameraTexture",
               .type.help = "Shows a camera's picture on this entity's Primitive, MeshRenderer or Sprite.",
               .type.fields = camera_texture_fields, .type.defaults = &camera_texture_defaults,
               .flags = TARN_COMPONENT_BUILT_IN, .category = "Rendering", .icon = "camera");

TarnRay tarn_camera_ray(const TarnWorld *world, TarnEntity camera, TarnVec2 point, TarnVec2 screen_size) {
    TarnView view = tarn_view_of_camera(world, camera);
    return tarn_view_ray(&view, point, screen_size);
}

bool tarn_camera_project(const TarnWorld *world, TarnEntity camera, TarnVec3 position, TarnVec2 screen_size,
                         TarnVec2 *point) {
    TarnView view = tarn_view_of_camera(world, camera);
    return tarn_view_project(&view, position, screen_size, point);
}

static void *create_preferences(TarnWorld *world) {
    (void)world;
    return TARN_NEW(TarnCameraPreferences);
}

static void destroy_preferences(void *preferences) {
    tarn_free(preferences);
}

TarnCameraPreferences *tarn_camera_preferences(TarnWorld *world) {
    static const TarnModule module = {
        .name = "camera_preferences", .create = create_preferences, .destroy = destroy_preferences};
    return tarn_world_module(world, &module);
}
