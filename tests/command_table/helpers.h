// These tests go through the whole table of commands or actions, so each new one is under them from the start.
#pragma once

#include "support/editor/ui.h"

#include <string.h>

#define EACH_COMMAND(command)                                                                                          \
    for (const TarnCommand *command = tarn_command_at(0); command; command = command_after(command))
#define EACH_PARAMETER(parameter, command)                                                                             \
    for (const TarnParameter *parameter = (command)->parameters;                                                       \
         parameter < (command)->parameters + TARN_MAX_PARAMETERS && parameter->name; parameter++)

const TarnCommand *command_after(const TarnCommand *command);
bool has_parameter(const TarnCommand *command, const char *name);
// The members of a parameters object, each followed by a comma: a plausible value for each required parameter but
// `except`. Entities are /Crate, and assets are assets/stone.material.json.
const char *required_members(const TarnCommand *command, const TarnParameter *except);
// NULL if the command fails. In `members`, ' stands for ".
const TarnJson *try_command(TarnEditor *editor, const TarnCommand *command, const char *members, TarnError *error);
// With those two, saved.
TarnEditor *furnished_editor(void);
// The names and contents of all files in a folder, but for .tarn/.
const char *folder_contents(const char *folder);
