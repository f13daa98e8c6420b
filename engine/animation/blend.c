// The weights of a blend's clips, by gradient bands: each clip's influence falls to nothing on the way to every other.
// On a line that is plain interpolation between the two neighbours.
#include "animation/controller.h"

void tarn_blend_weights(const TarnAnimatorState *state, TarnVec2 at, float weights[TARN_MAX_MOTIONS]) {
    const TarnBlendMotion *motions = state->blend.items;
    float y_counts = tarn_string_get(state->y_parameter)[0] ? 1 : 0;
    float total = 0;
    for (uint32_t i = 0; i < state->blend.count; i++) {
        TarnVec2 offset = {at.x - motions[i].x, at.y - motions[i].y};
        weights[i] = 1;
        for (uint32_t j = 0; j < state->blend.count; j++) {
            TarnVec2 way = {motions[j].x - motions[i].x, (motions[j].y - motions[i].y) * y_counts};
            float square = way.x * way.x + way.y * way.y;
            if (square > 0) {
                weights[i] = tarn_clamp(1 - (offset.x * way.x + offset.y * way.y) / square, 0, weights[i]);
            }
        }
        total += weights[i];
    }
    for (uint32_t i = 0; i < state->blend.count; i++) {
        weights[i] = total > 0 ? weights[i] / total : 1 / (float)state->blend.count;
    }
}
