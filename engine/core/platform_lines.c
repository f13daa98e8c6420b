// Splits what a descriptor delivers into lines.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/platform.h"
#include "core/platform_local.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#define READ_SIZE ((size_t)64 << 10)

static TarnLineReader standard_input;

static const char *find_line_end(TarnLineReader *reader) {
    const char *end = reader->searched < reader->bytes.size
                          ? memchr(reader->bytes.data + reader->searched, '\n', reader->bytes.size - reader->searched)
                          : NULL;
    reader->searched = end ? (size_t)(end - reader->bytes.data) : reader->bytes.size;
    return end;
}

bool tarn_line_reader_take(TarnLineReader *reader, TarnBuffer *line) {
    const char *end = find_line_end(reader);
    if (!end && (!reader->ended || reader->start == reader->bytes.size)) {
        return false;
    }
    size_t size = reader->searched - reader->start;
    tarn_buffer_resize(line, 0);
    tarn_buffer_append(line, reader->bytes.data + reader->start,
                       size > 0 && reader->bytes.data[reader->searched - 1] == '\r' ? size - 1 : size);
    reader->searched += end != NULL;
    reader->start = reader->searched;
    return true;
}

// Only when there is no whole line, so all that is buffered is the start of one.
bool tarn_line_reader_fill(TarnLineReader *reader, int file, size_t limit) {
    if (reader->ended) {
        return false;
    }
    size_t kept = reader->bytes.size - reader->start;
    kept = kept > limit + 2 ? limit + 2 : kept;
    if (reader->start > 0) {
        memmove(reader->bytes.data, reader->bytes.data + reader->start, kept);
    }
    tarn_buffer_resize(&reader->bytes, kept);
    reader->start = 0;
    reader->searched = kept;
    ssize_t count = read(file, tarn_buffer_reserve(&reader->bytes, READ_SIZE), READ_SIZE);
    reader->ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    tarn_buffer_resize(&reader->bytes, kept + (count > 0 ? (size_t)count : 0));
    return count > 0 || (reader->ended && kept > 0);
}

bool tarn_stdin_has_line(void) {
    return find_line_end(&standard_input) || standard_input.ended;
}

bool tarn_stdin_read_line(TarnBuffer *line, size_t limit) {
    while (!tarn_line_reader_take(&standard_input, line)) {
        // The program that started this one may have left stdin non-blocking.
        poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, standard_input.ended ? 0 : -1);
        if (!tarn_line_reader_fill(&standard_input, STDIN_FILENO, limit) && standard_input.ended) {
            return false;
        }
    }
    return true;
}
