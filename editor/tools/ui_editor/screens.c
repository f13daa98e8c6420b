// Screens that most games need, ready to work. They are ordinary entities once they are made.
#include "game_ui/calls.h"
#include "input/controls.h"
#include "project/project.h"
#include "scene/edit.h"
#include "tools/fields/fields.h"
#include "tools/ui_editor/placement.h"

#include <string.h>
#include <tarn/hierarchy.h>

#define PANEL(width)                                                                                                   \
    "{'GuiElement': {'size': [" #width ", 0]}, 'GuiPanel': {'shadow': 32}, 'GuiLayout': {'padding': [32, 28, 32, "     \
    "32]}}"
#define DIMMED(order) "{'GuiCanvas': {'mode': 'modal', 'order': " #order "}, 'GuiPanel': {'color': [0, 0, 0, 0.55]}}"

const char *const tarn_ui_screen_names[] = {"title", "pause_menu", "options", "hud", NULL};

// In the components, ' stands for ".
static TarnEntity make(TarnCall *call, TarnEntity parent, const char *name, const char *components) {
    char *text = tarn_arena_text(&call->arena, components);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    TarnEntity entity = tarn_scene_spawn(call->world, name, parent);
    TarnJsonDocument document;
    TARN_REQUIRE(tarn_json_parse(&document, name, text, strlen(text), NULL));
    TARN_REQUIRE(tarn_entity_set_components(call->world, entity, document.root, NULL));
    tarn_json_free(&document);
    return entity;
}

static TarnEntity label(TarnCall *call, TarnEntity parent, const char *name, const char *text, const char *components) {
    TarnEntity entity = make(call, parent, name, components);
    tarn_string_set(&tarn_add(call->world, entity, TarnGuiText)->text, text);
    return entity;
}

static void heading(TarnCall *call, TarnEntity parent, const char *text) {
    label(call, parent, "Heading", text,
          "{'GuiElement': {'size': [0, 52]}, 'GuiText': {'size': 36, 'bold': true, 'align': 'center', "
          "'vertical_align': 'start'}}");
}

static void wire(TarnCall *call, TarnEntity entity, TarnGuiEventKind on, const char *function, TarnEntity target) {
    TarnGuiCall wired = {.on = on, .target = {tarn_entity_id(call->world, target)}};
    tarn_string_set(&wired.function, function);
    TarnGuiCalls *calls = tarn_add(call->world, entity, TarnGuiCalls);
    tarn_array_push(&calls->calls, wired);
}

static TarnEntity button(TarnCall *call, TarnEntity parent, const char *text, const char *function, TarnEntity target) {
    TarnEntity entity = make(call, parent, text, "{'GuiElement': {}, 'GuiButton': {}}");
    tarn_string_set(&tarn_write(call->world, entity, TarnGuiButton)->text, text);
    wire(call, entity, TARN_GUI_CLICK, function, target);
    return entity;
}

static void make_primary(TarnCall *call, TarnEntity entity) {
    tarn_write(call->world, entity, TarnGuiButton)->primary = true;
}

static TarnEntity setting_row(TarnCall *call, TarnEntity parent, const char *text) {
    TarnEntity row = make(call, parent, text, "{'GuiElement': {}, 'GuiLayout': {'flow': 'row', 'align': 'center'}}");
    label(call, row, "Label", text, "{'GuiElement': {'grow': 1}}");
    return row;
}

static const char *direction_name(TarnCall *call, const char *action, bool negative, bool is_axis) {
    if (tarn_text_equal(action, "move_x")) {
        return negative ? "Left" : "Right";
    }
    if (tarn_text_equal(action, "move_y")) {
        return negative ? "Backward" : "Forward";
    }
    const char *sign = negative ? " −" : " +";
    return tarn_arena_format(&call->arena, "%s%s", tarn_title_of_name(&call->arena, action), is_axis ? sign : "");
}

static const char *key_of(const TarnActionDescription *action, bool negative) {
    for (uint32_t i = 0; i < action->bindings.count; i++) {
        const TarnBinding *binding = &action->bindings.items[i];
        uint32_t control = tarn_control_find(tarn_string_get(binding->control), NULL);
        if (control && control < TARN_CONTROL_MOUSE_X && (binding->scale < 0) == negative) {
            return binding->control.text;
        }
    }
    return NULL;
}

static void key_row(TarnCall *call, TarnEntity list, const TarnActionDescription *action, bool negative) {
    const char *name = tarn_string_get(action->name);
    const char *key = key_of(action, negative);
    if (!key) {
        return;
    }
    TarnEntity row = setting_row(call, list, direction_name(call, name, negative, key_of(action, true) != NULL));
    TarnEntity entity =
        make(call, row, "Key", "{'GuiElement': {'size': [260, 38]}, 'GuiButton': {}, 'GuiKeyBinding': {}}");
    tarn_string_set(&tarn_write(call->world, entity, TarnGuiButton)->text, tarn_gui_control_caption(key).text);
    TarnGuiKeyBinding *binding = tarn_write(call->world, entity, TarnGuiKeyBinding);
    tarn_string_set(&binding->action, name);
    binding->negative = negative;
}

static TarnEntity make_options(TarnCall *call, TarnEntity parent) {
    static const char *const buses[] = {"master", "music", "effects"};
    TarnEntity screen = make(call, parent, "Options", DIMMED(20));
    wire(call, screen, TARN_GUI_CANCEL, "tarn.hide", TARN_NO_ENTITY);
    TarnEntity panel = make(call, screen, "Panel", PANEL(560));
    tarn_write(call->world, panel, TarnGuiPanel)->color.a = 1;
    heading(call, panel, "Options");
    // The padding matches the room that the keys leave for their scroll bar.
    TarnEntity volumes = make(call, panel, "Volumes", "{'GuiElement': {}, 'GuiLayout': {'padding': [0, 0, 20, 0]}}");
    for (size_t i = 0; i < TARN_COUNT(buses); i++) {
        TarnEntity slider = make(call, setting_row(call, volumes, tarn_title_of_name(&call->arena, buses[i])), "Volume",
                                 "{'GuiElement': {'size': [260, 0]}, 'GuiSlider': {'value': 1}, 'GuiVolume': {}}");
        tarn_string_set(&tarn_write(call->world, slider, TarnGuiVolume)->bus, buses[i]);
    }
    TarnEntity keys =
        make(call, panel, "Keys",
             "{'GuiElement': {}, 'GuiScrollView': {}, 'GuiLayout': {'spacing': 8, 'padding': [0, 8, 6, 8]}}");
    const TarnInputMap *map = &tarn_project_settings(call->editor)->input;
    for (uint32_t i = 0; i < map->actions.count; i++) {
        key_row(call, keys, &map->actions.items[i], false);
        key_row(call, keys, &map->actions.items[i], true);
    }
    TarnEntity row = make(call, panel, "Buttons", "{'GuiElement': {}, 'GuiLayout': {'flow': 'grid'}}");
    button(call, row, "Reset Keys", "tarn.reset_bindings", TARN_NO_ENTITY);
    make_primary(call, button(call, row, "Back", "tarn.hide", TARN_NO_ENTITY));
    tarn_entity_set_enabled(call->world, screen, false);
    return screen;
}

static TarnEntity make_title(TarnCall *call, TarnEntity parent) {
    TarnEntity screen = make(call, parent, "Title", "{'GuiCanvas': {}, 'GuiPanel': {'color': [0, 0, 0, 0.35]}}");
    const char *name = tarn_string_get(tarn_project_settings(call->editor)->name);
    label(call, screen, "Name", name,
          "{'GuiElement': {'offset': [0, -150]}, 'GuiText': {'size': 88, 'bold': true, 'align': 'center', 'shadow': "
          "true}}");
    TarnEntity column =
        make(call, screen, "Buttons", "{'GuiElement': {'offset': [0, 90], 'size': [320, 0]}, 'GuiLayout': {}}");
    make_primary(call, button(call, column, "Play", "tarn.hide", TARN_NO_ENTITY));
    button(call, column, "Options", "tarn.show", make_options(call, screen));
    button(call, column, "Quit", "tarn.quit", TARN_NO_ENTITY);
    return screen;
}

static TarnEntity make_pause_menu(TarnCall *call, TarnEntity parent) {
    TarnEntity menu = make(call, parent, "Pause Menu", "{'GuiPauseMenu': {}}");
    TarnEntity screen = make(call, menu, "Paused", DIMMED(10));
    tarn_write(call->world, menu, TarnGuiPauseMenu)->screen.id = tarn_entity_id(call->world, screen);
    TarnEntity panel = make(call, screen, "Panel", PANEL(380));
    heading(call, panel, "Paused");
    make_primary(call, button(call, panel, "Resume", "tarn.hide", TARN_NO_ENTITY));
    button(call, panel, "Options", "tarn.show", make_options(call, screen));
    button(call, panel, "Restart", "tarn.change_scene", TARN_NO_ENTITY);
    button(call, panel, "Quit", "tarn.quit", TARN_NO_ENTITY);
    tarn_entity_set_enabled(call->world, screen, false);
    return menu;
}

static TarnEntity make_hud(TarnCall *call, TarnEntity parent) {
    TarnEntity screen = make(call, parent, "HUD", "{'GuiCanvas': {'mode': 'hud', 'order': -10}}");
    make(call, screen, "Health",
         "{'GuiElement': {'anchor': [0, 0], 'offset': [24, 32], 'size': [280, 22]}, "
         "'GuiProgressBar': {'value': 0.75, 'color': [0.8, 0.06, 0.06, 1]}}");
    label(call, screen, "Score", "0",
          "{'GuiElement': {'anchor': [1, 0], 'offset': [-24, 18]}, "
          "'GuiText': {'size': 40, 'bold': true, 'align': 'end', 'shadow': true}}");
    label(call, screen, "Message", "Press Escape to pause",
          "{'GuiElement': {'anchor': [0.5, 1], 'offset': [0, -40]}, 'GuiText': {'align': 'center', 'shadow': true}}");
    return screen;
}

static bool add_screen(TarnCall *call) {
    static TarnEntity (*const makers[])(TarnCall *, TarnEntity) = {make_title, make_pause_menu, make_options, make_hud};
    tarn_call_finish_element(call, makers[tarn_call_option(call, "screen", 0)](call, tarn_call_entity(call, "parent")));
    return true;
}

TARN_COMMAND(add_screen, .name = "game_ui.add_screen", .title = "Add Screen", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Adds a ready-made screen, whose buttons work. The options have a slider for each volume, and a "
                     "button for each key of the input map. Result: id.",
             .parameters = {TARN_REQUIRED("screen", STRING, "Which.", .options = tarn_ui_screen_names),
                            TARN_PARAMETER("parent", ENTITY, "The default is the top of the scene.")});
