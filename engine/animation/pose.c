// Mixes weighted samples of clips into a pose, layer by layer.
#include "animation/rig.h"
#include "core/lanes.h"

#include <string.h>

static void subtract_first(const TarnSlot *slot, const TarnTrack *track, float *value) {
    if (slot->property == TARN_CHANNEL_ROTATION) {
        TarnLanes back = tarn_lanes_load(track->first) * (TarnLanes){-1, -1, -1, 1};
        tarn_lanes_store(value, tarn_lanes_quat_multiply(back, tarn_lanes_load(value)));
        return;
    }
    for (uint32_t part = 0; part < slot->width; part++) {
        value[part] -= track->first[part];
    }
}

// What cannot be mixed follows the heaviest clip.
static void offer_choice(TarnRig *rig, const TarnTrack *track, float time, float weight) {
    float *best = rig->sums.items + rig->machine->slots.items[track->slot].offset;
    if (weight > best[1]) {
        best[0] = (float)(1 + track->first_choice + tarn_track_key_at(track->keyed, time));
        best[1] = weight;
    }
    rig->totals.items[track->slot] += weight;
}

static inline void add_weighted(const TarnSlot *slot, float *sum, const float *value, float weight) {
    if (slot->property == TARN_CHANNEL_ROTATION) {
        TarnLanes before = tarn_lanes_load(sum);
        TarnLanes rotation = tarn_lanes_load(value);
        // A quaternion and its negative are the same turn, and only those on one side may be added.
        tarn_lanes_store(sum, before + rotation * (tarn_lanes_dot(before, rotation) < 0 ? -weight : weight));
        return;
    }
    for (uint32_t part = 0; part < slot->width; part++) {
        sum[part] += value[part] * weight;
    }
}

static void add_sample(TarnRig *rig, const TarnSample *sample) {
    const TarnMachine *machine = rig->machine;
    const TarnBoundLayer *layer = &machine->layers[sample->layer];
    const TarnBoundClip *clip = sample->clip;
    float time = clip->clip->offset + sample->time;
    float *value = rig->sums.items + machine->rest.count;
    for (const TarnTrack *track = clip->tracks; track < clip->tracks + clip->track_count; track++) {
        const TarnSlot *slot = &machine->slots.items[track->slot];
        if (!layer->moves[slot->bone]) {
            continue;
        }
        rig->touched.items[track->slot] = true;
        if (sample->weight <= 0) {
            continue;
        }
        if (slot->is_choice) {
            offer_choice(rig, track, time, sample->weight);
            continue;
        }
        bool is_root = rig->takes_root_motion && (track == clip->root_position || track == clip->root_rotation);
        const float *sampled = track->first;
        if (track->keyed) {
            TarnVec4 numbers = tarn_track_value(track->keyed, track->kind, time).numbers;
            sampled = memcpy(value, &numbers, slot->width * sizeof(float));
        } else if (!track->is_constant || is_root || layer->source->additive) {
            tarn_channel_sample(track->channel, time, value);
            sampled = value;
        }
        if (is_root) {
            tarn_root_hold(machine, clip, track, value);
        }
        if (layer->source->additive) {
            subtract_first(slot, track, value);
        }
        add_weighted(slot, rig->sums.items + slot->offset, sampled, sample->weight);
        rig->totals.items[track->slot] += sample->weight;
    }
}

static void merge_rotation(float *pose, const float *sum, float share, bool additive) {
    TarnLanes mean = tarn_lanes_quat_normalize(tarn_lanes_load(sum));
    TarnLanes below = tarn_lanes_load(pose);
    if (additive) {
        mean = tarn_lanes_quat_multiply(below, tarn_lanes_quat_slerp((TarnLanes){0, 0, 0, 1}, mean, share));
    } else if (share < 1) {
        mean = tarn_lanes_quat_slerp(below, mean, share);
    }
    tarn_lanes_store(pose, mean);
}

// Where the layer's clips weigh less than 1 together, the pose below shows through.
static void merge_layer(TarnRig *rig, uint32_t layer) {
    bool additive = rig->machine->layers[layer].source->additive;
    for (uint32_t i = 0; i < rig->machine->slots.count; i++) {
        float total = rig->totals.items[i];
        if (total <= 0) {
            continue;
        }
        const TarnSlot *slot = &rig->machine->slots.items[i];
        float *pose = rig->pose.items + slot->offset;
        const float *sum = rig->sums.items + slot->offset;
        float share = (total > 0.9999f ? 1 : total) * rig->layer_weights[layer];
        if (slot->property == TARN_CHANNEL_ROTATION) {
            merge_rotation(pose, sum, share, additive);
            continue;
        }
        if (slot->is_choice) {
            pose[0] = share >= 0.5f ? sum[0] : pose[0];
            continue;
        }
        float kept = additive ? 1 : 1 - share;
        for (uint32_t part = 0; part < slot->width; part++) {
            pose[part] = pose[part] * kept + sum[part] * (share / total);
        }
    }
}

void tarn_rig_evaluate(TarnRig *rig) {
    const TarnMachine *machine = rig->machine;
    size_t size = machine->rest.count * sizeof(float);
    tarn_array_reserve(&rig->pose, machine->rest.count);
    tarn_array_reserve(&rig->touched, machine->slots.count);
    tarn_array_reserve(&rig->totals, machine->slots.count);
    // The second half holds the value that is being added.
    tarn_array_reserve(&rig->sums, 2 * (size_t)machine->rest.count);
    if (size == 0) {
        return;
    }
    memcpy(rig->pose.items, machine->rest.items, size);
    for (uint32_t i = 0; i < rig->moved.count; i++) {
        const TarnSlot *slot = &machine->slots.items[rig->moved.items[i].slot->slot];
        memcpy(rig->pose.items + slot->offset, &rig->moved.items[i].rest.numbers, slot->width * sizeof(float));
    }
    memset(rig->touched.items, 0, machine->slots.count * sizeof(bool));
    for (uint32_t i = 0; i < rig->samples.count;) {
        uint32_t layer = rig->samples.items[i].layer;
        memset(rig->sums.items, 0, size);
        memset(rig->totals.items, 0, machine->slots.count * sizeof(float));
        for (; i < rig->samples.count && rig->samples.items[i].layer == layer; i++) {
            add_sample(rig, &rig->samples.items[i]);
        }
        merge_layer(rig, layer);
    }
}
