#pragma once

#include <stddef.h>

// For code that runs in each frame, in place of qsort, which allocates at each call. It keeps equal items in order.
void tarn_sort(void *items, size_t count, size_t size, int (*compare)(const void *first, const void *second));
