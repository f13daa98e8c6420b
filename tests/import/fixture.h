// Builds source files, and cooks them. In JSON given to these helpers, ' stands for ". All that they return lasts until
// the test ends.
#pragma once

#include "asset/model.h"
#include "import/importer.h"
#include "support/test.h"

#include <string.h>

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

Bytes bytes_of(const void *data, size_t size);
Bytes text_bytes(const char *text);
const char *write_bytes(const char *name, Bytes bytes);
const char *data_uri(Bytes bytes);

// Collects one buffer, with its views and accessors.
typedef struct Builder {
    TarnBuffer binary;
    TarnBuffer views;
    TarnBuffer accessors;
    uint32_t view_count;
    uint32_t accessor_count;
} Builder;

Builder *builder_new(void);
// `more` is further members, each with a comma before it.
uint32_t add_view(Builder *builder, Bytes bytes, const char *more);
uint32_t add_accessor(Builder *builder, const char *members);
uint32_t add_values(Builder *builder, Bytes bytes, int component, const char *type, uint32_t count, const char *more);
uint32_t add_floats(Builder *builder, uint32_t width, const float *values, size_t count);

#define BYTES(Type, ...) bytes_of((const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))
#define FLOATS(builder, width, ...)                                                                                    \
    add_floats(builder, width, (const float[]){__VA_ARGS__}, TARN_COUNT(((const float[]){__VA_ARGS__})))

// A builder whose accessor 0 is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), and a list with a mesh "Tri" of it.
Builder *triangle_builder(void);
#define TRIANGLE_MESH "'meshes':[{'name':'Tri','primitives':[{'attributes':{'POSITION':0}}]}]"

// `members` are the rest of the top-level object. With a NULL `uri` the buffer is embedded.
Bytes gltf_file(const Builder *builder, const char *uri, const char *members);
Bytes glb_file(const Builder *builder, const char *members);

typedef struct Cooked {
    bool succeeded;
    TarnError error;
    TarnImport import;
    TarnModel *model;
    TarnTexture *texture;
    const char *notices; // a line each
} Cooked;

// As a file of this name in the scratch folder, which is also the root. `settings` and `memory` may be NULL.
Cooked *try_cook(const char *name, Bytes source, const char *settings, const char *memory);
// The same, and it must succeed.
Cooked *cook(const char *name, Bytes source, const char *settings);
const TarnModel *cook_gltf(const Builder *builder, const char *members);
// It must fail with an error that names the file, which this returns.
const char *refusal(const char *name, Bytes source);

const TarnModelNode *find_node(const TarnModel *model, const char *name);
const TarnJson *find_entity(const TarnModel *model, const char *name);
double number_at(const TarnJson *value, const char *path);
// The vertex at this place in the mesh's list of indices.
const TarnVertex *corner(const TarnMesh *mesh, uint32_t index);
const TarnVertex *vertex_at(const TarnMesh *mesh, float x, float y, float z);

// Sources that several tests use.
Bytes png_file(uint32_t width, uint32_t height, int depth, int color_type, bool interlaced, Bytes rows);
Bytes solid_png(uint32_t side, uint8_t red, uint8_t green, uint8_t blue);
Bytes jpeg_file(void);
Bytes webp_file(void);
Bytes tga_file(void);
Bytes hdr_file(void);
// Skinned, morphed, animated, textured, sparse and instanced.
Bytes rich_glb(void);
Bytes meshopt_glb(const char *extension);
Bytes draco_glb(void);
Bytes text_fbx(void);
Bytes binary_fbx(void);
