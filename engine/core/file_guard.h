// Lets a thread hear of each file that it is about to save, move or remove.
#pragma once

// Embed it as the first member of its data.
typedef struct TarnFileGuard {
    void (*notify)(struct TarnFileGuard *guard, const char *path);
} TarnFileGuard;

// For the calling thread; NULL for none. Returns the one before.
TarnFileGuard *tarn_file_guard_set(TarnFileGuard *guard);
