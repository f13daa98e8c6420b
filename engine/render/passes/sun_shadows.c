// The sun's shadow, in cascades. Each is a sphere that moves in whole texels, so its edges stay put as the camera
// moves.
#include "render/shadow_atlas.h"

static TarnShadowAtlas atlas;

static void release_atlas(void) {
    tarn_shadow_atlas_free(&atlas);
}

TARN_AT_LOAD(register_sun_shadows) {
    tarn_gpu_at_close(release_atlas);
}

// Where each cascade ends, as a part of the shadow distance, by their number.
static const float splits[TARN_MAX_CASCADES + 1][TARN_MAX_CASCADES] = {
    {0}, {1}, {0.2f, 1}, {0.1f, 0.33f, 1}, {0.07f, 0.18f, 0.42f, 1}};

// A caster matters only if it lies in the cascade's slice of the view, or between that and the sun. Those sides of the
// slice through which no sunlight enters bound all of that.
static TarnFrustum caster_bounds(const TarnDrawing *drawing, float near, float far, float texel) {
    const TarnFrameUniforms *uniforms = &drawing->uniforms;
    TarnVec3 back = {uniforms->to_world[2].x, uniforms->to_world[2].y, uniforms->to_world[2].z};
    TarnVec4 towards = uniforms->sun_directions[0];
    TarnFrustum slice = drawing->frustum;
    slice.planes[4] = tarn_vec4_from(back, far - tarn_vec3_dot(back, uniforms->eye));
    slice.planes[5] = tarn_vec4_from(tarn_vec3_scale(back, -1), tarn_vec3_dot(back, uniforms->eye) - near);
    // The filter's reach, and the clearance in shaders/shadow.glsl.
    float margin =
        2 * TARN_SHADOW_MARGIN * texel +
        uniforms->detail_error *
            (uniforms->orthographic ? 1 : far * hypotf(1, hypotf(uniforms->unproject.x, uniforms->unproject.y)));
    for (TarnVec4 *plane = slice.planes; plane < slice.planes + TARN_COUNT(slice.planes); plane++) {
        bool lets_light_in = plane->x * towards.x + plane->y * towards.y + plane->z * towards.z < 0;
        *plane = lets_light_in ? (TarnVec4){0} : (TarnVec4){plane->x, plane->y, plane->z, plane->w + margin};
    }
    return slice;
}

static TarnEye cascade_eye(TarnDrawing *drawing, uint32_t cascade, float near, float far) {
    TarnFrameUniforms *uniforms = &drawing->uniforms;
    float corner = hypotf(uniforms->unproject.x, uniforms->unproject.y);
    float middle = (near + far) / 2;
    float radius = hypotf(far - middle, corner);
    if (!uniforms->orthographic) {
        middle = tarn_min(middle * (1 + corner * corner), far);
        radius = hypotf(far - middle, far * corner);
    }
    float size = (float)drawing->quality->cascade_size;
    radius *= size / (size - 2 * TARN_SHADOW_MARGIN);
    float texel = 2 * radius / size;

    TarnVec4 back = uniforms->to_world[2];
    TarnVec4 towards = uniforms->sun_directions[0];
    TarnVec3 center = tarn_vec3_subtract(uniforms->eye, tarn_vec3_scale(tarn_vec3(back.x, back.y, back.z), middle));
    TarnMat4 view =
        tarn_look_along(tarn_vec3(0, 0, 0), tarn_vec3(-towards.x, -towards.y, -towards.z), tarn_vec3(0, 1, 0));
    TarnVec3 seen = tarn_mat4_point(&view, center);
    view.m[12] = -roundf(seen.x / texel) * texel;
    view.m[13] = -roundf(seen.y / texel) * texel;
    view.m[14] = -roundf(seen.z / texel) * texel;
    uniforms->cascade_ends[cascade] = far;
    uniforms->cascade_texels[cascade] = texel;
    return (TarnEye){view,   tarn_orthographic(radius, radius, -radius, radius),
                     center, size,
                     true,   caster_bounds(drawing, near, far, texel)};
}

static void draw_sun_shadows(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnFrameUniforms *uniforms = &drawing->uniforms;
    float distance = tarn_clamp(drawing->sun.shadow_distance * drawing->quality->shadow_reach, 0.01f, 1e6f);
    float start = tarn_max(drawing->lens.near, -distance);
    float end = tarn_min(tarn_max(start, 0) + distance, drawing->lens.far * 1.12f);
    uint32_t count =
        drawing->sun.shadows && drawing->stage->command_count > 0 && end > start ? drawing->quality->cascades : 0;
    TarnEye eyes[TARN_MAX_CASCADES];
    for (uint32_t i = count; i < TARN_MAX_CASCADES; i++) {
        uniforms->cascade_ends[i] = 1e30f;
    }
    float near = start;
    for (uint32_t i = 0; i < count; i++) {
        // With no perspective, far things need as much detail as near ones.
        float part = uniforms->orthographic ? (float)(i + 1) / (float)count : splits[count][i];
        float far = tarn_lerp(start, end, part);
        eyes[i] = cascade_eye(drawing, i, near, far);
        // The next one begins where this one starts to fade.
        near = far - 0.1f * fabsf(far);
    }
    uint32_t drawn = tarn_drawing_is_lit(drawing) ? count : 0;
    if (tarn_shadow_atlas_draw(&atlas, drawing, eyes, drawn, drawing->quality->cascade_size, uniforms->cascades)) {
        uniforms->cascade_count = count;
    }
    float taps = roundf((float)drawing->quality->shadow_taps * drawing->sun.shadow_softness);
    uniforms->sun_shadow_taps = (uint32_t)tarn_clamp(taps, 1, TARN_MAX_SHADOW_TAPS);
    drawing->light_samplers[TARN_LIGHT_SUN_ATLAS] = tarn_gpu_comparing(atlas.texture.handle);
}

TARN_SYSTEM(sun_shadows, .phase = TARN_PHASE_RENDER_SHADOWS, .run = draw_sun_shadows);
