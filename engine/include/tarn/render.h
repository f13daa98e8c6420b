// What is drawn: shapes, meshes, sprites, text, cameras, lights and the environment.
//
// Light is measured as in glTF. A white matte surface that faces a directional light of intensity pi comes out at 1,
// and so does one a metre from a point light of intensity pi.
#pragma once

#include <tarn/ecs.h>

// Bit N is layer N + 1. A camera draws what shares a layer with it.
#define TARN_DEFAULT_LAYER 1u
#define TARN_ALL_LAYERS 0xffu

typedef enum TarnShape {
    TARN_SHAPE_BOX,
    TARN_SHAPE_SPHERE,
    TARN_SHAPE_CAPSULE,  // along Y; its ends stay round
    TARN_SHAPE_CYLINDER, // along Y
    TARN_SHAPE_PLANE,    // faces +Y, and has no height
    TARN_SHAPE_RAMP,     // rises towards -Z
    TARN_SHAPE_STAIRS,   // rise towards -Z
} TarnShape;

// A shape that is centred on its entity and fills `size`.
typedef struct TarnPrimitive {
    TarnShape shape;
    TarnVec3 size;
    TarnColor color;
    TarnAssetRef texture;
    TarnAssetRef material; // replaces texture, metallic and roughness
    float metallic;
    float roughness;
    TarnColor glow;
    bool grid;
    int32_t steps;
    bool cast_shadows;
    uint32_t layers;
} TarnPrimitive;

typedef struct TarnMeshRenderer {
    TarnAssetRef mesh;                  // a model's part "mesh/Name", or with no part the whole model at rest
    TARN_ARRAY(TarnAssetRef) materials; // by slot; a null one keeps the mesh's own
    TarnColor tint;
    TarnColor glow;
    TARN_ARRAY(float) morph_weights;  // empty for the mesh's own
    TarnAssetRef skin;                // a model's part "skin/Name"
    TARN_ARRAY(TarnEntityRef) joints; // in the skin's order; with none, the skin is at rest
    bool cast_shadows;
    uint32_t layers;
} TarnMeshRenderer;

typedef enum TarnBillboard {
    TARN_BILLBOARD_OFF, // faces the entity's +Z
    TARN_BILLBOARD_FACE_CAMERA,
    TARN_BILLBOARD_UPRIGHT,
} TarnBillboard;

typedef struct TarnSprite {
    TarnAssetRef texture;
    TarnColor color;
    TarnVec2 size;
    TarnVec2 pivot;
    TarnVec4 region;
    TarnBillboard billboard;
    bool cutout;
    bool lit;
    uint32_t layers;
} TarnSprite;

typedef enum TarnLabelSpace {
    TARN_LABEL_WORLD,
    TARN_LABEL_SCREEN,
} TarnLabelSpace;

typedef enum TarnLabelAlign {
    TARN_LABEL_LEFT,
    TARN_LABEL_CENTER,
    TARN_LABEL_RIGHT,
} TarnLabelAlign;

// Text in the world or on the screen.
typedef struct TarnLabel {
    TarnString text;
    TarnAssetRef font;
    TARN_ARRAY(TarnAssetRef) fallback_fonts;
    TarnColor color;
    float outline;
    TarnColor outline_color;
    TarnLabelSpace space;
    float size;
    float wrap_width;
    TarnLabelAlign align;
    TarnVec2 anchor;
    TarnBillboard billboard;
    uint32_t layers;
} TarnLabel;

typedef enum TarnProjection {
    TARN_PROJECTION_PERSPECTIVE,
    TARN_PROJECTION_ORTHOGRAPHIC,
} TarnProjection;

typedef struct TarnCamera {
    bool active;
    TarnProjection projection;
    float fov;  // vertical
    float size; // an orthographic view's full height
    float near;
    float far;
    TarnVec4 viewport; // x, y, width and height, as parts of the screen from its top left
    int32_t order;
    uint32_t layers;
} TarnCamera;

// Shows a camera's picture in place of the base colour texture of this entity's Primitive, MeshRenderer or Sprite.
typedef struct TarnCameraTexture {
    TarnEntityRef camera;
    uint32_t width;
    uint32_t height;
} TarnCameraTexture;

typedef struct TarnDirectionalLight {
    TarnColor color;
    float intensity;
    bool shadows;
    float shadow_distance;
    float shadow_softness;
} TarnDirectionalLight;

typedef struct TarnPointLight {
    TarnColor color;
    float intensity;
    float range;
    bool shadows;
} TarnPointLight;

typedef struct TarnSpotLight {
    TarnColor color;
    float intensity;
    float range;
    float inner_angle; // both from the axis
    float outer_angle;
    bool shadows;
} TarnSpotLight;

// A glowing rectangle in the entity's XY plane.
typedef struct TarnRectLight {
    TarnColor color;
    float intensity;
    TarnVec2 size;
    float range;
    bool two_sided;
    bool shadows;
} TarnRectLight;

// Lights the scene with the Environment's sky.
typedef struct TarnSkyLight {
    TarnColor color;
    float intensity;
} TarnSkyLight;

typedef enum TarnSkyKind {
    TARN_SKY_PROCEDURAL,
    TARN_SKY_PANORAMA,
    TARN_SKY_COLOR,
} TarnSkyKind;

typedef enum TarnToneMap {
    TARN_TONE_MAP_NEUTRAL,
    TARN_TONE_MAP_AGX,
    TARN_TONE_MAP_ACES,
    TARN_TONE_MAP_NONE,
} TarnToneMap;

typedef enum TarnAntiAliasing {
    TARN_ANTI_ALIASING_NONE,
    TARN_ANTI_ALIASING_FXAA,
    TARN_ANTI_ALIASING_SUPERSAMPLE,
} TarnAntiAliasing;

typedef enum TarnQuality {
    TARN_QUALITY_AUTO, // high, but low in a window that has no GPU behind it
    TARN_QUALITY_LOW,
    TARN_QUALITY_MEDIUM,
    TARN_QUALITY_HIGH,
    TARN_QUALITY_ULTRA,
} TarnQuality;

// The look of the whole scene. A scene without one has its defaults.
typedef struct TarnEnvironment {
    TarnSkyKind sky;
    TarnColor sky_color;
    TarnColor horizon_color;
    TarnColor ground_color;
    TarnAssetRef panorama;
    float sky_rotation;
    float sky_intensity;
    TarnColor ambient;
    float fog_density;
    TarnColor fog_color;
    float fog_height;
    float fog_falloff;
    bool depth_prepass;
    float ambient_occlusion;
    float occlusion_radius;
    float bloom;
    float bloom_threshold;
    float exposure;
    TarnToneMap tone_map;
    float contrast;
    float saturation;
    float temperature;
    TarnColor color_filter;
    float vignette;
    TarnAntiAliasing anti_aliasing;
    TarnQuality quality;
} TarnEnvironment;

TARN_DECLARE_COMPONENT(TarnPrimitive);
TARN_DECLARE_COMPONENT(TarnMeshRenderer);
TARN_DECLARE_COMPONENT(TarnSprite);
TARN_DECLARE_COMPONENT(TarnLabel);
TARN_DECLARE_COMPONENT(TarnCamera);
TARN_DECLARE_COMPONENT(TarnCameraTexture);
TARN_DECLARE_COMPONENT(TarnDirectionalLight);
TARN_DECLARE_COMPONENT(TarnPointLight);
TARN_DECLARE_COMPONENT(TarnSpotLight);
TARN_DECLARE_COMPONENT(TarnRectLight);
TARN_DECLARE_COMPONENT(TarnSkyLight);
TARN_DECLARE_COMPONENT(TarnEnvironment);

// The active camera of the lowest order; null if there is none.
TarnEntity tarn_camera_active(TarnWorld *world);
// `point` is in pixels from the top left of a screen of `screen_size`. The ray's direction has length 1.
TarnRay tarn_camera_ray(const TarnWorld *world, TarnEntity camera, TarnVec2 point, TarnVec2 screen_size);
// The reverse. False if the position is behind the camera.
bool tarn_camera_project(const TarnWorld *world, TarnEntity camera, TarnVec3 position, TarnVec2 screen_size,
                         TarnVec2 *point);
