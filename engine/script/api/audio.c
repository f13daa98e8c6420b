// Sound. A voice is a number, and one that has ended is harmless.
#include "script/binding.h"

#include <tarn/audio.h>
#include <tarn/hierarchy.h>

// Tells a position that was not given from the origin.
#define NOWHERE 3e38f

typedef struct Options {
    float volume;
    float pitch;
    TarnString bus;
    bool loop;
    bool ignore_pause;
    float fade_in;
    TarnVec3 position;
    TarnEntityRef follow;
    float min_distance;
    float max_distance;
} Options;

static const TarnField option_fields[] = {
    TARN_FIELD(Options, volume, "1 is as recorded.", .min = 1e-9, .max = INFINITY),
    TARN_FIELD(Options, pitch, "2 is an octave up."),
    TARN_FIELD(Options, bus, "By default \"effects\"."),
    TARN_FIELD(Options, loop, "Plays until it is stopped."),
    TARN_FIELD(Options, ignore_pause, "Goes on while the game is paused."),
    TARN_FIELD(Options, fade_in, "In seconds."),
    TARN_FIELD(Options, position, "Where it is heard from: in the world, or relative to `follow`."),
    TARN_FIELD(Options, follow, "It is heard from this entity."),
    TARN_FIELD(Options, min_distance, "At full volume within this."),
    TARN_FIELD(Options, max_distance, "Silent beyond this."),
    {0},
};

static const Options default_options = {.volume = 1, .pitch = 1, .position = {NOWHERE, 0, 0}};
static const TarnStruct options_type = {
    .name = "SoundOptions", .size = sizeof(Options), .defaults = &default_options, .fields = option_fields};

TARN_SCRIPT_STRUCT(options_type);

static TarnVoice voice_of(const TarnScriptCall *call) {
    return (TarnVoice){(uint32_t)call->arguments[0].integer};
}

static void return_voice(TarnScriptCall *call, TarnVoice voice) {
    tarn_script_check(call, voice.number != 0);
    tarn_script_return(call, TARN_INTEGER_VALUE(voice.number));
}

TARN_SCRIPT_FUNCTION(play, "tarn.audio.play(sound: Asset, options?: SoundOptions): integer",
                     "Plays a sound that outlasts entities and scenes, and returns its voice.") {
    const Options *options = call->arguments[1].structure;
    bool has_position = options->position.x != NOWHERE;
    TarnSoundDescription sound = {
        .sound = call->arguments[0].asset,
        .volume = options->volume,
        .pitch = options->pitch,
        .bus = options->bus.text,
        .loop = options->loop,
        .ignore_pause = options->ignore_pause,
        .fade_in = options->fade_in,
        .spatial = has_position,
        .position = has_position ? options->position : tarn_vec3(0, 0, 0),
        .follow = tarn_entity_by_id(call->world, options->follow.id),
        .min_distance = options->min_distance,
        .max_distance = options->max_distance,
    };
    return_voice(call, tarn_audio_play(call->world, &sound, &call->error));
}

TARN_SCRIPT_FUNCTION(play_source, "Entity:play_sound(): integer",
                     "Starts its AudioSource from the beginning, and returns the voice.") {
    return_voice(call, tarn_audio_source_play(call->world, call->arguments[0].entity, &call->error));
}

TARN_SCRIPT_PROPERTY(source_voice, "Entity.voice: integer?", "Of its AudioSource, while that plays.") {
    TarnVoice voice = tarn_audio_source_voice(call->world, call->arguments[0].entity);
    tarn_script_return(call, voice.number ? TARN_INTEGER_VALUE(voice.number) : (TarnScriptValue){0});
}

TARN_SCRIPT_FUNCTION(is_playing, "tarn.audio.is_playing(voice: integer): boolean",
                     "True until it ends or is stopped, also while it is paused.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_voice_is_playing(call->world, voice_of(call))));
}

TARN_SCRIPT_FUNCTION(stop, "tarn.audio.stop(voice: integer, fade_seconds: number = 0)", "Ends it.") {
    tarn_voice_stop(call->world, voice_of(call), (float)call->arguments[1].number);
}

TARN_SCRIPT_FUNCTION(set_paused, "tarn.audio.set_paused(voice: integer, paused: boolean)", "It resumes where it was.") {
    tarn_voice_set_paused(call->world, voice_of(call), call->arguments[1].boolean);
}

TARN_SCRIPT_FUNCTION(set_volume, "tarn.audio.set_volume(voice: integer, volume: number)", "1 is as recorded.") {
    tarn_voice_set_volume(call->world, voice_of(call), (float)call->arguments[1].number);
}

TARN_SCRIPT_FUNCTION(set_pitch, "tarn.audio.set_pitch(voice: integer, pitch: number)", "2 is an octave up.") {
    tarn_voice_set_pitch(call->world, voice_of(call), (float)call->arguments[1].number);
}

TARN_SCRIPT_FUNCTION(voice_time, "tarn.audio.time(voice: integer): number", "Seconds from the sound's beginning.") {
    tarn_script_return(call, TARN_NUMBER_VALUE(tarn_voice_time(call->world, voice_of(call))));
}

TARN_SCRIPT_FUNCTION(seek, "tarn.audio.seek(voice: integer, seconds: number)", "Goes on from there.") {
    tarn_voice_seek(call->world, voice_of(call), call->arguments[1].number);
}

TARN_SCRIPT_FUNCTION(set_bus_volume, "tarn.audio.set_bus_volume(bus: string, volume: number)",
                     "\"master\" is over all others. The player's settings keep it from run to run.") {
    tarn_audio_set_bus_volume(call->world, call->arguments[0].string, (float)call->arguments[1].number);
}

TARN_SCRIPT_FUNCTION(bus_volume, "tarn.audio.bus_volume(bus: string): number", "1 until it is set.") {
    tarn_script_return(call, TARN_NUMBER_VALUE(tarn_audio_bus_volume(call->world, call->arguments[0].string)));
}
