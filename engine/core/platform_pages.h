// Memory on large pages. They take a 512th of the page faults, and a loop over many arrays no longer waits for the
// processor to translate addresses. A system without them gives ordinary pages.
#pragma once

#include <tarn/base.h>

// Asks for them under a block from malloc, if it is large enough.
void tarn_pages_advise(void *block, size_t size);
// Like tarn_reallocate, for an array whose owner knows its size. Once it is large, growing copies nothing. A size of 0
// frees it, and no other function may.
void *tarn_pages_resize(void *block, size_t old_size, size_t size);
