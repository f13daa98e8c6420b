#include "tiles/path_search.h"

#include <stdlib.h>

#define STRAIGHT 10u
#define DIAGONAL 14u
#define NO_HEADING 8

const TarnGridPoint tarn_grid_steps[8] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

typedef struct TarnGridNode {
    TarnGridPoint point;
    uint32_t stamp;
    uint32_t spent;
    uint8_t cost;
    uint8_t heading; // by which it was entered
    bool closed;
} Node;

typedef struct TarnGridLead {
    uint64_t rank; // the whole estimate, and then the part of it that is still ahead
    TarnGridPoint point;
} Lead;

static Node *slot_for(const TarnGridSearch *search, TarnGridPoint point) {
    uint64_t key = ((uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.z) * 0x9e3779b97f4a7c15u;
    for (uint32_t index = (uint32_t)(key >> (64 - __builtin_ctz(search->capacity)));; index++) {
        Node *node = &search->nodes[index & (search->capacity - 1)];
        if (node->stamp != search->stamp || tarn_grid_point_equal(node->point, point)) {
            return node;
        }
    }
}

// For a cell and its neighbours, so that no node moves while they are in hand.
static void make_room(TarnGridSearch *search) {
    if ((search->count + 9) * 2 <= search->capacity) {
        return;
    }
    Node *old = search->nodes;
    uint32_t old_capacity = search->capacity;
    search->capacity = old_capacity ? old_capacity * 2 : 1024;
    search->nodes = TARN_NEW_ARRAY(Node, search->capacity);
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (old[i].stamp == search->stamp) {
            *slot_for(search, old[i].point) = old[i];
        }
    }
    tarn_free(old);
}

static Node *node_at(TarnGridSearch *search, const TarnGridQuery *query, TarnGridPoint point) {
    Node *node = slot_for(search, point);
    if (node->stamp != search->stamp) {
        uint8_t cost = tarn_grid_point_equal(point, query->from) ? 1 : query->cost(query, point);
        *node = (Node){point, search->stamp, UINT32_MAX, cost, NO_HEADING, false};
        search->count++;
    }
    return node;
}

static void push_lead(TarnGridSearch *search, const TarnGridQuery *query, const Node *node) {
    uint32_t across = (uint32_t)abs(node->point.x - query->to.x);
    uint32_t along = (uint32_t)abs(node->point.z - query->to.z);
    uint32_t diagonals = query->diagonal ? (across < along ? across : along) : 0;
    uint32_t ahead = (across + along - 2 * diagonals) * STRAIGHT + diagonals * DIAGONAL;
    Lead lead = {((uint64_t)node->spent + ahead) << 32 | ahead, node->point};
    tarn_array_push(&search->leads, lead);
    Lead *leads = search->leads.items;
    uint32_t index = search->leads.count - 1;
    for (; index > 0 && leads[(index - 1) / 2].rank > lead.rank; index = (index - 1) / 2) {
        leads[index] = leads[(index - 1) / 2];
    }
    leads[index] = lead;
}

static TarnGridPoint pop_lead(TarnGridSearch *search) {
    Lead *leads = search->leads.items;
    TarnGridPoint best = leads[0].point;
    uint32_t count = --search->leads.count;
    Lead last = leads[count];
    uint32_t index = 0;
    for (uint32_t child = 1; child < count; child = 2 * index + 1) {
        child += child + 1 < count && leads[child + 1].rank < leads[child].rank;
        if (leads[child].rank >= last.rank) {
            break;
        }
        leads[index] = leads[child];
        index = child;
    }
    leads[index] = last;
    return best;
}

static void expand(TarnGridSearch *search, const TarnGridQuery *query, const Node *node) {
    bool open[4] = {0};
    for (uint32_t heading = 0; heading < (query->diagonal ? 8 : 4); heading++) {
        if (heading >= 4 && !(open[heading - 4] && open[(heading - 3) % 4])) {
            continue;
        }
        Node *next = node_at(search, query, tarn_grid_step(node->point, heading));
        if (heading < 4) {
            open[heading] = next->cost > 0;
        }
        bool turns = node->heading != NO_HEADING && node->heading != heading;
        uint32_t spent =
            node->spent + next->cost * (heading < 4 ? STRAIGHT : DIAGONAL) + (turns ? query->turn_cost * STRAIGHT : 0);
        if (next->cost && !next->closed && spent < next->spent) {
            next->spent = spent;
            next->heading = (uint8_t)heading;
            push_lead(search, query, next);
        }
    }
}

static void trace_back(TarnGridSearch *search, const Node *node) {
    tarn_array_push(&search->path, node->point);
    while (node->heading != NO_HEADING) {
        TarnGridPoint step = tarn_grid_steps[node->heading];
        node = slot_for(search, (TarnGridPoint){node->point.x - step.x, node->point.z - step.z});
        tarn_array_push(&search->path, node->point);
    }
    TarnGridPoint *points = search->path.items;
    for (uint32_t low = 0, high = search->path.count - 1; low < high; low++, high--) {
        TarnGridPoint kept = points[low];
        points[low] = points[high];
        points[high] = kept;
    }
}

bool tarn_grid_search(TarnGridSearch *search, const TarnGridQuery *query) {
    if (search->stamp == UINT32_MAX) {
        tarn_grid_search_free(search);
    }
    search->stamp++;
    search->count = search->leads.count = search->path.count = 0;
    make_room(search);
    Node *first = node_at(search, query, query->from);
    first->spent = 0;
    if (!node_at(search, query, query->to)->cost) {
        return false;
    }
    push_lead(search, query, first);
    for (uint32_t walked = 0; search->leads.count > 0 && (!query->max_cells || walked < query->max_cells);) {
        make_room(search);
        Node *node = slot_for(search, pop_lead(search));
        if (tarn_grid_point_equal(node->point, query->to)) {
            trace_back(search, node);
            return true;
        }
        if (!node->closed) {
            node->closed = true;
            walked++;
            expand(search, query, node);
        }
    }
    return false;
}

void tarn_grid_search_free(TarnGridSearch *search) {
    tarn_free(search->nodes);
    tarn_array_free(&search->leads);
    tarn_array_free(&search->path);
    *search = (TarnGridSearch){0};
}
