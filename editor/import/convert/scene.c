// The node tree with its cameras, lights and custom properties, and the container around it all.
#include "import/convert/convert.h"

#include <string.h>

#define CENTIMETRE 0.01

uint32_t tarn_converted_add(TarnConvertedList *list) {
    if (list->count == 0) {
        tarn_json_begin_array(&list->json, NULL);
    }
    tarn_json_begin_object(&list->json, NULL);
    return list->count++;
}

static void pad(TarnBuffer *buffer, const char *filler) {
    while (buffer->size % 4 != 0) {
        tarn_buffer_append(buffer, filler, 1);
    }
}

uint32_t tarn_convert_view(TarnConverter *converter, const void *bytes, size_t size) {
    uint32_t view = tarn_converted_add(&converter->views);
    tarn_json_write_integer(&converter->views.json, "buffer", 0);
    tarn_json_write_integer(&converter->views.json, "byteOffset", (int64_t)converter->binary.size);
    tarn_json_write_integer(&converter->views.json, "byteLength", (int64_t)size);
    tarn_json_end_object(&converter->views.json);
    tarn_buffer_append(&converter->binary, bytes, size);
    pad(&converter->binary, "");
    return view;
}

void tarn_convert_accessor(TarnConverter *converter, TarnJsonWriter *json, const char *key, const void *values,
                           uint32_t count, uint32_t width, TarnGltfComponent component) {
    static const char *const types[17] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    TarnJsonWriter *accessors = &converter->accessors.json;
    tarn_json_write_integer(json, key, tarn_converted_add(&converter->accessors));
    tarn_json_write_integer(accessors, "bufferView", tarn_convert_view(converter, values, (size_t)count * width * 4));
    tarn_json_write_integer(accessors, "componentType", component);
    tarn_json_write_integer(accessors, "count", count);
    tarn_json_write_string(accessors, "type", types[width]);
    tarn_json_end_object(accessors);
}

TarnMat4 tarn_convert_matrix(const struct aiMatrix4x4 *matrix) {
    return (TarnMat4){{matrix->a1, matrix->b1, matrix->c1, matrix->d1, matrix->a2, matrix->b2, matrix->c2, matrix->d2,
                       matrix->a3, matrix->b3, matrix->c3, matrix->d3, matrix->a4, matrix->b4, matrix->c4, matrix->d4}};
}

bool tarn_convert_is_helper(const struct aiNode *node) {
    return node->mNumMeshes == 0 && (!node->mParent || strstr(node->mName.data, "_$AssimpFbx$_"));
}

// Adds the real nodes among these, and those that are below them through helpers alone. Helpers nest 20 deep at most.
static void add_nodes(TarnConverter *converter, struct aiNode *const *nodes, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const struct aiNode *node = nodes[index];
        if (tarn_convert_is_helper(node)) {
            add_nodes(converter, node->mChildren, node->mNumChildren);
            continue;
        }
        for (const struct aiNode *link = node; link && (link == node || tarn_convert_is_helper(link));
             link = link->mParent) {
            if (!tarn_map_find(&converter->node_places, tarn_hash_text(link->mName.data))) {
                tarn_map_put(&converter->node_places, tarn_hash_text(link->mName.data), converter->tree.count);
            }
        }
        tarn_array_push(&converter->tree, (TarnConvertedNode){.source = node});
    }
}

static void build_tree(TarnConverter *converter) {
    add_nodes(converter, &converter->scene->mRootNode, 1);
    for (uint32_t index = 0; index < converter->tree.count; index++) {
        const struct aiNode *source = converter->tree.items[index].source;
        uint32_t first = converter->tree.count;
        add_nodes(converter, source->mChildren, source->mNumChildren);
        converter->tree.items[index].first_child = first;
        converter->tree.items[index].child_count = converter->tree.count - first;
    }
}

static double metadata_number(const struct aiMetadataEntry *entry, double fallback) {
    switch (entry->mType) {
    case AI_BOOL:
        return *(const bool *)entry->mData;
    case AI_INT32:
        return *(const int32_t *)entry->mData;
    case AI_UINT32:
        return *(const uint32_t *)entry->mData;
    case AI_INT64:
        return (double)*(const int64_t *)entry->mData;
    case AI_UINT64:
        return (double)*(const uint64_t *)entry->mData;
    case AI_FLOAT:
        return *(const float *)entry->mData;
    case AI_DOUBLE:
        return *(const double *)entry->mData;
    default:
        return fallback;
    }
}

static double scene_number(const struct aiScene *scene, const char *key, double fallback) {
    for (uint32_t index = 0; scene->mMetaData && index < scene->mMetaData->mNumProperties; index++) {
        if (tarn_text_equal(scene->mMetaData->mKeys[index].data, key)) {
            return metadata_number(&scene->mMetaData->mValues[index], fallback);
        }
    }
    return fallback;
}

// FBX keeps an artist's properties in one list with its own.
static bool is_built_in_property(const char *name) {
    static const char *const prefixes[] = {
        "DefaultAttributeIndex",
        "InheritType",
        "IsNull",
        "Lcl ",
        "Rotation",
        "Scaling",
        "Translation",
        "PreRotation",
        "PostRotation",
        "Geometric",
        "MinDamp",
        "MaxDamp",
        "PreferedAngle",
        "AxisLen",
        "QuaternionInterpolate",
        "NegativePercentShapeSupport",
        "Visibility",
        "LookAtProperty",
        "UpVectorProperty",
        "currentUVSet",
        "MaxHandle",
        "filmboxTypeID",
        "lockInfluenceWeights",
        "LODBox",
        "Freeze",
        "mr ",
        "AspectH",
        "AspectW",
        "BackgroundMode",
        "ForegroundTransparent",
        "ResolutionMode",
        "ViewFrustum",
    };
    for (size_t index = 0; index < TARN_COUNT(prefixes); index++) {
        if (tarn_text_starts_with(name, prefixes[index])) {
            return true;
        }
    }
    return tarn_text_equal(name, "Show");
}

static void write_properties(TarnJsonWriter *json, const struct aiMetadata *metadata) {
    TarnJsonMark mark = tarn_json_mark(json);
    tarn_json_begin_object(json, "extras");
    for (uint32_t index = 0; metadata && index < metadata->mNumProperties; index++) {
        const char *name = metadata->mKeys[index].data;
        const struct aiMetadataEntry *entry = &metadata->mValues[index];
        if (!entry->mData || is_built_in_property(name)) {
            continue;
        }
        if (entry->mType == AI_AISTRING) {
            const struct aiString *text = entry->mData;
            if (text->length > 0) {
                tarn_json_write_string(json, name, text->data);
            }
        } else if (entry->mType == AI_AIVECTOR3D) {
            tarn_json_write_floats(json, name, entry->mData, 3);
        } else if (entry->mType == AI_BOOL) {
            tarn_json_write_bool(json, name, metadata_number(entry, 0) != 0);
        } else if (entry->mType == AI_FLOAT) {
            tarn_json_write_float(json, name, (float)metadata_number(entry, 0));
        } else {
            tarn_json_write_double(json, name, metadata_number(entry, 0));
        }
    }
    tarn_json_end_object_or_drop(json, mark);
}

// Opens a node below the named one, turned so that its -Z points along the axis that FBX uses.
static void begin_aimed_node(TarnConverter *converter, TarnConvertedList *aimed, const char *name, TarnQuat rotation) {
    tarn_json_write_integer(&converter->nodes.json, NULL, converter->tree.count + tarn_converted_add(aimed));
    tarn_json_write_string(&aimed->json, "name", name);
    tarn_json_write_floats(&aimed->json, "rotation", (const float[]){rotation.x, rotation.y, rotation.z, rotation.w},
                           4);
}

static void write_camera(TarnConverter *converter, TarnConvertedList *aimed, const struct aiCamera *camera) {
    TarnJsonWriter *json = &converter->cameras.json;
    begin_aimed_node(converter, aimed, "Camera", tarn_quat_from_axis_angle((TarnVec3){0, 1, 0}, -TARN_PI / 2));
    tarn_json_write_integer(&aimed->json, "camera", tarn_converted_add(&converter->cameras));
    tarn_json_end_object(&aimed->json);
    // For FBX, assimp gives half of the angle.
    float half_width = camera->mHorizontalFOV;
    float aspect = camera->mAspect > 0 ? camera->mAspect : 1;
    tarn_json_begin_object(json, "perspective");
    tarn_json_write_float(json, "yfov", 2 * tarn_atan2(tarn_sin(half_width), tarn_cos(half_width) * aspect));
    tarn_json_write_float(json, "znear", camera->mClipPlaneNear);
    tarn_json_write_float(json, "zfar", camera->mClipPlaneFar);
    tarn_json_end_object(json);
    tarn_json_end_object(json);
}

static void write_light(TarnConverter *converter, TarnConvertedList *aimed, const struct aiLight *light) {
    TarnJsonWriter *json = &converter->lights.json;
    begin_aimed_node(converter, aimed, "Light", tarn_quat_from_axis_angle((TarnVec3){1, 0, 0}, -TARN_PI / 2));
    tarn_json_begin_object(&aimed->json, "extensions");
    tarn_json_begin_object(&aimed->json, "KHR_lights_punctual");
    tarn_json_write_integer(&aimed->json, "light", tarn_converted_add(&converter->lights));
    tarn_json_end_object(&aimed->json);
    tarn_json_end_object(&aimed->json);
    tarn_json_end_object(&aimed->json);

    struct aiColor3D color = light->mColorDiffuse;
    float peak = tarn_max(tarn_max(color.r, color.g), tarn_max(color.b, 1e-6f));
    const char *type = light->mType == aiLightSource_SPOT ? "spot" : "point";
    tarn_json_write_string(json, "type", light->mType == aiLightSource_DIRECTIONAL ? "directional" : type);
    tarn_json_write_floats(json, "color", (const float[]){color.r / peak, color.g / peak, color.b / peak}, 3);
    // At its full strength, such a light shows a white surface as white.
    tarn_json_write_float(json, "intensity", peak * TARN_PI);
    tarn_json_begin_object(json, "spot");
    tarn_json_write_float(json, "innerConeAngle", light->mAngleInnerCone / 2);
    tarn_json_write_float(json, "outerConeAngle", light->mAngleOuterCone / 2);
    tarn_json_end_object(json);
    tarn_json_end_object(json);
}

static void write_node(TarnConverter *converter, uint32_t index, TarnConvertedList *aimed) {
    const struct aiScene *scene = converter->scene;
    TarnConvertedNode node = converter->tree.items[index];
    TarnJsonWriter *json = &converter->nodes.json;
    TarnMat4 matrix = tarn_convert_matrix(&node.source->mTransformation);
    for (const struct aiNode *link = node.source->mParent; link && tarn_convert_is_helper(link); link = link->mParent) {
        TarnMat4 above = tarn_convert_matrix(&link->mTransformation);
        matrix = tarn_mat4_multiply(&above, &matrix);
    }
    tarn_converted_add(&converter->nodes);
    tarn_json_write_string(json, "name", node.source->mName.data);
    tarn_json_write_floats(json, "matrix", matrix.m, 16);
    write_properties(json, node.source->mMetaData);
    if (node.source->mNumMeshes > 0) {
        tarn_convert_node_mesh(converter, index);
    }
    tarn_json_begin_array(json, "children");
    for (uint32_t child = 0; child < node.child_count; child++) {
        tarn_json_write_integer(json, NULL, node.first_child + child);
    }
    for (uint32_t camera = 0; camera < scene->mNumCameras; camera++) {
        if (tarn_text_equal(scene->mCameras[camera]->mName.data, node.source->mName.data)) {
            write_camera(converter, aimed, scene->mCameras[camera]);
        }
    }
    for (uint32_t light = 0; light < scene->mNumLights; light++) {
        if (tarn_text_equal(scene->mLights[light]->mName.data, node.source->mName.data)) {
            write_light(converter, aimed, scene->mLights[light]);
        }
    }
    tarn_json_end_array(json);
    tarn_json_end_object(json);
}

static TarnVec3 scene_axis(const struct aiScene *scene, const char *axis_key, const char *sign_key, double fallback) {
    double axis = scene_number(scene, axis_key, fallback);
    float sign = scene_number(scene, sign_key, 1) < 0 ? -1.0f : 1.0f;
    return (TarnVec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

// OBJ states neither, and is taken to be in metres with +Y up.
static void write_units_and_axes(const struct aiScene *scene, TarnJsonWriter *json) {
    TarnVec3 up = scene_axis(scene, "UpAxis", "UpAxisSign", 1);
    TarnVec3 front = scene_axis(scene, "FrontAxis", "FrontAxisSign", 2);
    TarnQuat rotation = TARN_QUAT_IDENTITY;
    if (tarn_vec3_length(tarn_vec3_cross(up, front)) > 0) {
        rotation = tarn_quat_inverse(tarn_quat_look(tarn_vec3_scale(front, -1), up));
    }
    double unit = scene_number(scene, "UnitScaleFactor", 1 / CENTIMETRE) * CENTIMETRE;
    tarn_json_begin_object(json, "extras");
    tarn_json_write_double(json, "unit", unit > 0 ? unit : CENTIMETRE);
    tarn_json_write_floats(json, "rotation", (const float[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
    tarn_json_end_object(json);
}

void tarn_converted_write(TarnConvertedList *list, TarnJsonWriter *json, const char *key) {
    if (list->count > 0) {
        tarn_json_end_array(&list->json);
        tarn_json_write_raw(json, key, list->json.text.data, list->json.text.size);
    }
}

static void write_root(TarnConverter *converter, TarnJsonWriter *json) {
    static const char asset[] = "{\"version\":\"2.0\"}";
    const char *buffers = tarn_arena_format(&converter->arena, "[{\"byteLength\":%zu}]", converter->binary.size);
    tarn_json_begin_object(json, NULL);
    tarn_json_write_raw(json, "asset", asset, strlen(asset));
    tarn_json_write_raw(json, "buffers", buffers, strlen(buffers));
    write_units_and_axes(converter->scene, json);
    tarn_converted_write(&converter->nodes, json, "nodes");
    tarn_converted_write(&converter->meshes, json, "meshes");
    tarn_converted_write(&converter->skins, json, "skins");
    tarn_converted_write(&converter->materials, json, "materials");
    tarn_converted_write(&converter->textures, json, "textures");
    tarn_converted_write(&converter->images, json, "images");
    tarn_converted_write(&converter->animations, json, "animations");
    tarn_converted_write(&converter->cameras, json, "cameras");
    tarn_converted_write(&converter->accessors, json, "accessors");
    tarn_converted_write(&converter->views, json, "bufferViews");
    tarn_json_begin_object(json, "extensions");
    tarn_json_begin_object(json, "KHR_lights_punctual");
    tarn_converted_write(&converter->lights, json, "lights");
    tarn_json_end_object(json);
    tarn_json_end_object(json);
    tarn_json_end_object(json);
}

static void append_chunk(TarnBuffer *glb, const char *type, const TarnBuffer *contents) {
    uint32_t size = (uint32_t)contents->size;
    tarn_buffer_append(glb, &size, sizeof size);
    tarn_buffer_append(glb, type, 4);
    tarn_buffer_append(glb, tarn_buffer_text(contents), size);
}

void tarn_convert_scene(const struct aiScene *scene, TarnBuffer *glb) {
    TarnConverter converter = {.scene = scene};
    build_tree(&converter);
    // The nodes that aim cameras and lights come after all the others, in the same list.
    TarnConvertedList aimed = {0};
    for (uint32_t index = 0; index < converter.tree.count; index++) {
        write_node(&converter, index, &aimed);
    }
    if (aimed.count > 0) {
        tarn_json_write_raw(&converter.nodes.json, NULL, aimed.json.text.data + 1, aimed.json.text.size - 1);
    }
    for (uint32_t index = 0; index < scene->mNumAnimations; index++) {
        tarn_convert_animation(&converter, scene->mAnimations[index]);
    }
    TarnJsonWriter json = {0};
    write_root(&converter, &json);
    pad(&json.text, " ");
    uint32_t version_and_size[] = {2, (uint32_t)(12 + 8 + json.text.size + 8 + converter.binary.size)};
    tarn_buffer_append_text(glb, "glTF");
    tarn_buffer_append(glb, version_and_size, sizeof version_and_size);
    append_chunk(glb, "JSON", &json.text);
    append_chunk(glb, "BIN", &converter.binary);
}
