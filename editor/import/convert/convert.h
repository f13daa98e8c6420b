// FBX and OBJ are read by assimp, in a process of its own, and written out as binary glTF. So a file that crashes or
// hangs assimp gives an error, and all formats go through one checked reader.
#pragma once

#include "import/gltf/gltf.h"

#include <assimp/scene.h>

// One of the top-level lists of the glTF being written.
typedef struct TarnConvertedList {
    TarnJsonWriter json;
    uint32_t count;
} TarnConvertedList;

// A node of the glTF. To describe FBX's pivots, assimp puts helper nodes above a real one, which are folded into it.
typedef struct TarnConvertedNode {
    const struct aiNode *source;
    uint32_t first_child;
    uint32_t child_count;
    uint32_t target_count; // of its mesh
} TarnConvertedNode;

// It lives only as long as its process, which frees all of it by ending.
typedef struct TarnConverter {
    const struct aiScene *scene;
    TARN_ARRAY(TarnConvertedNode) tree;
    TarnMap node_places; // by name; a helper's name gives the real node
    TarnMap mesh_places;
    TarnMap material_places;
    TarnMap image_places;
    TarnConvertedList nodes, meshes, skins, materials, textures, images, animations, cameras, lights, accessors, views;
    TarnBuffer binary;
    TarnArena arena;
} TarnConverter;

// The root's "extras" give "unit", in metres, and "rotation", which brings the up axis to +Y.
void tarn_convert_scene(const struct aiScene *scene, TarnBuffer *glb);

// Opens the list's next object, and gives its number.
uint32_t tarn_converted_add(TarnConvertedList *list);
// Closes the list, and writes it as a member unless it is empty.
void tarn_converted_write(TarnConvertedList *list, TarnJsonWriter *json, const char *key);
uint32_t tarn_convert_view(TarnConverter *converter, const void *bytes, size_t size);
// Adds an accessor of 32-bit components, and writes its number as a member.
void tarn_convert_accessor(TarnConverter *converter, TarnJsonWriter *json, const char *key, const void *values,
                           uint32_t count, uint32_t width, TarnGltfComponent component);
TarnMat4 tarn_convert_matrix(const struct aiMatrix4x4 *matrix);
// Whether it is left out of the glTF, with its transform passed on to what is below it.
bool tarn_convert_is_helper(const struct aiNode *node);
// Writes the "mesh" and "skin" of the node that is open.
void tarn_convert_node_mesh(TarnConverter *converter, uint32_t node);
uint32_t tarn_convert_material(TarnConverter *converter, uint32_t material);
void tarn_convert_animation(TarnConverter *converter, const struct aiAnimation *animation);

// Back in the editor: makes an image that glTF has no way to describe out of others, by a recipe in its "extras".
// {"channels": [r, g, b, a]} takes each channel from an image, or is 1 for null; {"bumps": image} gives a normal map,
// whether that image holds normals or heights.
bool tarn_derive_image(TarnGltf *gltf, const TarnJson *recipe, TarnImage *image);
