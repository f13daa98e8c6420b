// What the POSIX files of this module share.
#pragma once

#include <tarn/base.h>

// Leaves the cause of a failure in errno.
bool tarn_write_all(int file, const char *bytes, size_t size);
// So that the file's name, and not only its bytes, survives a power cut.
void tarn_sync_directory_of(const char *path);
