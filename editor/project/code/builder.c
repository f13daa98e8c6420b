#include "project/code/builder.h"

#include "core/hash.h"
#include "core/platform.h"
#include "project/assets/database_local.h"

#include <SDL3/SDL_thread.h>

// Editors and version control leave a file missing or empty for a moment.
#define PATIENCE_SECONDS 2.0

struct TarnBuilder {
    const TarnLanguage *language;
    char *directory;
    TarnWatcher *watcher;
    void (*wake)(void);
    bool is_held;
    bool is_stale;
    bool has_sources;
    double loss_seen; // when a source was first found gone; 0 for none

    TarnBuild *latest;
    TarnBuild *running;
    SDL_Thread *thread;
    void (*wake_when_done)(void);
    SDL_AtomicInt is_done;
};

TarnBuilder *tarn_builder_create(const TarnLanguage *language, const char *directory) {
    TarnBuilder *builder = TARN_NEW(TarnBuilder);
    builder->language = language;
    builder->directory = tarn_text_copy(directory);
    builder->is_held = true;
    builder->is_stale = true;
    builder->watcher = tarn_watcher_create(directory);
    tarn_watcher_add_folder(builder->watcher, "");
    return builder;
}

static void cancel(TarnBuilder *builder) {
    if (builder->running) {
        SDL_SetAtomicInt(&builder->running->cancelled, 1);
        SDL_WaitThread(builder->thread, NULL);
        tarn_build_destroy(builder->running);
        builder->running = NULL;
    }
}

void tarn_builder_destroy(TarnBuilder *builder) {
    cancel(builder);
    tarn_watcher_destroy(builder->watcher);
    tarn_build_destroy(builder->latest);
    tarn_free(builder->directory);
    tarn_free(builder);
}

void tarn_builder_set_waker(TarnBuilder *builder, void (*wake)(void)) {
    if (builder->wake != wake) {
        builder->wake = wake;
        tarn_watcher_set_waker(builder->watcher, wake);
    }
}

void tarn_builder_hold(TarnBuilder *builder, bool held) {
    builder->is_stale |= held != builder->is_held;
    builder->is_held = held;
    if (held) {
        cancel(builder);
        tarn_build_destroy(builder->latest);
        builder->latest = NULL;
    }
}

void tarn_builder_look_again(TarnBuilder *builder) {
    builder->is_stale = true;
}

static int run_build(void *context) {
    TarnBuilder *builder = context;
    tarn_build_run(builder->running);
    SDL_SetAtomicInt(&builder->is_done, 1);
    if (builder->wake_when_done) {
        builder->wake_when_done();
    }
    return 0;
}

static void start(TarnBuilder *builder, TarnBuild *build) {
    builder->running = build;
    builder->wake_when_done = builder->wake;
    SDL_SetAtomicInt(&builder->is_done, 0);
    builder->thread = build->unit_count > 0 ? SDL_CreateThread(run_build, "tarn-build", builder) : NULL;
    if (!builder->thread) {
        run_build(builder);
    }
}

static void take_news(TarnBuilder *builder) {
    TarnArena arena = {0};
    TarnTextList paths = {0};
    tarn_watcher_take(builder->watcher, true, &arena, &paths);
    for (uint32_t i = 0; i < paths.count; i++) {
        builder->is_stale |= !paths.items[i][0] || tarn_path_is_within(paths.items[i], builder->language->folder);
    }
    tarn_array_free(&paths);
    tarn_arena_free(&arena);
}

static bool has_lost_a_source(const TarnBuild *before, const TarnBuild *now) {
    TarnMap present = {0};
    for (uint32_t i = 0; i < now->sources.count; i++) {
        if (!now->sources.items[i].is_empty) {
            tarn_map_put(&present, tarn_hash_text(now->sources.items[i].path), 0);
        }
    }
    bool has_lost = false;
    for (uint32_t i = 0; i < before->sources.count; i++) {
        const TarnSourceFile *source = &before->sources.items[i];
        has_lost |= !source->is_empty && !tarn_map_find(&present, tarn_hash_text(source->path));
    }
    tarn_map_free(&present);
    return has_lost;
}

static bool is_patient(TarnBuilder *builder, const TarnBuild *build) {
    if (!builder->latest || !has_lost_a_source(builder->latest, build)) {
        builder->loss_seen = 0;
        return false;
    }
    builder->loss_seen = builder->loss_seen > 0 ? builder->loss_seen : tarn_seconds();
    double left = builder->loss_seen + PATIENCE_SECONDS - tarn_seconds();
    if (left > 0) {
        tarn_watcher_remind(builder->watcher, builder->language->folder, left);
    }
    return left > 0;
}

static bool is_needed(TarnBuilder *builder, const TarnBuild *build, TarnBuildUrgency urgency) {
    const TarnBuild *newest = builder->running ? builder->running : builder->latest;
    if (builder->is_held || (urgency < TARN_BUILD_NOW && is_patient(builder, build))) {
        return false;
    }
    if (!newest || urgency == TARN_BUILD_AFRESH || !tarn_id_equal(newest->fingerprint, build->fingerprint) ||
        !tarn_text_equal(newest->context, build->context)) {
        return true;
    }
    return urgency == TARN_BUILD_NOW && !builder->running && build->unit_count > 0 &&
           (!newest->product || tarn_file_info(newest->product).kind != TARN_FILE_REGULAR);
}

static void look_at_sources(TarnBuilder *builder, TarnBuildUrgency urgency) {
    tarn_watcher_add_folder(builder->watcher, builder->language->folder);
    TarnBuild *build = tarn_build_survey(builder->language, builder->directory);
    for (uint32_t i = 1; i < build->folders.count; i++) {
        tarn_watcher_add_folder(builder->watcher, build->folders.items[i]);
    }
    builder->is_stale = false;
    builder->has_sources = build->unit_count > 0;
    if (builder->has_sources) {
        tarn_build_describe(build);
    }
    if (!is_needed(builder, build, urgency)) {
        tarn_build_destroy(build);
        return;
    }
    cancel(builder);
    builder->loss_seen = 0;
    build->afresh = urgency == TARN_BUILD_AFRESH;
    start(builder, build);
}

TarnBuild *tarn_builder_update(TarnBuilder *builder, TarnBuildUrgency urgency) {
    take_news(builder);
    if (builder->is_stale || urgency >= TARN_BUILD_NOW) {
        look_at_sources(builder, urgency);
    }
    if (!builder->running || (urgency == TARN_BUILD_IN_BACKGROUND && !SDL_GetAtomicInt(&builder->is_done))) {
        return NULL;
    }
    SDL_WaitThread(builder->thread, NULL);
    TarnBuild *build = builder->running;
    builder->running = NULL;
    if (build->unit_count > 0 && build->error_count == 0 && !build->product) {
        // The sources changed under it.
        tarn_build_destroy(build);
        builder->is_stale = true;
        return tarn_builder_update(builder, urgency);
    }
    tarn_build_destroy(builder->latest);
    builder->latest = build;
    return build;
}

TarnBuild *tarn_builder_latest(const TarnBuilder *builder) {
    return builder->latest;
}

bool tarn_builder_is_busy(const TarnBuilder *builder) {
    return builder->running != NULL;
}

bool tarn_builder_has_sources(const TarnBuilder *builder) {
    return builder->has_sources;
}
