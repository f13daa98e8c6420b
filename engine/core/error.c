#include "core/text.h"

#include <stdio.h>
#include <string.h>

// Cuts at a whole character, so that a long message stays valid UTF-8.
static void store(TarnError *error, TarnBuffer *message) {
    size_t size = message->size;
    if (size >= sizeof error->message) {
        size = sizeof error->message - 1;
        while (size > 0 && (message->data[size] & 0xc0) == 0x80) {
            size--;
        }
    }
    memcpy(error->message, tarn_buffer_text(message), size);
    error->message[size] = '\0';
    tarn_buffer_free(message);
}

bool tarn_fail(TarnError *error, const char *format, ...) {
    if (!error) {
        return false;
    }
    TarnBuffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    store(error, &message);
    return false;
}

bool tarn_fail_within(TarnError *error, const char *format, ...) {
    if (!error) {
        return false;
    }
    TarnBuffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    tarn_buffer_format(&message, ": %s", error->message);
    store(error, &message);
    return false;
}
