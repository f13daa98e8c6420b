#include "ecs/value.h"
#include "scene/component_reload.h"

#include <string.h>
#include <tarn/transform.h>

// Leaves room for the components that the engine adds to an entity.
#define MAX_SAVED_COMPONENTS (TARN_MAX_COMPONENTS - 32)

static const TarnField unknown_fields[] = {
    TARN_FIELD(TarnUnknownData, json, "What the file had beyond the known components and fields."), {0}};

TARN_COMPONENT(TarnUnknownData, "$Unknown", .type.fields = unknown_fields, .flags = TARN_COMPONENT_HIDDEN);

static TarnPart *find_part(const TarnParts *parts, const TarnComponent *component) {
    for (uint32_t i = 0; i < parts->count; i++) {
        if (parts->items[i].component == component) {
            return &parts->items[i];
        }
    }
    return NULL;
}

void *tarn_parts_find(const TarnParts *parts, const TarnComponent *component) {
    const TarnPart *part = find_part(parts, component);
    return part ? (void *)part->value : NULL;
}

void *tarn_parts_add(TarnParts *parts, TarnArena *arena, const TarnComponent *component, const void *value) {
    if (parts->count == parts->capacity) {
        parts->capacity = parts->capacity ? parts->capacity * 2 : 4;
        TarnPart *items = TARN_ARENA_NEW(arena, TarnPart, parts->capacity);
        if (parts->count > 0) {
            memcpy(items, parts->items, parts->count * sizeof(TarnPart));
        }
        parts->items = items;
    }
    const void *source = value ? value : tarn_struct_defaults(&component->type);
    void *copy = tarn_arena_copy(arena, source, component->type.size);
    if (component->owns_memory) {
        tarn_struct_clone(&component->type, copy, source);
    }
    parts->items[parts->count++] = (TarnPart){.component = component, .value = copy};
    return copy;
}

static void release_part(const TarnPart *part) {
    if (part->component->owns_memory) {
        tarn_struct_release(&part->component->type, (void *)part->value);
    }
}

void tarn_parts_remove(TarnParts *parts, const TarnComponent *component) {
    TarnPart *part = find_part(parts, component);
    if (part) {
        release_part(part);
        *part = parts->items[--parts->count];
    }
}

void tarn_parts_release(TarnParts *parts) {
    for (uint32_t i = 0; i < parts->count; i++) {
        release_part(&parts->items[i]);
    }
    parts->count = 0;
}

static const TarnComponent *known_component(const TarnEntityReader *reader, const char *name) {
    const TarnComponent *component = tarn_component_find(name);
    bool known = component && tarn_component_is_saved(component) &&
                 (reader->snapshot || !tarn_component_is_bookkeeping(component));
    return known && (!reader->only_transform || component == TARN_ID(TarnTransform)) ? component : NULL;
}

static bool is_known_key(const TarnEntityReader *reader, const char *key) {
    for (const char *const *known = reader->known_keys; known && *known; known++) {
        if (key[0] == (*known)[0] && strcmp(key, *known) == 0) {
            return true;
        }
    }
    return strcmp(key, "components") == 0;
}

static bool is_pinned(const TarnParts *inherited, const TarnParts *parts, const TarnComponent *component,
                      const char *name) {
    const void *base = tarn_parts_find(inherited, component);
    const void *value = tarn_parts_find(parts, component);
    const TarnField *field = base && value && name ? tarn_struct_field(&component->type, name) : NULL;
    return field && field->type != TARN_FIELD_STRUCT &&
           tarn_field_equal(field, tarn_field_in(field, base), tarn_field_in(field, value));
}

static void keep_unknown(const TarnEntityReader *reader, const TarnJson *entity, const TarnParts *inherited,
                         TarnParts *parts) {
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    TarnJsonMark mark = tarn_json_mark(&writer);
    tarn_json_begin_object(&writer, "components");
    const TarnJson *components = tarn_json_member(entity, "components");
    TARN_JSON_EACH(fields, components) {
        const TarnComponent *component = known_component(reader, fields->key);
        if (!component) {
            tarn_json_write_value(&writer, fields->key, fields);
            continue;
        }
        TarnJsonMark inner = tarn_json_mark(&writer);
        tarn_json_begin_object(&writer, fields->key);
        tarn_struct_write_unknown_members(&writer, &component->type, fields);
        TARN_JSON_EACH(field, fields) {
            if (is_pinned(inherited, parts, component, field->key)) {
                tarn_json_write_bool(&writer, field->key, true);
            }
        }
        tarn_json_end_object_or_drop(&writer, inner);
    }
    tarn_json_end_object_or_drop(&writer, mark);
    TARN_JSON_EACH(member, entity) {
        if (!is_known_key(reader, member->key)) {
            tarn_json_write_value(&writer, member->key, member);
        }
    }
    if (tarn_json_end_object_or_drop(&writer, (TarnJsonMark){0}) && !tarn_parts_find(parts, TARN_ID(TarnUnknownData))) {
        tarn_parts_add(parts, reader->arena, TARN_ID(TarnUnknownData), &(TarnUnknownData){{writer.text.data}});
    }
    tarn_buffer_free(&writer.text);
}

static bool read_component(TarnEntityReader *reader, const TarnComponent *component, const TarnJson *fields,
                           TarnParts *parts, TarnError *error) {
    if (fields->kind == TARN_JSON_NULL) {
        tarn_parts_remove(parts, component);
        return true;
    }
    if (parts->count >= MAX_SAVED_COMPONENTS) {
        return tarn_json_fail(reader->values.document, fields, error, "an entity can have at most %d components",
                              MAX_SAVED_COMPONENTS);
    }
    void *value = tarn_parts_find(parts, component);
    value = value ? value : tarn_parts_add(parts, reader->arena, component, NULL);
    if ((component->flags & TARN_COMPONENT_RELOADABLE) && !reader->values.strict && fields->kind == TARN_JSON_OBJECT) {
        tarn_component_read_leniently(&reader->values, &component->type, value, fields);
    } else if (!tarn_struct_read(&reader->values, &component->type, value, fields, error)) {
        return false;
    }
    const TarnJson *enabled = reader->values.saw_unknown ? tarn_json_member(fields, TARN_ENABLED_KEY) : NULL;
    if (enabled && enabled->kind != TARN_JSON_BOOL) {
        return tarn_json_fail(reader->values.document, enabled, error,
                              "%s: \"" TARN_ENABLED_KEY "\" must be true or false", fields->key);
    }
    if (enabled) {
        find_part(parts, component)->disabled = !enabled->boolean;
    }
    return true;
}

bool tarn_entity_read_components(TarnEntityReader *reader, const TarnJson *entity, TarnParts *parts, TarnError *error) {
    const TarnJson *components = tarn_json_member(entity, "components");
    if (components && components->kind != TARN_JSON_OBJECT && components->kind != TARN_JSON_NULL) {
        return tarn_json_fail(reader->values.document, components, error,
                              "\"components\" must be an object from types to fields, not %s",
                              tarn_json_describe(components));
    }
    TarnParts inherited = {0};
    for (uint32_t i = 0; components && i < parts->count; i++) {
        tarn_parts_add(&inherited, reader->arena, parts->items[i].component, parts->items[i].value);
    }
    reader->values.saw_unknown = false;
    bool valid = true;
    TARN_JSON_EACH(fields, components) {
        const TarnComponent *component = known_component(reader, fields->key);
        reader->values.saw_unknown |= !component;
        valid = valid && (!component || read_component(reader, component, fields, parts, error));
    }
    TARN_JSON_EACH(member, entity) {
        reader->values.saw_unknown |= !is_known_key(reader, member->key);
    }
    if (valid && (reader->values.saw_unknown || inherited.count > 0)) {
        keep_unknown(reader, entity, &inherited, parts);
    }
    tarn_parts_release(&inherited);
    return valid;
}
