// A Lua state that looks at a playing world from outside, as a gameplay test does. It has the script API, but is no
// part of the world: nothing in it is hashed, saved or rewound, and it outlasts the world.
#pragma once

#include "core/json_writer.h"

#include <tarn/ecs.h>

// Embed it as the first member of its data.
typedef struct TarnGuestHost {
    // Answers the program's host.call(method, json) by writing one value.
    bool (*call)(struct TarnGuestHost *host, const char *method, const TarnJson *parameters, TarnJsonWriter *result,
                 TarnError *error);
    // Asked after each call. With NULL the program sees an empty world.
    TarnWorld *(*world)(struct TarnGuestHost *host);
} TarnGuestHost;

// Runs Lua text to its end. After an error, `failure` gets it with the places in chunks that are named "@file".
//
// The text's argument is the host table of lua/, with call, limit_time(seconds), script_metatables() and
// entity_metatable.
bool tarn_guest_run(TarnGuestHost *host, const char *program, TarnBuffer *failure);
