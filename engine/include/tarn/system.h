// Systems, and the phases of a frame in which they run.
#pragma once

#include <tarn/query.h>

#define TARN_FIXED_RATE 60
#define TARN_FIXED_DELTA (1.0f / TARN_FIXED_RATE)

// Listed in the order in which they run.
typedef enum TarnPhase {
    TARN_PHASE_DEFAULT, // stands for TARN_PHASE_UPDATE
    TARN_PHASE_STARTUP, // once, before a world's first frame

    TARN_PHASE_LOAD,
    TARN_PHASE_PRE_UPDATE,
    TARN_PHASE_UPDATE,
    TARN_PHASE_VALIDATE,
    TARN_PHASE_POST_UPDATE,

    // Once for each fixed step, and only in Play.
    TARN_PHASE_PRE_FIXED,
    TARN_PHASE_FIXED,
    TARN_PHASE_PHYSICS,
    TARN_PHASE_POST_FIXED,

    TARN_PHASE_POSE,
    TARN_PHASE_LATE_UPDATE,
    TARN_PHASE_TRANSFORM,
    TARN_PHASE_EFFECTS,

    // Once for each view that is drawn. A render pass is a system in one of these.
    TARN_PHASE_RENDER_PREPARE,
    TARN_PHASE_RENDER_SHADOWS,
    TARN_PHASE_RENDER_DEPTH,
    TARN_PHASE_RENDER_OCCLUSION,
    TARN_PHASE_RENDER_LIT,
    TARN_PHASE_RENDER_SKY,
    TARN_PHASE_RENDER_TRANSPARENT,
    TARN_PHASE_RENDER_POST,
    TARN_PHASE_RENDER_DEBUG,
    TARN_PHASE_RENDER_UI,

    TARN_PHASE_END
} TarnPhase;

typedef struct TarnRenderContext TarnRenderContext;

typedef struct TarnFrame {
    float delta;               // seconds; TARN_FIXED_DELTA in the fixed phases
    float real_delta;          // the same, whatever the time scale, and in a paused game too
    double time;               // game time since the world's first frame
    uint64_t step;             // fixed steps finished so far
    float interpolation;       // where drawing stands between the last two fixed steps, 0 to 1
    TarnRenderContext *render; // in the render phases
} TarnFrame;

typedef struct TarnSystem {
    const char *name;
    TarnPhase phase;
    // Names of systems in the same phase. Those with no order between them run in order of name.
    const char *before[4];
    const char *after[4];
    bool play_only;

    // Either `run`, once a phase, or `each`, for all rows that match `terms`.
    void (*run)(TarnWorld *world, const TarnFrame *frame);
    void (*each)(const TarnRows *rows, const TarnFrame *frame);
    TarnTerm terms[TARN_MAX_TERMS];
    bool parallel; // `each` runs under the rules of tarn_query_parallel
} TarnSystem;

// Systems belong to the program, and run in every world. Registering fails if the name is taken or the order would
// have a cycle, and the error names the systems in it.
bool tarn_system_register(const TarnSystem *system, TarnError *error);
void tarn_system_unregister(const TarnSystem *system);
void tarn_system_register_at_load(const TarnSystem *system);

// clang-format off
// Defines and registers a system: TARN_SYSTEM(doors, .each = open_doors, .terms = {TARN_WRITE(Door)});
#define TARN_SYSTEM(system_name, ...)                                                                                  \
    static const TarnSystem tarn_system_##system_name = {.name = #system_name, __VA_ARGS__};                           \
    TARN_AT_LOAD(tarn_register_system_##system_name) {                                                                 \
        tarn_system_register_at_load(&tarn_system_##system_name);                                                      \
    }                                                                                                                  \
    struct TarnSystem
// clang-format on

// Runs one frame up to the render phases, with as many fixed steps as `delta` seconds complete.
void tarn_world_advance(TarnWorld *world, double delta);
// Runs a frame as long as one fixed step: exactly one step, unless the game has paused or scaled its time.
void tarn_world_step(TarnWorld *world);
const TarnFrame *tarn_world_frame(const TarnWorld *world);
