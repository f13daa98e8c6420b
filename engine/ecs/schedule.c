// Runs a world's frames.
#include "core/platform.h"
#include "core/trace.h"
#include "ecs/checkpoint.h"
#include "ecs/system_registry.h"
#include "ecs/world.h"

#include <string.h>

// After a stall the game loses time, since catching up would only make the next frame longer.
#define LONGEST_FRAME 0.25

typedef struct Entry {
    TarnPhase phase;
    TarnQuery *query;
    TarnTerm terms[TARN_MAX_TERMS];
    uint64_t timed_frame;
} Entry;

typedef struct Schedule {
    uint64_t revision;
    uint32_t count;
    Entry *entries;
    TarnSystemTime *times; // beside the entries, in the form that callers get
    TarnFrame frame;
    uint64_t frame_number;
    double pending_steps;
    TarnPace pace;
    uint32_t running;
    uint32_t step_limit; // of the next frame; 0 for none
} Schedule;

void tarn_schedule_destroy(Schedule *schedule) {
    if (!schedule) {
        return;
    }
    for (uint32_t i = 0; i < schedule->count; i++) {
        tarn_query_destroy(schedule->entries[i].query);
    }
    tarn_free(schedule->entries);
    tarn_free(schedule->times);
    tarn_free(schedule);
}

static bool same_terms(const TarnTerm *a, const TarnTerm *b) {
    for (uint32_t i = 0; i < TARN_MAX_TERMS; i++) {
        if (a[i].component != b[i].component || a[i].flags != b[i].flags) {
            return false;
        }
    }
    return true;
}

// A system that stays keeps its query, and with it what it has seen of changes.
static void rebuild(Schedule *schedule) {
    Schedule *old = TARN_NEW(Schedule);
    *old = *schedule;
    const TarnSystem *const *systems = tarn_systems_in_order(&schedule->count);
    schedule->revision = tarn_systems_revision();
    schedule->entries = TARN_NEW_ARRAY(Entry, schedule->count);
    schedule->times = TARN_NEW_ARRAY(TarnSystemTime, schedule->count);
    for (uint32_t i = 0; i < schedule->count; i++) {
        Entry *entry = &schedule->entries[i];
        schedule->times[i].system = systems[i];
        entry->phase = tarn_system_phase(systems[i]);
        memcpy(entry->terms, systems[i]->terms, sizeof entry->terms);
        for (uint32_t j = 0; j < old->count; j++) {
            if (old->times[j].system == systems[i] && same_terms(old->entries[j].terms, entry->terms)) {
                entry->query = old->entries[j].query;
                old->entries[j].query = NULL;
            }
        }
    }
    tarn_schedule_destroy(old);
}

static Schedule *schedule_of(TarnWorld *world) {
    if (!world->schedule) {
        world->schedule = TARN_NEW(Schedule);
        world->schedule->frame.interpolation = 1;
        world->schedule->pace.scale = 1;
    }
    if (world->schedule->revision != tarn_systems_revision() && world->schedule->running == 0) {
        rebuild(world->schedule);
    }
    return world->schedule;
}

typedef struct Visit {
    const TarnSystem *system;
    const TarnFrame *frame;
} Visit;

static void visit_rows(const TarnRows *rows, void *context) {
    const Visit *visit = context;
    visit->system->each(rows, visit->frame);
}

static void run_system(TarnWorld *world, const TarnSystem *system, Entry *entry, const TarnFrame *frame) {
    if (system->run) {
        system->run(world, frame);
        return;
    }
    if (!entry->query) {
        TarnQueryDescription description = {0};
        memcpy(description.terms, system->terms, sizeof description.terms);
        entry->query = tarn_query_create(world, &description);
    }
    if (system->parallel) {
        tarn_query_parallel(entry->query, visit_rows, &(Visit){system, frame});
        return;
    }
    for (TarnRows rows = tarn_query_rows(entry->query); tarn_rows_next(&rows);) {
        system->each(&rows, frame);
    }
}

void tarn_world_run_phase(TarnWorld *world, TarnPhase phase, const TarnFrame *frame) {
    Schedule *schedule = schedule_of(world);
    schedule->running++;
    for (uint32_t i = 0; i < schedule->count; i++) {
        Entry *entry = &schedule->entries[i];
        TarnSystemTime *time = &schedule->times[i];
        if (entry->phase != phase || (time->system->play_only && !world->playing)) {
            continue;
        }
        uint32_t deferring = world->deferring;
        double start = tarn_seconds();
        TarnSpan span = tarn_span_begin(frame->render ? "pass" : "system", time->system->name);
        run_system(world, time->system, entry, frame);
        tarn_span_end(span);
        time->seconds = (entry->timed_frame == schedule->frame_number ? time->seconds : 0) + tarn_seconds() - start;
        entry->timed_frame = schedule->frame_number;
        if (world->deferring != deferring) {
            tarn_panic("the system %s left a query's loop early without tarn_rows_stop", time->system->name);
        }
    }
    schedule->running--;
}

static void run_phases(TarnWorld *world, TarnPhase first, TarnPhase last, const TarnFrame *frame) {
    for (TarnPhase phase = first; phase <= last; phase++) {
        tarn_world_run_phase(world, phase, frame);
    }
}

typedef enum Moment {
    BEFORE_STEP,
    AFTER_STEP,
    END_FRAME
} Moment;

static void tell_modules(TarnWorld *world, Moment moment) {
    for (uint32_t i = 0; i < world->modules.count; i++) {
        const TarnModule *module = world->modules.items[i].module;
        void (*const hooks[])(void *state) = {module->before_step, module->after_step, module->end_frame};
        if (hooks[moment]) {
            hooks[moment](world->modules.items[i].state);
        }
    }
}

static void run_frame(TarnWorld *world, double real_delta, double delta, uint32_t steps, float interpolation) {
    Schedule *schedule = schedule_of(world);
    TarnFrame *frame = &schedule->frame;
    steps = schedule->step_limit > 0 && schedule->step_limit < steps ? schedule->step_limit : steps;
    schedule->step_limit = 0;
    TarnSpan span = tarn_span_begin("frame", "frame");
    frame->delta = (float)delta;
    frame->real_delta = (float)real_delta;
    if (schedule->frame_number++ == 0) {
        tarn_world_run_phase(world, TARN_PHASE_STARTUP, frame);
    }
    frame->time += delta;
    run_phases(world, TARN_PHASE_LOAD, TARN_PHASE_POST_UPDATE, frame);
    for (uint32_t i = 0; i < steps && world->playing && !schedule->pace.paused; i++) {
        TarnFrame fixed = {.delta = TARN_FIXED_DELTA,
                           .real_delta = TARN_FIXED_DELTA,
                           .time = (double)(frame->step + 1) / TARN_FIXED_RATE,
                           .step = frame->step,
                           .interpolation = 1};
        TarnSpan step = tarn_span_begin("frame", "fixed step");
        tell_modules(world, BEFORE_STEP);
        run_phases(world, TARN_PHASE_PRE_FIXED, TARN_PHASE_POST_FIXED, &fixed);
        tell_modules(world, AFTER_STEP);
        tarn_span_end(step);
        frame->step++;
    }
    frame->interpolation = world->playing ? interpolation : 1;
    run_phases(world, TARN_PHASE_POSE, TARN_PHASE_EFFECTS, frame);
    tell_modules(world, END_FRAME);
    tarn_span_end(span);
}

void tarn_world_advance(TarnWorld *world, double delta) {
    Schedule *schedule = schedule_of(world);
    double real_delta = delta > LONGEST_FRAME ? LONGEST_FRAME : delta > 0 ? delta : 0;
    delta = schedule->pace.paused ? 0 : real_delta * schedule->pace.scale;
    schedule->pending_steps += delta * TARN_FIXED_RATE;
    // The slack lets frames that add up to a step in exact arithmetic do so here too.
    uint32_t steps = (uint32_t)(schedule->pending_steps + 1e-6);
    schedule->pending_steps -= steps;
    run_frame(world, real_delta, delta, steps, tarn_clamp((float)schedule->pending_steps, 0, 1));
}

void tarn_world_step(TarnWorld *world) {
    const double delta = 1.0 / TARN_FIXED_RATE;
    const TarnPace *pace = tarn_world_pace(world);
    if (pace->paused || pace->scale != 1) {
        tarn_world_advance(world, delta);
    } else {
        run_frame(world, delta, delta, 1, 1);
    }
}

void tarn_world_limit_steps(TarnWorld *world, uint32_t steps) {
    schedule_of(world)->step_limit = steps;
}

// With what each system has seen of changes, since a game's own may act on that.
void tarn_schedule_save(TarnWorld *world, TarnBuffer *bytes) {
    const Schedule *schedule = schedule_of(world);
    TARN_WRITE_BYTES(bytes, *schedule);
    for (uint32_t i = 0; i < schedule->count; i++) {
        uint64_t last_run = schedule->entries[i].query ? *tarn_query_last_run(schedule->entries[i].query) : 0;
        TARN_WRITE_BYTES(bytes, last_run);
    }
}

void tarn_schedule_restore(TarnWorld *world, TarnByteReader *reader) {
    Schedule *schedule = schedule_of(world);
    Schedule saved;
    TARN_READ_BYTES(reader, saved);
    TARN_REQUIRE(saved.revision == schedule->revision);
    schedule->frame = saved.frame;
    schedule->frame_number = saved.frame_number;
    schedule->pending_steps = saved.pending_steps;
    schedule->pace = saved.pace;
    for (uint32_t i = 0; i < schedule->count; i++) {
        Entry *entry = &schedule->entries[i];
        uint64_t last_run;
        TARN_READ_BYTES(reader, last_run);
        entry->timed_frame = 0;
        if (entry->query && schedule->times[i].system->phase < TARN_PHASE_RENDER_PREPARE) {
            *tarn_query_last_run(entry->query) = last_run;
        }
    }
}

TarnPace *tarn_world_pace(TarnWorld *world) {
    return &schedule_of(world)->pace;
}

const TarnFrame *tarn_world_frame(const TarnWorld *world) {
    static const TarnFrame before_the_first = {.interpolation = 1};
    return world->schedule ? &world->schedule->frame : &before_the_first;
}

uint32_t tarn_world_system_times(TarnWorld *world, const TarnSystemTime **times) {
    const Schedule *schedule = schedule_of(world);
    *times = schedule->times;
    return schedule->count;
}

double tarn_world_phase_seconds(TarnWorld *world, TarnPhase phase) {
    const Schedule *schedule = schedule_of(world);
    double seconds = 0;
    for (uint32_t i = 0; i < schedule->count; i++) {
        seconds += schedule->entries[i].phase == phase ? schedule->times[i].seconds : 0;
    }
    return seconds;
}
