// A playing world for the game "Quest", with the scratch folder as its own.
#pragma once

#include "game/start.h"
#include "support/test.h"

#include <tarn/tarn.h>

TarnWorld *start_quest(void);
// Of one of its player's files.
const char *quest_file(const char *name);
