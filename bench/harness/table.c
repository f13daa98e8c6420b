// One layout serves the terminal and Markdown; the terminal's is padded.
#include "report.h"

#include <math.h>
#include <string.h>

typedef enum Column {
    WORK,
    TARN,
    PEER,
    RATIO,
    TARGET,
    VERDICT,
    CHECK,
    GROWTH,
    COLUMN_COUNT
} Column;

typedef struct Line {
    const char *cells[COLUMN_COUNT];
} Line;

// Three significant digits, with no exponent.
static const char *number_text(TarnArena *arena, double value) {
    int decimals = value > 0 ? 2 - (int)floor(log10(value)) : 0;
    return tarn_arena_text(arena, tarn_fixed_text(value, decimals < 0 ? 0 : decimals > 4 ? 4 : decimals).text);
}

static const char *figure_text(TarnArena *arena, const BenchFigure *figure, const char *unit) {
    if (figure->count == 0) {
        return "not run";
    }
    return tarn_arena_format(arena, "%s%s%s%s", number_text(arena, figure->median), *unit ? " " : "", unit,
                             figure->count > 1 ? tarn_arena_format(arena, " ±%.0f%%", figure->spread * 100) : "");
}

static const char *target_text(TarnArena *arena, const BenchResult *result) {
    const char *ratio = result->most_ratio > 0 ? tarn_arena_format(arena, "%.3gx", result->most_ratio) : "";
    const char *most = result->most > 0 ? tarn_arena_format(arena, "%g %s", result->most, result->unit) : "";
    return tarn_arena_format(arena, "%s%s%s", ratio, *ratio && *most ? ", " : "", most);
}

static Line make_line(TarnArena *arena, const BenchResult *result, uint32_t note_number) {
    const char *verdict = bench_verdict(result);
    Line line = {
        {[WORK] = note_number ? tarn_arena_format(arena, "%s (%u)", result->title, note_number) : result->title,
         [TARN] = figure_text(arena, &result->tarn, result->unit),
         [TARGET] = target_text(arena, result),
         [VERDICT] = tarn_text_equal(verdict, "missed") ? "**missed**" : verdict,
         [CHECK] = result->check}};
    if (result->peer_name) {
        line.cells[PEER] =
            tarn_arena_format(arena, "%s: %s", result->peer_name, figure_text(arena, &result->peer, result->unit));
    }
    if (result->tarn.count > 0 && result->peer.median > 0) {
        line.cells[RATIO] = number_text(arena, result->tarn.median / result->peer.median);
    }
    if (result->growth > 0) {
        line.cells[GROWTH] = tarn_arena_format(
            arena, "%.1fx%s", result->growth,
            result->peer_growth > 0 ? tarn_arena_format(arena, ", peer %.1fx", result->peer_growth) : "");
    }
    return line;
}

static size_t width_of(const char *cell) {
    size_t width = 0;
    for (; cell && *cell; cell++) {
        width += (*cell & 0xc0) != 0x80;
    }
    return width;
}

static void write_line(TarnBuffer *text, const Line *line, const size_t *widths, bool markdown) {
    for (int column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = line->cells[column] ? line->cells[column] : "";
        if (widths[column] > 0 && markdown) {
            tarn_buffer_format(text, "| %s%s", cell, *cell ? " " : "");
        } else if (widths[column] > 0) {
            tarn_buffer_format(text, "%s%*s", cell, (int)(widths[column] + 2 - width_of(cell)), "");
        }
    }
    while (!markdown && text->size > 0 && text->data[text->size - 1] == ' ') {
        tarn_buffer_resize(text, text->size - 1);
    }
    tarn_buffer_append_text(text, markdown ? "|\n" : "\n");
}

// Rows with a target come first.
void bench_write_table(TarnBuffer *text, const BenchResults *results, bool markdown) {
    static const Line heading = {{"Work", "Tarn", "Peer", "Ratio", "At most", "Target", "Results", "At 10x the size"}};
    static const Line rule = {{"---", "---", "---", "---", "---", "---", "---", "---"}};
    TarnArena arena = {0};
    TarnBuffer notes = {0};
    Line *lines = TARN_ARENA_NEW(&arena, Line, results->count + 1);
    size_t widths[COLUMN_COUNT] = {0};
    uint32_t count = 0;
    uint32_t note_count = 0;
    for (uint32_t i = 0; i < results->count * 2; i++) {
        const BenchResult *result = &results->items[i % results->count];
        if ((bench_verdict(result) != NULL) != (i < results->count)) {
            continue;
        }
        if (result->note) {
            tarn_buffer_format(&notes, "%u. %s\n", ++note_count, result->note);
        }
        lines[count] = make_line(&arena, result, result->note ? note_count : 0);
        for (int column = 0; column < COLUMN_COUNT; column++) {
            size_t width = width_of(lines[count].cells[column]);
            size_t least = width > 0 ? strlen(heading.cells[column]) : 0;
            width = width > least ? width : least;
            widths[column] = width > widths[column] ? width : widths[column];
        }
        count++;
    }
    write_line(text, &heading, widths, markdown);
    if (markdown) {
        write_line(text, &rule, widths, markdown);
    }
    for (uint32_t i = 0; i < count; i++) {
        write_line(text, &lines[i], widths, markdown);
    }
    if (note_count > 0) {
        tarn_buffer_format(text, "\n%s", notes.data);
    }
    tarn_buffer_free(&notes);
    tarn_arena_free(&arena);
}
