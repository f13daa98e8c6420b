// Draco's decoder, for C.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TarnDracoMesh TarnDracoMesh;

// NULL if the data is damaged.
TarnDracoMesh *tarn_draco_decode(const uint8_t *bytes, size_t size);
void tarn_draco_destroy(TarnDracoMesh *mesh);
uint32_t tarn_draco_point_count(const TarnDracoMesh *mesh);
uint32_t tarn_draco_face_count(const TarnDracoMesh *mesh);
void tarn_draco_read_face(const TarnDracoMesh *mesh, uint32_t face, uint32_t corners[3]);
// Of the attribute with this id: how many components it has, or 0 if there is none.
uint32_t tarn_draco_attribute_width(const TarnDracoMesh *mesh, uint32_t id);
// Writes that many floats for each point. Whole numbers become fractions if `normalized`.
bool tarn_draco_read_attribute(TarnDracoMesh *mesh, uint32_t id, bool normalized, float *values);

#ifdef __cplusplus
}
#endif
