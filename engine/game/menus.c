// What menus need of the game without a script: built-in functions, volume sliders and pausing.
#include "core/log.h"
#include "game_ui/tree.h"

#include <tarn/app.h>
#include <tarn/audio.h>
#include <tarn/game.h>
#include <tarn/hierarchy.h>
#include <tarn/input.h>
#include <tarn/system.h>

static void set_shown(TarnWorld *world, const TarnGuiEvent *event, const TarnGuiCall *call, bool shown) {
    TarnEntity target = tarn_id_is_null(call->target.id) ? tarn_gui_canvas_of(world, event->entity)
                                                         : tarn_entity_by_id(world, call->target.id);
    if (tarn_entity_is_alive(world, target)) {
        tarn_entity_set_enabled(world, target, shown);
    }
}

static void show(TarnWorld *world, const TarnGuiEvent *event, const TarnGuiCall *call) {
    set_shown(world, event, call, true);
}

static void hide(TarnWorld *world, const TarnGuiEvent *event, const TarnGuiCall *call) {
    set_shown(world, event, call, false);
}

static void change_scene(TarnWorld *world, const TarnGuiEvent *event, const TarnGuiCall *call) {
    TarnError error;
    if (tarn_game_change_scene(world, tarn_asset_ref_is_null(call->asset) ? tarn_game_scene(world) : call->asset,
                               &error)) {
        tarn_game_set_paused(world, false);
    } else {
        tarn_log(TARN_LOG_ERROR, "\"%s\": %s", tarn_entity_name(world, event->entity), error.message);
    }
}

static void reset_bindings(TarnWorld *world, const TarnGuiEvent *event, const TarnGuiCall *call) {
    (void)event;
    (void)call;
    tarn_input_reset_bindings(world, NULL);
}

static void quit(TarnWorld *world, const TarnGuiEvent *event, const TarnGuiCall *call) {
    (void)event;
    (void)call;
    tarn_app_quit(world);
}

TARN_AT_LOAD(register_menu_functions) {
    static const TarnGuiFunction functions[] = {
        {"tarn.show", "Enables the target", show},
        {"tarn.hide", "Disables the target, or this screen", hide},
        {"tarn.change_scene", "Goes to a scene, or starts this one again", change_scene},
        {"tarn.reset_bindings", "Goes back to the input map's keys", reset_bindings},
        {"tarn.quit", "Ends the game", quit},
    };
    for (size_t i = 0; i < TARN_COUNT(functions); i++) {
        tarn_gui_function_register(&functions[i]);
    }
}

static void tie_volumes(const TarnRows *rows, const TarnFrame *frame) {
    (void)frame;
    for (uint32_t i = 0; i < rows->count; i++) {
        const char *bus = tarn_string_get(tarn_column(rows, TarnGuiVolume)[i].bus);
        TarnGuiSlider *slider = &tarn_column(rows, TarnGuiSlider)[i];
        if (tarn_gui_happened(rows->world, rows->entities[i], TARN_GUI_CHANGE)) {
            tarn_audio_set_bus_volume(rows->world, bus, slider->value);
        }
        slider->value = tarn_audio_bus_volume(rows->world, bus);
    }
}

// Late, so that a screen which this frame has shown has its values at once.
TARN_SYSTEM(game_ui_volumes, .phase = TARN_PHASE_POST_UPDATE, .play_only = true, .each = tie_volumes,
            .terms = {TARN_READ(TarnGuiVolume), TARN_WRITE(TarnGuiSlider)});

// A cancel that went to another menu, such as the options above this one, is that menu's alone.
static bool is_switched(TarnWorld *world, const TarnGuiPauseMenu *menu, TarnEntity screen) {
    const TarnGuiEvent *events;
    for (uint32_t i = tarn_gui_events(world, &events); i-- > 0;) {
        if (events[i].kind == TARN_GUI_CANCEL) {
            return tarn_entity_equal(events[i].entity, screen);
        }
    }
    const char *action = tarn_string_get(menu->action);
    if (action[0]) {
        return tarn_input_action(world, action).pressed;
    }
    return tarn_input_action(world, "key:escape").pressed || tarn_input_action(world, "gamepad:start").pressed;
}

static void run_pause_menus(const TarnRows *rows, const TarnFrame *frame) {
    (void)frame;
    TarnWorld *world = rows->world;
    for (uint32_t i = 0; i < rows->count; i++) {
        TarnGuiPauseMenu *menu = &tarn_column(rows, TarnGuiPauseMenu)[i];
        TarnEntity screen = tarn_entity_by_id(world, menu->screen.id);
        bool exists = tarn_entity_is_alive(world, screen);
        bool open = exists && tarn_entity_is_enabled(world, screen);
        if (exists && is_switched(world, menu, screen)) {
            open = !open;
            tarn_entity_set_enabled(world, screen, open);
        }
        if (open != menu->is_open) {
            menu->is_open = open;
            menu->pointer_was_locked = open ? tarn_input_is_pointer_locked(world) : menu->pointer_was_locked;
            tarn_input_set_pointer_locked(world, !open && menu->pointer_was_locked);
            tarn_game_set_paused(world, open);
        }
    }
}

TARN_SYSTEM(game_ui_pause_menus, .phase = TARN_PHASE_PRE_UPDATE, .play_only = true, .each = run_pause_menus,
            .terms = {TARN_WRITE(TarnGuiPauseMenu)});
