// A playing world with scripts, and no editor.
#pragma once

#include "support/test.h"

#include "script/scripts.h"

#include <tarn/scene.h>
#include <tarn/system.h>

// Adds, replaces or with NULL removes scripts/NAME.lua. All go when the test ends.
void script(const char *name, const char *text);
// Destroyed when the test ends.
TarnWorld *new_world(bool playing);
// In the fields, ' stands for ". They may be NULL.
TarnEntity spawn(TarnWorld *world, const char *name, const char *component, const char *fields);
void steps(TarnWorld *world, int count);
// What `print` would show of its values.
const char *lua(TarnWorld *world, const char *code);
// The error that it must raise.
const char *lua_error_of(TarnWorld *world, const char *code);
// The saved bytes of the world's script state, and their way back.
TarnBuffer *save_scripts(TarnWorld *world);
bool restore_scripts(TarnWorld *world, const TarnBuffer *bytes, TarnError *error);

#define assert_lua(world, code, shown) assert_string_equal(lua(world, code), shown)
#define assert_no_errors() assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0)
