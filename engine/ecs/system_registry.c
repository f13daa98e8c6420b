#include "ecs/system_registry.h"

#include "core/memory.h"
#include "ecs/module.h"
#include "ecs/registrar.h"

#include <string.h>

typedef TARN_ARRAY(const TarnSystem *) Systems;

// By phase, then by name.
static Systems registered;
static Systems ordered;
static uint64_t revision = 1;
static uint64_t ordered_revision;

const char *tarn_phase_name(TarnPhase phase) {
    static const char *const names[TARN_PHASE_END] = {
        "update",
        "startup",
        "load",
        "pre_update",
        "update",
        "validate",
        "post_update",
        "pre_fixed",
        "fixed",
        "physics",
        "post_fixed",
        "pose",
        "late_update",
        "transform",
        "effects",
        "render_prepare",
        "render_shadows",
        "render_depth",
        "render_occlusion",
        "render_lit",
        "render_sky",
        "render_transparent",
        "render_post",
        "render_debug",
        "render_ui",
    };
    return phase < TARN_PHASE_END ? names[phase] : "unknown";
}

static bool precedes(const TarnSystem *first, const TarnSystem *second) {
    for (size_t i = 0; i < TARN_COUNT(first->before) && tarn_system_phase(first) == tarn_system_phase(second); i++) {
        if (tarn_text_equal(first->before[i], second->name) || tarn_text_equal(second->after[i], first->name)) {
            return true;
        }
    }
    return false;
}

// Looks for a chain of constraints from `from` back to `goal`, and writes it out backwards as it returns.
static bool leads_to(const TarnSystem *from, const TarnSystem *goal, bool *visited, TarnBuffer *chain) {
    bool found = precedes(from, goal);
    for (uint32_t i = 0; i < registered.count && !found; i++) {
        if (!visited[i] && precedes(from, registered.items[i])) {
            visited[i] = true;
            found = leads_to(registered.items[i], goal, visited, chain);
        }
    }
    if (found) {
        tarn_buffer_format(chain, ", which runs after %s", from->name);
    }
    return found;
}

static bool check_for_cycle(const TarnSystem *system, TarnError *error) {
    bool *visited = TARN_NEW_ARRAY(bool, registered.count);
    TarnBuffer chain = {0};
    bool has_cycle = leads_to(system, system, visited, &chain);
    if (has_cycle) {
        tarn_fail(error, "the order of systems has a cycle: %s%s", system->name, chain.data);
    }
    tarn_buffer_free(&chain);
    tarn_free(visited);
    return !has_cycle;
}

bool tarn_system_register(const TarnSystem *system, TarnError *error) {
    if (tarn_registrar()) {
        tarn_array_push(&tarn_registrar()->systems, system);
        return true;
    }
    if (!system->name) {
        return tarn_fail(error, "a system needs a name");
    }
    if (!system->run == !system->each) {
        return tarn_fail(error, "the system %s needs either `run` or `each`", system->name);
    }
    if (system->phase >= TARN_PHASE_END) {
        return tarn_fail(error, "the system %s has no valid phase", system->name);
    }
    uint32_t position = 0;
    for (uint32_t i = 0; i < registered.count; i++) {
        const TarnSystem *other = registered.items[i];
        int order = strcmp(other->name, system->name);
        if (order == 0) {
            return tarn_fail(error, "two systems are named %s", system->name);
        }
        position += tarn_system_phase(other) == tarn_system_phase(system)
                        ? order < 0
                        : tarn_system_phase(other) < tarn_system_phase(system);
    }
    if (!check_for_cycle(system, error)) {
        return false;
    }
    tarn_array_insert(&registered, position, system);
    revision++;
    return true;
}

void tarn_system_register_at_load(const TarnSystem *system) {
    TarnError error;
    if (!tarn_system_register(system, &error)) {
        tarn_panic("%s", error.message);
    }
}

void tarn_system_unregister(const TarnSystem *system) {
    for (uint32_t i = 0; i < registered.count; i++) {
        if (registered.items[i] == system) {
            tarn_array_remove(&registered, i);
            revision++;
            return;
        }
    }
}

uint64_t tarn_systems_revision(void) {
    return revision;
}

static void place_after_predecessors(uint32_t index, bool *placed) {
    placed[index] = true;
    for (uint32_t i = 0; i < registered.count; i++) {
        if (!placed[i] && precedes(registered.items[i], registered.items[index])) {
            place_after_predecessors(i, placed);
        }
    }
    tarn_array_push(&ordered, registered.items[index]);
}

const TarnSystem *const *tarn_systems_in_order(uint32_t *count) {
    if (ordered_revision != revision) {
        bool *placed = TARN_NEW_ARRAY(bool, registered.count);
        ordered.count = 0;
        for (uint32_t i = 0; i < registered.count; i++) {
            if (!placed[i]) {
                place_after_predecessors(i, placed);
            }
        }
        tarn_free(placed);
        ordered_revision = revision;
    }
    *count = ordered.count;
    return ordered.items;
}

void tarn_log_registry(void) {
    for (uint32_t i = 0; i < tarn_component_count(); i++) {
        const TarnStruct *type = &tarn_component_at(i)->type;
        tarn_log(TARN_LOG_DEBUG, "component %s (%u bytes)", type->name, type->size);
    }
    uint32_t count = 0;
    const TarnSystem *const *systems = tarn_systems_in_order(&count);
    for (uint32_t i = 0; i < count; i++) {
        tarn_log(TARN_LOG_DEBUG, "system %s (%s)", systems[i]->name, tarn_phase_name(systems[i]->phase));
    }
}
