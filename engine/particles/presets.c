// Effects to start from.
#include "particles/effect.h"

#define JSON(...) #__VA_ARGS__

const char *const tarn_effect_preset_names[] = {"plain", "fire", "smoke", "sparks", "rain", "explosion", NULL};

// clang-format off
const char *const tarn_effect_presets[] = {
    JSON({"emitters": [{"name": "Particles", "spread": 0.3}]}),
    JSON({"emitters": [
        {"name": "Smoke", "prewarm": true, "rate": 9, "shape": "circle", "radius": 0.15, "offset": [0, 0.8, 0],
         "spread": 0.2, "lifetime": [1.8, 2.6], "speed": [0.6, 0.9], "noise": 0.4, "size": [0.8, 1.1],
         "size_over_life": {"keys": [{"time": 0, "value": 0.5}, {"time": 1, "value": 1.4}]},
         "rotation": [-3.14, 3.14], "spin": [-0.6, 0.6], "color": [0.08, 0.075, 0.07, 0.45],
         "color_over_life": {"stops": [{"time": 0, "color": [1, 1, 1, 0]}, {"time": 0.25}, {"time": 1, "color": [1, 1, 1, 0]}]},
         "lit": true, "softness": 0.4, "sprite": "puff"},
        {"name": "Flames", "prewarm": true, "rate": 90, "shape": "circle", "radius": 0.22, "offset": [0, 0.15, 0],
         "spread": 0.1, "lifetime": [0.55, 0.95], "speed": [0.3, 0.7], "gravity": [0, 2.8, 0], "noise": 2.2,
         "noise_size": 0.5, "noise_speed": 1.5, "size": [0.45, 0.7],
         "size_over_life": {"keys": [{"time": 0, "value": 0.7}, {"time": 0.2}, {"time": 1, "value": 0.2}]},
         "rotation": [-3.14, 3.14], "spin": [-2, 2],
         "color_over_life": {"stops": [{"time": 0, "color": [1, 0.5, 0.1, 0]}, {"time": 0.12, "color": [1, 0.36, 0.04, 0.8]},
                                       {"time": 0.5, "color": [0.9, 0.13, 0.01, 0.7]}, {"time": 1, "color": [0.3, 0.02, 0, 0]}]},
         "intensity": 1.4, "softness": 0.4, "sprite": "puff"},
        {"name": "Core", "prewarm": true, "rate": 40, "shape": "circle", "radius": 0.14, "offset": [0, 0.15, 0],
         "lifetime": [0.4, 0.65], "speed": [0.3, 0.6], "gravity": [0, 1.8, 0], "noise": 1.6, "noise_size": 0.5,
         "noise_speed": 1.5, "size": [0.3, 0.5],
         "size_over_life": {"keys": [{"time": 0.2}, {"time": 1, "value": 0.2}]}, "rotation": [-3.14, 3.14],
         "color": [1, 0.6, 0.12, 0.6],
         "color_over_life": {"stops": [{"time": 0, "color": [1, 1, 1, 0]}, {"time": 0.2}, {"time": 1, "color": [1, 0.5, 0, 0]}]},
         "intensity": 1.5, "blend": "additive", "sprite": "puff"},
        {"name": "Embers", "prewarm": true, "rate": 12, "shape": "circle", "radius": 0.25, "offset": [0, 0.3, 0],
         "spread": 0.4, "lifetime": [1, 2], "speed": [0.8, 1.6], "drag": 0.4, "noise": 3, "noise_size": 0.6,
         "size": [0.025, 0.05], "size_over_life": {"keys": [{"time": 0.6}, {"time": 1, "value": 0}]},
         "color": [1, 0.3, 0.04, 1], "intensity": 8, "blend": "additive", "facing": "velocity", "stretch": 0.03}]}),
    JSON({"emitters": [
        {"name": "Smoke", "prewarm": true, "rate": 16, "shape": "circle", "radius": 0.15, "spread": 0.25,
         "lifetime": [3, 4.5], "speed": [0.8, 1.2], "gravity": [0.08, 0.15, 0], "drag": 0.5, "noise": 0.3,
         "noise_size": 1.5, "noise_speed": 0.2, "size": [1.2, 1.8],
         "size_over_life": {"keys": [{"time": 0, "value": 0.25, "next": "smooth", "slope_out": 1.5}, {"time": 1, "value": 1.1}]},
         "rotation": [-3.14, 3.14], "spin": [-0.4, 0.4], "color": [0.5, 0.5, 0.52, 0.6], "color_variant": [0.45, 0.45, 0.45, 1],
         "color_over_life": {"stops": [{"time": 0, "color": [0.5, 0.5, 0.5, 0]}, {"time": 0.08, "color": [0.6, 0.6, 0.6, 1]},
                                       {"time": 1, "color": [1, 1, 1, 0]}]},
         "lit": true, "softness": 0.4, "sprite": "puff"}]}),
    JSON({"emitters": [
        {"name": "Sparks", "rate": 160, "spread": 0.55, "lifetime": [0.5, 1.1], "speed": [3, 6.5], "gravity": [0, -9.81, 0],
         "drag": 0.6, "size": [0.025, 0.045],
         "color_over_life": {"stops": [{"time": 0, "color": [1, 0.7, 0.3, 1]}, {"time": 0.5, "color": [1, 0.25, 0.03, 1]},
                                       {"time": 1, "color": [0.6, 0.04, 0, 0]}]},
         "intensity": 7, "blend": "additive", "softness": 0.02, "facing": "velocity", "stretch": 0.05}]}),
    JSON({"emitters": [
        {"name": "Drops", "prewarm": true, "rate": 2500, "shape": "box", "box": [16, 0.5, 16], "offset": [0, 10, 0],
         "spread": 0.03, "lifetime": [1.1, 1.1], "speed": [-12, -9], "gravity": [1, 0, 0], "size": [0.012, 0.02],
         "color": [0.75, 0.82, 0.95, 0.6], "lit": true, "facing": "velocity", "stretch": 0.035},
        {"name": "Ripples", "prewarm": true, "rate": 400, "shape": "box", "box": [16, 0, 16], "offset": [0, 0.01, 0],
         "lifetime": [0.3, 0.5], "speed": [0, 0], "size": [0.15, 0.3],
         "size_over_life": {"keys": [{"time": 0, "value": 0.2}, {"time": 1}]}, "color": [0.75, 0.82, 0.95, 0.6],
         "color_over_life": {"stops": [{"time": 0}, {"time": 1, "color": [1, 1, 1, 0]}]},
         "lit": true, "softness": 0, "facing": "flat", "sprite": "ring"}]}),
    JSON({"emitters": [
        {"name": "Smoke", "loop": false, "rate": 0, "bursts": [{"time": 0.05, "count": 26}], "shape": "sphere", "radius": 0.4,
         "lifetime": [1.4, 2.4], "speed": [1.5, 4], "gravity": [0, 1.2, 0], "drag": 3, "size": [1.4, 2.2],
         "size_over_life": {"keys": [{"time": 0, "value": 0.5}, {"time": 1, "value": 1.2}]},
         "rotation": [-3.14, 3.14], "spin": [-0.7, 0.7], "color": [0.09, 0.08, 0.075, 0.8],
         "color_over_life": {"stops": [{"time": 0, "color": [1, 1, 1, 0]}, {"time": 0.1}, {"time": 1, "color": [1, 1, 1, 0]}]},
         "lit": true, "softness": 1.2, "sprite": "puff"},
        {"name": "Fireball", "loop": false, "rate": 0, "bursts": [{"count": 36}], "shape": "sphere", "radius": 0.25,
         "lifetime": [0.45, 0.8], "speed": [1.5, 5.5], "gravity": [0, 2, 0], "drag": 5, "size": [0.9, 1.5],
         "size_over_life": {"keys": [{"time": 0, "value": 0.4}, {"time": 0.3}]}, "rotation": [-3.14, 3.14], "spin": [-2, 2],
         "color_over_life": {"stops": [{"time": 0, "color": [1, 0.8, 0.4, 1]}, {"time": 0.3, "color": [0.8, 0.25, 0.02, 1]},
                                       {"time": 0.7, "color": [0.25, 0.025, 0, 0.7]}, {"time": 1, "color": [0.02, 0, 0, 0]}]},
         "color_variant": [0.35, 0.2, 0.1, 1], "intensity": 2.2, "softness": 1.2, "sprite": "puff"},
        {"name": "Sparks", "loop": false, "rate": 0, "bursts": [{"count": 90}], "shape": "sphere", "radius": 0.2,
         "lifetime": [0.5, 1.2], "speed": [5, 12], "gravity": [0, -9.81, 0], "drag": 1.5, "size": [0.03, 0.06],
         "color_over_life": {"stops": [{"time": 0, "color": [1, 0.7, 0.3, 1]}, {"time": 1, "color": [0.8, 0.08, 0, 0]}]},
         "intensity": 7, "blend": "additive", "softness": 0.02, "facing": "velocity", "stretch": 0.04},
        {"name": "Flash", "loop": false, "rate": 0, "bursts": [{"count": 1}], "lifetime": [0.12, 0.12], "speed": [0, 0],
         "size": [5, 5], "color_over_life": {"stops": [{"time": 0, "color": [1, 0.7, 0.35, 1]}, {"time": 1, "color": [1, 0.4, 0.1, 0]}]},
         "intensity": 3, "blend": "additive", "softness": 2}]}),
};
// clang-format on
