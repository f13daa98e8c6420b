#version 450

layout(location = 0) in vec4 position_uv;
layout(location = 1) in vec4 vertex_color;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

layout(set = 1, binding = 0) uniform Target {
    vec2 size;
};

void main() {
    uv = position_uv.zw;
    color = vertex_color;
    gl_Position = vec4(position_uv.xy / size * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
