// Counts over the C heap of the whole process, so that libraries' allocations show too. Lua has a heap of its own.
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t heap_allocations(void);
size_t heap_bytes_in_use(void);
