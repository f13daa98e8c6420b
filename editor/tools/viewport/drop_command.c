// transform.drop: lets entities fall straight down until their triangles touch those of the scene.
#include "command/visibility.h"
#include "render/geometry.h"
#include "tools/viewport/targets.h"
#include "tools/viewport/vectors.h"

// Past either of these, an entity lands on the bottom of its box.
#define MOST_FACETS_EACH 4096u
#define MOST_FACETS 2000000u
#define MOST_CELLS_ACROSS 512u

// A triangle that is not upright, counter-clockwise from above.
typedef struct Facet {
    TarnVec3 corners[3];
} Facet;

typedef TARN_ARRAY(Facet) Facets;

typedef struct Faller {
    TarnEntity entity;
    TarnAabb box;
    uint32_t first_facet, facet_count;
    float gap;
    uint32_t visit; // the last search that found it
} Faller;

typedef TARN_ARRAY(uint32_t) Indices;

typedef struct Fall {
    TarnWorld *world;
    TARN_ARRAY(Faller) fallers;
    Facets facets;
    TarnTriangles triangles;
    // A grid over the ground, so that each surface meets only the fallers above it.
    TarnAabb area;
    uint32_t across;
    Indices *cells;
    uint32_t visit;
    Indices found;
} Fall;

// Twice the area of the triangle from above; positive if it faces up.
static float upward_area(TarnVec3 a, TarnVec3 b, TarnVec3 c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

static TarnAabb facet_box(const Facet *facet) {
    TarnAabb box = {facet->corners[0], facet->corners[0]};
    return tarn_aabb_include(tarn_aabb_include(box, facet->corners[1]), facet->corners[2]);
}

static bool overlap_from_above(TarnAabb a, TarnAabb b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.z < b.max.z && b.min.z < a.max.z;
}

static float height_at(const Facet *facet, TarnVec3 place) {
    const TarnVec3 *corners = facet->corners;
    float area = upward_area(corners[0], corners[1], corners[2]);
    float second = tarn_clamp(upward_area(corners[0], place, corners[2]) / area, 0, 1);
    float third = tarn_clamp(upward_area(corners[0], corners[1], place) / area, 0, 1);
    return corners[0].y + (corners[1].y - corners[0].y) * second + (corners[2].y - corners[0].y) * third;
}

// The part of `upper` that is over `lower`. Each of three cuts at most doubles the corners, even with rounding.
static uint32_t clip_facet(const Facet *upper, const Facet *lower, TarnVec3 polygon[24]) {
    uint32_t count = 3;
    __builtin_memcpy(polygon, upper->corners, sizeof(upper->corners));
    for (uint32_t edge = 0; edge < 3; edge++) {
        TarnVec3 kept[24];
        uint32_t kept_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            TarnVec3 next = polygon[(i + 1) % count];
            float here = upward_area(lower->corners[edge], lower->corners[(edge + 1) % 3], polygon[i]);
            float there = upward_area(lower->corners[edge], lower->corners[(edge + 1) % 3], next);
            if (here >= 0) {
                kept[kept_count++] = polygon[i];
            }
            if ((here >= 0) != (there >= 0)) {
                kept[kept_count++] = tarn_vec3_lerp(polygon[i], next, here / (here - there));
            }
        }
        count = kept_count;
        __builtin_memcpy(polygon, kept, count * sizeof(TarnVec3));
    }
    return count;
}

static void land_on(Faller *faller, const Facet *upper, const Facet *lower) {
    TarnVec3 polygon[24];
    uint32_t count = clip_facet(upper, lower, polygon);
    float area = 0;
    for (uint32_t i = 2; i < count; i++) {
        area += upward_area(polygon[0], polygon[i - 1], polygon[i]);
    }
    // A neighbour that only touches its side does not hold it up.
    float smaller = tarn_min(upward_area(upper->corners[0], upper->corners[1], upper->corners[2]),
                             upward_area(lower->corners[0], lower->corners[1], lower->corners[2]));
    if (area <= smaller * 1e-4f) {
        return;
    }
    // What is sunk up to its middle rises; a surface above that is a ceiling.
    float ceiling = tarn_aabb_center(faller->box).y + 1e-3f;
    for (uint32_t i = 0; i < count; i++) {
        float height = height_at(lower, polygon[i]);
        if (height <= ceiling) {
            faller->gap = tarn_min(faller->gap, polygon[i].y - height);
        }
    }
}

static void add_facets(Fall *fall, TarnEntity entity, bool upward_only, Facets *facets) {
    fall->triangles.positions.count = 0;
    fall->triangles.indices.count = 0;
    if (!tarn_entity_is_active(fall->world, entity) || !tarn_entity_triangles(fall->world, entity, &fall->triangles)) {
        return;
    }
    TarnMat4 matrix = tarn_placed_matrix(fall->world, entity);
    bool mirrored = tarn_mat4_determinant(&matrix) < 0;
    for (uint32_t i = 0; i + 2 < fall->triangles.indices.count; i += 3) {
        TarnVec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] =
                tarn_mat4_point(&matrix, fall->triangles.positions.items[fall->triangles.indices.items[i + k]]);
        }
        float area = upward_area(corners[0], corners[1], corners[2]);
        TarnVec3 normal =
            tarn_vec3_cross(tarn_vec3_subtract(corners[1], corners[0]), tarn_vec3_subtract(corners[2], corners[0]));
        if (fabsf(area) > tarn_vec3_length(normal) * 1e-3f && (!upward_only || (area > 0) != mirrored)) {
            tarn_array_push(facets, (Facet){{corners[0], corners[area > 0 ? 1 : 2], corners[area > 0 ? 2 : 1]}});
        }
    }
}

static void add_faller(Fall *fall, TarnEntity root, uint32_t most_facets) {
    Faller faller = {.entity = root, .box = TARN_AABB_EMPTY, .first_facet = fall->facets.count, .gap = INFINITY};
    TARN_EACH_IN_SUBTREE(entity, fall->world, root) {
        if (fall->facets.count - faller.first_facet <= most_facets) {
            add_facets(fall, entity, false, &fall->facets);
        }
    }
    faller.facet_count = fall->facets.count - faller.first_facet;
    faller.box = tarn_targets_bounds(fall->world, &root, 1);
    if (faller.facet_count == 0 || faller.facet_count > most_facets) {
        TarnVec3 margin = {1e-3f, 0, 1e-3f};
        faller.box = (TarnAabb){tarn_vec3_subtract(faller.box.min, margin), tarn_vec3_add(faller.box.max, margin)};
        TarnVec3 near = tarn_aabb_corner(faller.box, 0);
        TarnVec3 far = tarn_aabb_corner(faller.box, 5);
        fall->facets.count = faller.first_facet;
        tarn_array_push(&fall->facets, (Facet){{near, tarn_aabb_corner(faller.box, 4), far}});
        tarn_array_push(&fall->facets, (Facet){{near, far, tarn_aabb_corner(faller.box, 1)}});
        faller.facet_count = 2;
    }
    fall->area = tarn_aabb_union(fall->area, faller.box);
    tarn_array_push(&fall->fallers, faller);
}

static uint32_t cell_along(const Fall *fall, TarnVec3 place, uint32_t axis) {
    float low = tarn_vec3_part(fall->area.min, axis);
    float share = (tarn_vec3_part(place, axis) - low) / (tarn_vec3_part(fall->area.max, axis) - low);
    return (uint32_t)tarn_clamp(share * (float)fall->across, 0, (float)fall->across - 1);
}

static void build_grid(Fall *fall) {
    // Cells no smaller than the average faller, so that each is in a few of them.
    float spread = 0;
    for (uint32_t i = 0; i < fall->fallers.count; i++) {
        TarnAabb box = fall->fallers.items[i].box;
        spread += tarn_max((box.max.x - box.min.x) / (fall->area.max.x - fall->area.min.x),
                           (box.max.z - box.min.z) / (fall->area.max.z - fall->area.min.z));
    }
    float count = (float)fall->fallers.count;
    fall->across = (uint32_t)tarn_clamp(tarn_min(count / spread, sqrtf(count)), 1, MOST_CELLS_ACROSS);
    fall->cells = TARN_NEW_ARRAY(Indices, fall->across * fall->across);
    for (uint32_t i = 0; i < fall->fallers.count; i++) {
        TarnAabb box = fall->fallers.items[i].box;
        for (uint32_t z = cell_along(fall, box.min, 2); z <= cell_along(fall, box.max, 2); z++) {
            for (uint32_t x = cell_along(fall, box.min, 0); x <= cell_along(fall, box.max, 0); x++) {
                tarn_array_push(&fall->cells[z * fall->across + x], i);
            }
        }
    }
}

// Those that something inside the box could stop sooner than all that was seen so far.
static void find_fallers(Fall *fall, TarnAabb box) {
    fall->found.count = 0;
    fall->visit++;
    if (!overlap_from_above(box, fall->area)) {
        return;
    }
    for (uint32_t z = cell_along(fall, box.min, 2); z <= cell_along(fall, box.max, 2); z++) {
        for (uint32_t x = cell_along(fall, box.min, 0); x <= cell_along(fall, box.max, 0); x++) {
            const Indices *cell = &fall->cells[z * fall->across + x];
            for (uint32_t i = 0; i < cell->count; i++) {
                Faller *faller = &fall->fallers.items[cell->items[i]];
                if (faller->visit != fall->visit && overlap_from_above(box, faller->box) &&
                    box.min.y <= faller->box.max.y + 1e-3f && faller->box.min.y - box.max.y < faller->gap) {
                    tarn_array_push(&fall->found, cell->items[i]);
                }
                faller->visit = fall->visit;
            }
        }
    }
}

static void meet_surface(Fall *fall, const Facet *lower) {
    TarnAabb box = facet_box(lower);
    find_fallers(fall, box);
    for (uint32_t i = 0; i < fall->found.count; i++) {
        Faller *faller = &fall->fallers.items[fall->found.items[i]];
        for (uint32_t k = 0; k < faller->facet_count; k++) {
            const Facet *upper = &fall->facets.items[faller->first_facet + k];
            TarnAabb upper_box = facet_box(upper);
            if (overlap_from_above(upper_box, box) && upper_box.min.y - box.max.y < faller->gap) {
                land_on(faller, upper, lower);
            }
        }
    }
}

static void meet_scene(Fall *fall, TarnEditor *editor, const TarnEntityList *targets) {
    TarnSubtrees falling = tarn_subtrees(fall->world, targets->items, targets->count);
    Facets surface = {0};
    TARN_EACH_IN_SCENE(entity, fall->world) {
        if (tarn_subtrees_hold(&falling, entity)) {
            continue;
        }
        find_fallers(fall, tarn_entity_bounds(fall->world, entity));
        if (fall->found.count == 0 || tarn_editor_is_hidden(editor, entity)) {
            continue;
        }
        surface.count = 0;
        add_facets(fall, entity, true, &surface);
        for (uint32_t i = 0; i < surface.count; i++) {
            meet_surface(fall, &surface.items[i]);
        }
    }
    tarn_array_free(&surface);
    tarn_subtrees_free(&falling);
}

static bool lower_entity(TarnWorld *world, const Faller *faller) {
    const TarnTransform *old = tarn_get(world, faller->entity, TarnTransform);
    TarnMat4 parent = tarn_placed_matrix(world, tarn_entity_parent(world, faller->entity));
    TarnMat4 inverse;
    if (!old || !isfinite(faller->gap) || !tarn_mat4_invert(&parent, &inverse)) {
        return false;
    }
    if (fabsf(faller->gap) > 1e-5f) {
        TarnTransform transform = *old;
        transform.position = tarn_tidy_sum(old->position, tarn_mat4_direction(&inverse, tarn_vec3(0, -faller->gap, 0)));
        tarn_component_set(world, faller->entity, TARN_ID(TarnTransform), &transform);
    }
    return true;
}

static bool drop(TarnCall *call) {
    TarnEntityList targets;
    if (!tarn_call_targets(call, &targets)) {
        return false;
    }
    Fall fall = {.world = call->world, .area = TARN_AABB_EMPTY};
    for (uint32_t i = 0; i < targets.count; i++) {
        uint32_t share = MOST_FACETS / targets.count;
        add_faller(&fall, targets.items[i], share < MOST_FACETS_EACH ? share : MOST_FACETS_EACH);
    }
    build_grid(&fall);
    meet_scene(&fall, call->editor, &targets);
    uint32_t landed = 0;
    for (uint32_t i = 0; i < fall.fallers.count; i++) {
        landed += lower_entity(call->world, &fall.fallers.items[i]);
    }
    tarn_json_write_integer(call->result, "landed", landed);

    for (uint32_t i = 0; i < fall.across * fall.across; i++) {
        tarn_array_free(&fall.cells[i]);
    }
    tarn_free(fall.cells);
    tarn_array_free(&fall.found);
    tarn_array_free(&fall.fallers);
    tarn_array_free(&fall.facets);
    tarn_triangles_free(&fall.triangles);
    tarn_array_free(&targets);
    return true;
}

TARN_COMMAND(drop, .name = "transform.drop", .title = "Drop to Surface",
             .help = "Lowers each entity until it rests on what is drawn below it, or lifts one that is sunk up to its "
                     "middle. One with nothing below stays. Returns how many \"landed\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_PARAMETER("entities", ENTITIES, "By default the selection, without what is locked.")});
