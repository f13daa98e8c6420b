// Counts what culling let through, from its results on the device.
#include "render/stage/stage.h"

static void count_commands(TarnStage *stage, const SDL_GPUIndexedIndirectDrawCommand *commands) {
    for (uint32_t i = 0; i < stage->groups.count; i++) {
        const TarnGroup *group = &stage->groups.items[i];
        bool triangles = tarn_batch_submesh(&group->key)->topology == TARN_TOPOLOGY_TRIANGLES;
        for (uint32_t at = group->first_command; at < group->first_command + group->command_count; at++) {
            stage->stats.instances += commands[at].num_instances;
            stage->stats.triangles +=
                triangles ? (uint64_t)commands[at].num_instances * (commands[at].num_indices / 3) : 0;
        }
    }
}

static void count_small(TarnStage *stage, const TarnCullList *list) {
    uint32_t *levels = TARN_NEW_ARRAY(uint32_t, stage->slots.count);
    bool read = tarn_gpu_download(list->small_levels.handle, levels, stage->slots.count * sizeof *levels, NULL);
    for (uint32_t slot = 0; read && slot < stage->slots.count; slot++) {
        if (levels[slot] > 0) {
            const TarnBatchKey *key = &stage->batches.items[stage->instances.items[slot].batch].key;
            stage->stats.instances++;
            stage->stats.triangles += tarn_batch_submesh(key)->lods[levels[slot] - 1].index_count / 3;
        }
    }
    tarn_free(levels);
}

TarnRenderStats tarn_render_stats(TarnWorld *world) {
    TarnStage *stage = tarn_stage_find(world);
    if (!stage) {
        return (TarnRenderStats){0};
    }
    if (!stage->stats_counted && stage->command_count > 0) {
        SDL_GPUIndexedIndirectDrawCommand *commands =
            TARN_ARENA_NEW(&stage->scratch, SDL_GPUIndexedIndirectDrawCommand, stage->command_count);
        for (uint32_t i = 0; i < stage->camera_count; i++) {
            if (tarn_gpu_download(stage->camera_lists.items[i].commands.handle, commands,
                                  stage->command_count * sizeof *commands, NULL)) {
                count_commands(stage, commands);
            }
            if (stage->camera_lists.items[i].small != TARN_SMALL_NONE) {
                count_small(stage, &stage->camera_lists.items[i]);
            }
        }
    }
    stage->stats_counted = true;
    return stage->stats;
}
