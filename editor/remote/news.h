// What has changed in an editor, as JSON-RPC notifications.
#pragma once

#include "command/editor.h"

typedef enum TarnTopic {
    TARN_TOPIC_SCENE,
    TARN_TOPIC_SELECTION,
    TARN_TOPIC_PLAY,
    TARN_TOPIC_LOG
} TarnTopic;

extern const char *const tarn_topic_names[];

// What has been told so far. Start from all zero.
typedef struct TarnNews {
    uint32_t topics;
    uint64_t selection;
    uint64_t log;
    TarnEditorMode mode;
} TarnNews;

typedef void (*TarnNewsHandler)(TarnTopic topic, const char *line, size_t size, void *context);

// Hands over a line for each piece of news since the last call. `topics` has a bit for each; one that is new starts
// from now.
void tarn_news_gather(TarnNews *news, TarnEditor *editor, uint32_t topics, TarnNewsHandler handler, void *context);
