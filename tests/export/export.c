#include "core/pack.h"
#include "core/platform.h"
#include "project/project.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <SDL3/SDL_surface.h>
#include <string.h>

static const char *build(TarnEditor *editor, const char *out) {
    return test_at(test_do(editor, "project.build", "{'out': '%s'}", test_path(out)), "program")->string;
}

static const char *refused_build(TarnEditor *editor, const char *out) {
    return test_refused(editor, TARN_STATUS_FAILED, "project.build", "{'out': '%s'}", test_path(out));
}

static bool exists(const char *name) {
    return tarn_file_info(test_path(name)).kind != TARN_FILE_MISSING;
}

// Every file's name and checksum.
static const char *fingerprint(const char *folder) {
    const char *script = "cd \"$1\" && find . | sort && find . -type f -exec cksum {} + | sort";
    return assert_status(TEST_RUN("/bin/sh", "-c", script, "sh", test_path(folder)), 0).output;
}

static void write_picture(const char *name) {
    SDL_Surface *picture = SDL_CreateSurface(4, 4, SDL_PIXELFORMAT_RGBA32);
    bool saved = SDL_SavePNG(picture, test_path(name));
    SDL_DestroySurface(picture);
    assert_true(saved);
}

static const char *hash_of(TestRun run) {
    return test_last_line(assert_status(run, 0).output);
}

TEST(an_export_plays_as_the_project_does_once_moved_and_with_the_project_gone) {
    assert_status(TEST_TARN("new", test_path("Tides")), 0);
    const char *hash = hash_of(TEST_TARN("run", test_path("Tides"), "--headless", "--steps=90", "--hash"));
    TestRun built = TEST_RUN("/usr/bin/env", "-i", "-C", test_path(""), test_program_path("tarn"), "build", "Tides",
                             "--out", "out");
    assert_string_equal(hash_of(built), test_path("out/Tides"));
    assert_contains(built.errors, "total");

    TarnError error;
    assert_ok(tarn_file_remove(test_path("Tides"), &error));
    assert_ok(tarn_file_rename(test_path("out"), test_path("a: $new place"), &error));
    const char *game = test_path("a: $new place/Tides");
    const char *before = fingerprint("a: $new place");
    assert_string_equal(hash_of(TEST_RUN("/usr/bin/env", "-i", "-C", "/", game, "--headless", "--steps=90", "--hash")),
                        hash);
    assert_status(
        TEST_RUN_EXPORT(game, "--headless", "--steps=1", "--size=64x36", "--screenshot", test_path("game.png")), 0);
    assert_int_equal(test_picture_load("game.png").width, 64);
    assert_string_equal(fingerprint("a: $new place"), before);

    const char *notices = test_read("a: $new place/NOTICES.txt");
    assert_contains(notices, "Tarn " TARN_VERSION);
    assert_contains(notices, "jolt-physics");
    assert_contains(notices, "The Roboto Project Authors");
    assert_contains(notices, "SIL OPEN FONT LICENSE Version 1.1");
    assert_null(strstr(notices, "Inconsolata"));
    assert_contains(notices, "This software is provided 'as-is'");
}

TEST(an_export_runs_with_the_checkout_and_its_environment_hidden) {
    const char *game = build(test_editor("3d_starter"), "out");
    const char *hash = hash_of(TEST_RUN(game, "--headless", "--steps=30", "--hash"));
    // The loader's own account of where each library comes from needs no namespace.
    const char *foreign = "LD_TRACE_LOADED_OBJECTS=1 \"$1\" | grep '=>' | grep -vF \"=> ${1%/*}/lib/\"";
    const char *from_elsewhere = TEST_RUN("/bin/sh", "-c", foreign, "sh", game).output;
    assert_contains(from_elsewhere, "libc.so.6");
    assert_null(strstr(from_elsewhere, TARN_TOOLS_DIRECTORY));
    assert_null(strstr(from_elsewhere, "not found"));
    assert_null(strstr(from_elsewhere, "libstdc++"));

    if (TEST_RUN("/usr/bin/env", "unshare", "--map-root-user", "--mount", "true").status != 0) {
        print_message("The rest of this test needs a mount namespace.\n");
        skip();
    }
    const char *hidden = "cd \"${1%/*}\" && mount -t tmpfs none \"$2\" && mount -t tmpfs none \"$3\" && "
                         "test ! -e \"$3/Makefile\" && exec env -i ./project --headless --steps=30 --hash";
    TestRun run = TEST_RUN("/usr/bin/env", "unshare", "--map-root-user", "--mount", "sh", "-c", hidden, "sh", game,
                           TARN_TOOLS_DIRECTORY, test_source_path(""));
    assert_string_equal(hash_of(run), hash);
}

TEST(the_same_project_gives_the_same_bytes_wherever_it_lies_and_with_no_cache) {
    TarnEditor *editor = test_editor("3d_starter");
    write_picture("project/assets/tile.png");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "component.set",
            "{'entities': ['/Ball'], 'type': 'Primitive', 'fields': {'texture': 'assets/tile.png'}}");
    test_do(editor, "scene.save", "{}");
    build(editor, "first");
    assert_status(TEST_RUN("/bin/cp", "-r", test_path("project"), test_path("copy")), 0);
    TarnError error;
    assert_ok(tarn_file_remove(test_path("copy/.tarn"), &error));
    assert_status(TEST_TARN("build", test_path("copy"), "--out", test_path("second")), 0);
    assert_string_equal(fingerprint("first"), fingerprint("second"));
}

static const char *packed_paths(const char *file) {
    TarnError error;
    TarnPack *pack = tarn_pack_open(test_path(file), &error);
    assert_ok(pack != NULL);
    const char *paths = "";
    for (uint32_t index = 0; index < tarn_pack_count(pack); index++) {
        paths = test_format("%s%s\n", paths, tarn_pack_at(pack, index)->path);
    }
    tarn_pack_close(pack);
    return paths;
}

TEST(the_pack_holds_the_scenes_that_are_not_excluded_and_only_the_assets_in_use) {
    TarnEditor *editor = test_editor("empty");
    write_picture("project/assets/used.png");
    write_picture("project/assets/spare.png");
    write_picture("project/assets/listed.png");
    test_write(
        "project/scenes/drafts_final.scene.json",
        "{\"entities\": [{\"name\": \"A\", \"components\": {\"Primitive\": {\"texture\": \"assets/used.png\"}}}]}");
    test_write("project/scenes/drafts/old.scene.json", "not even JSON");
    test_do(editor, "project.set", "{'fields': {'include': ['assets/listed.png'], 'exclude': ['scenes/drafts/']}}");
    build(editor, "out");
    const char *paths = packed_paths("out/game.pack");
    assert_contains(paths, "scenes/main.scene.json");
    assert_contains(paths, "scenes/drafts_final.scene.json");
    assert_contains(paths, "assets/used.png");
    assert_contains(paths, "assets/listed.png");
    assert_null(strstr(paths, "spare"));
    assert_null(strstr(paths, "old.scene"));
}

TEST(a_failed_build_names_the_cause_and_leaves_the_last_one_whole) {
    TarnEditor *editor = test_editor("empty");
    build(editor, "out");
    const char *before = fingerprint("out");
    test_write(
        "project/" TARN_MAIN_SCENE,
        "{\"entities\": [{\"name\": \"A\", \"components\": {\"Primitive\": {\"texture\": \"assets/gone.png\"}}}]}");
    assert_contains(refused_build(editor, "out"), "assets/gone.png");
    assert_string_equal(fingerprint("out"), before);
    refused_build(editor, "fresh/out");
    assert_false(exists("fresh"));
}

TEST(a_build_that_fails_while_moving_files_into_place_puts_them_back) {
    TarnEditor *editor = test_editor("empty");
    build(editor, "out");
    TarnError error;
    assert_ok(tarn_file_remove(test_path("out/lib"), &error));
    test_write("out/lib", "a file where a folder must go");
    const char *before = fingerprint("out");
    test_do(editor, "entity.create", "{'name': 'A'}");
    test_do(editor, "scene.save", "{}");
    assert_contains(refused_build(editor, "out"), "out/lib");
    assert_string_equal(fingerprint("out"), before);
}

TEST(a_build_replaces_and_deletes_only_what_a_build_made) {
    TarnEditor *editor = test_editor("empty");
    test_write("out/README.txt", "mine");
    test_write("out/lib/libmine.so", "mine");
    test_write("out/NOTICES.txt", "mine");
    const char *before = fingerprint("out");
    assert_contains(refused_build(editor, "out"), "NOTICES.txt is in the way");
    assert_string_equal(fingerprint("out"), before);

    TarnError error;
    assert_ok(tarn_file_remove(test_path("out/NOTICES.txt"), &error));
    build(editor, "out");
    test_write("out/project.desktop", "changed since");
    test_do(editor, "project.set", "{'fields': {'name': 'Renamed'}}");
    assert_string_equal(build(editor, "out"), test_path("out/Renamed"));
    assert_false(exists("out/project"));
    assert_string_equal(test_read("out/project.desktop"), "changed since");
    assert_string_equal(test_read("out/README.txt"), "mine");
    assert_string_equal(test_read("out/lib/libmine.so"), "mine");
}

TEST(names_and_places_that_cannot_work_are_refused) {
    TarnEditor *editor = test_editor("empty");
    assert_contains(refused_build(editor, "project"), "own files");
    assert_contains(refused_build(editor, "project/assets/out"), "own files");
    assert_contains(refused_build(editor, "project/" TARN_PROJECT_FILE), "is a file");
    static const char *const names[][2] = {{"../up", "slash"}, {"a/b", "slash"}, {"lib", "another name"}};
    for (size_t index = 0; index < TARN_COUNT(names); index++) {
        test_do(editor, "project.set", "{'fields': {'name': '%s'}}", names[index][0]);
        assert_contains(refused_build(editor, "out"), names[index][1]);
    }
    assert_false(exists("out"));
}

TEST(a_build_inside_the_project_tells_of_unsaved_edits_and_quotes_the_name_in_the_desktop_entry) {
    TarnEditor *editor = test_editor("empty");
    write_picture("project/assets/icon.png");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "project.set", "{'fields': {'name': '100%% $ure', 'icon': 'assets/icon.png'}}");
    test_do(editor, "entity.create", "{'name': 'A'}");
    const TarnJson *result = test_do(editor, "project.build", "{'out': 'build'}");
    assert_true(test_at(result, "unsaved_edits")->boolean);
    assert_true(test_at(result, "sizes.total")->number > test_at(result, "sizes.libraries")->number);
    const char *entry = test_read("project/build/100% $ure.desktop");
    assert_contains(entry, "\nName=100% $ure\n");
    assert_contains(entry, " sh %k \"100%% \\\\$ure\"\n");
    assert_int_equal(test_picture_load("project/build/100% $ure.png").width, 4);
    assert_status(TEST_RUN(test_at(result, "program")->string, "--headless", "--steps=1"), 0);
}

TEST(a_damaged_export_says_so) {
    const char *game = build(test_editor("empty"), "out");
    test_write("out/game.pack", "cut short");
    assert_contains(assert_status(TEST_RUN(game, "--headless", "--steps=1"), 1).errors, "game.pack");
    test_write("out/bootstrap.json", "{\"version\": 99}");
    assert_contains(assert_status(TEST_RUN(game, "--headless", "--steps=1"), 1).errors, "bootstrap.json");
}

static bool is_pure_red(int red, int green, int blue) {
    return red > 200 && green < 60 && blue < 60;
}

TEST(debug_drawing_shows_in_a_run_and_not_in_an_export) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/scripts/Mark.lua", "return {on_update = function()\n"
                                           "  tarn.debug.line({-9, 0, -5}, {9, 0, -5}, {1, 0, 0, 1}, true)\n"
                                           "end}");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Eye', 'components': {'Camera': {}, 'Mark': {}}}");
    test_do(editor, "scene.save", "{}");
    assert_status(
        TEST_TARN("run", test_path("project"), "--steps=2", "--size=65x37", "--screenshot", test_path("run.png")), 0);
    assert_status(
        TEST_RUN_EXPORT(build(editor, "out"), "--steps=2", "--size=65x37", "--screenshot", test_path("export.png")), 0);
    assert_true(test_picture_share(test_picture_load("run.png"), is_pure_red) > 0);
    assert_true(test_picture_share(test_picture_load("export.png"), is_pure_red) == 0);
}

TEST(an_archive_unpacks_to_the_game_and_goes_when_the_next_build_makes_none) {
#ifdef __SANITIZE_ADDRESS__
    print_message("The sanitizers' libraries take long to compress.\n");
    skip();
#endif
    // Longer than a plain tar header holds.
    const char *name = test_format("Törn %0120d", 7);
    assert_status(TEST_TARN("new", test_path("game"), "--name", name), 0);
    TestRun built = assert_status(TEST_TARN("build", test_path("game"), "--out", test_path("out"), "--archive"), 0);
    const char *archive = test_last_line(built.output);
    assert_string_equal(archive, test_path(test_format("out/%s-linux-x86_64.tar.zst", name)));
    assert_true(tarn_file_info(archive).size < 10000000);

    const char *unpack = "cd \"$1\" && \"$2/bin/zstd\" -dc \"$3\" | tar -x && diff -r -x '.*' -x '*.zst' out \"$4\"";
    assert_status(TEST_RUN("/bin/sh", "-c", unpack, "sh", test_path(""), TARN_TOOLS_DIRECTORY, archive, name), 0);
    assert_string_equal(hash_of(TEST_RUN(test_path(test_format("%s/%s", name, name)), "--steps=9", "--hash")),
                        hash_of(TEST_TARN("run", test_path("game"), "--steps=9", "--hash")));

    assert_status(TEST_TARN("build", test_path("game"), "--out", test_path("out")), 0);
    assert_false(exists(archive));
}
