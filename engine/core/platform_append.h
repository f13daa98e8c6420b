// A file that one process owns and only adds to, such as a journal.
#pragma once

#include <tarn/base.h>

typedef struct TarnAppendFile TarnAppendFile;

// Creates or replaces the file, whole or not at all, and locks it for as long as it is open. The lock ends with the
// process, however that ends. With `synced`, the bytes are on the disk before an older file goes.
TarnAppendFile *tarn_append_file_create(const char *path, const void *bytes, size_t size, bool synced,
                                        TarnError *error);
// When this returns, a kill of the process cannot lose the bytes; within a second, a power cut cannot either.
// It also reports a failure to sync earlier ones.
bool tarn_append_file_add(TarnAppendFile *file, const void *bytes, size_t size, TarnError *error);
void tarn_append_file_close(TarnAppendFile *file);
// Whether anyone has it open through tarn_append_file_create.
bool tarn_append_file_is_in_use(const char *path);

uint32_t tarn_process_id(void);
