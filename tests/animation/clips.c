// Clips with no controller.
#include "core/jobs.h"
#include "puppet.h"

#define CLOSE 1e-4

static float hips(TarnWorld *world) {
    return puppet_bone(world, "Hips").position.y;
}

TEST(poses_follow_the_gltf_formulas_for_all_three_interpolations) {
    static const PuppetChannel channels[] = {
        {"All", ROOT, "translation", 2, {1, 0, 0, 5, 0, 0}, "STEP"},
        {"All", HIPS, "translation", 2, {1, 0, 0, 5, 0, 0}, "LINEAR"},
        {"All", HIPS, "rotation", 2, {0, 0, 0, 1, 0, -0.8660254f, 0, -0.5f}, "LINEAR"},
        {"All", SPINE, "translation", 2, {9, 0, 0, 1, 0, 0, 3, 0, 0, -2, 0, 0, 5, 0, 0, 9, 0, 0}, "CUBICSPLINE"},
    };
    TarnEditor *editor = puppet_open();
    puppet_write(editor, "other", "Root", channels, TARN_COUNT(channels));
    puppet_set(editor, "'clip': 'assets/other.gltf', 'loop': 'once'");
    TarnWorld *world = puppet_play(editor);
    for (int step = 1; step <= 130; step++) {
        tarn_world_step(world);
        double t = fmin(step / 120.0, 1);
        double cubic = (2 * t * t * t - 3 * t * t + 1) * 1 + 2 * (t * t * t - 2 * t * t + t) * 3 +
                       (-2 * t * t * t + 3 * t * t) * 5 + 2 * (t * t * t - t * t) * -2;
        assert_near(puppet_bone(world, "Root").position.x, step < 120 ? 1 : 5, 0);
        assert_near(puppet_bone(world, "Hips").position.x, 1 + 4 * t, CLOSE);
        assert_near(puppet_bone(world, "Spine").position.x, cubic, CLOSE);
        // The short way round is 120 degrees.
        double angle = t * 2 * M_PI / 3;
        assert_vec3_near(tarn_quat_rotate(puppet_bone(world, "Hips").rotation, tarn_vec3(0, 0, 1)), sin(angle), 0,
                         cos(angle), CLOSE);
    }
}

TEST(a_clip_loops_at_the_animators_speed_in_either_direction) {
    TarnEditor *editor = puppet_open();
    puppet_set(editor, "'clip': '@Lift', 'speed': 2");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 45);
    assert_near(hips(world), 2.5, CLOSE);
    puppet_set(editor, "'speed': -1");
    puppet_step(world, 45);
    assert_near(hips(world), 2.75, CLOSE);
    puppet_set(editor, "'speed': 0");
    puppet_step(world, 7);
    assert_near(hips(world), 2.75, CLOSE);
}

TEST(any_clip_of_the_model_can_be_faded_to_and_what_the_old_one_moved_goes_back_to_rest) {
    TarnEditor *editor = puppet_open();
    puppet_set(editor, "'clip': '@Lift'");
    TarnWorld *world = puppet_play(editor);
    TarnEntity puppet = puppet_entity(world, "Puppet");
    TarnError error;
    assert_string_equal(puppet_state(world, 0), "Lift");
    for (int step = 0; step < 15; step++) {
        assert_ok(tarn_animator_play(world, puppet, "Rest", 0.5f, &error));
        tarn_world_step(world);
    }
    assert_near(hips(world), (2.25 + 1) / 2, CLOSE);
    assert_near(puppet_bone(world, "Hand").position.x, 1.5, CLOSE);
    puppet_step(world, 16);
    assert_near(puppet_bone(world, "Hand").position.x, 1, 0);
    tarn_write(world, puppet_entity(world, "Hand"), TarnTransform)->position.x = 9;
    puppet_step(world, 1);
    assert_near(puppet_bone(world, "Hand").position.x, 9, 0);

    assert_false(tarn_animator_play(world, puppet, "Wlak", 0, &error));
    assert_contains(error.message, "\"Puppet\": there is no state \"Wlak\"; did you mean \"Walk\"?");
    puppet_set(editor, "'clip': '@Wave'");
    puppet_step(world, 30);
    assert_near(hips(world), 7.5, CLOSE);
}

TEST(clips_move_morph_weights_and_tell_namesakes_apart) {
    TarnEditor *editor = puppet_open();
    TarnWorld *world = puppet_play(editor);
    TarnEntity puppet = puppet_entity(world, "Puppet");
    TarnError error;
    assert_ok(tarn_animation_sample(world, puppet, tarn_asset_ref("assets/puppet.gltf#clip/Smile"), 0.25f, &error));
    const TarnMeshRenderer *face = tarn_get(world, puppet_entity(world, "Face"), TarnMeshRenderer);
    assert_near(face->morph_weights.items[0], 0.25, CLOSE);
    assert_near(face->morph_weights.items[1], 0.75, CLOSE);
    assert_ok(tarn_animation_sample(world, puppet, tarn_asset_ref("assets/puppet.gltf#clip/Twins"), 0.5f, &error));
    TarnEntity twin = puppet_entity(world, "Twin");
    assert_near(tarn_get(world, twin, TarnTransform)->scale.x, 1, 0);
    assert_near(tarn_get(world, tarn_entity_next_sibling(world, twin), TarnTransform)->scale.x, 2, CLOSE);
}

TEST(an_attached_entity_follows_its_bone_and_drawing_glides_between_steps) {
    TarnEditor *editor = puppet_open();
    puppet_set(editor, "'clip': '@Lift'");
    TarnWorld *world = puppet_play(editor);
    TarnError error;
    TarnEntity sword = tarn_scene_spawn(world, "Sword", TARN_NO_ENTITY);
    assert_false(tarn_animation_attach(world, sword, puppet_entity(world, "Puppet"), "hand", &error));
    assert_contains(error.message, "did you mean \"Hand\"");
    assert_ok(tarn_animation_attach(world, sword, puppet_entity(world, "Puppet"), "Hand", &error));
    puppet_step(world, 30);
    tarn_world_advance(world, 1.5 / 60);
    assert_vec3_near(tarn_mat4_column(&tarn_get(world, sword, TarnWorldTransform)->matrix, 3), 2, 2 + 30.5 / 60, 0,
                     CLOSE);
}

TEST(an_animator_survives_lost_bones_and_says_when_it_has_none) {
    TarnEditor *editor = puppet_open();
    puppet_set(editor, "'clip': '@Lift'");
    test_do(editor, "entity.create", "{'name': 'Empty', 'components': {'Animator': {'clip': 'assets/puppet.gltf'}}}");
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 5);
    tarn_entity_destroy(world, puppet_entity(world, "Spine"));
    TarnEntity stranger = tarn_scene_spawn(world, "Hand", TARN_NO_ENTITY);
    puppet_step(world, 25);
    assert_near(hips(world), 2.5, CLOSE);
    assert_near(tarn_get(world, stranger, TarnTransform)->position.x, 0, 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "\"Empty\" finds none of its bones"), 1);
}

static TarnId play_a_crowd(TarnEditor *editor, uint32_t threads) {
    tarn_jobs_set_thread_count(threads);
    TarnWorld *world = puppet_play(editor);
    puppet_step(world, 10);
    TarnError error;
    assert_ok(tarn_animator_play(world, puppet_entity(world, "Puppet"), "Wave", 1, &error));
    puppet_step(world, 10);
    TarnSnapshot *midway = tarn_snapshot_scene(world);
    uint64_t allocations = tarn_allocation_count();
    puppet_step(world, 20);
    assert_int_equal(tarn_allocation_count(), allocations);
    TarnTransform spine = puppet_bone(world, "Spine");
    TarnId hash = tarn_world_hash(world);

    assert_ok(tarn_snapshot_restore(midway, world, &error));
    tarn_snapshot_destroy(midway);
    puppet_step(world, 20);
    TarnTransform again = puppet_bone(world, "Spine");
    assert_memory_equal(&spine, &again, sizeof spine);
    test_do(editor, "play.stop", "{}");
    return hash;
}

TEST(animation_rewinds_allocates_nothing_and_hashes_alike_at_any_thread_count) {
    TarnEditor *editor = puppet_open();
    puppet_set(editor, "'clip': '@Lift'");
    for (int i = 0; i < 40; i++) {
        test_do(editor, "prefab.instantiate",
                "{'asset': 'assets/puppet.gltf', 'components': {'Animator': {'clip': 'assets/puppet.gltf#clip/Wave', "
                "'speed': %d}}}",
                i);
    }
    TarnId alone = play_a_crowd(editor, 1);
    TarnId together = play_a_crowd(editor, 4);
    tarn_jobs_set_thread_count(0);
    assert_true(tarn_id_equal(alone, together));
}
