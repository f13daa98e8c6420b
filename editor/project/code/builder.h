// Watches a language's folder, and builds on a thread of its own whenever the sources have changed.
#pragma once

#include "project/code/build.h"

typedef struct TarnBuilder TarnBuilder;

typedef enum TarnBuildUrgency {
    TARN_BUILD_IN_BACKGROUND, // the changes that have settled
    TARN_BUILD_AND_WAIT,      // the same, and waits for the result
    TARN_BUILD_NOW,           // what is on the disk, also if it failed before
    TARN_BUILD_AFRESH,        // the same, without what earlier builds left
} TarnBuildUrgency;

TarnBuilder *tarn_builder_create(const TarnLanguage *language, const char *directory);
void tarn_builder_destroy(TarnBuilder *builder);
// `wake` is called from another thread whenever an update has something to do.
void tarn_builder_set_waker(TarnBuilder *builder, void (*wake)(void));
// While held it only watches. It starts so.
void tarn_builder_hold(TarnBuilder *builder, bool held);
// For when what the language describes may have changed.
void tarn_builder_look_again(TarnBuilder *builder);

// Returns a build that has finished since the last call, or NULL.
TarnBuild *tarn_builder_update(TarnBuilder *builder, TarnBuildUrgency urgency);
// The one that it returned last, or NULL. A build lasts until the next is returned.
TarnBuild *tarn_builder_latest(const TarnBuilder *builder);
bool tarn_builder_is_busy(const TarnBuilder *builder);
// As of the last update.
bool tarn_builder_has_sources(const TarnBuilder *builder);
