// Writes a model's nodes as the text of a scene file.
#include "import/model/draft.h"

#include <string.h>

#define SCENE_VERSION 1
// A light with no range ends where it has fallen to this many lux, which no one sees.
#define FAINTEST_LIGHT 0.002f
#define FAR_PLANE_FOR_NO_LIMIT 100000.0f
#define THINNEST_BOX 0.01f

static void write_vec3(TarnJsonWriter *writer, const char *key, TarnVec3 value) {
    tarn_json_write_floats(writer, key, (const float[]){value.x, value.y, value.z}, 3);
}

static void write_transform(TarnJsonWriter *writer, const TarnModelNode *node) {
    TarnQuat rotation = node->rotation;
    tarn_json_begin_object(writer, "Transform");
    write_vec3(writer, "position", node->position);
    tarn_json_write_floats(writer, "rotation", (const float[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
    write_vec3(writer, "scale", node->scale);
    tarn_json_end_object(writer);
}

static void write_part(TarnDraft *draft, TarnJsonWriter *writer, const char *kind, const char *name) {
    tarn_json_begin_object(writer, kind);
    tarn_json_write_string(writer, "part", tarn_arena_format(&draft->scratch, "%s/%s", kind, name));
    tarn_json_end_object(writer);
}

static void write_renderer(TarnDraft *draft, TarnJsonWriter *writer, const TarnDraftNode *node) {
    const TarnMesh *mesh = &draft->meshes.items[node->mesh];
    tarn_json_begin_object(writer, "MeshRenderer");
    write_part(draft, writer, "mesh", mesh->name);
    if (mesh->morph_target_count > 0) {
        tarn_json_write_floats(writer, "morph_weights", node->morph_weights, mesh->morph_target_count);
    }
    if (node->skin != TARN_NO_INDEX) {
        const TarnSkin *skin = &draft->skins.items[node->skin];
        write_part(draft, writer, "skin", skin->name);
        tarn_json_begin_array(writer, "joints");
        for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
            tarn_json_write_id(writer, NULL, draft->nodes.items[skin->joint_nodes[joint]].node.id);
        }
        tarn_json_end_array(writer);
    }
    tarn_json_end_object(writer);
}

static void write_collider(TarnDraft *draft, TarnJsonWriter *writer, const TarnDraftNode *node) {
    tarn_json_begin_object(writer, "Collider");
    if (node->collider == TARN_GENERATE_BOX) {
        // An empty that is shown as a cube reaches one unit each way.
        TarnVec3 reach = {draft->scale, draft->scale, draft->scale};
        TarnAabb box = node->mesh == TARN_NO_INDEX ? (TarnAabb){tarn_vec3_scale(reach, -1), reach}
                                                   : draft->meshes.items[node->mesh].bounds;
        TarnVec3 thinnest = {THINNEST_BOX, THINNEST_BOX, THINNEST_BOX};
        tarn_json_write_string(writer, "shape", "box");
        write_vec3(writer, "size", tarn_vec3_max(tarn_vec3_subtract(box.max, box.min), thinnest));
        write_vec3(writer, "center", tarn_aabb_center(box));
    } else {
        tarn_json_write_string(writer, "shape", node->collider == TARN_GENERATE_CONVEX ? "convex" : "mesh");
        if (node->mesh != TARN_NO_INDEX) {
            write_part(draft, writer, "mesh", draft->meshes.items[node->mesh].name);
        }
    }
    tarn_json_end_object(writer);
}

static void write_camera(TarnJsonWriter *writer, const TarnDraftCamera *camera, float scale) {
    tarn_json_begin_object(writer, "Camera");
    // Placing a model must not take over the game's view.
    tarn_json_write_bool(writer, "active", false);
    tarn_json_write_string(writer, "projection", camera->orthographic ? "orthographic" : "perspective");
    if (camera->orthographic) {
        tarn_json_write_float(writer, "size", camera->size * scale);
    } else {
        tarn_json_write_float(writer, "fov", camera->fov);
    }
    tarn_json_write_float(writer, "near", tarn_max(camera->near * scale, 0.001f));
    tarn_json_write_float(writer, "far", camera->far > 0 ? camera->far * scale : FAR_PLANE_FOR_NO_LIMIT);
    tarn_json_end_object(writer);
}

static void write_light(const TarnDraft *draft, TarnJsonWriter *writer, const TarnDraftLight *light) {
    static const char *const components[] = {"DirectionalLight", "PointLight", "SpotLight"};
    float intensity = light->intensity * draft->settings->light_intensity;
    tarn_json_begin_object(writer, components[light->kind]);
    tarn_json_write_floats(writer, "color", (const float[]){light->color.x, light->color.y, light->color.z, 1}, 4);
    tarn_json_write_float(writer, "intensity", intensity);
    if (light->kind != TARN_DRAFT_DIRECTIONAL) {
        float reach = tarn_clamp(sqrtf(intensity / FAINTEST_LIGHT), 1, 1000);
        tarn_json_write_float(writer, "range", light->range > 0 ? light->range * draft->scale : reach);
    }
    if (light->kind == TARN_DRAFT_SPOT) {
        tarn_json_write_float(writer, "inner_angle", light->inner_angle);
        tarn_json_write_float(writer, "outer_angle", light->outer_angle);
    }
    tarn_json_end_object(writer);
}

// `path` holds the value's name. JSON's own limit bounds the depth.
static uint32_t write_property(TarnJsonWriter *writer, TarnBuffer *path, const TarnJson *value, size_t size_limit) {
    if (value->kind == TARN_JSON_NULL || writer->text.size > size_limit) {
        return 0;
    }
    if (value->kind == TARN_JSON_ARRAY || value->kind == TARN_JSON_OBJECT) {
        size_t length = path->size;
        uint32_t written = 0;
        for (uint32_t index = 0; index < value->count; index++) {
            const TarnJson *item = &value->items[index];
            tarn_buffer_append_text(path, length > 0 ? "." : "");
            if (item->key) {
                tarn_buffer_append_text(path, item->key);
            } else {
                tarn_buffer_format(path, "%u", index);
            }
            // Exporters keep the names of morph targets among a mesh's properties.
            if (!tarn_text_equal(tarn_buffer_text(path), "targetNames")) {
                written += write_property(writer, path, item, size_limit);
            }
            tarn_buffer_resize(path, length);
        }
        return written;
    }
    double number = tarn_json_number(value, tarn_json_bool(value, false));
    TarnNumberText digits = tarn_double_text(number);
    const char *truth = number != 0 ? "true" : "false";
    tarn_json_begin_object(writer, NULL);
    tarn_json_write_string(writer, "name", path->size > 0 ? path->data : "value");
    tarn_json_write_string(writer, "text",
                           tarn_json_string(value, value->kind == TARN_JSON_BOOL ? truth : digits.text));
    tarn_json_write_double(writer, "number", number);
    tarn_json_end_object(writer);
    return 1;
}

static void write_properties(const TarnDraft *draft, TarnJsonWriter *writer, const TarnDraftNode *node) {
    TarnJsonMark mark = tarn_json_mark(writer);
    size_t size_limit = writer->text.size + (draft->allowed - draft->spent);
    TarnBuffer path = {0};
    uint32_t written = 0;
    tarn_json_begin_object(writer, "Properties");
    tarn_json_begin_array(writer, "values");
    for (size_t index = 0; index < TARN_COUNT(node->properties); index++) {
        written += node->properties[index] ? write_property(writer, &path, node->properties[index], size_limit) : 0;
    }
    tarn_json_end_array(writer);
    tarn_json_end_object(writer);
    tarn_buffer_free(&path);
    if (written == 0) {
        tarn_json_rewind(writer, mark);
    }
}

static void write_entity(TarnDraft *draft, TarnJsonWriter *writer, const TarnDraftNode *node) {
    tarn_json_begin_object(writer, NULL);
    tarn_json_write_id(writer, "id", node->node.id);
    tarn_json_write_string(writer, "name", node->node.name);
    if (node->node.parent != TARN_NO_INDEX) {
        tarn_json_write_id(writer, "parent", draft->nodes.items[node->node.parent].node.id);
    }
    if (node->hidden) {
        tarn_json_write_bool(writer, "enabled", false);
    }
    tarn_json_begin_object(writer, "components");
    write_transform(writer, &node->node);
    if (node->mesh != TARN_NO_INDEX && !node->collider_only) {
        write_renderer(draft, writer, node);
    }
    if (node->collider != TARN_GENERATE_NONE) {
        write_collider(draft, writer, node);
    }
    if (node->camera) {
        write_camera(writer, node->camera, draft->scale);
    }
    if (node->light) {
        write_light(draft, writer, node->light);
    }
    if (node->properties[0] || node->properties[1]) {
        write_properties(draft, writer, node);
    }
    tarn_json_end_object(writer);
    tarn_json_end_object(writer);
}

bool tarn_draft_write_prefab(TarnDraft *draft, TarnJsonWriter *writer, TarnError *error) {
    tarn_json_begin_object(writer, NULL);
    tarn_json_write_integer(writer, "version", SCENE_VERSION);
    tarn_json_begin_array(writer, "entities");
    for (uint32_t index = 0; index < draft->nodes.count; index++) {
        size_t before = writer->text.size;
        write_entity(draft, writer, &draft->nodes.items[index]);
        if (!tarn_draft_spend(draft, writer->text.size - before, 1, error)) {
            return false;
        }
    }
    tarn_json_end_array(writer);
    tarn_json_end_object(writer);
    return true;
}
