#include "grid.h"

#include <string.h>

// Cells are a metre wide, and centred on the origin. Those at the edge take all that lies beyond it.
#define CELLS_ACROSS 64

struct Grid {
    uint32_t first[CELLS_ACROSS][CELLS_ACROSS]; // of each cell's occupants, counted from 1
    TARN_ARRAY(Occupant) occupants;
};

// A list that is in the field table belongs to the engine, which frees it, and copies it for rewinding.
static const TarnStruct occupant_type = {.name = "Occupant", .size = sizeof(Occupant)};
static const TarnField fields[] = {
    TARN_STRUCT_FIELD(Grid, occupants, &occupant_type, "Of all cells.", .list = true),
    {0},
};
TARN_COMPONENT(Grid, "SwarmGrid", .type.fields = fields, .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);

static void clear_grid(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    Grid *grid = tarn_singleton(world, Grid);
    memset(grid->first, 0, sizeof grid->first);
    grid->occupants.count = 0;
}

TARN_SYSTEM(clear_grid, .phase = TARN_PHASE_PRE_FIXED, .run = clear_grid);

const Grid *grid_of(const TarnWorld *world) {
    return tarn_get(world, tarn_world_entity(world), Grid);
}

static int32_t cell_at(float metres) {
    return (int32_t)tarn_clamp(metres + CELLS_ACROSS / 2.0f, 0, CELLS_ACROSS - 1);
}

static Cells cells_under(Circle circle) {
    return (Cells){cell_at(circle.center.x - circle.radius), cell_at(circle.center.x + circle.radius),
                   cell_at(circle.center.z - circle.radius), cell_at(circle.center.z + circle.radius)};
}

void grid_add(TarnWorld *world, Circle circle, TarnEntity enemy) {
    Grid *grid = tarn_singleton(world, Grid);
    Cells cells = cells_under(circle);
    for (int32_t row = cells.top; row <= cells.bottom; row++) {
        for (int32_t column = cells.left; column <= cells.right; column++) {
            uint32_t *first = &grid->first[row][column];
            tarn_array_push(&grid->occupants,
                            (Occupant){circle, enemy, *first, column == cells.left, row == cells.top});
            *first = grid->occupants.count;
        }
    }
}

GridSearch grid_search(const Grid *grid, Circle circle) {
    Cells cells = cells_under(circle);
    return (GridSearch){.grid = grid, .circle = circle, .cells = cells, .column = cells.left - 1, .row = cells.top};
}

static bool overlap(Circle a, Circle b) {
    TarnVec3 between = tarn_vec3_subtract(a.center, b.center);
    return tarn_vec3_dot(between, between) < (a.radius + b.radius) * (a.radius + b.radius);
}

bool grid_next(GridSearch *search) {
    for (;;) {
        while (search->next != 0) {
            const Occupant *occupant = &search->grid->occupants.items[search->next - 1];
            search->next = occupant->next;
            // Of the cells that the two share, only the top left one counts.
            bool counts = (occupant->is_leftmost || search->column == search->cells.left) &&
                          (occupant->is_topmost || search->row == search->cells.top);
            if (counts && overlap(occupant->circle, search->circle)) {
                search->found = occupant;
                return true;
            }
        }
        if (++search->column > search->cells.right) {
            search->column = search->cells.left;
            if (++search->row > search->cells.bottom) {
                return false;
            }
        }
        search->next = search->grid->first[search->row][search->column];
    }
}
