#include "import/model/draft.h"

#define FREE_ALLOWANCE ((uint64_t)64 << 20)

TarnDraft tarn_draft_begin(TarnImport *import, float unit, TarnQuat rotation) {
    const TarnModelSettings *settings = import->settings ? import->settings : &tarn_model_settings_defaults;
    TarnDraft draft = {.import = import,
                       .settings = settings,
                       .scale = unit * settings->scale,
                       .rotation = rotation,
                       .allowed = FREE_ALLOWANCE};
    if (settings->up_axis == TARN_UP_Y) {
        draft.rotation = TARN_QUAT_IDENTITY;
    } else if (settings->up_axis == TARN_UP_Z) {
        draft.rotation = (TarnQuat){-sqrtf(0.5f), 0, 0, sqrtf(0.5f)};
    }
    for (uint32_t index = 0; index < settings->materials.count; index++) {
        const TarnMaterialReplacement *replacement = &settings->materials.items[index];
        if (!tarn_asset_ref_is_null(replacement->material)) {
            tarn_map_put(&draft.replacements, tarn_hash_text(tarn_string_get(replacement->name)), index);
        }
    }
    return draft;
}

void tarn_draft_free(TarnDraft *draft) {
    tarn_array_free(&draft->nodes);
    tarn_array_free(&draft->meshes);
    tarn_array_free(&draft->materials);
    tarn_array_free(&draft->textures);
    tarn_array_free(&draft->skins);
    tarn_array_free(&draft->clips);
    tarn_map_free(&draft->names);
    tarn_map_free(&draft->replacements);
    tarn_arena_free(&draft->arena);
    tarn_arena_free(&draft->scratch);
}

void tarn_draft_allow(TarnDraft *draft, uint64_t bytes) {
    draft->allowed = bytes < TARN_MODEL_MAX_MEMORY - draft->allowed ? draft->allowed + bytes : TARN_MODEL_MAX_MEMORY;
}

bool tarn_draft_spend(TarnDraft *draft, uint64_t count, uint64_t item_size, TarnError *error) {
    if (item_size == 0 || count <= (draft->allowed - draft->spent) / item_size) {
        draft->spent += count * item_size;
        return true;
    }
    if (draft->allowed == TARN_MODEL_MAX_MEMORY) {
        return tarn_fail(error, "the model needs more than the limit of %u GiB; split it, or lower max_texture_size",
                         (unsigned)(TARN_MODEL_MAX_MEMORY >> 30));
    }
    return tarn_fail(error, "the file describes more than the limit of %u MiB for one of its size, and may be damaged",
                     (unsigned)(draft->allowed >> 20));
}

static TarnId name_key(const char *kind, const char *name) {
    return tarn_hash_pair(tarn_hash_text(kind), tarn_hash_text(name));
}

const char *tarn_draft_part_name(TarnDraft *draft, const char *kind, const char *name) {
    const char *unique = tarn_arena_text(&draft->arena, name);
    while (tarn_map_find(&draft->names, name_key(kind, unique))) {
        uint64_t *uses = tarn_map_find(&draft->names, name_key(kind, name));
        unique = tarn_arena_format(&draft->arena, "%s %u", name, (unsigned)++*uses);
    }
    tarn_map_put(&draft->names, name_key(kind, unique), 1);
    return unique;
}

TarnAssetRef tarn_draft_part(TarnDraft *draft, const char *kind, const char *name) {
    return (TarnAssetRef){.part = tarn_arena_format(&draft->arena, "%s/%s", kind, name)};
}

static void write_bounds(TarnJsonWriter *writer, TarnAabb bounds) {
    if (tarn_aabb_is_empty(bounds)) {
        tarn_json_write_null(writer, "bounds");
        return;
    }
    tarn_json_begin_object(writer, "bounds");
    tarn_json_write_floats(writer, "min", (const float[]){bounds.min.x, bounds.min.y, bounds.min.z}, 3);
    tarn_json_write_floats(writer, "max", (const float[]){bounds.max.x, bounds.max.y, bounds.max.z}, 3);
    tarn_json_end_object(writer);
}

static void write_part(TarnJsonWriter *writer, const char *kind, const char *name) {
    char *part = tarn_text_format("%s/%s", kind, name);
    tarn_json_write_string(writer, NULL, part);
    tarn_free(part);
}

static void write_parts(TarnJsonWriter *writer, const TarnModel *model) {
    tarn_json_begin_array(writer, "parts");
    for (uint32_t index = 0; index < model->mesh_count; index++) {
        write_part(writer, "mesh", model->meshes[index].name);
    }
    for (uint32_t index = 0; index < model->material_count; index++) {
        write_part(writer, "material", model->materials[index].name);
    }
    for (uint32_t index = 0; index < model->texture_count; index++) {
        write_part(writer, "texture", model->textures[index].name);
    }
    for (uint32_t index = 0; index < model->skin_count; index++) {
        write_part(writer, "skin", model->skins[index].name);
    }
    for (uint32_t index = 0; index < model->clip_count; index++) {
        write_part(writer, "clip", model->clips[index].name);
    }
    tarn_json_end_array(writer);
}

bool tarn_model_write_info(const void *cooked, size_t size, TarnJsonWriter *writer, TarnError *error) {
    TarnModel *model = tarn_model_read(cooked, size, (TarnAssetRef){0}, error);
    if (!model) {
        return false;
    }
    tarn_json_write_integer(writer, "triangles", (int64_t)model->triangle_count);
    write_bounds(writer, model->bounds);
    tarn_json_begin_array(writer, "animations");
    for (const TarnClip *clip = model->clips; clip && clip < model->clips + model->clip_count; clip++) {
        tarn_json_begin_object(writer, NULL);
        tarn_json_write_string(writer, "name", clip->name);
        tarn_json_write_float(writer, "duration", clip->duration);
        tarn_json_write_float(writer, "start", clip->first_key_time);
        tarn_json_write_bool(writer, "loop", clip->loop);
        tarn_json_end_object(writer);
    }
    tarn_json_end_array(writer);
    uint32_t nodes = 0;
    for (uint32_t index = 0; index < model->node_count; index++) {
        nodes += !model->nodes[index].generated;
    }
    tarn_json_write_integer(writer, "joints", model->joint_count);
    tarn_json_write_integer(writer, "nodes", nodes);
    tarn_json_write_integer(writer, "cameras", model->camera_count);
    tarn_json_write_integer(writer, "lights", model->light_count);
    write_parts(writer, model);
    tarn_model_destroy(model);
    return true;
}
