#include "tools/asset_tool/kinds.h"

#include "core/path.h"
#include "core/platform.h"
#include "core/sort.h"
#include "particles/effect.h"
#include "tools/asset_browser/browser.h"
#include "tools/fields/fields.h"

#include <string.h>

static TARN_ARRAY(const TarnAssetKind *) kinds;

void tarn_asset_kind_register(const TarnAssetKind *kind) {
    TARN_REQUIRE(kind->type && kind->title && kind->plural && !tarn_asset_kind_find(kind->type));
    TARN_REQUIRE(!kind->create || kind->ending);
    uint32_t position = 0;
    while (position < kinds.count && strcmp(kinds.items[position]->plural, kind->plural) < 0) {
        position++;
    }
    tarn_array_insert(&kinds, position, kind);
}

const TarnAssetKind *tarn_asset_kind_find(const char *type) {
    for (uint32_t position = 0; position < kinds.count; position++) {
        if (tarn_text_equal(kinds.items[position]->type, type)) {
            return kinds.items[position];
        }
    }
    return NULL;
}

uint32_t tarn_asset_kind_count(void) {
    return kinds.count;
}

const TarnAssetKind *tarn_asset_kind_at(uint32_t position) {
    return kinds.items[position];
}

const char *tarn_asset_kind_menu(TarnUi *ui, const TarnAssetKind *kind, const char **preset) {
    const char *id = tarn_ui_format(ui, "new_%s", kind->type);
    const char *label = tarn_ui_format(ui, "New %s", kind->title);
    *preset = NULL;
    if (!kind->presets) {
        return tarn_ui_menu_item(ui, id, label, (TarnUiMenuItem){.icon = kind->icon}) ? id : NULL;
    }
    if (tarn_ui_begin_menu(ui, id, label, kind->icon)) {
        for (const char *const *name = kind->presets; *name; name++) {
            if (tarn_ui_menu_item(ui, *name, tarn_title_of_name(tarn_ui_arena(ui), *name), (TarnUiMenuItem){0})) {
                *preset = *name;
            }
        }
        tarn_ui_end_menu(ui);
    }
    return *preset;
}

const char *tarn_free_asset_path(TarnEditor *editor, const char *folder, const char *stem, const char *ending) {
    TarnArena *arena = tarn_ui_arena(tarn_shell_ui(tarn_shell(editor)));
    const char *path = tarn_arena_format(arena, "%s/%s%s", folder, stem, ending);
    for (uint32_t number = 2;
         tarn_file_info(tarn_path_join(arena, tarn_editor_directory(editor), path)).kind != TARN_FILE_MISSING;
         number++) {
        path = tarn_arena_format(arena, "%s/%s_%u%s", folder, stem, number, ending);
    }
    return path;
}

const char *tarn_new_asset_path(TarnEditor *editor, const TarnAssetKind *kind, const char *name) {
    if (strpbrk(name, "/\\") || name[0] == '.') {
        tarn_ui_toast(tarn_shell_ui(tarn_shell(editor)), TARN_LOG_ERROR,
                      "A name cannot begin with a dot, or hold a slash");
        return NULL;
    }
    const char *folder = tarn_browser_folder(tarn_browser_of(editor));
    return tarn_free_asset_path(editor, tarn_text_starts_with(folder, "assets") ? folder : "assets", name,
                                kind->ending);
}

static int compare_choices(const void *first, const void *second) {
    return strcmp(((const TarnUiChoice *)first)->id, ((const TarnUiChoice *)second)->id);
}

const TarnUiChoice *tarn_asset_choices(TarnArena *arena, TarnEditor *editor, const char *const *types,
                                       uint32_t type_count, TarnId current, uint32_t *count) {
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(tarn_editor_asset_database(editor));
    TarnUiChoice *choices = TARN_ARENA_NEW(arena, TarnUiChoice, catalog->entries.count + 1);
    *count = 0;
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        const TarnAssetEntry *entry = &catalog->entries.items[i];
        bool wanted = false;
        for (uint32_t j = 0; j < type_count; j++) {
            wanted |= tarn_text_equal(types[j], entry->type);
        }
        if (wanted) {
            choices[(*count)++] = (TarnUiChoice){.id = entry->path,
                                                 .label = tarn_path_stem(arena, entry->path),
                                                 .detail = tarn_path_directory(arena, entry->path),
                                                 .icon = tarn_asset_type_icon(entry->type),
                                                 .current = tarn_id_equal(entry->id, current)};
        }
    }
    tarn_sort(choices, *count, sizeof(TarnUiChoice), compare_choices);
    return choices;
}

TARN_ASSET_KIND(model, .type = "model", .title = "Model", .plural = "Models", .icon = TARN_ICON_MODEL);
TARN_ASSET_KIND(texture, .type = "texture", .title = "Texture", .plural = "Textures", .icon = TARN_ICON_TEXTURE);
TARN_ASSET_KIND(prefab, .type = "prefab", .title = "Prefab", .plural = "Prefabs", .icon = TARN_ICON_PREFAB);
TARN_ASSET_KIND(scene, .type = "scene", .title = "Scene", .plural = "Scenes", .icon = TARN_ICON_SCENE);
TARN_ASSET_KIND(sound, .type = "sound", .title = "Sound", .plural = "Sounds", .icon = TARN_ICON_SOUND);
TARN_ASSET_KIND(font, .type = "font", .title = "Font", .plural = "Fonts", .icon = TARN_ICON_FONT);
TARN_ASSET_KIND(shader, .type = "shader", .title = "Shader", .plural = "Shaders", .icon = TARN_ICON_SHADER);
TARN_ASSET_KIND(script, .type = "script", .title = "Script", .plural = "Scripts", .icon = TARN_ICON_SCRIPT);
TARN_ASSET_KIND(data, .type = "data", .title = "Data Asset", .plural = "Data", .icon = TARN_ICON_FILE);
TARN_ASSET_KIND(file, .type = "file", .title = "File", .plural = "Other files", .icon = TARN_ICON_FILE);
TARN_ASSET_KIND(material, .type = "material", .title = "Material", .plural = "Materials", .icon = TARN_ICON_MATERIAL,
                .create = "asset.create_material", .ending = ".material.json");
TARN_ASSET_KIND(animator, .type = "animator", .title = "Animator Controller", .plural = "Animators",
                .icon = TARN_ICON_ANIMATION, .create = "asset.create_animator", .ending = ".animator.json");
TARN_ASSET_KIND(particles, .type = "particles", .title = "Particle Effect", .plural = "Particles",
                .icon = TARN_ICON_PARTICLES, .create = "asset.create_particles", .ending = ".particles.json",
                .presets = tarn_effect_preset_names);
