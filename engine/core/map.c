#include "core/hash.h"

#include <string.h>

// Ids typed by hand, and number keys, are far from random, so both halves are mixed.
static uint32_t home_slot(const TarnMap *map, TarnId key) {
    uint64_t mixed = key.low ^ (key.high * 0x9e3779b97f4a7c15u);
    mixed = (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93u;
    mixed = (mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93u;
    return (uint32_t)(mixed >> 32) & (map->capacity - 1);
}

// The key's slot, or the empty one where it would go.
static TarnMapSlot *probe(const TarnMap *map, TarnId key) {
    uint32_t index = home_slot(map, key);
    while (!tarn_id_equal(map->slots[index].key, key) && !tarn_id_is_null(map->slots[index].key)) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

uint64_t *tarn_map_find(const TarnMap *map, TarnId key) {
    if (map->count == 0) {
        return NULL;
    }
    TarnMapSlot *slot = probe(map, key);
    return tarn_id_is_null(slot->key) ? NULL : &slot->value;
}

void tarn_map_reserve(TarnMap *map, uint32_t count) {
    if (map->slots && count <= map->capacity / 4 * 3) {
        return;
    }
    TarnMap grown = {.count = map->count, .capacity = 8};
    while (count > grown.capacity / 4 * 3) {
        grown.capacity *= 2;
    }
    grown.slots = TARN_NEW_ARRAY(TarnMapSlot, grown.capacity);
    for (uint32_t i = 0; map->slots && i < map->capacity; i++) {
        if (!tarn_id_is_null(map->slots[i].key)) {
            *probe(&grown, map->slots[i].key) = map->slots[i];
        }
    }
    tarn_free(map->slots);
    *map = grown;
}

bool tarn_map_put(TarnMap *map, TarnId key, uint64_t value) {
    if (tarn_id_is_null(key)) {
        return false;
    }
    tarn_map_reserve(map, map->count + 1);
    TarnMapSlot *slot = probe(map, key);
    bool is_new = tarn_id_is_null(slot->key);
    map->count += is_new;
    *slot = (TarnMapSlot){key, value};
    return is_new;
}

bool tarn_map_remove(TarnMap *map, TarnId key) {
    if (map->count == 0) {
        return false;
    }
    uint32_t hole = (uint32_t)(probe(map, key) - map->slots);
    if (tarn_id_is_null(map->slots[hole].key)) {
        return false;
    }
    // Later keys of the same run move back over the hole, so lookups need no tombstones.
    uint32_t mask = map->capacity - 1;
    for (uint32_t i = (hole + 1) & mask; !tarn_id_is_null(map->slots[i].key); i = (i + 1) & mask) {
        if (((i - home_slot(map, map->slots[i].key)) & mask) >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole] = (TarnMapSlot){0};
    map->count--;
    return true;
}

void tarn_map_clear(TarnMap *map) {
    if (map->count > 0) {
        memset(map->slots, 0, map->capacity * sizeof(TarnMapSlot));
    }
    map->count = 0;
}

void tarn_map_free(TarnMap *map) {
    tarn_free(map->slots);
    *map = (TarnMap){0};
}
