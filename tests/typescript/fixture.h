#pragma once

#include "support/editor/programs.h"
#include "support/editor/session.h"

// An empty project. The compiler is installed once for the build folder, and not for each test.
TarnEditor *typescript_editor(void);
void use_shared_compiler(void);
