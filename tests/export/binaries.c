#include "core/hash.h"
#include "core/platform.h"
#include "core/platform_libraries.h"
#include "project/export/elf.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <string.h>

static const char *global_symbols(const char *file) {
    return assert_status(TEST_RUN(TARN_NM, "--defined-only", "--extern-only", "--format=just-symbols", file), 0).output;
}

TEST(the_player_holds_no_editor_or_importer_symbol) {
    const char *player = test_format("\n%s", global_symbols(test_program_path("tarn-player")));
    const char *editor = global_symbols(TARN_EDITOR_ARCHIVE);
    assert_contains(player, "\ntarn_world_step\n");
    assert_contains(editor, "\ntarn_editor_execute\n");
    assert_contains(editor, "\ntarn_import");
    // Other names there are inline C++ from the standard library, which any module may hold.
    for (const char *line = editor; (line = strstr(line, "\ntarn_")); line++) {
        const char *symbol = test_format("%.*s\n", (int)strcspn(line + 1, "\n") + 1, line);
        if (strstr(player, symbol)) {
            fail_msg("the player holds%s", symbol);
        }
    }
    const char *linked = assert_status(TEST_RUN(TARN_READELF, "-dsW", test_program_path("tarn-player")), 0).output;
    assert_contains(linked, "libSDL3");
    static const char *const importers[] = {"assimp", "aiImport", "draco", "meshopt", "jpeg", "WebP", "libwebp"};
    for (size_t index = 0; index < TARN_COUNT(importers); index++) {
        assert_null(strstr(linked, importers[index]));
    }
}

TEST(exported_binaries_are_stripped_and_keep_no_absolute_search_path) {
    const TarnJson *result = test_do(test_editor("3d_starter"), "project.build", "{'out': '%s'}", test_path("out"));
    const char *script = "cd \"$1\" && \"$2\" -dSW project lib/*.so* lib/*/*.so*";
    TestRun run = assert_status(TEST_RUN("/bin/sh", "-c", script, "sh", test_path("out"), TARN_READELF), 0);
    assert_string_equal(run.errors, "");
    assert_contains(run.output, "path: [$ORIGIN/lib]");
    assert_null(strstr(run.output, ".debug_"));
    assert_null(strstr(run.output, ".symtab"));
    for (const char *path = run.output; (path = strstr(path, "path: [")); path++) {
        assert_true(tarn_text_starts_with(path, "path: [$ORIGIN]") ||
                    tarn_text_starts_with(path, "path: [$ORIGIN/lib]"));
    }
    const char *search = "cd \"$1\" && grep -rlF \"$2\" project lib";
    assert_string_equal(TEST_RUN("/bin/sh", "-c", search, "sh", test_path("out"), TARN_TOOLS_DIRECTORY).output, "");
#ifndef __SANITIZE_ADDRESS__
    assert_true(test_at(result, "sizes.total")->number < 25e6);
#else
    (void)result;
#endif
}

TEST(a_damaged_binary_is_refused_or_survived) {
    TarnError error;
    TarnBuffer whole = {0};
    assert_ok(tarn_file_read(TARN_TOOLS_DIRECTORY "/lib/libz.so.1", (size_t)1 << 24, &whole, &error));
    TarnRandom random = {7};
    uint32_t refused = 0;
    for (int round = 0; round < 300; round++) {
        TarnBuffer file = {0};
        tarn_buffer_append(&file, whole.data, round % 4 ? whole.size : 1 + tarn_random_below(&random, whole.size));
        for (int flip = 0; flip < 4; flip++) {
            file.data[tarn_random_below(&random, 700) % file.size] = (char)tarn_random_next(&random);
        }
        TarnElfNeeds needs;
        refused += !tarn_elf_read_needs(test_arena(), &file, &needs, &error) ||
                   !tarn_elf_set_search_path(&file, "$ORIGIN", &error) || !tarn_elf_strip(&file, &error);
        tarn_buffer_free(&file);
    }
    tarn_buffer_free(&whole);
    assert_true(refused > 50 && refused < 300);
}

static const char *write_runtime(const char *folder, const char *word_size, int version) {
    test_write(test_format("%s/libstdc++.so.6", folder),
               test_format("\177ELF%s ........... GLIBCXX_3.4.9 GLIBCXX_3.4.%d GLIBCXX_3.4.1", word_size, version));
    return test_path(folder);
}

TEST(the_systems_cxx_runtime_is_preferred_only_when_it_is_newer) {
    const char *own = write_runtime("own", "\2", 34);
    const char *older = write_runtime("older", "\2", 30);
    const char *same = write_runtime("same", "\2", 34);
    const char *narrow = write_runtime("narrow", "\1", 40);
    const char *newer = write_runtime("newer", "\2", 40);
    assert_null(tarn_newer_system_runtime(test_arena(), own, (const char *[]){older, newer, NULL}));
    assert_null(tarn_newer_system_runtime(test_arena(), own, (const char *[]){same, NULL}));
    assert_null(tarn_newer_system_runtime(test_arena(), test_path("none"), (const char *[]){newer, NULL}));
    test_write("newer/libgcc_s.so.1", "");
    assert_string_equal(
        tarn_newer_system_runtime(test_arena(), own, (const char *[]){test_path("none"), narrow, newer, NULL}),
        test_format("%s/libstdc++.so.6:%s/libgcc_s.so.1", newer, newer));
}
