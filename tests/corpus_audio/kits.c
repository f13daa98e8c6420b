#include "audio/booth.h"
#include "core/hash.h"
#include "core/platform.h"

static TarnBuffer read_kit_file(const char *name) {
    TarnError error;
    TarnBuffer bytes = {0};
    assert_ok(tarn_file_read(test_corpus_path(test_format("kits/%s", name)), (size_t)1 << 24, &bytes, &error));
    return bytes;
}

static TarnAssetRef add_kit_sound(const char *name) {
    TarnBuffer bytes = read_kit_file(name);
    TarnAssetRef sound = add_sound(name, bytes.data, bytes.size);
    tarn_buffer_free(&bytes);
    return sound;
}

static const TarnSound *sound_in(Booth booth, TarnAssetRef reference) {
    TarnError error;
    const TarnSound *sound = tarn_asset_require(tarn_world_assets(booth.world), reference, &tarn_sound_type, &error);
    assert_ok(sound != NULL);
    return sound;
}

// The sum of the squares of the first channel's samples, over its rate: the same at any rate.
static double energy_of(const TarnSound *sound, double from_second, double seconds) {
    uint32_t frames = (uint32_t)(seconds * sound->rate);
    int16_t *samples = TARN_ARENA_NEW(test_arena(), int16_t, frames * sound->channels);
    TarnSoundReader *reader = tarn_sound_reader_open(sound);
    tarn_sound_reader_seek(reader, (uint64_t)(from_second * sound->rate));
    frames = tarn_sound_reader_read(reader, samples, frames);
    tarn_sound_reader_close(reader);
    double energy = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        energy += pow(samples[frame * sound->channels] / 32768.0, 2) / sound->rate;
    }
    return energy;
}

static void check_kit_sound(const char *name) {
    TarnAssetRef reference = add_kit_sound(name);
    Booth booth = open_booth();
    const TarnSound *sound = sound_in(booth, reference);
    bool is_long = tarn_sound_seconds(sound) > TARN_LONGEST_DECODED_SECONDS;
    double from_second = is_long ? tarn_sound_seconds(sound) - 2 : 0;
    uint32_t steps = (uint32_t)((tarn_sound_seconds(sound) - from_second) * TARN_FIXED_RATE) + 3;
    TarnVoice voice = tarn_audio_play(booth.world, &(TarnSoundDescription){.sound = reference}, NULL);
    tarn_voice_seek(booth.world, voice, from_second);
    Take take = hear(booth, steps);
    double seconds = (double)steps / TARN_FIXED_RATE;
    // A mono sound is spread over both sides.
    double heard = (pow(take.left, 2) + (sound->channels == 1 ? pow(take.right, 2) : 0)) * seconds;
    double share = heard / energy_of(sound, from_second, seconds);
    if (share < (sound->channels == 1 ? 0.6 : 0.9) || share > 1.05) {
        fail_msg("%s came out with %g of its energy", name, share);
    }
    assert_int_equal(sound->encoded.size > 0, is_long);
    assert_false(tarn_voice_is_playing(booth.world, voice));
    assert_near(hear(booth, 2).left, 0, 1e-4);
}

TEST(every_sound_of_the_kits_plays_to_its_end_at_its_own_loudness) {
    static const char *const folders[] = {"kenney-city/sounds", "kenney-platformer/sounds"};
    uint32_t count = 0;
    for (size_t i = 0; i < TARN_COUNT(folders); i++) {
        TarnError error;
        TarnDirectory listed;
        assert_ok(
            tarn_directory_list(test_arena(), test_corpus_path(test_format("kits/%s", folders[i])), &listed, &error));
        for (uint32_t j = 0; j < listed.count; j++) {
            if (tarn_text_ends_with(listed.entries[j].name, ".ogg")) {
                check_kit_sound(test_format("%s/%s", folders[i], listed.entries[j].name));
                count++;
            }
        }
    }
    assert_int_equal(count, 17);
}

TEST(a_damaged_vorbis_file_is_refused_or_plays) {
    TarnRandom random = {3};
    uint32_t played = 0;
    for (int round = 0; round < 24; round++) {
        TarnBuffer bytes =
            read_kit_file(round % 8 ? "kenney-platformer/sounds/fall.ogg" : "kenney-city/sounds/ambience.ogg");
        bytes.data[tarn_random_below(&random, (uint32_t)bytes.size)] ^= 0x55;
        size_t size = round % 2 ? bytes.size : 1 + tarn_random_below(&random, (uint32_t)bytes.size);
        TarnAssetRef sound = add_sound(test_format("%d.ogg", round), bytes.data, size);
        tarn_buffer_free(&bytes);
        Booth booth = open_booth();
        played += tarn_audio_play(booth.world, &(TarnSoundDescription){.sound = sound, .loop = true}, NULL).number != 0;
        assert_true(hear(booth, 10).left < 1);
    }
    assert_true(played > 0 && played < 24);
}
