// A scan first surveys the disk, then decides which asset each file is, and then applies that to the records.
#pragma once

#include "project/assets/database_local.h"

// A file that is new, or may have changed.
typedef struct TarnFoundFile {
    const char *path;
    TarnFileStamp source_stamp;
    TarnFileStamp meta_stamp;
    bool must_hash;

    TarnId content;
    TarnMeta meta;
    char *meta_error;

    uint32_t position; // among the scan's files
    TarnId id;
    const char *left_behind; // the path of an asset whose .meta file is this one's
    const char *copy_of;
} TarnFoundFile;

typedef struct TarnScan {
    TarnAssetDatabase *database;
    TarnArena arena;
    TARN_ARRAY(TarnFoundFile) files;
    TarnTextList lone_metas; // by the paths of their missing sources
    TarnRecordList vanished;
    TarnMap visited;
    TarnMap claimed; // ids, to the position of their file
    bool folders_changed;
} TarnScan;

void tarn_scan_survey(TarnScan *scan, const TarnTextList *paths);
void tarn_scan_identify(TarnScan *scan);
