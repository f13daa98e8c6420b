#version 450
// A line around a mask: red where the selection is, and green too where nothing is in front of it.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;
layout(set = 2, binding = 0) uniform sampler2D mask;
layout(set = 3, binding = 0) uniform Outline {
    vec2 width; // in the mask's coordinates
};

void main() {
    // Each filtered tap covers four texels, so these reach all within the width.
    vec2 around = textureLod(mask, uv + width, 0.0).rg + textureLod(mask, uv - width, 0.0).rg +
                  textureLod(mask, uv + vec2(width.x, -width.y), 0.0).rg +
                  textureLod(mask, uv + vec2(-width.x, width.y), 0.0).rg;
    if (around.x == 0.0 || texelFetch(mask, ivec2(gl_FragCoord.xy), 0).r > 0.0) {
        discard;
    }
    result = vec4(1.0, 0.62, 0.15, 1.0) * min(around.x * 1.5, 1.0) * mix(0.45, 1.0, around.y / around.x);
}
