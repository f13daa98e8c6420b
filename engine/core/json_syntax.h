// The steps of tarn_json_parse.
#pragma once

#include "core/json.h"

// simdjson reads this far past the end of the text.
#define TARN_JSON_PADDING 64

// A scene of a million entities has about 25 million.
#define TARN_JSON_MAX_VALUES 100000000u

// Objects with more members than this are searched through a map.
#define TARN_JSON_SMALL_OBJECT 24

typedef enum TarnJsonOutcome {
    TARN_JSON_BUILT,
    TARN_JSON_MAY_REPEAT_KEYS, // built, but an object has a key twice or is too large for a quick look
    TARN_JSON_NOT_STRICT,
    TARN_JSON_OUT_OF_MEMORY
} TarnJsonOutcome;

// Builds the tree of strict JSON. Does not say what is wrong.
TarnJsonOutcome tarn_json_build_tree(TarnJsonDocument *document);
// Overwrites comments and trailing commas with spaces, so that every other character keeps its place. Returns whether
// there were any.
bool tarn_json_blank_extras(TarnBuffer *text);
// Finds the first fault in text that tarn_json_build_tree refused.
void tarn_json_diagnose(const TarnJsonDocument *document, TarnError *error);
