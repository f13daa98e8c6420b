// The table of the script API, and the parsing of its signatures.
#include "core/memory.h"
#include "core/text.h"
#include "script/machine.h"

#include <stdlib.h>
#include <string.h>

static TARN_ARRAY(TarnScriptEntry *) entries;
static bool is_parsed;
static TarnArena texts;

const char *const tarn_script_kind_names[] = {"nil",           "boolean", "number", "integer", "string",   "Vec2",
                                              "Vec3",          "Vec4",    "Quat",   "Color",   "Entity",   "Asset",
                                              "ComponentType", "option",  "struct", "table",   "function", "any"};

void tarn_script_entry_register(TarnScriptEntry *entry) {
    tarn_array_push(&entries, entry);
    is_parsed = false;
}

// Up to one of `ends`, without the spaces around it.
static const char *take(const char **at, const char *ends) {
    *at += strspn(*at, " ");
    size_t length = strcspn(*at, ends);
    const char *start = *at;
    *at += length;
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    return tarn_arena_copy(&texts, start, length);
}

static const char *const *split_options(const char *type) {
    const char **options = TARN_ARENA_NEW(&texts, const char *, strlen(type));
    for (uint32_t count = 0; *type; type += *type == '|') {
        options[count++] = take(&type, "|");
    }
    return options;
}

static void resolve_type(TarnScriptParameter *parameter) {
    parameter->kind = TARN_KIND_ANY;
    for (TarnScriptKind kind = TARN_KIND_BOOLEAN; kind < TARN_KIND_ANY; kind++) {
        parameter->kind = strcmp(parameter->type, tarn_script_kind_names[kind]) == 0 ? kind : parameter->kind;
    }
    if (strchr(parameter->type, '|')) {
        parameter->kind = TARN_KIND_OPTION;
        parameter->options = split_options(parameter->type);
    }
    for (uint32_t i = 0; i < entries.count; i++) {
        const TarnStruct *structure = entries.items[i]->structure;
        if (structure && strcmp(structure->name, parameter->type) == 0) {
            parameter->kind = TARN_KIND_STRUCT;
            parameter->structure = structure;
        }
    }
}

static TarnScriptValue parse_default(const TarnScriptParameter *parameter) {
    const char *text = parameter->default_text;
    double number = 0;
    tarn_parse_double(text, strlen(text), &number);
    for (int64_t i = 0; parameter->options && parameter->options[i]; i++) {
        if (strcmp(parameter->options[i], text) == 0) {
            return TARN_INTEGER_VALUE(i);
        }
    }
    switch (parameter->kind) {
    case TARN_KIND_BOOLEAN:
        return TARN_BOOLEAN_VALUE(strcmp(text, "true") == 0);
    case TARN_KIND_NUMBER:
        return TARN_NUMBER_VALUE(number);
    case TARN_KIND_INTEGER:
        return TARN_INTEGER_VALUE((int64_t)number);
    case TARN_KIND_STRING:
        return TARN_STRING_VALUE(text);
    default:
        tarn_panic("the script parameter %s cannot have the default %s", parameter->name, text);
    }
}

static TarnScriptParameter *add_parameter(TarnScriptEntry *entry, const char *name, const char *type) {
    TARN_REQUIRE(entry->parameter_count < TARN_SCRIPT_MAX_PARAMETERS);
    TarnScriptParameter *parameter = &entry->parameters[entry->parameter_count++];
    *parameter = (TarnScriptParameter){.name = name, .type = type};
    resolve_type(parameter);
    return parameter;
}

static void parse_parameters(TarnScriptEntry *entry, const char **at) {
    for (++*at; **at != ')'; *at += **at == ',') {
        const char *name = take(at, "?:");
        bool optional = **at == '?' || strcmp(name, "...") == 0;
        *at += strspn(*at, "?:");
        TarnScriptParameter *parameter = add_parameter(entry, name, take(at, "=,)"));
        parameter->optional = optional || **at == '=';
        if (**at == '=') {
            ++*at;
            parameter->default_text = take(at, ",)");
            parameter->fallback = parse_default(parameter);
        }
        TARN_REQUIRE(**at != '\0');
    }
    ++*at;
}

static void parse(TarnScriptEntry *entry) {
    if (entry->structure) {
        entry->owner = entry->results = "";
        entry->name = entry->structure->name;
        return;
    }
    const char *at = entry->signature;
    const char *path = take(&at, entry->kind == TARN_ENTRY_PROPERTY ? ":" : "(");
    const char *divider = strchr(path, ':') ? strchr(path, ':') : strrchr(path, '.');
    entry->owner = divider ? tarn_arena_copy(&texts, path, (size_t)(divider - path)) : "";
    entry->name = divider ? divider + 1 : path;
    entry->is_method = divider && *divider == ':';
    entry->parameter_count = 0;
    if (entry->is_method || entry->kind == TARN_ENTRY_PROPERTY) {
        add_parameter(entry, "self", entry->owner);
    }
    if (*at == '(') {
        parse_parameters(entry, &at);
    }
    entry->results = at + strspn(at, ": ");
    if (entry->kind == TARN_ENTRY_PROPERTY) {
        const char *type = entry->results;
        add_parameter(entry, "value", take(&type, "?"))->optional = strchr(entry->results, '?') != NULL;
    }
}

static int compare_entries(const void *a, const void *b) {
    const TarnScriptEntry *first = *(const TarnScriptEntry *const *)a;
    const TarnScriptEntry *second = *(const TarnScriptEntry *const *)b;
    int order = strcmp(first->owner, second->owner);
    return order != 0 ? order : strcmp(first->name, second->name);
}

const TarnScriptEntry *const *tarn_script_entries(uint32_t *count) {
    if (!is_parsed) {
        for (uint32_t i = 0; i < entries.count; i++) {
            parse(entries.items[i]);
        }
        qsort((void *)entries.items, entries.count, sizeof(TarnScriptEntry *), compare_entries);
        is_parsed = true;
    }
    *count = entries.count;
    return (const TarnScriptEntry *const *)entries.items;
}
