// The program's scripts: their texts, and the component and data types that they declare. For the main thread.
#pragma once

#include "core/files.h"
#include "core/json_writer.h"
#include "ecs/module.h"

#include <tarn/ecs.h>

#define TARN_SCRIPT_FOLDER "scripts"
#define TARN_SCRIPT_MAX_SIZE ((size_t)16 << 20)
#define TARN_SCRIPT_MAX_NAME 40
// In an exported game's files.
#define TARN_SCRIPT_BUNDLE_FILE "scripts.json"

// The Lua text of one file. Text compiled from another language ends with a line such as "--# lines 1 1 4", which
// gives the original line of each of its own.
typedef struct TarnScriptSource {
    // Project-relative, as errors show it. Without "scripts/" and its extension, it is the name for `require`.
    const char *path;
    const char *text;
    size_t size;
    bool all_numbers_are_floats; // a field declared as 5 is no integer, as in TypeScript
} TarnScriptSource;

typedef enum TarnScriptRole {
    TARN_SCRIPT_MODULE, // or one that has never loaded
    TARN_SCRIPT_COMPONENT,
    TARN_SCRIPT_DATA_TYPE
} TarnScriptRole;

typedef struct TarnScript {
    TarnScriptSource source; // the last text that loaded, if any has
    const char *module;      // "enemies.Boss"
    TarnScriptRole role;
    TarnComponent *component;     // registered for a component; for a data type, only its table
    double order;                 // scripts run in rising order, and then by name
    const char *const *functions; // a component's own methods by name, without callbacks; ended by NULL
    bool has_loaded;
    TarnId content;
    TarnArena *memory;
    TarnArena *type_memory;
} TarnScript;

typedef struct TarnScriptProblem {
    TarnSeverity severity;
    const char *path;
    uint32_t line;
    const char *message; // starts with the path and the line
} TarnScriptProblem;

// Makes these the program's scripts, and copies them. Component types follow as tarn_components_reload describes, and
// playing worlds take up the new code in their next frame. A text that does not load is a problem, which is logged
// once, and its last good version stays. A script whose path is `renamed_from` hands its values to `renamed_to`; both
// may be NULL.
void tarn_scripts_set(const TarnScriptSource *sources, uint32_t count, const char *renamed_from,
                      const char *renamed_to);
void tarn_scripts_clear(void);
// Rises whenever a text that is in use changes.
uint64_t tarn_scripts_revision(void);

// In order of path. They last until the scripts are set again.
uint32_t tarn_script_count(void);
const TarnScript *tarn_script_at(uint32_t position);
const TarnScript *tarn_script_by_path(const char *path);
// By the name of its component or data type.
const TarnScript *tarn_script_by_name(const char *name);
// The line to show for a line of its Lua text.
uint32_t tarn_script_original_line(const TarnScript *script, uint32_t line);
const TarnScriptProblem *tarn_script_problems(uint32_t *count);
// Whether a script of this name can be a component: a Lua name of at most TARN_SCRIPT_MAX_NAME letters.
bool tarn_script_check_name(const char *name, TarnError *error);

void tarn_scripts_write_bundle(TarnBuffer *text);
// Sets the scripts from a game's files, which may have none.
bool tarn_scripts_open_game(const TarnFiles *files, TarnError *error);

// One callback may take this much processor time, and a world's scripts this much memory.
#define TARN_SCRIPT_SECONDS 3.0
#define TARN_SCRIPT_MEMORY ((size_t)256 << 20)
void tarn_script_set_limits(double seconds, size_t memory);
// A world's Lua state. A saved one fits that world, or another once that is gone, until the scripts change.
extern const TarnModule tarn_script_module;
// Loads changed scripts now, and not in the world's next frame.
void tarn_scripts_take_up_changes(TarnWorld *world);
// The bytes that a playing world's scripts hold.
size_t tarn_script_memory(const TarnWorld *world);

// Runs an expression or statements in a playing world, and appends its values as `print` would show them. It changes
// the world's script state, so a recording must hold it.
bool tarn_script_evaluate(TarnWorld *world, const char *code, TarnBuffer *result, TarnError *error);
