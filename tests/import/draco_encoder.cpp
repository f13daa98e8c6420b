#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <cstring>

// A square of side 2 in the XY plane. Attribute 0 is its positions, and 1 its colours, as bytes. Gives the size.
extern "C" size_t encode_draco_square(uint8_t *bytes, size_t capacity) {
    const float corners[4][3] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}};
    const uint8_t color[3] = {255, 51, 0};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    int colors = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    for (uint32_t face = 0; face < 2; face++) {
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), corners[0], corners[face + 1],
                                          corners[face + 2]);
        builder.SetAttributeValuesForFace(colors, draco::FaceIndex(face), color, color, color);
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok() || buffer.size() > capacity) {
        return 0;
    }
    std::memcpy(bytes, buffer.data(), buffer.size());
    return buffer.size();
}
