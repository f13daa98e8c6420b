// What the files of the particle editor share.
#pragma once

#include "particles/effects.h"
#include "tools/asset_tool/asset_tool.h"
#include "tools/stage/preview.h"

typedef struct TarnParticleToolSettings {
    TarnAssetRef asset;
    uint32_t emitter;
    uint32_t hidden; // a bit for each emitter
    bool paused;
    float time; // while it is paused
    float speed;
    bool shows_shape;
    TarnPreviewSettings stage;
} TarnParticleToolSettings;

typedef struct TarnParticleTool {
    TarnPreview *preview;
    TarnId asset; // that the stage has
    TarnEntity entity;
    bool must_frame;
    float time;     // that is shown
    TarnId run_key; // of the effect as it was when that run began
    bool is_renaming;
} TarnParticleTool;

extern const TarnTool tarn_particle_tool;

// Seconds until all of the first cycle is over.
float tarn_effect_length(const TarnEffect *effect);
// Brings the stage to the moment that is wanted, `seconds` later if it plays.
void tarn_particle_tool_follow(TarnToolContext *context, const TarnEffect *effect, double seconds);
void tarn_particle_tool_draw_timeline(TarnToolContext *context, const TarnEffect *effect);
// The list, and the fields of the one that is selected.
void tarn_particle_tool_draw_emitters(TarnToolContext *context);
