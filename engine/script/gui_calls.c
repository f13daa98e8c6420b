#include "script/gui_calls.h"

#include "core/text.h"
#include "game_ui/calls.h"

#include <tarn/hierarchy.h>

const TarnScript *tarn_entity_next_script(const TarnWorld *world, TarnEntity entity, uint32_t *position) {
    while (*position < tarn_script_count()) {
        const TarnScript *script = tarn_script_at((*position)++);
        if (script->role == TARN_SCRIPT_COMPONENT && tarn_component_get(world, entity, script->component)) {
            return script;
        }
    }
    return NULL;
}

// `suggestion` may be NULL.
static bool has_function(const TarnScript *script, const char *name, TarnSuggestion *suggestion) {
    for (const char *const *function = script->functions; function && *function; function++) {
        if (tarn_text_equal(*function, name)) {
            return true;
        }
        if (suggestion) {
            tarn_suggestion_offer(suggestion, *function);
        }
    }
    return false;
}

bool tarn_any_script_has_function(const char *name) {
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        if (has_function(tarn_script_at(i), name, NULL)) {
            return true;
        }
    }
    return false;
}

static TarnEntity search(const TarnWorld *world, TarnEntity control, const TarnGuiCall *call,
                         TarnSuggestion *suggestion) {
    bool climbs = tarn_id_is_null(call->target.id);
    TarnEntity entity = climbs ? control : tarn_entity_by_id(world, call->target.id);
    while (tarn_entity_is_alive(world, entity)) {
        uint32_t position = 0;
        for (const TarnScript *script; (script = tarn_entity_next_script(world, entity, &position));) {
            if (has_function(script, tarn_string_get(call->function), suggestion)) {
                return entity;
            }
        }
        entity = climbs ? tarn_entity_parent(world, entity) : TARN_NO_ENTITY;
    }
    return TARN_NO_ENTITY;
}

TarnEntity tarn_gui_call_receiver(const TarnWorld *world, TarnEntity control, const TarnGuiCall *call) {
    return search(world, control, call, NULL);
}

bool tarn_gui_call_check(const TarnWorld *world, TarnEntity control, const TarnGuiCall *call, TarnError *error) {
    const char *name = tarn_string_get(call->function);
    TarnEntity target = tarn_entity_by_id(world, call->target.id);
    if (!name[0]) {
        return tarn_fail(error, "no function is chosen");
    }
    if (!tarn_id_is_null(call->target.id) && tarn_entity_is_null(target)) {
        return tarn_fail(error, "the target of %.80s is not in the scene", name);
    }
    TarnSuggestion suggestion = {.typed = name};
    if (tarn_gui_function_find(name) || !tarn_entity_is_null(search(world, control, call, &suggestion))) {
        return true;
    }
    for (uint32_t i = 0; tarn_gui_function_at(i); i++) {
        tarn_suggestion_offer(&suggestion, tarn_gui_function_at(i)->name);
    }
    if (tarn_entity_is_null(target)) {
        return tarn_fail(error, "no script on it or above it has a function \"%.80s\"%s", name, suggestion.hint);
    }
    return tarn_fail(error, "no script on \"%s\" has a function \"%.80s\"%s", tarn_entity_name(world, target), name,
                     suggestion.hint);
}
