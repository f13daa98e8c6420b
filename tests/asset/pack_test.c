#include "core/files.h"
#include "core/hash.h"
#include "core/pack.h"
#include "core/pack_format.h"
#include "core/platform.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

static const char *long_text(void) {
    return test_format("%5000s", "compressible");
}

static const char *write_pack(const char *name, const char *greeting) {
    TarnError error;
    TarnPackWriter *writer = tarn_pack_begin(test_path(name), &error);
    assert_ok(writer != NULL);
    assert_ok(tarn_pack_add(writer, "text/long.txt", long_text(), 5000, &error));
    assert_ok(tarn_pack_add(writer, "greeting.txt", greeting, strlen(greeting), &error));
    assert_ok(tarn_pack_add(writer, "empty", "", 0, &error));
    assert_ok(tarn_pack_finish(writer, &error));
    return test_path(name);
}

static const char *read_text(const TarnFiles *files, const char *path) {
    TarnError error;
    TarnBuffer contents = {0};
    const char *text = tarn_files_read(files, path, &contents, &error) ? test_format("%s", tarn_buffer_text(&contents))
                                                                       : test_format("failed: %s", error.message);
    tarn_buffer_free(&contents);
    return text;
}

static TarnBuffer bytes_of(const char *file) {
    TarnError error;
    TarnBuffer bytes = {0};
    assert_ok(tarn_file_read(file, SIZE_MAX / 2, &bytes, &error));
    return bytes;
}

TEST(a_pack_gives_back_its_files_and_is_smaller) {
    TarnError error;
    TarnFiles *files = tarn_files_create(NULL);
    assert_ok(tarn_files_mount(files, write_pack("a.pack", "hello"), &error));
    assert_string_equal(read_text(files, "greeting.txt"), "hello");
    assert_string_equal(read_text(files, "./text//long.txt"), long_text());
    assert_string_equal(read_text(files, "empty"), "");
    assert_contains(read_text(files, "absent.txt"), "absent.txt: there is no such file");
    assert_true(tarn_file_info(test_path("a.pack")).size < 1000);
    tarn_files_destroy(files);
}

TEST(a_loose_file_wins_and_then_the_last_pack) {
    TarnError error;
    TarnFiles *files = tarn_files_create(test_path("game"));
    assert_ok(tarn_files_mount(files, write_pack("a.pack", "first"), &error));
    assert_ok(tarn_files_mount(files, write_pack("b.pack", "second"), &error));
    assert_string_equal(read_text(files, "greeting.txt"), "second");
    test_write("game/greeting.txt", "loose");
    assert_string_equal(read_text(files, "greeting.txt"), "loose");
    tarn_files_destroy(files);
}

TEST(no_path_reaches_outside_the_folder) {
    const char *outside = test_write("outside.txt", "outside");
    test_write("game/inside.txt", "inside");
    assert_int_equal(symlink(outside, test_path("game/link.txt")), 0);
    assert_int_equal(symlink("..", test_path("game/up")), 0);
    assert_int_equal(symlink("inside.txt", test_path("game/near.txt")), 0);
    TarnFiles *files = tarn_files_create(test_path("game"));
    const char *paths[] = {
        "../outside.txt", "a/../../outside.txt", "..\\outside.txt", outside, "link.txt", "up/outside.txt", ""};
    for (size_t i = 0; i < TARN_COUNT(paths); i++) {
        assert_contains(read_text(files, paths[i]), "failed");
        assert_false(tarn_files_exists(files, paths[i]));
    }
    assert_null(tarn_files_locate(test_arena(), test_path("game"), "up/new/file.txt", NULL));
    assert_string_equal(read_text(files, "near.txt"), "inside");
    tarn_files_destroy(files);
}

TEST(a_pack_takes_no_path_that_leaves_its_folder_and_none_twice) {
    TarnError error;
    TarnPackWriter *writer = tarn_pack_begin(test_path("a.pack"), &error);
    const char *paths[] = {"../a", "/a", "a/../b", "a//b", "a/", "a\\b", ".", ""};
    for (size_t i = 0; i < TARN_COUNT(paths); i++) {
        assert_false(tarn_pack_add(writer, paths[i], "x", 1, &error));
    }
    assert_ok(tarn_pack_add(writer, "a...b/..c", "x", 1, &error));
    assert_false(tarn_pack_add(writer, "a...b/..c", "x", 1, &error));
    tarn_pack_abandon(writer);
    assert_int_equal(tarn_file_info(test_path("a.pack")).kind, TARN_FILE_MISSING);
}

static void save_with_true_checksum(TarnBuffer *bytes, const char *file) {
    TarnError error;
    TarnPackHeader header;
    memcpy(&header, bytes->data, sizeof(header));
    header.index_checksum = tarn_hash_bytes(bytes->data + header.index_offset, header.index_size);
    memcpy(bytes->data, &header, sizeof(header));
    assert_ok(tarn_file_save_unsynced(file, bytes->data, bytes->size, &error));
    tarn_buffer_free(bytes);
}

TEST(a_well_formed_pack_with_an_escaping_path_or_a_false_size_is_refused) {
    TarnError error;
    const char *file = write_pack("a.pack", "hello");
    TarnBuffer bytes = bytes_of(file);
    memmove(memmem(bytes.data, bytes.size, "empty", 5), "../ab", 5);
    save_with_true_checksum(&bytes, file);
    assert_null(tarn_pack_open(file, &error));
    assert_contains(error.message, "../ab");

    bytes = bytes_of(write_pack("a.pack", "hello"));
    TarnPackHeader header;
    memcpy(&header, bytes.data, sizeof(header));
    uint64_t size = (uint64_t)1 << 30;
    memcpy(bytes.data + header.index_offset + sizeof(TarnPackRecord) + offsetof(TarnPackRecord, size), &size,
           sizeof(size));
    save_with_true_checksum(&bytes, file);
    assert_null(tarn_pack_open(file, &error));
}

static void assert_damage_is_found(const char *bytes, size_t size) {
    TarnError error;
    assert_ok(tarn_file_save_unsynced(test_path("damaged.pack"), bytes, size, &error));
    TarnPack *pack = tarn_pack_open(test_path("damaged.pack"), &error);
    bool is_whole = pack != NULL;
    TarnBuffer contents = {0};
    for (uint32_t i = 0; is_whole && i < tarn_pack_count(pack); i++) {
        is_whole = tarn_pack_read(pack, tarn_pack_at(pack, i), &contents, &error);
    }
    tarn_buffer_free(&contents);
    tarn_pack_close(pack);
    assert_false(is_whole);
    assert_contains(error.message, "damaged.pack");
}

TEST(every_cut_and_every_changed_byte_of_a_pack_is_found) {
    TarnBuffer bytes = bytes_of(write_pack("a.pack", "hello"));
    for (size_t i = 0; i < bytes.size; i++) {
        assert_damage_is_found(bytes.data, i);
        bytes.data[i] ^= 0x11;
        assert_damage_is_found(bytes.data, bytes.size);
        bytes.data[i] ^= 0x11;
    }
    tarn_buffer_free(&bytes);
}
