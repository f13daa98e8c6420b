// Where a caret moves to, for the toolkit's fields and the game's. Offsets are bytes.
#pragma once

#include "render/font.h"

uint32_t tarn_word_before(const char *text, uint32_t offset);
uint32_t tarn_word_after(const char *text, uint32_t offset);
uint32_t tarn_caret_stop(const TarnTextLayout *layout, uint32_t offset, bool forwards);
