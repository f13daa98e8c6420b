#include "kit/model.h"

#define MAX_PROFILE_POINTS 33
#define FEWEST_SMOOTH_SIDES 8

static ArtSurface *surface_of(ArtModel *model, const ArtPaint *paint) {
    for (uint32_t index = 0; index < model->surfaces.count; index++) {
        if (model->surfaces.items[index].paint == paint) {
            return &model->surfaces.items[index];
        }
    }
    tarn_array_push(&model->surfaces, (ArtSurface){.paint = paint});
    return &model->surfaces.items[model->surfaces.count - 1];
}

static float or_one(float value) {
    return value == 0 ? 1 : value;
}

// A corner with no normal takes the triangle's. One with no area is left out.
static void add_triangle(ArtModel *model, const ArtPaint *paint, ArtPlace place, ArtVertex a, ArtVertex b,
                         ArtVertex c) {
    TarnVec3 flat =
        tarn_vec3_cross(tarn_vec3_subtract(b.position, a.position), tarn_vec3_subtract(c.position, a.position));
    if (tarn_vec3_length(flat) < 1e-8f) {
        return;
    }
    TarnVec3 stretch = {or_one(place.stretch.x), or_one(place.stretch.y), or_one(place.stretch.z)};
    TarnVec3 squash = {1 / stretch.x, 1 / stretch.y, 1 / stretch.z};
    TarnQuat turn = tarn_quat_from_euler(tarn_vec3_scale(place.turn, tarn_radians(1)));
    bool mirrors = stretch.x * stretch.y * stretch.z < 0;
    ArtVertex corners[] = {a, mirrors ? c : b, mirrors ? b : c};
    ArtSurface *surface = surface_of(model, paint);
    for (size_t index = 0; index < TARN_COUNT(corners); index++) {
        TarnVec3 normal =
            tarn_vec3_length(corners[index].normal) > 0 ? corners[index].normal : tarn_vec3_normalize(flat);
        ArtVertex placed = {
            .position =
                tarn_vec3_add(place.at, tarn_quat_rotate(turn, tarn_vec3_multiply(corners[index].position, stretch))),
            .normal = tarn_vec3_normalize(tarn_quat_rotate(turn, tarn_vec3_multiply(normal, squash))),
            .joint = place.joint,
        };
        tarn_array_push(&surface->corners, placed);
    }
}

static void add_quad(ArtModel *model, const ArtPaint *paint, ArtPlace place, const ArtVertex *corners) {
    add_triangle(model, paint, place, corners[0], corners[1], corners[2]);
    add_triangle(model, paint, place, corners[0], corners[2], corners[3]);
}

void art_face(ArtModel *model, const ArtPaint *paint, ArtPlace place, const TarnVec3 *corners, uint32_t count) {
    for (uint32_t index = 2; index < count; index++) {
        add_triangle(model, paint, place, (ArtVertex){.position = corners[0]},
                     (ArtVertex){.position = corners[index - 1]}, (ArtVertex){.position = corners[index]});
    }
}

// A side is a grid of 4 by 4 points, whose outer ones bend round to meet the next side.
static ArtVertex box_point(TarnVec3 size, float bevel, int side, int column, int row) {
    static const float sign[] = {-1, -1, 1, 1};
    static const float lean[] = {-1, 0, 0, 1};
    int axis = side % 3;
    float outward = side < 3 ? 1.0f : -1.0f;
    float corner[3];
    float normal[3];
    corner[axis] = normal[axis] = outward;
    corner[(axis + 1) % 3] = sign[column] * outward;
    normal[(axis + 1) % 3] = lean[column] * outward;
    corner[(axis + 2) % 3] = sign[row];
    normal[(axis + 2) % 3] = lean[row];
    TarnVec3 inner = {corner[0] * (size.x / 2 - bevel), corner[1] * (size.y / 2 - bevel),
                      corner[2] * (size.z / 2 - bevel)};
    TarnVec3 direction = tarn_vec3_normalize((TarnVec3){normal[0], normal[1], normal[2]});
    return (ArtVertex){.position = tarn_vec3_add(inner, tarn_vec3_scale(direction, bevel)), .normal = direction};
}

void art_box(ArtModel *model, const ArtPaint *paint, ArtPlace place, TarnVec3 size, float bevel) {
    for (int side = 0; side < 6; side++) {
        for (int cell = 0; cell < 9; cell++) {
            int column = cell % 3;
            int row = cell / 3;
            ArtVertex corners[] = {
                box_point(size, bevel, side, column, row), box_point(size, bevel, side, column + 1, row),
                box_point(size, bevel, side, column + 1, row + 1), box_point(size, bevel, side, column, row + 1)};
            add_quad(model, paint, place, corners);
        }
    }
}

static TarnVec3 turned(TarnVec2 point, uint32_t side, uint32_t sides) {
    float angle = 2 * TARN_PI * (float)(side % sides) / (float)sides;
    return (TarnVec3){point.x * tarn_sin(angle), point.y, point.x * tarn_cos(angle)};
}

// At a point of the profile, on the segment that starts at `segment`.
static TarnVec2 profile_normal(const TarnVec2 *profile, uint32_t count, uint32_t segment, uint32_t point,
                               ArtShading shading) {
    if (shading == ART_FACETED) {
        return (TarnVec2){0};
    }
    uint32_t before = segment;
    uint32_t after = segment + 1;
    if (shading == ART_SMOOTH) {
        bool is_closed = hypotf(profile[0].x - profile[count - 1].x, profile[0].y - profile[count - 1].y) < 1e-5f;
        before = point > 0 ? point - 1 : (is_closed ? count - 2 : 0);
        after = point + 1 < count ? point + 1 : (is_closed ? 1 : point);
    }
    TarnVec2 normal = {profile[after].y - profile[before].y, profile[before].x - profile[after].x};
    bool is_pole = shading == ART_SMOOTH && fabsf(profile[point].x) < 1e-5f;
    return (TarnVec2){is_pole ? 0 : normal.x, normal.y};
}

void art_lathe(ArtModel *model, const ArtPaint *paint, ArtPlace place, const TarnVec2 *profile, uint32_t count,
               uint32_t sides, ArtShading shading) {
    for (uint32_t segment = 0; segment + 1 < count; segment++) {
        for (uint32_t side = 0; side < sides; side++) {
            ArtVertex corners[4];
            for (uint32_t corner = 0; corner < 4; corner++) {
                uint32_t point = segment + corner / 2;
                uint32_t around = side + (corner == 1 || corner == 2);
                TarnVec2 normal = profile_normal(profile, count, segment, point, shading);
                corners[corner] = (ArtVertex){turned(profile[point], around, sides), turned(normal, around, sides), 0};
            }
            add_quad(model, paint, place, corners);
        }
    }
}

static void lathe_arc(ArtModel *model, const ArtPaint *paint, ArtPlace place, TarnVec2 radii, float sweep,
                      uint32_t sides) {
    uint32_t segments = sides / 2 < 3 ? 3 : sides / 2;
    TARN_REQUIRE(segments < MAX_PROFILE_POINTS);
    TarnVec2 profile[MAX_PROFILE_POINTS];
    for (uint32_t point = 0; point <= segments; point++) {
        float angle = sweep * (float)point / (float)segments;
        profile[point] = (TarnVec2){radii.x + radii.y * tarn_sin(angle), -radii.y * tarn_cos(angle)};
    }
    art_lathe(model, paint, place, profile, segments + 1, sides,
              sides < FEWEST_SMOOTH_SIDES ? ART_FACETED : ART_SMOOTH);
}

void art_ball(ArtModel *model, const ArtPaint *paint, ArtPlace place, float radius, uint32_t sides) {
    lathe_arc(model, paint, place, (TarnVec2){0, radius}, TARN_PI, sides);
}

void art_ring(ArtModel *model, const ArtPaint *paint, ArtPlace place, float radius, float tube_radius, uint32_t sides) {
    lathe_arc(model, paint, place, (TarnVec2){radius, tube_radius}, 2 * TARN_PI, sides);
}

void art_cone(ArtModel *model, const ArtPaint *paint, ArtPlace place, float bottom, float top, float height,
              uint32_t sides) {
    TarnVec2 profile[] = {{0, 0}, {bottom, 0}, {top, height}, {0, height}};
    art_lathe(model, paint, place, profile, TARN_COUNT(profile), sides,
              sides < FEWEST_SMOOTH_SIDES ? ART_FACETED : ART_ROUND);
}

void art_prism(ArtModel *model, const ArtPaint *paint, ArtPlace place, const TarnVec2 *outline, uint32_t count,
               float depth, float bulge) {
    float z = depth / 2;
    for (uint32_t index = 0; index < count; index++) {
        TarnVec2 a = outline[index];
        TarnVec2 b = outline[(index + 1) % count];
        art_face(model, paint, place, (TarnVec3[]){{0, 0, z + bulge}, {a.x, a.y, z}, {b.x, b.y, z}}, 3);
        art_face(model, paint, place, (TarnVec3[]){{0, 0, -z - bulge}, {b.x, b.y, -z}, {a.x, a.y, -z}}, 3);
        art_face(model, paint, place, (TarnVec3[]){{a.x, a.y, -z}, {b.x, b.y, -z}, {b.x, b.y, z}, {a.x, a.y, z}}, 4);
    }
}
