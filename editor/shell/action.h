// Actions: a command with its parameters, under a title. They make the menus, the palette and the keys.
//
//     TARN_ACTION(move_tool, .name = "viewport.move", .title = "Move Tool", .menu = "View/Tool", .shortcut = "W",
//                 .command = "tool.set", .parameters = "{'tool': 'viewport', 'settings': {'gizmo': 'move'}}");
#pragma once

#include "shell/shell.h"

typedef struct TarnAction TarnAction;

struct TarnAction {
    const char *name;  // unique; a menu item's id, and the key of a rebinding
    const char *title; // ends in "…" if it asks for more
    TarnIcon icon;
    // "Edit", or "Create/Light" for a submenu; NULL for none. The bar has File, Edit, Create, Transform, View, Play,
    // any others, Window and Help. Items go by `order`, with a line where the hundreds change; a submenu stands at its
    // least order.
    const char *menu;
    int32_t order;

    const char *shortcut; // the defaults, as tarn_ui_chord_parse takes them; may be NULL
    const char *second_shortcut;
    const char *tool; // the keys act only while this tool has the focus, and then before other actions' keys
    bool repeats;     // while the key is held

    const char *command;
    const char *parameters; // a JSON object in which ' stands for "; may be NULL
    bool on_selection;      // adds the selection as "entities", and is unavailable without one

    // Each of these may be NULL.
    void (*add_parameters)(const TarnAction *action, TarnRequest *request);
    // Asked besides the command's own test.
    bool (*available)(const TarnAction *action, TarnEditor *editor);
    // Makes it a menu item with a check mark, and a button that toggles.
    bool (*checked)(const TarnAction *action, TarnEditor *editor);
    // A title for the moment, such as "Undo Rename"; from tarn_ui_format.
    const char *(*label)(const TarnAction *action, TarnEditor *editor);
    // After the command has succeeded, such as to select what it made.
    void (*done)(const TarnAction *action, TarnEditor *editor, const TarnJson *result);
    int32_t value; // for those functions, so that several actions can share them
};

// The action must last for good. Call it before any shell is in use: from TARN_AT_LOAD, or as a module is created.
void tarn_action_register(const TarnAction *action);
const TarnAction *tarn_action_find(const char *name);
// The error suggests the nearest name.
const TarnAction *tarn_action_require(const char *name, TarnError *error);
// In order of `order`, then name.
uint32_t tarn_action_count(void);
const TarnAction *tarn_action_at(uint32_t position);

// clang-format off
#define TARN_ACTION(variable, ...)                                                                                     \
    static const TarnAction variable##_action = {__VA_ARGS__};                                                         \
    TARN_AT_LOAD(register_##variable##_action) {                                                                       \
        tarn_action_register(&variable##_action);                                                                      \
    }                                                                                                                  \
    struct TarnAction
// clang-format on

// The functions below take an action's name; an unknown one is a panic.
bool tarn_action_is_available(TarnShell *shell, const char *name);
// Shows a failure as a toast.
bool tarn_action_run(TarnShell *shell, const char *name);
// With its menus: "Create: Lights: Spot Light". Lasts for the frame.
const char *tarn_action_full_title(TarnShell *shell, const char *name);
// Its first key as the user has bound it, or "". Lasts for the frame.
const char *tarn_action_shortcut_text(TarnShell *shell, const char *name);

#define TARN_ACTION_KEYS 2

// As the user has bound it; `slot` is below TARN_ACTION_KEYS. The command preferences.bind changes it.
TarnUiChord tarn_action_key(TarnShell *shell, const char *name, uint32_t slot);
TarnUiChord tarn_action_default_key(const TarnAction *action, uint32_t slot);

static inline bool tarn_chord_equal(TarnUiChord a, TarnUiChord b) {
    return a.key == b.key && a.modifiers == b.modifiers;
}

// These two widgets have the action's name as their id, run it when chosen, and then return true.
bool tarn_action_menu_item(TarnShell *shell, const char *name);
// An icon for a toolbar, with the title and key as its tooltip.
bool tarn_action_button(TarnShell *shell, const char *name);
// Inside a popup: the items and submenus of a menu such as "Create". Returns true if one ran.
bool tarn_action_menu_items(TarnShell *shell, const char *menu);
