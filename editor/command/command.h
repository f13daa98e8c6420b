// The command table: the one way to change a scene, shared by panels, keys, JSON-RPC and tests.
#pragma once

#include "command/editor.h"
#include "core/json_writer.h"
#include "core/log.h"

typedef enum TarnParameterType {
    TARN_PARAMETER_BOOL,
    TARN_PARAMETER_INTEGER,
    TARN_PARAMETER_NUMBER,
    TARN_PARAMETER_STRING, // one of `options`, if it has any
    TARN_PARAMETER_STRINGS,
    TARN_PARAMETER_VEC2,
    TARN_PARAMETER_VEC3,
    TARN_PARAMETER_QUAT,
    TARN_PARAMETER_ENTITY, // an id or a path of names
    TARN_PARAMETER_ENTITIES,
    TARN_PARAMETER_ASSET, // an id or a project-relative path
    TARN_PARAMETER_COMPONENT,
    TARN_PARAMETER_OBJECT,
    TARN_PARAMETER_LIST,
    TARN_PARAMETER_ANY,
} TarnParameterType;

typedef struct TarnParameter {
    const char *name;
    TarnParameterType type;
    const char *help;
    bool required;
    bool nullable; // a required one that may be null; null for an optional one counts as absent
    double min;    // numbers must lie in this range when min < max
    double max;
    const char *const *options; // ended by NULL
} TarnParameter;

// clang-format off
// After the type come the help, and then any other members: TARN_REQUIRED("steps", INTEGER, "How many.", .max = 9)
#define TARN_PARAMETER(parameter_name, kind, ...)                                                                      \
    {.name = (parameter_name), .type = TARN_PARAMETER_##kind, .help = __VA_ARGS__}
#define TARN_REQUIRED(parameter_name, kind, ...) TARN_PARAMETER(parameter_name, kind, __VA_ARGS__, .required = true)
// For a command that returns a list; see tarn_call_page.
#define TARN_PAGING_PARAMETERS                                                                                         \
    TARN_PARAMETER("limit", INTEGER, "The most items to return; \"next\" then continues the list.", .min = 1,          \
                   .max = INFINITY),                                                                                   \
    TARN_PARAMETER("cursor", ANY, "The \"next\" of the page before.")
// clang-format on

#define TARN_MAX_PARAMETERS 10

typedef enum TarnCommandFlags {
    // Runs in a transaction: all or nothing, one undo step, and allowed in edit.batch.
    TARN_COMMAND_UNDOABLE = 1 << 0,
    TARN_COMMAND_READ_ONLY = 1 << 1,
    // Can drop or overwrite something that undo cannot bring back.
    TARN_COMMAND_DESTRUCTIVE = 1 << 2,
} TarnCommandFlags;

typedef enum TarnStatus {
    TARN_STATUS_OK = 0,
    TARN_STATUS_FAILED = -32000,
    TARN_STATUS_UNKNOWN_METHOD = -32601,
    TARN_STATUS_BAD_PARAMETERS = -32602,
} TarnStatus;

typedef struct TarnCommand TarnCommand;

// One run of a command. Its parameters have been checked against the table, and its entities and assets exist.
typedef struct TarnCall {
    TarnEditor *editor;
    TarnWorld *world; // tarn_editor_world, as the call began
    const TarnCommand *command;
    const TarnJson *parameters;
    TarnJsonWriter *result; // with the result object open
    TarnError *error;
    TarnArena arena;   // freed after the call
    TarnStatus status; // of a failure
    struct TarnArgument *arguments;
} TarnCall;

struct TarnCommand {
    const char *name;  // "entity.rename"
    const char *title; // "Rename": names the undo step
    const char *help;
    uint32_t flags;
    TarnParameter parameters[TARN_MAX_PARAMETERS];
    // Returns why the command cannot run now, or NULL. May be NULL itself.
    const char *(*unavailable)(TarnEditor *editor);
    // Returns false with call->error filled.
    bool (*run)(TarnCall *call);
};

// The `unavailable` of a command that cannot run in Play.
const char *tarn_unless_editing(TarnEditor *editor);

void tarn_command_register(const TarnCommand *command);
const TarnCommand *tarn_command_find(const char *name);
// The same, failing with the nearest name.
const TarnCommand *tarn_command_lookup(const char *name, TarnError *error);
// In order of name.
uint32_t tarn_command_count(void);
const TarnCommand *tarn_command_at(uint32_t position);

// clang-format off
// Registers a command that `function` runs: TARN_COMMAND(rename_entity, .name = "entity.rename", ...);
#define TARN_COMMAND(function, ...)                                                                                    \
    static const TarnCommand function##_command = {.run = function, __VA_ARGS__};                                      \
    TARN_AT_LOAD(register_##function) {                                                                                \
        tarn_command_register(&function##_command);                                                                    \
    }                                                                                                                  \
    struct TarnCommand
// clang-format on

// An absent parameter gives NULL, zero or the fallback. Asking for one that the table lacks is a panic.
const TarnJson *tarn_call_json(const TarnCall *call, const char *name);
bool tarn_call_bool(const TarnCall *call, const char *name, bool fallback);
int64_t tarn_call_integer(const TarnCall *call, const char *name, int64_t fallback);
double tarn_call_number(const TarnCall *call, const char *name, double fallback);
const char *tarn_call_string(const TarnCall *call, const char *name, const char *fallback);
// The position in the parameter's options.
int tarn_call_option(const TarnCall *call, const char *name, int fallback);
TarnVec2 tarn_call_vec2(const TarnCall *call, const char *name, TarnVec2 fallback);
TarnVec3 tarn_call_vec3(const TarnCall *call, const char *name, TarnVec3 fallback);
TarnQuat tarn_call_quat(const TarnCall *call, const char *name, TarnQuat fallback);
TarnEntity tarn_call_entity(const TarnCall *call, const char *name);
// Each entity once, in the order given.
const TarnEntity *tarn_call_entities(const TarnCall *call, const char *name, uint32_t *count);
// Those of them that have no ancestor among them.
const TarnEntity *tarn_call_top_entities(TarnCall *call, const char *name, uint32_t *count);
TarnAssetRef tarn_call_asset(const TarnCall *call, const char *name);
const TarnComponent *tarn_call_component(const TarnCall *call, const char *name);
// Fails the call as a fault of its parameters. A NULL format keeps the message that is in call->error.
bool tarn_call_reject(TarnCall *call, const char *format, ...) TARN_PRINTF(2, 3);

// Gives the range of a list of `total` items that "limit" and "cursor" ask for, and writes "next" if more follow.
bool tarn_call_page(TarnCall *call, uint32_t total, uint32_t *begin, uint32_t *end);

// Writes the page of these that the call asks for, as "entities".
bool tarn_call_write_entities(TarnCall *call, const TarnEntity *entities, uint32_t count);
// As log.read gives it.
void tarn_log_write_entry(TarnJsonWriter *writer, const char *key, const TarnLogEntry *entry);

// Runs a command, and writes its result to `result` under `key`. `parameters` and `result` may be NULL. A command may
// run others: they join its transaction.
TarnStatus tarn_editor_execute(TarnEditor *editor, const char *method, const TarnJson *parameters,
                               TarnJsonWriter *result, const char *key, TarnError *error);
// The same from JSON text. On success `result`, if not NULL, must be freed with tarn_json_free.
TarnStatus tarn_editor_execute_text(TarnEditor *editor, const char *method, const char *parameters,
                                    TarnJsonDocument *result, TarnError *error);

// How panels call a command: begin, write members into `parameters`, and send.
typedef struct TarnRequest {
    TarnEditor *editor;
    const char *method;
    TarnJsonWriter parameters;
} TarnRequest;

TarnRequest tarn_request_begin(TarnEditor *editor, const char *method);
void tarn_request_entity(TarnRequest *request, const char *key, TarnEntity entity);
void tarn_request_entities(TarnRequest *request, const char *key, const TarnEntity *entities, uint32_t count);
// Writes the selection as "entities".
void tarn_request_selection(TarnRequest *request);
// Frees the request, and logs a failure as an error. `result` is as for tarn_editor_execute_text.
bool tarn_request_send(TarnRequest *request, TarnJsonDocument *result);
