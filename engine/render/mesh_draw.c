#include "render/mesh_draw.h"

#include <string.h>

#define FAINTEST_STORED_ALPHA 0.05f

TARN_SHADER(rigid_0_vertex, .buffers = 2, .uniforms = 1);
TARN_SHADER(rigid_1_vertex, .buffers = 2, .uniforms = 1);
TARN_SHADER(rigid_2_vertex, .buffers = 2, .uniforms = 1);
TARN_SHADER(rigid_3_vertex, .buffers = 2, .uniforms = 1);
TARN_SHADER(deformed_0_vertex, .buffers = 4, .uniforms = 1);
TARN_SHADER(deformed_1_vertex, .buffers = 4, .uniforms = 1);
TARN_SHADER(deformed_2_vertex, .buffers = 4, .uniforms = 1);
TARN_SHADER(deformed_3_vertex, .buffers = 4, .uniforms = 1);
TARN_SHADER(surfaces_1_fragment, .uniforms = 2);
TARN_SHADER(surfaces_2_fragment, .samplers = 1, .uniforms = 2);
TARN_SHADER(surfaces_3_fragment, .samplers = TARN_MATERIAL_MAPS, .uniforms = 2);
TARN_SHADER(cutout_fragment, .samplers = TARN_MATERIAL_MAPS, .uniforms = 2);
TARN_SHADER(transparent_fragment, .samplers = TARN_MATERIAL_MAPS + TARN_LIGHT_SAMPLER_COUNT,
            .buffers = TARN_LIGHT_BUFFER_COUNT, .uniforms = 2);
TARN_SHADER(flat_fragment, .uniforms = 1);

// These are by DETAIL of shaders/mesh.vert.
static const TarnShader *const vertex_shaders[2][4] = {
    {&rigid_0_vertex, &rigid_1_vertex, &rigid_2_vertex, &rigid_3_vertex},
    {&deformed_0_vertex, &deformed_1_vertex, &deformed_2_vertex, &deformed_3_vertex},
};
static const TarnShader *const surface_shaders[4] = {NULL, &surfaces_1_fragment, &surfaces_2_fragment,
                                                     &surfaces_3_fragment};

static const SDL_GPUVertexBufferDescription vertex_buffers[] = {
    {.slot = 0, .pitch = sizeof(uint32_t), .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE},
    {.slot = 1, .pitch = sizeof(TarnGpuVertex)},
};
static const SDL_GPUVertexAttribute attributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_UINT, 0},
    {1, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(TarnGpuVertex, position)},
    {2, 1, SDL_GPU_VERTEXELEMENTFORMAT_SHORT4_NORM, offsetof(TarnGpuVertex, normal)},
    {3, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(TarnGpuVertex, uv)},
    {4, 1, SDL_GPU_VERTEXELEMENTFORMAT_USHORT4_NORM, offsetof(TarnGpuVertex, color)},
    {5, 1, SDL_GPU_VERTEXELEMENTFORMAT_SHORT4_NORM, offsetof(TarnGpuVertex, tangent)},
};
static const SDL_GPUVertexInputState vertex_inputs[4] = {
    {vertex_buffers, 2, attributes, 2},
    {vertex_buffers, 2, attributes, 3},
    {vertex_buffers, 2, attributes, 5},
    {vertex_buffers, 2, attributes, 6},
};

static bool has_holes(const TarnMaterialLook *look) {
    return look->alpha_mode == TARN_ALPHA_MASK || look->shader;
}

bool tarn_mesh_purpose_draws(TarnMeshPurpose purpose, const TarnBatchKey *key) {
    const TarnMaterialLook *look = &key->material->look;
    bool blended = look->alpha_mode == TARN_ALPHA_BLEND;
    bool solid = !blended && tarn_batch_submesh(key)->topology == TARN_TOPOLOGY_TRIANGLES;
    switch (purpose) {
    case TARN_MESH_PREPASS:
        return solid && look->detail == 3;
    case TARN_MESH_SURFACES:
        return !blended;
    case TARN_MESH_SHADOW:
        return solid;
    case TARN_MESH_TRANSPARENT:
        return blended;
    default:
        return true;
    }
}

// Views of a material's properties show blended things too, as if they were masked.
static bool stores_blended(const TarnMeshPass *pass) {
    TarnDebugView view = pass->drawing->view->debug_view;
    return pass->purpose == TARN_MESH_SURFACES &&
           (view == TARN_DEBUG_VIEW_NORMALS || view == TARN_DEBUG_VIEW_ALBEDO || view == TARN_DEBUG_VIEW_ROUGHNESS);
}

static bool reads_material(TarnMeshPurpose purpose, const TarnMaterialLook *look) {
    return purpose == TARN_MESH_SURFACES || purpose == TARN_MESH_TRANSPARENT ||
           (purpose != TARN_MESH_FLAT && has_holes(look));
}

void tarn_mesh_pass_begin(const TarnMeshPass *pass, SDL_GPUBuffer *slots, const TarnEye *eye) {
    const TarnStage *stage = pass->drawing->stage;
    SDL_GPUCommandBuffer *commands = pass->drawing->context.commands;
    SDL_GPUBufferBinding vertices[] = {{slots, 0}, {tarn_gpu_vertex_buffer(), 0}};
    SDL_BindGPUVertexBuffers(pass->pass, 0, vertices, 2);
    SDL_BindGPUIndexBuffer(pass->pass, &(SDL_GPUBufferBinding){tarn_gpu_index_buffer(), 0},
                           SDL_GPU_INDEXELEMENTSIZE_32BIT);
    SDL_GPUBuffer *buffers[] = {stage->transform_buffer.handle, stage->instance_buffer.handle,
                                stage->pose_buffer.handle, tarn_gpu_deform_buffer()};
    SDL_BindGPUVertexStorageBuffers(pass->pass, 0, buffers, buffers[3] ? 4 : 2);
    TarnMat4 matrices[] = {tarn_mat4_multiply(&eye->projection, &eye->view), eye->view};
    SDL_PushGPUVertexUniformData(commands, 0, matrices, sizeof matrices);
    if (pass->purpose == TARN_MESH_FLAT) {
        SDL_PushGPUFragmentUniformData(commands, 0, &pass->color, sizeof pass->color);
    } else {
        SDL_PushGPUFragmentUniformData(commands, 0, &pass->drawing->uniforms, sizeof pass->drawing->uniforms);
    }
}

static TarnShader material_shader(TarnMeshPurpose purpose, const TarnMaterialLook *look, uint32_t detail) {
    TarnShaderPass kind = purpose == TARN_MESH_SURFACES      ? TARN_SHADER_OPAQUE
                          : purpose == TARN_MESH_TRANSPARENT ? TARN_SHADER_TRANSPARENT
                                                             : TARN_SHADER_CUTOUT;
    const TarnShader *standard[TARN_SHADER_PASS_COUNT] = {surface_shaders[detail], &cutout_fragment,
                                                          &transparent_fragment};
    TarnShader shader = *standard[kind];
    if (look->shader) {
        shader.name = "of a material";
        shader.code = look->shader->code[kind];
        shader.size = &look->shader->code_sizes[kind];
        shader.identity = tarn_shader_identity(look->shader_content, kind);
        shader.samplers += TARN_SHADER_MAX_TEXTURES;
    }
    return shader;
}

// The maps come first, then the lights' textures if the pass shades, and then a custom shader's.
static void bind_material(const TarnMeshPass *pass, const TarnStageMaterial *material, const TarnShader *shader) {
    const TarnDrawing *drawing = pass->drawing;
    TarnMaterialUniforms uniforms = material->look.uniforms;
    if (material->look.alpha_mode == TARN_ALPHA_BLEND && stores_blended(pass)) {
        uniforms.alpha_cutoff = FAINTEST_STORED_ALPHA;
    }
    SDL_PushGPUFragmentUniformData(drawing->context.commands, 1, &uniforms, sizeof uniforms);
    SDL_GPUTextureSamplerBinding bindings[TARN_MATERIAL_TEXTURES + TARN_LIGHT_SAMPLER_COUNT];
    tarn_material_bindings(material, drawing->quality->anisotropic, bindings);
    if (pass->purpose == TARN_MESH_TRANSPARENT) {
        SDL_GPUTextureSamplerBinding *after_maps = bindings + TARN_MATERIAL_MAPS;
        memmove(after_maps + TARN_LIGHT_SAMPLER_COUNT, after_maps, TARN_SHADER_MAX_TEXTURES * sizeof *bindings);
        memcpy(after_maps, drawing->light_samplers, sizeof drawing->light_samplers);
        SDL_BindGPUFragmentStorageBuffers(pass->pass, 0, drawing->light_buffers, TARN_LIGHT_BUFFER_COUNT);
    }
    SDL_BindGPUFragmentSamplers(pass->pass, 0, bindings, shader->samplers);
}

bool tarn_mesh_pass_bind(const TarnMeshPass *pass, const TarnBatchKey *key) {
    static const SDL_GPUPrimitiveType primitives[] = {SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
                                                      SDL_GPU_PRIMITIVETYPE_LINELIST, SDL_GPU_PRIMITIVETYPE_POINTLIST};
    const TarnMaterialLook *look = &key->material->look;
    TarnTopology topology = tarn_batch_submesh(key)->topology;
    bool shaded = reads_material(pass->purpose, look);
    // Only the fullest vertex shader sizes points, and sprites, which are never opaque, need it to turn.
    uint32_t detail = topology != TARN_TOPOLOGY_TRIANGLES || look->alpha_mode != TARN_ALPHA_OPAQUE ? 3
                      : shaded                                                                     ? look->detail
                                                                                                   : 0;
    TarnShader fragment = shaded ? material_shader(pass->purpose, look, detail) : flat_fragment;

    TarnPipeline pipeline = pass->pipeline;
    pipeline.vertex = vertex_shaders[key->posed][detail];
    pipeline.fragment = shaded || pass->purpose == TARN_MESH_FLAT ? &fragment : NULL;
    pipeline.input = &vertex_inputs[detail];
    pipeline.primitive = primitives[topology];
    pipeline.cull = look->two_sided ? SDL_GPU_CULLMODE_NONE : SDL_GPU_CULLMODE_BACK;
    pipeline.front = key->mirrored ? SDL_GPU_FRONTFACE_CLOCKWISE : SDL_GPU_FRONTFACE_COUNTER_CLOCKWISE;
    if (!tarn_gpu_bind_pipeline(pass->pass, &pipeline)) {
        return false;
    }
    if (shaded) {
        bind_material(pass, key->material, &fragment);
    }
    return true;
}

void tarn_draw_culled(const TarnMeshPass *pass, const TarnCullList *list, const TarnEye *eye, uint32_t index) {
    const TarnStage *stage = pass->drawing->stage;
    if (stage->command_count == 0) {
        return;
    }
    tarn_mesh_pass_begin(pass, list->slots.handle, eye);
    const TarnGroup *end = stage->groups.items + stage->groups.count;
    for (const TarnGroup *group = stage->groups.items; group < end; group++) {
        bool drawn = stores_blended(pass) || tarn_mesh_purpose_draws(pass->purpose, &group->key);
        if (!drawn || !tarn_mesh_pass_bind(pass, &group->key)) {
            continue;
        }
        size_t first = index * stage->command_count + group->first_command;
        uint32_t count = group->command_count;
        bool merges = !reads_material(pass->purpose, &group->key.material->look);
        while (merges && group + 1 < end && group[1].state == group->state) {
            count += (++group)->command_count;
        }
        // The least that Vulkan promises for one call.
        for (uint32_t done = 0; done < count; done += UINT16_MAX) {
            uint32_t offset = (uint32_t)((first + done) * sizeof(SDL_GPUIndexedIndirectDrawCommand));
            SDL_DrawGPUIndexedPrimitivesIndirect(pass->pass, list->commands.handle, offset,
                                                 SDL_min(count - done, UINT16_MAX));
            pass->drawing->context.draw_calls++;
        }
    }
}
