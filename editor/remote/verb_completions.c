// tarn completions: scripts for shells, made from the tables of verbs, templates and commands.
#include "command/command.h"
#include "project/template.h"
#include "remote/verb.h"

#include <string.h>

typedef TARN_ARRAY(TarnOption) Options;

static Options options_of(const TarnVerb *verb) {
    Options options = {0};
    for (uint32_t index = 0; index < TARN_MAX_OPTIONS && verb->options[index].name; index++) {
        tarn_array_push(&options, verb->options[index]);
    }
    for (const TarnRunFlag *flag = tarn_run_flags; verb->takes_run_flags && flag->name; flag++) {
        if (flag->help) {
            tarn_array_push(&options, (TarnOption){flag->name, flag->value, flag->help, false});
        }
    }
    tarn_array_push(&options, (TarnOption){.name = "--help", .help = "Prints the usage."});
    if (!verb->name[0]) {
        tarn_array_push(&options, (TarnOption){.name = "--version", .help = "Prints the version."});
    }
    return options;
}

static void print_templates(void) {
    for (uint32_t index = 0; index < tarn_template_count(); index++) {
        tarn_print(" %s", tarn_template_at(index)->name);
    }
}

static void print_methods(void) {
    for (uint32_t index = 0; index < tarn_command_count(); index++) {
        tarn_print(" %s", tarn_command_at(index)->name);
    }
}

static void print_verbs(void) {
    for (uint32_t index = 0; index < tarn_verb_count(); index++) {
        tarn_print(" %s", tarn_verb_at(index)->name);
    }
}

// Sets `offers` from `verb`, `previous`, `current` and `position`, in words that bash and zsh read alike.
static void print_choice(void) {
    tarn_print("    case \"$position:$verb:$previous:$current\" in\n    *:new:--template:*) offers='");
    print_templates();
    tarn_print("' ;;\n");
    // The default verb is first, and stands for all that is no verb.
    for (uint32_t index = tarn_verb_count(); index-- > 0;) {
        const TarnVerb *verb = tarn_verb_at(index);
        Options options = options_of(verb);
        tarn_print("    *:%s:*:-*) offers='", verb->name[0] ? verb->name : "*");
        for (uint32_t option = 0; option < options.count; option++) {
            tarn_print(" %s", options.items[option].name);
        }
        tarn_print("' ;;\n");
        tarn_array_free(&options);
    }
    tarn_print("    2:do:*) offers='");
    print_methods();
    tarn_print("' ;;\n    2:completions:*) offers='bash fish zsh' ;;\n    1:*) offers='");
    print_verbs();
    tarn_print("' ;;\n    esac\n");
}

static void print_bash(void) {
    tarn_print("_tarn() {\n    local offers='' position=$COMP_CWORD verb=${COMP_WORDS[1]}\n"
               "    local previous=${COMP_WORDS[COMP_CWORD - 1]} current=${COMP_WORDS[COMP_CWORD]}\n");
    print_choice();
    tarn_print("    mapfile -t COMPREPLY < <(compgen -W \"$offers\" -- \"$current\")\n}\n"
               "complete -o default -F _tarn tarn\n");
}

static void print_zsh(void) {
    tarn_print("#compdef tarn\n    local offers='' position=$((CURRENT - 1)) verb=${words[2]}\n"
               "    local previous=${words[CURRENT - 1]} current=${words[CURRENT]}\n");
    print_choice();
    tarn_print("    compadd -- ${=offers} || _files\n");
}

static void print_fish_description(const char *text) {
    tarn_print(" -d '");
    for (const char *at = text; *at; at++) {
        tarn_print("%s%c", strchr("'\\", *at) ? "\\" : "", *at);
    }
    tarn_print("'\n");
}

static void print_fish(void) {
    for (uint32_t index = 0; index < tarn_verb_count(); index++) {
        const TarnVerb *verb = tarn_verb_at(index);
        if (verb->name[0]) {
            tarn_print("complete -c tarn -n __fish_use_subcommand -a %s", verb->name);
            print_fish_description(verb->summary);
        }
        Options options = options_of(verb);
        for (uint32_t option = 0; option < options.count; option++) {
            tarn_print("complete -c tarn -n '%s%s' -l %s%s",
                       verb->name[0] ? "__fish_seen_subcommand_from " : "__fish_use_subcommand", verb->name,
                       options.items[option].name + strlen("--"), options.items[option].value ? " -r" : "");
            print_fish_description(options.items[option].help);
        }
        tarn_array_free(&options);
    }
    tarn_print("complete -c tarn -n '__fish_seen_subcommand_from new' -l template -x -a '");
    print_templates();
    tarn_print("'\ncomplete -c tarn -n '__fish_seen_subcommand_from do' -f -a '");
    print_methods();
    tarn_print("'\ncomplete -c tarn -n '__fish_seen_subcommand_from completions' -f -a 'bash fish zsh'\n");
}

static TarnExitStatus completions(TarnInvocation *invocation) {
    static const struct {
        const char *name;
        void (*print)(void);
    } shells[] = {{"bash", print_bash}, {"fish", print_fish}, {"zsh", print_zsh}};

    for (size_t index = 0; index < TARN_COUNT(shells); index++) {
        if (strcmp(invocation->operands[0], shells[index].name) == 0) {
            shells[index].print();
            return TARN_EXIT_SUCCESS;
        }
    }
    tarn_fail(&invocation->error, "SHELL is bash, fish or zsh, not \"%s\"", invocation->operands[0]);
    return TARN_EXIT_USAGE;
}

TARN_VERB(completions, .name = "completions", .summary = "Prints a shell's completion script.",
          .details = "`make install` puts all three where the shells look.",
          .operands = {{"SHELL", "bash, fish or zsh."}});
