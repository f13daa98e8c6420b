#include "audio/voices.h"
#include "booth.h"

#include <stdlib.h>
#include <unistd.h>

// Of a sine wave of amplitude 0.5.
#define TONE_LEVEL 0.35355
#define SILENCE 1e-4

// After a change has faded in.
static Take settled(Booth booth) {
    hear(booth, 3);
    return hear(booth, 6);
}

static TarnVoice play(Booth booth, TarnSoundDescription description) {
    TarnError error;
    TarnVoice voice = tarn_audio_play(booth.world, &description, &error);
    assert_ok(voice.number != 0);
    return voice;
}

static TarnEntity add_source(Booth booth, TarnAssetRef sound) {
    TarnEntity entity = tarn_scene_spawn(booth.world, "Speaker", TARN_NO_ENTITY);
    tarn_add(booth.world, entity, TarnAudioSource)->sound = sound;
    return entity;
}

static Take heard_from(Booth booth, TarnEntity entity, TarnVec3 position) {
    tarn_write(booth.world, entity, TarnTransform)->position = position;
    return settled(booth);
}

TEST(a_stereo_sound_comes_out_as_it_is_and_ends) {
    TarnAssetRef tone = add_tone("tone.wav", 440, 0.5, 2);
    Booth booth = open_booth();
    TarnVoice voice = play(booth, (TarnSoundDescription){.sound = tone});
    Take take = hear(booth, 30);
    assert_near(take.left, TONE_LEVEL, 0.003);
    assert_near(take.right, 0, SILENCE);
    assert_near(take.frequency, 440, 3);
    assert_true(tarn_voice_is_playing(booth.world, voice));
    assert_near(settled(booth).left, 0, SILENCE);
    assert_false(tarn_voice_is_playing(booth.world, voice));
}

TEST(a_source_fades_with_distance_and_comes_from_its_side) {
    TarnAssetRef tone = add_tone("tone.wav", 440, 5, 2);
    Booth booth = open_booth();
    TarnEntity source = add_source(booth, tone);
    tarn_write(booth.world, source, TarnAudioSource)->min_distance = 5;
    Take near = heard_from(booth, source, (TarnVec3){0, 0, -5});
    assert_true(near.left > 0.05);
    assert_near(near.left / near.right, 1, 0.01);
    assert_near(heard_from(booth, source, (TarnVec3){0, 0, -10}).left / near.left, 0.5, 0.01);
    assert_near(heard_from(booth, source, (TarnVec3){0, 0, -50}).left / near.left, 0.1, 0.005);
    assert_near(heard_from(booth, source, (TarnVec3){0, 0, -101}).left, 0, SILENCE);
    Take beside = heard_from(booth, source, (TarnVec3){5, 0, 0});
    assert_true(beside.right > 4 * beside.left && beside.right > near.right);

    // The camera hears until there is a listener.
    TarnEntity camera = tarn_scene_spawn(booth.world, "Camera", TARN_NO_ENTITY);
    tarn_add(booth.world, camera, TarnCamera);
    assert_near(heard_from(booth, camera, (TarnVec3){10, 0, 0}).left, beside.right, 0.005);
    TarnEntity ear = tarn_scene_spawn(booth.world, "Ear", TARN_NO_ENTITY);
    tarn_add(booth.world, ear, TarnAudioListener);
    assert_near(settled(booth).right, beside.right, 0.005);
    tarn_write(booth.world, ear, TarnTransform)->rotation = (TarnQuat){0, 1, 0, 0};
    assert_near(settled(booth).left, beside.right, 0.005);
}

TEST(pitch_changes_frequency_and_length) {
    TarnAssetRef tone = add_tone("tone.wav", 440, 1, 1);
    Booth booth = open_booth();
    TarnEntity source = add_source(booth, tone);
    tarn_write(booth.world, source, TarnAudioSource)->pitch = 2;
    assert_near(hear(booth, 29).frequency, 880, 5);
    assert_true(tarn_get(booth.world, source, TarnAudioSource)->playing);
    assert_near(settled(booth).left, 0, SILENCE);
    assert_false(tarn_get(booth.world, source, TarnAudioSource)->playing);
    tarn_write(booth.world, source, TarnAudioSource)->playing = true;
    assert_true(settled(booth).left > 0.1);
    tarn_entity_set_enabled(booth.world, source, false);
    assert_near(settled(booth).left, 0, SILENCE);
    tarn_entity_set_enabled(booth.world, source, true);
    assert_true(settled(booth).left > 0.1);
    tarn_entity_destroy(booth.world, source);
    assert_near(settled(booth).left, 0, SILENCE);
}

static void assert_unbroken(Take take, double frequency) {
    double steepest = 0.5 * 2 * M_PI * frequency / TARN_LOOPBACK_RATE;
    for (size_t frame = 1; frame < take.frames; frame++) {
        assert_true(fabsf(take.samples[frame * 2] - take.samples[frame * 2 - 2]) < steepest * 1.05);
    }
    assert_near(take.left, TONE_LEVEL, 0.003);
}

TEST(short_and_streamed_sounds_loop_with_no_gap_however_late_the_frames) {
    static const double lengths[] = {0.05, TARN_LONGEST_DECODED_SECONDS + 1};
    for (size_t i = 0; i < TARN_COUNT(lengths); i++) {
        TarnAssetRef tone = add_tone(test_format("%zu.wav", i), 100, lengths[i], 2);
        Booth booth = open_booth();
        const TarnSound *sound = tarn_asset_require(tarn_world_assets(booth.world), tone, &tarn_sound_type, NULL);
        assert_int_equal(sound->samples.count == 0, i);
        assert_near(tarn_sound_seconds(sound), lengths[i], 1e-9);
        TarnVoice voice = play(booth, (TarnSoundDescription){.sound = tone, .loop = true});
        tarn_voice_seek(booth.world, voice, lengths[i] - 0.5);
        hear(booth, 1);
        assert_unbroken(hear_idle(booth, 120), 100);
    }
}

TEST(buses_scale_their_own_sounds_and_master_scales_all) {
    TarnAssetRef tone = add_tone("tone.wav", 440, 5, 2);
    Booth booth = open_booth();
    TarnVoice voice = play(booth, (TarnSoundDescription){.sound = tone, .bus = "music", .volume = 0.8f});
    tarn_audio_set_bus_volume(booth.world, "effects", 0);
    assert_near(settled(booth).left, TONE_LEVEL * 0.8, 0.002);
    tarn_audio_set_bus_volume(booth.world, "music", 0.5f);
    tarn_audio_set_bus_volume(booth.world, "master", 0.25f);
    tarn_voice_set_volume(booth.world, voice, 2);
    assert_near(settled(booth).left, TONE_LEVEL * 0.25, 0.002);
    tarn_voice_stop(booth.world, voice, 1);
    hear(booth, 27);
    assert_near(hear(booth, 6).left, TONE_LEVEL * 0.125, 0.003);
    hear(booth, 30);
    assert_false(tarn_voice_is_playing(booth.world, voice));
}

typedef enum Pause {
    OF_THE_VOICE,
    OF_THE_GAME,
    OF_THE_EDITOR
} Pause;

static void set_pause(Booth booth, TarnVoice voice, Pause pause, bool paused) {
    if (pause == OF_THE_VOICE) {
        tarn_voice_set_paused(booth.world, voice, paused);
    } else if (pause == OF_THE_GAME) {
        tarn_game_set_paused(booth.world, paused);
    } else {
        tarn_audio_hold(booth.world, paused);
    }
}

TEST(a_paused_voice_is_silent_and_resumes_where_it_was) {
    // At 7 Hz, no step of a second sounds like the next.
    TarnAssetRef tone = add_tone("tone.wav", 7, 1, 2);
    Booth unbroken = open_booth();
    play(unbroken, (TarnSoundDescription){.sound = tone});
    hear(unbroken, 13);
    Take expected = hear(unbroken, 6);
    for (Pause pause = OF_THE_VOICE; pause <= OF_THE_EDITOR; pause++) {
        Booth booth = open_booth();
        TarnVoice voice = play(booth, (TarnSoundDescription){.sound = tone});
        hear(booth, 10);
        set_pause(booth, voice, pause, true);
        (pause == OF_THE_EDITOR ? hear_idle : hear)(booth, 3);
        assert_near((pause == OF_THE_EDITOR ? hear_idle : hear)(booth, 70).left, 0, SILENCE);
        set_pause(booth, voice, pause, false);
        Take take = settled(booth);
        for (size_t frame = 0; frame < take.frames; frame++) {
            assert_near(take.samples[frame * 2], expected.samples[frame * 2], 1e-3);
        }
        assert_near(tarn_voice_time(booth.world, voice), 18.0 / 60, 1e-6);
    }
}

TEST(music_and_a_menus_click_play_in_a_paused_game) {
    TarnAssetRef tone = add_tone("tone.wav", 440, 5, 2);
    Booth booth = open_booth();
    TarnVoice music = play(booth, (TarnSoundDescription){.sound = tone, .ignore_pause = true});
    tarn_game_set_paused(booth.world, true);
    assert_near(settled(booth).left, TONE_LEVEL, 0.002);
    tarn_voice_stop(booth.world, music, 0);
    play(booth, (TarnSoundDescription){.sound = tone});
    assert_near(settled(booth).left, TONE_LEVEL, 0.002);
}

TEST(the_loudest_of_a_crowd_are_heard) {
    TarnAssetRef hum = add_tone("hum.wav", 100, 1, 1);
    TarnAssetRef tone = add_tone("tone.wav", 1000, 1, 1);
    Booth booth = open_booth();
    for (int i = 0; i < 2000; i++) {
        play(booth, (TarnSoundDescription){.sound = hum, .volume = 1e-4f, .spatial = true});
    }
    hear(booth, 1);
    play(booth, (TarnSoundDescription){.sound = tone, .spatial = true});
    assert_near(settled(booth).frequency, 1000, 15);
}

TEST(a_game_reads_the_same_with_no_device_and_after_a_restore) {
    TarnError error;
    TarnAssetRef tone = add_tone("tone.wav", 440, 0.3, 1);
    Booth heard = open_booth();
    Booth silent = open_booth();
    tarn_audio_use_mixer(silent.world, NULL);
    add_source(heard, tone);
    TarnEntity source = add_source(silent, tone);
    for (int step = 0; step < 30; step++) {
        hear(heard, 1);
        tarn_world_step(silent.world);
        assert_true(tarn_id_equal(tarn_world_hash(heard.world), tarn_world_hash(silent.world)));
        TarnBuffer bytes = {0};
        tarn_audio_module.save(audio_of(silent.world), &bytes);
        assert_ok(tarn_audio_module.restore(audio_of(silent.world), bytes.data, bytes.size, &error));
        tarn_buffer_free(&bytes);
    }
    assert_false(tarn_get(silent.world, source, TarnAudioSource)->playing);
}

TEST(a_broken_sound_is_named_once_and_the_game_goes_on) {
    TarnAssetRef broken = add_sound("broken.ogg", "OggS and no more", 16);
    TarnAssetRef empty = add_tone("empty.wav", 440, 0, 1);
    Booth booth = open_booth();
    add_source(booth, broken);
    play(booth, (TarnSoundDescription){.sound = empty, .loop = true});
    assert_near(settled(booth).left, 0, SILENCE);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "the AudioSource of \"Speaker\": broken.ogg"), 1);
}

// OpenAL's null device mixes on a thread of its own, as a real one does, and makes no noise.
TARN_AT_LOAD(choose_the_null_device) {
    setenv("ALSOFT_DRIVERS", "null", 1);
}

TEST(voices_come_and_go_while_a_device_mixes_them) {
    TarnAssetRef sounds[] = {add_tone("short.wav", 440, 0.02, 1), add_tone("long.wav", 440, 11, 2)};
    Booth booth = open_booth();
    tarn_audio_use_device(booth.world);
    TarnVoice voices[64] = {{0}};
    TarnRandom random = {1};
    for (int frame = 0; frame < 400; frame++) {
        TarnVoice *voice = &voices[tarn_random_below(&random, TARN_COUNT(voices))];
        tarn_voice_stop(booth.world, *voice, 0);
        *voice =
            play(booth, (TarnSoundDescription){.sound = sounds[frame % 2], .loop = frame % 3, .spatial = frame % 5});
        tarn_voice_seek(booth.world, voices[frame % 64], frame % 11);
        tarn_voice_set_paused(booth.world, voices[frame % 61], frame % 2);
        tarn_world_step(booth.world);
        usleep(1000);
    }
    assert_non_null(audio_of(booth.world)->mixer);
    assert_int_equal(test_log_count(TARN_LOG_INFO, "silently"), 0);
}
