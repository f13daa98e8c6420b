// Boxes on a floor, in Jolt called directly.
#pragma once

typedef struct PeerWorld PeerWorld;

// `positions` has three numbers for each box. Tarn must have made a body before, which starts Jolt.
PeerWorld *peer_create(const float *positions, int box_count, int thread_count);
void peer_step(PeerWorld *peer);
float peer_height(PeerWorld *peer, int box);
void peer_destroy(PeerWorld *peer);
