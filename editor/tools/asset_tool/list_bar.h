// The buttons for a list in a tool's document, of which one item is chosen.
#pragma once

#include "tools/asset_tool/asset_tool.h"

typedef struct TarnListBar {
    const char *noun;      // "Rule", for "Add Rule"
    const TarnField *list; // of structs, in the document's own table
    uint32_t *chosen;      // kept within the list
    // Completes an item that was added or duplicated. May be NULL.
    void (*start)(void *document, void *item);
} TarnListBar;

// A toolbar with "add", "duplicate", "up", "down" and "remove". Applies what they do, and so may move the items.
void tarn_tool_list_bar(TarnToolContext *context, const char *id, void *document, TarnListBar bar);
