// What most games need: finding entities, chance, scenes, the camera, time, the player's settings and save games.
// To quit, see tarn_app_quit.
#pragma once

#include <tarn/render.h>

typedef struct TarnTags {
    TARN_ARRAY(TarnString) tags;
} TarnTags;

TARN_DECLARE_COMPONENT(TarnTags);
// A tag: the entity and its subtree are carried over when the scene changes.
TARN_DECLARE_COMPONENT(TarnPersistent);

// The first of that name in the order of the hierarchy, disabled or not, below `within` or with null anywhere.
TarnEntity tarn_game_find(TarnWorld *world, const char *name, TarnEntity within);
// The first active entity with the component, such as the one player, and how many there are. Both are quick enough
// for every frame, but not for a parallel query.
TarnEntity tarn_game_find_with(TarnWorld *world, const TarnComponent *component);
uint32_t tarn_game_count_with(TarnWorld *world, const TarnComponent *component);
// Fills `entities` with the active ones that have the tag, and returns how many there are.
uint32_t tarn_game_find_tagged(TarnWorld *world, const char *tag, TarnEntity *entities, uint32_t capacity);
bool tarn_entity_has_tag(const TarnWorld *world, TarnEntity entity, const char *tag);
void tarn_entity_set_tag(TarnWorld *world, TarnEntity entity, const char *tag, bool present);

// From the world's seeded stream: from 0 up to but not including 1, and from `low` to `high` with both ends.
double tarn_game_random(TarnWorld *world);
int64_t tarn_game_random_integer(TarnWorld *world, int64_t low, int64_t high);
void tarn_game_set_seed(TarnWorld *world, uint64_t seed);

// Replaces the scene as the next frame begins; a scene that cannot be read fails now. Persistent entities stay, with
// their handles, and stand in for any entity of the new scene that has their id.
bool tarn_game_change_scene(TarnWorld *world, TarnAssetRef scene, TarnError *error);
// The scene that was started or changed to last.
TarnAssetRef tarn_game_scene(TarnWorld *world);
// Adds a scene beside the current one, at once, under a new entity which it returns.
TarnEntity tarn_game_add_scene(TarnWorld *world, TarnAssetRef scene, TarnError *error);
// Destroys every added copy of that scene, and returns whether there was one.
bool tarn_game_remove_scene(TarnWorld *world, TarnAssetRef scene);

// Makes it the only active camera. tarn_camera_active gives it back.
bool tarn_game_set_camera(TarnWorld *world, TarnEntity camera, TarnError *error);
// Through the active camera, in the pixels of tarn_input_pointer. False with no camera, or behind it.
bool tarn_game_world_to_screen(TarnWorld *world, TarnVec3 position, TarnVec2 *point);
bool tarn_game_screen_ray(TarnWorld *world, TarnVec2 point, TarnRay *ray);

#define TARN_MAX_TIME_SCALE 16

// From the next frame on. Fixed steps keep their length, and come more or less often.
void tarn_game_set_time_scale(TarnWorld *world, float scale);
float tarn_game_time_scale(TarnWorld *world);
// A paused game has no fixed steps. Its frames go on with a `delta` of 0, so menus work, by TarnFrame's `real_delta`.
void tarn_game_set_paused(TarnWorld *world, bool paused);
bool tarn_game_is_paused(TarnWorld *world);

// The player's settings keep these from run to run, with bindings and volumes.
typedef struct TarnDisplaySettings {
    bool fullscreen;
    bool vsync;
    float render_scale;  // 0.25 to 2
    TarnQuality quality; // auto leaves it to the scene's Environment
} TarnDisplaySettings;

extern const TarnStruct tarn_display_settings_type;

TarnDisplaySettings tarn_game_display(TarnWorld *world);
void tarn_game_set_display(TarnWorld *world, TarnDisplaySettings display);

// A save game is any JSON text, in a named slot in the user's data folder. It is written whole or not at all.
bool tarn_game_save(TarnWorld *world, const char *slot, const char *json, TarnError *error);
bool tarn_game_has_save(TarnWorld *world, const char *slot);
// The JSON, to free with tarn_free; NULL if the slot is empty or damaged.
char *tarn_game_load(TarnWorld *world, const char *slot, TarnError *error);
// The same two for a struct, through its field table. A field that the save lacks keeps its value, so old saves load
// into a struct that has grown. After a failure the whole value is as it was.
bool tarn_game_save_struct(TarnWorld *world, const char *slot, const TarnStruct *type, const void *value,
                           TarnError *error);
bool tarn_game_load_struct(TarnWorld *world, const char *slot, const TarnStruct *type, void *value, TarnError *error);
bool tarn_game_delete_save(TarnWorld *world, const char *slot, TarnError *error);
// In order of name; NULL past the last.
const char *tarn_game_save_slot(TarnWorld *world, uint32_t position);
