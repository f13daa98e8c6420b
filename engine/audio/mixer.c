// OpenAL Soft's own thread pulls each channel's samples as it needs them, so a slow frame never starves the music.
#include "audio/mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#define BLOCK_FRAMES 1024
// A sound nearer than this surrounds the listener, and does not leap from ear to ear.
#define SOURCE_RADIUS 0.25f
#define LOUDEST_GAIN 16.0f

struct TarnMixer {
    ALCdevice *device;
    ALCcontext *context;
    uint32_t channel_count;
};

struct TarnChannel {
    TarnMixer *mixer;
    ALuint source;
    ALuint buffer;
    bool running;
    SDL_AtomicInt loop;
    // The mixing thread's, once it runs.
    TarnSoundReader *reader;
    uint32_t sound_channels;
    uint32_t output_channels;
};

static TarnMixer *create_mixer(ALCdevice *device, const ALCint *attributes, TarnError *error) {
    ALCcontext *context = device ? alcCreateContext(device, attributes) : NULL;
    if (!context) {
        if (device) {
            alcCloseDevice(device);
        }
        tarn_fail(error, "there is no sound device");
        return NULL;
    }
    TarnMixer *mixer = TARN_NEW(TarnMixer);
    *mixer = (TarnMixer){.device = device, .context = context};
    alcSetThreadContext(context);
    alDistanceModel(AL_NONE);
    return mixer;
}

TarnMixer *tarn_mixer_open(TarnError *error) {
    return create_mixer(alcOpenDevice(NULL), NULL, error);
}

TarnMixer *tarn_mixer_open_loopback(TarnError *error) {
    static const ALCint attributes[][2] = {
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT}, {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_FREQUENCY, TARN_LOOPBACK_RATE},         {ALC_HRTF_SOFT, ALC_FALSE},
        {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},        {0, 0},
    };
    return create_mixer(alcLoopbackOpenDeviceSOFT(NULL), (const ALCint *)attributes, error);
}

void tarn_mixer_render(TarnMixer *mixer, float *samples, uint32_t frames) {
    alcRenderSamplesSOFT(mixer->device, samples, (ALCsizei)frames);
}

const char *tarn_mixer_device_name(const TarnMixer *mixer) {
    const char *name = alcGetString(mixer->device, ALC_ALL_DEVICES_SPECIFIER);
    return name ? name : "";
}

void tarn_mixer_close(TarnMixer *mixer) {
    if (mixer) {
        alcSetThreadContext(NULL);
        alcDestroyContext(mixer->context);
        alcCloseDevice(mixer->device);
        tarn_free(mixer);
    }
}

static uint32_t read_block(TarnChannel *channel, int16_t *output, uint32_t count) {
    if (channel->sound_channels == channel->output_channels) {
        return tarn_sound_reader_read(channel->reader, output, count);
    }
    int16_t stereo[BLOCK_FRAMES * 2];
    count = tarn_sound_reader_read(channel->reader, stereo, count < BLOCK_FRAMES ? count : BLOCK_FRAMES);
    for (size_t frame = 0; frame < count; frame++) {
        output[frame] = (int16_t)((stereo[frame * 2] + stereo[frame * 2 + 1]) / 2);
    }
    return count;
}

// Giving less than was asked for ends the source.
static ALsizei AL_APIENTRY supply_samples(ALvoid *context, ALvoid *bytes, ALsizei size) {
    TarnChannel *channel = context;
    uint32_t frame_size = channel->output_channels * (uint32_t)sizeof(int16_t);
    uint32_t wanted = (uint32_t)size / frame_size;
    uint32_t done = 0;
    for (bool rewound = false; done < wanted;) {
        uint32_t count = read_block(channel, (int16_t *)bytes + (size_t)done * channel->output_channels, wanted - done);
        if (count == 0 && (rewound || !SDL_GetAtomicInt(&channel->loop))) {
            break;
        }
        rewound = count == 0;
        if (rewound) {
            tarn_sound_reader_seek(channel->reader, 0);
        }
        done += count;
    }
    return (ALsizei)(done * frame_size);
}

TarnChannel *tarn_channel_open(TarnMixer *mixer, const TarnSound *sound, double from_second, bool spatial) {
    if (mixer->channel_count == TARN_MAX_CHANNELS) {
        return NULL;
    }
    mixer->channel_count++;
    TarnChannel *channel = TARN_NEW(TarnChannel);
    channel->mixer = mixer;
    channel->reader = tarn_sound_reader_open(sound);
    channel->sound_channels = sound->channels;
    channel->output_channels = spatial ? 1 : sound->channels;
    tarn_sound_reader_seek(channel->reader, (uint64_t)(from_second * sound->rate + 0.5));

    alcSetThreadContext(mixer->context);
    alGenBuffers(1, &channel->buffer);
    alGenSources(1, &channel->source);
    alBufferCallbackSOFT(channel->buffer, channel->output_channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                         (ALsizei)sound->rate, supply_samples, channel);
    alSourcei(channel->source, AL_BUFFER, (ALint)channel->buffer);
    alSourcei(channel->source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcei(channel->source, AL_DIRECT_CHANNELS_SOFT, spatial ? AL_FALSE : AL_REMIX_UNMATCHED_SOFT);
    alSourcef(channel->source, AL_SOURCE_RADIUS, spatial ? SOURCE_RADIUS : 0);
    alSourcef(channel->source, AL_MAX_GAIN, LOUDEST_GAIN);
    return channel;
}

void tarn_channel_set(TarnChannel *channel, const TarnChannelSettings *settings) {
    alcSetThreadContext(channel->mixer->context);
    SDL_SetAtomicInt(&channel->loop, settings->loop);
    alSourcef(channel->source, AL_GAIN, settings->gain);
    alSourcef(channel->source, AL_PITCH, settings->pitch);
    alSource3f(channel->source, AL_POSITION, settings->position.x, settings->position.y, settings->position.z);
    tarn_channel_pause(channel, settings->paused);
}

bool tarn_channel_has_ended(TarnChannel *channel) {
    ALint state = AL_STOPPED;
    alcSetThreadContext(channel->mixer->context);
    alGetSourcei(channel->source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED;
}

void tarn_channel_pause(TarnChannel *channel, bool paused) {
    if (channel->running != paused || tarn_channel_has_ended(channel)) {
        return;
    }
    channel->running = !paused;
    if (paused) {
        alSourcePause(channel->source);
    } else {
        alSourcePlay(channel->source);
    }
}

void tarn_channel_close(TarnChannel *channel) {
    if (!channel) {
        return;
    }
    alcSetThreadContext(channel->mixer->context);
    // This returns once the mixing thread has let go of the channel.
    alDeleteSources(1, &channel->source);
    alDeleteBuffers(1, &channel->buffer);
    tarn_sound_reader_close(channel->reader);
    channel->mixer->channel_count--;
    tarn_free(channel);
}
