// tarn_allocate ends the program when memory runs out, so code that is about to need much for a file asks first.
#pragma once

#include <tarn/base.h>

// Whether the system would grant this much now, with some to spare. Small amounts are taken for granted.
bool tarn_memory_has_room(size_t size);
// The same, with an error that says how much `subject` needs.
bool tarn_memory_check_room(size_t size, const char *subject, TarnError *error);
