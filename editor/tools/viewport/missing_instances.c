// A placed model or prefab whose file has gone has no parts to draw, so a box stands in for it.
#include "ecs/scene_entity.h"
#include "scene/prefab.h"

#include <tarn/debug_draw.h>
#include <tarn/query.h>
#include <tarn/render.h>
#include <tarn/system.h>

static void draw_missing_instances(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    const TarnColor magenta = {1, 0, 1, 1};
    TarnQuery *query = tarn_query_create(
        world, &(TarnQueryDescription){.terms = {TARN_READ(TarnPrefabInstance), TARN_READ(TarnWorldTransform)}});
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        const TarnPrefabInstance *instances = tarn_column(&rows, TarnPrefabInstance);
        const TarnWorldTransform *placed = tarn_column(&rows, TarnWorldTransform);
        for (uint32_t row = 0; row < rows.count; row++) {
            if (instances[row].missing && tarn_entity_is_active(world, rows.entities[row])) {
                TarnAabb box = {{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}};
                tarn_debug_aabb(world, tarn_aabb_transform(box, &placed[row].matrix), magenta, TARN_DEBUG_DEPTH_TESTED);
            }
        }
    }
    tarn_query_destroy(query);
}

TARN_SYSTEM(missing_instances, .phase = TARN_PHASE_RENDER_PREPARE, .run = draw_missing_instances);
