// The file is little-endian: the magic, a version, the start, and then records that each begin with a letter.
#include "runtime/recording.h"

#include "core/bytes.h"
#include "core/platform.h"
#include "game/start.h"
#include "input/events.h"

#include <SDL3/SDL_endian.h>
#include <errno.h>
#include <stdio.h>

_Static_assert(SDL_BYTEORDER == SDL_LIL_ENDIAN && sizeof(TarnInputEvent) == 24, "values are written as they lie");

#define RECORDING_VERSION 1
#define LARGEST_RECORDING ((size_t)2 << 30)
// Hashing reads the whole world, so a large one is hashed less often: after every frame below this many entities.
#define ENTITIES_FOR_EACH_FRAME 1000
#define MOST_FRAMES_BETWEEN_HASHES 600

static const char magic[8] = "TARNREC";

enum {
    FRAME_RECORD = 'F', // a double of seconds, a count, and that many events
    HASH_RECORD = 'H',  // the low half of the world's hash
};

struct TarnRecorder {
    TarnWorld *world;
    char *path;
    FILE *file;
    int failure; // the first errno
    TarnBuffer record;
    uint32_t unhashed_frames;
};

static void write_record(TarnRecorder *recorder) {
    if (!recorder->failure &&
        (fwrite(recorder->record.data, recorder->record.size, 1, recorder->file) != 1 || fflush(recorder->file) != 0)) {
        recorder->failure = errno;
    }
    tarn_buffer_resize(&recorder->record, 0);
}

static void write_user_files(TarnBuffer *bytes, TarnUserFiles *files) {
    for (uint32_t i = 0; i < files->files.count; i++) {
        const TarnBuffer *contents = tarn_user_files_read(files, files->files.items[i].name, NULL);
        uint64_t size = contents ? contents->size : 0;
        tarn_bytes_write_text(bytes, files->files.items[i].name);
        TARN_WRITE_BYTES(bytes, size);
        tarn_buffer_append(bytes, contents ? tarn_buffer_text(contents) : "", size);
    }
    tarn_bytes_write_text(bytes, "");
}

TarnRecorder *tarn_recorder_open(const char *path, const TarnRecordingStart *start, TarnWorld *world,
                                 TarnError *error) {
    TarnBuffer header = {0};
    uint32_t version = RECORDING_VERSION;
    TARN_WRITE_BYTES(&header, magic);
    TARN_WRITE_BYTES(&header, version);
    TARN_WRITE_BYTES(&header, start->seed);
    TARN_WRITE_BYTES(&header, start->game);
    tarn_bytes_write_text(&header, start->scene.path ? start->scene.path : "");
    write_user_files(&header, tarn_game_user_files(world));
    bool begun = tarn_file_save_unsynced(path, header.data, header.size, error);
    tarn_buffer_free(&header);
    FILE *file = begun ? fopen(path, "ab") : NULL;
    if (!file) {
        if (begun) {
            tarn_fail(error, "%s: cannot be written: %s", path, strerror(errno));
        }
        return NULL;
    }
    TarnRecorder *recorder = TARN_NEW(TarnRecorder);
    *recorder = (TarnRecorder){.world = world, .path = tarn_text_copy(path), .file = file};
    return recorder;
}

void tarn_recorder_begin_frame(TarnRecorder *recorder, double seconds) {
    uint32_t count;
    const TarnInputEvent *events = tarn_input_queued(recorder->world, &count);
    tarn_buffer_append(&recorder->record, (const char[]){FRAME_RECORD}, 1);
    TARN_WRITE_BYTES(&recorder->record, seconds);
    TARN_WRITE_BYTES(&recorder->record, count);
    tarn_buffer_append(&recorder->record, events, count * sizeof *events);
    write_record(recorder);
}

static void write_hash(TarnRecorder *recorder) {
    uint64_t hash = tarn_world_hash(recorder->world).low;
    tarn_buffer_append(&recorder->record, (const char[]){HASH_RECORD}, 1);
    TARN_WRITE_BYTES(&recorder->record, hash);
    write_record(recorder);
    recorder->unhashed_frames = 0;
}

void tarn_recorder_end_frame(TarnRecorder *recorder) {
    recorder->unhashed_frames++;
    if (recorder->unhashed_frames > tarn_world_entity_count(recorder->world) / ENTITIES_FOR_EACH_FRAME ||
        recorder->unhashed_frames == MOST_FRAMES_BETWEEN_HASHES) {
        write_hash(recorder);
    }
}

bool tarn_recorder_close(TarnRecorder *recorder, TarnError *error) {
    if (!recorder) {
        return true;
    }
    if (recorder->unhashed_frames > 0) {
        write_hash(recorder);
    }
    if (fclose(recorder->file) != 0 && !recorder->failure) {
        recorder->failure = errno;
    }
    bool whole = !recorder->failure ||
                 tarn_fail(error, "%s: the recording is cut short: %s", recorder->path, strerror(recorder->failure));
    tarn_buffer_free(&recorder->record);
    tarn_free(recorder->path);
    tarn_free(recorder);
    return whole;
}

struct TarnReplay {
    char *path;
    TarnBuffer bytes;
    TarnByteReader reader;
    uint64_t agreed_step;
};

static bool read_start(TarnReplay *replay, TarnRecordingStart *start, TarnUserFiles *files, TarnError *error) {
    TarnByteReader *reader = &replay->reader;
    const char *found = tarn_bytes_take(reader, sizeof magic);
    if (!found || memcmp(found, magic, sizeof magic) != 0) {
        return tarn_fail(error, "%s is not a recording; --record makes one", replay->path);
    }
    uint32_t version;
    TARN_READ_BYTES(reader, version);
    if (version > RECORDING_VERSION) {
        return tarn_fail(error, "%s is from a newer Tarn: its version is %u, and this one reads up to %d", replay->path,
                         version, RECORDING_VERSION);
    }
    TARN_READ_BYTES(reader, start->seed);
    TARN_READ_BYTES(reader, start->game);
    const char *scene = tarn_bytes_read_text(reader);
    start->scene = (TarnAssetRef){.path = scene[0] ? tarn_text_intern(scene) : NULL};
    for (const char *name = tarn_bytes_read_text(reader); name[0]; name = tarn_bytes_read_text(reader)) {
        uint64_t size;
        TARN_READ_BYTES(reader, size);
        const char *contents = tarn_bytes_take(reader, size);
        if (contents && !tarn_user_files_write(files, name, contents, size, error)) {
            return tarn_fail_within(error, "%s", replay->path);
        }
    }
    if (reader->failed || (reader->left > 0 && *reader->next != FRAME_RECORD)) {
        return tarn_fail(error, "%s is damaged before its first frame", replay->path);
    }
    return true;
}

TarnReplay *tarn_replay_open(const char *path, TarnRecordingStart *start, TarnUserFiles *files, TarnError *error) {
    TarnReplay *replay = TARN_NEW(TarnReplay);
    replay->path = tarn_text_copy(path);
    *files = (TarnUserFiles){0};
    bool read = tarn_file_read(path, LARGEST_RECORDING, &replay->bytes, error);
    replay->reader = (TarnByteReader){.next = tarn_buffer_text(&replay->bytes), .left = replay->bytes.size};
    if (!read || !read_start(replay, start, files, error)) {
        tarn_user_files_free(files);
        tarn_replay_close(replay);
        return NULL;
    }
    return replay;
}

void tarn_replay_close(TarnReplay *replay) {
    if (replay) {
        tarn_buffer_free(&replay->bytes);
        tarn_free(replay->path);
        tarn_free(replay);
    }
}

static bool take_record(TarnByteReader *reader, char letter) {
    return !reader->failed && reader->left > 0 && *reader->next == letter && tarn_bytes_take(reader, 1);
}

bool tarn_replay_begin_frame(TarnReplay *replay, TarnWorld *world, double *seconds) {
    TarnByteReader *reader = &replay->reader;
    const char *events = NULL;
    uint32_t count = 0;
    if (take_record(reader, FRAME_RECORD)) {
        TARN_READ_BYTES(reader, *seconds);
        TARN_READ_BYTES(reader, count);
        events = tarn_bytes_take(reader, count * sizeof(TarnInputEvent));
    }
    if (reader->failed) {
        tarn_log(TARN_LOG_WARNING, "%s ends in the middle of a frame, and plays up to there", replay->path);
    }
    for (uint32_t i = 0; events && i < count; i++) {
        TarnInputEvent event;
        memcpy(&event, events + i * sizeof event, sizeof event);
        tarn_input_queue(world, event);
    }
    return events != NULL;
}

bool tarn_replay_end_frame(TarnReplay *replay, TarnWorld *world, TarnError *error) {
    TarnByteReader *reader = &replay->reader;
    unsigned long long step = tarn_world_frame(world)->step;
    unsigned long long agreed = replay->agreed_step;
    uint64_t hash;
    if (take_record(reader, HASH_RECORD) && TARN_READ_BYTES(reader, hash)) {
        if (hash != tarn_world_hash(world).low) {
            return step <= agreed + 1 ? tarn_fail(error, "%s: the replay diverges at step %llu", replay->path, step)
                                      : tarn_fail(error, "%s: the replay diverges between steps %llu and %llu",
                                                  replay->path, agreed + 1, step);
        }
        replay->agreed_step = step;
    }
    return reader->failed || reader->left == 0 || *reader->next == FRAME_RECORD ||
           tarn_fail(error, "%s is damaged after step %llu", replay->path, step);
}
