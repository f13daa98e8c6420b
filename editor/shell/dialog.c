#include "shell/dialog.h"

#include "core/path.h"

#include <SDL3/SDL.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_BUTTON_WIDTH 84

void tarn_dialog_begin_buttons(TarnUi *ui) {
    tarn_ui_space(ui, 6);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 8);
    tarn_ui_space(ui, TARN_UI_FILL);
}

bool tarn_dialog_button(TarnUi *ui, const char *id, const char *label, TarnUiButtonLook look) {
    tarn_ui_next_width(ui, tarn_max(tarn_ui_text_width(ui, label, TARN_UI_BODY) + 28, LEAST_BUTTON_WIDTH));
    return tarn_ui_styled_button(ui, id, label, (TarnUiButtonStyle){.look = look});
}

void tarn_dialog_note(TarnUi *ui, const char *id, TarnSeverity severity, const char *text) {
    TarnUiLabel style = {.wrap = true, .dim = severity == TARN_LOG_DEBUG};
    if (severity >= TARN_LOG_WARNING) {
        style.color = tarn_ui_severity_color(ui, severity);
    }
    tarn_ui_styled_label(ui, id, text, style);
}

const char *tarn_dialog_home(void) {
    const char *home = getenv("HOME");
    return home && home[0] == '/' ? home : "/";
}

char *tarn_dialog_typed_path(TarnArena *arena, const char *base, const char *typed) {
    if (typed[0] == '~' && (!typed[1] || typed[1] == '/')) {
        typed = tarn_arena_format(arena, "%s%s", tarn_dialog_home(), typed + 1);
    }
    return tarn_path_normalize(arena, tarn_path_join(arena, base, typed));
}

const char *tarn_dialog_short_path(TarnArena *arena, const char *path) {
    const char *home = tarn_dialog_home();
    size_t length = strlen(home);
    bool at_home = length > 1 && strncmp(path, home, length) == 0 && (!path[length] || path[length] == '/');
    return at_home ? tarn_arena_format(arena, "~%s", path + length) : path;
}

bool tarn_dialog_reveal_folder(const char *path, TarnError *error) {
    TarnBuffer address = {0};
    tarn_buffer_append_text(&address, "file://");
    for (const char *at = path; *at; at++) {
        if (SDL_isalnum(*at) || strchr("/-._", *at)) {
            tarn_buffer_append(&address, at, 1);
        } else {
            tarn_buffer_format(&address, "%%%02X", (unsigned char)*at);
        }
    }
    bool opened = SDL_OpenURL(address.data);
    tarn_buffer_free(&address);
    return opened || tarn_fail(error, "no file manager would show %s: %s", path, SDL_GetError());
}
