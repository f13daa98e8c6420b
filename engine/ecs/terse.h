// Structs that files have very many of, such as keys.
#pragma once

#include <tarn/field.h>

// A file then has each on one line, without the fields that are at their default, so those defaults are part of its
// format. Call it from TARN_AT_LOAD.
void tarn_struct_make_terse(const TarnStruct *type);
