// Runs a world's Animators: states on this thread, poses on all cores, and then the writing.
#include "animation/playback.h"
#include "asset/art_types.h"
#include "core/jobs.h"
#include "core/sort.h"
#include "ecs/module.h"

#include <tarn/hierarchy.h>

#define RIGS_IN_A_JOB 8
// A machine that nothing has used for this many steps lets go of its assets.
#define IDLE_STEPS 600

typedef struct Shared {
    TarnId key;
    TarnMachine *machine;
    uint64_t serial;
    uint64_t last_step;
    uint64_t last_pass;
} Shared;

typedef struct Active {
    TarnRig *rig;
    TarnTravel travel;
    bool moves;
} Active;

typedef struct Ordered {
    TarnId id;
    uint32_t sequence;
    TarnAnimationEvent event;
} Ordered;

typedef struct Animators {
    TarnWorld *world;
    TarnQuery *starting;
    TarnQuery *running;
    TARN_ARRAY(Shared) shared;
    TarnMap shared_by_key;
    uint64_t serial;
    uint64_t pass;              // odd while a step is gathering its rigs
    TARN_ARRAY(TarnRig *) rigs; // by entity index
    TARN_ARRAY(Active) active;
    TarnAnimationEvents events;
    TARN_ARRAY(Ordered) ordered;
} Animators;

static void *create_animators(TarnWorld *world) {
    Animators *animators = TARN_NEW(Animators);
    animators->world = world;
    animators->starting = tarn_query_create(
        world, &(TarnQueryDescription){.terms = {TARN_READ(TarnAnimator), TARN_WITHOUT(TarnPlayback)}});
    animators->running = tarn_query_create(
        world, &(TarnQueryDescription){.terms = {TARN_WRITE(TarnAnimator), TARN_WRITE(TarnPlayback)}});
    return animators;
}

static void destroy_animators(void *state) {
    Animators *animators = state;
    for (uint32_t i = 0; i < animators->shared.count; i++) {
        tarn_machine_destroy(animators->shared.items[i].machine);
    }
    for (uint32_t i = 0; i < animators->rigs.count; i++) {
        if (animators->rigs.items[i]) {
            tarn_rig_free(animators->rigs.items[i]);
            tarn_free(animators->rigs.items[i]);
        }
    }
    tarn_array_free(&animators->shared);
    tarn_map_free(&animators->shared_by_key);
    tarn_array_free(&animators->rigs);
    tarn_array_free(&animators->active);
    tarn_array_free(&animators->events);
    tarn_array_free(&animators->ordered);
    tarn_free(animators);
}

static const TarnModule animation_module = {
    .name = "animation", .create = create_animators, .destroy = destroy_animators};

static const Shared *shared_for(Animators *animators, const TarnAnimator *animator) {
    bool has_controller = !tarn_asset_ref_is_null(animator->controller);
    TarnAssetRef asset = has_controller ? animator->controller : animator->clip;
    TarnId key = tarn_id_is_null(asset.id) ? tarn_hash_text(asset.path ? asset.path : "") : asset.id;
    key = tarn_hash_pair(key, tarn_number_key(has_controller ? 0 : 1 + animator->loop));
    if (!tarn_map_find(&animators->shared_by_key, key)) {
        tarn_map_put(&animators->shared_by_key, key, animators->shared.count);
        tarn_array_push(&animators->shared, (Shared){.key = key});
    }
    Shared *shared = &animators->shared.items[*tarn_map_find(&animators->shared_by_key, key)];
    // Waiting for one machine's assets can bring in a reload of another's, which rigs of this step already point to.
    bool is_in_use = animators->pass % 2 == 1 && shared->last_pass == animators->pass;
    shared->last_pass = animators->pass;
    if (!shared->machine || (!is_in_use && tarn_machine_is_stale(shared->machine))) {
        TarnMachine *old = shared->machine;
        shared->machine = tarn_machine_create(tarn_world_assets(animators->world), animator->controller, animator->clip,
                                              animator->loop);
        shared->serial = ++animators->serial;
        if (old) {
            tarn_machine_destroy(old);
        }
    }
    shared->last_step = tarn_world_frame(animators->world)->step;
    return shared;
}

const TarnMachine *tarn_animator_machine(TarnWorld *world, const TarnAnimator *animator) {
    return shared_for(tarn_world_module(world, &animation_module), animator)->machine;
}

static void drop_idle_machines(Animators *animators, uint64_t step) {
    for (uint32_t i = animators->shared.count; i-- > 0;) {
        Shared *shared = &animators->shared.items[i];
        if (shared->last_step + IDLE_STEPS < step) {
            TarnId key = shared->key;
            tarn_machine_destroy(shared->machine);
            *shared = animators->shared.items[--animators->shared.count];
            tarn_map_put(&animators->shared_by_key, shared->key, i);
            tarn_map_remove(&animators->shared_by_key, key);
        }
    }
}

static TarnRig *rig_for(Animators *animators, TarnEntity entity, const TarnAnimator *animator) {
    while (animators->rigs.count <= entity.index) {
        tarn_array_push(&animators->rigs, NULL);
    }
    if (!animators->rigs.items[entity.index]) {
        animators->rigs.items[entity.index] = TARN_NEW(TarnRig);
    }
    TarnRig *rig = animators->rigs.items[entity.index];
    const Shared *shared = shared_for(animators, animator);
    if (!tarn_entity_equal(rig->entity, entity) || rig->machine_serial != shared->serial) {
        rig->entity = entity;
        rig->machine = shared->machine;
        rig->machine_serial = shared->serial;
        rig->is_bound = false;
        rig->has_warned = false;
    }
    return rig;
}

static void evaluate(uint32_t begin, uint32_t end, void *context) {
    const Animators *animators = context;
    for (uint32_t i = begin; i < end; i++) {
        tarn_rig_bind(animators->active.items[i].rig, animators->world);
        tarn_rig_evaluate(animators->active.items[i].rig);
    }
}

static void warn_once(TarnWorld *world, TarnRig *rig) {
    const TarnAnimator *animator = tarn_get(world, rig->entity, TarnAnimator);
    const char *name = tarn_entity_name(world, rig->entity);
    TarnError error;
    if (rig->found_count == 0 && rig->bones.count > 0) {
        tarn_log(TARN_LOG_WARNING,
                 "The Animator of \"%s\" finds none of its bones, such as \"%s\", below it. It goes on a placed model, "
                 "or above one",
                 name, rig->machine->bones.items[0].name);
    } else if (tarn_asset_ref_is_null(animator->controller) && animator->clip.part && !rig->machine->problem &&
               !tarn_assets_check(tarn_world_assets(world), animator->clip, "clip", &error)) {
        tarn_log(TARN_LOG_WARNING, "The Animator of \"%s\": %s", name, error.message);
    }
    for (uint32_t i = 0; i < rig->machine->fields.count; i++) {
        const TarnFieldSlot *slot = &rig->machine->fields.items[i];
        TarnEntity entity = rig->bones.items[rig->machine->slots.items[slot->slot].bone];
        const char *path = tarn_string_get(slot->track->path);
        if (tarn_entity_is_null(entity)) {
            tarn_log(TARN_LOG_WARNING, "The Animator of \"%s\" has a clip that keys \"%s\", which is not below it",
                     name, path);
            break;
        }
        if (slot->field.component && !tarn_component_has(world, entity, slot->field.component)) {
            tarn_log(TARN_LOG_WARNING, "The Animator of \"%s\" has a clip that keys the %s of \"%s\", which has none",
                     name, slot->field.component->type.name, tarn_entity_name(world, entity));
            break;
        }
    }
    rig->has_warned = true;
}

static int compare_events(const void *first, const void *second) {
    const Ordered *a = first;
    const Ordered *b = second;
    if (a->id.high != b->id.high) {
        return a->id.high < b->id.high ? -1 : 1;
    }
    if (a->id.low != b->id.low) {
        return a->id.low < b->id.low ? -1 : 1;
    }
    return a->sequence < b->sequence ? -1 : a->sequence > b->sequence;
}

// By id, since the order of rows need not survive a snapshot.
static void order_events(Animators *animators) {
    if (animators->events.count < 2) {
        return;
    }
    animators->ordered.count = 0;
    for (uint32_t i = 0; i < animators->events.count; i++) {
        TarnAnimationEvent event = animators->events.items[i];
        tarn_array_push(&animators->ordered, (Ordered){tarn_entity_id(animators->world, event.entity), i, event});
    }
    tarn_sort(animators->ordered.items, animators->ordered.count, sizeof(Ordered), compare_events);
    for (uint32_t i = 0; i < animators->events.count; i++) {
        animators->events.items[i] = animators->ordered.items[i].event;
    }
}

// Before scripts run too, so that what they ask of an Animator in the first frame has a place to go.
static void add_playbacks(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    Animators *animators = tarn_world_module(world, &animation_module);
    for (TarnRows rows = tarn_query_rows(animators->starting); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            tarn_component_add(world, rows.entities[i], TARN_ID(TarnPlayback));
        }
    }
}

static void animate(TarnWorld *world, const TarnFrame *frame) {
    Animators *animators = tarn_world_module(world, &animation_module);
    add_playbacks(world, frame);
    drop_idle_machines(animators, frame->step);
    animators->events.count = 0;
    animators->active.count = 0;
    animators->pass++;
    for (TarnRows rows = tarn_query_rows(animators->running); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            TarnAnimator *animator = &tarn_column(&rows, TarnAnimator)[i];
            TarnRig *rig = rig_for(animators, rows.entities[i], animator);
            TarnTravel travel =
                tarn_playback_advance(&tarn_column(&rows, TarnPlayback)[i], animator, rig, &animators->events);
            tarn_rig_keep_rests(rig, world, &tarn_column(&rows, TarnPlayback)[i].rests);
            tarn_array_push(&animators->active, (Active){rig, travel, animator->root_motion == TARN_ROOT_MOTION_APPLY});
        }
    }
    animators->pass++;
    tarn_jobs_parallel_for(animators->active.count, RIGS_IN_A_JOB, evaluate, animators);
    for (uint32_t i = 0; i < animators->active.count; i++) {
        const Active *active = &animators->active.items[i];
        TarnRig *rig = active->rig;
        if (!rig->has_warned) {
            warn_once(world, rig);
        }
        tarn_rig_apply(rig, world);
        TarnVec3 velocity =
            rig->takes_root_motion ? tarn_root_move(rig, world, active->travel, active->moves) : tarn_vec3(0, 0, 0);
        tarn_write(world, rig->entity, TarnPlayback)->root_velocity = velocity;
    }
    order_events(animators);
}

TARN_SYSTEM(animators_start, .phase = TARN_PHASE_STARTUP, .play_only = true, .run = add_playbacks);
TARN_SYSTEM(animators, .phase = TARN_PHASE_PHYSICS, .before = {"physics"}, .play_only = true, .run = animate);

const TarnAnimationEvent *tarn_animation_events(TarnWorld *world, uint32_t *count) {
    const Animators *animators = tarn_world_find_module(world, &animation_module);
    *count = animators ? animators->events.count : 0;
    return animators ? animators->events.items : NULL;
}
