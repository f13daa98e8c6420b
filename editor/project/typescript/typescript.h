// A project's TypeScript, kept compiled. All calls are for the main thread.
#pragma once

#include "project/code/builder.h"
#include "script/scripts.h"

typedef struct TarnTypeScript TarnTypeScript;

// With `for_code_editors`, it also writes the definitions into projects that have no TypeScript, and a
// scripts/tsconfig.json into those that have.
TarnTypeScript *tarn_typescript_open(const char *directory, bool for_code_editors);
void tarn_typescript_close(TarnTypeScript *typescript);

// Returns true if there are new sources. Set the scripts then, and call it again: they may declare components, against
// which it checks anew. Errors are logged once that has settled.
bool tarn_typescript_update(TarnTypeScript *typescript, TarnBuildUrgency urgency);
// The Lua of each file as it last compiled without errors. They last until the next update.
const TarnScriptSource *tarn_typescript_sources(const TarnTypeScript *typescript, uint32_t *count);
// Of the library that the sources need; NULL with none.
const char *tarn_typescript_licence(const TarnTypeScript *typescript);
TarnBuilder *tarn_typescript_builder(const TarnTypeScript *typescript);
