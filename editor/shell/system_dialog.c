#include "shell/system_dialog.h"

#include <SDL3/SDL.h>
#include <stdatomic.h>

struct TarnSystemDialog {
    atomic_int owners; // the caller and the desktop
    _Atomic TarnSystemDialogState state;
    TarnArena arena;
    SDL_DialogFileFilter filters[2];
    TARN_ARRAY(const char *) paths;
};

void tarn_system_dialog_release(TarnSystemDialog *dialog) {
    if (dialog && atomic_fetch_sub(&dialog->owners, 1) == 1) {
        tarn_array_free(&dialog->paths);
        tarn_arena_free(&dialog->arena);
        tarn_free(dialog);
    }
}

static void take_answer(void *context, const char *const *paths, int filter) {
    (void)filter;
    TarnSystemDialog *dialog = context;
    if (!paths) {
        tarn_log(TARN_LOG_DEBUG, "the desktop has no file dialog: %s", SDL_GetError());
    }
    for (const char *const *path = paths; path && *path; path++) {
        // One desktop reports a cancelled dialog as an empty path.
        if (**path) {
            tarn_array_push(&dialog->paths, tarn_arena_text(&dialog->arena, *path));
        }
    }
    dialog->state = paths ? TARN_SYSTEM_DIALOG_ANSWERED : TARN_SYSTEM_DIALOG_UNAVAILABLE;
    SDL_PushEvent(&(SDL_Event){.type = SDL_EVENT_USER});
    tarn_system_dialog_release(dialog);
}

TarnSystemDialog *tarn_system_dialog_show(TarnFileDialogOptions options, SDL_Window *window) {
    static const SDL_FileDialogType types[] = {SDL_FILEDIALOG_OPENFILE, SDL_FILEDIALOG_SAVEFILE,
                                               SDL_FILEDIALOG_OPENFOLDER};
    TarnSystemDialog *dialog = TARN_NEW(TarnSystemDialog);
    dialog->owners = 2;
    SDL_PropertiesID properties = SDL_CreateProperties();
    if (options.endings) {
        dialog->filters[0] = (SDL_DialogFileFilter){"Suitable files", tarn_arena_text(&dialog->arena, options.endings)};
        dialog->filters[1] = (SDL_DialogFileFilter){"All files", "*"};
        SDL_SetPointerProperty(properties, SDL_PROP_FILE_DIALOG_FILTERS_POINTER, dialog->filters);
        SDL_SetNumberProperty(properties, SDL_PROP_FILE_DIALOG_NFILTERS_NUMBER, TARN_COUNT(dialog->filters));
    }
    SDL_SetPointerProperty(properties, SDL_PROP_FILE_DIALOG_WINDOW_POINTER, window);
    SDL_SetStringProperty(properties, SDL_PROP_FILE_DIALOG_TITLE_STRING, options.title);
    SDL_SetStringProperty(properties, SDL_PROP_FILE_DIALOG_LOCATION_STRING, options.start);
    SDL_SetBooleanProperty(properties, SDL_PROP_FILE_DIALOG_MANY_BOOLEAN, options.many);
    SDL_ShowFileDialogWithProperties(types[options.kind], take_answer, dialog, properties);
    SDL_DestroyProperties(properties);
    return dialog;
}

TarnSystemDialogState tarn_system_dialog_state(const TarnSystemDialog *dialog) {
    return dialog->state;
}

const char *tarn_system_dialog_path(const TarnSystemDialog *dialog, uint32_t index) {
    return index < dialog->paths.count ? dialog->paths.items[index] : NULL;
}
