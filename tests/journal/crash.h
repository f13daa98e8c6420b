#pragma once

#include "support/editor/session.h"

// Opens the project again as if the editor had been killed at this moment.
TarnEditor *crash_and_reopen(TarnEditor *editor);
// The one journal in the project.
const char *journal_path(void);
bool recover(TarnEditor *editor);
