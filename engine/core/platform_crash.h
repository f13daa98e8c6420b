// A last act for a program that crashes.
#pragma once

typedef struct TarnCrashFiles {
    const char *log; // gets a line that names the cause
    const char *kept_log;
    const char *recording;
    const char *kept_recording;
} TarnCrashFiles;

// On a crash the files take their kept names, and the program then dies as it would have. The paths must last until
// the call with NULL that ends it.
void tarn_crash_watch(const TarnCrashFiles *files);
