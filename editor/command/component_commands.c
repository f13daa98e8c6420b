#include "command/command.h"
#include "command/history.h"
#include "ecs/value.h"
#include "scene/edit.h"
#include "scene/entity_json.h"

#define ENTITIES_PARAMETER TARN_REQUIRED("entities", ENTITIES, "Which.")
#define TYPE_PARAMETER TARN_REQUIRED("type", COMPONENT, "The component's name, such as Transform.")

static void name_step(TarnCall *call, const char *verb, const char *type, const char *field) {
    tarn_transaction_rename(
        call->editor, tarn_arena_format(&call->arena, "%s %s%s%s", verb, type, field ? "." : "", field ? field : ""));
}

static bool all_have_it(TarnCall *call) {
    const TarnComponent *component = tarn_call_component(call, "type");
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!tarn_component_has(call->world, entities[i], component)) {
            return tarn_fail(call->error, "\"%s\" has no %s; component.add gives it one",
                             tarn_entity_name(call->world, entities[i]), component->type.name);
        }
    }
    return true;
}

static bool set_fields(TarnCall *call) {
    const TarnComponent *component = tarn_call_component(call, "type");
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    for (uint32_t i = 0; i < count; i++) {
        // Else the file would get the component twice: once as a value, and once as what was kept of it.
        if (!tarn_component_has(call->world, entities[i], component)) {
            tarn_entity_forget_unknown(call->world, entities[i], component->type.name, NULL);
        }
        if (!tarn_entity_set_fields(call->world, entities[i], component, tarn_call_json(call, "fields"), call->error)) {
            return tarn_call_reject(call, NULL);
        }
    }
    return true;
}

static bool add_component(TarnCall *call) {
    name_step(call, "Add", tarn_call_component(call, "type")->type.name, NULL);
    return set_fields(call);
}

TARN_COMMAND(add_component, .name = "component.add", .title = "Add Component", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Gives the component to those of the entities that lack it, and sets fields on all of them.",
             .parameters = {ENTITIES_PARAMETER, TYPE_PARAMETER,
                            TARN_PARAMETER("fields", OBJECT, "Any of its fields.")});

static bool set_component(TarnCall *call) {
    const TarnJson *fields = tarn_call_json(call, "fields");
    name_step(call, "Set", tarn_call_component(call, "type")->type.name,
              fields->count == 1 ? fields->items[0].key : NULL);
    return all_have_it(call) && set_fields(call);
}

TARN_COMMAND(set_component, .name = "component.set", .title = "Set Component", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Sets some fields and leaves the others. A vector also takes some of its parts, as {\"y\": 2}; a "
                     "list is replaced whole.",
             .parameters = {ENTITIES_PARAMETER, TYPE_PARAMETER, TARN_REQUIRED("fields", OBJECT, "Any of its fields.")});

static bool remove_component(TarnCall *call) {
    const char *name = tarn_call_string(call, "type", "");
    const TarnComponent *component = tarn_component_lookup(name, call->error);
    if (component == TARN_ID(TarnTransform)) {
        return tarn_fail(call->error, "every entity of a scene has a Transform, so it cannot be removed");
    }
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    bool any_had_it = false;
    for (uint32_t i = 0; i < count; i++) {
        any_had_it |= tarn_entity_forget_unknown(call->world, entities[i], name, NULL);
        if (component) {
            tarn_component_remove(call->world, entities[i], component);
        }
    }
    name_step(call, "Remove", name, NULL);
    return component || any_had_it || tarn_call_reject(call, NULL);
}

TARN_COMMAND(remove_component, .name = "component.remove", .title = "Remove Component", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Takes the component from those of the entities that have it.",
             .parameters = {ENTITIES_PARAMETER,
                            TARN_REQUIRED("type", STRING, "The component's name, or that of a missing one.")});

static bool reset_component(TarnCall *call) {
    const TarnComponent *component = tarn_call_component(call, "type");
    const TarnStruct *type = &component->type;
    const char *name = tarn_call_string(call, "field", NULL);
    const TarnField *field = name ? tarn_struct_lookup(type, name, call->error) : NULL;
    if (name && !field) {
        return tarn_call_reject(call, NULL);
    }
    if (!all_have_it(call)) {
        return false;
    }
    name_step(call, "Reset", type->name, name);
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    for (uint32_t i = 0; i < count; i++) {
        void *value = tarn_struct_new(type, field ? tarn_component_get(call->world, entities[i], component) : NULL);
        if (field) {
            tarn_field_assign(field, tarn_field_in(field, value), tarn_field_default(type, field));
        }
        tarn_component_set(call->world, entities[i], component, value);
        tarn_struct_delete(type, value);
    }
    return true;
}

TARN_COMMAND(reset_component, .name = "component.reset", .title = "Reset Component", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Sets one field, or all, to the default.",
             .parameters = {ENTITIES_PARAMETER, TYPE_PARAMETER, TARN_PARAMETER("field", STRING, "Only this one.")});

static bool enable_component(TarnCall *call) {
    const TarnComponent *component = tarn_call_component(call, "type");
    bool enabled = tarn_call_bool(call, "enabled", true);
    if (component == TARN_ID(TarnTransform) && !enabled) {
        return tarn_fail(call->error, "a Transform cannot be disabled; entity.set_enabled disables the whole entity");
    }
    if (!all_have_it(call)) {
        return false;
    }
    name_step(call, enabled ? "Enable" : "Disable", component->type.name, NULL);
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    for (uint32_t i = 0; i < count; i++) {
        tarn_component_set_enabled(call->world, entities[i], component, enabled);
    }
    return true;
}

TARN_COMMAND(enable_component, .name = "component.set_enabled", .title = "Enable Component",
             .flags = TARN_COMMAND_UNDOABLE, .help = "A disabled component keeps its values and has no effect.",
             .parameters = {ENTITIES_PARAMETER, TYPE_PARAMETER,
                            TARN_REQUIRED("enabled", BOOL, "False switches it off.")});
