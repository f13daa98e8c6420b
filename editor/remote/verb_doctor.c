// tarn doctor: what this machine has of all that Tarn can use.
#include "audio/mixer.h"
#include "core/platform_spawn.h"
#include "project/code/c_compiler.h"
#include "project/export/export.h"
#include "project/typescript/compiler.h"
#include "remote/verb.h"
#include "render/device.h"

#include <stdlib.h>
#include <string.h>

typedef enum Health {
    HEALTH_OK,
    HEALTH_LIMITED, // a feature is slow or missing
    HEALTH_BROKEN
} Health;

typedef struct Finding {
    Health health;
    const char *found;
    const char *advice;
} Finding;

// The first line that a program prints for --version; NULL if it does not run.
static const char *version_of(TarnArena *arena, const char *const *words, uint32_t count) {
    const char **arguments = TARN_ARENA_NEW(arena, const char *, count + 2);
    memcpy((void *)arguments, (const void *)words, count * sizeof(*words));
    arguments[count] = "--version";
    TarnProcess *process = tarn_process_start(arguments, ".", NULL);
    TarnBuffer output = {0};
    SDL_AtomicInt cancelled = {0};
    bool ran = process && tarn_process_finish(process, &cancelled, &output);
    const char *text = tarn_buffer_text(&output);
    const char *line = ran ? tarn_arena_copy(arena, text, strcspn(text, "\r\n")) : NULL;
    tarn_buffer_free(&output);
    return line;
}

static Finding examine_graphics(TarnArena *arena) {
    TarnError error;
    if (!tarn_gpu_open(&error)) {
        return (Finding){HEALTH_BROKEN, "none", tarn_arena_format(arena, "There is %s.", error.message)};
    }
    if (tarn_gpu_is_software()) {
        return (Finding){HEALTH_LIMITED, tarn_gpu_name(),
                         "This draws on the CPU, slowly. If the machine has a graphics card, install its Vulkan driver "
                         "(on Debian: mesa-vulkan-drivers, or nvidia-driver)."};
    }
    return (Finding){.found = tarn_gpu_name()};
}

static Finding examine_display(TarnArena *arena) {
    static const char *const variables[] = {"WAYLAND_DISPLAY", "DISPLAY"};
    for (size_t index = 0; index < TARN_COUNT(variables); index++) {
        const char *value = getenv(variables[index]);
        if (value && value[0]) {
            return (Finding){.found = tarn_arena_format(arena, "%s=%s", variables[index], value)};
        }
    }
    return (Finding){HEALTH_LIMITED, "none",
                     "The editor's window needs X11 or Wayland. serve, mcp, test, build and run --headless do not."};
}

static Finding examine_audio(TarnArena *arena) {
    TarnMixer *mixer = tarn_mixer_open(NULL);
    if (!mixer) {
        return (Finding){HEALTH_LIMITED, "none", "Games run silently. Start PipeWire or PulseAudio, or set up ALSA."};
    }
    Finding finding = {.found = tarn_arena_text(arena, tarn_mixer_device_name(mixer))};
    tarn_mixer_close(mixer);
    return finding;
}

static Finding examine_compiler(TarnArena *arena) {
    TarnCompilerWords words = tarn_c_compiler_words(arena);
    const char *version = version_of(arena, words.items, words.count);
    const char *program = words.items[0];
    tarn_array_free(&words);
    if (!version) {
        return (Finding){HEALTH_LIMITED, tarn_arena_format(arena, "%s does not run", program),
                         "Only projects with C in code/ need it. " TARN_C_COMPILER_ADVICE "."};
    }
    return (Finding){.found = version};
}

static Finding examine_node(TarnArena *arena) {
    static const char advice[] =
        "Only projects with TypeScript need it. They need " TARN_NODE_REQUIREMENT ". " TARN_NODE_ADVICE ".";
    const char *node = version_of(arena, (const char *[]){"node"}, 1);
    if (!node) {
        return (Finding){HEALTH_LIMITED, "node does not run", advice};
    }
    if (strtol(node + (node[0] == 'v'), NULL, 10) < TARN_OLDEST_NODE) {
        return (Finding){HEALTH_LIMITED, tarn_arena_format(arena, "%s, which is too old", node), advice};
    }
    const char *npm = version_of(arena, (const char *[]){"npm"}, 1);
    if (!npm) {
        return (Finding){HEALTH_LIMITED, tarn_arena_format(arena, "%s, but npm does not run", node), advice};
    }
    return (Finding){.found = tarn_arena_format(arena, "%s, npm %s", node, npm)};
}

static Finding examine_player(TarnArena *arena) {
    TarnError error;
    const char *player = tarn_export_find_player(arena, &error);
    if (!player) {
        return (Finding){HEALTH_BROKEN, "none", tarn_arena_format(arena, "%s. Install Tarn again.", error.message)};
    }
    return (Finding){.found = player};
}

static TarnExitStatus doctor(TarnInvocation *invocation) {
    static const struct {
        const char *subject;
        Finding (*examine)(TarnArena *arena);
    } checks[] = {
        {"Graphics", examine_graphics},   {"Display", examine_display}, {"Audio", examine_audio},
        {"C compiler", examine_compiler}, {"Node.js", examine_node},    {"Player", examine_player},
    };

    static const char *const health_names[] = {"ok", "limited", "broken"};
    // Drivers print their own complaints, which must not land inside the table.
    Finding findings[TARN_COUNT(checks)];
    for (size_t index = 0; index < TARN_COUNT(checks); index++) {
        findings[index] = checks[index].examine(&invocation->arena);
    }
    bool works = true;
    tarn_print("Tarn %s\n", TARN_VERSION);
    for (size_t index = 0; index < TARN_COUNT(checks); index++) {
        Finding finding = findings[index];
        tarn_print("%-10s  %-7s  %s\n", checks[index].subject, health_names[finding.health], finding.found);
        if (finding.advice) {
            tarn_print("%21s%s\n", "", finding.advice);
        }
        works &= finding.health != HEALTH_BROKEN;
    }
    return works ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(doctor, .name = "doctor", .summary = "Reports the graphics device, audio, C compiler and Node.js.",
          .details = "Says what to do about each that is missing. Fails only if Tarn cannot draw, or cannot export.");
