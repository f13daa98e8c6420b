// Numbers the names of copies, so that their paths stay unambiguous.
#include "command/editor_local.h"

#include <stdlib.h>
#include <string.h>

// Only this many siblings, and a few for each entity to name, are looked at, so that the cost does not grow with the
// scene.
#define SIBLINGS_SEARCHED 512

typedef struct NumberedName {
    TarnId key; // of the parent and the name without its number
    size_t stem_length;
    uint64_t number;
} NumberedName;

static NumberedName split_name(const TarnWorld *world, TarnEntity entity) {
    const char *name = tarn_entity_name(world, entity);
    const char *space = strrchr(name, ' ');
    size_t digits = space ? strspn(space + 1, "0123456789") : 0;
    bool has_number = digits > 0 && digits < 10 && space[1 + digits] == '\0';
    size_t length = has_number ? (size_t)(space - name) : strlen(name);
    TarnId key =
        tarn_hash_pair(tarn_number_key(tarn_entity_parent(world, entity).index), tarn_hash_bytes(name, length));
    return (NumberedName){key, length, has_number ? strtoull(space + 1, NULL, 10) : 1};
}

static void note_siblings(const TarnWorld *world, TarnEntity entity, const TarnMap *renamed, TarnMap *highest) {
    uint64_t budget = SIBLINGS_SEARCHED + 2 * (uint64_t)renamed->count;
    TarnEntity sibling = entity;
    for (uint64_t i = 0; i < budget / 2 && !tarn_entity_is_null(tarn_entity_next_sibling(world, sibling)); i++) {
        sibling = tarn_entity_next_sibling(world, sibling);
    }
    for (; budget > 0 && !tarn_entity_is_null(sibling);
         budget--, sibling = tarn_entity_previous_sibling(world, sibling)) {
        NumberedName name = split_name(world, sibling);
        const uint64_t *known = tarn_map_find(highest, name.key);
        if (!tarn_map_find(renamed, tarn_number_key(sibling.index)) && (!known || *known < name.number)) {
            tarn_map_put(highest, name.key, name.number);
        }
    }
}

void tarn_number_names(TarnWorld *world, const TarnEntity *entities, uint32_t count) {
    TarnMap renamed = {0};
    TarnMap searched_parents = {0};
    TarnMap highest = {0};
    for (uint32_t i = 0; i < count; i++) {
        tarn_map_put(&renamed, tarn_number_key(entities[i].index), 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (tarn_map_put(&searched_parents, tarn_number_key(tarn_entity_parent(world, entities[i]).index), 0)) {
            note_siblings(world, entities[i], &renamed, &highest);
        }
        NumberedName name = split_name(world, entities[i]);
        const uint64_t *known = tarn_map_find(&highest, name.key);
        if (known && *known >= name.number) {
            name.number = *known + 1;
            char *numbered = tarn_text_format("%.*s %llu", (int)name.stem_length, tarn_entity_name(world, entities[i]),
                                              (unsigned long long)name.number);
            tarn_entity_set_name(world, entities[i], numbered);
            tarn_free(numbered);
        }
        tarn_map_put(&highest, name.key, name.number);
    }
    tarn_map_free(&renamed);
    tarn_map_free(&searched_parents);
    tarn_map_free(&highest);
}
