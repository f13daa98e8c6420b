// Writes JSON text. Each call takes the member's key, or NULL inside an array and at the top.
#pragma once

#include "core/json.h"

// Start from all zero for one line, or from {.pretty = true} for the saved form. Free `text` when done.
typedef struct TarnJsonWriter {
    TarnBuffer text;
    bool pretty;
    uint32_t depth;
    uint32_t inline_depth; // the depth from which all stays on one line; 0 for none
    bool needs_comma;
} TarnJsonWriter;

void tarn_json_begin_object(TarnJsonWriter *writer, const char *key);
void tarn_json_end_object(TarnJsonWriter *writer);
void tarn_json_begin_array(TarnJsonWriter *writer, const char *key);
void tarn_json_end_array(TarnJsonWriter *writer);
// Keeps the object or array just begun on one line.
void tarn_json_keep_inline(TarnJsonWriter *writer);

void tarn_json_write_null(TarnJsonWriter *writer, const char *key);
void tarn_json_write_bool(TarnJsonWriter *writer, const char *key, bool value);
void tarn_json_write_integer(TarnJsonWriter *writer, const char *key, int64_t value);
// JSON has no NaN or infinity: those are written as 0 and as the largest number.
void tarn_json_write_float(TarnJsonWriter *writer, const char *key, float value);
void tarn_json_write_double(TarnJsonWriter *writer, const char *key, double value);
void tarn_json_write_floats(TarnJsonWriter *writer, const char *key, const float *values, uint32_t count);
// Bytes that are not UTF-8 become U+FFFD. NULL is written as null.
void tarn_json_write_string(TarnJsonWriter *writer, const char *key, const char *value);
// A null id is written as null.
void tarn_json_write_id(TarnJsonWriter *writer, const char *key, TarnId id);
// Numbers keep their spelling.
void tarn_json_write_value(TarnJsonWriter *writer, const char *key, const TarnJson *value);
// Text that is already JSON.
void tarn_json_write_raw(TarnJsonWriter *writer, const char *key, const char *json, size_t size);

// A place to go back to, for dropping what turned out to be empty or wrong.
typedef struct TarnJsonMark {
    size_t size;
    uint32_t depth;
    uint32_t inline_depth;
    bool needs_comma;
} TarnJsonMark;

TarnJsonMark tarn_json_mark(const TarnJsonWriter *writer);
void tarn_json_rewind(TarnJsonWriter *writer, TarnJsonMark mark);
// Ends the object begun right after `mark`, or drops it if it is empty. Returns whether it stays.
bool tarn_json_end_object_or_drop(TarnJsonWriter *writer, TarnJsonMark mark);
