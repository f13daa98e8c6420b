#include "asset/source.h"
#include "core/platform.h"
#include "support/test.h"

#include <SDL3/SDL_atomic.h>
#include <string.h>

// A "note" is text; it is broken if it begins with "!". Its part "word/X" is where X stands in it.
static SDL_AtomicInt load_count;
static SDL_AtomicInt free_count;

static void *load_note(TarnAssetLoad *load, TarnError *error) {
    if (load->bytes.data[0] == '!') {
        tarn_fail(error, "it is garbled");
        return NULL;
    }
    SDL_AddAtomicInt(&load_count, 1);
    return tarn_text_copy(load->bytes.data);
}

static void free_note(void *data) {
    SDL_AddAtomicInt(&free_count, 1);
    tarn_free(data);
}

static const void *find_word(const void *data, const char *part) {
    return tarn_text_starts_with(part, "word/") ? strstr(data, part + 5) : NULL;
}

static const TarnAssetType note_type = {.name = "note", .load = load_note, .free = free_note, .find_part = find_word};
static const TarnAssetType word_type = {.name = "word"};

static TarnAssetEntry note_entry(const char *path) {
    return (TarnAssetEntry){tarn_hash_text(path), path, "note"};
}

static void write_note(const char *path, const char *text) {
    TarnError error;
    TarnBuffer file = {0};
    TarnAssetEntry entry = note_entry(path);
    tarn_cooked_file_write(&file, &entry, text, strlen(text));
    assert_ok(tarn_file_save_unsynced(test_path(test_format("game/%s" TARN_COOKED_SUFFIX, path)), file.data, file.size,
                                      &error));
    tarn_buffer_free(&file);
}

static void destroy_assets(void *assets) {
    tarn_assets_destroy(assets);
}

static void destroy_files(void *files) {
    tarn_files_destroy(files);
}

static TarnAssets *open_notes(void) {
    tarn_asset_type_register(&note_type);
    tarn_asset_type_register(&word_type);
    SDL_SetAtomicInt(&load_count, 0);
    SDL_SetAtomicInt(&free_count, 0);
    write_note("notes/One.note", "one two");
    write_note("notes/bad.note", "!");
    TarnAssetEntry entries[] = {note_entry("notes/One.note"), note_entry("notes/bad.note")};
    TarnBuffer index = {0};
    tarn_asset_index_write(&index, entries, TARN_COUNT(entries));
    test_write("game/" TARN_ASSET_INDEX_FILE, index.data);
    tarn_buffer_free(&index);

    TarnFiles *files = tarn_files_create(test_path("game"));
    TarnAssets *assets = tarn_assets_create();
    test_defer(destroy_files, files);
    test_defer(destroy_assets, assets);
    TarnError error;
    assert_ok(tarn_assets_open_game(assets, files, &error));
    return assets;
}

static TarnAssetHandle loaded(TarnAssets *assets, const char *path, const TarnAssetType *type) {
    TarnAssetHandle handle = tarn_asset_acquire(assets, tarn_asset_ref(path), type);
    tarn_asset_wait(assets, handle, NULL);
    return handle;
}

TEST(an_asset_loads_once_for_all_its_holders_and_parts) {
    TarnAssets *assets = open_notes();
    TarnAssetHandle by_path = tarn_asset_acquire(assets, tarn_asset_ref("notes/One.note"), &note_type);
    assert_int_equal(tarn_asset_state(assets, by_path), TARN_ASSET_LOADING);
    assert_int_equal(tarn_assets_progress(assets).total, 1);
    TarnAssetHandle by_id =
        tarn_asset_acquire(assets, (TarnAssetRef){tarn_hash_text("notes/One.note"), "stale/path", NULL}, &note_type);
    assert_memory_equal(&by_path, &by_id, sizeof(by_id));
    TarnAssetHandle word = loaded(assets, "notes/One.note#word/two", &word_type);
    assert_string_equal(tarn_asset_data(assets, word, &word_type), "two");
    assert_string_equal(tarn_asset_data(assets, by_id, &note_type), "one two");
    assert_null(tarn_asset_data(assets, by_id, &word_type));
    assert_int_equal(SDL_GetAtomicInt(&load_count), 1);
    assert_int_equal(tarn_assets_progress(assets).total, 0);
}

TEST(an_unused_asset_is_freed_and_its_handle_goes_stale) {
    TarnAssets *assets = open_notes();
    TarnAssetHandle handle = loaded(assets, "notes/One.note", &note_type);
    tarn_asset_retain(assets, handle);
    for (int holders = 2; holders > 0; holders--) {
        assert_int_equal(SDL_GetAtomicInt(&free_count), 0);
        tarn_asset_release(assets, handle);
        for (int i = 0; i < 1000; i++) {
            tarn_assets_update(assets);
        }
    }
    assert_int_equal(SDL_GetAtomicInt(&free_count), 1);
    TarnAssetHandle again = loaded(assets, "notes/One.note", &note_type);
    assert_int_equal(again.index, handle.index);
    assert_int_equal(tarn_asset_state(assets, handle), TARN_ASSET_NONE);
    assert_int_equal(tarn_asset_state(assets, again), TARN_ASSET_READY);
}

TEST(a_missing_or_broken_asset_fails_and_logs_one_error_that_names_it) {
    TarnAssets *assets = open_notes();
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tarn_asset_state(assets, loaded(assets, "notes/gone.note", &note_type)), TARN_ASSET_FAILED);
        assert_int_equal(
            tarn_asset_state(assets, loaded(assets, test_format("notes/gone.note#word/%d", i), &word_type)),
            TARN_ASSET_FAILED);
        assert_int_equal(tarn_asset_state(assets, loaded(assets, test_format("notes/bad.note#word/%d", i), &word_type)),
                         TARN_ASSET_FAILED);
    }
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "notes/gone.note is missing"), 1);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "notes/bad.note: it is garbled"), 1);
    assert_contains(tarn_asset_error(assets, loaded(assets, "notes/One.note#word/six", &word_type)),
                    "has no part \"word/six\"");
    assert_contains(tarn_asset_error(assets, loaded(assets, "notes/One.note", &word_type)),
                    "is a note, and a word is needed");
}

TEST(a_reload_raises_the_versions_and_a_failed_one_keeps_the_last_good_data) {
    TarnAssets *assets = open_notes();
    TarnAssetHandle word = loaded(assets, "notes/One.note#word/two", &word_type);
    uint64_t version = tarn_asset_version(assets, word);
    write_note("notes/One.note", "!");
    tarn_assets_reload(assets, tarn_hash_text("notes/One.note"), true);
    tarn_assets_finish(assets);
    assert_string_equal(tarn_asset_data(assets, word, &word_type), "two");
    assert_int_equal(tarn_asset_version(assets, word), version);
    assert_contains(tarn_asset_error(assets, word), "garbled");

    write_note("notes/One.note", "two three");
    tarn_assets_reload(assets, tarn_hash_text("notes/One.note"), true);
    tarn_assets_finish(assets);
    assert_string_equal(tarn_asset_data(assets, word, &word_type), "two three");
    assert_true(tarn_asset_version(assets, word) > version);
    assert_int_equal(tarn_asset_version(assets, word), tarn_assets_version(assets));
    assert_null(tarn_asset_error(assets, word));
}

TEST(a_loose_cooked_file_adds_an_asset_and_a_damaged_one_is_named) {
    TarnAssets *assets = open_notes();
    TarnError error;
    write_note("notes/new.note", "new");
    assert_string_equal(tarn_asset_require(assets, tarn_asset_ref("notes/new.note"), &note_type, &error), "new");
    test_write("game/notes/One.note" TARN_COOKED_SUFFIX, "one");
    assert_null(tarn_asset_require(assets, tarn_asset_ref("notes/One.note"), &note_type, &error));
    assert_contains(error.message, "notes/One.note.cooked is cut short");
}

TEST(the_catalogue_matches_letter_case_only_where_that_is_unambiguous) {
    const char *paths[] = {"a/Door.png", "a/door.png", "a/\xc3\x84.png", "a/\xc3\x96.png", "b.png"};
    TarnAssetCatalog catalog = {0};
    for (size_t i = 0; i < TARN_COUNT(paths); i++) {
        tarn_catalog_put(&catalog, note_entry(paths[i]));
    }
    bool case_differs;
    assert_null(tarn_catalog_find(&catalog, (TarnAssetRef){.path = "a/DOOR.png"}, NULL));
    assert_string_equal(tarn_catalog_find(&catalog, (TarnAssetRef){.path = ".\\a\\door.png"}, &case_differs)->path,
                        paths[1]);
    assert_false(case_differs);
    assert_string_equal(tarn_catalog_find(&catalog, (TarnAssetRef){.path = "a/\xc3\xa4.png"}, NULL)->path, paths[2]);
    tarn_catalog_remove(&catalog, tarn_hash_text(paths[0]));
    assert_string_equal(tarn_catalog_find(&catalog, (TarnAssetRef){.path = "a/DOOR.png"}, &case_differs)->path,
                        paths[1]);
    assert_true(case_differs);
    assert_string_equal(tarn_catalog_find(&catalog, (TarnAssetRef){.path = "B.PNG"}, NULL)->path, "b.png");
    tarn_catalog_free(&catalog);
}
