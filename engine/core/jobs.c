#include "core/jobs.h"

#include "core/trace.h"

#include <SDL3/SDL_atomic.h>
#include <SDL3/SDL_cpuinfo.h>
#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>
#include <SDL3/SDL_timer.h>
#include <stdatomic.h>
#include <stdlib.h>

#define MAX_THREADS 64
// A frame's loops come close together, and to sleep and be woken costs more than many of them do. So if each
// thread has a core, it first watches for this long.
#define SPIN_NANOSECONDS 150000

enum {
    JOB_DONE,
    JOB_QUEUED,
    JOB_RUNNING
};

// Lives on the stack of the thread that called tarn_jobs_parallel_for.
typedef struct Loop {
    void (*work)(uint32_t begin, uint32_t end, void *context);
    void *context;
    uint32_t count;
    uint32_t batch;
    atomic_uint_fast64_t next;
    atomic_uint helpers;
    const char *name;
    struct Loop *outer;
} Loop;

static struct {
    SDL_InitState started;
    SDL_Mutex *lock;
    SDL_Condition *work_arrived;
    SDL_Condition *work_finished;
    SDL_Thread *workers[MAX_THREADS];
    uint32_t worker_count;
    uint32_t wanted_threads;
    uint32_t thread_count;
    bool stopping;
    bool spins;
    atomic_uint arrivals; // of work
    Loop *loops;
    TarnJob *first_job;
    TarnJob *last_job;
} pool;

// Pauses, and says whether to look again. Start `end` at 0.
static bool keep_spinning(uint64_t *end) {
    if (!pool.spins) {
        return false;
    }
    for (int i = 0; i < 8; i++) {
        SDL_CPUPauseInstruction();
    }
    uint64_t now = SDL_GetTicksNS();
    *end = *end ? *end : now + SPIN_NANOSECONDS;
    return now < *end;
}

static void lock_pool(void) {
    for (uint64_t end = 0; !SDL_TryLockMutex(pool.lock);) {
        if (!keep_spinning(&end)) {
            SDL_LockMutex(pool.lock);
            return;
        }
    }
}

// Called, and returns, with the lock held.
static void await_work(void) {
    uint32_t seen = pool.arrivals;
    if (pool.spins) {
        SDL_UnlockMutex(pool.lock);
        for (uint64_t end = 0; pool.arrivals == seen && keep_spinning(&end);) {
        }
        lock_pool();
    }
    if (pool.arrivals == seen && !pool.stopping) {
        SDL_WaitCondition(pool.work_arrived, pool.lock);
    }
}

static void run_batches(Loop *loop) {
    for (;;) {
        uint64_t begin = atomic_fetch_add(&loop->next, loop->batch);
        if (begin >= loop->count) {
            return;
        }
        uint64_t end = begin + loop->batch;
        loop->work((uint32_t)begin, end < loop->count ? (uint32_t)end : loop->count, loop->context);
    }
}

// Called, and returns, with the lock held.
static void run_queued(TarnJob *job) {
    *(job->previous ? &job->previous->next : &pool.first_job) = job->next;
    *(job->next ? &job->next->previous : &pool.last_job) = job->previous;
    job->state = JOB_RUNNING;
    SDL_UnlockMutex(pool.lock);
    TarnSpan span = tarn_span_begin("job", "background job");
    job->run(job);
    tarn_span_end(span);
    lock_pool();
    job->state = JOB_DONE;
    SDL_BroadcastCondition(pool.work_finished);
}

static int work_until_stopped(void *unused) {
    (void)unused;
    SDL_LockMutex(pool.lock);
    while (!pool.stopping) {
        Loop *loop = pool.loops;
        while (loop && atomic_load(&loop->next) >= loop->count) {
            loop = loop->outer;
        }
        if (loop) {
            loop->helpers++;
            SDL_UnlockMutex(pool.lock);
            TarnSpan span = tarn_span_begin("job", loop->name);
            run_batches(loop);
            tarn_span_end(span);
            // From here on the loop may be gone.
            bool was_last = --loop->helpers == 0;
            lock_pool();
            if (was_last) {
                SDL_BroadcastCondition(pool.work_finished);
            }
        } else if (pool.first_job) {
            run_queued(pool.first_job);
        } else {
            await_work();
        }
    }
    SDL_UnlockMutex(pool.lock);
    return 0;
}

static uint32_t choose_thread_count(void) {
    const char *variable = getenv("TARN_THREADS");
    long count = pool.wanted_threads;
    if (count == 0 && variable) {
        count = strtol(variable, NULL, 10);
    }
    if (count <= 0) {
        count = SDL_GetNumLogicalCPUCores();
    }
    return (uint32_t)SDL_clamp(count, 1, MAX_THREADS);
}

static void start_pool(void) {
    if (!SDL_ShouldInit(&pool.started)) {
        return;
    }
    if (!pool.lock) {
        pool.lock = SDL_CreateMutex();
        pool.work_arrived = SDL_CreateCondition();
        pool.work_finished = SDL_CreateCondition();
    }
    pool.stopping = false;
    pool.thread_count = choose_thread_count();
    pool.spins = pool.thread_count > 1 && pool.thread_count <= (uint32_t)SDL_GetNumLogicalCPUCores();
    // Background jobs need a worker even on one core.
    pool.worker_count = pool.thread_count > 1 ? pool.thread_count - 1 : 1;
    for (uint32_t i = 0; i < pool.worker_count; i++) {
        pool.workers[i] = SDL_CreateThread(work_until_stopped, "tarn worker", NULL);
    }
    SDL_SetInitialized(&pool.started, true);
}

uint32_t tarn_jobs_thread_count(void) {
    start_pool();
    return pool.thread_count;
}

void tarn_jobs_set_thread_count(uint32_t count) {
    pool.wanted_threads = count;
    if (!SDL_ShouldQuit(&pool.started)) {
        return;
    }
    SDL_LockMutex(pool.lock);
    pool.stopping = true;
    SDL_BroadcastCondition(pool.work_arrived);
    SDL_UnlockMutex(pool.lock);
    for (uint32_t i = 0; i < pool.worker_count; i++) {
        SDL_WaitThread(pool.workers[i], NULL);
    }
    SDL_SetInitialized(&pool.started, false);
}

void tarn_jobs_parallel_for(uint32_t count, uint32_t batch, void (*work)(uint32_t begin, uint32_t end, void *context),
                            void *context) {
    Loop loop = {.work = work, .context = context, .count = count, .batch = batch ? batch : 1};
    if (count <= loop.batch || tarn_jobs_thread_count() == 1) {
        run_batches(&loop);
        return;
    }
    loop.name = tarn_span_name();
    lock_pool();
    loop.outer = pool.loops;
    pool.loops = &loop;
    pool.arrivals++;
    SDL_UnlockMutex(pool.lock);
    SDL_BroadcastCondition(pool.work_arrived);

    run_batches(&loop);

    for (uint64_t end = 0; loop.helpers > 0 && keep_spinning(&end);) {
    }
    lock_pool();
    Loop **link = &pool.loops;
    while (*link != &loop) {
        link = &(*link)->outer;
    }
    *link = loop.outer;
    while (loop.helpers > 0) {
        SDL_WaitCondition(pool.work_finished, pool.lock);
    }
    SDL_UnlockMutex(pool.lock);
}

void tarn_job_start(TarnJob *job) {
    start_pool();
    lock_pool();
    job->state = JOB_QUEUED;
    job->next = NULL;
    job->previous = pool.last_job;
    *(pool.last_job ? &pool.last_job->next : &pool.first_job) = job;
    pool.last_job = job;
    pool.arrivals++;
    SDL_UnlockMutex(pool.lock);
    SDL_SignalCondition(pool.work_arrived);
}

bool tarn_job_is_done(TarnJob *job) {
    SDL_LockMutex(pool.lock);
    bool done = job->state == JOB_DONE;
    SDL_UnlockMutex(pool.lock);
    return done;
}

void tarn_job_wait(TarnJob *job) {
    lock_pool();
    if (job->state == JOB_QUEUED) {
        run_queued(job);
    }
    while (job->state != JOB_DONE) {
        SDL_WaitCondition(pool.work_finished, pool.lock);
    }
    SDL_UnlockMutex(pool.lock);
}
