#include "runtime/run_flags.h"

#include "core/text.h"

#include <string.h>

#define LARGEST_NUMBER 1000000000000ULL

typedef enum Flag {
    FLAG_HELP,
    FLAG_HEADLESS,
    FLAG_HASH,
    FLAG_STEPS,
    FLAG_SCREENSHOT,
    FLAG_SIZE,
    FLAG_SEED,
    FLAG_RECORD,
    FLAG_REPLAY,
    FLAG_TRACE,
    FLAG_COUNT
} Flag;

const TarnRunFlag tarn_run_flags[FLAG_COUNT + 1] = {
    [FLAG_HELP] = {"--help", NULL, NULL},
    [FLAG_HEADLESS] = {"--headless", NULL, "Opens no window. Needs a graphics device only with --screenshot."},
    [FLAG_HASH] = {"--hash", NULL, "Prints the final state hash as the last line."},
    [FLAG_STEPS] = {"--steps", "N", "Runs N frames of one fixed step each, then quits."},
    [FLAG_SCREENSHOT] = {"--screenshot", "FILE.png", "Saves the last frame."},
    [FLAG_SIZE] = {"--size", "WxH", "The size of the window and of the screenshot, in pixels."},
    [FLAG_SEED] = {"--seed", "N", "Seeds the random numbers. Without it: 0 with --steps, and else new in each run."},
    [FLAG_RECORD] = {"--record", "FILE", "Writes the run's input to a file."},
    [FLAG_REPLAY] = {"--replay", "FILE", "Plays a recording to its end, and fails if the game does not do the same."},
    [FLAG_TRACE] = {"--trace", "FILE", "Writes where the time went, for Perfetto."},
};

const char *tarn_run_flags_help(TarnArena *arena) {
    const char *help = "";
    for (const TarnRunFlag *flag = tarn_run_flags; flag->name; flag++) {
        if (flag->help) {
            const char *usage = tarn_arena_format(arena, "%s %s", flag->name, flag->value ? flag->value : "");
            help = tarn_arena_format(arena, "%s  %-21s  %s\n", help, usage, flag->help);
        }
    }
    return help;
}

// Returns where the digits end, or NULL if there are none or they exceed `limit`.
static const char *read_digits(const char *text, uint64_t limit, uint64_t *number) {
    const char *end = text;
    for (*number = 0; *end >= '0' && *end <= '9'; end++) {
        *number = *number * 10 + (uint64_t)(*end - '0');
        if (*number > limit) {
            return NULL;
        }
    }
    return end == text ? NULL : end;
}

static bool read_number(Flag flag, const char *value, uint64_t *number, TarnError *error) {
    const char *end = read_digits(value, LARGEST_NUMBER, number);
    return (end && !*end) || tarn_fail(error, "%s takes a whole number from 0 to %llu, not \"%s\"",
                                       tarn_run_flags[flag].name, LARGEST_NUMBER, value);
}

static bool read_size(const char *value, TarnRunFlags *flags, TarnError *error) {
    uint64_t width = 0;
    uint64_t height = 0;
    const char *middle = read_digits(value, TARN_MAX_VIEW_SIZE, &width);
    bool has_cross = middle && (*middle == 'x' || *middle == 'X');
    const char *end = has_cross ? read_digits(middle + 1, TARN_MAX_VIEW_SIZE, &height) : NULL;
    if (!end || *end || width == 0 || height == 0) {
        return tarn_fail(error, "--size takes a width and a height from 1 to %d, such as 1280x720, not \"%s\"",
                         TARN_MAX_VIEW_SIZE, value);
    }
    flags->width = (int32_t)width;
    flags->height = (int32_t)height;
    return true;
}

static bool read_file_name(Flag flag, const char *value, const char **name, TarnError *error) {
    *name = value;
    return value[0] || tarn_fail(error, "%s takes a file's name", tarn_run_flags[flag].name);
}

static bool apply_flag(Flag flag, const char *value, TarnRunFlags *flags, TarnError *error) {
    switch (flag) {
    case FLAG_HELP:
        flags->help = true;
        return true;
    case FLAG_HEADLESS:
        flags->headless = true;
        return true;
    case FLAG_HASH:
        flags->hash = true;
        return true;
    case FLAG_STEPS:
        flags->has_steps = true;
        return read_number(flag, value, &flags->steps, error);
    case FLAG_SEED:
        flags->has_seed = true;
        return read_number(flag, value, &flags->seed, error);
    case FLAG_SIZE:
        return read_size(value, flags, error);
    case FLAG_SCREENSHOT:
        flags->screenshot = value;
        return tarn_text_ends_with_folded(value, ".png") ||
               tarn_fail(error, "--screenshot takes a file name that ends in .png, not \"%s\"", value);
    case FLAG_RECORD:
        return read_file_name(flag, value, &flags->record, error);
    case FLAG_REPLAY:
        return read_file_name(flag, value, &flags->replay, error);
    default:
        return read_file_name(flag, value, &flags->trace, error);
    }
}

static bool find_flag(const char *argument, Flag *flag, TarnError *error) {
    size_t length = strcspn(argument, "=");
    TarnSuggestion suggestion = {.typed = argument};
    for (Flag candidate = 0; candidate < FLAG_COUNT; candidate++) {
        const char *name = tarn_run_flags[candidate].name;
        if (strlen(name) == length && strncmp(name, argument, length) == 0) {
            *flag = candidate;
            return true;
        }
        tarn_suggestion_offer(&suggestion, name);
    }
    return tarn_fail(error, "unknown option \"%s\"%s", argument, suggestion.hint);
}

bool tarn_run_flag_takes_value(const char *argument) {
    Flag flag = FLAG_HELP;
    return find_flag(argument, &flag, NULL) && tarn_run_flags[flag].value && !strchr(argument, '=');
}

bool tarn_run_flags_parse(int count, char *const *arguments, TarnRunFlags *flags, TarnError *error) {
    *flags = (TarnRunFlags){0};
    for (int index = 0; index < count && !flags->help; index++) {
        const char *argument = strcmp(arguments[index], "-h") == 0 ? "--help" : arguments[index];
        if (argument[0] != '-') {
            return tarn_fail(error, "unexpected argument \"%s\"", argument);
        }
        Flag flag = FLAG_HELP;
        if (!find_flag(argument, &flag, error)) {
            return false;
        }
        const char *equals = strchr(argument, '=');
        const char *value = equals ? equals + 1 : "";
        if (equals && !tarn_run_flags[flag].value) {
            return tarn_fail(error, "%s takes no value", tarn_run_flags[flag].name);
        }
        if (!equals && tarn_run_flags[flag].value) {
            if (index + 1 == count) {
                return tarn_fail(error, "%s needs a value: %s %s", argument, argument, tarn_run_flags[flag].value);
            }
            value = arguments[++index];
        }
        if (!apply_flag(flag, value, flags, error)) {
            return false;
        }
    }
    return !(flags->replay && flags->has_seed) || tarn_fail(error, "--replay takes its seed from the recording");
}
