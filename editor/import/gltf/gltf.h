// The glTF 2.0 reader's own header.
//
// The first fault is kept, with the line and column of the value at fault. From then on `failed` is set, the getters
// give their fallbacks, and each step does nothing.
#pragma once

#include "import/image/image.h"
#include "import/model/draft.h"

// How many bytes of model each byte of input allows. Compressed meshes grow some hundred times.
#define TARN_GLTF_GROWTH 1024

typedef struct TarnBytes {
    const uint8_t *data; // NULL until loaded, and after a fault
    size_t size;
} TarnBytes;

typedef enum TarnGltfComponent {
    TARN_GLTF_BYTE = 5120,
    TARN_GLTF_UNSIGNED_BYTE = 5121,
    TARN_GLTF_SHORT = 5122,
    TARN_GLTF_UNSIGNED_SHORT = 5123,
    TARN_GLTF_UNSIGNED_INT = 5125,
    TARN_GLTF_FLOAT = 5126
} TarnGltfComponent;

// All `count` elements lie within their buffer. Sparse and compressed ones have been spelled out.
typedef struct TarnGltfAccessor {
    const uint8_t *data;
    size_t stride;
    uint32_t count;
    uint32_t width; // components in an element
    TarnGltfComponent component;
    bool normalized;
} TarnGltfAccessor;

// One of the file's top-level lists. `json` may be NULL.
typedef struct TarnGltfList {
    const TarnJson *json;
    uint32_t count;
} TarnGltfList;

typedef struct TarnGltf TarnGltf;

// How the images of a file that was converted from another format are found. One that cannot be read is only a notice.
typedef struct TarnGltfConversion {
    // From a path as that file gives it to a relative one.
    const char *(*find_file)(TarnGltf *gltf, const char *path);
    // Makes an image from the recipe in its "extras".
    bool (*derive_image)(TarnGltf *gltf, const TarnJson *recipe, TarnImage *image);
} TarnGltfConversion;

struct TarnGltf {
    TarnImport *import;
    TarnDraft draft;
    TarnJsonDocument document;
    const TarnJson *root;
    TarnBytes binary_chunk;
    const TarnGltfConversion *conversion; // NULL for a file that was glTF to begin with
    TarnError *error;
    bool failed;

    TarnGltfList buffers, views, accessors, images, samplers, textures, materials, meshes, nodes, skins, cameras;
    // What has been read so far, by its number in the file.
    TarnBytes *buffer_bytes;
    TarnBytes *view_bytes;
    TarnGltfAccessor *accessor_data;
    uint32_t *node_places; // in the draft, or TARN_NO_INDEX for a node outside the scene
    uint32_t default_material;
    TarnMap texture_places;
    TARN_ARRAY(TarnBuffer) files;
    TarnMap file_places;
    TARN_ARRAY(uint32_t) vertex_places; // all zero between primitives
    TarnArena arena;
};

// Reads the JSON of a .gltf or .glb file, whose bytes must stay. Close it whatever the result.
bool tarn_gltf_open(TarnGltf *gltf, TarnImport *import, const void *bytes, size_t size, TarnError *error);
// `unit` and `rotation` are as for tarn_draft_begin.
bool tarn_gltf_cook(TarnGltf *gltf, float unit, TarnQuat rotation);
bool tarn_gltf_list_files(TarnGltf *gltf);
void tarn_gltf_close(TarnGltf *gltf);

// Returns false.
bool tarn_gltf_fail(TarnGltf *gltf, const TarnJson *at, const char *format, ...) TARN_PRINTF(3, 4);
// Takes the result of a call that was given `gltf->error`.
bool tarn_gltf_check(TarnGltf *gltf, bool succeeded);
// From `arena`, charged to the draft's allowance; NULL after a fault.
void *tarn_gltf_allocate(TarnGltf *gltf, TarnArena *arena, uint64_t count, uint64_t item_size);

// Each gets a member of an object, which may be NULL. An absent member gives the fallback; a malformed one is a fault.
const TarnJson *tarn_gltf_member(TarnGltf *gltf, const TarnJson *object, const char *key, TarnJsonKind kind);
const TarnJson *tarn_gltf_extension(const TarnJson *object, const char *name);
const char *tarn_gltf_name(const TarnJson *object, const char *fallback);
uint32_t tarn_gltf_whole(TarnGltf *gltf, const TarnJson *object, const char *key, uint32_t fallback);
float tarn_gltf_float(TarnGltf *gltf, const TarnJson *object, const char *key, float fallback);
// Leaves `values` alone, and gives false, if it is absent.
bool tarn_gltf_floats(TarnGltf *gltf, const TarnJson *object, const char *key, float *values, uint32_t count);
TarnVec3 tarn_gltf_vec3(TarnGltf *gltf, const TarnJson *object, const char *key, TarnVec3 fallback);
// A number below `count`, or TARN_NO_INDEX. The first takes the value itself.
uint32_t tarn_gltf_index_of(TarnGltf *gltf, const TarnJson *value, uint32_t count);
uint32_t tarn_gltf_index(TarnGltf *gltf, const TarnJson *object, const char *key, uint32_t count);
uint32_t tarn_gltf_required_index(TarnGltf *gltf, const TarnJson *object, const char *key, uint32_t count);

// The path that a URI names, with its escapes undone; NULL for a data URI.
const char *tarn_gltf_uri_path(TarnGltf *gltf, const char *uri);
// A missing file is no fault here: it gives no data, and leaves the cause in `missing`.
TarnBytes tarn_gltf_load_uri(TarnGltf *gltf, const TarnJson *uri, TarnError *missing);
// All of these take TARN_NO_INDEX, and give nothing for it.
TarnBytes tarn_gltf_view(TarnGltf *gltf, uint32_t index);
const TarnGltfAccessor *tarn_gltf_accessor(TarnGltf *gltf, uint32_t index);
// The accessor that a member names, which must have from `least` to `most` components.
const TarnGltfAccessor *tarn_gltf_attribute(TarnGltf *gltf, const TarnJson *object, const char *key, uint32_t least,
                                            uint32_t most);
// Writes `width` floats.
void tarn_gltf_read_element(const TarnGltfAccessor *accessor, uint32_t element, float *values);
uint32_t tarn_gltf_read_index(const TarnGltfAccessor *accessor, uint32_t element);

// The steps of cooking, in order.
void tarn_gltf_decode_draco(TarnGltf *gltf);
void tarn_gltf_read_materials(TarnGltf *gltf);
void tarn_gltf_read_meshes(TarnGltf *gltf);
void tarn_gltf_read_nodes(TarnGltf *gltf);
void tarn_gltf_read_animations(TarnGltf *gltf);

// The material of primitives that name none, which is added on first use.
uint32_t tarn_gltf_default_material(TarnGltf *gltf);
// A reference to the texture's part; null if its image is missing. `fallback_name` serves an image with no name.
TarnAssetRef tarn_gltf_texture(TarnGltf *gltf, uint32_t index, bool color, const char *fallback_name);
// False if it is missing, as after a fault.
bool tarn_gltf_decode_image(TarnGltf *gltf, uint32_t index, TarnImage *image);
