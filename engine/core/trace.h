// Where time goes, on every thread, as a file in Chrome's trace format, which Perfetto opens.
#pragma once

#include <tarn/base.h>

// The file is written as the run goes, and opens even if the program crashes.
bool tarn_trace_open(const char *path, TarnError *error);
// Does nothing if none is open. Fails if any of it could not be written.
bool tarn_trace_close(TarnError *error);

typedef struct TarnSpan {
    const char *category;
    const char *name;
    const char *outer_name;
    double start; // 0 while there is no trace
} TarnSpan;

// From any thread. Spans nest, and their texts must last until they end.
TarnSpan tarn_span_begin(const char *category, const char *name);
void tarn_span_end(TarnSpan span);
// Of the innermost span on this thread, for naming the work that it hands to others.
const char *tarn_span_name(void);
