#include "helpers.h"

#include "core/platform.h"

const TarnCommand *command_after(const TarnCommand *command) {
    uint32_t position = 0;
    while (tarn_command_at(position) != command) {
        position++;
    }
    return tarn_command_at(position + 1);
}

bool has_parameter(const TarnCommand *command, const char *name) {
    EACH_PARAMETER(parameter, command) {
        if (strcmp(parameter->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static const char *plausible_value(const TarnParameter *parameter) {
    static const char *const values[] = {
        [TARN_PARAMETER_BOOL] = "true",
        [TARN_PARAMETER_INTEGER] = "1",
        [TARN_PARAMETER_NUMBER] = "1",
        [TARN_PARAMETER_STRING] = "'text'",
        [TARN_PARAMETER_STRINGS] = "[]",
        [TARN_PARAMETER_VEC2] = "[1, 1]",
        [TARN_PARAMETER_VEC3] = "[1, 1, 1]",
        [TARN_PARAMETER_QUAT] = "[0, 0, 0, 1]",
        [TARN_PARAMETER_ENTITY] = "'/Crate'",
        [TARN_PARAMETER_ENTITIES] = "['/Crate']",
        [TARN_PARAMETER_ASSET] = "'assets/stone.material.json'",
        [TARN_PARAMETER_COMPONENT] = "'Transform'",
        [TARN_PARAMETER_OBJECT] = "{}",
        [TARN_PARAMETER_LIST] = "[]",
        [TARN_PARAMETER_ANY] = "{}",
    };
    if (parameter->options && parameter->type == TARN_PARAMETER_STRING) {
        return test_format("'%s'", parameter->options[0]);
    }
    return values[strcmp(parameter->name, "asset") == 0 ? TARN_PARAMETER_ASSET : parameter->type];
}

const char *required_members(const TarnCommand *command, const TarnParameter *except) {
    const char *members = "";
    EACH_PARAMETER(parameter, command) {
        if (parameter->required && parameter != except) {
            members = test_format("%s'%s': %s,", members, parameter->name, plausible_value(parameter));
        }
    }
    return members;
}

const TarnJson *try_command(TarnEditor *editor, const TarnCommand *command, const char *members, TarnError *error) {
    TarnJsonDocument result;
    if (tarn_editor_execute_text(editor, command->name, test_quoted(test_format("{%s}", members)), &result, error) !=
        TARN_STATUS_OK) {
        return NULL;
    }
    const TarnJson *kept = test_json(test_json_text(result.root));
    tarn_json_free(&result);
    return kept;
}

TarnEditor *furnished_editor(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Crate', 'preset': 'box'}");
    test_do(editor, "asset.create_material", "{'path': 'assets/stone.material.json'}");
    test_do(editor, "scene.save", "{}");
    return editor;
}

const char *folder_contents(const char *folder) {
    TarnDirectory listing = {0};
    tarn_directory_list(test_arena(), test_path(folder), &listing, NULL);
    const char *contents = "";
    for (uint32_t i = 0; i < listing.count; i++) {
        const TarnDirectoryEntry *entry = &listing.entries[i];
        const char *path = test_format("%s/%s", folder, entry->name);
        if (strcmp(entry->name, ".tarn") != 0 && !entry->is_link) {
            contents = test_format("%s%s\n%s\n", contents, path,
                                   entry->kind == TARN_FILE_DIRECTORY ? folder_contents(path) : test_read(path));
        }
    }
    return contents;
}
