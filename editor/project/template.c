#include "project/template.h"

#include "core/path.h"
#include "core/platform.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/code/trust.h"
#include "project/folders.h"
#include "project/project.h"
#include "project/template_content.h"
#include "scene/scene_file.h"

#include <string.h>

// Files that every template has.
#define COMMON_FOLDER "common"
// "dot.gitignore" becomes ".gitignore". Under its own name it would act on Tarn's repository.
#define DOT_PREFIX "dot."

typedef struct Recipe {
    TarnTemplate listing;
    void (*write_more_entities)(TarnJsonWriter *entities); // for the start scene; may be NULL
} Recipe;

static const Recipe recipes[] = {
    {.listing = {"3d_starter", "3D Starter", "A lit yard of blockout shapes, with falling crates and a sweeper."}},
    {.listing = {"empty", "Empty", "A scene with nothing in it."}},
    {.listing = {"solar_system", "Solar System",
                 "Planets, moons and 5,000 asteroids that orbit through the hierarchy."},
     .write_more_entities = tarn_template_write_asteroids},
    {.listing = {"platformer", "Platformer", "A whole game in Lua: a fox hops across two levels of floating islands."}},
    {.listing = {"arena", "Arena", "A twin-stick shooter in C, with waves of thousands of enemies."}},
    {.listing = {"dungeon", "Dungeon", "A first-person game in TypeScript, with generated floors, keys and monsters."}},
};

static const char *const standard_folders[] = {"assets", "scenes"};

uint32_t tarn_template_count(void) {
    return TARN_COUNT(recipes);
}

const TarnTemplate *tarn_template_at(uint32_t position) {
    return position < TARN_COUNT(recipes) ? &recipes[position].listing : NULL;
}

static const Recipe *find_recipe(const char *name, TarnError *error) {
    TarnSuggestion suggestion = {.typed = name};
    TarnBuffer names = {0};
    const Recipe *found = NULL;
    for (size_t index = 0; index < TARN_COUNT(recipes); index++) {
        const char *candidate = recipes[index].listing.name;
        found = strcmp(candidate, name) == 0 ? &recipes[index] : found;
        tarn_suggestion_offer(&suggestion, candidate);
        tarn_buffer_format(&names, "%s%s", index > 0 ? ", " : "", candidate);
    }
    if (!found) {
        tarn_fail(error, "there is no template \"%s\" (there are %s)%s", name, names.data, suggestion.hint);
    }
    tarn_buffer_free(&names);
    return found;
}

const TarnTemplate *tarn_template_find(const char *name, TarnError *error) {
    const Recipe *recipe = find_recipe(name, error);
    return recipe ? &recipe->listing : NULL;
}

bool tarn_project_can_create(const char *directory, TarnError *error) {
    if (!directory[0]) {
        return tarn_fail(error, "a project needs a folder");
    }
    TarnArena arena = {0};
    const char *absolute = tarn_path_absolute(&arena, directory);
    TarnFileKind kind = tarn_file_info(absolute).kind;
    TarnDirectory listing = {0};
    bool usable = true;
    if (kind == TARN_FILE_DIRECTORY) {
        usable = tarn_directory_list(&arena, absolute, &listing, error);
    } else if (kind != TARN_FILE_MISSING) {
        usable = tarn_fail(error, "%s is a file; a project needs a new or empty folder", directory);
    }
    for (uint32_t index = 0; usable && index < listing.count; index++) {
        if (strcmp(listing.entries[index].name, ".git") != 0) {
            usable = tarn_fail(error, "%s is not empty (it holds %s); a project needs a new or empty folder", directory,
                               listing.entries[index].name);
        }
    }
    tarn_arena_free(&arena);
    return usable;
}

typedef struct Creation {
    const Recipe *recipe;
    const char *directory;
    TarnArena arena;
    // A game is a whole project, as the editor saved it. Other templates are a scene that is written by hand.
    const TarnEmbeddedFile *project_file;
    TARN_ARRAY(const char *) made; // files, to take back after a failure
} Creation;

static const char *claim_file(Creation *creation, const char *path) {
    const char *file = tarn_path_join(&creation->arena, creation->directory, path);
    tarn_array_push(&creation->made, file);
    return file;
}

static bool add_entities(const Recipe *recipe, const TarnEmbeddedFile *file, TarnBuffer *text, TarnError *error) {
    TarnJsonDocument scene;
    if (!tarn_json_parse(&scene, file->path, file->bytes, tarn_embedded_size(file), error)) {
        return false;
    }
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_value(&writer, "version", tarn_json_member(scene.root, "version"));
    tarn_json_begin_array(&writer, "entities");
    TARN_JSON_EACH(entity, tarn_json_member(scene.root, "entities")) {
        tarn_json_write_value(&writer, NULL, entity);
    }
    if (recipe->write_more_entities) {
        recipe->write_more_entities(&writer);
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    tarn_json_free(&scene);
    *text = writer.text;
    return true;
}

// The template's scene is written by hand. The project gets it in the saved form, so that a first save changes nothing.
static bool write_start_scene(Creation *creation, const TarnEmbeddedFile *file, TarnError *error) {
    TarnBuffer text = {0};
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){0});
    bool written = add_entities(creation->recipe, file, &text, error) &&
                   tarn_scene_read(world, file->path, text.data, text.size, error) &&
                   tarn_scene_save(world, claim_file(creation, TARN_MAIN_SCENE), error);
    tarn_world_destroy(world);
    tarn_buffer_free(&text);
    return written;
}

static bool write_files(Creation *creation, const char *folder, TarnError *error) {
    const char *prefix = tarn_arena_format(&creation->arena, "%s/", folder);
    bool written = true;
    for (const TarnEmbeddedFile *file = tarn_template_files; written && file->path; file++) {
        if (!tarn_text_starts_with(file->path, prefix)) {
            continue;
        }
        const char *path = file->path + strlen(prefix);
        if (tarn_text_starts_with(path, DOT_PREFIX)) {
            path += strlen(DOT_PREFIX) - 1;
        }
        if (file == creation->project_file) {
            continue;
        }
        written = !creation->project_file && strcmp(path, TARN_MAIN_SCENE) == 0
                      ? write_start_scene(creation, file, error)
                      : tarn_file_save(claim_file(creation, path), file->bytes, tarn_embedded_size(file), error);
    }
    return written;
}

static const TarnEmbeddedFile *find_project_file(Creation *creation) {
    const char *path = tarn_path_join(&creation->arena, creation->recipe->listing.name, TARN_PROJECT_FILE);
    const TarnEmbeddedFile *file = tarn_template_files;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    return file->path ? file : NULL;
}

static bool save_settings(Creation *creation, TarnProjectSettings settings, const char *name, TarnError *error) {
    settings.name = (TarnString){name && name[0] ? name : tarn_path_name(creation->directory)};
    TarnBuffer text = {0};
    tarn_struct_write_document(&text, NULL, &tarn_project_settings_type, TARN_PROJECT_VERSION, &settings, NULL);
    bool written = tarn_file_save(claim_file(creation, TARN_PROJECT_FILE), text.data, text.size, error);
    tarn_buffer_free(&text);
    return written;
}

static bool write_project_file(Creation *creation, const char *name, TarnError *error) {
    const TarnEmbeddedFile *file = creation->project_file;
    TarnProjectSettings settings = *(const TarnProjectSettings *)tarn_project_settings_type.defaults;
    if (!file) {
        settings.input = tarn_starter_input_map;
        settings.start_scene = tarn_asset_ref(TARN_MAIN_SCENE);
        return save_settings(creation, settings, name, error);
    }
    if (!tarn_project_parse_settings(creation->directory, file->bytes, tarn_embedded_size(file), &settings, NULL,
                                     error)) {
        return false;
    }
    bool written = save_settings(creation, settings, name, error);
    tarn_struct_release(&tarn_project_settings_type, &settings);
    return written;
}

static void take_back(Creation *creation, const char *first_made_folder) {
    TarnArena *arena = &creation->arena;
    const char *inside = tarn_arena_format(arena, "%s/", creation->directory);
    for (uint32_t index = 0; index < creation->made.count; index++) {
        tarn_file_remove(creation->made.items[index], NULL);
        tarn_remove_empty_folders(arena, tarn_path_directory(arena, creation->made.items[index]), inside);
    }
    for (size_t index = 0; index < TARN_COUNT(standard_folders); index++) {
        tarn_remove_empty_folders(arena, tarn_path_join(arena, creation->directory, standard_folders[index]), inside);
    }
    tarn_remove_empty_folders(arena, creation->directory, first_made_folder);
}

bool tarn_project_create(const char *directory, const char *template_name, const char *name, TarnError *error) {
    Creation creation = {.recipe = find_recipe(template_name ? template_name : TARN_DEFAULT_TEMPLATE, error)};
    if (!creation.recipe || !tarn_project_can_create(directory, error)) {
        return false;
    }
    creation.directory = tarn_path_absolute(&creation.arena, directory);
    creation.project_file = find_project_file(&creation);
    const char *first_made_folder = tarn_first_missing_folder(&creation.arena, creation.directory);
    bool created = true;
    for (size_t index = 0; created && index < TARN_COUNT(standard_folders); index++) {
        created =
            tarn_directory_create(tarn_path_join(&creation.arena, creation.directory, standard_folders[index]), error);
    }
    // The project file is last: a folder that has one is a whole project.
    created = created && write_files(&creation, COMMON_FOLDER, error) &&
              write_files(&creation, creation.recipe->listing.name, error) &&
              write_project_file(&creation, name, error);
    if (!created) {
        take_back(&creation, first_made_folder);
    } else {
        // If this fails, the editor asks.
        tarn_project_set_trusted(creation.directory, true, NULL);
    }
    tarn_array_free(&creation.made);
    tarn_arena_free(&creation.arena);
    return created;
}
