// What running a game's scripts needs of the operating system.
#pragma once

#include <tarn/base.h>

// Zeroed address space that costs memory only where it is written. `alignment` is a power of two. NULL on failure.
void *tarn_address_space_reserve(size_t size, size_t alignment);
// The same at one address; false if anything is there.
bool tarn_address_space_reserve_at(void *address, size_t size);
void tarn_address_space_release(void *address, size_t size);

// Interrupts the calling thread each time that it has used `seconds` of processor time, and calls `tick` there, as a
// signal handler. `tick` may leave by longjmp. For one thread of the program.
void tarn_watchdog_start(double seconds, void (*tick)(void));
void tarn_watchdog_stop(void);
