#version 450

layout(location = 0) flat in vec4 color;
layout(location = 1) in float inside;
layout(location = 0) out vec4 result;
layout(set = 3, binding = 0) uniform Lines {
    float half_width;
};

void main() {
    result = vec4(color.rgb, 1.0) * color.a * clamp(half_width + 0.5 - abs(inside), 0.0, 1.0);
}
