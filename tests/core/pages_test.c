#include "support/test.h"

#include "core/hash.h"
#include "core/platform_pages.h"

#include <string.h>

TEST(blocks_of_all_sizes_keep_their_bytes_while_others_grow_shrink_and_go) {
    unsigned char *blocks[24] = {0};
    size_t sizes[TARN_COUNT(blocks)] = {0};
    TarnRandom random = {3};
    for (int round = 0; round < 600; round++) {
        uint32_t i = tarn_random_below(&random, TARN_COUNT(blocks));
        size_t size = tarn_random_below(&random, 1u << (round % 13 * 2 % 24));
        blocks[i] = tarn_pages_resize(blocks[i], sizes[i], size);
        size_t kept = sizes[i] < size ? sizes[i] : size;
        assert_true((blocks[i] != NULL) == (size > 0));
        if (blocks[i]) {
            assert_true(kept == 0 || (blocks[i][0] == i + 1 && memcmp(blocks[i], blocks[i] + 1, kept - 1) == 0));
            memset(blocks[i], (int)i + 1, size);
        }
        sizes[i] = size;
    }
    for (size_t i = 0; i < TARN_COUNT(blocks); i++) {
        assert_null(tarn_pages_resize(blocks[i], sizes[i], 0));
    }
}
