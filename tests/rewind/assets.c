// What a seek does with assets that change in Play, and with what is only drawn or heard.
#include "audio/output.h"
#include "command/play.h"
#include "fair.h"
#include "particles/effects.h"

#define MAP "assets/floor.tiles.json"

static void paint(TarnEditor *editor, int x) {
    test_do(editor, "tile.paint", "{'asset': '" MAP "', 'cells': [[%d, 0, 0]], 'tile': 'stone'}", x);
}

TEST(tiles_that_are_painted_in_play_count_as_a_change_of_code) {
    TarnEditor *editor = counter_open();
    test_do(editor, "asset.create_tiles", "{'path': '" MAP "'}");
    test_do(editor, "tile.set_entry", "{'asset': '" MAP "', 'tile': 'stone'}");
    test_do(editor, "entity.create", "{'name': 'Map', 'components': {'TileMap': {'map': '" MAP "'}}}");
    test_do(editor, "asset.create_material", "{'path': 'assets/moss.material.json'}");
    counter_write("(tarn.tiles.set(tarn.find('Map'), {9, 0, 9}, 'stone') or 1) * "
                  "(tarn.tiles.get(tarn.find('Map'), {1, 0, 0}) and 1 or 0)");
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 130);
    test_do(editor, "asset.set", "{'asset': 'assets/moss.material.json', 'fields': {'roughness': 0.1}}");
    seek_to(editor, 70);
    seek_to(editor, 130);
    assert_false(tarn_editor_timeline(editor)->has_changed_code);

    paint(editor, 1);
    step_by(editor, 10);
    const char *hash = hash_now(editor);
    step_by(editor, 10);
    assert_string_equal(seek_to(editor, 140), hash);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 10, 0);
    seek_to(editor, 70);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 70, 0);
    seek_to(editor, 150);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 150, 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(particles_are_where_they_were_after_a_seek) {
    TarnEditor *editor = counter_open();
    test_do(editor, "asset.create_particles", "{'path': 'assets/sparks.particles.json', 'preset': 'sparks'}");
    test_do(editor, "entity.create", "{'name': 'Fountain', 'components': {'ParticleEmitter': {}}}");
    counter_write("(self.total % 7 == 0 and tarn.particles.spawn('assets/sparks.particles.json', {9, 0, 0}) or 1)");
    test_do(editor, "play.start", "{'paused': true}");
    TarnWorld *world = tarn_editor_world(editor);
    uint32_t counts[40];
    TarnAabb bounds[TARN_COUNT(counts)];
    for (size_t i = 0; i < TARN_COUNT(counts); i++) {
        step_by(editor, 10);
        counts[i] = tarn_particles_count(world, TARN_NO_ENTITY);
        bounds[i] = tarn_particles_bounds(world);
    }
    assert_true(counts[0] > 0 && timeline_number(editor, "checkpoints") > 1);
    for (size_t i = TARN_COUNT(counts); i-- > 0;) {
        seek_to(editor, 10 * (i + 1));
        assert_int_equal(tarn_particles_count(world, TARN_NO_ENTITY), counts[i]);
        TarnAabb again = tarn_particles_bounds(world);
        assert_memory_equal(&again, &bounds[i], sizeof again);
    }
}

static float loudest(TarnMixer *mixer) {
    float samples[2 * 800];
    float peak = 0;
    tarn_mixer_render(mixer, samples, TARN_COUNT(samples) / 2);
    for (size_t i = 0; i < TARN_COUNT(samples); i++) {
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    return peak;
}

TEST(a_seek_is_silent_and_the_sound_goes_on_from_there) {
    TarnEditor *editor = counter_open();
    write_buzz("project/assets/buzz.wav");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create",
            "{'name': 'Bee', 'components': {'AudioSource': {'sound': 'assets/buzz.wav', 'loop': true}}}");
    test_do(editor, "play.start", "{}");
    TarnMixer *mixer = tarn_mixer_open_loopback(NULL);
    tarn_audio_use_mixer(tarn_editor_world(editor), mixer);
    for (int frame = 0; frame < 20; frame++) {
        tarn_editor_update(editor, 1.0 / 60);
    }
    assert_true(loudest(mixer) > 0.01f);
    seek_to(editor, 10);
    // The mixer fades out what it was playing.
    loudest(mixer);
    assert_near(loudest(mixer), 0, 0.001);
    test_do(editor, "play.resume", "{}");
    tarn_editor_update(editor, 1.0 / 60);
    assert_true(loudest(mixer) > 0.01f);
}
