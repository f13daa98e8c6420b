// Soft lookups in a shadow atlas. A matrix leads from the world to the atlas's coordinates and depth.

// `texel` is a texel's size in metres at the point. The filter is `taps` texels wide.
float shadow_lookup(sampler2DShadow atlas, mat4 matrix, vec3 position, vec3 normal, vec3 to_light, float texel,
                    uint taps) {
    float facing = dot(normal, to_light);
    float sine = sqrt(saturate(1.0 - facing * facing));
    // Enough to clear the four texels of one tap, and a little for the faces that a wide filter meets in a corner. The
    // slope below takes care of the rest.
    float clearance = texel * (0.4 + 1.4 * sine + 0.3 * float(taps - 1u));
    // The camera may see a coarser level of detail than the light, which lies up to a pixel beneath it.
    clearance += frame.detail_error * (frame.orthographic != 0u ? 1.0 : distance(position, frame.eye));
    position += normal * clearance;
    vec4 clip = matrix * vec4(position, 1.0);
    vec3 center = clip.xyz / clip.w;
#if FAST
    return textureLod(atlas, center, 0.0);
#else

    mat3 plane = basis_around(normalize(normal + to_light * max(0.15 - facing, 0.0)));
    vec4 first = matrix * vec4(plane[0], 0.0);
    vec4 second = matrix * vec4(plane[1], 0.0);
    vec3 tilt = cross(first.xyz - center * first.w, second.xyz - center * second.w);
    vec2 slope = abs(tilt.z) > 1e-30 ? -tilt.xy / tilt.z : vec2(0.0);

    vec2 spacing = 1.0 / vec2(textureSize(atlas, 0));
    float middle = float(taps - 1u) * 0.5;
    vec2 sum = vec2(0.0);
    for (uint y = 0u; y < taps; y++) {
        for (uint x = 0u; x < taps; x++) {
            vec2 offset = vec2(x, y) - middle;
            float weight = (middle + 1.0 - abs(offset.x)) * (middle + 1.0 - abs(offset.y));
            offset *= spacing;
            // Only towards the light: the other way, the plane would pass behind a wall that stands on it.
            float depth = center.z + max(dot(slope, offset), 0.0);
            sum += vec2(textureLod(atlas, vec3(center.xy + offset, depth), 0.0), 1.0) * weight;
        }
    }
    return sum.x / sum.y;
#endif
}
