#include "helpers.h"

#include "core/platform.h"

#include <unistd.h>

#define SECRET "outside-secret"

// What the user names as an import source or an output, and text that only looks like a path.
static bool may_lead_outside(const TarnCommand *command, const TarnParameter *parameter) {
    static const char *const exceptions[] = {"asset.import source", "project.build out", "render.screenshot path",
                                             "ui.screenshot path",  "play.save path",    "play.start replay"};
    for (size_t i = 0; i < TARN_COUNT(exceptions); i++) {
        if (strcmp(exceptions[i], test_format("%s %s", command->name, parameter->name)) == 0) {
            return true;
        }
    }
    return strcmp(parameter->name, "text") == 0 || strcmp(command->name, "project.test") == 0 ||
           tarn_text_starts_with(command->name, "ui.");
}

static bool takes_text(const TarnParameter *parameter) {
    return !parameter->options &&
           (parameter->type == TARN_PARAMETER_STRING || parameter->type == TARN_PARAMETER_STRINGS ||
            parameter->type == TARN_PARAMETER_ASSET);
}

// A command may ask for an ending of its own, which its help then shows.
static const char *ending_in(const char *help) {
    const char *end = help ? strstr(help, ".json") : NULL;
    const char *start = end;
    while (start && start > help && start[-1] >= 'a' && start[-1] <= 'z') {
        start--;
    }
    return start && start > help && start[-1] == '.' ? test_format(".%.*s.json", (int)(end - start), start) : "";
}

static void try_path(TarnEditor *editor, const TarnCommand *command, const TarnParameter *parameter, const char *path) {
    const char *format = parameter->type == TARN_PARAMETER_STRINGS ? "%s'%s': ['%s']" : "%s'%s': '%s'";
    const char *members = test_format(format, required_members(command, parameter), parameter->name, path);
    if (strcmp(command->name, "asset.import") == 0) {
        members = test_format("'source': '%s', 'to': '%s'", test_write("source.txt", "source"), path);
    }
    TarnError error = {0};
    const TarnJson *result = try_command(editor, command, members, &error);
    if (!result && !strstr(error.message, SECRET)) {
        return;
    }
    if (!result || strstr(test_json_text(result), SECRET) || strstr(test_scene_text(editor), SECRET)) {
        fail_msg("%s {%s} read a file outside the project", command->name, members);
    }
}

TEST(no_parameter_leads_a_command_outside_the_project) {
    TarnEditor *editor = furnished_editor();
    const char *const files[] = {"a.scene.json", "a.prefab.json", "a.material.json", "a.lua", "a.txt"};
    for (size_t i = 0; i < TARN_COUNT(files); i++) {
        test_write(test_format("outside/%s", files[i]), "{\"version\": 1, \"entities\": [{\"name\": \"" SECRET "\"}]}");
    }
    const char *const folders[] = {"assets", "scenes", "scripts"};
    for (size_t i = 0; i < TARN_COUNT(folders); i++) {
        tarn_directory_create(test_path(test_format("project/%s", folders[i])), NULL);
        assert_int_equal(symlink(test_path("outside"), test_path(test_format("project/%s/link", folders[i]))), 0);
    }
    test_do(editor, "asset.refresh", "{}");
    const char *before = folder_contents("outside");
    const char *const ways[] = {"../outside",         "assets/../../outside", "assets\\\\..\\\\..\\\\outside",
                                test_path("outside"), "assets/link",          "scenes/link",
                                "scripts/link"};
    uint32_t tried = 0;
    EACH_COMMAND(command) {
        EACH_PARAMETER(parameter, command) {
            if (!takes_text(parameter) || may_lead_outside(command, parameter)) {
                continue;
            }
            for (size_t way = 0; way < TARN_COUNT(ways); way++) {
                try_path(editor, command, parameter, ways[way]);
                try_path(editor, command, parameter, test_format("%s/new%s", ways[way], ending_in(parameter->help)));
                for (size_t i = 0; i < TARN_COUNT(files); i++) {
                    try_path(editor, command, parameter, test_format("%s/%s", ways[way], files[i]));
                    try_path(editor, command, parameter, test_format("%s/new_%s", ways[way], files[i]));
                }
            }
            if (strcmp(folder_contents("outside"), before) != 0) {
                fail_msg("the %s of %s changed files outside the project", parameter->name, command->name);
            }
            tarn_editor_execute(editor, "play.stop", NULL, NULL, NULL, NULL);
            test_do(editor, "scene.open", "{'path': 'scenes/main.scene.json', 'discard': true}");
            tried++;
        }
    }
    assert_true(tried > 60);
}
