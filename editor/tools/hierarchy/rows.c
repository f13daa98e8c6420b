// Folds, the search, and the flat list of rows that they leave of the tree.
#include "ecs/module.h"
#include "ecs/scene_entity.h"
#include "scene/prefab.h"
#include "tools/hierarchy/hierarchy.h"

#include <string.h>

#define MAX_WORDS 8
#define SHORTEST_ID_SEARCH 4
// Past this many folds, those of other scenes and of deleted entities are forgotten.
#define MOST_FOREIGN_FOLDS 10000

static TarnId hash_folds(const TarnHierarchySettings *settings) {
    return tarn_hash_pair(tarn_hash_bytes(settings->folded.items, settings->folded.count * sizeof(TarnEntityRef)),
                          tarn_hash_bytes(settings->unfolded.items, settings->unfolded.count * sizeof(TarnEntityRef)));
}

// The settings may change under the panel, through tool.set.
static void load_folds(TarnHierarchyPanel *panel) {
    const TarnHierarchySettings *settings = panel->settings;
    TarnId hash = hash_folds(settings);
    if (tarn_id_equal(hash, panel->folds_hash)) {
        return;
    }
    panel->folds_hash = hash;
    tarn_map_free(&panel->folds);
    for (uint32_t i = 0; i < settings->folded.count; i++) {
        tarn_map_put(&panel->folds, settings->folded.items[i].id, false);
    }
    for (uint32_t i = 0; i < settings->unfolded.count; i++) {
        tarn_map_put(&panel->folds, settings->unfolded.items[i].id, true);
    }
}

static void store_folds(TarnHierarchyPanel *panel) {
    TarnHierarchySettings *settings = panel->settings;
    const TarnWorld *world = tarn_editor_world(panel->context->editor);
    settings->folded.count = 0;
    settings->unfolded.count = 0;
    for (uint32_t i = 0; i < panel->folds.capacity; i++) {
        TarnMapSlot slot = panel->folds.slots[i];
        if (tarn_id_is_null(slot.key) ||
            (panel->folds.count > MOST_FOREIGN_FOLDS && tarn_entity_is_null(tarn_entity_by_id(world, slot.key)))) {
            continue;
        }
        if (slot.value) {
            tarn_array_push(&settings->unfolded, (TarnEntityRef){slot.key});
        } else {
            tarn_array_push(&settings->folded, (TarnEntityRef){slot.key});
        }
    }
    panel->folds_hash = hash_folds(settings);
}

// Play's world has no links to prefabs, so the edited one says what is an instance.
static bool starts_open(const TarnHierarchyPanel *panel, TarnEntity entity) {
    const TarnWorld *world = tarn_editor_world(panel->context->editor);
    const TarnWorld *edited = tarn_editor_edited_world(panel->context->editor);
    return !tarn_has(edited, world == edited ? entity : tarn_entity_by_id(edited, tarn_entity_id(world, entity)),
                     TarnPrefabInstance);
}

static bool is_open(const TarnHierarchyPanel *panel, const TarnWorld *world, TarnEntity entity) {
    const uint64_t *fold = tarn_map_find(&panel->folds, tarn_entity_id(world, entity));
    return fold ? *fold : starts_open(panel, entity);
}

// Returns whether that changed it.
static bool set_open(TarnHierarchyPanel *panel, const TarnWorld *world, TarnEntity entity, bool open) {
    if (tarn_entity_is_null(entity) || tarn_entity_child_count(world, entity) == 0 ||
        is_open(panel, world, entity) == open) {
        return false;
    }
    if (open == starts_open(panel, entity)) {
        tarn_map_remove(&panel->folds, tarn_entity_id(world, entity));
    } else {
        tarn_map_put(&panel->folds, tarn_entity_id(world, entity), open);
    }
    return true;
}

void tarn_hierarchy_fold(TarnHierarchyPanel *panel, const TarnEntity *entities, uint32_t count, bool open, bool deep) {
    const TarnWorld *world = tarn_editor_world(panel->context->editor);
    load_folds(panel);
    for (uint32_t i = 0; i < count; i++) {
        set_open(panel, world, entities[i], open);
        TarnEntity entity = deep ? tarn_entity_first_child(world, entities[i]) : TARN_NO_ENTITY;
        for (; !tarn_entity_is_null(entity); entity = tarn_entity_next_in_subtree(world, entity, entities[i])) {
            set_open(panel, world, entity, open);
        }
    }
    store_folds(panel);
    tarn_editor_touch(panel->context->editor);
}

void tarn_hierarchy_reveal(TarnHierarchyPanel *panel, TarnEntity entity) {
    const TarnWorld *world = tarn_editor_world(panel->context->editor);
    load_folds(panel);
    bool unfolded = false;
    for (TarnEntity above = tarn_entity_parent(world, entity); !tarn_entity_is_null(above);
         above = tarn_entity_parent(world, above)) {
        unfolded |= set_open(panel, world, above, true);
    }
    if (unfolded) {
        store_folds(panel);
    }
    panel->cursor = tarn_entity_id(world, entity);
    tarn_hierarchy_update_rows(panel);
    panel->cursor_row = tarn_hierarchy_row_of(panel, panel->cursor);
    panel->scrolls_to_cursor = true;
}

typedef struct Search {
    const char *words[MAX_WORDS];
    uint32_t count;
} Search;

static bool has_component_like(const TarnWorld *world, TarnEntity entity, const char *part) {
    const TarnComponent *components[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_components(world, entity, components, TARN_MAX_COMPONENTS);
    for (uint32_t i = 0; i < count && i < TARN_MAX_COMPONENTS; i++) {
        if (tarn_component_is_public(components[i]) && tarn_text_contains_folded(components[i]->type.name, part)) {
            return true;
        }
    }
    return false;
}

static bool word_matches(const TarnWorld *world, TarnEntity entity, const char *word) {
    if (tarn_text_contains_folded(tarn_entity_name(world, entity), word)) {
        return true;
    }
    if (tarn_text_starts_with(word, "t:")) {
        return has_component_like(world, entity, word + 2);
    }
    size_t digits = strspn(word, "0123456789abcdef");
    return digits >= SHORTEST_ID_SEARCH && !word[digits] &&
           tarn_text_starts_with(tarn_id_text(tarn_entity_id(world, entity)).text, word);
}

static void flatten(TarnHierarchyPanel *panel, const TarnWorld *world, const Search *search) {
    uint32_t depth = 0;
    TarnEntity entity = tarn_entity_first_child(world, TARN_NO_ENTITY);
    while (!tarn_entity_is_null(entity)) {
        const TarnHierarchy *links = tarn_get(world, entity, TarnHierarchy);
        TarnHierarchyRow row = {entity, depth,
                                links->child_count > 0 && (search->count > 0 || is_open(panel, world, entity)), true};
        for (uint32_t i = 0; i < search->count && row.matches; i++) {
            row.matches = word_matches(world, entity, search->words[i]);
        }
        tarn_array_push(&panel->rows, row);
        if (row.open) {
            entity = links->first_child;
            depth++;
            continue;
        }
        for (; depth > 0 && tarn_entity_is_null(links->next); depth--) {
            links = tarn_get(world, links->parent, TarnHierarchy);
        }
        entity = links->next;
    }
}

// Going backwards, the next row that is less deep than a kept one is its parent.
static void keep_matches_and_parents(TarnHierarchyPanel *panel) {
    TarnHierarchyRow *rows = panel->rows.items;
    uint32_t first_kept = panel->rows.count;
    uint32_t kept_depth = 0;
    for (uint32_t i = panel->rows.count; i-- > 0;) {
        TarnHierarchyRow row = rows[i];
        row.open = row.depth < kept_depth;
        panel->match_count += row.matches;
        if (row.matches || row.open) {
            rows[--first_kept] = row;
            kept_depth = row.depth;
        }
    }
    panel->rows.count -= first_kept;
    if (first_kept > 0) {
        memmove(rows, rows + first_kept, panel->rows.count * sizeof *rows);
    }
}

void tarn_hierarchy_update_rows(TarnHierarchyPanel *panel) {
    TarnEditor *editor = panel->context->editor;
    const TarnWorld *world = tarn_editor_world(editor);
    const char *text = tarn_buffer_text(&panel->search);
    load_folds(panel);
    TarnId key = tarn_hash_pair((TarnId){tarn_editor_world_serial(editor), tarn_world_structure_revision(world)},
                                tarn_hash_pair(panel->folds_hash, tarn_hash_text(text)));
    if (tarn_id_equal(key, panel->rows_key)) {
        return;
    }
    TarnArena arena = {0};
    Search search = {0};
    for (text += strspn(text, " "); *text && search.count < MAX_WORDS; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        search.words[search.count++] = tarn_arena_copy(&arena, text, length);
        text += length;
    }
    panel->rows_key = key;
    panel->rows.count = 0;
    panel->match_count = 0;
    flatten(panel, world, &search);
    if (search.count > 0) {
        keep_matches_and_parents(panel);
    }
    panel->cursor_row = tarn_hierarchy_row_of(panel, panel->cursor);
    tarn_arena_free(&arena);
}

uint32_t tarn_hierarchy_row_of(const TarnHierarchyPanel *panel, TarnId id) {
    TarnEntity entity = tarn_entity_by_id(tarn_editor_world(panel->context->editor), id);
    for (uint32_t i = 0; i < panel->rows.count && !tarn_entity_is_null(entity); i++) {
        if (tarn_entity_equal(panel->rows.items[i].entity, entity)) {
            return i;
        }
    }
    return TARN_NO_ROW;
}
