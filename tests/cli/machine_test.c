// The verbs that are about the machine, not a project.
#include "core/platform.h"
#include "support/editor/programs.h"

#include <string.h>

static void write_program(const char *name, const char *prints) {
    TarnError error;
    assert_ok(tarn_file_make_executable(test_write(name, test_format("#!/bin/sh\necho '%s'\n", prints)), &error));
}

static TestRun doctor(const char *variable) {
    return TEST_RUN("/usr/bin/env", "-u", "CC", "-u", "TARN_GPU_VALIDATION", test_format("PATH=%s", test_path("bin")),
                    variable, test_program_path("tarn"), "doctor");
}

TEST(doctor_reports_what_it_finds_and_what_to_do_about_the_rest) {
    write_program("bin/node", "v16.3.0");
    const char *report = assert_status(doctor("ALSOFT_DRIVERS=none"), 0).output;
    assert_contains(report, "Graphics    limited  llvmpipe");
    assert_contains(report, "Games run silently");
    assert_contains(report, "cc does not run");
    assert_contains(report, "build-essential");
    assert_contains(report, "v16.3.0, which is too old");

    write_program("bin/node", "v22.1.0");
    write_program("bin/npm", "10.0.0");
    write_program("bin/cc", "some cc 1.2");
    report = assert_status(doctor("ALSOFT_DRIVERS=null"), 0).output;
    assert_contains(report, "Audio       ok");
    assert_contains(report, "C compiler  ok       some cc 1.2\n");
    assert_contains(report, "Node.js     ok       v22.1.0, npm 10.0.0\n");

    report = assert_status(doctor("VK_DRIVER_FILES=/nonexistent.json"), 1).output;
    assert_contains(report, "Graphics    broken");
    assert_contains(report, "mesa-vulkan-drivers");
}

static const char *offers(const char *words) {
    const char *script =
        "source <(\"$1\" completions bash); COMP_WORDS=(tarn $2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
        "_tarn; echo \"${COMPREPLY[*]}\"";
    return test_last_line(
        assert_status(TEST_RUN("/bin/bash", "-c", script, "bash", test_program_path("tarn"), words), 0).output);
}

TEST(bash_completes_verbs_options_templates_and_commands) {
    assert_string_equal(offers("bu"), "build");
    assert_string_equal(offers("--ver"), "--version");
    assert_string_equal(offers("build game --ar"), "--archive");
    assert_string_equal(offers("run game --hea"), "--headless");
    assert_string_equal(offers("new game --template sol"), "solar_system");
    assert_string_equal(offers("do entity.rep"), "entity.reparent");
    // With no offer, the shell completes a file's name.
    assert_string_equal(offers("run bu"), "");
    assert_contains(assert_status(TEST_TARN("completions", "csh"), 2).errors, "bash, fish or zsh");
}
