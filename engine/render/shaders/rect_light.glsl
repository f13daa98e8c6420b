// A rectangle of light, integrated over its area: exactly for the diffuse part, and for the specular part with a
// cosine lobe that is squeezed to the width of GGX's.

float edge_integral(vec3 from, vec3 to) {
    from = safe_normalize(from);
    to = safe_normalize(to);
    vec3 axis = cross(from, to);
    float sine = length(axis);
    return sine > 1e-6 ? atan(sine, dot(from, to)) * axis.z / sine : 0.0;
}

// The share of a cosine lobe around +Z that the rectangle covers, clipped at the horizon.
float form_factor(vec3 center, vec3 across, vec3 along) {
    float sum = 0.0;
    vec3 leaves = vec3(1.0, 0.0, 0.0);
    vec3 returns = leaves;
    vec3 from = center - across - along;
    for (int edge = 0; edge < 4; edge++) {
        vec3 to = from + ((edge & 1) == 0 ? across : along) * (edge < 2 ? 2.0 : -2.0);
        if (from.z > 0.0 && to.z <= 0.0) {
            leaves = mix(from, to, from.z / (from.z - to.z));
        } else if (from.z <= 0.0 && to.z > 0.0) {
            returns = mix(from, to, from.z / (from.z - to.z));
        }
        if (from.z > 0.0 || to.z > 0.0) {
            sum += edge_integral(from.z > 0.0 ? from : returns, to.z > 0.0 ? to : leaves);
        }
        from = to;
    }
    return abs(sum + edge_integral(leaves, returns)) / (2.0 * PI);
}

mat3 squeezed_lobe(vec3 normal, vec3 view, float alpha) {
    vec3 middle = lobe_direction(normal, view, alpha);
    vec3 side = cross(normal, view);
    side = dot(side, side) > 1e-6 ? normalize(side) : basis_around(middle)[0];
    float width = 2.0 * alpha / (1.0 + alpha * alpha);
    float narrow = width * mix(max(dot(normal, view), 0.1), 1.0, alpha);
    return transpose(mat3(cross(side, middle) / width, side / narrow, middle));
}

vec3 reflect_rect(Surface s, Reflectance r, Light light) {
    vec3 center = light.position - s.position;
    if (light.two_sided == 0u && dot(center, light.direction) >= 0.0) {
        return vec3(0.0);
    }
    vec3 result = vec3(0.0);
    float above_horizon = 1.0;
    // One loop for the three lobes keeps the shader small.
    for (int lobe = 0; lobe < (s.clearcoat > 0.0 ? 3 : 2); lobe++) {
        mat3 space = lobe == 0 ? transpose(basis_around(s.normal))
                               : squeezed_lobe(lobe == 1 ? s.normal : s.clearcoat_normal, s.view,
                                               lobe == 1 ? r.alpha : r.coat_alpha);
        float share = form_factor(space * center, space * light.across, space * light.along);
        if (lobe == 0) {
            result = r.diffuse * share;
            above_horizon = saturate(share * 1000.0);
        } else if (lobe == 1) {
            result += r.specular * share * above_horizon;
        } else {
            result = mix(result, vec3(share * above_horizon), r.coat);
        }
    }
    return result;
}
