#include "tools/asset_browser/sound.h"

#include "core/platform.h"

void tarn_sound_player_stop(TarnSoundPlayer *player) {
    tarn_channel_close(player->channel);
    tarn_mixer_close(player->mixer);
    *player = (TarnSoundPlayer){0};
}

bool tarn_sound_player_start(TarnSoundPlayer *player, const TarnSound *sound, double from_second, TarnError *error) {
    tarn_sound_player_stop(player);
    player->mixer = tarn_mixer_open(NULL);
    if (!player->mixer) {
        return tarn_fail(error, "There is no sound device");
    }
    from_second = fmax(from_second, 0);
    player->channel = tarn_channel_open(player->mixer, sound, from_second, false);
    player->began = tarn_seconds() - from_second;
    tarn_channel_set(player->channel, &(TarnChannelSettings){.gain = 1, .pitch = 1});
    return true;
}

double tarn_sound_player_update(TarnSoundPlayer *player) {
    if (player->channel && tarn_channel_has_ended(player->channel)) {
        tarn_sound_player_stop(player);
    }
    return player->channel ? tarn_seconds() - player->began : -1;
}
