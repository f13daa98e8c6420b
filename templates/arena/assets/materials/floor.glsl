uniform vec3 lines : color = vec3(0.03, 0.07, 0.45);
uniform float spacing : range(0.5, 10) = 2.5; // Metres between lines.
uniform float radius = 30; // Of the lit field.

// How much of this pixel a line covers.
float grid(vec2 point, float half_width) {
    vec2 pixel = fwidth(point);
    vec2 to_line = abs(fract(point + 0.5) - 0.5);
    vec2 cover = clamp((half_width - to_line) / pixel + 0.5, vec2(0), min(2 * half_width / pixel, 1));
    return max(cover.x, cover.y);
}

void surface(inout Surface s) {
    float from_middle = length(s.position.xz);
    float inside = 1 - smoothstep(radius, radius + 0.5, from_middle);
    float ripple = pow(0.5 + 0.5 * sin(0.25 * from_middle - 1.675 * s.time), 8);
    vec2 point = s.position.xz / spacing;
    float cover = 0.4 * grid(point, 0.012) + grid(point / 4, 0.006);
    s.emission += lines * (cover * (0.6 + ripple) + 0.02) * mix(0.15, 1, inside);
    s.color *= mix(0.3, 1, inside);
}
