// Tarn as others get it: installed, unpacked from its package, or fetched by CMake.
#include "core/platform.h"
#include "support/editor/programs.h"

#include <string.h>

#define PACKAGE_NAME "tarn-" TARN_VERSION "-linux-x86_64"

// In the scratch folder. The script has the checkout as $source and its environment as $tools.
static TestRun shell(const char *script) {
    const char *whole = test_format("set -e; cd \"$1\"; source=$2; tools=$3; cmake=$4; build=$5; %s", script);
    return assert_status(TEST_RUN("/bin/sh", "-c", whole, "sh", test_path(""), test_source_path(""),
                                  TARN_TOOLS_DIRECTORY, TARN_CMAKE, TARN_BUILD_DIRECTORY),
                         0);
}

static void unpack_package(void) {
    TestRun run = shell("\"$cmake\" -DBUILD=\"$build\" -DOUT=\"$PWD\" -DVERSION=" TARN_VERSION
                        " -P \"$source/packaging/package.cmake\"; tar -xf " PACKAGE_NAME ".tar.gz;"
                        "mv " PACKAGE_NAME " 'moved tarn'");
    // A warning would be of a library that is left out, or has no licence notice.
    assert_string_equal(run.errors, "");
}

static const char *bobbing_hash(const char *program) {
    return test_last_line(assert_status(TEST_RUN(program, "--headless", "--steps=20", "--hash"), 0).output);
}

static void copy_outside_project(void) {
    shell("cp -r \"$source/tests/package/outside\" .; cp \"$source/examples/bobbing.c\" outside");
}

// The system's where there is one, as a user of the package has no other.
static const char *outside_compiler(void) {
    return tarn_file_info("/usr/bin/cc").kind == TARN_FILE_REGULAR ? "/usr/bin/cc" : TARN_COMPILER;
}

TEST(the_package_creates_runs_and_exports_a_game_with_the_checkout_hidden) {
    unpack_package();
    assert_string_equal(shell("grep -rlF -e \"${source%/}\" -e \"$tools\" 'moved tarn' || true").output, "");
    const char *notices = test_read("moved tarn/share/doc/tarn/NOTICES.txt");
    assert_contains(notices, "assimp");
    assert_contains(notices, "jolt-physics");
    assert_contains(test_read("moved tarn/share/applications/tarn.desktop"), "Exec=tarn");
    assert_contains(test_read("moved tarn/share/zsh/site-functions/_tarn"), "#compdef tarn");

    test_write("use.sh", "set -e; export PATH=\"$PWD/moved tarn/bin:/usr/bin:/bin\" HOME=\"$PWD\"\n"
                         "tarn --version; tarn new game >&2; tarn run game --headless --steps 30 --hash\n"
                         "tarn build game --out out >&2; rm -r 'moved tarn'; out/game --headless --steps 30 --hash\n");
    bool can_hide = TEST_RUN("/usr/bin/env", "unshare", "--map-root-user", "--mount", "true").status == 0;
    TestRun run = shell(can_hide ? "unshare --map-root-user --mount sh -ec 'mount -t tmpfs none \"$1\"; mount -t tmpfs "
                                   "none \"$2\"; test ! -e \"$2/Makefile\"; env -i sh use.sh' sh \"$tools\" \"$source\""
                                 : "env -i sh use.sh");
    const char *hash =
        assert_status(TEST_TARN("run", test_path("game"), "--headless", "--steps=30", "--hash"), 0).output;
    assert_string_equal(run.output, test_format("tarn " TARN_VERSION "\n%s%s", hash, hash));
    assert_null(strstr(run.errors, "warning"));
    if (!can_hide) {
        print_message("Hiding the checkout needs a mount namespace.\n");
        skip();
    }
}

TEST(an_outside_program_builds_against_an_install_with_find_package_and_with_pkg_config) {
    shell("\"$cmake\" --install \"$build\" --prefix first; \"$cmake\" --install \"$build\" --prefix first; mv first "
          "prefix");
    copy_outside_project();
    shell(test_format("\"$cmake\" -S outside -B out -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" -DCMAKE_C_COMPILER='%s';"
                      "\"$cmake\" --build out --target bobbing bobbing-editor",
                      outside_compiler()));
    shell(test_format("'%s' outside/bobbing.c -o plain $(PKG_CONFIG_PATH=\"$PWD/prefix/lib/pkgconfig\" "
                      "\"$tools/bin/pkg-config\" --cflags --libs tarn-editor)",
                      outside_compiler()));
    const char *hash = bobbing_hash(test_program_path("bobbing"));
    assert_string_equal(bobbing_hash(test_path("out/bobbing")), hash);
    assert_string_equal(bobbing_hash(test_path("plain")), hash);
    shell("env -i out/bobbing-editor --headless --steps 1 --size 320x200 --screenshot editor.png");
    assert_int_equal(test_picture_load("editor.png").width, 320);

    // An install still finds this machine's software driver.
    shell("env -i prefix/bin/tarn new game; env -i prefix/bin/tarn run game --steps 1 --size 32x18 --screenshot a.png");
    assert_int_equal(test_picture_load("a.png").width, 32);
}

TEST(an_outside_program_builds_with_tarn_fetched_from_git) {
    shell(
        "mkdir repository; cd repository;"
        "for part in CMakeLists.txt LICENSE environment.yml cmake editor engine packaging player scripts templates; do "
        "cp -r \"$source/$part\" .; done;"
        "git init -q -b main; git add .; git -c user.name=Test -c user.email=test@example.com commit -qm Tarn");
    copy_outside_project();
    shell(
        test_format("\"$cmake\" -S outside -B out -G Ninja -DCMAKE_MAKE_PROGRAM=\"$tools/bin/ninja\" "
                    "-DTARN_GIT_URL=\"file://$PWD/repository\" -DCMAKE_PREFIX_PATH=\"$tools\" -DCMAKE_C_COMPILER='%s' "
                    "-DCMAKE_CXX_COMPILER=\"$tools/bin/c++\"; \"$cmake\" --build out",
                    outside_compiler()));
    assert_string_equal(bobbing_hash(test_path("out/bobbing")), bobbing_hash(test_program_path("bobbing")));
}
