// Labels that stand in the world. They are drawn over the finished picture, so their colours are exact and their edges
// crisp, and things in front hide them.
#include "core/sort.h"
#include "render/draw_2d.h"
#include "render/drawing.h"
#include "render/labels.h"
#include "render/placed.h"

TARN_SHADER(glyphs_vertex, .uniforms = 1);
TARN_SHADER(draw_2d_fragment, .samplers = 1, .uniforms = 1);

typedef struct Glyph {
    TarnVec3 corner;
    TarnVec3 across;
    TarnVec3 down;
    TarnVec4 texels;
    uint8_t color[4];
} Glyph;

typedef struct SeenLabel {
    const TarnLabel *label;
    const TarnMat4 *matrix;
    float depth; // in view space, where farther is less
    uint32_t order;
} SeenLabel;

static TARN_ARRAY(Glyph) glyphs;
static TarnGpuBuffer glyph_buffer = {.usage = SDL_GPU_BUFFERUSAGE_VERTEX};

static void release_glyphs(void) {
    tarn_array_free(&glyphs);
    tarn_gpu_buffer_free(&glyph_buffer);
}

TARN_AT_LOAD(register_world_labels) {
    tarn_gpu_at_close(release_glyphs);
}

static const SDL_GPUVertexBufferDescription vertex_buffer = {.pitch = sizeof(Glyph),
                                                             .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE};
static const SDL_GPUVertexAttribute attributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(Glyph, corner)},
    {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(Glyph, across)},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(Glyph, down)},
    {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(Glyph, texels)},
    {4, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(Glyph, color)},
};
static const SDL_GPUVertexInputState vertex_input = {&vertex_buffer, 1, attributes, TARN_COUNT(attributes)};

static const TarnPipeline pipeline = {
    .vertex = &glyphs_vertex,
    .fragment = &draw_2d_fragment,
    .input = &vertex_input,
    .colors = {TARN_OUTPUT_FORMAT},
    .depth_format = TARN_DEPTH_FORMAT,
    .depth = TARN_DEPTH_TEST,
    .blend = TARN_BLEND_PREMULTIPLIED,
    .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
    .slope_bias = 1,
};

// From the layout's pixels, with y down, to the world.
static TarnMat4 text_matrix(const TarnDrawing *drawing, const TarnLabel *label, TarnMat4 matrix) {
    if (label->billboard != TARN_BILLBOARD_OFF) {
        TarnVec4 back = drawing->uniforms.to_world[2];
        TarnVec4 up =
            label->billboard == TARN_BILLBOARD_UPRIGHT ? (TarnVec4){0, 1, 0, 0} : drawing->uniforms.to_world[1];
        TarnVec3 forward = {-back.x, label->billboard == TARN_BILLBOARD_UPRIGHT ? 0 : -back.y, -back.z};
        TarnVec3 scale = {tarn_vec3_length(tarn_mat4_column(&matrix, 0)),
                          tarn_vec3_length(tarn_mat4_column(&matrix, 1)), 1};
        matrix = tarn_mat4_compose(tarn_mat4_column(&matrix, 3), tarn_quat_look(forward, tarn_vec3(up.x, up.y, up.z)),
                                   scale);
    }
    float metres = label->size / 100 / TARN_WORLD_LABEL_SIZE;
    TarnMat4 local = tarn_mat4_compose(tarn_vec3(0, 0, 0), TARN_QUAT_IDENTITY, tarn_vec3(metres, -metres, metres));
    return tarn_mat4_multiply(&matrix, &local);
}

// Glyphs are drawn into the atlas at about the size that they have on the screen.
static float image_size(const TarnDrawing *drawing, const TarnMat4 *matrix) {
    float distance =
        drawing->uniforms.orthographic ? 1 : tarn_vec3_distance(tarn_mat4_column(matrix, 3), drawing->context.eye);
    float pixel = 2 * drawing->uniforms.unproject.y * drawing->uniforms.size.w * distance;
    float seen = tarn_vec3_length(tarn_mat4_column(matrix, 1)) * TARN_WORLD_LABEL_SIZE / pixel;
    float size = 8;
    while (size < seen && size < 256) {
        size *= 2;
    }
    return size;
}

// The letters, or with a `rim` above 0 their outlines.
static void add_glyphs(TarnWorld *world, const TarnLabel *label, const TarnTextLayout *layout, TarnMat4 matrix,
                       float size, float rim) {
    TarnVec2 extent = {tarn_label_width(label, layout), layout->height};
    float scale = TARN_WORLD_LABEL_SIZE / size;
    TarnRgba rgba = rim > 0 ? tarn_label_outline_color(label) : tarn_rgba_from_color(label->color);
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        const TarnGlyph *glyph = &layout->glyphs[i];
        TarnAtlasImage image = tarn_fonts_outline_image(tarn_label_fonts(world), glyph, size, 0, rim * size);
        if (image.width == 0) {
            continue;
        }
        // Half a texel more all round lets the filtered edge fade out.
        TarnVec4 texels = {(float)image.x - 0.5f, (float)image.y - 0.5f, (float)image.width + 1,
                           (float)image.height + 1};
        TarnVec3 corner = {glyph->x + ((float)image.left - 0.5f) * scale - label->anchor.x * extent.x,
                           glyph->y + ((float)image.top - 0.5f) * scale - label->anchor.y * extent.y, 0};
        Glyph quad = {
            .corner = tarn_mat4_point(&matrix, corner),
            .across = tarn_vec3_scale(tarn_mat4_column(&matrix, 0), texels.z * scale),
            .down = tarn_vec3_scale(tarn_mat4_column(&matrix, 1), texels.w * scale),
            .texels = texels,
            .color = {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba},
        };
        tarn_array_push(&glyphs, quad);
    }
}

static void add_label(TarnWorld *world, const TarnDrawing *drawing, const TarnLabel *label,
                      const TarnMat4 *entity_matrix) {
    const TarnTextLayout *layout = tarn_label_layout(world, label, TARN_WORLD_LABEL_SIZE);
    TarnMat4 matrix = text_matrix(drawing, label, *entity_matrix);
    TarnVec3 extent = {tarn_label_width(label, layout), layout->height, 0};
    if (!tarn_frustum_sees_sphere(&drawing->frustum, tarn_mat4_column(&matrix, 3),
                                  tarn_vec3_length(tarn_mat4_direction(&matrix, extent)))) {
        return;
    }
    float size = image_size(drawing, &matrix);
    if (label->outline > 0) {
        add_glyphs(world, label, layout, matrix, size, label->outline);
    }
    add_glyphs(world, label, layout, matrix, size, 0);
}

static int compare_depths(const void *a, const void *b) {
    const SeenLabel *first = a;
    const SeenLabel *second = b;
    if (first->depth < second->depth || first->depth > second->depth) {
        return first->depth < second->depth ? -1 : 1;
    }
    return first->order < second->order ? -1 : first->order > second->order;
}

static void draw_glyphs(TarnRenderContext *context, const TarnGpuTexture *atlas) {
    tarn_gpu_buffer_fill(&glyph_buffer, glyphs.items, glyphs.count * sizeof(Glyph));
    SDL_GPURenderPass *pass = tarn_gpu_resume_pass(context->commands, context->output, context->depth);
    if (tarn_gpu_bind_pipeline(pass, &pipeline)) {
        SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){glyph_buffer.handle, 0}, 1);
        SDL_PushGPUVertexUniformData(context->commands, 0, &context->view_projection, sizeof context->view_projection);
        tarn_bind_2d_texture(context->commands, pass, atlas, true);
        SDL_DrawGPUPrimitives(pass, 4, glyphs.count, 0, 0);
        context->draw_calls++;
    }
    SDL_EndGPURenderPass(pass);
}

static void draw_world_labels(TarnWorld *world, const TarnFrame *frame) {
    uint32_t most = tarn_placed_count(world, TARN_ID(TarnLabel));
    if (most == 0) {
        return;
    }
    TarnDrawing *drawing = tarn_drawing(frame);
    tarn_fonts_next_frame(tarn_label_fonts(world));
    SeenLabel *seen = TARN_ARENA_NEW(&drawing->stage->scratch, SeenLabel, most);
    uint32_t count = 0;
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnLabel)); tarn_rows_next(&rows);) {
        const TarnLabel *labels = tarn_column(&rows, TarnLabel);
        for (uint32_t i = 0; i < rows.count; i++) {
            bool hidden = drawing->view->hidden_count > 0 && tarn_stage_is_hidden(drawing->stage, rows.entities[i]);
            if (labels[i].space == TARN_LABEL_WORLD && labels[i].layers & drawing->lens.layers && !hidden) {
                const TarnMat4 *matrix = &tarn_column(&rows, TarnWorldTransform)[i].matrix;
                float depth = tarn_mat4_point(&drawing->context.view, tarn_mat4_column(matrix, 3)).z;
                seen[count] = (SeenLabel){&labels[i], matrix, depth, count};
                count++;
            }
        }
    }
    tarn_sort(seen, count, sizeof *seen, compare_depths);
    glyphs.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        add_label(world, drawing, seen[i].label, seen[i].matrix);
    }
    const TarnGpuTexture *atlas = glyphs.count > 0 ? tarn_atlas_texture(tarn_label_fonts(world)) : NULL;
    if (atlas) {
        draw_glyphs(&drawing->context, atlas);
    }
}

TARN_SYSTEM(world_labels, .phase = TARN_PHASE_RENDER_UI, .run = draw_world_labels);
