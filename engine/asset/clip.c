#include "asset/clip.h"

#include "core/lanes.h"
#include "ecs/terse.h"

#include <string.h>

// The last key at or before `time`, or the first.
static uint32_t find_key(const TarnChannel *channel, float time) {
    const float *times = channel->times;
    uint32_t low = 0;
    uint32_t high = channel->key_count;
    // Most clips have evenly spaced keys.
    float guess = (time - times[0]) / (times[high - 1] - times[0]) * (float)(high - 1);
    uint32_t key = guess > 0 && guess < (float)(high - 1) ? (uint32_t)guess : 0;
    if (key + 1 < high && times[key] <= time && time < times[key + 1]) {
        return key;
    }
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static const float *key_value(const TarnChannel *channel, uint32_t key) {
    size_t position = channel->interpolation == TARN_INTERPOLATION_CUBIC ? (size_t)key * 3 + 1 : key;
    return channel->values + position * channel->width;
}

static inline TarnLanes load_rotation(const float *value) {
    return tarn_lanes_quat_normalize(tarn_lanes_load(value));
}

static void sample_cubic(const float *from, const float *to, uint32_t width, float span, float t, float *value) {
    const float *slope_out = from + width;
    const float *slope_in = to - width;
    float square = t * t;
    float cube = square * t;
    for (uint32_t part = 0; part < width; part++) {
        value[part] = (2 * cube - 3 * square + 1) * from[part] + (cube - 2 * square + t) * span * slope_out[part] +
                      (3 * square - 2 * cube) * to[part] + (cube - square) * span * slope_in[part];
    }
}

static void sample_between(const TarnChannel *channel, uint32_t key, float time, float *value) {
    const float *from = key_value(channel, key);
    const float *to = key_value(channel, key + 1);
    float span = channel->times[key + 1] - channel->times[key];
    float t = (time - channel->times[key]) / span;
    if (channel->interpolation == TARN_INTERPOLATION_CUBIC) {
        sample_cubic(from, to, channel->width, span, t, value);
        if (channel->property == TARN_CHANNEL_ROTATION) {
            tarn_lanes_store(value, load_rotation(value));
        }
    } else if (channel->property == TARN_CHANNEL_ROTATION) {
        tarn_lanes_store(value, tarn_lanes_quat_slerp(load_rotation(from), load_rotation(to), t));
    } else {
        for (uint32_t part = 0; part < channel->width; part++) {
            value[part] = tarn_lerp(from[part], to[part], t);
        }
    }
}

void tarn_channel_sample(const TarnChannel *channel, float time, float *value) {
    uint32_t key = find_key(channel, time);
    if (channel->interpolation != TARN_INTERPOLATION_STEP && key + 1 < channel->key_count &&
        time > channel->times[key]) {
        sample_between(channel, key, time, value);
    } else if (channel->property == TARN_CHANNEL_ROTATION) {
        tarn_lanes_store(value, load_rotation(key_value(channel, key)));
    } else {
        memcpy(value, key_value(channel, key), channel->width * sizeof(float));
    }
}

static const TarnField event_fields[] = {
    TARN_FIELD(TarnClipEvent, name, "What the game hears."),
    TARN_FIELD(TarnClipEvent, time, "Seconds from the start of the clip.", .max = 86400),
    TARN_FIELD(TarnClipEvent, value, "A number that comes along."),
    {0},
};

const TarnStruct tarn_clip_event_struct = {.name = "ClipEvent",
                                           .help = "A moment that the game hears of.",
                                           .size = sizeof(TarnClipEvent),
                                           .fields = event_fields};

TARN_AT_LOAD(register_clip_events) {
    tarn_struct_make_terse(&tarn_clip_event_struct);
}
