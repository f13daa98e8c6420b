#version 450
// Widens each line into a quad on the screen.

layout(location = 0) in vec3 from;
layout(location = 1) in vec4 line_color;
layout(location = 2) in vec3 to;
layout(location = 3) in uint on_top;
layout(location = 0) flat out vec4 color;
layout(location = 1) out float inside; // pixels from the middle

layout(set = 1, binding = 0) uniform Lines {
    mat4 view_projection;
    vec3 eye;
    float half_width;
    vec2 size;
    uint orthographic;
};

// A little nearer, so that a line that lies on a surface shows.
vec4 project(vec3 position) {
    vec4 nearer = view_projection * vec4(mix(position, eye, 0.004), 1.0);
    return orthographic != 0u ? vec4((view_projection * vec4(position, 1.0)).xy, nearer.zw) : nearer;
}

void main() {
    vec4 a = project(from);
    vec4 b = project(to);
    // Cut at the near plane, since a point behind the eye has no place on the screen.
    float a_inside = a.w - a.z;
    float b_inside = b.w - b.z;
    vec4 cut = mix(a, b, a_inside / (a_inside - b_inside));
    a = a_inside < 0.0 ? cut : a;
    b = b_inside < 0.0 ? cut : b;

    vec2 along = (b.xy / b.w - a.xy / a.w) * size;
    along = dot(along, along) > 1e-12 ? normalize(along) : vec2(1.0, 0.0);
    vec4 end = gl_VertexIndex < 2 ? a : b;
    inside = ((gl_VertexIndex & 1) == 0 ? -1.0 : 1.0) * (half_width + 0.5);
    vec3 place = end.xyz / end.w + vec3(vec2(-along.y, along.x) * inside * 2.0 / size, 0.0);
    place.z = on_top != 0u ? 1.0 : min(place.z, 1.0);
    gl_Position = a_inside < 0.0 && b_inside < 0.0 ? vec4(0.0, 0.0, -1.0, 1.0) : vec4(place, 1.0);
    color = line_color;
}
