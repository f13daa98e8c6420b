#version 450
#include "frame.glsl"

#define SKY_SLOT 1
#include "sky.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    // An orthographic view would see one point of the sky, so it gets a narrow perspective of it.
    vec2 slope = frame.orthographic != 0u ? 0.3 * frame.size.xy * frame.size.w : frame.unproject.xy;
    vec3 direction = frame.to_world * normalize(vec3((uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0)) * slope, -1.0));
    float pixel = 2.0 * slope.y * frame.size.w;
    vec3 color = sky_color(direction, pixel);
    if (sky.kind == SKY_PROCEDURAL) {
        float disc = saturate((0.012 - distance(direction, sky.sun_direction.xyz)) / pixel + 0.5);
        color += sky.sun_color.rgb * sky.intensity * 6.0 * disc * saturate(direction.y * 100.0);
    }
    if (frame.fog_density > 0.0) {
        // As if the fog ended some way overhead, so that it hides the horizon first.
        color = mix(color, frame.fog_color, fog_amount(direction, 30.0 / max(direction.y, 0.003)));
    }
    result = vec4(min(color, BRIGHTEST), 1.0);
}
