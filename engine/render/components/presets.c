#include <tarn/scene.h>

static const TarnPreset presets[] = {
    {"mesh", "Mesh", "Shapes", "{\"MeshRenderer\": {}}"},
    {"box", "Box", "Shapes", "{\"Primitive\": {\"shape\": \"box\"}}"},
    {"sphere", "Sphere", "Shapes", "{\"Primitive\": {\"shape\": \"sphere\"}}"},
    {"capsule", "Capsule", "Shapes", "{\"Primitive\": {\"shape\": \"capsule\", \"size\": [1, 2, 1]}}"},
    {"cylinder", "Cylinder", "Shapes", "{\"Primitive\": {\"shape\": \"cylinder\"}}"},
    {"plane", "Plane", "Shapes", "{\"Primitive\": {\"shape\": \"plane\", \"size\": [10, 1, 10]}}"},
    {"ramp", "Ramp", "Shapes", "{\"Primitive\": {\"shape\": \"ramp\", \"size\": [2, 1, 2], \"grid\": true}}"},
    {"stairs", "Stairs", "Shapes", "{\"Primitive\": {\"shape\": \"stairs\", \"size\": [2, 1, 2], \"grid\": true}}"},
    {"sprite", "Sprite", "Shapes", "{\"Sprite\": {}}"},
    {"label", "Label", "Shapes", "{\"Label\": {\"text\": \"Text\"}}"},
    {"directional_light", "Directional Light", "Lights",
     "{\"Transform\": {\"rotation\": [-0.4082179, 0.2345697, 0.1093817, 0.8754261]}, \"DirectionalLight\": {}}"},
    {"point_light", "Point Light", "Lights", "{\"PointLight\": {}}"},
    {"spot_light", "Spot Light", "Lights", "{\"SpotLight\": {}}"},
    {"rect_light", "Rect Light", "Lights", "{\"RectLight\": {}}"},
    {"sky_light", "Sky Light", "Lights", "{\"SkyLight\": {}}"},
    {"camera", "Camera", "Scene", "{\"Camera\": {}}"},
    {"environment", "Environment", "Scene", "{\"Environment\": {}}"},
};

TARN_AT_LOAD(register_render_presets) {
    for (size_t i = 0; i < TARN_COUNT(presets); i++) {
        tarn_preset_register(&presets[i]);
    }
}
