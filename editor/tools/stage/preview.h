// The preview stage: a small world of a tool's own, drawn by the game's renderer into its panel. It works with no
// graphics device, and draws again only when something has changed.
//
//     init:    state->preview = tarn_preview_create(context, &settings->stage);
//     draw:    TarnUiArea area = tarn_preview_draw(state->preview, "stage", 0);
//     render:  tarn_preview_render(state->preview);
//     destroy: tarn_preview_destroy(state->preview);
#pragma once

#include "shell/tool.h"
#include "tools/stage/scenery.h"
#include "tools/viewport/camera.h"
#include "tools/viewport/eye.h"

// A part of the tool's settings: TARN_STRUCT_FIELD(Settings, stage, &tarn_preview_settings_type, "The preview.").
typedef struct TarnPreviewSettings {
    TarnEditorCamera camera;
    TarnScenerySky sky;
    TarnAssetRef panorama;
    bool floor;
} TarnPreviewSettings;

extern const TarnStruct tarn_preview_settings_type;

// For the defaults of those settings: .stage = {TARN_PREVIEW_CAMERA, .sky = TARN_SCENERY_DAY, .floor = true}
// clang-format off
#define TARN_PREVIEW_CAMERA .camera = {.target = {0, 0.5f, 0}, .yaw = 0.6f, .pitch = -0.3f, .distance = 4, .fov = 0.7f}
// clang-format on

typedef struct TarnPreview TarnPreview;

// The settings must stay in place. Destroying and rendering take NULL, so a tool may wait for its first use.
TarnPreview *tarn_preview_create(TarnToolContext *context, TarnPreviewSettings *settings);
void tarn_preview_destroy(TarnPreview *preview);

// The world that is shown, which may be changed freely, with no commands. Simulating replaces it, so keep ids.
TarnWorld *tarn_preview_world(const TarnPreview *preview);
// Put what is previewed under this entity. Null while another's world is shown.
TarnEntity tarn_preview_root(const TarnPreview *preview);
// Stops simulating, and destroys all under the root.
void tarn_preview_clear(TarnPreview *preview);
// Shows this world, as it is, in place of its own until it is called with NULL. Call it in each frame, before drawing.
void tarn_preview_show_world(TarnPreview *preview, TarnWorld *world);

// Runs one frame of the world, and has it drawn again. With 0 seconds that brings poses and effects up to date.
void tarn_preview_advance(TarnPreview *preview, double seconds);
// Has it drawn again, after a change that no component records.
void tarn_preview_touch(TarnPreview *preview);
// While it simulates, a playing copy of the world is shown, with physics and scripts, which drawing advances.
void tarn_preview_simulate(TarnPreview *preview, bool on);
bool tarn_preview_is_simulating(const TarnPreview *preview);

// Aims the camera when it is next drawn. An empty box means all under the root.
void tarn_preview_frame_box(TarnPreview *preview, TarnAabb box);
void tarn_preview_frame(TarnPreview *preview);

enum {
    // The left button is the tool's, unless Alt is held. Otherwise it orbits too.
    TARN_PREVIEW_KEEP_LEFT = 1,
    TARN_PREVIEW_GRID = 2,
};

// Fills the space left. The right button orbits, the middle one or Shift pans, the wheel zooms and F frames. It drops
// the world's debug lines: add this frame's afterwards, with <tarn/debug_draw.h>.
TarnUiArea tarn_preview_draw(TarnPreview *preview, const char *id, uint32_t flags);
// As last drawn: for the ray from the pointer, and for projecting and drawing handles.
const TarnEye *tarn_preview_eye(const TarnPreview *preview);
// Outlines these entities in this frame.
void tarn_preview_outline(TarnPreview *preview, const TarnEntity *entities, uint32_t count);
// For a toolbar: "sky", "floor" and "frame".
void tarn_preview_buttons(TarnPreview *preview);
void tarn_preview_render(TarnPreview *preview);
// How many pictures it has rendered.
uint64_t tarn_preview_picture_count(const TarnPreview *preview);
