#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch

#include "core/platform_script.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define RESERVE_FLAGS (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE)
// Debuggers pass this one on without stopping.
#define WATCHDOG_SIGNAL SIGVTALRM

void *tarn_address_space_reserve(size_t size, size_t alignment) {
    char *start = mmap(NULL, size + alignment, PROT_NONE, RESERVE_FLAGS, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    size_t before = -(uintptr_t)start & (alignment - 1);
    if (before > 0) {
        munmap(start, before);
    }
    munmap(start + before + size, alignment - before);
    if (mprotect(start + before, size, PROT_READ | PROT_WRITE) != 0) {
        munmap(start + before, size);
        return NULL;
    }
    return start + before;
}

bool tarn_address_space_reserve_at(void *address, size_t size) {
    void *start = mmap(address, size, PROT_READ | PROT_WRITE, RESERVE_FLAGS | MAP_FIXED_NOREPLACE, -1, 0);
    if (start != address && start != MAP_FAILED) {
        munmap(start, size);
    }
    return start == address;
}

void tarn_address_space_release(void *address, size_t size) {
    munmap(address, size);
}

static timer_t timer;
static pid_t watched_thread;
static void (*volatile on_tick)(void);

static void handle_signal(int number) {
    (void)number;
    int saved = errno;
    void (*tick)(void) = on_tick;
    if (tick) {
        tick();
    }
    errno = saved;
}

static bool create_timer(void) {
    static _Thread_local pid_t thread;
    thread = thread ? thread : gettid();
    if (watched_thread == thread) {
        return true;
    }
    if (watched_thread) {
        timer_delete(timer);
    }
    // A handler that is left by longjmp must not leave its signal blocked.
    struct sigaction action = {.sa_handler = handle_signal, .sa_flags = SA_RESTART | SA_NODEFER};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = WATCHDOG_SIGNAL};
    event._sigev_un._tid = thread;
    bool created =
        sigaction(WATCHDOG_SIGNAL, &action, NULL) == 0 && timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0;
    watched_thread = created ? thread : 0;
    return created;
}

void tarn_watchdog_start(double seconds, void (*tick)(void)) {
    on_tick = tick;
    struct timespec period = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    if (create_timer()) {
        timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
    }
}

void tarn_watchdog_stop(void) {
    on_tick = NULL;
    if (watched_thread) {
        timer_settime(timer, 0, &(struct itimerspec){{0, 0}, {0, 0}}, NULL);
    }
}
