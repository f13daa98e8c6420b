// Actions as widgets: menu items, toolbar buttons and the menu bar.

#include "shell/shell_local.h"

#include <string.h>

#define GROUP_SIZE 100
#define MAX_MENUS 32

bool tarn_action_menu_item(TarnShell *shell, const char *name) {
    const TarnAction *action = tarn_action_get(name);
    const char *shortcut = tarn_action_shortcut_text(shell, name);
    TarnUiMenuItem item = {
        .icon = action->icon,
        .shortcut = shortcut[0] ? shortcut : NULL,
        .checkable = action->checked != NULL,
        .checked = action->checked && action->checked(action, shell->editor),
        .disabled = !tarn_action_is_available(shell, name),
    };
    bool chosen = tarn_ui_menu_item(shell->ui, name, tarn_action_label(shell, action), item);
    if (chosen) {
        tarn_action_run(shell, name);
    }
    return chosen;
}

bool tarn_action_button(TarnShell *shell, const char *name) {
    TarnUi *ui = shell->ui;
    const TarnAction *action = tarn_action_get(name);
    const char *tooltip = tarn_action_label(shell, action);
    const char *shortcut = tarn_action_shortcut_text(shell, name);
    if (shortcut[0]) {
        tooltip = tarn_ui_format(ui, "%s (%s)", tooltip, shortcut);
    }
    tarn_ui_next_enabled(ui, tarn_action_is_available(shell, name));
    bool clicked = action->checked
                       ? tarn_ui_icon_toggle(ui, name, action->icon, tooltip, action->checked(action, shell->editor))
                       : tarn_ui_icon_button(ui, name, action->icon, tooltip);
    if (clicked) {
        tarn_action_run(shell, name);
    }
    return clicked;
}

// The names of the menus met so far at one level.
typedef struct MenuNames {
    const char *items[MAX_MENUS];
    uint32_t count;
} MenuNames;

// Adds the first name in `path`, and returns it; NULL if it is there already.
static const char *add_menu_name(TarnUi *ui, MenuNames *names, const char *path) {
    size_t length = strcspn(path, "/");
    for (uint32_t index = 0; index < names->count; index++) {
        if (strncmp(names->items[index], path, length) == 0 && !names->items[index][length]) {
            return NULL;
        }
    }
    TARN_REQUIRE(names->count < MAX_MENUS);
    return names->items[names->count++] = tarn_arena_copy(tarn_ui_arena(ui), path, length);
}

bool tarn_action_menu_items(TarnShell *shell, const char *menu) {
    TarnUi *ui = shell->ui;
    size_t length = strlen(menu);
    MenuNames submenus = {0};
    const TarnAction *previous = NULL;
    bool ran = false;
    for (uint32_t position = 0; position < tarn_action_count(); position++) {
        const TarnAction *action = tarn_action_at(position);
        if (!action->menu || strncmp(action->menu, menu, length) != 0) {
            continue;
        }
        const char *rest = action->menu + length;
        const char *submenu = rest[0] == '/' ? add_menu_name(ui, &submenus, rest + 1) : NULL;
        if (rest[0] && !submenu) {
            continue;
        }
        if (previous && previous->order / GROUP_SIZE != action->order / GROUP_SIZE) {
            tarn_ui_separator(ui);
        }
        previous = action;
        if (!submenu) {
            ran |= tarn_action_menu_item(shell, action->name);
        } else if (tarn_ui_begin_menu(ui, submenu, submenu, TARN_ICON_NONE)) {
            ran |= tarn_action_menu_items(shell, tarn_ui_format(ui, "%s/%s", menu, submenu));
            tarn_ui_end_menu(ui);
        }
    }
    return ran;
}

static int menu_rank(const char *name) {
    static const char *const order[] = {"File", "Edit", "Create", "Transform", "View", "Play", NULL, "Window", "Help"};
    int others = 0;
    for (int rank = 0; rank < (int)TARN_COUNT(order); rank++) {
        if (tarn_text_equal(order[rank], name)) {
            return rank;
        }
        others = order[rank] ? others : rank;
    }
    return others;
}

static MenuNames bar_menus(TarnUi *ui) {
    MenuNames names = {0};
    for (uint32_t position = 0; position < tarn_action_count(); position++) {
        const char *menu = tarn_action_at(position)->menu;
        const char *added = menu ? add_menu_name(ui, &names, menu) : NULL;
        for (uint32_t at = names.count - 1; added && at > 0 && menu_rank(names.items[at - 1]) > menu_rank(added);
             at--) {
            names.items[at] = names.items[at - 1];
            names.items[at - 1] = added;
        }
    }
    return names;
}

void tarn_shell_draw_menu_bar(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    tarn_ui_begin_menu_bar(ui, "menu");
    MenuNames menus = bar_menus(ui);
    for (uint32_t index = 0; index < menus.count; index++) {
        if (tarn_ui_begin_menu(ui, menus.items[index], menus.items[index], TARN_ICON_NONE)) {
            tarn_action_menu_items(shell, menus.items[index]);
            tarn_ui_end_menu(ui);
        }
    }
    // The toolbar shares the row, which leaves more height for the scene, but not its ids.
    tarn_ui_pop_id(ui);
    tarn_shell_draw_toolbar(shell);
    tarn_ui_push_id(ui, "menu");
    tarn_ui_end_menu_bar(ui);
}
