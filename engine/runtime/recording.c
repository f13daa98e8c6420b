// The file is little-endian: the magic, a version, the start, and then records that each begin with a letter.
#include "runtime/recording.h"

#include "core/bytes.h"
#include "core/platform.h"
#include "game/user_files.h"
#include "input/events.h"

#include <SDL3/SDL_endian.h>
#include <errno.h>
#include <stdio.h>

_Static_assert(SDL_BYTEORDER == SDL_LIL_ENDIAN && sizeof(TarnInputEvent) == 24, "values are written as they lie");

#define RECORDING_VERSION 3
#define LARGEST_RECORDING ((size_t)2 << 30)

static const char magic[8] = "TARNREC";

// A frame is a double of seconds, a count, and that many events. The other moments are a size and that many bytes.
// These two say more of the moment before them.
enum {
    HASH_RECORD = 'H',
    STEP_LIMIT_RECORD = 'S',
};

void tarn_recording_free(TarnRecording *recording) {
    tarn_buffer_free(&recording->start.scene_text);
    tarn_buffer_free(&recording->start.files);
    tarn_array_free(&recording->moments);
    tarn_buffer_free(&recording->data);
    *recording = (TarnRecording){0};
}

void tarn_recording_add(TarnRecording *recording, TarnMoment moment, const void *data) {
    moment.offset = (uint32_t)recording->data.size;
    tarn_buffer_append(&recording->data, data, moment.size);
    tarn_array_push(&recording->moments, moment);
}

void tarn_recording_truncate(TarnRecording *recording, uint32_t count) {
    if (count < recording->moments.count) {
        tarn_buffer_resize(&recording->data, recording->moments.items[count].offset);
        recording->moments.count = count;
    }
    recording->is_damaged = false;
}

static void read_user_files(TarnByteReader *reader, TarnBuffer *packed) {
    const char *first = reader->next;
    TarnUserFiles files = {0};
    tarn_user_files_unpack(&files, reader);
    tarn_user_files_free(&files);
    tarn_buffer_append(packed, first, (size_t)(reader->next - first));
}

static bool read_start(TarnByteReader *reader, const char *path, TarnRecordingStart *start, bool *has_old_hashes,
                       TarnError *error) {
    const char *found = tarn_bytes_take(reader, sizeof magic);
    if (!found || memcmp(found, magic, sizeof magic) != 0) {
        return tarn_fail(error, "%s is not a recording; --record makes one", path);
    }
    uint32_t version;
    TARN_READ_BYTES(reader, version);
    if (version > RECORDING_VERSION) {
        return tarn_fail(error, "%s is from a newer Tarn: its version is %u, and this one reads up to %d", path,
                         version, RECORDING_VERSION);
    }
    *has_old_hashes = version < 3;
    TARN_READ_BYTES(reader, start->seed);
    TARN_READ_BYTES(reader, start->stamp.start);
    const char *scene = tarn_bytes_read_text(reader);
    start->scene = (TarnAssetRef){.path = scene[0] ? tarn_text_intern(scene) : NULL};
    read_user_files(reader, &start->files);
    if (version >= 2) {
        TARN_READ_BYTES(reader, start->view_size);
        TARN_READ_BYTES(reader, start->stamp.scripts);
        TARN_READ_BYTES(reader, start->stamp.code);
        TARN_READ_BYTES(reader, start->stamp.assets);
        tarn_buffer_append_text(&start->scene_text, tarn_bytes_read_text(reader));
    }
    return !reader->failed || tarn_fail(error, "%s is damaged before its first frame", path);
}

static void read_moment(TarnByteReader *reader, TarnMomentKind kind, TarnRecording *recording) {
    TarnMoment moment = {.kind = kind};
    if (kind == TARN_MOMENT_FRAME) {
        TARN_READ_BYTES(reader, moment.seconds);
    }
    uint32_t count;
    TARN_READ_BYTES(reader, count);
    size_t size = count * (kind == TARN_MOMENT_FRAME ? sizeof(TarnInputEvent) : 1);
    const char *data = tarn_bytes_take(reader, size);
    if (data) {
        moment.size = (uint32_t)size;
        tarn_recording_add(recording, moment, data);
    }
}

static void read_records(TarnByteReader *reader, TarnRecording *recording) {
    for (char letter; reader->left > 0 && !recording->is_damaged && TARN_READ_BYTES(reader, letter);) {
        uint32_t count = recording->moments.count;
        if (letter == TARN_MOMENT_FRAME || letter == TARN_MOMENT_EDIT || letter == TARN_MOMENT_LUA) {
            read_moment(reader, (TarnMomentKind)letter, recording);
        } else if (letter == HASH_RECORD && count > 0) {
            TARN_READ_BYTES(reader, recording->moments.items[count - 1].hash);
        } else if (letter == STEP_LIMIT_RECORD && count > 0) {
            TARN_READ_BYTES(reader, recording->moments.items[count - 1].step_limit);
        } else {
            recording->is_damaged = true;
        }
    }
}

bool tarn_recording_read(TarnRecording *recording, const char *path, TarnError *error) {
    *recording = (TarnRecording){0};
    TarnBuffer bytes = {0};
    bool read = tarn_file_read(path, LARGEST_RECORDING, &bytes, error);
    TarnByteReader reader = {.next = tarn_buffer_text(&bytes), .left = bytes.size};
    bool has_old_hashes = false;
    read = read && read_start(&reader, path, &recording->start, &has_old_hashes, error);
    if (read) {
        read_records(&reader, recording);
    } else {
        tarn_recording_free(recording);
    }
    for (uint32_t i = 0; has_old_hashes && i < recording->moments.count; i++) {
        recording->moments.items[i].hash = 0;
    }
    if (read && reader.failed) {
        tarn_log(TARN_LOG_WARNING, "%s ends in the middle of a frame, and plays up to there", path);
    }
    tarn_buffer_free(&bytes);
    return read;
}

static void write_start(TarnBuffer *bytes, const TarnRecordingStart *start) {
    uint32_t version = RECORDING_VERSION;
    TARN_WRITE_BYTES(bytes, magic);
    TARN_WRITE_BYTES(bytes, version);
    TARN_WRITE_BYTES(bytes, start->seed);
    TARN_WRITE_BYTES(bytes, start->stamp.start);
    tarn_bytes_write_text(bytes, start->scene.path ? start->scene.path : "");
    // With no files, the zero that ends any buffer ends their list.
    tarn_buffer_append(bytes, tarn_buffer_text(&start->files), start->files.size > 0 ? start->files.size : 1);
    TARN_WRITE_BYTES(bytes, start->view_size);
    TARN_WRITE_BYTES(bytes, start->stamp.scripts);
    TARN_WRITE_BYTES(bytes, start->stamp.code);
    TARN_WRITE_BYTES(bytes, start->stamp.assets);
    tarn_bytes_write_text(bytes, tarn_buffer_text(&start->scene_text));
}

static void write_letter(TarnBuffer *bytes, int letter) {
    tarn_buffer_append(bytes, (const char[]){(char)letter}, 1);
}

static void write_hash(TarnBuffer *bytes, uint64_t hash) {
    write_letter(bytes, HASH_RECORD);
    TARN_WRITE_BYTES(bytes, hash);
}

static void write_moment(TarnBuffer *bytes, const TarnRecording *recording, const TarnMoment *moment) {
    uint32_t count = moment->size;
    write_letter(bytes, (int)moment->kind);
    if (moment->kind == TARN_MOMENT_FRAME) {
        TARN_WRITE_BYTES(bytes, moment->seconds);
        count /= sizeof(TarnInputEvent);
    }
    TARN_WRITE_BYTES(bytes, count);
    tarn_buffer_append(bytes, tarn_moment_data(recording, moment), moment->size);
    if (moment->step_limit > 0) {
        write_letter(bytes, STEP_LIMIT_RECORD);
        TARN_WRITE_BYTES(bytes, moment->step_limit);
    }
    if (moment->hash != 0) {
        write_hash(bytes, moment->hash);
    }
}

struct TarnRecorder {
    char *path;
    FILE *file;
    int failure; // the first errno
    size_t size;
    TarnBuffer record;
};

TarnRecorder *tarn_recorder_open(const char *path, const TarnRecording *recording, TarnError *error) {
    TarnBuffer bytes = {0};
    write_start(&bytes, &recording->start);
    for (uint32_t i = 0; i < recording->moments.count; i++) {
        write_moment(&bytes, recording, &recording->moments.items[i]);
    }
    bool begun = tarn_file_save_unsynced(path, bytes.data, bytes.size, error);
    size_t size = bytes.size;
    tarn_buffer_free(&bytes);
    FILE *file = begun ? fopen(path, "abe") : NULL;
    if (!file) {
        if (begun) {
            tarn_fail(error, "%s: cannot be written: %s", path, strerror(errno));
        }
        return NULL;
    }
    TarnRecorder *recorder = TARN_NEW(TarnRecorder);
    *recorder = (TarnRecorder){.path = tarn_text_copy(path), .file = file, .size = size};
    return recorder;
}

static void write_record(TarnRecorder *recorder) {
    recorder->size += recorder->record.size;
    if (!recorder->failure && recorder->size > LARGEST_RECORDING) {
        recorder->failure = EFBIG;
    }
    if (!recorder->failure &&
        (fwrite(recorder->record.data, recorder->record.size, 1, recorder->file) != 1 || fflush(recorder->file) != 0)) {
        recorder->failure = errno;
    }
    tarn_buffer_resize(&recorder->record, 0);
}

void tarn_recorder_add(TarnRecorder *recorder, const TarnRecording *recording, const TarnMoment *moment) {
    write_moment(&recorder->record, recording, moment);
    write_record(recorder);
}

void tarn_recorder_add_hash(TarnRecorder *recorder, uint64_t hash) {
    write_hash(&recorder->record, hash);
    write_record(recorder);
}

bool tarn_recorder_close(TarnRecorder *recorder, TarnError *error) {
    if (!recorder) {
        return true;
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
