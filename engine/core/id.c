#include "core/hash.h"
#include "core/platform.h"

TarnId tarn_id_random(void) {
    // Hashing a counter under one random key saves a system call for each id.
    static _Thread_local TarnId key;
    static _Thread_local uint64_t counter;
    if (counter++ == 0) {
        tarn_entropy(&key, sizeof key);
    }
    return tarn_hash_pair(key, tarn_number_key(counter));
}

TarnIdText tarn_id_text(TarnId id) {
    static const char digits[] = "0123456789abcdef";
    TarnIdText text;
    for (int i = 0; i < 16; i++) {
        text.text[i] = digits[id.high >> (60 - 4 * i) & 15];
        text.text[16 + i] = digits[id.low >> (60 - 4 * i) & 15];
    }
    text.text[32] = '\0';
    return text;
}

bool tarn_id_parse(const char *text, TarnId *id) {
    // One more than the digit's value. A table, because branches on random digits mispredict.
    static const uint8_t values[256] = {['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
                                        12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};
    if (!text) {
        return false;
    }
    uint64_t halves[2] = {0, 0};
    for (int i = 0; i < 32; i++) {
        if (*text == '-' && (i == 8 || i == 12 || i == 16 || i == 20)) {
            text++;
        }
        uint64_t value = values[(uint8_t)*text++];
        if (value == 0) {
            return false;
        }
        halves[i / 16] = halves[i / 16] << 4 | (value - 1);
    }
    if (*text) {
        return false;
    }
    *id = (TarnId){halves[0], halves[1]};
    return true;
}
