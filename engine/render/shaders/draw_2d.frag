#version 450
#include "common.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 result;

layout(set = 2, binding = 0) uniform sampler2D image;
layout(set = 3, binding = 0) uniform Batch {
    vec2 uv_scale;
    uint is_atlas;
    uint is_linear;
};

void main() {
    vec4 texel = texture(image, uv * uv_scale);
    if (is_atlas != 0u) {
        texel = vec4(1.0, 1.0, 1.0, texel.r);
    } else if (is_linear != 0u) {
        texel.rgb = linear_to_srgb(texel.rgb);
    }
    texel *= color;
    result = vec4(texel.rgb * texel.a, texel.a);
}
