#include "animation/playback.h"

#include <string.h>
#include <tarn/system.h>

// A fade that is interrupted more often than this drops its oldest state.
#define MOST_PLAYING 8
#define CLIP_CHANGE_FADE 0.2f
// Sums of steps fall just short of the time that they stand for.
#define SLACK 1e-6

typedef struct Step {
    TarnPlayback *playback;
    TarnAnimator *animator;
    TarnRig *rig;
    TarnAnimationEvents *events;
    TarnTravel travel;
    float values[TARN_MAX_ANIMATOR_PARAMETERS];
    bool used[TARN_MAX_ANIMATOR_PARAMETERS]; // triggers: every layer may use one in the same step
} Step;

float *tarn_animator_value(TarnAnimator *animator, const TarnController *controller, uint32_t parameter) {
    const TarnAnimatorParameter *declared = &controller->parameters.items[parameter];
    for (uint32_t i = 0; i < animator->parameters.count; i++) {
        // They are mostly in the controller's order.
        TarnAnimatorValue *value = &animator->parameters.items[(parameter + i) % animator->parameters.count];
        if (strcmp(tarn_string_get(value->name), tarn_string_get(declared->name)) == 0) {
            return &value->value;
        }
    }
    TarnAnimatorValue added = {.value = declared->value};
    tarn_string_set(&added.name, declared->name.text);
    tarn_array_push(&animator->parameters, added);
    return &animator->parameters.items[animator->parameters.count - 1].value;
}

const TarnBoundState *tarn_playing_state(const TarnMachine *machine, const TarnPlaying *playing) {
    if (playing->layer >= machine->controller->layers.count) {
        return NULL;
    }
    const TarnBoundLayer *layer = &machine->layers[playing->layer];
    const uint64_t *found = tarn_map_find(&layer->states_by_key, tarn_number_key(playing->state));
    return found ? &layer->states[*found] : NULL;
}

static uint32_t first_of(const TarnPlayback *playback, uint32_t layer) {
    uint32_t first = 0;
    while (first < playback->playing.count && playback->playing.items[first].layer < layer) {
        first++;
    }
    return first;
}

const TarnPlaying *tarn_playback_current(const TarnPlayback *playback, uint32_t layer) {
    uint32_t end = first_of(playback, layer + 1);
    return end > first_of(playback, layer) ? &playback->playing.items[end - 1] : NULL;
}

void tarn_playback_enter(TarnPlayback *playback, uint32_t layer, const TarnBoundState *state, float fade) {
    uint32_t first = first_of(playback, layer);
    uint32_t end = first_of(playback, layer + 1);
    if (end - first >= MOST_PLAYING) {
        tarn_array_remove(&playback->playing, first);
        end--;
    }
    tarn_array_reserve(&playback->playing, MOST_PLAYING);
    tarn_array_insert(&playback->playing, end, (TarnPlaying){.layer = layer, .state = state->key, .fade = fade});
    playback->playing.items[first].weight = 1;
}

// With no controller, the `clip` field says what to play whenever it changes.
static void follow_clip(TarnPlayback *playback, const TarnMachine *machine, const TarnAnimator *animator) {
    const char *part = animator->clip.part ? animator->clip.part : "";
    uint32_t key = tarn_state_key(tarn_text_starts_with(part, "clip/") ? part + strlen("clip/") : "");
    const TarnBoundState *state = tarn_playing_state(machine, &(TarnPlaying){.state = key});
    if (state && (key != playback->clip || playback->playing.count == 0)) {
        tarn_playback_enter(playback, 0, state, CLIP_CHANGE_FADE);
    }
    playback->clip = key;
}

void tarn_playback_start(TarnPlayback *playback, const TarnMachine *machine, const TarnAnimator *animator) {
    for (uint32_t i = playback->playing.count; i-- > 0;) {
        if (!tarn_playing_state(machine, &playback->playing.items[i])) {
            tarn_array_remove(&playback->playing, i);
        }
    }
    if (tarn_asset_ref_is_null(animator->controller)) {
        follow_clip(playback, machine, animator);
        // A clip that the model lacks plays nothing, and not another.
        if (animator->clip.part) {
            return;
        }
    }
    for (uint32_t i = 0; i < machine->controller->layers.count; i++) {
        const TarnBoundLayer *layer = &machine->layers[i];
        if (layer->source->states.count > 0 && !tarn_playback_current(playback, i)) {
            tarn_playback_enter(playback, i, &layer->states[layer->start], 0);
        }
    }
}

static float value_or(const Step *step, uint32_t parameter, float fallback) {
    return parameter == TARN_NO_INDEX ? fallback : step->values[parameter];
}

static bool holds(const TarnCondition *condition, float value) {
    switch (condition->is) {
    case TARN_TEST_SET:
        return value != 0;
    case TARN_TEST_UNSET:
        return value == 0;
    case TARN_TEST_ABOVE:
        return value > condition->value;
    case TARN_TEST_BELOW:
        return value < condition->value;
    case TARN_TEST_EQUAL:
        return value == condition->value;
    default:
        return value != condition->value;
    }
}

static bool is_trigger(const Step *step, uint32_t parameter) {
    return step->rig->machine->controller->parameters.items[parameter].type == TARN_ANIMATOR_TRIGGER;
}

static bool fits(const Step *step, const TarnTransition *source, const TarnBoundTransition *transition, uint32_t state,
                 double progress) {
    float exit_time = source->conditions.count == 0 && source->exit_time == 0 ? 1 : source->exit_time;
    if (transition->to == TARN_NO_INDEX || (transition->from != TARN_NO_INDEX && transition->from != state) ||
        progress + SLACK < exit_time) {
        return false;
    }
    bool triggered = false;
    for (uint32_t i = 0; i < source->conditions.count; i++) {
        uint32_t parameter = transition->parameters[i];
        if (parameter == TARN_NO_INDEX || !holds(&source->conditions.items[i], step->values[parameter])) {
            return false;
        }
        triggered |= is_trigger(step, parameter) && step->values[parameter] != 0;
    }
    // Otherwise a condition that lasts would start the state again in every step.
    return transition->from != TARN_NO_INDEX || transition->to != state || triggered;
}

static void take_transition(Step *step, uint32_t layer_index) {
    const TarnBoundLayer *layer = &step->rig->machine->layers[layer_index];
    const TarnPlaying *current = tarn_playback_current(step->playback, layer_index);
    uint32_t state = (uint32_t)(tarn_playing_state(step->rig->machine, current) - layer->states);
    for (uint32_t i = 0; i < layer->source->transitions.count; i++) {
        const TarnTransition *source = &layer->source->transitions.items[i];
        const TarnBoundTransition *transition = &layer->transitions[i];
        if (fits(step, source, transition, state, current->progress)) {
            for (uint32_t j = 0; j < source->conditions.count; j++) {
                step->used[transition->parameters[j]] |= is_trigger(step, transition->parameters[j]);
            }
            tarn_playback_enter(step->playback, layer_index, &layer->states[transition->to], source->fade);
            step->playback->playing.items[first_of(step->playback, layer_index + 1) - 1].transition = i + 1;
            return;
        }
    }
}

static void send(Step *step, const TarnBoundState *state, const char *name, float value) {
    tarn_array_push(step->events, (TarnAnimationEvent){step->rig->entity, tarn_text_intern(name),
                                                       tarn_text_intern(tarn_string_get(state->source->name)), value});
}

// From the phase `from` on, up to but not including `from + change`, unless the state ends there.
static bool passes(const TarnBoundState *state, double phase, double from, double change, bool ends) {
    double ahead = (change > 0 ? phase - from : from - phase) + SLACK;
    ahead -= state->loops ? floor(ahead) : 0;
    return ahead >= 0 && (ahead < fabs(change) || ends);
}

// Of a blend, only the heaviest clip is heard, so that a footstep comes once.
static void send_events(Step *step, const TarnBoundState *state, const float *weights, double from, double change,
                        bool ends) {
    uint32_t heaviest = 0;
    for (uint32_t i = 1; i < state->clip_count; i++) {
        heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    const TarnClip *clip = state->clips[heaviest] ? state->clips[heaviest]->clip : NULL;
    for (uint32_t i = 0; clip && i < clip->event_count; i++) {
        const TarnClipEvent *event = &clip->events[i];
        double phase = clip->duration > 0 ? (double)event->time / clip->duration : 0;
        if (event->time <= clip->duration && passes(state, phase, from, change, ends)) {
            send(step, state, tarn_string_get(event->name), event->value);
        }
    }
    for (uint32_t i = 0; i < state->source->events.count; i++) {
        const TarnStateEvent *event = &state->source->events.items[i];
        if (passes(state, event->time, from, change, ends)) {
            send(step, state, tarn_string_get(event->name), event->value);
        }
    }
    if (ends) {
        send(step, state, "finished", 0);
    }
}

static void add_travel(Step *step, const TarnBoundClip *clip, double from, double to, float weight) {
    TarnTravel travel = tarn_root_travel(clip, (float)from * clip->clip->duration, (float)to * clip->clip->duration);
    step->travel.way = tarn_vec3_add(step->travel.way, tarn_vec3_scale(travel.way, weight));
    step->travel.turn += travel.turn * weight;
}

// The clips of a blend keep in step, over a cycle whose length is the mean of theirs.
double tarn_state_duration(const TarnBoundState *state, const float *weights) {
    double duration = 0;
    for (uint32_t i = 0; i < state->clip_count; i++) {
        float speed = state->source->blend.count > 0 ? state->source->blend.items[i].speed : 1;
        duration += (double)weights[i] * (state->clips[i] ? state->clips[i]->clip->duration : 1) / speed;
    }
    return duration;
}

static double cycles_in_a_step(const Step *step, const TarnBoundState *state, const float *weights) {
    double speed = (double)step->animator->speed * state->source->speed * value_or(step, state->speed_parameter, 1);
    return fmax(fmin(speed / fmax(tarn_state_duration(state, weights) * TARN_FIXED_RATE, 1), 1), -1);
}

static void advance_state(Step *step, TarnPlaying *playing, float weight, bool is_heard) {
    const TarnBoundState *state = tarn_playing_state(step->rig->machine, playing);
    float weights[TARN_MAX_MOTIONS] = {1};
    tarn_blend_weights(state->source,
                       (TarnVec2){value_or(step, state->x_parameter, 0), value_or(step, state->y_parameter, 0)},
                       weights);
    double change = cycles_in_a_step(step, state, weights);
    double from = change < 0 && playing->progress == 0 ? 1 : playing->phase;
    double to = from + change;
    bool was_finished = playing->finished;
    if (change != 0) {
        playing->finished = !state->loops && (change > 0 ? to + SLACK >= 1 : to - SLACK <= 0);
    }
    double end = change < 0 ? 0 : 1;
    to = playing->finished && change != 0 ? end : to;
    bool wraps = to > 1 || to < 0;
    playing->phase = wraps ? to - floor(to) : to;
    playing->progress += fabs(change);
    if (is_heard && to != from) {
        send_events(step, state, weights, from, change, playing->finished && !was_finished);
    }
    for (uint32_t i = 0; i < state->clip_count; i++) {
        const TarnBoundClip *clip = state->clips[i];
        if (!clip) {
            continue;
        }
        float share = weight * weights[i];
        tarn_array_push(&step->rig->samples,
                        (TarnSample){clip, playing->layer, (float)(playing->phase * clip->clip->duration), share});
        if (step->rig->takes_root_motion && playing->layer == 0 && share > 0) {
            add_travel(step, clip, from, wraps ? end : to, share);
            if (wraps) {
                add_travel(step, clip, 1 - end, playing->phase, share);
            }
        }
    }
}

static void advance_layer(Step *step, uint32_t layer) {
    TarnPlayback *playback = step->playback;
    uint32_t first = first_of(playback, layer);
    // What the last step covered has had its step at no weight, which put its bones back to rest.
    for (uint32_t i = first_of(playback, layer + 1) - 1; i > first; i--) {
        if (playback->playing.items[i].weight >= 1) {
            for (; i > first; i--) {
                tarn_array_remove(&playback->playing, first);
            }
            break;
        }
    }
    take_transition(step, layer);
    const TarnBoundLayer *bound = &step->rig->machine->layers[layer];
    float layer_weight = tarn_clamp(bound->source->weight * value_or(step, bound->weight_parameter, 1), 0, 1);
    step->rig->layer_weights[layer] = layer_weight;
    uint32_t end = first_of(playback, layer + 1);
    float left = 1;
    for (uint32_t i = end; i-- > first;) {
        TarnPlaying *playing = &playback->playing.items[i];
        playing->weight += playing->fade > 0 ? TARN_FIXED_DELTA * fabsf(step->animator->speed) / playing->fade : 1;
        playing->weight = playing->weight > 0.9999f ? 1 : playing->weight;
        advance_state(step, playing, left * playing->weight, i == end - 1 && layer_weight > 0);
        left *= 1 - playing->weight;
    }
}

TarnTravel tarn_playback_advance(TarnPlayback *playback, TarnAnimator *animator, TarnRig *rig,
                                 TarnAnimationEvents *events) {
    const TarnController *controller = rig->machine->controller;
    Step step = {.playback = playback, .animator = animator, .rig = rig, .events = events};
    for (uint32_t i = 0; i < controller->parameters.count; i++) {
        step.values[i] = *tarn_animator_value(animator, controller, i);
    }
    tarn_playback_start(playback, rig->machine, animator);
    rig->samples.count = 0;
    rig->takes_root_motion = animator->root_motion != TARN_ROOT_MOTION_OFF;
    for (uint32_t layer = 0; layer < controller->layers.count; layer++) {
        if (tarn_playback_current(playback, layer)) {
            advance_layer(&step, layer);
        }
    }
    for (uint32_t i = 0; i < controller->parameters.count; i++) {
        if (step.used[i]) {
            *tarn_animator_value(animator, controller, i) = 0;
        }
    }
    return step.travel;
}
