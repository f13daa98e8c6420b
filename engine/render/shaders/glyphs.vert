#version 450
// One quad of a Label in the world, for draw_2d.frag.

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 across;
layout(location = 2) in vec3 down;
layout(location = 3) in vec4 texels;
layout(location = 4) in vec4 glyph_color;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

layout(set = 1, binding = 0) uniform Eye {
    mat4 view_projection;
};

void main() {
    vec2 at = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    uv = texels.xy + texels.zw * at;
    color = glyph_color;
    gl_Position = view_projection * vec4(corner + across * at.x + down * at.y, 1.0);
}
