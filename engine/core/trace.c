#include "core/trace.h"

#include "core/json_writer.h"
#include "core/platform.h"

#include <SDL3/SDL_iostream.h>
#include <SDL3/SDL_mutex.h>
#include <stdatomic.h>

#define FLUSH_SIZE ((size_t)64 << 10)

static atomic_bool is_open;

static struct {
    SDL_Mutex *lock;
    SDL_IOStream *file;
    char *path;
    TarnJsonWriter event;
    TarnBuffer pending;
    double start;
    uint32_t number; // of this trace, from 1
    uint32_t thread_count;
    bool failed;
} trace;

static _Thread_local struct {
    const char *span_name;
    uint32_t trace_number;
    uint32_t id;
} thread;

static void flush(void) {
    trace.failed |= SDL_WriteIO(trace.file, trace.pending.data, trace.pending.size) != trace.pending.size ||
                    !SDL_FlushIO(trace.file);
    tarn_buffer_resize(&trace.pending, 0);
}

static void introduce_thread(void) {
    thread.trace_number = trace.number;
    thread.id = ++trace.thread_count;
    tarn_buffer_format(&trace.pending,
                       "%s{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":%u,\"args\":{\"name\":\"%s\"}}",
                       thread.id == 1 ? "[\n" : ",\n", thread.id, thread.id == 1 ? "main" : "worker");
}

bool tarn_trace_open(const char *path, TarnError *error) {
    // Saving makes its folder, and names the cause of a failure.
    if (!tarn_file_save_unsynced(path, "", 0, error)) {
        return false;
    }
    trace.file = SDL_IOFromFile(path, "wb");
    if (!trace.file) {
        return tarn_fail(error, "cannot write %s: %s", path, SDL_GetError());
    }
    trace.lock = trace.lock ? trace.lock : SDL_CreateMutex();
    trace.path = tarn_text_format("%s", path);
    trace.start = tarn_seconds();
    trace.number++;
    trace.thread_count = 0;
    trace.failed = false;
    introduce_thread();
    atomic_store(&is_open, true);
    return true;
}

bool tarn_trace_close(TarnError *error) {
    if (!atomic_exchange(&is_open, false)) {
        return true;
    }
    SDL_LockMutex(trace.lock);
    tarn_buffer_append_text(&trace.pending, "\n]\n");
    flush();
    bool written = (SDL_CloseIO(trace.file) && !trace.failed) || tarn_fail(error, "cannot write all of %s", trace.path);
    tarn_buffer_free(&trace.pending);
    tarn_buffer_free(&trace.event.text);
    tarn_free(trace.path);
    SDL_UnlockMutex(trace.lock);
    return written;
}

TarnSpan tarn_span_begin(const char *category, const char *name) {
    if (!atomic_load_explicit(&is_open, memory_order_relaxed)) {
        return (TarnSpan){0};
    }
    TarnSpan span = {category, name, thread.span_name, tarn_seconds()};
    thread.span_name = name;
    return span;
}

static int64_t nanoseconds(double time) {
    return (int64_t)((time - trace.start) * 1e9);
}

// Whole nanoseconds keep a span inside the one around it.
static void write_span(TarnSpan span, double end) {
    tarn_buffer_resize(&trace.event.text, 0);
    trace.event = (TarnJsonWriter){.text = trace.event.text};
    tarn_json_begin_object(&trace.event, NULL);
    tarn_json_write_string(&trace.event, "ph", "X");
    tarn_json_write_string(&trace.event, "cat", span.category);
    tarn_json_write_string(&trace.event, "name", span.name);
    tarn_json_write_integer(&trace.event, "pid", 1);
    tarn_json_write_integer(&trace.event, "tid", thread.id);
    tarn_json_write_double(&trace.event, "ts", (double)nanoseconds(span.start) / 1000);
    tarn_json_write_double(&trace.event, "dur", (double)(nanoseconds(end) - nanoseconds(span.start)) / 1000);
    tarn_json_end_object(&trace.event);
    tarn_buffer_append_text(&trace.pending, ",\n");
    tarn_buffer_append(&trace.pending, trace.event.text.data, trace.event.text.size);
}

void tarn_span_end(TarnSpan span) {
    if (span.start == 0) {
        return;
    }
    double end = tarn_seconds();
    thread.span_name = span.outer_name;
    SDL_LockMutex(trace.lock);
    if (atomic_load(&is_open) && span.start >= trace.start) {
        if (thread.trace_number != trace.number) {
            introduce_thread();
        }
        write_span(span, end);
        if (trace.pending.size >= FLUSH_SIZE) {
            flush();
        }
    }
    SDL_UnlockMutex(trace.lock);
}

const char *tarn_span_name(void) {
    return thread.span_name ? thread.span_name : "loop";
}
