#include "project/export/notices.h"

#include "core/path.h"

#include <string.h>

// From notices.cmake. Each notice is a form feed, the start of its library's file name on a line of its own (after a
// "*" if it always ships), and its text.
extern const char tarn_licence_notices[];

#define NOTICE_START '\f'

static bool covers(const char *notice, const TarnExportedFile *file) {
    notice += notice[0] == '*';
    size_t length = strcspn(notice, "\n");
    return length > 0 && file->part == TARN_EXPORT_LIBRARIES &&
           strncmp(tarn_path_name(file->path), notice, length) == 0;
}

static const char *next_notice(const char *from) {
    const char *start = strchr(from, NOTICE_START);
    return start ? start + 1 : NULL;
}

static void warn_unless_covered(const TarnExportedFile *file) {
    for (const char *notice = next_notice(tarn_licence_notices); notice; notice = next_notice(notice)) {
        if (covers(notice, file)) {
            return;
        }
    }
    tarn_log(TARN_LOG_WARNING, "this build of Tarn has no licence notice for %s: add one before you ship", file->path);
}

void tarn_write_licence_notices(TarnBuffer *text, const TarnExportedFile *files, uint32_t count,
                                const char *own_module) {
    for (const char *notice = next_notice(tarn_licence_notices); notice; notice = next_notice(notice)) {
        bool applies = notice[0] == '*';
        for (uint32_t index = 0; index < count; index++) {
            applies |= covers(notice, &files[index]);
        }
        if (applies) {
            const char *body = notice + strcspn(notice, "\n");
            tarn_buffer_append(text, body, strcspn(body, "\f"));
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        if (files[index].part == TARN_EXPORT_LIBRARIES && strcmp(files[index].path, own_module) != 0) {
            warn_unless_covered(&files[index]);
        }
    }
}
