#include "remote/verb.h"

#include "core/platform.h"
#include "render/device.h"

#include <stdio.h>
#include <string.h>

#define MAX_VERBS 32

static const TarnVerb *verbs[MAX_VERBS];
static uint32_t verb_count;

void tarn_verb_register(const TarnVerb *verb) {
    TARN_REQUIRE(verb_count < MAX_VERBS);
    uint32_t position = verb_count++;
    for (; position > 0 && strcmp(verbs[position - 1]->name, verb->name) > 0; position--) {
        verbs[position] = verbs[position - 1];
    }
    verbs[position] = verb;
}

uint32_t tarn_verb_count(void) {
    return verb_count;
}

const TarnVerb *tarn_verb_at(uint32_t position) {
    return verbs[position];
}

static const TarnVerb *find_verb(const char *name) {
    for (uint32_t index = 0; index < verb_count; index++) {
        if (strcmp(verbs[index]->name, name) == 0) {
            return verbs[index];
        }
    }
    return NULL;
}

static uint32_t operand_count(const TarnVerb *verb) {
    uint32_t count = 0;
    while (count < TARN_MAX_OPERANDS && verb->operands[count].name) {
        count++;
    }
    return count;
}

static uint32_t option_count(const TarnVerb *verb) {
    uint32_t count = 0;
    while (count < TARN_MAX_OPTIONS && verb->options[count].name) {
        count++;
    }
    return count;
}

const char *tarn_invocation_option(const TarnInvocation *invocation, const char *name) {
    for (uint32_t index = 0; index < option_count(invocation->verb); index++) {
        if (strcmp(invocation->verb->options[index].name, name) == 0) {
            return invocation->options[index];
        }
    }
    tarn_panic("the verb \"%s\" has no option %s", invocation->verb->name, name);
}

static bool output_failed;

void tarn_print(const char *format, ...) {
    TarnBuffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    output_failed |= !tarn_stdout_write(tarn_buffer_text(&text), text.size);
    tarn_buffer_free(&text);
}

static const char *option_text(TarnArena *arena, const TarnOption *option) {
    return option->value ? tarn_arena_format(arena, "%s %s", option->name, option->value) : option->name;
}

static const char *call_text(TarnArena *arena, const TarnVerb *verb) {
    return verb->name[0] ? tarn_arena_format(arena, "tarn %s", verb->name) : "tarn";
}

static const char *usage_text(TarnArena *arena, const TarnVerb *verb, bool with_optional_options) {
    const char *text = call_text(arena, verb);
    for (uint32_t index = 0; index < operand_count(verb); index++) {
        const TarnOperand *operand = &verb->operands[index];
        text = tarn_arena_format(arena, operand->optional ? "%s [%s]" : "%s %s", text, operand->name);
    }
    for (uint32_t index = 0; index < option_count(verb); index++) {
        const TarnOption *option = &verb->options[index];
        if (option->required || with_optional_options) {
            text = tarn_arena_format(arena, option->required ? "%s %s" : "%s [%s]", text, option_text(arena, option));
        }
    }
    return verb->takes_run_flags && with_optional_options ? tarn_arena_format(arena, "%s [RUN FLAGS]", text) : text;
}

static void print_arguments(TarnArena *arena, const TarnVerb *verb) {
    for (uint32_t index = 0; index < operand_count(verb); index++) {
        tarn_print("  %-21s  %s\n", verb->operands[index].name, verb->operands[index].help);
    }
    for (uint32_t index = 0; index < option_count(verb); index++) {
        tarn_print("  %-21s  %s\n", option_text(arena, &verb->options[index]), verb->options[index].help);
    }
    if (verb->takes_run_flags) {
        tarn_print("%s", tarn_run_flags_help(arena));
    }
}

static void print_program_help(TarnArena *arena) {
    tarn_print("Tarn %s, a 3D game engine and its editor.\n\nUsage:\n", TARN_VERSION);
    for (uint32_t index = 0; index < verb_count; index++) {
        tarn_print("  %-29s  %s\n", usage_text(arena, verbs[index], false), verbs[index]->summary);
    }
    tarn_print("\nOptions:\n");
    const TarnVerb *default_verb = find_verb("");
    if (default_verb) {
        print_arguments(arena, default_verb);
    }
    tarn_print("  %-21s  %s\n", "--help", "Prints this. Every verb takes it too.");
    tarn_print("  %-21s  %s\n", "--version", "Prints the version.");
    tarn_print("\nExit status: 0 success, 1 failure, 2 wrong usage.\n");
}

static void print_verb_help(TarnArena *arena, const TarnVerb *verb) {
    if (!verb->name[0]) {
        print_program_help(arena);
        return;
    }
    tarn_print("Usage: %s\n\n%s\n\n", usage_text(arena, verb, true), verb->summary);
    print_arguments(arena, verb);
    if (verb->details) {
        tarn_print("\n%s\n", verb->details);
    }
    if (verb->print_details) {
        tarn_print("\n");
        verb->print_details();
    }
}

typedef struct Parser {
    TarnInvocation *invocation;
    char **arguments;
    int count;
    int next;
    char **run_flags; // left for their own parser
    int run_flag_count;
} Parser;

static bool take_option(Parser *parser, uint32_t index, const char *equals) {
    TarnInvocation *invocation = parser->invocation;
    const TarnOption *option = &invocation->verb->options[index];
    if (invocation->options[index]) {
        return tarn_fail(&invocation->error, "%s is given twice", option->name);
    }
    if (!option->value) {
        invocation->options[index] = "";
        return !equals || tarn_fail(&invocation->error, "%s takes no value", option->name);
    }
    const char *value = equals ? equals + 1 : "";
    if (!equals && parser->next < parser->count) {
        value = parser->arguments[parser->next++];
    }
    invocation->options[index] = value;
    return value[0] ||
           tarn_fail(&invocation->error, "%s needs a value: %s %s", option->name, option->name, option->value);
}

static bool read_option(Parser *parser, char *argument) {
    const TarnVerb *verb = parser->invocation->verb;
    size_t length = strcspn(argument, "=");
    TarnSuggestion suggestion = {.typed = argument};
    for (uint32_t index = 0; index < option_count(verb); index++) {
        const char *name = verb->options[index].name;
        if (strlen(name) == length && strncmp(name, argument, length) == 0) {
            return take_option(parser, index, argument[length] ? argument + length : NULL);
        }
        tarn_suggestion_offer(&suggestion, name);
    }
    if (!verb->takes_run_flags) {
        tarn_suggestion_offer(&suggestion, "--help");
        return tarn_fail(&parser->invocation->error, "unknown option \"%s\"%s", argument, suggestion.hint);
    }
    parser->run_flags[parser->run_flag_count++] = argument;
    if (tarn_run_flag_takes_value(argument) && parser->next < parser->count) {
        parser->run_flags[parser->run_flag_count++] = parser->arguments[parser->next++];
    }
    return true;
}

static bool check_required(TarnInvocation *invocation) {
    const TarnVerb *verb = invocation->verb;
    for (uint32_t index = 0; index < operand_count(verb); index++) {
        const char *operand = invocation->operands[index];
        if (operand ? !operand[0] : !verb->operands[index].optional) {
            return tarn_fail(&invocation->error, "%s is %s", verb->operands[index].name, operand ? "empty" : "missing");
        }
    }
    for (uint32_t index = 0; index < option_count(verb); index++) {
        if (verb->options[index].required && !invocation->options[index]) {
            return tarn_fail(&invocation->error, "%s is missing",
                             option_text(&invocation->arena, &verb->options[index]));
        }
    }
    return true;
}

static bool read_arguments(TarnInvocation *invocation, int count, char **arguments) {
    Parser parser = {
        .invocation = invocation,
        .arguments = arguments,
        .count = count,
        .run_flags = TARN_ARENA_NEW(&invocation->arena, char *, count + 1),
    };
    uint32_t operands = 0;
    bool options_ended = false;
    while (parser.next < count) {
        char *argument = arguments[parser.next++];
        if (options_ended || argument[0] != '-' || !argument[1]) {
            if (operands == operand_count(invocation->verb)) {
                return tarn_fail(&invocation->error, "unexpected argument \"%s\"", argument);
            }
            invocation->operands[operands++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (!read_option(&parser, argument)) {
            return false;
        }
    }
    return tarn_run_flags_parse(parser.run_flag_count, parser.run_flags, &invocation->run_flags, &invocation->error) &&
           check_required(invocation);
}

static bool asks_for_help(int count, char **arguments) {
    for (int index = 0; index < count && strcmp(arguments[index], "--") != 0; index++) {
        if (strcmp(arguments[index], "--help") == 0 || strcmp(arguments[index], "-h") == 0) {
            return true;
        }
    }
    return false;
}

static TarnExitStatus invoke(TarnInvocation *invocation, int count, char **arguments) {
    if (asks_for_help(count, arguments)) {
        print_verb_help(&invocation->arena, invocation->verb);
        return TARN_EXIT_SUCCESS;
    }
    return read_arguments(invocation, count, arguments) ? invocation->verb->run(invocation) : TARN_EXIT_USAGE;
}

static TarnExitStatus refuse_verb(TarnInvocation *invocation, const char *name) {
    TarnSuggestion suggestion = {.typed = name};
    for (uint32_t index = 0; index < verb_count; index++) {
        if (verbs[index]->name[0]) {
            tarn_suggestion_offer(&suggestion, verbs[index]->name);
        }
    }
    tarn_fail(&invocation->error, "\"%s\" is neither a verb nor a project's folder%s", name, suggestion.hint);
    return TARN_EXIT_USAGE;
}

static TarnExitStatus dispatch(TarnInvocation *invocation, int count, char **arguments) {
    const char *first = count > 0 ? arguments[0] : "";
    if (strcmp(first, "--version") == 0) {
        tarn_print("tarn %s\n", TARN_VERSION);
        return TARN_EXIT_SUCCESS;
    }
    invocation->verb = first[0] ? find_verb(first) : NULL;
    if (invocation->verb) {
        return invoke(invocation, count - 1, arguments + 1);
    }
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        const TarnVerb *subject = count > 1 ? find_verb(arguments[1]) : NULL;
        if (subject) {
            print_verb_help(&invocation->arena, subject);
        } else {
            print_program_help(&invocation->arena);
        }
        return TARN_EXIT_SUCCESS;
    }
    bool is_path = strchr(first, '/') || tarn_file_info(first).kind != TARN_FILE_MISSING;
    invocation->verb = count == 0 || first[0] == '-' || is_path ? find_verb("") : NULL;
    return invocation->verb ? invoke(invocation, count, arguments) : refuse_verb(invocation, first);
}

int tarn_command_line(int argc, char **argv) {
    tarn_stdout_claim();
    TarnInvocation invocation = {0};
    TarnExitStatus status = dispatch(&invocation, argc > 0 ? argc - 1 : 0, argv + 1);
    tarn_gpu_close();
    if (status == TARN_EXIT_SUCCESS && output_failed) {
        tarn_fail(&invocation.error, "cannot write to the standard output");
        status = TARN_EXIT_FAILURE;
    }
    const char *call = invocation.verb ? call_text(&invocation.arena, invocation.verb) : "tarn";
    if (status != TARN_EXIT_SUCCESS && invocation.error.message[0]) {
        fprintf(stderr, "%s: %s\n", call, invocation.error.message);
    }
    if (status == TARN_EXIT_USAGE) {
        if (invocation.verb) {
            fprintf(stderr, "Usage: %s\n", usage_text(&invocation.arena, invocation.verb, true));
        }
        fprintf(stderr, "See \"%s --help\".\n", call);
    }
    tarn_arena_free(&invocation.arena);
    return (int)status;
}
