// Point, spot and rect lights, and the cells of the view that they are sorted into. It mirrors passes/lights.c.

const uvec3 CLUSTERS = uvec3(24u, 14u, 16u);
const uint LIGHT_POINT = 0u;
const uint LIGHT_SPOT = 1u;
const uint LIGHT_RECT = 2u;

struct Light {
    vec3 position;
    float range;
    vec3 color;
    uint kind;
    vec3 direction;
    int shadow; // its first tile, or -1
    vec3 across; // a rect's half width; a cone's scale and offset
    float shadow_texel; // metres, a metre from the light
    vec3 along; // a rect's half height
    uint two_sided;
    vec4 bounds; // a sphere in view space
};
