#include "booth.h"

#include "asset/source.h"
#include "core/bytes.h"
#include "core/hash.h"
#include "core/platform.h"

static TarnAssetEntry entries[32];
static uint32_t entry_count;

static void forget_sounds(void *unused) {
    (void)unused;
    entry_count = 0;
}

void save_and_free(const char *name, TarnBuffer *bytes) {
    TarnError error;
    assert_ok(tarn_file_save_unsynced(test_path(name), bytes->data, bytes->size, &error));
    tarn_buffer_free(bytes);
}

TarnAssetRef add_sound(const char *path, const void *bytes, size_t size) {
    assert_true(entry_count < TARN_COUNT(entries));
    test_defer(forget_sounds, NULL);
    entries[entry_count] = (TarnAssetEntry){tarn_hash_text(path), path, "sound"};
    TarnBuffer file = {0};
    tarn_cooked_file_write(&file, &entries[entry_count++], bytes, size);
    save_and_free(test_format("%s" TARN_COOKED_SUFFIX, path), &file);
    return tarn_asset_ref(path);
}

TarnBuffer tone_wave(double frequency, double seconds, uint32_t channels) {
    uint32_t frames = (uint32_t)(seconds * TARN_LOOPBACK_RATE);
    uint32_t size = frames * channels * 2;
    const uint32_t format[] = {16, 1 | channels << 16, TARN_LOOPBACK_RATE, TARN_LOOPBACK_RATE * channels * 2,
                               channels * 2 | 16 << 16};
    TarnBuffer wave = {0};
    tarn_buffer_append_text(&wave, "RIFF");
    tarn_buffer_append(&wave, &(uint32_t){size + 36}, 4);
    tarn_buffer_append_text(&wave, "WAVEfmt ");
    TARN_WRITE_BYTES(&wave, format);
    tarn_buffer_append_text(&wave, "data");
    TARN_WRITE_BYTES(&wave, size);
    for (uint32_t frame = 0; frame < frames; frame++) {
        const int16_t pair[] = {(int16_t)(16384 * sin(2 * M_PI * frequency * frame / TARN_LOOPBACK_RATE)), 0};
        tarn_buffer_append(&wave, pair, channels * sizeof *pair);
    }
    return wave;
}

TarnAssetRef add_tone(const char *path, double frequency, double seconds, uint32_t channels) {
    TarnBuffer wave = tone_wave(frequency, seconds, channels);
    TarnAssetRef sound = add_sound(path, wave.data, wave.size);
    tarn_buffer_free(&wave);
    return sound;
}

static void close_booth(void *world) {
    TarnAssets *assets = tarn_world_assets(world);
    tarn_world_destroy(world);
    tarn_assets_destroy(assets);
}

static void destroy_files(void *files) {
    tarn_files_destroy(files);
}

Booth open_booth(void) {
    TarnError error;
    TarnBuffer index = {0};
    tarn_asset_index_write(&index, entries, entry_count);
    save_and_free(TARN_ASSET_INDEX_FILE, &index);
    TarnFiles *files = tarn_files_create(test_path(""));
    test_defer(destroy_files, files);
    TarnAssets *assets = tarn_assets_create();
    assert_ok(tarn_assets_open_game(assets, files, &error));
    Booth booth = {tarn_world_create(&(TarnWorldDescription){.assets = assets, .playing = true}),
                   tarn_mixer_open_loopback(&error)};
    test_defer(close_booth, booth.world);
    assert_ok(booth.mixer != NULL);
    tarn_audio_use_mixer(booth.world, booth.mixer);
    return booth;
}

static Take record(Booth booth, uint32_t steps, bool running) {
    float *samples = TARN_ARENA_NEW(test_arena(), float, (size_t)steps * FRAMES_A_STEP * 2);
    for (size_t step = 0; step < steps; step++) {
        if (running) {
            tarn_world_step(booth.world);
        }
        tarn_mixer_render(booth.mixer, samples + step * FRAMES_A_STEP * 2, FRAMES_A_STEP);
    }
    Take take = {.samples = samples, .frames = steps * FRAMES_A_STEP};
    for (size_t frame = 0; frame < take.frames; frame++) {
        take.left += pow(samples[frame * 2], 2) / take.frames;
        take.right += pow(samples[frame * 2 + 1], 2) / take.frames;
        bool rises = frame > 0 && samples[frame * 2 - 2] <= 0 && samples[frame * 2] > 0;
        take.frequency += rises ? (double)TARN_FIXED_RATE / steps : 0;
    }
    take.left = sqrt(take.left);
    take.right = sqrt(take.right);
    return take;
}

Take hear(Booth booth, uint32_t steps) {
    return record(booth, steps, true);
}

Take hear_idle(Booth booth, uint32_t steps) {
    return record(booth, steps, false);
}
