// Compiles scripts/*.ts with TypeScriptToLua, which runs under Node.js and is installed on first need.
#pragma once

#include "project/code/build.h"

#define TARN_TYPESCRIPT_FOLDER ".tarn/typescript"
#define TARN_TYPESCRIPT_DEFINITIONS ".tarn/types/tarn.d.ts"
#define TARN_OLDEST_NODE 18
#define TARN_NODE_REQUIREMENT "Node.js 18 or newer, with npm"
#define TARN_NODE_ADVICE "Install it (on Debian, the packages nodejs and npm; elsewhere, from nodejs.org)"

// A build's `context` is the text of tarn.d.ts. Its product, which it has after type errors too, is a JSON file:
// "scripts" lists the {path, lua} of the files without errors and of their library, whose "licence" is there as well.
extern const TarnLanguage tarn_language_typescript;

// The definitions of the script API, and of every component that is not written in TypeScript.
void tarn_typescript_write_definitions(TarnBuffer *text);
