#include "render/stage/materials.h"

#include "asset/art_types.h"

// Bits 0 to 7 of the uniforms' flags say which maps there are.
enum {
    FLAG_BASE_COLOR_MAP = 1 << 0,
    FLAG_OTHER_MAPS = 0xfe,
    FLAG_UNLIT = 1 << 8,
    FLAG_VERTEX_COLORS = 1 << 9,
    FLAG_GRID = 1 << 10,
    FLAG_ENCODED = 1 << 11,
};

bool tarn_materials_await(const TarnMaterials *materials, TarnAssetHandle handle) {
    return materials->impatient ? tarn_asset_state(materials->assets, handle) == TARN_ASSET_READY
                                : tarn_asset_wait(materials->assets, handle, NULL);
}

// A failed asset keeps its handle too, so that mending its file is noticed.
static const void *hold(const TarnMaterials *materials, TarnMaterialLook *look, TarnAssetRef reference,
                        const TarnAssetType *type) {
    TarnAssets *assets = materials->assets;
    if (!assets || tarn_asset_ref_is_null(reference)) {
        return NULL;
    }
    TarnAssetHandle handle = tarn_asset_acquire(assets, reference, type);
    look->handles[look->handle_count++] = handle;
    return tarn_materials_await(materials, handle) ? tarn_asset_data(assets, handle, type) : NULL;
}

static uint64_t version_of(TarnAssets *assets, const TarnMaterialLook *look) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < look->handle_count; i++) {
        sum += tarn_asset_version(assets, look->handles[i]);
    }
    return sum;
}

static void set_texture(TarnMaterialLook *look, uint32_t place, const TarnTexture *texture, bool srgb) {
    look->textures[place] = tarn_shared_texture_acquire(texture, srgb);
    look->samplers[place] = texture->sampler;
}

static void read_maps(const TarnMaterials *materials, TarnMaterialLook *look, const TarnMaterial *source) {
    const TarnMaterialMap *maps[TARN_MATERIAL_MAPS] = {
        &source->base_color_map,          &source->metallic_roughness_map, &source->normal_map,
        &source->occlusion_map,           &source->emissive_map,           &source->clearcoat_map,
        &source->clearcoat_roughness_map, &source->clearcoat_normal_map};
    for (uint32_t i = 0; i < TARN_MATERIAL_MAPS; i++) {
        const TarnMaterialMap *map = maps[i];
        float cosine = tarn_cos(map->rotation);
        float sine = tarn_sin(map->rotation);
        look->uniforms.map_axes[i] =
            (TarnVec4){cosine * map->scale.x, -sine * map->scale.x, sine * map->scale.y, cosine * map->scale.y};
        look->uniforms.map_places[i] = (TarnVec4){map->offset.x, map->offset.y, (float)map->uv_set, 0};
        const TarnTexture *texture = hold(materials, look, map->texture, &tarn_texture_type);
        if (texture) {
            set_texture(look, i, texture, map == &source->base_color_map || map == &source->emissive_map);
        }
        look->uniforms.flags |= look->textures[i] ? 1u << i : 0;
    }
}

static void report_unknown_parameters(const TarnMaterial *source, const TarnSurfaceShader *shader, const char *path) {
    for (uint32_t i = 0; i < source->parameters.count; i++) {
        TarnSuggestion suggestion = {.typed = tarn_string_get(source->parameters.items[i].name)};
        for (uint32_t input = 0; input < shader->input_count; input++) {
            tarn_suggestion_offer(&suggestion, shader->inputs[input].name);
        }
        if (!tarn_text_equal(suggestion.best, suggestion.typed)) {
            tarn_log(TARN_LOG_WARNING, "%s: its shader has no parameter \"%s\"%s", path ? path : "A material",
                     suggestion.typed, suggestion.hint);
        }
    }
}

static void read_shader(const TarnMaterials *materials, TarnMaterialLook *look, const TarnMaterial *source,
                        const char *path) {
    const TarnSurfaceShader *shader = hold(materials, look, source->shader, &tarn_shader_type);
    if (!shader) {
        return;
    }
    look->shader = shader;
    look->shader_content = shader->content;
    report_unknown_parameters(source, shader, path);
    for (uint32_t i = 0; i < shader->input_count; i++) {
        const TarnShaderInput *input = &shader->inputs[i];
        const TarnShaderParameter *given = tarn_material_parameter(source, input->name);
        if (input->kind != TARN_INPUT_TEXTURE) {
            look->uniforms.parameters[input->place] = tarn_shader_input_value(input, given);
            continue;
        }
        const TarnTexture *texture = given ? hold(materials, look, given->texture, &tarn_texture_type) : NULL;
        if (texture) {
            set_texture(look, TARN_MATERIAL_MAPS + input->place, texture, texture->srgb);
        }
    }
}

// The copy borrows the asset's lists.
static TarnMaterial source_of(const TarnMaterials *materials, TarnMaterialLook *look, const TarnMaterialKey *key) {
    const TarnMaterial *asset = hold(materials, look, key->material, &tarn_material_type);
    TarnMaterial source = asset ? *asset : tarn_material_defaults;
    if (!asset && look->handle_count > 0 &&
        tarn_asset_state(materials->assets, look->handles[0]) == TARN_ASSET_FAILED) {
        // The cache has logged why; this shows where.
        source.base_color = (TarnColor){1, 0, 1, 1};
        source.metallic = 0;
    } else if (!asset && key->options & TARN_MATERIAL_PLAIN) {
        source.base_color = (TarnColor){1, 1, 1, 1};
        source.base_color_map.texture = key->texture;
        source.metallic = 1;
        source.roughness = 1;
    }
    if (key->options & TARN_MATERIAL_BLEND) {
        source.alpha_mode = TARN_ALPHA_BLEND;
    } else if (key->options & TARN_MATERIAL_CUTOUT) {
        source.alpha_mode = TARN_ALPHA_MASK;
    }
    return source;
}

static TarnMaterialLook read_look(const TarnMaterials *materials, const TarnStageMaterial *material) {
    const TarnMaterialKey *key = &material->key;
    TarnMaterialLook look = {0};
    TarnMaterial source = source_of(materials, &look, key);
    look.alpha_mode = source.alpha_mode;
    look.two_sided = source.double_sided || key->options & TARN_MATERIAL_TWO_SIDED;
    look.uniforms = (TarnMaterialUniforms){
        .base_color = source.base_color,
        .emission = tarn_vec3_scale(tarn_vec3(source.emissive.r, source.emissive.g, source.emissive.b),
                                    source.emissive_strength),
        .alpha_cutoff = source.alpha_mode == TARN_ALPHA_MASK ? source.alpha_cutoff : -1e30f,
        .metallic = source.metallic,
        .roughness = source.roughness,
        .normal_scale = source.normal_scale,
        .occlusion_strength = source.occlusion_strength,
        .clearcoat = source.clearcoat,
        .clearcoat_roughness = source.clearcoat_roughness,
        .clearcoat_normal_scale = source.clearcoat_normal_scale,
    };
    read_maps(materials, &look, &source);
    read_shader(materials, &look, &source, key->material.path);
    uint32_t *flags = &look.uniforms.flags;
    look.unlit = source.unlit || key->options & TARN_MATERIAL_UNLIT;
    *flags |= look.unlit ? FLAG_UNLIT : 0;
    *flags |= source.vertex_colors && key->options & TARN_MATERIAL_COLORED_MESH ? FLAG_VERTEX_COLORS : 0;
    *flags |= key->options & TARN_MATERIAL_GRID ? FLAG_GRID : 0;
    *flags |= material->screen ? FLAG_BASE_COLOR_MAP | FLAG_ENCODED : 0;
    if (look.shader || look.alpha_mode != TARN_ALPHA_OPAQUE || *flags & FLAG_OTHER_MAPS) {
        look.detail = 3;
    } else {
        look.detail = *flags & (FLAG_BASE_COLOR_MAP | FLAG_VERTEX_COLORS | FLAG_GRID) ? 2 : 1;
    }

    TarnHasher hasher = {0};
    tarn_hasher_add(&hasher, &look.uniforms, sizeof look.uniforms);
    tarn_hasher_add(&hasher, look.textures, sizeof look.textures);
    tarn_hasher_add(&hasher, look.samplers, sizeof look.samplers);
    tarn_hasher_add(&hasher, &look.shader_content, sizeof look.shader_content);
    tarn_hasher_add(&hasher, &material->screen, sizeof material->screen);
    look.content = tarn_hasher_finish(&hasher);
    look.version = version_of(materials->assets, &look);
    return look;
}

static void release_look(TarnAssets *assets, const TarnMaterialLook *look) {
    for (uint32_t i = 0; i < TARN_MATERIAL_TEXTURES; i++) {
        tarn_shared_texture_release(look->textures[i]);
    }
    for (uint32_t i = 0; i < look->handle_count; i++) {
        tarn_asset_release(assets, look->handles[i]);
    }
}

static TarnId id_of(const TarnMaterialKey *key) {
    return tarn_hash_bytes(key, sizeof *key);
}

TarnStageMaterial *tarn_materials_find(TarnMaterials *materials, const TarnMaterialKey *key) {
    TarnId id = id_of(key);
    const uint64_t *index = tarn_map_find(&materials->by_key, id);
    if (index) {
        return materials->list.items[*index];
    }
    TarnStageMaterial *material = TARN_NEW(TarnStageMaterial);
    material->key = *key;
    TarnError error;
    if (!tarn_id_is_null(key->camera)) {
        material->screen = tarn_target_create(key->camera_width, key->camera_height, &error);
        if (!material->screen) {
            tarn_log(TARN_LOG_ERROR, "CameraTexture: %s", error.message);
        }
    }
    material->look = read_look(materials, material);
    tarn_map_put(&materials->by_key, id, materials->list.count);
    tarn_array_push(&materials->list, material);
    return material;
}

uint64_t tarn_shader_identity(TarnId content, TarnShaderPass pass) {
    return content.low + (uint64_t)pass;
}

bool tarn_materials_refresh(TarnMaterials *materials) {
    bool changed = false;
    for (uint32_t i = 0; i < materials->list.count; i++) {
        TarnStageMaterial *material = materials->list.items[i];
        if (version_of(materials->assets, &material->look) == material->look.version) {
            continue;
        }
        // The new one first, so that textures which stay are not uploaded again.
        TarnMaterialLook old = material->look;
        material->look = read_look(materials, material);
        release_look(materials->assets, &old);
        bool replaced = old.shader && !tarn_id_equal(old.shader_content, material->look.shader_content);
        for (int pass = 0; replaced && pass < TARN_SHADER_PASS_COUNT; pass++) {
            tarn_gpu_forget_shader(tarn_shader_identity(old.shader_content, (TarnShaderPass)pass));
        }
        changed = true;
    }
    return changed;
}

void tarn_materials_collect(TarnMaterials *materials) {
    for (uint32_t i = materials->list.count; i-- > 0;) {
        TarnStageMaterial *material = materials->list.items[i];
        if (material->users > 0) {
            continue;
        }
        materials->list.items[i] = materials->list.items[--materials->list.count];
        tarn_map_put(&materials->by_key, id_of(&materials->list.items[i]->key), i);
        tarn_map_remove(&materials->by_key, id_of(&material->key));
        release_look(materials->assets, &material->look);
        tarn_target_destroy(material->screen);
        tarn_free(material);
    }
}

void tarn_materials_free(TarnMaterials *materials) {
    tarn_materials_collect(materials);
    tarn_array_free(&materials->list);
    tarn_map_free(&materials->by_key);
}

void tarn_material_bindings(const TarnStageMaterial *material, bool anisotropic,
                            SDL_GPUTextureSamplerBinding bindings[TARN_MATERIAL_TEXTURES]) {
    for (uint32_t i = 0; i < TARN_MATERIAL_TEXTURES; i++) {
        const TarnSharedTexture *shared = material->look.textures[i];
        bindings[i].texture = shared ? shared->texture.handle : tarn_gpu_white();
        bindings[i].sampler = tarn_gpu_sampler(material->look.samplers[i], anisotropic && shared);
    }
    if (material->screen) {
        bindings[0] = tarn_gpu_linear(tarn_target_texture(material->screen));
    }
}
