// The program's pool of worker threads. It starts on first use.
#pragma once

#include <tarn/base.h>

// Threads that share a parallel loop, the caller included: the number of cores, or the variable TARN_THREADS.
uint32_t tarn_jobs_thread_count(void);
// 0 restores the default. No job may be running.
void tarn_jobs_set_thread_count(uint32_t count);

// Calls `work` for ranges of at most `batch` that cover 0 to `count`, and returns when all are done. The ranges do not
// depend on the thread count. Loops may nest.
void tarn_jobs_parallel_for(uint32_t count, uint32_t batch, void (*work)(uint32_t begin, uint32_t end, void *context),
                            void *context);

// Long work, such as loading, on a worker. The job must stay in place until it is done.
typedef struct TarnJob {
    void (*run)(struct TarnJob *job); // embed the job as the first member of its data
    struct TarnJob *next;
    struct TarnJob *previous;
    int state;
} TarnJob;

void tarn_job_start(TarnJob *job);
bool tarn_job_is_done(TarnJob *job);
// Runs it on this thread if no worker has taken it yet.
void tarn_job_wait(TarnJob *job);
