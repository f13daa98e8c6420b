// KHR_draco_mesh_compression. The decoder trusts the counts in its data, so all of a file's meshes are decoded in one
// process of their own. What comes back takes the place of the primitives' accessors.
#include "core/platform_isolate.h"
#include "import/gltf/draco_bridge.h"
#include "import/gltf/gltf.h"

#include <string.h>

#define INDICES TARN_NO_INDEX

// One accessor to fill. Those of one primitive are in a row.
typedef struct Request {
    const TarnJson *extension;
    TarnBytes compressed;
    uint32_t attribute; // Draco's id, or INDICES
    uint32_t accessor;
    bool normalized;
} Request;

typedef TARN_ARRAY(Request) RequestList;

// Followed by count * width floats or indices.
typedef struct Reply {
    uint32_t count;
    uint32_t width;
} Reply;

static bool answer(TarnDracoMesh *mesh, const Request *request, TarnBuffer *output) {
    Reply reply = {tarn_draco_face_count(mesh) * 3, 1};
    if (request->attribute != INDICES) {
        reply = (Reply){tarn_draco_point_count(mesh), tarn_draco_attribute_width(mesh, request->attribute)};
    }
    size_t size = (size_t)reply.count * reply.width * sizeof(float);
    tarn_buffer_append(output, &reply, sizeof reply);
    void *values = tarn_buffer_reserve(output, size);
    if (request->attribute == INDICES) {
        for (uint32_t face = 0; face < reply.count / 3; face++) {
            tarn_draco_read_face(mesh, face, (uint32_t *)values + (size_t)face * 3);
        }
    } else if (reply.width == 0 || !tarn_draco_read_attribute(mesh, request->attribute, request->normalized, values)) {
        return false;
    }
    tarn_buffer_resize(output, output->size + size);
    return true;
}

static bool decode_all(const void *context, TarnBuffer *output, TarnError *error) {
    const RequestList *requests = context;
    TarnDracoMesh *mesh = NULL;
    bool decoded = true;
    for (uint32_t index = 0; decoded && index < requests->count; index++) {
        const Request *request = &requests->items[index];
        if (index == 0 || request->extension != request[-1].extension) {
            tarn_draco_destroy(mesh);
            mesh = tarn_draco_decode(request->compressed.data, request->compressed.size);
        }
        decoded = mesh && answer(mesh, request, output);
    }
    tarn_draco_destroy(mesh);
    return decoded || tarn_fail(error, "it cannot be decoded");
}

static void request_primitive(TarnGltf *gltf, const TarnJson *primitive, RequestList *requests) {
    const TarnJson *extension = tarn_gltf_extension(primitive, "KHR_draco_mesh_compression");
    if (!extension) {
        return;
    }
    Request request = {.extension = extension, .attribute = INDICES};
    request.compressed =
        tarn_gltf_view(gltf, tarn_gltf_required_index(gltf, extension, "bufferView", gltf->views.count));
    request.accessor = tarn_gltf_index(gltf, primitive, "indices", gltf->accessors.count);
    if (request.accessor != TARN_NO_INDEX) {
        tarn_array_push(requests, request);
    }
    const TarnJson *attributes = tarn_gltf_member(gltf, extension, "attributes", TARN_JSON_OBJECT);
    TARN_JSON_EACH(attribute, attributes) {
        request.attribute = tarn_gltf_index_of(gltf, attribute, INDICES);
        request.accessor =
            tarn_gltf_index(gltf, tarn_json_member(primitive, "attributes"), attribute->key, gltf->accessors.count);
        if (request.accessor != TARN_NO_INDEX) {
            const TarnJson *accessor = tarn_json_at(gltf->accessors.json, request.accessor);
            request.normalized = tarn_json_bool(tarn_json_member(accessor, "normalized"), false);
            tarn_array_push(requests, request);
        }
    }
}

static void take_replies(TarnGltf *gltf, const RequestList *requests, TarnBytes replies) {
    for (uint32_t index = 0; index < requests->count; index++) {
        const Request *request = &requests->items[index];
        Reply reply = {0};
        if (replies.size >= sizeof reply) {
            memcpy(&reply, replies.data, sizeof reply);
        }
        size_t stride = (size_t)reply.width * sizeof(float);
        if (reply.width == 0 || reply.width > 16 || reply.count > (replies.size - sizeof reply) / stride) {
            tarn_gltf_fail(gltf, request->extension, "the Draco-compressed mesh is damaged");
            return;
        }
        gltf->accessor_data[request->accessor] = (TarnGltfAccessor){
            .data = replies.data + sizeof reply,
            .stride = stride,
            .count = reply.count,
            .width = reply.width,
            .component = request->attribute == INDICES ? TARN_GLTF_UNSIGNED_INT : TARN_GLTF_FLOAT,
        };
        size_t size = sizeof reply + reply.count * stride;
        replies = (TarnBytes){replies.data + size, replies.size - size};
    }
}

void tarn_gltf_decode_draco(TarnGltf *gltf) {
    RequestList requests = {0};
    TARN_JSON_EACH(mesh, gltf->meshes.json) {
        const TarnJson *primitives = tarn_json_member(mesh, "primitives");
        TARN_JSON_EACH(primitive, primitives) {
            request_primitive(gltf, primitive, &requests);
        }
    }
    if (requests.count > 0 && !gltf->failed) {
        TarnIsolatedJob job = {.run = decode_all, .context = &requests, .memory = gltf->draft.allowed};
        job.seconds = 10 + (uint32_t)(job.memory >> 25);
        TarnBuffer replies = {0};
        TarnError cause;
        if (tarn_run_isolated(&job, &replies, &cause)) {
            take_replies(gltf, &requests, (TarnBytes){(const uint8_t *)replies.data, replies.size});
        } else {
            tarn_gltf_fail(gltf, gltf->meshes.json, "a Draco-compressed mesh is damaged: %s", cause.message);
        }
        tarn_array_push(&gltf->files, replies);
    }
    tarn_array_free(&requests);
}
