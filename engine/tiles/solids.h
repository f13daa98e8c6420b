// What is solid in a chunk.
#pragma once

#include "tiles/follower.h"

// Both are about the chunk that the follower has just resolved. The digest is 0 if nothing there is solid.
int64_t tarn_solids_digest(const TarnTileFollower *follower);
// Boxes that fill their cells from side to side are merged, so that a floor has no seams.
void tarn_solids_list(const TarnTileFollower *follower, TarnCell origin, TarnCompoundItems *items);
