#include "tools/entity_look.h"

#include "ecs/scene_entity.h"
#include "ecs/value.h"
#include "scene/prefab.h"

#include <tarn/game_ui.h>
#include <tarn/render.h>

TarnIcon tarn_component_icon(const TarnComponent *component) {
    TarnIcon icon = tarn_icon_named(component->icon);
    return icon == TARN_ICON_NONE ? TARN_ICON_COMPONENT : icon;
}

// What is seen says more about an entity than how it behaves.
static int telling_rank(const TarnComponent *component) {
    static const char *const categories[] = {"Physics", "Rendering", "Lights"};
    for (int i = 0; i < (int)TARN_COUNT(categories); i++) {
        if (tarn_text_equal(component->category, categories[i])) {
            return i + 1;
        }
    }
    return 0;
}

static TarnIcon element_icon(const TarnWorld *world, TarnEntity entity) {
    const TarnComponent *const kinds[] = {
        TARN_ID(TarnGuiCanvas),    TARN_ID(TarnGuiButton),      TARN_ID(TarnGuiToggle), TARN_ID(TarnGuiSlider),
        TARN_ID(TarnGuiTextInput), TARN_ID(TarnGuiProgressBar), TARN_ID(TarnGuiText),   TARN_ID(TarnGuiImage),
        TARN_ID(TarnGuiPanel),     TARN_ID(TarnGuiLayout)};
    for (size_t i = 0; i < TARN_COUNT(kinds); i++) {
        if (tarn_component_get(world, entity, kinds[i])) {
            return tarn_component_icon(kinds[i]);
        }
    }
    return TARN_ICON_ENTITY;
}

static TarnIcon shape_icon(const TarnPrimitive *primitive) {
    const TarnField *shape = tarn_struct_field(&TARN_ID(TarnPrimitive)->type, "shape");
    for (uint32_t i = 0; shape->options[i]; i++) {
        if (i == (uint32_t)primitive->shape && tarn_icon_named(shape->options[i]) != TARN_ICON_NONE) {
            return tarn_icon_named(shape->options[i]);
        }
    }
    return TARN_ICON_BOX;
}

TarnIcon tarn_entity_icon(const TarnWorld *world, TarnEntity entity) {
    const TarnPrefabInstance *instance = tarn_get(world, entity, TarnPrefabInstance);
    if (instance) {
        bool is_model = tarn_text_equal(tarn_assets_type_of(tarn_world_assets(world), instance->asset), "model");
        return instance->missing ? TARN_ICON_WARNING : (is_model ? TARN_ICON_MODEL : TARN_ICON_PREFAB);
    }
    const TarnComponent *components[TARN_MAX_COMPONENTS];
    uint32_t count = tarn_entity_components(world, entity, components, TARN_MAX_COMPONENTS);
    const TarnComponent *best = NULL;
    int best_rank = 0;
    for (uint32_t i = 0; i < count && i < TARN_MAX_COMPONENTS; i++) {
        int rank = tarn_component_is_public(components[i]) ? telling_rank(components[i]) : 0;
        if (rank > best_rank) {
            best = components[i];
            best_rank = rank;
        }
    }
    if (best == TARN_ID(TarnPrimitive)) {
        return shape_icon(tarn_get(world, entity, TarnPrimitive));
    }
    return best ? tarn_component_icon(best) : element_icon(world, entity);
}

TarnRgba tarn_icon_tint(TarnIcon icon) {
    if (icon >= TARN_ICON_DIRECTIONAL_LIGHT && icon <= TARN_ICON_SKY_LIGHT) {
        return 0xF0CE7AFF;
    }
    if (icon >= TARN_ICON_BOX && icon <= TARN_ICON_MESH) {
        return 0xF09C8CFF;
    }
    if (icon == TARN_ICON_PHYSICS || icon == TARN_ICON_COLLIDER) {
        return 0x8FD6A0FF;
    }
    return icon == TARN_ICON_CAMERA ? 0xC3A6F5FF : 0;
}

TarnEntity tarn_entity_instance(const TarnWorld *world, TarnEntity entity) {
    if (tarn_has(world, entity, TarnPrefabInstance)) {
        return entity;
    }
    const TarnPrefabMember *member = tarn_get(world, entity, TarnPrefabMember);
    return member ? tarn_entity_by_id(world, member->instance.id) : TARN_NO_ENTITY;
}

void tarn_select_entity(TarnEditor *editor, TarnId id) {
    TarnRequest request = tarn_request_begin(editor, "selection.set");
    tarn_json_begin_array(&request.parameters, "entities");
    tarn_json_write_id(&request.parameters, NULL, id);
    tarn_json_end_array(&request.parameters);
    tarn_shell_send(&request, NULL);
}
