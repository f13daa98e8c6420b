// Hands out ranges of an array that grows at its end.
#pragma once

#include <tarn/base.h>

typedef struct TarnRange {
    uint32_t first;
    uint32_t count;
} TarnRange;

// All zero is empty.
typedef struct TarnRanges {
    TARN_ARRAY(TarnRange) gaps; // in order, and never touching each other or the end
    uint32_t end;
} TarnRanges;

TarnRange tarn_ranges_take(TarnRanges *ranges, uint32_t count);
void tarn_ranges_return(TarnRanges *ranges, TarnRange range);
void tarn_ranges_free(TarnRanges *ranges);
