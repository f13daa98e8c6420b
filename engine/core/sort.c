#include "core/sort.h"

#include "core/text.h"

#include <SDL3/SDL_thread.h>
#include <string.h>

typedef struct Sorting {
    size_t size;
    int (*compare)(const void *first, const void *second);
    char *spare; // room for half the items
} Sorting;

static void free_room(void *room) {
    tarn_buffer_free(room);
    tarn_free(room);
}

static char *room_of_this_thread(size_t size) {
    static SDL_TLSID key;
    TarnBuffer *room = SDL_GetTLS(&key);
    if (!room) {
        room = TARN_NEW(TarnBuffer);
        SDL_SetTLS(&key, room, free_room);
    }
    return tarn_buffer_reserve(room, size);
}

// The usual sizes get a copy with no call.
static void copy_item(char *to, const char *from, size_t size) {
    if (size == 8) {
        memcpy(to, from, 8);
    } else if (size == 4) {
        memcpy(to, from, 4);
    } else {
        memcpy(to, from, size);
    }
}

static void merge(const Sorting *sorting, char *items, char *right, const char *end) {
    size_t size = sorting->size;
    const char *left = memcpy(sorting->spare, items, (size_t)(right - items));
    const char *left_end = left + (right - items);
    for (; left < left_end && right < end; items += size) {
        if (sorting->compare(left, right) <= 0) {
            copy_item(items, left, size);
            left += size;
        } else {
            copy_item(items, right, size);
            right += size;
        }
    }
    memcpy(items, left, (size_t)(left_end - left));
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the count has bits.
static void sort(const Sorting *sorting, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    char *right = items + count / 2 * sorting->size;
    sort(sorting, items, count / 2);
    sort(sorting, right, count - count / 2);
    // Most frames sort what is in order already.
    if (sorting->compare(right - sorting->size, right) > 0) {
        merge(sorting, items, right, items + count * sorting->size);
    }
}

void tarn_sort(void *items, size_t count, size_t size, int (*compare)(const void *first, const void *second)) {
    if (count > 1) {
        sort(&(Sorting){size, compare, room_of_this_thread(count / 2 * size)}, items, count);
    }
}
