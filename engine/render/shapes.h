// The meshes of Primitives and Sprites. Each fills a unit cube, so that all sizes of a shape share one.
#pragma once

#include "asset/mesh.h"

#include <tarn/render.h>

typedef struct TarnShapeKey {
    uint32_t shape;   // a TarnShape, or the sprite's quad after those
    uint32_t variant; // what scaling cannot give: a capsule's proportions, the number of steps, a pivot
} TarnShapeKey;

typedef struct TarnShapeMesh {
    TARN_ARRAY(TarnVertex) vertices;
    TARN_ARRAY(uint32_t) indices;
    TarnSubmesh submesh;
} TarnShapeMesh;

TarnShapeKey tarn_primitive_shape(const TarnPrimitive *primitive);
TarnVec3 tarn_primitive_scale(const TarnPrimitive *primitive);
TarnShapeKey tarn_sprite_shape(const TarnSprite *sprite);

// The first level of detail uses the first vertices.
TarnShapeMesh tarn_shape_build(TarnShapeKey key);
void tarn_shape_free(TarnShapeMesh *shape);
// It borrows the shape's memory.
TarnMesh tarn_shape_as_mesh(const TarnShapeMesh *shape);
