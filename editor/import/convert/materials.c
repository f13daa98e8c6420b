// The Phong materials of FBX and OBJ, and their physically based additions, as metallic-roughness ones.
#include "core/path.h"
#include "import/convert/convert.h"

#include <assimp/cimport.h>
#include <string.h>

// The largest shininess of OBJ, which is a mirror.
#define MIRROR_SHININESS 1000.0f

typedef struct Map {
    uint32_t image; // or TARN_NO_INDEX
    const char *name;
    unsigned uv_set;
    struct aiUVTransform transform;
} Map;

static const char *image_name(TarnConverter *converter, const char *path) {
    const char *backslash = strrchr(path, '\\');
    return tarn_path_stem(&converter->arena, backslash ? backslash + 1 : path);
}

static uint32_t add_image(TarnConverter *converter, const char *path) {
    const uint64_t *known = tarn_map_find(&converter->image_places, tarn_hash_text(path));
    if (known) {
        return (uint32_t)*known;
    }
    TarnJsonWriter *json = &converter->images.json;
    uint32_t image = tarn_converted_add(&converter->images);
    const struct aiTexture *embedded = aiGetEmbeddedTexture(converter->scene, path);
    // With no height, the width is the size of an image file.
    if (embedded && embedded->mHeight == 0 && embedded->mWidth > 0) {
        tarn_json_write_integer(json, "bufferView", tarn_convert_view(converter, embedded->pcData, embedded->mWidth));
    } else {
        tarn_json_write_string(json, "uri", path);
    }
    tarn_json_write_string(json, "name", image_name(converter, path));
    tarn_json_end_object(json);
    tarn_map_put(&converter->image_places, tarn_hash_text(path), image);
    return image;
}

static Map find_map(TarnConverter *converter, const struct aiMaterial *material, enum aiTextureType preferred,
                    enum aiTextureType other) {
    enum aiTextureType type = aiGetMaterialTextureCount(material, preferred) > 0 ? preferred : other;
    Map map = {.image = TARN_NO_INDEX, .transform.mScaling = {1, 1}};
    struct aiString path = {0};
    if (aiGetMaterialTexture(material, type, 0, &path, NULL, &map.uv_set, NULL, NULL, NULL, NULL) == aiReturn_SUCCESS &&
        path.length > 0) {
        unsigned floats = sizeof map.transform / sizeof(float);
        aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&map.transform, &floats);
        map.image = add_image(converter, path.data);
        map.name = image_name(converter, path.data);
    }
    return map;
}

// Takes the place of `like`'s image with one that tarn_derive_image makes.
static Map derive_map(TarnConverter *converter, Map like, const char *recipe) {
    const uint64_t *known = tarn_map_find(&converter->image_places, tarn_hash_text(recipe));
    like.image = known ? (uint32_t)*known : tarn_converted_add(&converter->images);
    if (!known) {
        tarn_json_write_string(&converter->images.json, "name", like.name);
        tarn_json_write_raw(&converter->images.json, "extras", recipe, strlen(recipe));
        tarn_json_end_object(&converter->images.json);
        tarn_map_put(&converter->image_places, tarn_hash_text(recipe), like.image);
    }
    return like;
}

static Map pack_maps(TarnConverter *converter, const Map *channels[4]) {
    const Map *first = NULL;
    const char *parts[4];
    for (int channel = 0; channel < 4; channel++) {
        bool present = channels[channel] && channels[channel]->image != TARN_NO_INDEX;
        parts[channel] = present ? tarn_arena_format(&converter->arena, "%u", channels[channel]->image) : "null";
        first = present && !first ? channels[channel] : first;
    }
    const char *recipe =
        tarn_arena_format(&converter->arena, "{\"channels\":[%s,%s,%s,%s]}", parts[0], parts[1], parts[2], parts[3]);
    return first ? derive_map(converter, *first, recipe) : (Map){.image = TARN_NO_INDEX};
}

static void write_map(TarnConverter *converter, const char *key, Map map) {
    if (map.image == TARN_NO_INDEX) {
        return;
    }
    TarnJsonWriter *json = &converter->materials.json;
    struct aiVector2D scale = map.transform.mScaling;
    struct aiVector2D offset = map.transform.mTranslation;
    tarn_json_begin_object(json, key);
    tarn_json_write_integer(json, "index", tarn_converted_add(&converter->textures));
    tarn_json_write_integer(&converter->textures.json, "source", map.image);
    tarn_json_end_object(&converter->textures.json);
    tarn_json_write_integer(json, "texCoord", map.uv_set <= UINT16_MAX ? map.uv_set : 0);
    tarn_json_begin_object(json, "extensions");
    tarn_json_begin_object(json, "KHR_texture_transform");
    // The offset is for a v that has been turned over.
    tarn_json_write_floats(json, "offset", (const float[]){offset.x, 1 - scale.y - offset.y}, 2);
    tarn_json_write_floats(json, "scale", (const float[]){scale.x, scale.y}, 2);
    tarn_json_end_object(json);
    tarn_json_end_object(json);
    tarn_json_end_object(json);
}

static float read_number(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                         float fallback) {
    float value = fallback;
    return aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == aiReturn_SUCCESS ? value : fallback;
}

// In these formats a map replaces its colour or number, where in glTF it multiplies it.
static void write_surface(TarnConverter *converter, const struct aiMaterial *material) {
    TarnJsonWriter *json = &converter->materials.json;
    Map color_map = find_map(converter, material, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
    Map opacity_map = find_map(converter, material, aiTextureType_OPACITY, aiTextureType_OPACITY);
    Map roughness_map = find_map(converter, material, aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_DIFFUSE_ROUGHNESS);
    Map metal_map = find_map(converter, material, aiTextureType_METALNESS, aiTextureType_METALNESS);
    struct aiColor4D color = {1, 1, 1, 1};
    if (color_map.image == TARN_NO_INDEX &&
        aiGetMaterialColor(material, AI_MATKEY_BASE_COLOR, &color) != aiReturn_SUCCESS) {
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    }
    // Some exporters give every material an opacity of zero, and mean the opposite.
    float opacity = read_number(material, AI_MATKEY_OPACITY, 1);
    opacity = opacity > 0 && opacity_map.image == TARN_NO_INDEX ? opacity : 1;
    float shininess = tarn_clamp(read_number(material, AI_MATKEY_SHININESS, 0), 0, MIRROR_SHININESS);
    float roughness = read_number(material, AI_MATKEY_ROUGHNESS_FACTOR, 1 - sqrtf(shininess / MIRROR_SHININESS));
    float metallic = read_number(material, AI_MATKEY_METALLIC_FACTOR, 0);
    if (opacity_map.image != TARN_NO_INDEX) {
        color_map = pack_maps(converter, (const Map *[]){&color_map, &color_map, &color_map, &opacity_map});
    }
    tarn_json_write_string(json, "alphaMode", opacity < 1 || opacity_map.image != TARN_NO_INDEX ? "BLEND" : "OPAQUE");
    tarn_json_begin_object(json, "pbrMetallicRoughness");
    tarn_json_write_floats(json, "baseColorFactor", (const float[]){color.r, color.g, color.b, opacity}, 4);
    tarn_json_write_float(json, "roughnessFactor", roughness_map.image == TARN_NO_INDEX ? roughness : 1);
    tarn_json_write_float(json, "metallicFactor", metal_map.image == TARN_NO_INDEX ? metallic : 1);
    write_map(converter, "baseColorTexture", color_map);
    write_map(converter, "metallicRoughnessTexture",
              pack_maps(converter, (const Map *[]){NULL, &roughness_map, &metal_map, NULL}));
    tarn_json_end_object(json);
}

static void write_emission(TarnConverter *converter, const struct aiMaterial *material) {
    Map map = find_map(converter, material, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE);
    struct aiColor4D color = {1, 1, 1, 1};
    if (map.image == TARN_NO_INDEX &&
        aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &color) != aiReturn_SUCCESS) {
        return;
    }
    tarn_json_write_floats(&converter->materials.json, "emissiveFactor", (const float[]){color.r, color.g, color.b}, 3);
    write_map(converter, "emissiveTexture", map);
}

static void write_relief(TarnConverter *converter, const struct aiMaterial *material) {
    Map normals = find_map(converter, material, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA);
    if (normals.image == TARN_NO_INDEX) {
        normals = find_map(converter, material, aiTextureType_HEIGHT, aiTextureType_HEIGHT);
        if (normals.image != TARN_NO_INDEX) {
            normals =
                derive_map(converter, normals, tarn_arena_format(&converter->arena, "{\"bumps\":%u}", normals.image));
        }
    }
    write_map(converter, "normalTexture", normals);
    write_map(converter, "occlusionTexture",
              find_map(converter, material, aiTextureType_AMBIENT_OCCLUSION, aiTextureType_AMBIENT_OCCLUSION));
}

uint32_t tarn_convert_material(TarnConverter *converter, uint32_t material) {
    const uint64_t *known = tarn_map_find(&converter->material_places, tarn_number_key(material));
    if (known) {
        return (uint32_t)*known;
    }
    const struct aiMaterial *source = converter->scene->mMaterials[material];
    TarnJsonWriter *json = &converter->materials.json;
    uint32_t place = tarn_converted_add(&converter->materials);
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    tarn_json_write_string(json, "name", name.data);
    tarn_json_write_bool(json, "doubleSided", read_number(source, AI_MATKEY_TWOSIDED, 0) != 0);
    write_surface(converter, source);
    write_emission(converter, source);
    write_relief(converter, source);
    tarn_json_end_object(json);
    tarn_map_put(&converter->material_places, tarn_number_key(material), place);
    return place;
}
