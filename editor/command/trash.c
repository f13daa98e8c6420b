#include "command/trash.h"

const char *tarn_trash_path(TarnArena *arena, const char *name) {
    return tarn_arena_format(arena, TARN_TRASH_FOLDER "/%s/%s", tarn_id_text(tarn_id_random()).text, name);
}
