#include "scene/prefab_source.h"

#include "asset/art_types.h"
#include "asset/model.h"
#include "ecs/module.h"
#include "ecs/value.h"
#include "scene/scene_file.h"

#include <string.h>

static void *load_text(TarnAssetLoad *load, TarnError *error) {
    (void)error;
    TarnBuffer *text = TARN_NEW(TarnBuffer);
    *text = load->bytes;
    load->bytes = (TarnBuffer){0};
    return text;
}

static void free_text(void *data) {
    tarn_buffer_free(data);
    tarn_free(data);
}

const TarnAssetType tarn_scene_type = {.name = "scene", .load = load_text, .free = free_text};
const TarnAssetType tarn_prefab_type = {
    .name = "prefab", .load = load_text, .free = free_text, .reports_own_absence = true};

TARN_AT_LOAD(register_scene_types) {
    tarn_asset_type_register(&tarn_scene_type);
    tarn_asset_type_register(&tarn_prefab_type);
}

typedef struct Source {
    TarnAssetHandle handle;
    uint64_t version;
    TarnId text_hash; // null if there was no text
    bool is_model;
    TarnJsonDocument document; // from when it is measured until it is expanded
    TarnExpansion expansion;
    TarnBlueprint blueprint;
    char *failure;
    bool reading;
} Source;

typedef struct TarnPrefabSources {
    TarnAssets *assets;
    TARN_ARRAY(Source *) all;
    TarnMap positions;
    uint64_t checked_version;
    bool stale;
    uint32_t nesting;
    size_t entity_count; // of all blueprints
} Sources;

static TARN_ARRAY(Sources *) all_sets;

Sources *tarn_prefab_sources_create(const TarnWorld *world) {
    Sources *sources = TARN_NEW(Sources);
    tarn_array_push(&all_sets, sources);
    sources->assets = tarn_world_assets(world);
    return sources;
}

static void *create_sources(TarnWorld *world) {
    return tarn_prefab_sources_create(world);
}

static void forget_sources(Sources *sources) {
    for (uint32_t i = 0; i < sources->all.count; i++) {
        Source *source = sources->all.items[i];
        tarn_asset_release(sources->assets, source->handle);
        tarn_json_free(&source->document);
        tarn_blueprint_free(&source->blueprint);
        tarn_free(source->failure);
        tarn_free(source);
    }
    tarn_array_free(&sources->all);
    tarn_map_free(&sources->positions);
    sources->entity_count = 0;
}

void tarn_prefab_sources_forget_all(void) {
    for (uint32_t i = 0; i < all_sets.count; i++) {
        forget_sources(all_sets.items[i]);
    }
}

void tarn_prefab_sources_destroy(Sources *sources) {
    uint32_t position = all_sets.count - 1;
    while (all_sets.items[position] != sources) {
        position--;
    }
    tarn_array_remove(&all_sets, position);
    forget_sources(sources);
    tarn_free(sources);
}

static void destroy_sources(void *state) {
    tarn_prefab_sources_destroy(state);
}

static const TarnModule sources_module = {
    .name = "prefab sources", .create = create_sources, .destroy = destroy_sources};

bool tarn_prefab_sources_are_new(const Sources *sources) {
    return sources->all.count == 0;
}

static bool read_link(TarnAssets *assets, const TarnJson *entity, TarnAssetRef *asset) {
    const TarnJson *link = tarn_json_member(entity, "prefab");
    return link && link->kind != TARN_JSON_NULL &&
           tarn_field_read(&(TarnValueReader){.assets = assets}, &(TarnField){.type = TARN_FIELD_ASSET}, asset, link,
                           NULL);
}

void tarn_prefab_prefetch(TarnWorld *world, const TarnJson *entities, TarnAssetHandles *handles) {
    TarnAssets *assets = tarn_world_assets(world);
    TARN_JSON_EACH(entity, entities) {
        TarnAssetRef asset = {0};
        if (read_link(assets, entity, &asset)) {
            tarn_array_push(handles,
                            tarn_asset_acquire(assets, (TarnAssetRef){asset.id, asset.path, NULL}, &tarn_prefab_type));
        }
    }
}

void tarn_prefab_sources_exchange(Sources *a, Sources *b) {
    Sources held = *a;
    *a = *b;
    *b = held;
}

void tarn_prefab_sources_swap(TarnWorld *world, Sources *other) {
    tarn_prefab_sources_exchange(tarn_world_module(world, &sources_module), other);
    // If a refresh fails and puts these back, it is not tried again until something else changes.
    other->stale = false;
}

typedef struct SourceText {
    const char *text; // NULL unless the asset is ready
    size_t size;
    bool is_model;
} SourceText;

static SourceText text_of(TarnAssets *assets, TarnAssetHandle handle) {
    const void *data = tarn_asset_data(assets, handle, &tarn_prefab_type);
    if (!data) {
        return (SourceText){0};
    }
    const char *type = tarn_assets_type_of(assets, tarn_asset_reference(assets, handle));
    if (tarn_text_equal(type, tarn_model_type.name)) {
        const TarnModel *model = data;
        return (SourceText){model->prefab_json, strlen(model->prefab_json), true};
    }
    const TarnBuffer *buffer = tarn_text_equal(type, tarn_prefab_type.name) ? data : NULL;
    return buffer ? (SourceText){tarn_buffer_text(buffer), buffer->size, false} : (SourceText){0};
}

static TarnId hash_of(SourceText text) {
    return text.text ? tarn_hash_bytes(text.text, text.size) : (TarnId){0};
}

// A model always gets a root of its own, so that a node added beside its first one changes nothing else.
static void give_one_root(TarnBlueprintReading *reading, bool always) {
    TarnBlueprint *blueprint = reading->blueprint;
    uint32_t root_count = 0;
    for (uint32_t i = 0; i < blueprint->entities.count; i++) {
        root_count += blueprint->entities.items[i].parent == TARN_BLUEPRINT_NONE;
    }
    if (root_count == 1 && !always) {
        return;
    }
    uint32_t root = tarn_blueprint_add(reading, tarn_hash_text("root of a model"), TARN_BLUEPRINT_NONE, NULL);
    for (uint32_t i = 0; i < root; i++) {
        if (blueprint->entities.items[i].parent == TARN_BLUEPRINT_NONE) {
            blueprint->entities.items[i].parent = root;
        }
    }
    tarn_array_insert(&blueprint->order, 0, root);
}

// An instance's root comes before its members, and so has its own origin by now.
static void note_origin(const TarnBlueprint *blueprint, TarnBlueprintEntity *entity) {
    const TarnPrefabInstance *instance = tarn_parts_find(&entity->parts, TARN_ID(TarnPrefabInstance));
    const TarnPrefabMember *member = tarn_parts_find(&entity->parts, TARN_ID(TarnPrefabMember));
    const uint64_t *root = member ? tarn_map_find(&blueprint->positions, member->instance.id) : NULL;
    if (instance) {
        entity->origin = instance->asset;
    } else if (root) {
        entity->origin = blueprint->entities.items[*root].origin;
        entity->origin_id = tarn_prefab_member_source(member);
    }
}

static bool parse_source(TarnWorld *world, Source *source, TarnError *error) {
    TarnAssets *assets = tarn_world_assets(world);
    bool loaded = tarn_asset_wait(assets, source->handle, error);
    SourceText text = text_of(assets, source->handle);
    source->version = tarn_asset_version(assets, source->handle);
    source->text_hash = hash_of(text);
    source->is_model = text.is_model;
    const char *path = tarn_asset_reference(assets, source->handle).path;
    if (!loaded || !tarn_json_parse(&source->document, path ? path : "prefab", text.text, text.size, error)) {
        return false;
    }
    TarnExpansion expansion = {.text_size = (double)text.size};
    tarn_prefab_measure(world, tarn_json_member(source->document.root, "entities"), &expansion);
    source->expansion = expansion;
    return true;
}

static bool expand_source(TarnWorld *world, Source *source, TarnError *error) {
    Sources *sources = tarn_world_module(world, &sources_module);
    // A long line of variants of one large prefab holds a copy of it at each level.
    if (sources->entity_count > TARN_SCENE_MAX_ENTITIES) {
        return tarn_fail(error, "%s: the prefabs in use have more than the limit of %u entities in all",
                         source->document.name, TARN_SCENE_MAX_ENTITIES);
    }
    TarnBlueprint *blueprint = &source->blueprint;
    TarnBlueprintReading reading = {.world = world,
                                    .document = &source->document,
                                    .self = tarn_asset_reference(tarn_world_assets(world), source->handle),
                                    .blueprint = blueprint,
                                    .error = error};
    bool read = tarn_blueprint_read(&reading);
    sources->entity_count += blueprint->entities.count;
    if (read) {
        give_one_root(&reading, source->is_model);
    }
    for (uint32_t i = 0; i < blueprint->entities.count; i++) {
        TarnBlueprintEntity *entity = &blueprint->entities.items[i];
        entity->json = NULL;
        note_origin(blueprint, entity);
        for (uint32_t j = entity->parts.count; j-- > 0;) {
            if (tarn_component_is_bookkeeping(entity->parts.items[j].component)) {
                tarn_parts_remove(&entity->parts, entity->parts.items[j].component);
            }
        }
        if (!tarn_parts_find(&entity->parts, TARN_ID(TarnTransform))) {
            tarn_parts_add(&entity->parts, &blueprint->arena, TARN_ID(TarnTransform), NULL);
        }
    }
    return read;
}

static void take_step(TarnWorld *world, Source *source, bool (*step)(TarnWorld *, Source *, TarnError *)) {
    Sources *sources = tarn_world_module(world, &sources_module);
    source->reading = true;
    sources->nesting++;
    TarnError cause = {{0}};
    if (!step(world, source, &cause)) {
        source->failure = tarn_text_copy(cause.message);
    }
    sources->nesting--;
    source->reading = false;
}

// Parsed and measured, but perhaps not expanded yet.
static Source *find_source(TarnWorld *world, TarnAssetRef asset, TarnError *error) {
    Sources *sources = tarn_world_module(world, &sources_module);
    const char *name = asset.path ? asset.path : "the prefab";
    TarnId key = tarn_id_is_null(asset.id) ? tarn_hash_text(name) : asset.id;
    const uint64_t *position = tarn_map_find(&sources->positions, key);
    if (!tarn_world_assets(world)) {
        tarn_fail(error, "cannot load %s: this world has no assets", name);
        return NULL;
    }
    Source *source = position ? sources->all.items[*position] : NULL;
    if ((!source || source->document.root) && sources->nesting >= TARN_PREFAB_MAX_NESTING) {
        tarn_fail(error, "%s: prefabs nest more than %d deep", name, TARN_PREFAB_MAX_NESTING);
        return NULL;
    }
    if (!source) {
        source = TARN_NEW(Source);
        tarn_map_put(&sources->positions, key, sources->all.count);
        tarn_array_push(&sources->all, source);
        source->handle =
            tarn_asset_acquire(tarn_world_assets(world), (TarnAssetRef){asset.id, asset.path, NULL}, &tarn_prefab_type);
        take_step(world, source, parse_source);
    }
    if (source->reading) {
        tarn_fail(error, "%s contains itself", name);
    }
    return source->reading ? NULL : source;
}

const TarnJson *tarn_prefab_measure(TarnWorld *world, const TarnJson *entities, TarnExpansion *expansion) {
    TARN_JSON_EACH(entity, entities) {
        TarnAssetRef asset = {0};
        const Source *source =
            read_link(tarn_world_assets(world), entity, &asset) ? find_source(world, asset, NULL) : NULL;
        expansion->entities += source && source->expansion.entities > 1 ? source->expansion.entities : 1;
        expansion->text_size += source ? source->expansion.text_size : 0;
        if (expansion->entities > TARN_SCENE_MAX_ENTITIES ||
            expansion->text_size > (double)TARN_PREFAB_MAX_EXPANDED_TEXT) {
            return entity;
        }
    }
    return NULL;
}

const TarnBlueprint *tarn_prefab_source(TarnWorld *world, TarnAssetRef asset, TarnError *error) {
    Source *source = find_source(world, asset, error);
    if (source && source->document.root) {
        take_step(world, source, expand_source);
        tarn_json_free(&source->document);
    }
    if (source && source->failure) {
        tarn_fail(error, "%s", source->failure);
    }
    return source && !source->failure ? &source->blueprint : NULL;
}

bool tarn_prefabs_are_stale(TarnWorld *world) {
    Sources *sources = tarn_world_find_module(world, &sources_module);
    TarnAssets *assets = tarn_world_assets(world);
    if (!sources || sources->checked_version == tarn_assets_version(assets)) {
        return sources && sources->stale;
    }
    sources->checked_version = tarn_assets_version(assets);
    for (uint32_t i = 0; i < sources->all.count; i++) {
        Source *source = sources->all.items[i];
        uint64_t version = tarn_asset_version(assets, source->handle);
        if (version != source->version) {
            source->version = version;
            sources->stale |= !tarn_id_equal(hash_of(text_of(assets, source->handle)), source->text_hash);
        }
    }
    return sources->stale;
}

TarnId tarn_prefab_inner_id(const TarnBlueprint *source, uint32_t position, TarnId instance) {
    return position == source->order.items[0] ? instance
                                              : tarn_hash_pair(instance, source->entities.items[position].id);
}

TarnEntity *tarn_prefab_members(const TarnWorld *world, TarnEntity root, const TarnBlueprint *source) {
    TarnId instance = tarn_entity_id(world, root);
    TarnEntity *members = TARN_NEW_ARRAY(TarnEntity, source->entities.count);
    members[source->order.items[0]] = root;
    for (uint32_t i = 1; i < source->order.count; i++) {
        uint32_t position = source->order.items[i];
        TarnEntity parent = members[source->entities.items[position].parent];
        TarnEntity entity = tarn_entity_by_id(world, tarn_prefab_inner_id(source, position, instance));
        const TarnPrefabMember *member = tarn_get(world, entity, TarnPrefabMember);
        if (!member || !tarn_id_equal(member->instance.id, instance)) {
            continue;
        }
        bool in_place = !tarn_entity_is_null(parent) && tarn_entity_equal(tarn_entity_parent(world, entity), parent);
        if (in_place || tarn_entity_is_within(world, entity, root)) {
            members[position] = entity;
        }
    }
    return members;
}

bool *tarn_prefab_moves(const TarnWorld *world, const TarnBlueprint *source, const TarnEntity *members) {
    bool *moved = TARN_NEW_ARRAY(bool, source->entities.count);
    uint32_t *ranks = TARN_NEW_ARRAY(uint32_t, source->entities.count);
    for (uint32_t i = 1; i < source->order.count; i++) {
        ranks[source->order.items[i]] = i;
        moved[source->order.items[i]] = !tarn_entity_is_null(members[source->order.items[i]]);
    }
    for (uint32_t parent = 0; parent < source->entities.count; parent++) {
        if (tarn_entity_is_null(members[parent])) {
            continue;
        }
        uint32_t last_rank = 0;
        TARN_EACH_CHILD(child, world, members[parent]) {
            const TarnPrefabMember *link = tarn_get(world, child, TarnPrefabMember);
            const uint64_t *position = link ? tarn_map_find(&source->positions, tarn_prefab_member_source(link)) : NULL;
            if (position && tarn_entity_equal(members[*position], child) &&
                source->entities.items[*position].parent == parent && ranks[*position] > last_rank) {
                moved[*position] = false;
                last_rank = ranks[*position];
            }
        }
    }
    tarn_free(ranks);
    return moved;
}

typedef struct Inheritance {
    const TarnBlueprint *source;
    TarnId instance;
} Inheritance;

static void point_into_instance(const TarnField *field, void *item, void *context) {
    (void)field;
    const Inheritance *inheritance = context;
    TarnEntityRef *reference = item;
    const uint64_t *position = tarn_map_find(&inheritance->source->positions, reference->id);
    if (position) {
        reference->id = tarn_prefab_inner_id(inheritance->source, (uint32_t)*position, inheritance->instance);
    }
}

void tarn_prefab_inherit(const TarnBlueprint *source, uint32_t position, TarnId instance, TarnArena *arena,
                         TarnParts *parts) {
    const TarnParts *original = &source->entities.items[position].parts;
    for (uint32_t i = 0; i < original->count; i++) {
        const TarnPart *part = &original->items[i];
        void *value = tarn_parts_add(parts, arena, part->component, part->value);
        if (position == source->order.items[0] && part->component == TARN_ID(TarnTransform)) {
            ((TarnTransform *)value)->position = tarn_vec3(0, 0, 0);
        }
        parts->items[parts->count - 1].disabled = part->disabled;
        tarn_struct_visit(&part->component->type, value, TARN_FIELD_ENTITY, point_into_instance,
                          &(Inheritance){source, instance});
    }
}
