// The licences of what ships with a game, or with Tarn.
#pragma once

#include "core/text.h"
#include "project/export/export.h"

// Appends those of Tarn, of what is compiled into it, and of the libraries among the files.
// `own_module` is the path of the game's C code, which needs no notice; it may be empty.
void tarn_write_licence_notices(TarnBuffer *text, const TarnExportedFile *files, uint32_t count,
                                const char *own_module);
