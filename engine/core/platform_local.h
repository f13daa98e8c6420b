// What the POSIX files of this module share.
#pragma once

#include "core/text.h"

// All zero is empty.
typedef struct TarnLineReader {
    TarnBuffer bytes;
    size_t start;    // of the next line
    size_t searched; // there is no line end before this
    bool ended;
} TarnLineReader;

// Takes a buffered line without its end, or after the end of input, what is left.
bool tarn_line_reader_take(TarnLineReader *reader, TarnBuffer *line);
// Reads once, and returns whether that may have completed a line. The middle of a line past `limit` is dropped, so that
// it is still seen to be too long.
bool tarn_line_reader_fill(TarnLineReader *reader, int file, size_t limit);
bool tarn_stdin_has_line(void);

// Leaves the cause of a failure in errno.
bool tarn_write_all(int file, const char *bytes, size_t size);
// So that the file's name, and not only its bytes, survives a power cut.
void tarn_sync_directory_of(const char *path);
