#include "script/scripts.h"

#include <stdlib.h>
#include <string.h>

#define MARKER "--# lines "

uint32_t tarn_script_original_line(const TarnScript *script, uint32_t line) {
    const char *text = script->source.text;
    size_t start = script->source.size > 0 ? script->source.size - 1 : 0;
    while (start > 0 && text[start - 1] != '\n') {
        start--;
    }
    if (!tarn_text_starts_with(text + start, MARKER)) {
        return line;
    }
    const char *at = text + start + strlen(MARKER);
    for (uint32_t skipped = 1; at && skipped < line; skipped++) {
        at = strchr(at + 1, ' ');
    }
    return at && line > 0 ? (uint32_t)strtoul(at, NULL, 10) : line;
}
