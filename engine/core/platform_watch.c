#include "core/platform_watch.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

struct TarnFolderWatch {
    int events;
    int interruptions;
};

TarnFolderWatch *tarn_folder_watch_create(TarnError *error) {
    int events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    int interruptions = events < 0 ? -1 : eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (interruptions < 0) {
        tarn_fail(error, "%s (see the limit fs.inotify.max_user_instances)", strerror(errno));
        if (events >= 0) {
            close(events);
        }
        return NULL;
    }
    TarnFolderWatch *watch = TARN_NEW(TarnFolderWatch);
    *watch = (TarnFolderWatch){events, interruptions};
    return watch;
}

void tarn_folder_watch_destroy(TarnFolderWatch *watch) {
    if (watch) {
        close(watch->events);
        close(watch->interruptions);
        tarn_free(watch);
    }
}

int tarn_folder_watch_add(TarnFolderWatch *watch, const char *directory, TarnError *error) {
    uint32_t wanted = IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE | IN_ONLYDIR | IN_EXCL_UNLINK;
    int folder = inotify_add_watch(watch->events, directory, wanted);
    if (folder < 0) {
        tarn_fail(error, "%s: %s", directory,
                  errno == ENOSPC ? "the limit fs.inotify.max_user_watches is reached" : strerror(errno));
    }
    return folder;
}

void tarn_folder_watch_wait(TarnFolderWatch *watch, double seconds) {
    struct pollfd sources[] = {{.fd = watch->events, .events = POLLIN}, {.fd = watch->interruptions, .events = POLLIN}};
    poll(sources, 2, seconds < 0 ? -1 : (int)(seconds * 1000) + 1);
    eventfd_t count;
    eventfd_read(watch->interruptions, &count);
}

void tarn_folder_watch_interrupt(TarnFolderWatch *watch) {
    eventfd_write(watch->interruptions, 1);
}

void tarn_folder_watch_read(TarnFolderWatch *watch, void (*visit)(const TarnWatchEvent *event, void *context),
                            void *context) {
    _Alignas(struct inotify_event) char buffer[16384];
    for (;;) {
        ssize_t size = read(watch->events, buffer, sizeof(buffer));
        if (size <= 0) {
            return;
        }
        for (size_t offset = 0; offset < (size_t)size;) {
            const struct inotify_event *event = (const struct inotify_event *)(buffer + offset);
            offset += sizeof(*event) + event->len;
            if (event->mask & IN_Q_OVERFLOW) {
                visit(&(TarnWatchEvent){TARN_WATCH_OVERFLOW, -1, ""}, context);
            } else if (event->len > 0) {
                TarnWatchEventKind kind = event->mask & IN_MODIFY ? TARN_WATCH_WRITING : TARN_WATCH_CHANGED;
                visit(&(TarnWatchEvent){kind, event->wd, event->name}, context);
            }
        }
    }
}
