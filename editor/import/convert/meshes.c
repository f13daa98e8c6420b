// A node's meshes, one for each material, become the primitives of one glTF mesh, with a skin if they have bones.
#include "import/convert/convert.h"

#include <string.h>

typedef struct Skin {
    uint32_t owner; // the mesh's node
    TARN_ARRAY(uint32_t) joints;
    TARN_ARRAY(TarnMat4) inverse_binds;
    TarnMap places;
} Skin;

static uint32_t find_joint(Skin *skin, uint32_t node, TarnMat4 inverse_bind) {
    const uint64_t *place = tarn_map_find(&skin->places, tarn_number_key(node));
    if (place) {
        return (uint32_t)*place;
    }
    tarn_map_put(&skin->places, tarn_number_key(node), skin->joints.count);
    tarn_array_push(&skin->joints, node);
    tarn_array_push(&skin->inverse_binds, inverse_bind);
    return skin->joints.count - 1;
}

// Keeps the four strongest.
static void add_weight(uint32_t *joints, float *weights, uint32_t joint, float weight) {
    int weakest = 0;
    for (int place = 1; place < 4; place++) {
        weakest = weights[place] < weights[weakest] ? place : weakest;
    }
    if (weight > weights[weakest]) {
        joints[weakest] = joint;
        weights[weakest] = weight;
    }
}

static void write_weights(TarnConverter *converter, const struct aiMesh *mesh, Skin *skin) {
    uint32_t *joints = TARN_NEW_ARRAY(uint32_t, (size_t)mesh->mNumVertices * 4);
    float *weights = TARN_NEW_ARRAY(float, (size_t)mesh->mNumVertices * 4);
    for (uint32_t index = 0; index < mesh->mNumBones; index++) {
        const struct aiBone *bone = mesh->mBones[index];
        const uint64_t *node = tarn_map_find(&converter->node_places, tarn_hash_text(bone->mName.data));
        uint32_t joint = node ? find_joint(skin, (uint32_t)*node, tarn_convert_matrix(&bone->mOffsetMatrix)) : 0;
        for (uint32_t weight = 0; node && weight < bone->mNumWeights; weight++) {
            size_t vertex = bone->mWeights[weight].mVertexId;
            if (vertex < mesh->mNumVertices) {
                add_weight(joints + vertex * 4, weights + vertex * 4, joint, bone->mWeights[weight].mWeight);
            }
        }
    }
    // A vertex that no bone holds stays with the mesh's own node.
    for (size_t vertex = 0; vertex < mesh->mNumVertices; vertex++) {
        if (weights[vertex * 4] == 0) {
            joints[vertex * 4] = find_joint(skin, skin->owner, TARN_MAT4_IDENTITY);
            weights[vertex * 4] = 1;
        }
    }
    TarnJsonWriter *json = &converter->meshes.json;
    tarn_convert_accessor(converter, json, "JOINTS_0", joints, mesh->mNumVertices, 4, TARN_GLTF_UNSIGNED_INT);
    tarn_convert_accessor(converter, json, "WEIGHTS_0", weights, mesh->mNumVertices, 4, TARN_GLTF_FLOAT);
    tarn_free(joints);
    tarn_free(weights);
}

// These formats count v from the bottom of the image.
static void write_uvs(TarnConverter *converter, const char *key, const struct aiVector3D *source, uint32_t count) {
    TarnVec2 *uvs = TARN_NEW_ARRAY(TarnVec2, count);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        uvs[vertex] = (TarnVec2){source[vertex].x, 1 - source[vertex].y};
    }
    tarn_convert_accessor(converter, &converter->meshes.json, key, uvs, count, 2, TARN_GLTF_FLOAT);
    tarn_free(uvs);
}

// Modelling and scanning programs write vertex colours in these formats as sRGB.
static void write_colors(TarnConverter *converter, const struct aiColor4D *source, uint32_t count) {
    TarnColor *colors = TARN_NEW_ARRAY(TarnColor, count);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        struct aiColor4D color = source[vertex];
        colors[vertex] = (TarnColor){tarn_srgb_to_linear(color.r), tarn_srgb_to_linear(color.g),
                                     tarn_srgb_to_linear(color.b), color.a};
    }
    tarn_convert_accessor(converter, &converter->meshes.json, "COLOR_0", colors, count, 4, TARN_GLTF_FLOAT);
    tarn_free(colors);
}

static void write_attributes(TarnConverter *converter, const struct aiMesh *mesh, Skin *skin) {
    TarnJsonWriter *json = &converter->meshes.json;
    uint32_t count = mesh->mNumVertices;
    tarn_json_begin_object(json, "attributes");
    tarn_convert_accessor(converter, json, "POSITION", mesh->mVertices, count, 3, TARN_GLTF_FLOAT);
    if (mesh->mNormals) {
        tarn_convert_accessor(converter, json, "NORMAL", mesh->mNormals, count, 3, TARN_GLTF_FLOAT);
    }
    if (mesh->mColors[0]) {
        write_colors(converter, mesh->mColors[0], count);
    }
    for (int set = 0; set < 2 && mesh->mTextureCoords[set]; set++) {
        write_uvs(converter, set == 0 ? "TEXCOORD_0" : "TEXCOORD_1", mesh->mTextureCoords[set], count);
    }
    if (skin) {
        write_weights(converter, mesh, skin);
    }
    tarn_json_end_object(json);
}

static void write_deltas(TarnConverter *converter, const char *key, const struct aiVector3D *moved,
                         const struct aiVector3D *base, uint32_t count) {
    if (!moved || !base) {
        return;
    }
    TarnVec3 *deltas = TARN_NEW_ARRAY(TarnVec3, count);
    for (uint32_t at = 0; at < count; at++) {
        deltas[at] = (TarnVec3){moved[at].x - base[at].x, moved[at].y - base[at].y, moved[at].z - base[at].z};
    }
    tarn_convert_accessor(converter, &converter->meshes.json, key, deltas, count, 3, TARN_GLTF_FLOAT);
    tarn_free(deltas);
}

static void write_targets(TarnConverter *converter, const struct aiMesh *mesh) {
    TarnJsonWriter *json = &converter->meshes.json;
    tarn_json_begin_array(json, "targets");
    for (uint32_t index = 0; index < mesh->mNumAnimMeshes; index++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[index];
        tarn_json_begin_object(json, NULL);
        if (target->mNumVertices == mesh->mNumVertices) {
            write_deltas(converter, "POSITION", target->mVertices, mesh->mVertices, mesh->mNumVertices);
            write_deltas(converter, "NORMAL", target->mNormals, mesh->mNormals, mesh->mNumVertices);
        }
        tarn_json_end_object(json);
    }
    tarn_json_end_array(json);
}

// Writes the faces that have this many corners as one primitive.
static void write_primitive(TarnConverter *converter, const struct aiMesh *mesh, uint32_t corners, Skin *skin) {
    static const int modes[] = {[1] = 0, [2] = 1, [3] = 4};
    TARN_ARRAY(uint32_t) indices = {0};
    for (uint32_t face = 0; face < mesh->mNumFaces; face++) {
        for (uint32_t corner = 0; mesh->mFaces[face].mNumIndices == corners && corner < corners; corner++) {
            tarn_array_push(&indices, mesh->mFaces[face].mIndices[corner]);
        }
    }
    if (indices.count > 0) {
        TarnJsonWriter *json = &converter->meshes.json;
        tarn_json_begin_object(json, NULL);
        tarn_json_write_integer(json, "mode", modes[corners]);
        tarn_json_write_integer(json, "material", tarn_convert_material(converter, mesh->mMaterialIndex));
        tarn_convert_accessor(converter, json, "indices", indices.items, indices.count, 1, TARN_GLTF_UNSIGNED_INT);
        write_attributes(converter, mesh, skin);
        write_targets(converter, mesh);
        tarn_json_end_object(json);
    }
    tarn_array_free(&indices);
}

static uint32_t write_mesh(TarnConverter *converter, const struct aiNode *node, Skin *skin) {
    TarnJsonWriter *json = &converter->meshes.json;
    const struct aiMesh *first = converter->scene->mMeshes[node->mMeshes[0]];
    uint32_t place = tarn_converted_add(&converter->meshes);
    tarn_json_write_string(json, "name", first->mName.data);
    tarn_json_begin_array(json, "primitives");
    for (uint32_t index = 0; index < node->mNumMeshes; index++) {
        for (uint32_t corners = 3; corners > 0; corners--) {
            write_primitive(converter, converter->scene->mMeshes[node->mMeshes[index]], corners, skin);
        }
    }
    tarn_json_end_array(json);
    tarn_json_begin_object(json, "extras");
    tarn_json_begin_array(json, "targetNames");
    for (uint32_t index = 0; index < first->mNumAnimMeshes; index++) {
        tarn_json_write_string(json, NULL, first->mAnimMeshes[index]->mName.data);
    }
    tarn_json_end_array(json);
    tarn_json_end_object(json);
    tarn_json_end_object(json);
    return place;
}

static void write_skinned_mesh(TarnConverter *converter, uint32_t node) {
    const struct aiNode *source = converter->tree.items[node].source;
    Skin skin = {.owner = node};
    tarn_json_write_integer(&converter->nodes.json, "mesh", write_mesh(converter, source, &skin));
    if (skin.joints.count > 0) {
        TarnJsonWriter *json = &converter->skins.json;
        tarn_json_write_integer(&converter->nodes.json, "skin", tarn_converted_add(&converter->skins));
        tarn_json_write_string(json, "name", source->mName.data);
        tarn_convert_accessor(converter, json, "inverseBindMatrices", skin.inverse_binds.items, skin.joints.count, 16,
                              TARN_GLTF_FLOAT);
        tarn_json_begin_array(json, "joints");
        for (uint32_t joint = 0; joint < skin.joints.count; joint++) {
            tarn_json_write_integer(json, NULL, skin.joints.items[joint]);
        }
        tarn_json_end_array(json);
        tarn_json_end_object(json);
    }
    tarn_array_free(&skin.joints);
    tarn_array_free(&skin.inverse_binds);
    tarn_map_free(&skin.places);
}

void tarn_convert_node_mesh(TarnConverter *converter, uint32_t node) {
    TarnConvertedNode *converted = &converter->tree.items[node];
    const struct aiNode *source = converted->source;
    bool skinned = false;
    for (uint32_t index = 0; index < source->mNumMeshes; index++) {
        const struct aiMesh *mesh = converter->scene->mMeshes[source->mMeshes[index]];
        skinned = skinned || mesh->mNumBones > 0;
        converted->target_count =
            mesh->mNumAnimMeshes > converted->target_count ? mesh->mNumAnimMeshes : converted->target_count;
    }
    if (skinned) {
        write_skinned_mesh(converter, node);
        return;
    }
    TarnId key = tarn_hash_bytes(source->mMeshes, source->mNumMeshes * sizeof *source->mMeshes);
    const uint64_t *shared = tarn_map_find(&converter->mesh_places, key);
    uint32_t mesh = shared ? (uint32_t)*shared : write_mesh(converter, source, NULL);
    tarn_map_put(&converter->mesh_places, key, mesh);
    tarn_json_write_integer(&converter->nodes.json, "mesh", mesh);
}
