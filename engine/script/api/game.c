// Scenes, the camera, time, the display, data assets, and quitting.
#include "ecs/value.h"
#include "script/data.h"
#include "script/machine.h"

#include <tarn/app.h>
#include <tarn/game.h>
#include <tarn/input.h>

TARN_SCRIPT_FUNCTION(change_scene, "tarn.scene.change(scene: Asset)",
                     "Replaces the scene as the next frame begins. Persistent entities are carried over.") {
    tarn_script_check(call, tarn_game_change_scene(call->world, call->arguments[0].asset, &call->error));
}

static void set_persistent(TarnScriptCall *call) {
    if (call->arguments[1].boolean) {
        tarn_add_tag(call->world, call->arguments[0].entity, TarnPersistent);
    } else {
        tarn_remove(call->world, call->arguments[0].entity, TarnPersistent);
    }
}

TARN_SCRIPT_PROPERTY(persistent, "Entity.persistent: boolean",
                     "It and its subtree are carried over when the scene changes.", .set = set_persistent) {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_has(call->world, call->arguments[0].entity, TarnPersistent)));
}

TARN_SCRIPT_FUNCTION(current_scene, "tarn.scene.current(): string?",
                     "The path of the scene that was started or changed to last.") {
    tarn_script_return(call, TARN_ASSET_VALUE(tarn_game_scene(call->world)));
}

TARN_SCRIPT_FUNCTION(add_scene, "tarn.scene.add(scene: Asset): Entity",
                     "Adds a scene beside the current one, at once, under a new entity.") {
    TarnEntity root = tarn_game_add_scene(call->world, call->arguments[0].asset, &call->error);
    tarn_script_check(call, !tarn_entity_is_null(root));
    tarn_script_return(call, TARN_ENTITY_VALUE(root));
}

TARN_SCRIPT_FUNCTION(remove_scene, "tarn.scene.remove(scene: Asset): boolean",
                     "Destroys every added copy of it, at once, and returns whether there was one.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_game_remove_scene(call->world, call->arguments[0].asset)));
}

TARN_SCRIPT_FUNCTION(active_camera, "tarn.camera.active(): Entity?", "The one that the player looks through.") {
    tarn_script_return(call, TARN_ENTITY_VALUE(tarn_camera_active(call->world)));
}

TARN_SCRIPT_FUNCTION(set_camera, "tarn.camera.set_active(camera: Entity)", "Makes it the only active one.") {
    tarn_script_check(call, tarn_game_set_camera(call->world, call->arguments[0].entity, &call->error));
}

TARN_SCRIPT_FUNCTION(world_to_screen, "tarn.camera.world_to_screen(position: Vec3): Vec2?",
                     "In the pixels of tarn.input.pointer; nil behind the camera.") {
    TarnVec2 point = {0};
    bool is_seen = tarn_game_world_to_screen(call->world, call->arguments[0].vec3, &point);
    tarn_script_return(call, is_seen ? TARN_VEC2_VALUE(point) : (TarnScriptValue){0});
}

TARN_SCRIPT_FUNCTION(screen_ray, "tarn.camera.screen_ray(point: Vec2): Vec3, Vec3",
                     "The origin and the direction of the ray through a pixel.") {
    TarnRay ray;
    if (!tarn_game_screen_ray(call->world, call->arguments[0].vec2, &ray)) {
        tarn_script_fail(call, "the scene has no active camera");
    }
    tarn_script_return(call, TARN_VEC3_VALUE(ray.origin));
    tarn_script_return(call, TARN_VEC3_VALUE(ray.direction));
}

TARN_SCRIPT_FUNCTION(set_time_scale, "tarn.time.set_scale(scale: number)",
                     "0 to 16, from the next frame on. Fixed steps keep their length, and come more or less often.") {
    tarn_game_set_time_scale(call->world, (float)call->arguments[0].number);
}

TARN_SCRIPT_FUNCTION(time_scale, "tarn.time.scale(): number", "1 is normal speed.") {
    tarn_script_return(call, TARN_NUMBER_VALUE(tarn_game_time_scale(call->world)));
}

TARN_SCRIPT_FUNCTION(set_paused, "tarn.time.set_paused(paused: boolean)",
                     "A paused game has no fixed steps and its timers stand, but on_update and menus go on.") {
    tarn_game_set_paused(call->world, call->arguments[0].boolean);
}

TARN_SCRIPT_FUNCTION(is_paused, "tarn.time.is_paused(): boolean", "As set_paused left it.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_game_is_paused(call->world)));
}

static TarnStruct display_type;

TARN_AT_LOAD(name_display_type) {
    display_type = tarn_display_settings_type;
    display_type.name = "DisplaySettings";
}

TARN_SCRIPT_STRUCT(display_type);

TARN_SCRIPT_FUNCTION(get_display, "tarn.display.get(): DisplaySettings",
                     "Fullscreen, vsync, render scale and quality.") {
    TarnDisplaySettings display = tarn_game_display(call->world);
    tarn_script_return(call, TARN_STRUCT_VALUE(&display_type, &display));
}

TARN_SCRIPT_FUNCTION(set_display, "tarn.display.set(settings: DisplaySettings)",
                     "Sets those that are given. The player's settings keep them from run to run.") {
    TarnDisplaySettings display = tarn_game_display(call->world);
    tarn_lua_read_struct(call->lua, 1, display_type.name, &display_type, &display);
    tarn_game_set_display(call->world, display);
}

TARN_SCRIPT_FUNCTION(view_size, "tarn.display.size(): Vec2", "Of the game's view, in pixels.") {
    tarn_script_return(call, TARN_VEC2_VALUE(tarn_input_view_size(call->world)));
}

TARN_SCRIPT_FUNCTION(quit, "tarn.quit()", "Ends the game after this frame. In the editor it stops Play.") {
    tarn_app_quit(call->world);
}

TARN_SCRIPT_FUNCTION(read_data, "tarn.data(asset: Asset): any", "The fields of a data asset, as a new table.") {
    const TarnStruct *type = NULL;
    void *value = tarn_data_load(tarn_world_assets(call->world), call->arguments[0].asset, &type, &call->error);
    tarn_script_check(call, value != NULL);
    void *held = tarn_script_machine_temporary(tarn_script_machine_of(call->lua),
                                               &(TarnField){.type = TARN_FIELD_STRUCT, .structure = type}, type->size);
    tarn_struct_clone(type, held, value);
    tarn_struct_delete(type, value);
    tarn_script_return(call, TARN_STRUCT_VALUE(type, held));
}
