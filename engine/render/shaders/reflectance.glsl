// How a surface reflects: Lambert and GGX, under an optional clear coat.

struct Reflectance {
    vec3 diffuse;
    vec3 f0;
    vec3 specular;   // the share of even light that is mirrored
    vec3 rebound;    // restores what GGX loses between facets
    float facing;    // the cosine between the normal and the view
    float alpha;
    float coat_alpha;
    float coat;      // the share of light that the coat takes
};

// The scale and bias of F0 under even light, by Karis's fit.
vec2 specular_albedo(float roughness, float facing) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * grazing + fit.zw;
}

float schlick(float cosine) {
    return square(square(1.0 - cosine)) * (1.0 - cosine);
}

Reflectance reflectance_of(Surface s) {
    Reflectance r;
    r.facing = clamp(dot(s.normal, s.view), 1e-3, 1.0);
    r.alpha = square(max(s.roughness, 0.06));
    r.coat_alpha = square(max(s.clearcoat_roughness, 0.06));
    r.coat = s.clearcoat * mix(0.04, 1.0, schlick(saturate(dot(s.clearcoat_normal, s.view))));
    r.f0 = mix(vec3(0.04), s.color, s.metallic);
    vec2 albedo = specular_albedo(s.roughness, r.facing);
    r.rebound = 1.0 + r.f0 * (1.0 / (albedo.x + albedo.y) - 1.0);
    r.specular = clamp((r.f0 * albedo.x + albedo.y) * r.rebound, 0.0, 1.0);
    // What is not mirrored goes in, so that a white surface loses nothing.
    r.diffuse = s.color * (1.0 - s.metallic) * (1.0 - r.specular);
    return r;
}

// The facets' distribution times their visibility.
float ggx(float alpha, float to_half, float to_light, float to_view) {
    float a2 = alpha * alpha;
    float distribution = a2 / (PI * square(to_half * to_half * (a2 - 1.0) + 1.0));
    float masking = to_light * sqrt(to_view * to_view * (1.0 - a2) + a2) +
                    to_view * sqrt(to_light * to_light * (1.0 - a2) + a2);
    return distribution * 0.5 / max(masking, 1e-6);
}

// What the eye gets for a unit of light from one direction.
vec3 reflect_ray(Surface s, Reflectance r, vec3 to_light) {
    vec3 halfway = safe_normalize(to_light + s.view);
    float cosine = saturate(dot(s.normal, to_light));
    vec3 fresnel = mix(r.f0, vec3(1.0), schlick(saturate(dot(s.view, halfway))));
    float lobe = ggx(r.alpha, saturate(dot(s.normal, halfway)), cosine, r.facing);
    vec3 result = (r.diffuse / PI + fresnel * r.rebound * lobe) * cosine;
    if (s.clearcoat > 0.0) {
        vec3 n = s.clearcoat_normal;
        float coat_cosine = saturate(dot(n, to_light));
        float coat = ggx(r.coat_alpha, saturate(dot(n, halfway)), coat_cosine, max(dot(n, s.view), 1e-3));
        result = mix(result, vec3(coat * coat_cosine), r.coat);
    }
    return result;
}

// The middle of the specular lobe, which leans towards the normal as the surface roughens.
vec3 lobe_direction(vec3 normal, vec3 view, float alpha) {
    return safe_normalize(mix(reflect(-view, normal), normal, alpha * alpha));
}
