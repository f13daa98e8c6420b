// The steps of tarn_json_parse.
#pragma once

#include "core/json.h"

// simdjson reads this far past the end of the text.
#define TARN_JSON_PADDING 64

// Builds the tree of strict JSON. Does not say what is wrong.
bool tarn_json_build_tree(TarnJsonDocument *document);
// Overwrites comments and trailing commas with spaces, so that every other character keeps its place. Returns whether
// there were any.
bool tarn_json_blank_extras(TarnBuffer *text);
// Finds the first fault in text that tarn_json_build_tree refused.
void tarn_json_diagnose(const TarnJsonDocument *document, TarnError *error);
