// The clock decides where checkpoints fall. That changes how long a seek takes, and never what it gives.
#include "runtime/checkpoints.h"

#include "core/platform.h"
#include "ecs/checkpoint.h"

#define MOST_MOMENTS_BETWEEN 60
#define MOST_SECONDS_BETWEEN 0.04
// Taking them may cost this share of the simulation's time.
#define LARGEST_SHARE 0.1
// Gaps widen with the distance from the present, counted in this many moments.
#define NEAR_MOMENTS 3600.0

static uint32_t count_up_to(const TarnCheckpoints *checkpoints, uint32_t position) {
    uint32_t low = 0;
    for (uint32_t high = checkpoints->kept.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (checkpoints->kept.items[middle].position <= position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const TarnCheckpoint *tarn_checkpoints_find(const TarnCheckpoints *checkpoints, uint32_t position) {
    uint32_t count = count_up_to(checkpoints, position);
    return count > 0 ? &checkpoints->kept.items[count - 1] : NULL;
}

static void drop(TarnCheckpoints *checkpoints, uint32_t index) {
    checkpoints->memory -= checkpoints->kept.items[index].bytes.capacity;
    tarn_buffer_free(&checkpoints->kept.items[index].bytes);
    tarn_array_remove(&checkpoints->kept, index);
}

// The one whose loss leaves the narrowest gap. The first goes last.
static uint32_t least_missed(const TarnCheckpoints *checkpoints, uint32_t present) {
    const TarnCheckpoint *kept = checkpoints->kept.items;
    uint32_t chosen = checkpoints->kept.count - 1;
    double least = INFINITY;
    for (uint32_t i = 1; i + 1 < checkpoints->kept.count; i++) {
        double distance = fabs((double)kept[i].position - present);
        double gap = (kept[i + 1].position - kept[i - 1].position) / sqrt(1 + distance / NEAR_MOMENTS);
        if (gap < least) {
            least = gap;
            chosen = i;
        }
    }
    return chosen;
}

static void start_gap(TarnCheckpoints *checkpoints) {
    checkpoints->moments = 0;
    checkpoints->seconds = 0;
}

void tarn_checkpoints_take(TarnCheckpoints *checkpoints, TarnWorld *world, uint32_t position) {
    const TarnCheckpoint *before = tarn_checkpoints_find(checkpoints, position);
    start_gap(checkpoints);
    if (checkpoints->budget == 0 || (before && before->position == position)) {
        return;
    }
    double began = tarn_seconds();
    TarnBuffer bytes = {0};
    tarn_buffer_reserve(&bytes, before ? before->bytes.size + before->bytes.size / 8 : 0);
    tarn_world_save(world, &bytes);
    bytes.capacity = bytes.size + 1;
    bytes.data = tarn_reallocate(bytes.data, bytes.capacity);
    uint32_t index = count_up_to(checkpoints, position);
    tarn_array_insert(&checkpoints->kept, index, (TarnCheckpoint){position, bytes});
    checkpoints->memory += bytes.capacity;
    if (bytes.capacity > checkpoints->budget) {
        drop(checkpoints, index);
    }
    while (checkpoints->memory > checkpoints->budget) {
        drop(checkpoints, least_missed(checkpoints, position));
    }
    // The lesser of two, so that one hiccup of the machine does not open a wide gap.
    double cost = tarn_seconds() - began;
    checkpoints->cost = checkpoints->cost > 0 ? fmin(cost, 2 * checkpoints->cost) : fmin(cost, MOST_SECONDS_BETWEEN);
}

void tarn_checkpoints_pass(TarnCheckpoints *checkpoints, TarnWorld *world, uint32_t position, double seconds) {
    const TarnCheckpoint *before = tarn_checkpoints_find(checkpoints, position);
    checkpoints->moments++;
    checkpoints->seconds += seconds;
    bool is_due = (checkpoints->moments >= MOST_MOMENTS_BETWEEN || checkpoints->seconds >= MOST_SECONDS_BETWEEN) &&
                  checkpoints->seconds * LARGEST_SHARE >= checkpoints->cost;
    if (is_due || (before && before->position == position)) {
        tarn_checkpoints_take(checkpoints, world, position);
    }
}

bool tarn_checkpoints_restore(TarnCheckpoints *checkpoints, const TarnCheckpoint *checkpoint, TarnWorld *world,
                              TarnError *error) {
    start_gap(checkpoints);
    return tarn_world_restore(world, checkpoint->bytes.data, checkpoint->bytes.size, error);
}

void tarn_checkpoints_drop_from(TarnCheckpoints *checkpoints, uint32_t position) {
    while (checkpoints->kept.count > 0 && checkpoints->kept.items[checkpoints->kept.count - 1].position >= position) {
        drop(checkpoints, checkpoints->kept.count - 1);
    }
    if (checkpoints->kept.count == 0) {
        tarn_array_free(&checkpoints->kept);
    }
}
