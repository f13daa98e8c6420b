#include "common.h"

static void report(const TarnError *error) {
    tarn_log(TARN_LOG_ERROR, "%s", error->message);
}

TarnEntity spawn(TarnWorld *world, TarnAssetRef prefab, TarnVec3 position) {
    if (tarn_asset_ref_is_null(prefab)) {
        return TARN_NO_ENTITY;
    }
    TarnError error;
    TarnEntity entity = tarn_scene_instantiate(world, prefab, NULL, TARN_NO_ENTITY, &error);
    if (tarn_entity_is_null(entity)) {
        report(&error);
    } else {
        tarn_write(world, entity, TarnTransform)->position = position;
    }
    return entity;
}

void play_sound(TarnWorld *world, TarnAssetRef sound) {
    TarnError error;
    TarnSoundDescription description = {.sound = sound, .pitch = random_between(world, 0.96f, 1.04f)};
    if (!tarn_asset_ref_is_null(sound) && tarn_audio_play(world, &description, &error).number == 0) {
        report(&error);
    }
}

void play_effect(TarnWorld *world, TarnAssetRef effect, TarnVec3 position) {
    TarnError error;
    if (!tarn_asset_ref_is_null(effect) && !tarn_particles_spawn(world, effect, position, TARN_QUAT_IDENTITY, &error)) {
        report(&error);
    }
}

float random_between(TarnWorld *world, float low, float high) {
    return tarn_lerp(low, high, (float)tarn_game_random(world));
}

TarnVec3 random_offset(TarnWorld *world, float radius) {
    float angle = random_between(world, 0, 2 * TARN_PI);
    float distance = radius * sqrtf(random_between(world, 0, 1));
    return tarn_vec3(distance * tarn_cos(angle), 0, distance * tarn_sin(angle));
}

TarnVec3 world_position(const TarnWorld *world, TarnEntity entity) {
    TarnMat4 matrix = tarn_entity_world_matrix(world, entity);
    return tarn_mat4_column(&matrix, 3);
}

TarnQuat facing(TarnVec3 direction) {
    return tarn_quat_from_axis_angle(UP, tarn_atan2(-direction.x, -direction.z));
}
