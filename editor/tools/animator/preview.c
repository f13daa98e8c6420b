// The controller's model, or else an entity that has it, on a stage, playing the selected state or transition through
// the game's own mixing.
#include "asset/art_types.h"
#include "tools/animator/local.h"

#include <tarn/hierarchy.h>
#include <tarn/query.h>

// How long the state after a transition is shown before it all starts again.
#define AFTERMATH 0.8

static TarnAssetRef first_model(const TarnController *controller) {
    for (uint32_t i = 0; i < controller->layers.count; i++) {
        for (uint32_t j = 0; j < controller->layers.items[i].states.count; j++) {
            const TarnAnimatorState *state = &controller->layers.items[i].states.items[j];
            for (uint32_t k = 0; k <= state->blend.count; k++) {
                TarnAssetRef clip = k < state->blend.count ? state->blend.items[k].clip : state->clip;
                if (clip.part) {
                    return (TarnAssetRef){clip.id, clip.path, NULL};
                }
            }
        }
    }
    return (TarnAssetRef){0};
}

static TarnEntity first_user(const AnimatorEditor *editor) {
    TarnQuery *query = tarn_query_create(tarn_editor_edited_world(editor->context->editor),
                                         &(TarnQueryDescription){{TARN_READ(TarnAnimator)}, .include_disabled = true});
    TarnEntity user = TARN_NO_ENTITY;
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        const TarnAnimator *animators = tarn_column(&rows, TarnAnimator);
        for (uint32_t i = 0; i < rows.count && tarn_entity_is_null(user); i++) {
            user = tarn_id_equal(animators[i].controller.id, editor->asset.id) ? rows.entities[i] : user;
        }
    }
    tarn_query_destroy(query);
    return user;
}

// In seconds.
static double cycle_of(const AnimatorEditor *editor, const TarnBoundState *state) {
    float weights[TARN_MAX_MOTIONS] = {1};
    tarn_blend_weights(state->source, editor->blend_at, weights);
    return fmax(tarn_state_duration(state, weights) / fmax(fabsf(state->source->speed), 0.01), 0.01);
}

static void add_samples(const AnimatorEditor *editor, TarnRig *rig, uint32_t layer, const TarnBoundState *state,
                        double cycles, float weight) {
    float weights[TARN_MAX_MOTIONS] = {1};
    tarn_blend_weights(state->source, editor->blend_at, weights);
    double phase = state->loops ? cycles - floor(cycles) : fmin(cycles, 1);
    phase = state->source->speed < 0 ? 1 - phase : phase;
    for (uint32_t i = 0; i < state->clip_count; i++) {
        if (state->clips[i]) {
            tarn_array_push(&rig->samples,
                            (TarnSample){state->clips[i], layer, (float)phase * state->clips[i]->clip->duration,
                                         weight * weights[i]});
        }
    }
    rig->layer_weights[layer] = 1;
}

static void sample_transition(AnimatorEditor *editor, TarnRig *rig, const TarnBoundLayer *layer) {
    const TarnBoundTransition *bound = &layer->transitions[editor->transition];
    const TarnTransition *transition = &layer->source->transitions.items[editor->transition];
    const TarnBoundState *from = &layer->states[bound->from == TARN_NO_INDEX ? layer->start : bound->from];
    const TarnBoundState *to = &layer->states[bound->to];
    double lead = fmin(cycle_of(editor, from) * (transition->exit_time > 0 ? transition->exit_time : 1), 5);
    double time = fmod(editor->seconds, lead + transition->fade + AFTERMATH);
    float weight = time < lead ? 0 : (float)fmin((time - lead) / fmax(transition->fade, 1e-3), 1);
    add_samples(editor, rig, editor->settings->layer, from, time / cycle_of(editor, from), 1 - weight);
    add_samples(editor, rig, editor->settings->layer, to, fmax(time - lead, 0) / cycle_of(editor, to), weight);
}

static void pose(AnimatorEditor *editor, TarnWorld *world, TarnEntity model, double delta) {
    TarnRig rig = {.entity = model,
                   .machine = tarn_animator_machine(world, &(TarnAnimator){.controller = editor->asset}),
                   .takes_root_motion = true};
    uint32_t index = editor->settings->layer;
    const TarnBoundLayer *layer = &rig.machine->layers[index];
    if (index >= rig.machine->controller->layers.count || layer->source->states.count == 0) {
        return;
    }
    editor->seconds += delta;
    // At no weight, every clip takes what it moved back to rest.
    for (uint32_t i = 0; i < rig.machine->clips.count; i++) {
        tarn_array_push(&rig.samples, (TarnSample){.clip = rig.machine->clips.items[i]});
    }
    const TarnBoundLayer *base = &rig.machine->layers[0];
    if (index > 0 && base->source->states.count > 0) {
        add_samples(editor, &rig, 0, &base->states[base->start],
                    editor->seconds / cycle_of(editor, &base->states[base->start]), 1);
    }
    if (editor->transition < layer->source->transitions.count &&
        layer->transitions[editor->transition].to != TARN_NO_INDEX) {
        sample_transition(editor, &rig, layer);
    } else {
        uint32_t node = editor->selected.count == 1 ? editor->selected.items[0].node : NO_NODE;
        const TarnBoundState *state = &layer->states[node < layer->source->states.count ? node : layer->start];
        editor->phase = fmod(editor->phase + delta / cycle_of(editor, state), 1);
        add_samples(editor, &rig, index, state, editor->phase, 1);
    }
    tarn_rig_keep_rests(&rig, world, &editor->rests);
    tarn_rig_bind(&rig, world);
    tarn_rig_evaluate(&rig);
    tarn_rig_apply(&rig, world);
    tarn_rig_free(&rig);
    tarn_world_update_transforms(world);
}

void tarn_animator_draw_preview(AnimatorEditor *editor, float height) {
    TarnUi *ui = editor->context->ui;
    TarnAssetRef model = first_model(editor->controller);
    TarnEntity user = tarn_asset_ref_is_null(model) ? first_user(editor) : TARN_NO_ENTITY;
    if (tarn_asset_ref_is_null(model) && tarn_entity_is_null(user)) {
        return;
    }
    if (!editor->stage) {
        editor->stage = tarn_preview_create(editor->context, &editor->settings->stage);
    }
    TarnId shown = editor->staged.key;
    TarnEntity root = tarn_entity_is_null(user)
                          ? tarn_preview_show_model(editor->stage, &editor->staged, model, editor->asset.id)
                          : tarn_preview_show_copy(editor->stage, &editor->staged, editor->context->editor, user);
    if (!tarn_id_equal(shown, editor->staged.key)) {
        tarn_rests_cut(&editor->rests, 0);
    }
    bool *plays = &editor->settings->preview_plays;
    pose(editor, tarn_preview_world(editor->stage), root, *plays ? tarn_shell_delta(editor->context->shell) : 0);
    tarn_ui_next_height(ui, height);
    TarnRect rect = tarn_preview_draw(editor->stage, "stage", 0).rect;
    tarn_ui_next_rect(ui, (TarnRect){rect.x + 4, rect.y + 4, 24, 24});
    if (tarn_ui_styled_button(
            ui, "play", NULL,
            (TarnUiButtonStyle){.icon = *plays ? TARN_ICON_PAUSE : TARN_ICON_PLAY, .tooltip = "Play the preview"})) {
        *plays = !*plays;
    }
    if (*plays) {
        tarn_ui_wake_in(ui, 1.0 / 30);
    }
}
