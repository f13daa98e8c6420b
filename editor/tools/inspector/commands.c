// Commands for edits to many entities that component.set and entity.rename cannot make in one call.
#include "command/command.h"
#include "command/history.h"
#include "scene/edit.h"

static bool set_each(TarnCall *call) {
    const TarnComponent *component = tarn_call_component(call, "type");
    const TarnJson *fields = tarn_call_json(call, "fields");
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_json(call, "entities") ? tarn_call_entities(call, "entities", &count)
                                                                  : tarn_editor_selection(call->editor, &count);
    bool is_list = fields->kind == TARN_JSON_ARRAY;
    if (is_list && fields->count != count) {
        return tarn_call_reject(call, "fields: expected %u objects, one for each distinct entity, not %u", count,
                                fields->count);
    }
    const TarnJson *first = is_list ? tarn_json_at(fields, 0) : fields;
    const char *field = first && tarn_json_count(first) == 1 ? first->items[0].key : NULL;
    tarn_transaction_rename(call->editor, tarn_arena_format(&call->arena, "Set %s%s%s", component->type.name,
                                                            field ? "." : "", field ? field : ""));
    for (uint32_t i = 0; i < count; i++) {
        if (!tarn_component_has(call->world, entities[i], component)) {
            return tarn_fail(call->error, "\"%s\" has no %s; component.add gives it one",
                             tarn_entity_name(call->world, entities[i]), component->type.name);
        }
        if (!tarn_entity_set_fields(call->world, entities[i], component, is_list ? &fields->items[i] : fields,
                                    call->error)) {
            tarn_fail_within(call->error, "\"%s\"", tarn_entity_name(call->world, entities[i]));
            return tarn_call_reject(call, NULL);
        }
    }
    return true;
}

TARN_COMMAND(set_each, .name = "component.set_each", .title = "Set Component", .flags = TARN_COMMAND_UNDOABLE,
             .help = "As component.set, for the selection, or with other values for each entity.",
             .parameters = {
                 TARN_PARAMETER("entities", ENTITIES, "By default, the selection."),
                 TARN_REQUIRED("type", COMPONENT, "The component's name, such as Transform."),
                 TARN_REQUIRED("fields", ANY,
                               "An object of fields, or a list with one for each entity, in the same order.")});

static bool rename_all(TarnCall *call) {
    const char *name = tarn_call_string(call, "name", "");
    if (!name[0]) {
        return tarn_call_reject(call, "name: an entity's name cannot be empty");
    }
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    tarn_transaction_rename(call->editor, tarn_arena_format(&call->arena, "Rename %u Entities", count));
    for (uint32_t i = 0; i < count; i++) {
        tarn_entity_set_name(call->world, entities[i], name);
    }
    return true;
}

TARN_COMMAND(rename_all, .name = "entity.rename_all", .title = "Rename", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Gives several entities the same name.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which."),
                            TARN_REQUIRED("name", STRING, "The new name.")});
