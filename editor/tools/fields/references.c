// Fields that refer to an entity or an asset: a picker, a drop target, and a way to the target.
#include "asset/model.h"
#include "core/path.h"
#include "ecs/module.h"
#include "project/assets/database.h"
#include "scene/prefab.h"
#include "tools/asset_browser/browser.h"
#include "tools/entity_look.h"
#include "tools/fields/local.h"

#include <stdlib.h>
#include <string.h>
#include <tarn/hierarchy.h>
#include <tarn/render.h>

#define PICKER_WIDTH 340.0f

typedef struct Target {
    const char *text;
    const char *tooltip;
    TarnIcon icon;
    bool found;
    bool broken;
} Target;

// Also for the types that exist only as parts of a model.
static TarnIcon type_icon(const char *type) {
    if (tarn_text_equal(type, "clip") || tarn_text_equal(type, "skin")) {
        return TARN_ICON_ANIMATION;
    }
    return tarn_text_equal(type, "mesh") ? TARN_ICON_MESH : tarn_asset_type_icon(type ? type : "file");
}

const char *tarn_fields_asset_text(const FieldsPass *pass, TarnAssetRef reference) {
    if (tarn_asset_ref_is_null(reference)) {
        return "None";
    }
    tarn_assets_resolve(tarn_editor_assets(pass->view.editor), &reference);
    const char *file = reference.path ? tarn_path_name(reference.path)
                                      : tarn_ui_format(pass->ui, "%.8s", tarn_id_text(reference.id).text);
    const char *slash = reference.part ? strchr(reference.part, '/') : NULL;
    return slash ? tarn_ui_format(pass->ui, "%s (%s)", slash + 1, file) : file;
}

// Asking after a part loads its file, which a field that is merely shown must not wait for.
static bool part_is_gone(TarnAssets *assets, TarnAssetRef reference, const char *type) {
    TarnAssetHandle handle = tarn_asset_acquire(assets, reference, tarn_asset_type_find(type));
    bool gone = tarn_asset_state(assets, handle) == TARN_ASSET_FAILED;
    tarn_asset_release(assets, handle);
    return gone;
}

static Target describe_asset(const FieldsPass *pass, const TarnField *field, TarnAssetRef reference) {
    TarnAssets *assets = tarn_editor_assets(pass->view.editor);
    Target target = {.text = tarn_fields_asset_text(pass, reference)};
    if (tarn_asset_ref_is_null(reference)) {
        target.icon = type_icon(field->asset_type);
        return target;
    }
    const char *type = tarn_assets_type_of(assets, reference);
    target.found = tarn_assets_resolve(assets, &reference);
    TarnError error;
    bool has_part = type && reference.part && tarn_asset_type_find(type);
    bool usable = (has_part && !part_is_gone(assets, reference, type)) ||
                  tarn_assets_check(assets, reference, field->asset_type, &error);
    if (!usable) {
        return (Target){
            tarn_ui_format(pass->ui, "%s: %s", target.found && !has_part ? "Wrong type" : "Missing", target.text),
            tarn_ui_format(pass->ui, "%s", error.message), TARN_ICON_WARNING, target.found, true};
    }
    target.icon = type_icon(type);
    target.tooltip = reference.path;
    return target;
}

static Target describe_entity(const FieldsPass *pass, TarnId id) {
    const TarnWorld *world = tarn_editor_world(pass->view.editor);
    TarnEntity entity = tarn_entity_by_id(world, id);
    if (tarn_id_is_null(id)) {
        return (Target){.text = "None", .icon = TARN_ICON_ENTITY};
    }
    if (tarn_entity_is_null(entity)) {
        return (Target){.text = tarn_ui_format(pass->ui, "Missing: %.8s", tarn_id_text(id).text),
                        .tooltip =
                            tarn_ui_format(pass->ui, "No entity of this scene has the id %s.", tarn_id_text(id).text),
                        .icon = TARN_ICON_WARNING,
                        .broken = true};
    }
    return (Target){.text = tarn_entity_name(world, entity), .icon = tarn_entity_icon(world, entity), .found = true};
}

static void offer(FieldsMemory *memory, TarnUiChoice choice, TarnAssetRef target) {
    tarn_array_push(&memory->choices, choice);
    tarn_array_push(&memory->targets, target);
}

static void offer_entities(FieldsMemory *memory, TarnId current) {
    const TarnWorld *world = tarn_editor_world(memory->editor);
    TarnArena *arena = &memory->picker_arena;
    TARN_EACH_IN_SCENE(entity, world) {
        TarnId id = tarn_entity_id(world, entity);
        TarnUiChoice choice = {.id = tarn_arena_text(arena, tarn_id_text(id).text),
                               .label = tarn_arena_text(arena, tarn_entity_name(world, entity)),
                               .detail =
                                   tarn_arena_text(arena, tarn_entity_name(world, tarn_entity_parent(world, entity))),
                               .icon = tarn_entity_icon(world, entity),
                               .current = tarn_id_equal(id, current)};
        offer(memory, choice, (TarnAssetRef){.id = id});
    }
}

static void offer_part(FieldsMemory *memory, const TarnField *field, TarnAssetRef current, const char *kind,
                       const char *name) {
    if (field->asset_type && !tarn_text_equal(field->asset_type, kind)) {
        return;
    }
    TarnArena *arena = &memory->picker_arena;
    TarnAssetRef part = {current.id, current.path, tarn_text_intern(tarn_arena_format(arena, "%s/%s", kind, name))};
    TarnUiChoice choice = {.id = tarn_arena_format(arena, "%s#%s", part.path, part.part),
                           .label = tarn_arena_text(arena, name),
                           .detail = tarn_path_name(part.path),
                           .icon = type_icon(kind),
                           .current = tarn_text_equal(part.part, current.part)};
    offer(memory, choice, part);
}

// Listing the parts of every model would load them all, so only the one in use gives its own, and for a clip those
// that are placed in the scene or on a stage.
static void offer_parts(FieldsMemory *memory, const TarnField *field, TarnAssetRef current) {
    const TarnModel *model =
        tarn_asset_require(tarn_editor_assets(memory->editor), (TarnAssetRef){current.id, current.path, NULL},
                           tarn_asset_type_find("model"), NULL);
    if (!model) {
        return;
    }
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        offer_part(memory, field, current, "mesh", model->meshes[i].name);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        offer_part(memory, field, current, "material", model->materials[i].name);
    }
    for (uint32_t i = 0; i < model->texture_count; i++) {
        offer_part(memory, field, current, "texture", model->textures[i].name);
    }
    for (uint32_t i = 0; i < model->skin_count; i++) {
        offer_part(memory, field, current, "skin", model->skins[i].name);
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        offer_part(memory, field, current, "clip", model->clips[i].name);
    }
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(((const TarnAssetEntry *)first)->path, ((const TarnAssetEntry *)second)->path);
}

static TarnMap placed_assets(void) {
    TarnMap placed = {0};
    for (uint32_t i = 0; i < tarn_world_count(); i++) {
        TARN_EACH_IN_SCENE(entity, tarn_world_at(i)) {
            const TarnPrefabInstance *instance = tarn_get(tarn_world_at(i), entity, TarnPrefabInstance);
            const TarnMeshRenderer *renderer = tarn_get(tarn_world_at(i), entity, TarnMeshRenderer);
            TarnId id = renderer ? renderer->mesh.id : instance ? instance->asset.id : (TarnId){0};
            if (!tarn_id_is_null(id)) {
                tarn_map_put(&placed, id, 0);
            }
        }
    }
    return placed;
}

static void offer_assets(FieldsMemory *memory, const TarnField *field, TarnAssetRef current) {
    TarnAssets *assets = tarn_editor_assets(memory->editor);
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(tarn_editor_asset_database(memory->editor));
    uint32_t count = catalog->entries.count;
    if (count == 0) {
        return;
    }
    TarnAssetEntry *entries =
        tarn_arena_copy(&memory->picker_arena, catalog->entries.items, count * sizeof(TarnAssetEntry));
    qsort(entries, count, sizeof(TarnAssetEntry), compare_paths);
    tarn_assets_resolve(assets, &current);
    TarnMap placed = tarn_text_equal(field->asset_type, "clip") ? placed_assets() : (TarnMap){0};
    for (uint32_t i = 0; i < count; i++) {
        TarnAssetRef reference = {entries[i].id, entries[i].path, NULL};
        bool in_use = tarn_id_equal(reference.id, current.id);
        if (tarn_assets_check(assets, reference, field->asset_type, NULL)) {
            TarnUiChoice choice = {.id = reference.path,
                                   .label = tarn_path_name(reference.path),
                                   .detail = tarn_path_directory(&memory->picker_arena, reference.path),
                                   .icon = type_icon(entries[i].type),
                                   .current = in_use && !current.part};
            offer(memory, choice, reference);
        }
        if ((in_use || tarn_map_find(&placed, reference.id)) && tarn_text_equal(entries[i].type, "model")) {
            offer_parts(memory, field, in_use ? current : reference);
        }
    }
    tarn_map_free(&placed);
}

static void gather_choices(FieldsPass *pass, const FieldSlot *slot) {
    FieldsMemory *memory = pass->memory;
    const TarnField *field = slot->place.field;
    bool is_entity = field->type == TARN_FIELD_ENTITY;
    uint64_t revision = is_entity ? tarn_world_structure_revision(tarn_editor_world(memory->editor))
                                  : tarn_asset_database_revision(tarn_editor_asset_database(memory->editor));
    TarnId key = tarn_hash_pair(slot->place.key, (TarnId){tarn_editor_world_serial(memory->editor), revision});
    if (tarn_id_equal(key, memory->picker_key) && !tarn_ui_popup_appearing(pass->ui)) {
        return;
    }
    memory->picker_key = key;
    memory->choices.count = 0;
    memory->targets.count = 0;
    tarn_arena_reset(&memory->picker_arena);
    offer(memory, (TarnUiChoice){.id = "none", .label = "None", .icon = TARN_ICON_CLOSE}, (TarnAssetRef){0});
    if (is_entity) {
        offer_entities(memory, ((const TarnEntityRef *)slot->value)->id);
    } else {
        offer_assets(memory, field, *(const TarnAssetRef *)slot->value);
    }
}

static void report_target(FieldsPass *pass, const FieldPlace *place, FieldOperation operation, TarnAssetRef target) {
    if (place->field->type == TARN_FIELD_ENTITY) {
        tarn_fields_report(pass, place, instant_edit(0), operation, &(TarnEntityRef){target.id}, sizeof(TarnEntityRef));
    } else {
        tarn_fields_report(pass, place, instant_edit(0), operation, &target, sizeof target);
    }
}

void tarn_fields_take_drop(FieldsPass *pass, const FieldPlace *place, FieldOperation operation) {
    const TarnField *field = place->field;
    const char *type = field->type == TARN_FIELD_ENTITY ? TARN_DRAG_ENTITIES : TARN_DRAG_ASSETS;
    size_t size = 0;
    const void *dragged = tarn_ui_dragged(pass->ui, type, &size);
    TarnAssetRef target = {0};
    if (field->type == TARN_FIELD_ENTITY && size >= sizeof(TarnId)) {
        target.id = *(const TarnId *)dragged;
    } else if (field->type == TARN_FIELD_ASSET && size >= sizeof(TarnAssetRef)) {
        target = *(const TarnAssetRef *)dragged;
        if (!tarn_assets_check(tarn_editor_assets(pass->view.editor), target, field->asset_type, NULL)) {
            return;
        }
    } else {
        return;
    }
    // Every field that would take it shows so while it is dragged.
    const TarnUiTheme *theme = tarn_ui_theme(pass->ui);
    tarn_draw_border(tarn_ui_draw_list(pass->ui), tarn_ui_last(pass->ui).rect, theme->radius, 1,
                     tarn_rgba_fade(theme->accent_text, 0.6f));
    if (tarn_ui_drop_target(pass->ui, type).dropped) {
        report_target(pass, place, operation, target);
    }
}

static void show_target(const FieldsPass *pass, const FieldSlot *slot) {
    TarnEditor *editor = pass->view.editor;
    if (slot->place.field->type == TARN_FIELD_ENTITY) {
        tarn_select_entity(editor, ((const TarnEntityRef *)slot->value)->id);
        return;
    }
    TarnAssetRef reference = *(const TarnAssetRef *)slot->value;
    tarn_assets_resolve(tarn_editor_assets(editor), &reference);
    tarn_asset_browser_reveal(editor, reference.id);
}

void tarn_fields_reference(FieldsPass *pass, const FieldSlot *slot, bool mixed) {
    TarnUi *ui = pass->ui;
    const TarnField *field = slot->place.field;
    bool is_entity = field->type == TARN_FIELD_ENTITY;
    Target target = is_entity ? describe_entity(pass, ((const TarnEntityRef *)slot->value)->id)
                              : describe_asset(pass, field, *(const TarnAssetRef *)slot->value);
    target = mixed ? (Target){.text = ""} : target;
    if (tarn_ui_begin_combo(ui, slot->id, target.text, target.icon)) {
        gather_choices(pass, slot);
        tarn_ui_next_width(ui, PICKER_WIDTH);
        int32_t chosen = tarn_ui_chooser(ui, pass->memory->choices.items, pass->memory->choices.count,
                                         is_entity ? "Search entities" : "Search assets");
        if (chosen >= 0) {
            report_target(pass, &slot->place, FIELD_SET, pass->memory->targets.items[chosen]);
        }
        tarn_ui_end_popup(ui);
    }
    tarn_ui_tooltip(ui, target.tooltip);
    if (target.broken) {
        const TarnUiTheme *theme = tarn_ui_theme(ui);
        tarn_draw_rect(tarn_ui_draw_list(ui), tarn_ui_last(ui).rect, theme->radius,
                       tarn_rgba_fade(theme->error, 0.15f));
        tarn_draw_border(tarn_ui_draw_list(ui), tarn_ui_last(ui).rect, theme->radius, 1, theme->error);
    }
    tarn_fields_take_drop(pass, &slot->place, FIELD_SET);
    if (target.found && tarn_ui_icon_button(ui, tarn_ui_format(ui, "%s/show", slot->id), TARN_ICON_ARROW_RIGHT,
                                            is_entity ? "Select it" : "Show it among the assets")) {
        show_target(pass, slot);
    }
}
