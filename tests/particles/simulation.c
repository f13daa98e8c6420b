#include "core/jobs.h"
#include "stage.h"

#define ONE "'rate': 0, 'loop': false, 'bursts': [{'count': 1}], 'lifetime': [9, 9]"

TEST(curves_and_gradients_interpolate_keys_in_any_order) {
    TarnCurveKey keys[] = {{2, 5, TARN_CURVE_SMOOTH, 0, 3}, {0, 1}, {1, 3, TARN_CURVE_STEP}, {4, 7, .slope_in = -1}};
    TarnCurve curve = {{keys, 4}};
    assert_near(tarn_curve_at(&curve, -1), 1, 0);
    assert_near(tarn_curve_at(&curve, 0.25f), 1.5, 1e-6);
    assert_near(tarn_curve_at(&curve, 1.9f), 3, 0);
    assert_near(tarn_curve_at(&curve, 3), 6 + 2 * (3 + 1) / 8.0, 1e-6);
    assert_near(tarn_curve_at(&curve, 9), 7, 0);
    assert_near(tarn_curve_at(&(TarnCurve){0}, 0), 1, 0);
    TarnGradientStop stops[] = {{1, {0, 0, 1, 0}}, {0.5f, {1, 0, 0, 1}}};
    assert_near(tarn_gradient_at(&(TarnGradient){{stops, 2}}, 0.625f).a, 0.75, 1e-6);
    assert_near(tarn_gradient_at(&(TarnGradient){{stops, 2}}, 0).r, 1, 0);
}

TEST(rates_and_bursts_give_their_numbers_at_any_frame_rate) {
    TarnEditor *editor = stage_open(
        "{'rate': 100, 'delay': 0.5, 'lifetime': [9, 9], 'bursts': [{'count': 1000}, {'time': 0.75, 'count': 300}]}");
    const int rates[] = {10, 60, 240};
    for (size_t i = 0; i < TARN_COUNT(rates); i++) {
        stage_play(editor, 0);
        for (int frame = 0; frame < rates[i] * 3; frame++) {
            tarn_world_advance(tarn_editor_world(editor), 1.0 / rates[i]);
        }
        assert_near(stage_count(editor), 250 + 3 * 1000 + 2 * 300, 1);
        test_do(editor, "play.stop", "{}");
    }
}

TEST(particles_follow_the_formulas_for_gravity_drag_and_a_speed_curve) {
    TarnEditor *editor =
        stage_open("{" ONE ", 'speed': [5, 5], 'gravity': [1, -9.81, 0]}, {" ONE ", 'speed': [5, 5], 'drag': 2}, "
                   "{" ONE ", 'speed_over_life': {'keys': [{'value': 0.25}]}}, {" ONE ", 'speed': [0, 0], 'noise': 3}");
    stage_play(editor, 60);
    assert_vec3_near(stage_swarm(editor, 0)->particles.items[0].position, 0.5, 5 - 9.81 / 2, 0, 1e-3);
    assert_near(stage_swarm(editor, 1)->particles.items[0].position.y, 2.5 * (1 - exp(-2)), 5e-3);
    assert_near(stage_swarm(editor, 2)->particles.items[0].position.y, 0.25, 1e-4);
    assert_near(tarn_vec3_length(stage_swarm(editor, 3)->particles.items[0].position), 1.3, 1.29);
}

TEST(particles_are_born_all_over_their_shapes) {
#define MANY "'rate': 0, 'bursts': [{'count': 4000}], 'radius': 2"
    TarnEditor *editor =
        stage_open("{" MANY ", 'speed': [0, 0], 'shape': 'sphere'}, {" MANY
                   ", 'speed': [0, 0], 'shape': 'circle', 'from_edge': true}, "
                   "{" MANY ", 'speed': [0, 0], 'shape': 'box', 'box': [2, 4, 6], 'offset': [10, 0, 0]}, "
                   "{" MANY ", 'shape': 'hemisphere'}, {" MANY ", 'spread': 0.5}");
    stage_play(editor, 1);
    int inner = 0;
    float widest = 0;
    for (int i = 0; i < 4000; i++) {
        float distance = tarn_vec3_length(stage_swarm(editor, 0)->particles.items[i].position);
        assert_true(distance <= 2.001f);
        inner += distance < 1;
        assert_near(tarn_vec3_length(stage_swarm(editor, 1)->particles.items[i].position), 2, 1e-3);
        TarnParticle outwards = stage_swarm(editor, 3)->particles.items[i];
        assert_true(outwards.position.y >= 0);
        assert_near(tarn_vec3_dot(tarn_vec3_normalize(outwards.position), outwards.velocity), 1, 1e-3);
        widest = tarn_max(widest, acosf(tarn_min(stage_swarm(editor, 4)->particles.items[i].velocity.y, 1)));
    }
    assert_near(inner, 500, 80);
    assert_near(widest, 0.5, 0.005);
    assert_vec3_near(stage_swarm(editor, 2)->bounds.min, 9, -2, -3, 0.02);
    assert_vec3_near(stage_swarm(editor, 2)->bounds.max, 11, 2, 3, 0.02);
}

TEST(a_moving_emitter_leaves_an_even_trail_which_outlives_it) {
    TarnEditor *editor = stage_open("{'rate': 0, 'rate_per_metre': 10, 'speed': [0, 0]}");
    stage_play(editor, 1);
    stage_set(editor, "Transform", "'position': [2.05, 0, 0]");
    stage_play(editor, 1);
    assert_int_equal(stage_count(editor), 20);
    for (int i = 0; i < 20; i++) {
        assert_near(stage_swarm(editor, 0)->particles.items[i].position.x, 0.1 * (i + 1), 1e-3);
    }
    tarn_entity_destroy(tarn_editor_world(editor), stage_source(editor));
    stage_play(editor, 30);
    assert_int_equal(stage_count(editor), 20);
    stage_play(editor, 31);
    assert_int_equal(tarn_effects_refresh(tarn_editor_world(editor))->playing.count, 0);
}

TEST(a_game_can_stop_restart_burst_and_spawn_and_none_of_it_is_hashed) {
    TarnEditor *editor = stage_open("{'rate': 0, 'duration': 9, 'bursts': [{'count': 10}], 'max_particles': 50}");
    stage_play(editor, 100);
    TarnId plain = tarn_world_hash(tarn_editor_world(editor));
    test_do(editor, "play.stop", "{}");
    stage_play(editor, 1);
    TarnWorld *world = tarn_editor_world(editor);
    tarn_particles_restart(world, stage_source(editor));
    stage_play(editor, 1);
    assert_int_equal(stage_count(editor), 20);
    tarn_particles_burst(world, stage_source(editor), UINT32_MAX);
    TarnError error;
    assert_ok(tarn_particles_spawn(world, tarn_asset_ref("assets/test.particles.json"), tarn_vec3(1, 2, 3),
                                   TARN_QUAT_IDENTITY, &error));
    assert_false(tarn_particles_spawn(world, tarn_asset_ref("assets/none.particles.json"), tarn_vec3(1, 2, 3),
                                      TARN_QUAT_IDENTITY, &error));
    assert_contains(error.message, "none.particles.json");
    stage_play(editor, 1);
    assert_int_equal(stage_count(editor), 50 + 10);
    stage_play(editor, 97);
    assert_true(tarn_id_equal(plain, tarn_world_hash(world)));

    stage_set(editor, "ParticleEmitter", "'emitting': false");
    stage_play(editor, 600);
    assert_int_equal(stage_count(editor), 0);
    stage_set(editor, "ParticleEmitter", "'emitting': true, 'rate': 2");
    stage_play(editor, 1);
    assert_int_equal(stage_count(editor), 20);
    tarn_entity_set_enabled(world, stage_source(editor), false);
    assert_int_equal(stage_count(editor), 0);
}

static TarnId run_a_cloud(TarnEditor *editor, uint32_t threads) {
    tarn_jobs_set_thread_count(threads);
    stage_play(editor, 25);
    uint64_t allocations = tarn_allocation_count();
    stage_play(editor, 5);
    assert_int_equal(tarn_allocation_count(), allocations);
    const TarnSwarm *swarm = stage_swarm(editor, 0);
    assert_near(swarm->particles.count, 200000 * 0.25, 600);
    TarnMap seen = {0};
    TarnAabb bounds = TARN_AABB_EMPTY;
    for (uint32_t i = 0; i < swarm->particles.count; i++) {
        bounds = tarn_aabb_include(bounds, swarm->particles.items[i].position);
        assert_true(swarm->particles.items[i].age < 1);
        tarn_map_put(&seen, tarn_hash_bytes(&swarm->particles.items[i], sizeof(TarnParticle)), 0);
    }
    uint32_t distinct = seen.count;
    tarn_map_free(&seen);
    assert_int_equal(distinct, swarm->particles.count);
    assert_memory_equal(&bounds, &swarm->bounds, sizeof bounds);
    TarnId hash = tarn_hash_bytes(swarm->particles.items, swarm->particles.count * sizeof(TarnParticle));
    test_do(editor, "play.stop", "{}");
    return hash;
}

TEST(a_large_cloud_loses_only_its_dead_and_is_the_same_at_any_thread_count) {
    TarnEditor *editor =
        stage_open("{'rate': 200000, 'max_particles': 1000000, 'lifetime': [0.2, 0.3], 'shape': 'sphere', 'noise': 1}");
    TarnId alone = run_a_cloud(editor, 1);
    TarnId together = run_a_cloud(editor, 4);
    tarn_jobs_set_thread_count(0);
    assert_true(tarn_id_equal(alone, together));
}

static TarnId run_many_effects(TarnEditor *editor, uint32_t threads) {
    tarn_jobs_set_thread_count(threads);
    stage_play(editor, 20);
    const TarnEffects *effects = tarn_effects_refresh(tarn_editor_world(editor));
    TarnHasher hasher = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < effects->playing.count; i++) {
        const TarnSwarm *swarm = effects->playing.items[i].swarms.items;
        tarn_hasher_add(&hasher, swarm->particles.items, swarm->particles.count * sizeof(TarnParticle));
        count += swarm->particles.count;
    }
    assert_int_equal(effects->particle_count, count);
    assert_near(count, 40 * 4000 * 0.2, 400);
    test_do(editor, "play.stop", "{}");
    tarn_jobs_set_thread_count(0);
    return tarn_hasher_finish(&hasher);
}

TEST(many_small_effects_are_the_same_at_any_thread_count) {
    TarnEditor *editor = stage_open("{'rate': 4000, 'max_particles': 2000, 'lifetime': [0.15, 0.25], 'noise': 1}");
    for (int i = 1; i < 40; i++) {
        test_do(editor, "entity.duplicate", "{'entities': ['/Source']}");
    }
    assert_true(tarn_id_equal(run_many_effects(editor, 1), run_many_effects(editor, 4)));
}

TEST(in_edit_an_effect_holds_still_until_it_is_previewed_and_follows_its_file) {
    TarnEditor *editor = stage_open("{'rate': 100}");
    TarnWorld *world = tarn_editor_world(editor);
    const char *scene = test_scene_text(editor);
    assert_near(stage_count(editor), 100, 1);
    float age = stage_swarm(editor, 0)->particles.items[50].age;
    tarn_world_advance(world, 0.1);
    assert_near(stage_swarm(editor, 0)->particles.items[50].age, age, 0);
    assert_int_equal(tarn_particles_preview(world, NULL, 0), 0);
    stage_change(editor, "{'rate': 30}, {'rate': 5}");
    assert_near(stage_count(editor), 35, 2);

    stage_change(editor, "{'rate': 0, 'loop': false, 'bursts': [{'count': 7}]}");
    TarnEntity source = stage_source(editor);
    assert_int_not_equal(tarn_particles_preview(world, &source, 1), 0);
    int starts = 0;
    for (int frame = 0; frame < 45; frame++) {
        uint32_t before = stage_count(editor);
        tarn_world_advance(world, 0.1);
        starts += before == 0 && stage_count(editor) == 7;
    }
    assert_int_in_range(starts, 3, 4);
    assert_string_equal(test_scene_text(editor), scene);
}

TEST(a_wrong_effect_is_refused_by_field_and_a_missing_one_is_reported_once) {
    TarnEditor *editor = stage_open("{}");
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.set",
                     "{'asset': 'assets/test.particles.json', 'fields': {'emitters': [{'lifetime': [0, 1]}]}}"),
        "lifetime");
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.create_particles", "{'path': 'assets/a.json'}"),
        ".particles.json");
    stage_play(editor, 30);
    tarn_write(tarn_editor_world(editor), stage_source(editor), TarnParticleEmitter)->effect =
        tarn_asset_ref("assets/gone.particles.json");
    stage_play(editor, 30);
    assert_int_equal(stage_count(editor), 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "gone.particles.json"), 1);
}
