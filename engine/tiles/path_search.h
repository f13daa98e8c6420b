// A* on a flat grid with no bounds. Costs are whole numbers and ties break one way, so a path is the same everywhere.
#pragma once

#include <tarn/base.h>

typedef struct TarnGridPoint {
    int32_t x, z;
} TarnGridPoint;

// North, east, south and west, and then the diagonal that follows each of those.
extern const TarnGridPoint tarn_grid_steps[8];

static inline TarnGridPoint tarn_grid_step(TarnGridPoint point, uint32_t heading) {
    return (TarnGridPoint){point.x + tarn_grid_steps[heading].x, point.z + tarn_grid_steps[heading].z};
}

static inline bool tarn_grid_point_equal(TarnGridPoint a, TarnGridPoint b) {
    return a.x == b.x && a.z == b.z;
}

typedef struct TarnGridQuery {
    TarnGridPoint from, to;
    // Of entering a cell, from 1 up; 0 if it is blocked. Asked once for each cell, and never for `from`.
    uint8_t (*cost)(const struct TarnGridQuery *query, TarnGridPoint point);
    bool diagonal; // never across the corner of a blocked cell
    uint8_t turn_cost;
    uint32_t max_cells; // gives up after walking that many; 0 for no limit
} TarnGridQuery;

// Keeps its memory from one search to the next. All zero is ready.
typedef struct TarnGridSearch {
    struct TarnGridNode *nodes; // a hash table, of which only those with this `stamp` are in use
    uint32_t capacity;
    uint32_t count;
    uint32_t stamp;
    TARN_ARRAY(struct TarnGridLead) leads; // a heap
    TARN_ARRAY(TarnGridPoint) path;        // the result, with both ends
} TarnGridSearch;

// To give `cost` a context, make the query the first member of a struct.
bool tarn_grid_search(TarnGridSearch *search, const TarnGridQuery *query);
void tarn_grid_search_free(TarnGridSearch *search);
