// Reads back what surfaces.frag stored.
#include "frame.glsl"
#include "surface.glsl"

layout(set = 0, binding = 0) uniform sampler2D stored_depth;
layout(set = 0, binding = 1) uniform sampler2D stored_color;
layout(set = 0, binding = 2) uniform sampler2D stored_normals;
layout(set = 0, binding = 3) uniform sampler2D stored_finish;
layout(set = 0, binding = 4) uniform sampler2D stored_emission;
layout(set = 0, binding = 5) uniform sampler2D stored_occlusion;

Surface stored_surface(ivec2 pixel, vec2 uv, float distance) {
    vec4 color = texelFetch(stored_color, pixel, 0);
    vec4 normals = texelFetch(stored_normals, pixel, 0);
    vec4 finish = texelFetch(stored_finish, pixel, 0);
    vec4 emission = texelFetch(stored_emission, pixel, 0);
    vec3 offset = frame.to_world * view_position(uv, distance);
    Surface s;
    s.position = frame.eye + offset;
    s.view = frame.orthographic != 0u ? frame.to_world[2] : -normalize(offset);
    s.color = color.rgb * color.rgb;
    s.occlusion = color.a;
    if (frame.has_occlusion != 0u) {
        s.occlusion = min(s.occlusion, texelFetch(stored_occlusion, pixel, 0).r);
    }
    s.normal = unpack_direction(normals.xy);
    s.clearcoat_normal = unpack_direction(normals.zw);
    s.metallic = finish.x;
    s.roughness = finish.y;
    s.clearcoat = finish.z;
    s.clearcoat_roughness = finish.w;
    s.emission = emission.rgb;
    s.unlit = emission.a < 0.5;
    return s;
}
