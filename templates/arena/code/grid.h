// Answers "what is near here?" for thousands of enemies, none of which has a physics body. It is filled anew before
// each fixed step, and only read during the step.
#pragma once

#include "common.h"

typedef struct Circle {
    TarnVec3 center;
    float radius;
} Circle;

// A range of cells, with both ends.
typedef struct Cells {
    int32_t left, right, top, bottom;
} Cells;

// Something in one cell. What spans several has one of these in each.
typedef struct Occupant {
    Circle circle;
    TarnEntity enemy; // null for a pillar
    uint32_t next;    // in the same cell, counted from 1
    bool is_leftmost;
    bool is_topmost;
} Occupant;

typedef struct Grid Grid;

typedef struct GridSearch {
    const Occupant *found;

    const Grid *grid;
    Circle circle;
    Cells cells;
    int32_t column, row;
    uint32_t next;
} GridSearch;

const Grid *grid_of(const TarnWorld *world);
void grid_add(TarnWorld *world, Circle circle, TarnEntity enemy);

// Finds all that overlaps a circle, once each:
// for (GridSearch search = grid_search(grid, circle); grid_next(&search);) { ... search.found ... }
GridSearch grid_search(const Grid *grid, Circle circle);
bool grid_next(GridSearch *search);
