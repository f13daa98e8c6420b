// The licences of what ships with a game, or with Tarn.
#pragma once

#include "core/text.h"
#include "project/export/export.h"

// Appends those of Tarn, of what is compiled into it, and of the libraries among the files.
void tarn_write_licence_notices(TarnBuffer *text, const TarnExportedFile *files, uint32_t count);
