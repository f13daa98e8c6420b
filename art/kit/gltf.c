// Writes a model as binary glTF. Node 0 holds the mesh, and the joints follow it.
#include "core/hash.h"
#include "core/json_writer.h"
#include "core/path.h"
#include "kit/model.h"
#include "kit/picture.h"

#include <string.h>

#define KEYS_A_SECOND 30
#define FEWEST_KEYS 9

typedef struct Layout {
    const char *name;
    uint32_t component;
    uint32_t size;
} Layout;

static const Layout scalar = {"SCALAR", 5126, 4};
static const Layout vec2 = {"VEC2", 5126, 8};
static const Layout vec3 = {"VEC3", 5126, 12};
static const Layout vec4 = {"VEC4", 5126, 16};
static const Layout mat4 = {"MAT4", 5126, 64};
static const Layout four_bytes = {"VEC4", 5121, 4};
static const Layout index16 = {"SCALAR", 5123, 2};

typedef struct Gltf {
    const ArtModel *model;
    TarnArena arena;
    TarnJsonWriter json;
    TarnJsonWriter accessors;
    TarnJsonWriter views;
    uint32_t accessor_count;
    TarnBuffer bytes;
} Gltf;

static void pad(TarnBuffer *buffer, char filler) {
    while (buffer->size % 4) {
        tarn_buffer_append(buffer, &filler, 1);
    }
}

static void write_bounds(TarnJsonWriter *json, const float *values, uint32_t width, uint32_t count) {
    float least[3] = {INFINITY, INFINITY, INFINITY};
    float most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t index = 0; index < count * width; index++) {
        least[index % width] = tarn_min(least[index % width], values[index]);
        most[index % width] = tarn_max(most[index % width], values[index]);
    }
    tarn_json_write_floats(json, "min", least, width);
    tarn_json_write_floats(json, "max", most, width);
}

// Stores the values, and writes their accessor's number under `key`.
static void write_accessor(Gltf *gltf, const char *key, const Layout *layout, const void *values, uint32_t count) {
    tarn_json_begin_object(&gltf->views, NULL);
    tarn_json_write_integer(&gltf->views, "buffer", 0);
    tarn_json_write_integer(&gltf->views, "byteOffset", (int64_t)gltf->bytes.size);
    tarn_json_write_integer(&gltf->views, "byteLength", (int64_t)layout->size * count);
    tarn_json_end_object(&gltf->views);
    tarn_buffer_append(&gltf->bytes, values, (size_t)layout->size * count);
    pad(&gltf->bytes, 0);

    tarn_json_begin_object(&gltf->accessors, NULL);
    tarn_json_write_integer(&gltf->accessors, "bufferView", gltf->accessor_count);
    tarn_json_write_integer(&gltf->accessors, "componentType", layout->component);
    tarn_json_write_integer(&gltf->accessors, "count", count);
    tarn_json_write_string(&gltf->accessors, "type", layout->name);
    if (strcmp(key, "POSITION") == 0 || strcmp(key, "input") == 0) {
        write_bounds(&gltf->accessors, values, layout->size / (uint32_t)sizeof(float), count);
    }
    tarn_json_end_object(&gltf->accessors);
    tarn_json_write_integer(&gltf->json, key, gltf->accessor_count++);
}

static TarnVec2 project(TarnVec3 point, const ArtVertex *triangle, float size) {
    TarnVec3 facing = tarn_vec3_add(triangle[0].normal, tarn_vec3_add(triangle[1].normal, triangle[2].normal));
    point = tarn_vec3_scale(point, size > 0 ? 1 / size : 1);
    if (fabsf(facing.y) >= tarn_max(fabsf(facing.x), fabsf(facing.z))) {
        return (TarnVec2){point.x + 0.5f, copysignf(1, facing.y) * point.z + 0.5f};
    }
    float across =
        fabsf(facing.x) > fabsf(facing.z) ? copysignf(1, -facing.x) * point.z : copysignf(1, facing.z) * point.x;
    return (TarnVec2){across + 0.5f, 1 - point.y};
}

static void write_primitive(Gltf *gltf, uint32_t material) {
    const ArtSurface *surface = &gltf->model->surfaces.items[material];
    uint32_t most = surface->corners.count;
    TarnVec3 *positions = TARN_ARENA_NEW(&gltf->arena, TarnVec3, most);
    TarnVec3 *normals = TARN_ARENA_NEW(&gltf->arena, TarnVec3, most);
    TarnVec2 *places = TARN_ARENA_NEW(&gltf->arena, TarnVec2, most);
    TarnVec4 *weights = TARN_ARENA_NEW(&gltf->arena, TarnVec4, most);
    uint32_t *joints = TARN_ARENA_NEW(&gltf->arena, uint32_t, most);
    uint16_t *indices = TARN_ARENA_NEW(&gltf->arena, uint16_t, most);
    bool is_textured = surface->paint->texture || surface->paint->normal_texture;
    TarnMap seen = {0};
    uint32_t count = 0;
    for (uint32_t index = 0; index < most; index++) {
        const ArtVertex *corner = &surface->corners.items[index];
        TarnVec2 place =
            is_textured ? project(corner->position, corner - index % 3, surface->paint->texture_size) : (TarnVec2){0};
        TarnId key = tarn_hash_pair(tarn_hash_bytes(corner, sizeof *corner), tarn_hash_bytes(&place, sizeof place));
        const uint64_t *known = tarn_map_find(&seen, key);
        indices[index] = (uint16_t)(known ? *known : count);
        if (!known) {
            TARN_REQUIRE(count < UINT16_MAX);
            tarn_map_put(&seen, key, count);
            positions[count] = corner->position;
            normals[count] = corner->normal;
            places[count] = place;
            weights[count] = (TarnVec4){1, 0, 0, 0};
            joints[count++] = corner->joint;
        }
    }
    tarn_map_free(&seen);

    tarn_json_begin_object(&gltf->json, NULL);
    tarn_json_write_integer(&gltf->json, "material", material);
    write_accessor(gltf, "indices", &index16, indices, most);
    tarn_json_begin_object(&gltf->json, "attributes");
    write_accessor(gltf, "POSITION", &vec3, positions, count);
    write_accessor(gltf, "NORMAL", &vec3, normals, count);
    if (is_textured) {
        write_accessor(gltf, "TEXCOORD_0", &vec2, places, count);
    }
    if (gltf->model->joint_count > 0) {
        write_accessor(gltf, "JOINTS_0", &four_bytes, joints, count);
        write_accessor(gltf, "WEIGHTS_0", &vec4, weights, count);
    }
    tarn_json_end_object(&gltf->json);
    tarn_json_end_object(&gltf->json);
}

static void write_text(TarnJsonWriter *json, const char *key, const char *text) {
    tarn_json_write_raw(json, key, text, strlen(text));
}

typedef TARN_ARRAY(const char *) Images;

static void write_texture(Gltf *gltf, const char *key, const char *file, Images *images) {
    if (file) {
        write_text(&gltf->json, key, tarn_arena_format(&gltf->arena, "{\"index\":%u}", images->count));
        tarn_array_push(images, file);
    }
}

static void write_material(Gltf *gltf, const ArtPaint *paint, Images *images) {
    TarnJsonWriter *json = &gltf->json;
    TarnColor shown = art_color(paint->color);
    float color[] = {tarn_srgb_to_linear(shown.r), tarn_srgb_to_linear(shown.g), tarn_srgb_to_linear(shown.b), 1};
    tarn_json_begin_object(json, NULL);
    tarn_json_write_string(json, "name", paint->name);
    tarn_json_begin_object(json, "pbrMetallicRoughness");
    tarn_json_write_floats(json, "baseColorFactor", color, 4);
    tarn_json_write_float(json, "metallicFactor", paint->metallic);
    tarn_json_write_float(json, "roughnessFactor", tarn_lerp(0.9f, 0.1f, paint->gloss));
    write_texture(gltf, "baseColorTexture", paint->texture, images);
    tarn_json_end_object(json);
    write_texture(gltf, "normalTexture", paint->normal_texture, images);
    if (paint->glow > 0) {
        tarn_json_write_floats(json, "emissiveFactor", color, 3);
        write_text(json, "extensions",
                   tarn_arena_format(&gltf->arena, "{\"KHR_materials_emissive_strength\":{\"emissiveStrength\":%s}}",
                                     tarn_fixed_text(paint->glow, 2).text));
    }
    tarn_json_end_object(json);
}

static void write_materials(Gltf *gltf) {
    TarnJsonWriter *json = &gltf->json;
    Images images = {0};
    tarn_json_begin_array(json, "materials");
    for (uint32_t index = 0; index < gltf->model->surfaces.count; index++) {
        write_material(gltf, gltf->model->surfaces.items[index].paint, &images);
    }
    tarn_json_end_array(json);
    if (images.count > 0) {
        tarn_json_begin_array(json, "textures");
        for (uint32_t index = 0; index < images.count; index++) {
            write_text(json, NULL, tarn_arena_format(&gltf->arena, "{\"source\":%u}", index));
        }
        tarn_json_end_array(json);
        tarn_json_begin_array(json, "images");
        for (uint32_t index = 0; index < images.count; index++) {
            tarn_json_begin_object(json, NULL);
            tarn_json_write_string(json, "uri", images.items[index]);
            tarn_json_end_object(json);
        }
        tarn_json_end_array(json);
    }
    tarn_array_free(&images);
}

static TarnVec3 rest_position(const ArtModel *model, uint32_t joint) {
    const ArtJoint *own = &model->joints[joint];
    return joint == 0 ? own->pivot : tarn_vec3_subtract(own->pivot, model->joints[own->parent].pivot);
}

static void write_joint(Gltf *gltf, uint32_t joint) {
    const ArtModel *model = gltf->model;
    TarnVec3 position = rest_position(model, joint);
    tarn_json_begin_object(&gltf->json, NULL);
    tarn_json_write_string(&gltf->json, "name", model->joints[joint].name);
    tarn_json_write_floats(&gltf->json, "translation", (float[]){position.x, position.y, position.z}, 3);
    const char *children = "";
    for (uint32_t child = joint + 1; child < model->joint_count; child++) {
        if (model->joints[child].parent == joint) {
            children = tarn_arena_format(&gltf->arena, "%s,%u", children, child + 1);
        }
    }
    if (children[0]) {
        write_text(&gltf->json, "children", tarn_arena_format(&gltf->arena, "[%s]", children + 1));
    }
    tarn_json_end_object(&gltf->json);
}

static void write_nodes(Gltf *gltf, const char *name) {
    TarnJsonWriter *json = &gltf->json;
    bool is_skinned = gltf->model->joint_count > 0;
    write_text(json, "scenes", is_skinned ? "[{\"nodes\":[0,1]}]" : "[{\"nodes\":[0]}]");
    tarn_json_begin_array(json, "nodes");
    tarn_json_begin_object(json, NULL);
    tarn_json_write_string(json, "name", name);
    tarn_json_write_integer(json, "mesh", 0);
    if (is_skinned) {
        tarn_json_write_integer(json, "skin", 0);
    }
    tarn_json_end_object(json);
    for (uint32_t joint = 0; joint < gltf->model->joint_count; joint++) {
        write_joint(gltf, joint);
    }
    tarn_json_end_array(json);

    tarn_json_begin_array(json, "meshes");
    tarn_json_begin_object(json, NULL);
    tarn_json_write_string(json, "name", name);
    tarn_json_begin_array(json, "primitives");
    for (uint32_t index = 0; index < gltf->model->surfaces.count; index++) {
        write_primitive(gltf, index);
    }
    tarn_json_end_array(json);
    tarn_json_end_object(json);
    tarn_json_end_array(json);
}

static void write_skin(Gltf *gltf) {
    const ArtModel *model = gltf->model;
    TarnMat4 inverses[ART_MAX_JOINTS];
    tarn_json_begin_array(&gltf->json, "skins");
    tarn_json_begin_object(&gltf->json, NULL);
    tarn_json_begin_array(&gltf->json, "joints");
    for (uint32_t joint = 0; joint < model->joint_count; joint++) {
        tarn_json_write_integer(&gltf->json, NULL, joint + 1);
        inverses[joint] =
            tarn_mat4_compose(tarn_vec3_scale(model->joints[joint].pivot, -1), TARN_QUAT_IDENTITY, tarn_vec3(1, 1, 1));
    }
    tarn_json_end_array(&gltf->json);
    write_accessor(gltf, "inverseBindMatrices", &mat4, inverses, model->joint_count);
    tarn_json_end_object(&gltf->json);
    tarn_json_end_array(&gltf->json);
}

typedef enum Channel {
    CHANNEL_MOVE,
    CHANNEL_TURN,
    CHANNEL_GROW,
    CHANNEL_COUNT
} Channel;

// A channel that stays at rest is left out. Returns whether it was written.
static bool write_sampler(Gltf *gltf, const ArtClip *clip, uint32_t joint, Channel channel) {
    uint32_t count = (uint32_t)tarn_max(FEWEST_KEYS, clip->seconds * KEYS_A_SECOND + 1);
    float *times = TARN_ARENA_NEW(&gltf->arena, float, count);
    TarnVec3 *vectors = TARN_ARENA_NEW(&gltf->arena, TarnVec3, count);
    TarnQuat *rotations = TARN_ARENA_NEW(&gltf->arena, TarnQuat, count);
    bool moves = false;
    for (uint32_t key = 0; key < count; key++) {
        ArtPose poses[ART_MAX_JOINTS] = {0};
        float phase = (float)key / (float)(count - 1);
        clip->pose(phase, poses);
        TarnVec3 change = (TarnVec3[]){poses[joint].move, poses[joint].turn, poses[joint].grow}[channel];
        moves |= tarn_vec3_length(change) > 0;
        times[key] = phase * clip->seconds;
        vectors[key] =
            tarn_vec3_add(change, channel == CHANNEL_MOVE ? rest_position(gltf->model, joint) : tarn_vec3(1, 1, 1));
        rotations[key] = tarn_quat_from_euler(tarn_vec3_scale(change, tarn_radians(1)));
    }
    if (moves) {
        tarn_json_begin_object(&gltf->json, NULL);
        write_accessor(gltf, "input", &scalar, times, count);
        if (channel == CHANNEL_TURN) {
            write_accessor(gltf, "output", &vec4, rotations, count);
        } else {
            write_accessor(gltf, "output", &vec3, vectors, count);
        }
        tarn_json_end_object(&gltf->json);
    }
    return moves;
}

static void write_clip(Gltf *gltf, const ArtClip *clip) {
    static const char *const paths[CHANNEL_COUNT] = {"translation", "rotation", "scale"};
    tarn_json_begin_object(&gltf->json, NULL);
    tarn_json_write_string(&gltf->json, "name", clip->name);
    tarn_json_begin_array(&gltf->json, "samplers");
    const char *channels = "";
    uint32_t count = 0;
    for (uint32_t joint = 0; joint < gltf->model->joint_count; joint++) {
        for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
            if (write_sampler(gltf, clip, joint, channel)) {
                channels =
                    tarn_arena_format(&gltf->arena, "%s,{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}",
                                      channels, count++, joint + 1, paths[channel]);
            }
        }
    }
    TARN_REQUIRE(count > 0);
    tarn_json_end_array(&gltf->json);
    write_text(&gltf->json, "channels", tarn_arena_format(&gltf->arena, "[%s]", channels + 1));
    tarn_json_end_object(&gltf->json);
}

static void close_list(Gltf *gltf, const char *key, TarnJsonWriter *list) {
    tarn_json_end_array(list);
    write_text(&gltf->json, key, list->text.data);
    tarn_buffer_free(&list->text);
}

static void append_chunk(TarnBuffer *file, const char *kind, TarnBuffer *contents, char filler) {
    pad(contents, filler);
    tarn_buffer_append(file, &(uint32_t){(uint32_t)contents->size}, sizeof(uint32_t));
    tarn_buffer_append(file, kind, 4);
    tarn_buffer_append(file, contents->data, contents->size);
    tarn_buffer_free(contents);
}

void art_save_model(ArtModel *model, const char *path) {
    TARN_REQUIRE(model->surfaces.count > 0 && model->joint_count <= ART_MAX_JOINTS);
    Gltf gltf = {.model = model};
    tarn_json_begin_array(&gltf.accessors, NULL);
    tarn_json_begin_array(&gltf.views, NULL);
    tarn_json_begin_object(&gltf.json, NULL);
    write_text(&gltf.json, "asset", "{\"version\":\"2.0\",\"generator\":\"tarn-art\"}");
    write_text(&gltf.json, "extensionsUsed", "[\"KHR_materials_emissive_strength\"]");
    const char *name = tarn_path_name(path);
    write_nodes(&gltf, tarn_arena_copy(&gltf.arena, name, strcspn(name, ".")));
    write_materials(&gltf);
    if (model->joint_count > 0) {
        write_skin(&gltf);
    }
    if (model->clip_count > 0) {
        tarn_json_begin_array(&gltf.json, "animations");
        for (uint32_t index = 0; index < model->clip_count; index++) {
            write_clip(&gltf, &model->clips[index]);
        }
        tarn_json_end_array(&gltf.json);
    }
    close_list(&gltf, "accessors", &gltf.accessors);
    close_list(&gltf, "bufferViews", &gltf.views);
    write_text(&gltf.json, "buffers", tarn_arena_format(&gltf.arena, "[{\"byteLength\":%zu}]", gltf.bytes.size));
    tarn_json_end_object(&gltf.json);

    TarnBuffer file = {0};
    tarn_buffer_append(&file, "glTF\2\0\0\0size", 12);
    append_chunk(&file, "JSON", &gltf.json.text, ' ');
    append_chunk(&file, "BIN", &gltf.bytes, 0);
    memcpy(file.data + 8, &(uint32_t){(uint32_t)file.size}, sizeof(uint32_t));
    art_save(path, file.data, file.size);
    tarn_buffer_free(&file);
    tarn_arena_free(&gltf.arena);
    for (uint32_t index = 0; index < model->surfaces.count; index++) {
        tarn_array_free(&model->surfaces.items[index].corners);
    }
    tarn_array_free(&model->surfaces);
}
