#include "scene/play.h"

#include "ecs/value.h"
#include "scene/entity_json.h"
#include "scene/scene_local.h"

TarnWorld *tarn_scene_begin_play(TarnWorld *edited, uint64_t seed) {
    TarnWorld *world =
        tarn_world_create(&(TarnWorldDescription){.assets = tarn_world_assets(edited), .playing = true, .seed = seed});
    tarn_world_reserve(world, tarn_world_scene_entity_count(edited));
    TarnEntity *copies = TARN_NEW_ARRAY(TarnEntity, tarn_world_index_limit(edited));
    TARN_EACH_IN_SCENE(entity, edited) {
        TarnPart parts[TARN_MAX_COMPONENTS];
        uint32_t all = tarn_entity_parts(edited, entity, parts);
        uint32_t count = 0;
        for (uint32_t i = 0; i < all; i++) {
            if (!tarn_component_is_bookkeeping(parts[i].component)) {
                parts[count++] = parts[i];
            }
        }
        TarnEntityPlan plan = {
            .id = tarn_entity_id(edited, entity),
            .name = tarn_entity_name(edited, entity),
            .parent = copies[tarn_entity_parent(edited, entity).index],
            .disabled = !tarn_entity_is_enabled(edited, entity),
            .parts = parts,
            .part_count = count,
        };
        copies[entity.index] = tarn_scene_create(world, &plan);
        for (uint32_t i = 0; i < count; i++) {
            tarn_struct_canonicalize(&parts[i].component->type,
                                     tarn_component_write(world, copies[entity.index], parts[i].component));
        }
    }
    tarn_free(copies);
    tarn_world_update_transforms(world);
    return world;
}
