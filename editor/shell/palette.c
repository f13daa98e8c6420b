// The command palette and the Help menu.
#include "asset/catalog.h"
#include "project/assets/database.h"
#include "render/device.h"
#include "shell/shell_local.h"

#include <string.h>

#define PALETTE_WIDTH 560

static const char *under_menus(TarnUi *ui, const char *menu, const char *label) {
    const char *prefix = "";
    while (menu && *menu) {
        int length = (int)strcspn(menu, "/");
        prefix = tarn_ui_format(ui, "%s%.*s: ", prefix, length, menu);
        menu += length + (menu[length] == '/');
    }
    return tarn_ui_format(ui, "%s%s", prefix, label);
}

const char *tarn_action_full_title(TarnShell *shell, const char *name) {
    const TarnAction *action = tarn_action_get(name);
    return under_menus(shell->ui, action->menu, action->title);
}

static TarnUiChoice action_choice(TarnShell *shell, const TarnAction *action) {
    const char *label = under_menus(shell->ui, action->menu, tarn_action_label(shell, action));
    return (TarnUiChoice){.id = action->name,
                          .label = label,
                          .detail = tarn_action_shortcut_text(shell, action->name),
                          .icon = action->icon};
}

static int compare_choices(const void *a, const void *b) {
    return strcmp(((const TarnUiChoice *)a)->label, ((const TarnUiChoice *)b)->label);
}

// What was run last is likely to be wanted again, so it goes to the top.
static void raise_last_choice(const TarnShell *shell, TarnUiChoice *choices, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (tarn_text_equal(choices[index].id, shell->last_palette_action)) {
            TarnUiChoice last = choices[index];
            memmove(choices + 1, choices, index * sizeof(*choices));
            choices[0] = last;
        }
    }
}

void tarn_shell_draw_palette(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    if (shell->palette_requested) {
        shell->palette_requested = false;
        tarn_ui_open_popup(ui, "palette", TARN_UI_AT_TOP);
    }
    tarn_ui_next_width(ui, PALETTE_WIDTH);
    if (!tarn_ui_begin_popup(ui, "palette")) {
        return;
    }
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(tarn_editor_asset_database(shell->editor));
    TarnUiChoice *choices =
        TARN_ARENA_NEW(tarn_ui_arena(ui), TarnUiChoice, tarn_action_count() + catalog->entries.count);
    uint32_t count = 0;
    for (uint32_t position = 0; position < tarn_action_count(); position++) {
        const TarnAction *action = tarn_action_at(position);
        if (tarn_action_is_available(shell, action->name) && strcmp(action->name, "window.palette") != 0) {
            choices[count++] = action_choice(shell, action);
        }
    }
    uint32_t action_count = count;
    for (uint32_t index = 0; index < catalog->entries.count; index++) {
        const char *path = catalog->entries.items[index].path;
        if (tarn_text_ends_with_folded(path, ".scene.json")) {
            choices[count++] =
                (TarnUiChoice){.id = path, .label = tarn_ui_format(ui, "Open %s", path), .icon = TARN_ICON_SCENE};
        }
    }
    SDL_qsort(choices, action_count, sizeof(*choices), compare_choices);
    SDL_qsort(choices + action_count, count - action_count, sizeof(*choices), compare_choices);
    raise_last_choice(shell, choices, action_count);
    int32_t chosen = tarn_ui_chooser(ui, choices, count, "Type a command or a scene");
    tarn_ui_end_popup(ui);
    if (chosen >= (int32_t)action_count) {
        tarn_shell_open_scene(shell, choices[chosen].id);
    } else if (chosen >= 0) {
        shell->last_palette_action = choices[chosen].id;
        tarn_action_run(shell, choices[chosen].id);
    }
}

static bool open_palette(TarnCall *call) {
    tarn_shell(call->editor)->palette_requested = true;
    return true;
}

TARN_COMMAND(open_palette, .name = "window.palette", .title = "Command Palette",
             .help = "Opens the command palette in the editor's UI.");
TARN_ACTION(open_palette, .name = "window.palette", .title = "Command Palette…", .icon = TARN_ICON_SEARCH,
            .menu = "Window", .shortcut = "Ctrl+P", .second_shortcut = "Ctrl+Shift+P", .command = "window.palette");

void tarn_shell_draw_about(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    if (!tarn_ui_begin_modal(ui, "about", "About Tarn", &shell->about_open)) {
        return;
    }
    TarnUiLabel heading = {
        .role = TARN_UI_HEADING, .icon = TARN_ICON_LOGO, .icon_color = tarn_ui_theme(ui)->accent_text};
    tarn_ui_styled_label(ui, "version", "Tarn " TARN_VERSION, heading);
    tarn_ui_label(ui, "summary", "A 3D game engine and its editor, under the MIT licence.");
    if (tarn_gpu_device()) {
        const char *note = tarn_gpu_is_software() ? " (on the CPU)" : "";
        tarn_ui_styled_label(ui, "device", tarn_ui_format(ui, "Drawing with %s%s", tarn_gpu_name(), note),
                             (TarnUiLabel){.dim = true, .wrap = true});
    }
    tarn_dialog_begin_buttons(ui);
    if (tarn_dialog_button(ui, "done", "Close", TARN_UI_PRIMARY)) {
        tarn_ui_close_popup(ui);
    }
    tarn_ui_end_row(ui);
    tarn_ui_end_modal(ui);
}

static bool open_about(TarnCall *call) {
    tarn_shell(call->editor)->about_open = true;
    return true;
}

TARN_COMMAND(open_about, .name = "window.about", .title = "About Tarn",
             .help = "Shows the version and the graphics device in the editor's UI.");
TARN_ACTION(open_about, .name = "help.about", .title = "About Tarn", .icon = TARN_ICON_INFO, .menu = "Help",
            .order = 900, .command = "window.about");
