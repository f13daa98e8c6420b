#include "core/hash.h"
#include "core/sort.h"
#include "support/test.h"

typedef struct Item {
    uint32_t key;
    uint32_t first_place;
    uint32_t padding;
} Item;

static int compare_keys(const void *first, const void *second) {
    return (int)*(const uint32_t *)first - (int)*(const uint32_t *)second;
}

TEST(sorting_orders_items_of_any_size_and_keeps_equal_ones_in_order) {
    for (uint32_t count = 0; count < 200; count++) {
        Item items[200];
        uint32_t keys[200];
        for (uint32_t index = 0; index < count; index++) {
            keys[index] = (uint32_t)(tarn_hash_bytes((uint32_t[]){count, index}, 8).low % 16);
            items[index] = (Item){keys[index], index, 0};
        }
        tarn_sort(items, count, sizeof(Item), compare_keys);
        tarn_sort(keys, count, sizeof(uint32_t), compare_keys);
        for (uint32_t index = 1; index < count; index++) {
            const Item *before = &items[index - 1];
            assert_true(before->key < items[index].key ||
                        (before->key == items[index].key && before->first_place < items[index].first_place));
            assert_int_equal(keys[index], items[index].key);
        }
    }
}
