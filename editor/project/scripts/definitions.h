// The script API and every component, described for code editors.
#pragma once

#include "core/text.h"

#define TARN_DEFINITIONS_FOLDER ".tarn/types"

// Annotations for the Lua language server.
void tarn_script_definitions_write_lua(TarnBuffer *text);
// The API alone, as Markdown.
void tarn_script_reference_write(TarnBuffer *text);
// Writes the annotations into the project's definitions folder, as tarn.lua, if that differs.
bool tarn_script_definitions_save(const char *directory, TarnError *error);
