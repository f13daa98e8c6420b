#include "ecs/value.h"
#include "scene/entity_json.h"

#include <stdlib.h>
#include <string.h>
#include <tarn/transform.h>

bool tarn_entity_unknown_data(const TarnWorld *world, TarnEntity entity, TarnJsonDocument *document) {
    const TarnUnknownData *unknown = tarn_get(world, entity, TarnUnknownData);
    *document = (TarnJsonDocument){0};
    return unknown && unknown->json.text &&
           tarn_json_parse(document, "unknown data", unknown->json.text, strlen(unknown->json.text), NULL);
}

// Also leaves out the objects that this empties. Returns whether anything is left.
static bool write_without(TarnJsonWriter *writer, const TarnJson *object, const TarnJson *omitted) {
    TarnJsonMark mark = tarn_json_mark(writer);
    tarn_json_begin_object(writer, object->key);
    TARN_JSON_EACH(member, object) {
        const TarnJson *next = tarn_json_next(object, member);
        bool holds_it = member->kind == TARN_JSON_OBJECT && member->source < omitted->source &&
                        (!next || next->source > omitted->source);
        if (holds_it) {
            write_without(writer, member, omitted);
        } else if (member != omitted) {
            tarn_json_write_value(writer, member->key, member);
        }
    }
    return tarn_json_end_object_or_drop(writer, mark);
}

bool tarn_entity_forget_unknown(TarnWorld *world, TarnEntity entity, const char *component, const char *field) {
    TarnJsonDocument unknown;
    tarn_entity_unknown_data(world, entity, &unknown);
    const TarnJson *components = tarn_json_member(unknown.root, "components");
    const TarnJson *forgotten = tarn_json_member(components, component);
    forgotten = field ? tarn_json_member(forgotten, field) : forgotten;
    if (forgotten) {
        TarnJsonWriter writer = {0};
        if (write_without(&writer, unknown.root, forgotten)) {
            tarn_set(world, entity, TarnUnknownData, {{writer.text.data}});
        } else {
            tarn_remove(world, entity, TarnUnknownData);
        }
        tarn_buffer_free(&writer.text);
    }
    tarn_json_free(&unknown);
    return forgotten != NULL;
}

// One member of "components": present, inherited, kept as unknown data, or some of these.
typedef struct Entry {
    const char *name;
    const TarnPart *own;
    const TarnPart *inherited;
    const TarnJson *unknown;
} Entry;

static int compare_entries(const void *a, const void *b) {
    const char *first = ((const Entry *)a)->name;
    const char *second = ((const Entry *)b)->name;
    int transform_first = (strcmp(second, "Transform") == 0) - (strcmp(first, "Transform") == 0);
    return transform_first != 0 ? transform_first : strcmp(first, second);
}

static void write_entry(const TarnValueWriter *writer, Entry entry) {
    if (!entry.own) {
        tarn_json_write_value(writer->json, entry.name, entry.inherited ? NULL : entry.unknown);
        return;
    }
    const TarnComponent *component = entry.own->component;
    const void *base = entry.inherited                              ? entry.inherited->value
                       : component->flags & TARN_COMPONENT_BUILT_IN ? tarn_struct_defaults(&component->type)
                                                                    : NULL;
    TarnJsonMark mark = tarn_json_mark(writer->json);
    tarn_json_begin_object(writer->json, entry.name);
    if (entry.own->disabled != (entry.inherited && entry.inherited->disabled)) {
        tarn_json_write_bool(writer->json, TARN_ENABLED_KEY, !entry.own->disabled);
    }
    if (!base || entry.unknown || memcmp(entry.own->value, base, component->type.size) != 0) {
        tarn_struct_write(writer, &component->type, entry.own->value, base, entry.unknown);
    }
    if (entry.inherited) {
        tarn_json_end_object_or_drop(writer->json, mark);
    } else {
        tarn_json_end_object(writer->json);
    }
}

// Only the first `searched` entries can have this name already.
static Entry *entry_for(Entry *entries, uint32_t *count, uint32_t searched, const char *name) {
    for (uint32_t i = 0; i < searched; i++) {
        if (strcmp(entries[i].name, name) == 0) {
            return &entries[i];
        }
    }
    entries[*count] = (Entry){.name = name};
    return &entries[(*count)++];
}

void tarn_entity_write_components(const TarnValueWriter *writer, const TarnWorld *world, TarnEntity entity,
                                  const TarnParts *inherited) {
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t part_count = tarn_entity_parts(world, entity, parts);
    TarnJsonDocument unknown;
    tarn_entity_unknown_data(world, entity, &unknown);
    const TarnJson *unknown_components = tarn_json_member(unknown.root, "components");

    Entry few[32];
    uint32_t capacity = part_count + (inherited ? inherited->count : 0) + tarn_json_count(unknown_components);
    Entry *entries = capacity <= TARN_COUNT(few) ? few : TARN_NEW_ARRAY(Entry, capacity);
    uint32_t count = 0;
    for (uint32_t i = 0; i < part_count; i++) {
        if (!tarn_component_is_bookkeeping(parts[i].component)) {
            entries[count++] = (Entry){.name = parts[i].component->type.name, .own = &parts[i]};
        }
    }
    for (uint32_t i = 0; inherited && i < inherited->count; i++) {
        entry_for(entries, &count, count, inherited->items[i].component->type.name)->inherited = &inherited->items[i];
    }
    uint32_t known = count;
    TARN_JSON_EACH(fields, unknown_components) {
        entry_for(entries, &count, known, fields->key)->unknown = fields;
    }
    qsort(entries, count, sizeof(Entry), compare_entries);

    TarnJsonMark mark = tarn_json_mark(writer->json);
    tarn_json_begin_object(writer->json, "components");
    for (uint32_t i = 0; i < count; i++) {
        write_entry(writer, entries[i]);
    }
    tarn_json_end_object_or_drop(writer->json, mark);
    TARN_JSON_EACH(member, unknown.root) {
        bool is_place = strcmp(member->key, "parent") == 0 || strcmp(member->key, "before") == 0;
        if (member != unknown_components && !is_place) {
            tarn_json_write_value(writer->json, member->key, member);
        }
    }
    if (entries != few) {
        tarn_free(entries);
    }
    tarn_json_free(&unknown);
}

void tarn_entity_write_snapshot(TarnJsonWriter *writer, const TarnWorld *world, TarnEntity entity) {
    TarnPart parts[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_parts(world, entity, parts);
    tarn_json_begin_object(writer, "components");
    for (uint32_t i = 0; i < count; i++) {
        write_entry(&(TarnValueWriter){.json = writer},
                    (Entry){.name = parts[i].component->type.name, .own = &parts[i]});
    }
    tarn_json_end_object(writer);
}
