#include "render/stage/ranges.h"

#include "core/memory.h"

TarnRange tarn_ranges_take(TarnRanges *ranges, uint32_t count) {
    for (uint32_t i = ranges->gaps.count; count > 0 && i-- > 0;) {
        TarnRange *gap = &ranges->gaps.items[i];
        if (gap->count >= count) {
            gap->count -= count;
            TarnRange taken = {gap->first + gap->count, count};
            if (gap->count == 0) {
                tarn_array_remove(&ranges->gaps, i);
            }
            return taken;
        }
    }
    TARN_REQUIRE(count <= UINT32_MAX - ranges->end);
    ranges->end += count;
    return (TarnRange){ranges->end - count, count};
}

void tarn_ranges_return(TarnRanges *ranges, TarnRange range) {
    if (range.count == 0) {
        return;
    }
    uint32_t at = 0;
    for (uint32_t end = ranges->gaps.count; at < end;) {
        uint32_t middle = (at + end) / 2;
        if (ranges->gaps.items[middle].first < range.first) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    if (at < ranges->gaps.count && ranges->gaps.items[at].first == range.first + range.count) {
        range.count += ranges->gaps.items[at].count;
        tarn_array_remove(&ranges->gaps, at);
    }
    if (at > 0 && ranges->gaps.items[at - 1].first + ranges->gaps.items[at - 1].count == range.first) {
        at--;
        range = (TarnRange){ranges->gaps.items[at].first, ranges->gaps.items[at].count + range.count};
        tarn_array_remove(&ranges->gaps, at);
    }
    if (range.first + range.count == ranges->end) {
        ranges->end = range.first;
    } else {
        tarn_array_insert(&ranges->gaps, at, range);
    }
}

void tarn_ranges_free(TarnRanges *ranges) {
    tarn_array_free(&ranges->gaps);
    ranges->end = 0;
}
