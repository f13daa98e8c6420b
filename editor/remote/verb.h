// The verbs of the `tarn` program. Each registers itself; parsing, --help and usage errors derive from its table.
#pragma once

#include "core/memory.h"
#include "runtime/run_flags.h"

#define TARN_MAX_OPERANDS 4
#define TARN_MAX_OPTIONS 8

typedef struct TarnOperand {
    const char *name; // "PROJECT"
    const char *help;
    bool optional;
} TarnOperand;

typedef struct TarnOption {
    const char *name;  // "--out"; also taken as --out=VALUE
    const char *value; // "DIR"; NULL for a switch
    const char *help;
    bool required;
} TarnOption;

typedef struct TarnVerb TarnVerb;

// One run of a verb. Its arguments have been checked against the table.
typedef struct TarnInvocation {
    const TarnVerb *verb;
    const char *operands[TARN_MAX_OPERANDS]; // NULL for an absent one
    const char *options[TARN_MAX_OPTIONS];   // see tarn_invocation_option
    TarnRunFlags run_flags;
    TarnArena arena; // freed afterwards
    TarnError error; // printed afterwards, if the status is not success and there is a message
} TarnInvocation;

struct TarnVerb {
    // "" for the default verb, which runs when there are no arguments, or the first is an option, a path with a slash
    // or something that exists on the disk.
    const char *name;
    const char *summary;         // one line, for the list of verbs
    const char *details;         // more for --help; may be NULL
    void (*print_details)(void); // the same, for what is known only at run time
    TarnOperand operands[TARN_MAX_OPERANDS];
    TarnOption options[TARN_MAX_OPTIONS];
    bool takes_run_flags;
    TarnExitStatus (*run)(TarnInvocation *invocation);
};

void tarn_verb_register(const TarnVerb *verb);
// In order of name, so the default verb is first.
uint32_t tarn_verb_count(void);
const TarnVerb *tarn_verb_at(uint32_t position);

// clang-format off
// Registers a verb that `function` runs: TARN_VERB(check, .name = "check", .summary = "...", .operands = {...});
#define TARN_VERB(function, ...)                                                                                       \
    static const TarnVerb function##_verb = {.run = function, __VA_ARGS__};                                            \
    TARN_AT_LOAD(register_##function) {                                                                                \
        tarn_verb_register(&function##_verb);                                                                          \
    }                                                                                                                  \
    struct TarnVerb
// clang-format on

// The value of an option such as "--out": "" for a switch that is given, NULL for an absent option.
const char *tarn_invocation_option(const TarnInvocation *invocation, const char *name);
// Writes a result to stdout, which is claimed: whatever else is printed there goes to stderr.
void tarn_print(const char *format, ...) TARN_PRINTF(1, 2);

// The whole `tarn` program.
int tarn_command_line(int argc, char **argv);
