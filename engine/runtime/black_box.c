#include "runtime/black_box.h"

#include "core/log.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_crash.h"
#include "game/user_files.h"

#include <time.h>

static const char *file_in(TarnBlackBox *box, const char *name) {
    return tarn_path_join(&box->arena, box->directory, name);
}

static bool exists(const char *path) {
    return tarn_file_info(path).kind != TARN_FILE_MISSING;
}

static void replace(const char *from, const char *to) {
    tarn_file_remove(to, NULL);
    tarn_file_rename(from, to, NULL);
}

static void keep_as_crash(TarnBlackBox *box) {
    replace(box->recording, file_in(box, "crash.rec"));
    tarn_file_remove(file_in(box, "crash.log"), NULL);
    tarn_file_copy(file_in(box, "game.log"), file_in(box, "crash.log"), NULL);
}

static void log_start(const char *game, const char *version) {
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S UTC", gmtime(&now));
    tarn_log(TARN_LOG_DEBUG, "%s%s%s, on Tarn " TARN_VERSION ", started at %s", game, version[0] ? " " : "", version,
             date);
}

void tarn_black_box_open(TarnBlackBox *box, const char *game, const char *version) {
    *box = (TarnBlackBox){0};
    box->directory = tarn_user_game_folder(&box->arena, TARN_USER_STATE, game);
    const char *lock = file_in(box, ".lock");
    if (tarn_directory_create(box->directory, NULL) && !tarn_append_file_is_in_use(lock)) {
        box->lock = tarn_append_file_create(lock, "", 0, false, NULL);
    }
    if (!box->lock) {
        return;
    }
    const char *log = file_in(box, "game.log");
    box->recording = file_in(box, "running.rec");
    // A game that hangs and is killed has no chance to do this itself.
    bool was_killed = exists(box->recording);
    if (was_killed) {
        keep_as_crash(box);
    }
    if (exists(log)) {
        replace(log, file_in(box, "previous.log"));
    }
    tarn_log_to_file(log);
    log_start(game, version);
    if (was_killed) {
        tarn_log(TARN_LOG_DEBUG, "the run before did not end well, and is kept as %s", file_in(box, "crash.rec"));
    }
    tarn_crash_watch(&(TarnCrashFiles){log, file_in(box, "crash.log"), box->recording, file_in(box, "crash.rec")});
}

void tarn_black_box_close(TarnBlackBox *box, const char *failure) {
    if (box->lock) {
        tarn_crash_watch(NULL);
        tarn_log(TARN_LOG_DEBUG, "%s%s", failure ? "it failed: " : "it ended", failure ? failure : "");
        tarn_log_to_file(NULL);
        if (failure && exists(box->recording)) {
            keep_as_crash(box);
        }
        tarn_file_remove(box->recording, NULL);
        tarn_append_file_close(box->lock);
    }
    tarn_arena_free(&box->arena);
}
