#version 450
#include "material.glsl"

#define LIGHT_SAMPLERS 8
#ifdef CUSTOM
#define LIGHT_BUFFERS 16
#else
#define LIGHT_BUFFERS 12
#endif
#define LOCAL_LIGHTS 1
#define FAST 0
#include "lighting.glsl"

layout(location = 0) out vec4 result;

void main() {
    Surface s = read_surface();
    float distance = dot(frame.eye - s.position, frame.to_world[2]);
    float alpha = saturate(s.alpha);
    result = vec4(shade(s, gl_FragCoord.xy * frame.size.zw, distance) * alpha, alpha);
}
