#include "animation/keyed_field.h"

#include "ecs/scene_entity.h"
#include "ecs/value.h"
#include "ecs/value_json.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

// Keying an item past the end of a list makes the list longer.
#define MOST_ITEMS 4096

// Cuts the next word off a path with dots.
static const char *next_word(char **rest) {
    char *word = *rest;
    char *dot = word ? strchr(word, '.') : NULL;
    *rest = dot ? dot + 1 : NULL;
    if (dot) {
        *dot = '\0';
    }
    return word;
}

static bool find_part(TarnKeyedField *field, const TarnField *leaf, const char *word, TarnError *error) {
    const char *names = leaf->type == TARN_FIELD_COLOR ? "rgba" : "xyzw";
    const char *found = strlen(word) == 1 ? strchr(names, word[0]) : NULL;
    if (field->kind != TARN_KEYED_NUMBERS || field->width == 1 || !found || (uint32_t)(found - names) >= field->width) {
        return tarn_fail(error, "%s has no part \"%s\" that can be keyed alone", leaf->name, word);
    }
    field->first_part = (uint32_t)(found - names);
    field->width = 1;
    return true;
}

static bool follow(TarnKeyedField *field, char *rest, TarnError *error) {
    const TarnField *step = NULL;
    while (!step || step->type == TARN_FIELD_STRUCT) {
        if (!rest || field->depth == TARN_MAX_FIELD_DEPTH) {
            return tarn_fail(error, "a group of fields has no keys; key the fields in it");
        }
        step = tarn_struct_lookup(step ? step->structure : &field->component->type, next_word(&rest), error);
        if (!step) {
            return false;
        }
        const char *item = step->list ? next_word(&rest) : "0";
        if (!item || !item[0] || item[strspn(item, "0123456789")] || strtoul(item, NULL, 10) >= MOST_ITEMS) {
            return tarn_fail(error, "%s is a list; key one of its first %d items, as %s.0", step->name, MOST_ITEMS,
                             step->name);
        }
        field->items[field->depth] = (uint32_t)strtoul(item, NULL, 10);
        field->steps[field->depth++] = step;
    }
    if (step->type == TARN_FIELD_QUAT) {
        field->kind = TARN_KEYED_ROTATION;
        field->width = 3;
    } else if (step->type >= TARN_FIELD_STRING) {
        field->kind = TARN_KEYED_CHOICE;
        field->width = 0;
    } else if (step->type != TARN_FIELD_BOOL) {
        field->kind = TARN_KEYED_NUMBERS;
        field->width = tarn_field_float_count(step) > 0 ? tarn_field_float_count(step) : 1;
    }
    return !rest || find_part(field, step, rest, error);
}

bool tarn_keyed_field_find(TarnKeyedField *field, const char *component, const char *path, TarnError *error) {
    *field = (TarnKeyedField){.kind = TARN_KEYED_SWITCH, .width = 1};
    if (!component[0]) {
        return tarn_text_equal(path, "enabled") ||
               tarn_fail(error, "\"%s\" needs a component; an entity's only field is \"enabled\"", path);
    }
    field->component = tarn_component_lookup(component, error);
    if (!field->component || tarn_text_equal(path, TARN_ENABLED_KEY)) {
        return field->component != NULL;
    }
    char *copy = tarn_text_copy(path);
    bool found = follow(field, copy, error);
    tarn_free(copy);
    return found;
}

// Of an enum or of flags. Returns false for a name that the field lacks.
static bool parse_options(const TarnField *leaf, const char *text, uint32_t *value) {
    bool is_enum = leaf->type == TARN_FIELD_ENUM;
    *value = 0;
    while (is_enum || *text) {
        size_t length = is_enum ? strlen(text) : strcspn(text, "|");
        uint32_t i = 0;
        while (leaf->options[i] &&
               (strlen(leaf->options[i]) != length || strncmp(leaf->options[i], text, length) != 0)) {
            i++;
        }
        if (!leaf->options[i] || is_enum) {
            *value = i;
            return leaf->options[i] != NULL;
        }
        *value |= 1u << i;
        text += length + (text[length] != '\0');
    }
    return true;
}

bool tarn_track_field(const TarnKeyedTrack *track, TarnKeyedField *field, TarnError *error) {
    const char *name = tarn_string_get(track->field);
    if (!tarn_keyed_field_find(field, tarn_string_get(track->component), name, error)) {
        return false;
    }
    if (track->keys.count > 0 && track->keys.items[0].value.count != field->width) {
        return tarn_fail(error, "a key of %s has %u numbers, not %u", name, field->width,
                         track->keys.items[0].value.count);
    }
    const TarnField *leaf = field->depth > 0 ? field->steps[field->depth - 1] : NULL;
    bool has_options = leaf && (leaf->type == TARN_FIELD_ENUM || leaf->type == TARN_FIELD_FLAGS);
    for (uint32_t i = 0, value; has_options && i < track->keys.count; i++) {
        TarnSuggestion nearest = {.typed = tarn_string_get(track->keys.items[i].text)};
        if (!parse_options(leaf, nearest.typed, &value)) {
            for (const char *const *option = leaf->options; *option; option++) {
                tarn_suggestion_offer(&nearest, *option);
            }
            return tarn_fail(error, "%s cannot be \"%s\"%s", name, nearest.typed, nearest.hint);
        }
    }
    return true;
}

// NULL if a list is too short, unless it `grows`.
static void *item_in(const TarnKeyedField *field, const void *component, bool grows) {
    void *at = (void *)component;
    for (uint32_t i = 0; at && i < field->depth; i++) {
        at = tarn_field_in(field->steps[i], at);
        if (field->steps[i]->list) {
            TarnAnyList *list = at;
            if (grows && list->count <= field->items[i]) {
                tarn_list_resize(field->steps[i], list, field->items[i] + 1);
            }
            at = field->items[i] < list->count ? list->items + field->items[i] * tarn_field_item_size(field->steps[i])
                                               : NULL;
        }
    }
    return at;
}

typedef union Item {
    bool boolean;
    int32_t int32;
    uint32_t uint32;
    int64_t int64;
    double real;
    float floats[4];
    TarnString string;
    TarnEntityRef entity;
    TarnAssetRef asset;
} Item;

static void read_text(const TarnField *leaf, const Item *item, const TarnWorld *world, TarnEntity root,
                      TarnString *result) {
    TarnBuffer text = {0};
    if (leaf->type == TARN_FIELD_STRING) {
        tarn_buffer_append_text(&text, tarn_string_get(item->string));
    } else if (leaf->type != TARN_FIELD_ENTITY) {
        for (uint32_t i = 0; leaf->options[i]; i++) {
            if (leaf->type == TARN_FIELD_ENUM ? item->uint32 == i : item->uint32 >> i & 1) {
                tarn_buffer_format(&text, "%s%s", text.size > 0 ? "|" : "", leaf->options[i]);
            }
        }
    } else if (!tarn_id_is_null(item->entity.id)) {
        tarn_buffer_append_text(&text, "./");
        if (!tarn_track_path(world, root, tarn_entity_by_id(world, item->entity.id), &text, NULL)) {
            tarn_buffer_resize(&text, 0);
            tarn_buffer_append_text(&text, tarn_id_text(item->entity.id).text);
        }
    }
    tarn_string_set(result, text.data);
    tarn_buffer_free(&text);
}

bool tarn_keyed_field_read(const TarnKeyedField *field, const TarnWorld *world, TarnEntity root, TarnEntity entity,
                           TarnKeyedValue *value) {
    *value = (TarnKeyedValue){0};
    if (!tarn_entity_is_alive(world, entity) ||
        (field->component && !tarn_component_has(world, entity, field->component))) {
        return false;
    }
    if (field->depth == 0) {
        value->numbers.x = field->component ? tarn_component_is_enabled(world, entity, field->component)
                                            : tarn_entity_is_enabled(world, entity);
        return true;
    }
    const TarnField *leaf = field->steps[field->depth - 1];
    const void *stored = item_in(field, tarn_component_get(world, entity, field->component), false);
    Item item;
    memset(&item, 0, sizeof item);
    if (stored) {
        memcpy(&item, stored, tarn_field_item_size(leaf));
    }
    if (leaf->type == TARN_FIELD_ASSET) {
        value->asset = item.asset;
    } else if (field->kind == TARN_KEYED_CHOICE) {
        read_text(leaf, &item, world, root, &value->text);
    } else if (tarn_field_float_count(leaf) > 0) {
        memcpy(&value->numbers, item.floats + field->first_part,
               sizeof(float) * (field->kind == TARN_KEYED_ROTATION ? 4 : field->width));
    } else {
        value->numbers.x = leaf->type == TARN_FIELD_BOOL     ? (float)item.boolean
                           : leaf->type == TARN_FIELD_INT32  ? (float)item.int32
                           : leaf->type == TARN_FIELD_UINT32 ? (float)item.uint32
                           : leaf->type == TARN_FIELD_INT64  ? (float)item.int64
                                                             : (float)item.real;
    }
    return true;
}

static double in_range(const TarnField *leaf, double number, double least, double most) {
    number = leaf->min < leaf->max ? fmin(fmax(number, leaf->min), leaf->max) : number;
    return fmin(fmax(number, least), most) + 0.0;
}

static void make_item(const TarnKeyedField *field, const TarnWorld *world, TarnEntity root, const TarnKeyedValue *value,
                      Item *item) {
    const TarnField *leaf = field->steps[field->depth - 1];
    const float numbers[] = {value->numbers.x, value->numbers.y, value->numbers.z, value->numbers.w};
    const char *text = tarn_string_get(value->text);
    switch (leaf->type) {
    case TARN_FIELD_BOOL:
        item->boolean = numbers[0] >= 0.5f;
        break;
    case TARN_FIELD_INT32:
        item->int32 = (int32_t)in_range(leaf, roundf(numbers[0]), INT32_MIN, INT32_MAX);
        break;
    case TARN_FIELD_UINT32:
        item->uint32 = (uint32_t)in_range(leaf, roundf(numbers[0]), 0, UINT32_MAX);
        break;
    case TARN_FIELD_INT64:
        item->int64 = (int64_t)in_range(leaf, roundf(numbers[0]), -9e18, 9e18);
        break;
    case TARN_FIELD_DOUBLE:
        item->real = in_range(leaf, numbers[0], -FLT_MAX, FLT_MAX);
        break;
    case TARN_FIELD_STRING:
        item->string = value->text;
        break;
    case TARN_FIELD_ENUM:
    case TARN_FIELD_FLAGS: {
        uint32_t parsed;
        item->uint32 = parse_options(leaf, text, &parsed) ? parsed : item->uint32;
        break;
    }
    case TARN_FIELD_ENTITY:
        if (tarn_text_starts_with(text, "./")) {
            item->entity.id = tarn_entity_id(world, tarn_track_entity(world, root, text + 2));
        } else if (!tarn_id_parse(text, &item->entity.id)) {
            item->entity.id = (TarnId){0};
        }
        break;
    case TARN_FIELD_ASSET:
        item->asset = value->asset;
        tarn_assets_resolve(tarn_world_assets(world), &item->asset);
        break;
    default:
        for (uint32_t i = 0; i < (field->kind == TARN_KEYED_ROTATION ? 4 : field->width); i++) {
            item->floats[field->first_part + i] = (float)in_range(leaf, numbers[i], -FLT_MAX, FLT_MAX);
        }
    }
}

void tarn_keyed_field_write(const TarnKeyedField *field, TarnWorld *world, TarnEntity root, TarnEntity entity,
                            const TarnKeyedValue *value) {
    bool on = value->numbers.x >= 0.5f;
    if (!field->component) {
        if (tarn_entity_is_alive(world, entity) && tarn_entity_is_enabled(world, entity) != on) {
            tarn_entity_set_enabled(world, entity, on);
        }
        return;
    }
    if (!tarn_component_has(world, entity, field->component)) {
        return;
    }
    if (field->depth == 0) {
        if (tarn_component_is_enabled(world, entity, field->component) != on) {
            tarn_component_set_enabled(world, entity, field->component, on);
        }
        return;
    }
    TarnField leaf = *field->steps[field->depth - 1];
    leaf.list = false;
    const void *old = item_in(field, tarn_component_get(world, entity, field->component), false);
    Item item;
    memset(&item, 0, sizeof item);
    if (old) {
        memcpy(&item, old, tarn_field_item_size(&leaf));
    }
    make_item(field, world, root, value, &item);
    if (!old || !tarn_field_equal(&leaf, old, &item)) {
        tarn_field_assign(&leaf, item_in(field, tarn_component_write(world, entity, field->component), true), &item);
    }
}

TarnKeyedValue tarn_track_value(const TarnKeyedTrack *track, TarnKeyedKind kind, float time) {
    if (kind == TARN_KEYED_CHOICE || kind == TARN_KEYED_SWITCH) {
        const TarnKey *key = &track->keys.items[tarn_track_key_at(track, time)];
        return (TarnKeyedValue){{.x = key->value.count > 0 ? key->value.items[0] : 0}, key->text, key->asset};
    }
    float numbers[4] = {0};
    tarn_track_sample(track, time, numbers);
    if (kind == TARN_KEYED_ROTATION) {
        TarnQuat rotation =
            tarn_quat_from_euler(tarn_vec3(tarn_radians(fmodf(numbers[0], 720)), tarn_radians(fmodf(numbers[1], 720)),
                                           tarn_radians(fmodf(numbers[2], 720))));
        memcpy(numbers, &rotation, sizeof rotation);
    }
    return (TarnKeyedValue){.numbers = {numbers[0], numbers[1], numbers[2], numbers[3]}};
}

TarnEntity tarn_child_named(const TarnWorld *world, TarnEntity parent, const char *name, size_t length) {
    if (tarn_entity_is_null(parent)) {
        return parent;
    }
    TARN_EACH_CHILD(child, world, parent) {
        const char *own = tarn_entity_name(world, child);
        if (strncmp(own, name, length) == 0 && !own[length]) {
            return child;
        }
    }
    return TARN_NO_ENTITY;
}

TarnEntity tarn_track_entity(const TarnWorld *world, TarnEntity root, const char *path) {
    while (*path) {
        size_t length = strcspn(path, "/");
        root = tarn_child_named(world, root, path, length);
        path += length + (path[length] != '\0');
    }
    return root;
}

bool tarn_track_path(const TarnWorld *world, TarnEntity root, TarnEntity entity, TarnBuffer *path, TarnError *error) {
    if (tarn_entity_is_null(entity) || !tarn_entity_is_within(world, entity, root)) {
        return tarn_fail(error, "\"%s\" is not below \"%s\"", tarn_entity_name(world, entity),
                         tarn_entity_name(world, root));
    }
    TARN_ARRAY(const char *) names = {0};
    for (TarnEntity at = entity; !tarn_entity_equal(at, root); at = tarn_entity_parent(world, at)) {
        tarn_array_push(&names, tarn_entity_name(world, at));
    }
    size_t start = path->size;
    for (uint32_t i = names.count; i-- > 0;) {
        tarn_buffer_format(path, "%s%s", names.items[i], i > 0 ? "/" : "");
    }
    tarn_array_free(&names);
    return tarn_entity_equal(tarn_track_entity(world, root, tarn_buffer_text(path) + start), entity) ||
           tarn_fail(error,
                     "a clip finds entities by name, so each on the way to \"%s\" needs one that has no / and that "
                     "no sibling has",
                     tarn_entity_name(world, entity));
}
