#include "tools/inspector/survey.h"

#include "ecs/module.h"
#include "scene/entity_json.h"
#include "tools/fields/fields.h"

#include <string.h>

#define SLICE 1024

void tarn_survey_free(TarnSurvey *survey) {
    for (uint32_t i = 0; i < survey->shared.count; i++) {
        tarn_array_free(&survey->shared.items[i].witnesses);
        tarn_map_free(&survey->shared.items[i].differences);
    }
    tarn_array_free(&survey->shared);
    tarn_array_free(&survey->overrides);
    tarn_json_free(&survey->unknown);
    *survey = (TarnSurvey){0};
}

static void share(TarnSurvey *survey, const TarnWorld *world, const TarnEntity *selection,
                  const TarnComponent *component) {
    TarnSharedComponent shared = {.component = component, .all_enabled = true};
    for (uint32_t i = 0; i < survey->count; i++) {
        if (!tarn_component_has(world, selection[i], component)) {
            survey->has_unshared = true;
            return;
        }
        shared.all_enabled = shared.all_enabled && tarn_component_is_enabled(world, selection[i], component);
    }
    uint32_t position = component == TARN_ID(TarnTransform) ? 0 : survey->shared.count;
    tarn_array_insert(&survey->shared, position, shared);
}

static uint32_t public_components(const TarnWorld *world, TarnEntity entity, const TarnComponent **components) {
    uint32_t count = tarn_entity_components(world, entity, components, TARN_MAX_COMPONENTS);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && i < TARN_MAX_COMPONENTS; i++) {
        if (tarn_component_is_public(components[i])) {
            components[kept++] = components[i];
        }
    }
    return kept;
}

static void survey_structure(TarnSurvey *survey, const TarnWorld *world, const TarnEntity *selection) {
    const TarnComponent *components[TARN_MAX_COMPONENTS];
    uint32_t count = public_components(world, survey->active, components);
    for (uint32_t i = 0; i < count; i++) {
        share(survey, world, selection, components[i]);
    }
    const char *name = tarn_entity_name(world, survey->active);
    bool enabled = tarn_entity_is_enabled(world, survey->active);
    for (uint32_t i = 0; i < survey->count; i++) {
        survey->names_differ = survey->names_differ || strcmp(name, tarn_entity_name(world, selection[i])) != 0;
        survey->enabled_differs = survey->enabled_differs || enabled != tarn_entity_is_enabled(world, selection[i]);
        survey->has_unshared = survey->has_unshared || public_components(world, selection[i], components) != count;
    }
}

static void sweep(TarnSharedComponent *shared, const TarnWorld *world, TarnEntity active, const TarnEntity *entities,
                  uint32_t count) {
    const void *value = tarn_component_get(world, active, shared->component);
    for (uint32_t i = 0; i < count && value; i++) {
        const void *other = tarn_component_get(world, entities[i], shared->component);
        if (tarn_fields_note_differences(&shared->differences, &shared->component->type, value, other)) {
            tarn_array_push(&shared->witnesses, entities[i]);
        }
    }
}

static void end_sweep(TarnSharedComponent *shared) {
    TarnWitnesses *witnesses = &shared->witnesses;
    witnesses->count -= shared->settled;
    if (witnesses->count > 0) {
        memmove(witnesses->items, witnesses->items + shared->settled, witnesses->count * sizeof(TarnEntity));
    }
    shared->settled = witnesses->count;
    tarn_map_clear(&shared->differences);
}

static void survey_single(TarnSurvey *survey, TarnWorld *world) {
    tarn_json_free(&survey->unknown);
    if (!tarn_entity_unknown_data(world, survey->active, &survey->unknown)) {
        survey->unknown = (TarnJsonDocument){0};
    }
    survey->in_instance = tarn_prefab_locate(world, survey->active, &(TarnPrefabPlace){0}, NULL);
    survey->overrides.count = 0;
    tarn_prefab_list_overrides(world, survey->active, false, &survey->overrides);
}

bool tarn_survey_update(TarnSurvey *survey, TarnEditor *editor) {
    TarnWorld *world = tarn_editor_world(editor);
    uint32_t count = 0;
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    TarnId key = tarn_hash_pair((TarnId){tarn_editor_world_serial(editor), tarn_world_structure_revision(world)},
                                tarn_number_key(tarn_editor_selection_revision(editor)));
    bool is_new = !tarn_id_equal(key, survey->structure_key);
    if (is_new) {
        tarn_survey_free(survey);
        *survey = (TarnSurvey){
            .active = count > 0 ? selection[count - 1] : TARN_NO_ENTITY, .count = count, .structure_key = key};
        if (count > 0) {
            survey_structure(survey, world, selection);
        }
    }
    if (is_new || (survey->swept == count && survey->swept_revision != tarn_world_revision(world))) {
        survey->swept = 0;
        survey->swept_revision = tarn_world_revision(world);
        if (count == 1) {
            survey_single(survey, world);
        }
    }
    uint32_t slice = is_new || count - survey->swept < SLICE ? count - survey->swept : SLICE;
    for (uint32_t i = 0; i < survey->shared.count && slice > 0; i++) {
        sweep(&survey->shared.items[i], world, survey->active, selection + survey->swept, slice);
        if (survey->swept + slice == count) {
            end_sweep(&survey->shared.items[i]);
        }
    }
    survey->swept += slice;
    return survey->swept == count && survey->swept_revision == tarn_world_revision(world);
}
