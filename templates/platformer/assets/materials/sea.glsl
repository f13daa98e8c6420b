uniform vec3 deep : color = vec3(0.01, 0.3, 0.62);
uniform vec3 shallow : color = vec3(0.03, 0.5, 0.75);
uniform vec3 foam : color = vec3(0.6, 0.9, 1.0);
uniform float speed : range(0, 4) = 0.6;

void surface(inout Surface s) {
    float time = s.time * speed;
    vec2 point = s.position.xz * 0.35;
    point += 0.9 * sin(point.yx * vec2(0.83, 0.61) + time);
    float swell = sin(point.x * 0.7 + point.y * 0.4) * sin(point.y * 1.3 - time * 0.7);
    float breaking = sin(point.x * 0.37 + time) * sin(point.y * 0.23);
    // Far away the pattern is finer than the pixels, and would flicker.
    float detail = saturate(1.0 - 2.0 * length(fwidth(point)));
    float crest = smoothstep(0.06, 0.03, abs(swell - 0.55) + 0.06 * (0.6 - breaking));
    s.color = mix(mix(deep, shallow, 0.5 + 0.5 * swell * detail), foam, crest * detail);
    s.roughness = 0.55;
}
