// Reads what gcc and clang print: "file:line:column: kind: text", each followed by lines that quote the source.
#include "project/code/c_compiler.h"

#include <stdlib.h>
#include <string.h>

#define MAX_DETAIL_SIZE 2000

typedef enum LineKind {
    LINE_ERROR,
    LINE_WARNING,
    LINE_NOTE,
    LINE_OTHER
} LineKind;

typedef struct Line {
    LineKind kind;
    const char *file;
    uint32_t number;
    const char *text;
} Line;

static Line read_line(TarnArena *arena, const char *text) {
    static const struct {
        const char *marker;
        LineKind kind;
    } markers[] = {{": error: ", LINE_ERROR},
                   {": fatal error: ", LINE_ERROR},
                   {": warning: ", LINE_WARNING},
                   {": note: ", LINE_NOTE}};

    Line line = {.kind = LINE_OTHER};
    const char *place_end = NULL;
    for (size_t i = 0; text[0] != ' ' && i < TARN_COUNT(markers); i++) {
        const char *found = strstr(text, markers[i].marker);
        if (found && (!place_end || found < place_end)) {
            place_end = found;
            line = (Line){.kind = markers[i].kind, .text = found + strlen(markers[i].marker)};
        }
    }
    if (!place_end) {
        return line;
    }
    char *place = tarn_arena_copy(arena, text, (size_t)(place_end - text));
    for (int part = 0; part < 2; part++) {
        char *colon = strrchr(place, ':');
        if (colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")]) {
            line.number = (uint32_t)strtoul(colon + 1, NULL, 10);
            *colon = '\0';
        }
    }
    line.file = line.number > 0 ? place : NULL;
    return line.file ? line : (Line){.kind = LINE_OTHER};
}

static bool is_the_games(const TarnBuild *build, const char *file) {
    return file && tarn_text_starts_with(file, build->language->folder);
}

static void report(TarnBuild *build, const Line *head, TarnBuffer *detail) {
    if (head->kind <= LINE_WARNING) {
        tarn_build_report(build, head->kind == LINE_ERROR ? TARN_LOG_ERROR : TARN_LOG_WARNING, head->file, head->number,
                          "%s:%u: %s%s", head->file, head->number, head->text, tarn_buffer_text(detail));
    }
    tarn_buffer_resize(detail, 0);
}

void tarn_c_report_output(TarnBuild *build, const char *output) {
    TarnArena arena = {0};
    TarnBuffer detail = {0};
    Line head = {.kind = LINE_OTHER};
    for (const char *rest = output; *rest;) {
        size_t length = strcspn(rest, "\n");
        const char *text = tarn_arena_copy(&arena, rest, length);
        rest += length + (rest[length] == '\n');
        Line line = read_line(&arena, text);
        if (line.kind <= LINE_WARNING) {
            report(build, &head, &detail);
            head = line;
            continue;
        }
        if (line.kind == LINE_NOTE && !is_the_games(build, head.file) && is_the_games(build, line.file)) {
            head.file = line.file;
            head.number = line.number;
        }
        bool is_include_chain = tarn_text_starts_with(text + strspn(text, " "), "from ");
        if ((line.kind == LINE_NOTE || (text[0] == ' ' && !is_include_chain)) &&
            detail.size + length < MAX_DETAIL_SIZE) {
            tarn_buffer_format(&detail, "\n%s", text);
        }
    }
    report(build, &head, &detail);
    tarn_buffer_free(&detail);
    tarn_arena_free(&arena);
}
