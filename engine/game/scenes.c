// Changing, adding and removing scenes in a world that plays on.
#include "core/path.h"
#include "ecs/value.h"
#include "game/state.h"
#include "particles/effects.h"
#include "scene/blueprint.h"
#include "scene/prefab.h"
#include "scene/scene_file.h"

TARN_TAG(TarnPersistent, "Persistent", .type.help = "Carried over, with its children, when the game changes scene.",
         .flags = TARN_COMPONENT_BUILT_IN, .category = "Gameplay");

typedef struct AddedScene {
    TarnAssetRef scene;
} AddedScene;

static const TarnField added_fields[] = {TARN_FIELD(AddedScene, scene, "The scene below this entity."), {0}};

TARN_COMPONENT(AddedScene, "$AddedScene", .type.fields = added_fields, .flags = TARN_COMPONENT_HIDDEN);

typedef struct Loaded {
    TarnJsonDocument document;
    TarnBlueprint blueprint;
} Loaded;

static bool parse_scene(GameState *game, TarnAssetRef *scene, TarnJsonDocument *document, TarnError *error) {
    TarnAssets *assets = tarn_world_assets(game->world);
    if (tarn_asset_ref_is_null(*scene)) {
        return tarn_fail(error, "no scene is given");
    }
    if (!assets && game->directory && scene->path) {
        TarnArena arena = {0};
        const char *inside = tarn_path_inside(&arena, game->directory, scene->path);
        bool parsed = inside ? tarn_json_parse_file(document, tarn_path_join(&arena, game->directory, inside), error)
                             : tarn_fail(error, "%s is outside the game's folder", scene->path);
        tarn_arena_free(&arena);
        return parsed;
    }
    tarn_assets_resolve(assets, scene);
    const TarnBuffer *text = tarn_asset_require(assets, *scene, &tarn_scene_type, error);
    return text && tarn_json_parse(document, scene->path, tarn_buffer_text(text), text->size, error);
}

// Completes the reference. Free the result after a failure too.
static bool load(GameState *game, TarnAssetRef *scene, bool quiet, Loaded *loaded, TarnError *error) {
    *loaded = (Loaded){0};
    TarnBlueprintReading reading = {.world = game->world,
                                    .document = &loaded->document,
                                    .quiet = quiet,
                                    .blueprint = &loaded->blueprint,
                                    .error = error};
    return parse_scene(game, scene, &loaded->document, error) && tarn_blueprint_read(&reading);
}

static void free_loaded(Loaded *loaded) {
    tarn_blueprint_free(&loaded->blueprint);
    tarn_json_free(&loaded->document);
}

TarnAssetRef tarn_game_scene(TarnWorld *world) {
    return game_of(world)->scene;
}

// What is read here is not kept, since a script's component type may reload before the next frame.
bool tarn_game_change_scene(TarnWorld *world, TarnAssetRef scene, TarnError *error) {
    GameState *game = game_of(world);
    Loaded loaded;
    bool sound = load(game, &scene, true, &loaded, error);
    free_loaded(&loaded);
    game->next_scene = sound ? scene : game->next_scene;
    return sound;
}

static bool is_persistent(const TarnWorld *world, TarnEntity entity) {
    return tarn_has(world, entity, TarnPersistent) && tarn_component_is_enabled(world, entity, TARN_ID(TarnPersistent));
}

static TarnEntity after_subtree(const TarnWorld *world, TarnEntity entity) {
    while (!tarn_entity_is_null(entity) && tarn_entity_is_null(tarn_entity_next_sibling(world, entity))) {
        entity = tarn_entity_parent(world, entity);
    }
    return tarn_entity_is_null(entity) ? entity : tarn_entity_next_sibling(world, entity);
}

static void move_to_top(TarnWorld *world, TarnEntity entity) {
    if (tarn_entity_is_null(tarn_entity_parent(world, entity))) {
        return;
    }
    if (tarn_has(world, entity, TarnPrefabMember)) {
        tarn_prefab_unlink(world, entity);
    }
    TarnMat4 place = tarn_entity_world_matrix(world, entity);
    tarn_entity_set_parent(world, entity, TARN_NO_ENTITY, TARN_NO_ENTITY, NULL);
    tarn_entity_set_world_matrix(world, entity, &place);
    tarn_entity_teleport(world, entity);
}

static void destroy_all_but_persistent(TarnWorld *world) {
    TarnEntityList kept = {0};
    TarnEntityList doomed = {0};
    for (TarnEntity entity = tarn_entity_first_child(world, TARN_NO_ENTITY); !tarn_entity_is_null(entity);) {
        if (is_persistent(world, entity)) {
            tarn_array_push(&kept, entity);
            entity = after_subtree(world, entity);
            continue;
        }
        if (tarn_entity_is_null(tarn_entity_parent(world, entity))) {
            tarn_array_push(&doomed, entity);
        }
        entity = tarn_entity_next_in_subtree(world, entity, TARN_NO_ENTITY);
    }
    for (uint32_t i = 0; i < kept.count; i++) {
        move_to_top(world, kept.items[i]);
    }
    for (uint32_t i = 0; i < doomed.count; i++) {
        tarn_entity_destroy(world, doomed.items[i]);
    }
    tarn_array_free(&kept);
    tarn_array_free(&doomed);
}

// So that coming back to the level where the hero began does not bring a second hero.
static void leave_out_carried(TarnBlueprint *blueprint, const TarnWorld *world) {
    bool *left_out = TARN_NEW_ARRAY(bool, blueprint->entities.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < blueprint->order.count; i++) {
        uint32_t position = blueprint->order.items[i];
        const TarnBlueprintEntity *entity = &blueprint->entities.items[position];
        left_out[position] = !tarn_entity_is_null(tarn_entity_by_id(world, entity->id)) ||
                             (entity->parent != TARN_BLUEPRINT_NONE && left_out[entity->parent]);
        if (!left_out[position]) {
            blueprint->order.items[count++] = position;
        }
    }
    blueprint->order.count = count;
    tarn_free(left_out);
}

static void change_scene(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    GameState *game = tarn_world_find_module(world, &tarn_game_module);
    if (!game || tarn_asset_ref_is_null(game->next_scene)) {
        return;
    }
    TarnAssetRef scene = game->next_scene;
    game->next_scene = (TarnAssetRef){0};
    Loaded loaded;
    TarnError error;
    if (load(game, &scene, false, &loaded, &error)) {
        destroy_all_but_persistent(world);
        tarn_particles_drop_loose(world);
        leave_out_carried(&loaded.blueprint, world);
        tarn_blueprint_spawn(&loaded.blueprint, world, TARN_NO_ENTITY, TARN_NO_ENTITY);
        tarn_world_update_transforms(world);
        game->scene = scene;
    } else {
        tarn_log(TARN_LOG_ERROR, "the scene stays as it is: %s", error.message);
    }
    free_loaded(&loaded);
}

TARN_SYSTEM(game_change_scene, .phase = TARN_PHASE_LOAD, .before = {"input_receive"}, .play_only = true,
            .run = change_scene);

static bool shares_an_id(const TarnBlueprint *blueprint, const TarnWorld *world) {
    for (uint32_t i = 0; i < blueprint->entities.count; i++) {
        if (!tarn_entity_is_null(tarn_entity_by_id(world, blueprint->entities.items[i].id))) {
            return true;
        }
    }
    return false;
}

TarnEntity tarn_game_add_scene(TarnWorld *world, TarnAssetRef scene, TarnError *error) {
    Loaded loaded;
    TarnEntity root = TARN_NO_ENTITY;
    bool fits = load(game_of(world), &scene, false, &loaded, error) &&
                (tarn_world_scene_entity_count(world) + loaded.blueprint.entities.count < TARN_SCENE_MAX_ENTITIES ||
                 tarn_fail(error, "a scene can have at most %u entities", TARN_SCENE_MAX_ENTITIES));
    if (fits) {
        if (shares_an_id(&loaded.blueprint, world)) {
            tarn_blueprint_renew_ids(&loaded.blueprint, world);
        }
        TarnArena arena = {0};
        root = tarn_scene_spawn(world, tarn_path_stem(&arena, scene.path), TARN_NO_ENTITY);
        tarn_arena_free(&arena);
        tarn_set(world, root, AddedScene, {scene});
        tarn_blueprint_spawn(&loaded.blueprint, world, root, TARN_NO_ENTITY);
    }
    free_loaded(&loaded);
    return root;
}

bool tarn_game_remove_scene(TarnWorld *world, TarnAssetRef scene) {
    tarn_assets_resolve(tarn_world_assets(world), &scene);
    TarnEntityList roots = {0};
    TARN_EACH_IN_SCENE(entity, world) {
        const AddedScene *added = tarn_get(world, entity, AddedScene);
        if (added && tarn_asset_ref_equal(added->scene, scene)) {
            tarn_array_push(&roots, entity);
        }
    }
    for (uint32_t i = 0; i < roots.count; i++) {
        tarn_entity_destroy(world, roots.items[i]);
    }
    bool found = roots.count > 0;
    tarn_array_free(&roots);
    return found;
}
