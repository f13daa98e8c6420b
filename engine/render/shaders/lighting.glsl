// Shades a Surface with all the lights, and fog. The includer says where the samplers and buffers start,
// and whether it is the FAST variant of the low preset.
#include "frame.glsl"
#include "surface.glsl"

#include "lights.glsl"
#include "reflectance.glsl"
#include "shadow.glsl"

layout(set = RESOURCE_SET, binding = LIGHT_SAMPLERS) uniform samplerCube sky_specular;
layout(set = RESOURCE_SET, binding = LIGHT_SAMPLERS + 1) uniform samplerCube sky_diffuse;
layout(set = RESOURCE_SET, binding = LIGHT_SAMPLERS + 2) uniform sampler2DShadow sun_atlas;

#if FAST
// The low preset's two cascades. Constant indices matter on a CPU, where a varying one costs a load for each lane.
float sun_shadow(Surface s, float distance) {
    bool near = distance < frame.cascade_ends[0];
    mat4 matrix = frame.cascades[0] * float(near) + frame.cascades[1] * float(!near);
    float light = shadow_lookup(sun_atlas, matrix, s.position, s.clearcoat_normal, frame.sun_directions[0].xyz,
                                near ? frame.cascade_texels[0] : frame.cascade_texels[1], 1u);
    float end = frame.cascade_ends[1];
    return mix(1.0, light, saturate((end - distance) / (0.1 * abs(end) + 1e-6)));
}
#else
// Near a cascade's end it fades into the next, and the last fades into no shadow.
float sun_shadow(Surface s, float distance) {
    uint cascade = uint(dot(vec4(greaterThan(vec4(distance), frame.cascade_ends)), vec4(1.0)));
    float light = 0.0;
    float left = 1.0;
    for (; cascade < frame.cascade_count && left > 0.0; cascade++) {
        float end = frame.cascade_ends[cascade];
        float share = left * saturate((end - distance) / (0.1 * abs(end) + 1e-6));
        light += share * shadow_lookup(sun_atlas, frame.cascades[cascade], s.position, s.clearcoat_normal,
                                       frame.sun_directions[0].xyz, frame.cascade_texels[cascade],
                                       frame.sun_shadow_taps);
        left -= share;
    }
    return light + left;
}
#endif

vec3 sky_light(Surface s, Reflectance r) {
    vec3 diffuse = vec3(1.0);
    vec3 mirrored = vec3(1.0);
    vec3 coat = vec3(1.0);
    if (frame.sky_levels > 0.0) {
        float last = frame.sky_levels - 1.0;
        diffuse = textureLod(sky_diffuse, s.normal, 0.0).rgb;
        mirrored = diffuse;
        // A rough surface that is not metal mirrors too little to be worth the lookup on a CPU.
        if (FAST == 0 || s.roughness < 0.6 || s.metallic > 0.0) {
            mirrored = textureLod(sky_specular, lobe_direction(s.normal, s.view, r.alpha), s.roughness * last).rgb;
        }
        if (s.clearcoat > 0.0) {
            vec3 direction = lobe_direction(s.clearcoat_normal, s.view, r.coat_alpha);
            coat = textureLod(sky_specular, direction, s.clearcoat_roughness * last).rgb;
        }
    }
    return mix(r.diffuse * diffuse + r.specular * mirrored, coat, r.coat) * frame.ambient * s.occlusion;
}

#if LOCAL_LIGHTS
#include "rect_light.glsl"

layout(set = RESOURCE_SET, binding = LIGHT_SAMPLERS + 3) uniform sampler2DShadow local_atlas;
layout(set = RESOURCE_SET, binding = LIGHT_BUFFERS) readonly buffer Lights {
    Light lights[];
};
layout(set = RESOURCE_SET, binding = LIGHT_BUFFERS + 1) readonly buffer Clusters {
    uint clusters[];
};
layout(set = RESOURCE_SET, binding = LIGHT_BUFFERS + 2) readonly buffer Tiles {
    mat4 tiles[];
};

float local_shadow(Surface s, Light light, vec3 offset, vec3 to_light) {
    int tile = light.shadow;
    float depth = -dot(offset, light.direction);
    if (light.kind != LIGHT_SPOT) {
        depth = max3(abs(offset));
        int axis = abs(offset.x) == depth ? 0 : abs(offset.y) == depth ? 1 : 2;
        tile += axis * 2 + (offset[axis] > 0.0 ? 1 : 0);
    }
    return shadow_lookup(local_atlas, tiles[tile], s.position, s.clearcoat_normal, to_light,
                         light.shadow_texel * depth, frame.local_shadow_taps);
}

vec3 local_light(Surface s, Reflectance r, uint index) {
    vec3 offset = lights[index].position - s.position;
    float distance_squared = max(dot(offset, offset), 1e-4);
    float strength = square(saturate(1.0 - square(distance_squared / square(lights[index].range))));
    if (strength <= 0.0) {
        return vec3(0.0);
    }
    Light light = lights[index];
    vec3 to_light = offset * inversesqrt(distance_squared);
    if (light.kind == LIGHT_SPOT) {
        strength *= square(saturate(-dot(to_light, light.direction) * light.across.x + light.across.y));
    }
    // Part of a rect can be above the horizon when its centre is not.
    if (light.shadow >= 0 && strength > 0.0 && (dot(s.normal, to_light) > 0.0 || light.kind == LIGHT_RECT)) {
        strength *= local_shadow(s, light, offset, to_light);
    }
    if (light.kind == LIGHT_RECT) {
        return light.color * strength * reflect_rect(s, r, light);
    }
    return light.color * (strength / distance_squared) * reflect_ray(s, r, to_light);
}

vec3 local_lights(Surface s, Reflectance r, vec2 uv, float distance) {
    float slice = log2(max(distance, 1e-6)) * frame.cluster_scale + frame.cluster_bias;
    uvec3 cell = min(uvec3(max(vec3(uv * vec2(CLUSTERS.xy), slice), 0.0)), CLUSTERS - 1u);
    uint words = (frame.light_count + 31u) / 32u;
    uint first = ((cell.z * CLUSTERS.y + cell.y) * CLUSTERS.x + cell.x) * words;
    vec3 sum = vec3(0.0);
    for (uint word = 0u; word < words; word++) {
        for (uint bits = clusters[first + word]; bits != 0u; bits &= bits - 1u) {
            sum += local_light(s, r, word * 32u + uint(findLSB(bits)));
        }
    }
    return sum;
}
#endif

vec3 shade(Surface s, vec2 uv, float distance) {
    vec3 color = s.emission;
    if (!s.unlit) {
        Reflectance r = reflectance_of(s);
        color += sky_light(s, r);
        float shadow = 1.0;
        if (frame.cascade_count > 0u && dot(s.normal, frame.sun_directions[0].xyz) > 0.0) {
            shadow = sun_shadow(s, distance);
        }
        color += frame.sun_colors[0].rgb * shadow * reflect_ray(s, r, frame.sun_directions[0].xyz);
        if (frame.sun_count > 1u) {
            for (uint i = 1u; i < frame.sun_count; i++) {
                color += frame.sun_colors[i].rgb * reflect_ray(s, r, frame.sun_directions[i].xyz);
            }
        }
#if LOCAL_LIGHTS
        color += local_lights(s, r, uv, distance);
#endif
    }
    if (frame.fog_density > 0.0) {
        float length = max(dot(frame.eye - s.position, s.view), 0.0);
        color = mix(color, frame.fog_color, fog_amount(-s.view, length));
    }
    return min(color, BRIGHTEST);
}
