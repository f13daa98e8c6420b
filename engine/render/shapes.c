#include "render/shapes.h"

enum {
    SHAPE_QUAD = TARN_SHAPE_STAIRS + 1,
    PIVOT_STEPS = 128,
    CAP_STEPS = 2520, // divisible by every small number, so that common proportions are exact
    MAX_STAIRS = 256,
};

TarnShapeKey tarn_primitive_shape(const TarnPrimitive *primitive) {
    TarnShapeKey key = {(uint32_t)primitive->shape < SHAPE_QUAD ? (uint32_t)primitive->shape : TARN_SHAPE_BOX, 0};
    TarnVec3 size = primitive->size;
    if (key.shape == TARN_SHAPE_CAPSULE) {
        float caps = size.y > 0 ? tarn_min(size.x, size.z) / size.y : 1;
        key.variant = (uint32_t)tarn_clamp(roundf(caps * CAP_STEPS), 1, CAP_STEPS);
    } else if (key.shape == TARN_SHAPE_STAIRS) {
        float steps = primitive->steps > 0 ? (float)primitive->steps : roundf(size.y / 0.2f);
        key.variant = (uint32_t)tarn_clamp(steps, 1, MAX_STAIRS);
    }
    return key;
}

TarnVec3 tarn_primitive_scale(const TarnPrimitive *primitive) {
    TarnVec3 size = primitive->size;
    return tarn_vec3(size.x, primitive->shape == TARN_SHAPE_PLANE ? 1 : size.y, size.z);
}

TarnShapeKey tarn_sprite_shape(const TarnSprite *sprite) {
    uint32_t x = (uint32_t)roundf(tarn_clamp(sprite->pivot.x, 0, 1) * PIVOT_STEPS);
    uint32_t y = (uint32_t)roundf(tarn_clamp(sprite->pivot.y, 0, 1) * PIVOT_STEPS);
    return (TarnShapeKey){SHAPE_QUAD, x | y << 8};
}

static void add_vertex(TarnShapeMesh *mesh, TarnVec3 position, TarnVec3 normal, TarnVec3 tangent, TarnVec2 uv) {
    TarnVertex vertex = {
        position, normal, {tangent.x, tangent.y, tangent.z, 1}, {uv, uv}, {65535, 65535, 65535, 65535}};
    tarn_array_push(&mesh->vertices, vertex);
}

static void add_triangle(TarnShapeMesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    tarn_array_push(&mesh->indices, a);
    tarn_array_push(&mesh->indices, b);
    tarn_array_push(&mesh->indices, c);
}

// A flat convex face, counter-clockwise. The image is projected on it upright, and covers the unit cube's side.
static void add_face(TarnShapeMesh *mesh, const TarnVec3 *corners, uint32_t count) {
    TarnVec3 normal = tarn_vec3_normalize(
        tarn_vec3_cross(tarn_vec3_subtract(corners[1], corners[0]), tarn_vec3_subtract(corners[2], corners[0])));
    TarnVec3 up = fabsf(normal.y) > 0.5f ? tarn_vec3(0, 0, normal.y > 0 ? -1.0f : 1.0f) : tarn_vec3(0, 1, 0);
    TarnVec3 right = tarn_vec3_normalize(tarn_vec3_cross(up, normal));
    uint32_t first = mesh->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        TarnVec2 uv = {0.5f + tarn_vec3_dot(corners[i], right), 0.5f - tarn_vec3_dot(corners[i], up)};
        add_vertex(mesh, corners[i], normal, right, uv);
        if (i >= 2) {
            add_triangle(mesh, first, first + i - 1, first + i);
        }
    }
}

// The face of the box from `low` to `high` that looks along an axis, the positive way or not.
static void add_side(TarnShapeMesh *mesh, TarnVec3 low, TarnVec3 high, int axis, bool positive) {
    const float ends[2][3] = {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
    static const int around[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    int first = (axis + (positive ? 1 : 2)) % 3;
    int second = (axis + (positive ? 2 : 1)) % 3;
    TarnVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        float corner[3] = {0};
        corner[axis] = ends[positive][axis];
        corner[first] = ends[around[i][0]][first];
        corner[second] = ends[around[i][1]][second];
        corners[i] = tarn_vec3(corner[0], corner[1], corner[2]);
    }
    add_face(mesh, corners, 4);
}

static const TarnVec3 cube_low = {-0.5f, -0.5f, -0.5f};
static const TarnVec3 cube_high = {0.5f, 0.5f, 0.5f};

static void build_ramp(TarnShapeMesh *mesh) {
    const float h = 0.5f;
    add_side(mesh, cube_low, cube_high, 1, false);
    add_side(mesh, cube_low, cube_high, 2, false);
    add_face(mesh, (TarnVec3[]){{-h, -h, h}, {h, -h, h}, {h, h, -h}, {-h, h, -h}}, 4);
    add_face(mesh, (TarnVec3[]){{h, -h, h}, {h, -h, -h}, {h, h, -h}}, 3);
    add_face(mesh, (TarnVec3[]){{-h, -h, -h}, {-h, -h, h}, {-h, h, -h}}, 3);
}

static void build_stairs(TarnShapeMesh *mesh, uint32_t steps) {
    add_side(mesh, cube_low, cube_high, 1, false);
    add_side(mesh, cube_low, cube_high, 2, false);
    for (uint32_t step = 0; step < steps; step++) {
        float from = (float)step / (float)steps - 0.5f;
        float to = (float)(step + 1) / (float)steps - 0.5f;
        TarnVec3 low = {-0.5f, -0.5f, -to};
        TarnVec3 high = {0.5f, to, -from};
        add_side(mesh, low, high, 0, false);
        add_side(mesh, low, high, 0, true);
        add_side(mesh, low, high, 1, true);
        add_side(mesh, tarn_vec3(low.x, from, low.z), high, 2, true);
    }
}

static void build_quad(TarnShapeMesh *mesh, uint32_t pivot) {
    add_side(mesh, cube_low, tarn_vec3(0.5f, 0.5f, 0), 2, true);
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        mesh->vertices.items[i].position.x += 0.5f - (float)(pivot & 0xff) / PIVOT_STEPS;
        mesh->vertices.items[i].position.y += (float)(pivot >> 8) / PIVOT_STEPS - 0.5f;
    }
}

typedef struct Ring {
    float radius;
    float y;
    TarnVec2 normal; // outward and upward
    float v;
} Ring;

// Adds a circle of vertices, and joins it to the one before, which lies above it.
static void add_ring(TarnShapeMesh *mesh, Ring ring, const Ring *above, uint32_t segments) {
    uint32_t first = mesh->vertices.count;
    for (uint32_t i = 0; i <= segments; i++) {
        float angle = (float)(i % segments) / (float)segments * 2 * TARN_PI;
        float x = -tarn_sin(angle);
        float z = -tarn_cos(angle);
        TarnVec3 normal = tarn_vec3_normalize(tarn_vec3(x * ring.normal.x, ring.normal.y, z * ring.normal.x));
        add_vertex(mesh, tarn_vec3(x * ring.radius, ring.y, z * ring.radius), normal, tarn_vec3(z, 0, -x),
                   (TarnVec2){(float)i / (float)segments, ring.v});
    }
    for (uint32_t i = 0; above && i < segments; i++) {
        uint32_t upper = first - segments - 1 + i;
        if (ring.radius > 0) {
            add_triangle(mesh, upper, first + i, first + i + 1);
        }
        if (above->radius > 0) {
            add_triangle(mesh, upper, first + i + 1, upper + 1);
        }
    }
}

// `cap` is the height of each round end: 0.5 makes a sphere.
static void build_capsule(TarnShapeMesh *mesh, float cap, uint32_t segments) {
    uint32_t rings = segments / 4;
    float straight = 1 - 2 * cap;
    Ring above = {0};
    for (uint32_t half = 0; half < 2; half++) {
        for (uint32_t i = half && straight <= 0; i <= rings; i++) {
            uint32_t latitude = half * rings + i;
            float angle = (float)latitude / (float)rings * TARN_PI / 2;
            float across = latitude == 2 * rings ? 0 : tarn_sin(angle);
            float along = tarn_cos(angle);
            Ring ring = {
                .radius = across / 2,
                .y = along * cap + (half ? -straight : straight) / 2,
                .normal = {across * cap, along / 2},
                .v = (angle * cap + (float)half * straight) / (TARN_PI * cap + straight),
            };
            add_ring(mesh, ring, latitude ? &above : NULL, segments);
            above = ring;
        }
    }
}

static void build_cylinder(TarnShapeMesh *mesh, uint32_t segments) {
    Ring top = {0.5f, 0.5f, {1, 0}, 0};
    add_ring(mesh, top, NULL, segments);
    add_ring(mesh, (Ring){0.5f, -0.5f, {1, 0}, 1}, &top, segments);
    uint32_t first = mesh->vertices.count - 2 * (segments + 1);
    TarnVec3 *corners = TARN_NEW_ARRAY(TarnVec3, segments);
    for (uint32_t end = 0; end < 2; end++) {
        for (uint32_t i = 0; i < segments; i++) {
            corners[i] = mesh->vertices.items[first + (end ? 2 * segments + 1 - i : i)].position;
        }
        add_face(mesh, corners, segments);
    }
    tarn_free(corners);
}

static void end_level(TarnShapeMesh *mesh, float error) {
    TarnSubmesh *submesh = &mesh->submesh;
    uint32_t first = 0;
    for (uint32_t i = 0; i < submesh->lod_count; i++) {
        first += submesh->lods[i].index_count;
    }
    submesh->lods[submesh->lod_count++] = (TarnMeshLod){first, mesh->indices.count - first, error};
}

static void build_round(TarnShapeMesh *mesh, TarnShapeKey key) {
    static const uint32_t levels[] = {48, 24, 16, 8};
    for (size_t level = 0; level < TARN_COUNT(levels); level++) {
        if (key.shape == TARN_SHAPE_CYLINDER) {
            build_cylinder(mesh, levels[level]);
        } else {
            build_capsule(mesh, key.shape == TARN_SHAPE_SPHERE ? 0.5f : (float)key.variant / CAP_STEPS / 2,
                          levels[level]);
        }
        end_level(mesh, level ? 1 - tarn_cos(TARN_PI / (float)levels[level]) : 0);
    }
}

TarnShapeMesh tarn_shape_build(TarnShapeKey key) {
    TarnShapeMesh mesh = {0};
    switch (key.shape) {
    case TARN_SHAPE_SPHERE:
    case TARN_SHAPE_CAPSULE:
    case TARN_SHAPE_CYLINDER:
        build_round(&mesh, key);
        break;
    case TARN_SHAPE_PLANE:
        add_side(&mesh, cube_low, tarn_vec3(0.5f, 0, 0.5f), 1, true);
        break;
    case TARN_SHAPE_RAMP:
        build_ramp(&mesh);
        break;
    case TARN_SHAPE_STAIRS:
        build_stairs(&mesh, key.variant);
        break;
    case SHAPE_QUAD:
        build_quad(&mesh, key.variant);
        break;
    default:
        for (int side = 0; side < 6; side++) {
            add_side(&mesh, cube_low, cube_high, side / 2, side % 2);
        }
        break;
    }
    if (mesh.submesh.lod_count == 0) {
        end_level(&mesh, 0);
    }
    mesh.submesh.bounds = TARN_AABB_EMPTY;
    for (uint32_t i = 0; i < mesh.vertices.count; i++) {
        mesh.submesh.bounds = tarn_aabb_include(mesh.submesh.bounds, mesh.vertices.items[i].position);
    }
    return mesh;
}

void tarn_shape_free(TarnShapeMesh *shape) {
    tarn_array_free(&shape->vertices);
    tarn_array_free(&shape->indices);
}

TarnMesh tarn_shape_as_mesh(const TarnShapeMesh *shape) {
    return (TarnMesh){
        .name = "",
        .bounds = shape->submesh.bounds,
        .vertices = shape->vertices.items,
        .vertex_count = shape->vertices.count,
        .indices = shape->indices.items,
        .index_count = shape->indices.count,
        .submeshes = &shape->submesh,
        .submesh_count = 1,
    };
}
