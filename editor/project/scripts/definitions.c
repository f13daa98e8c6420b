#include "project/scripts/definitions.h"

#include "core/json_writer.h"
#include "core/platform.h"
#include "ecs/scene_entity.h"
#include "project/scripts/definitions_local.h"
#include "script/scripts.h"

#include <string.h>

bool tarn_script_struct_is_taken(const TarnStruct *type) {
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; entries[i]->kind == TARN_ENTRY_FUNCTION && j < entries[i]->parameter_count; j++) {
            if (tarn_text_starts_with(entries[i]->parameters[j].type, type->name)) {
                return true;
            }
        }
    }
    return false;
}

bool tarn_script_is_identifier(const char *name) {
    return tarn_script_check_name(name, NULL);
}

const char *tarn_script_field_type(const TarnField *field) {
    static const char *const names[] = {"boolean", "integer", "integer", "integer", "number", "number",
                                        "Vec2",    "Vec3",    "Vec4",    "Quat",    "Color",  "string",
                                        NULL,      NULL,      "Entity",  "Asset",   NULL};
    return names[field->type];
}

void tarn_script_append_comment(TarnBuffer *text, const char *help) {
    for (const char *at = help ? help : ""; *at; at++) {
        bool is_harmless = (unsigned char)*at >= ' ' && !(at[0] == '*' && at[1] == '/');
        tarn_buffer_append(text, is_harmless ? at : " ", 1);
    }
}

void tarn_script_append_options(TarnBuffer *text, const char *const *options) {
    for (const char *const *option = options; *option; option++) {
        TarnJsonWriter quoted = {0};
        tarn_json_write_string(&quoted, NULL, *option);
        tarn_buffer_format(text, "%s%s", option == options ? "" : "|", quoted.text.data);
        tarn_buffer_free(&quoted.text);
    }
}

const TarnStruct *tarn_script_type_at(uint32_t *position, bool *is_component) {
    while (*position < tarn_component_count() + tarn_script_count()) {
        *is_component = *position < tarn_component_count();
        const TarnScript *script = *is_component ? NULL : tarn_script_at(*position - tarn_component_count());
        const TarnComponent *component = script ? script->component : tarn_component_at(*position);
        ++*position;
        if ((script ? script->role == TARN_SCRIPT_DATA_TYPE : tarn_component_is_public(component)) &&
            tarn_script_is_identifier(component->type.name)) {
            return &component->type;
        }
    }
    return NULL;
}

static void write_reference_section(TarnBuffer *text, TarnScriptEntryKind kind) {
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    const char *owner = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const TarnScriptEntry *entry = entries[i];
        if ((entry->kind == TARN_ENTRY_PROPERTY ? TARN_ENTRY_FUNCTION : entry->kind) != kind) {
            continue;
        }
        if (!tarn_text_equal(owner, entry->owner)) {
            owner = entry->owner;
            const char *title = kind == TARN_ENTRY_CALLBACK ? "Callbacks"
                                : kind == TARN_ENTRY_STRUCT ? "Tables"
                                                            : owner;
            tarn_buffer_format(text, "\n## %s\n\n", title[0] ? title : "Globals");
        }
        if (kind != TARN_ENTRY_STRUCT) {
            bool is_read_only = entry->kind == TARN_ENTRY_PROPERTY && entry->run && !entry->set;
            tarn_buffer_format(text, "- `%s` %s%s\n", entry->signature, entry->help, is_read_only ? " Read-only." : "");
            continue;
        }
        tarn_buffer_format(text, "- `%s`\n", entry->name);
        for (const TarnField *field = entry->structure->fields; field && field->name; field++) {
            tarn_buffer_format(text, "  - `%s: ", field->name);
            if (field->options) {
                tarn_script_append_options(text, field->options);
            } else {
                tarn_buffer_append_text(text, field->structure ? "table" : tarn_script_field_type(field));
            }
            tarn_buffer_format(text, "%s` %s\n", field->list || field->type == TARN_FIELD_FLAGS ? " []" : "",
                               field->help);
        }
    }
}

void tarn_script_reference_write(TarnBuffer *text) {
    tarn_buffer_append_text(text, "# The script API\n\nThe command `script.reference` gives this page. "
                                  "[Scripting](scripting.md) explains how the parts fit together.\n");
    write_reference_section(text, TARN_ENTRY_CALLBACK);
    write_reference_section(text, TARN_ENTRY_FUNCTION);
    write_reference_section(text, TARN_ENTRY_STRUCT);
}

static bool save(const char *directory, const char *path, void (*write)(TarnBuffer *text), TarnError *error) {
    TarnArena arena = {0};
    TarnBuffer text = {0};
    TarnBuffer old = {0};
    write(&text);
    const char *file = tarn_files_locate(&arena, directory, path, error);
    bool is_current =
        file && tarn_file_read(file, text.size, &old, NULL) && strcmp(tarn_buffer_text(&old), text.data) == 0;
    bool saved = is_current || (file && tarn_file_save_unsynced(file, text.data, text.size, error));
    tarn_buffer_free(&old);
    tarn_buffer_free(&text);
    tarn_arena_free(&arena);
    return saved;
}

static void write_test_types(TarnBuffer *text) {
    extern const unsigned char tarn_test_types[];
    tarn_buffer_append_text(text, (const char *)tarn_test_types);
}

bool tarn_script_definitions_save(const char *directory, TarnError *error) {
    return save(directory, TARN_DEFINITIONS_FOLDER "/tarn.lua", tarn_script_definitions_write_lua, error) &&
           save(directory, TARN_DEFINITIONS_FOLDER "/test.lua", write_test_types, error);
}
