#include "support/editor/programs.h"

static const char *art_in(const char *folder) {
    const char *script = "cd \"$1\" && find . -name .tarn -prune -o -type f -print | grep -E '[.](glb|png|wav|ogg)$' | "
                         "grep -v /tests/ | sort";
    return assert_status(TEST_RUN("/bin/sh", "-c", script, "sh", folder), 0).output;
}

TEST(the_generator_makes_all_the_templates_art_and_nothing_else) {
#ifdef __SANITIZE_ADDRESS__
    print_message("Painting the pictures takes long under the sanitizers.\n");
    skip();
#endif
    assert_status(TEST_RUN(TARN_ART_PROGRAM, test_path("made")), 0);
    assert_contains(art_in(test_path("made")), "./platformer/assets/");
    assert_string_equal(art_in(test_path("made")), art_in(test_source_path("templates")));
}
