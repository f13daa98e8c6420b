// A point of a surface, as materials describe it and lights shade it.
#ifndef SURFACE_GLSL
#define SURFACE_GLSL

struct Surface {
    // Given.
    vec3 position; // in the world
    vec3 view;     // towards the eye
    vec2 uv;
    vec2 uv2;
    vec4 tangent; // w is the side that the bitangent is on
    float time;
    // To be decided.
    vec3 color;
    float alpha;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emission;
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal; // the mesh's own normal, unless a map bends it
    bool unlit;
};

#endif
