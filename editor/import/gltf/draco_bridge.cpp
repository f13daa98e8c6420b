#include "import/gltf/draco_bridge.h"

#include <draco/compression/decode.h>

#include <exception>

struct TarnDracoMesh {
    std::unique_ptr<draco::Mesh> mesh;
};

TarnDracoMesh *tarn_draco_decode(const uint8_t *bytes, size_t size) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(reinterpret_cast<const char *>(bytes), size);
        auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        return result.ok() ? new TarnDracoMesh{std::move(result).value()} : nullptr;
    } catch (const std::exception &) {
        return nullptr;
    }
}

void tarn_draco_destroy(TarnDracoMesh *mesh) {
    delete mesh;
}

uint32_t tarn_draco_point_count(const TarnDracoMesh *mesh) {
    return mesh->mesh->num_points();
}

uint32_t tarn_draco_face_count(const TarnDracoMesh *mesh) {
    return mesh->mesh->num_faces();
}

void tarn_draco_read_face(const TarnDracoMesh *mesh, uint32_t face, uint32_t corners[3]) {
    for (size_t corner = 0; corner < 3; corner++) {
        corners[corner] = mesh->mesh->face(draco::FaceIndex(face))[corner].value();
    }
}

uint32_t tarn_draco_attribute_width(const TarnDracoMesh *mesh, uint32_t id) {
    const draco::PointAttribute *attribute = mesh->mesh->GetAttributeByUniqueId(id);
    return attribute ? attribute->num_components() : 0;
}

bool tarn_draco_read_attribute(TarnDracoMesh *mesh, uint32_t id, bool normalized, float *values) {
    draco::PointAttribute *attribute = mesh->mesh->attribute(mesh->mesh->GetAttributeIdByUniqueId(id));
    attribute->set_normalized(normalized);
    for (draco::PointIndex point(0); point < mesh->mesh->num_points(); ++point) {
        if (!attribute->ConvertValue(attribute->mapped_index(point), values)) {
            return false;
        }
        values += attribute->num_components();
    }
    return true;
}
