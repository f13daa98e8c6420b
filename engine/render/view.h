// Points of view, and drawing a world from one.
#pragma once

#include "render/target.h"

#include <tarn/render.h>

typedef enum TarnDebugView {
    TARN_DEBUG_VIEW_NONE,
    TARN_DEBUG_VIEW_WIREFRAME,
    TARN_DEBUG_VIEW_NORMALS,
    TARN_DEBUG_VIEW_ALBEDO,
    TARN_DEBUG_VIEW_ROUGHNESS,
    TARN_DEBUG_VIEW_OCCLUSION,
    TARN_DEBUG_VIEW_CASCADES,
    TARN_DEBUG_VIEW_OVERDRAW,
} TarnDebugView;

// Ended by NULL.
extern const char *const tarn_debug_view_names[];

typedef struct TarnView {
    TarnMat4 pose;   // where it stands in the world, looking down -Z; scale is ignored
    TarnCamera lens; // its viewport is the part of the target that is drawn
    TarnDebugView debug_view;
    TarnQuality quality;   // auto leaves it to the Environment
    float render_scale;    // of the scene, which is then stretched; 0 is 1
    bool interactive;      // shown live, so that auto quality is low with no GPU
    bool preview_lighting; // a sun and a sky light if the scene has no light at all
    bool preview_sun;      // the same also if it has only lamps
    bool screen_labels;    // draws the Labels that are on the screen
    float display_scale;   // widens lines and outlines; 0 is 1

    // The editor's. Each entity stands for its subtree.
    bool grid;
    uint32_t grid_axis; // the grid's normal: 0 for Y (the ground), 1 for X, 2 for Z
    const TarnEntity *outlined;
    uint32_t outlined_count;
    const TarnEntity *hidden;
    uint32_t hidden_count;
} TarnView;

// These need no graphics device. `size` is the whole target's, in pixels.

// With a Camera's default lens.
TarnView tarn_view_at(TarnVec3 position, TarnQuat rotation);
// From where the entity is drawn; with the default lens if it has no Camera.
TarnView tarn_view_of_camera(const TarnWorld *world, TarnEntity camera);
// Moves the view, without turning it, so that the box fills it, and fits the near and far planes to the box.
void tarn_view_frame(TarnView *view, TarnAabb box, TarnVec2 size);
// The lens with any impossible values mended, and the whole pixels of the target that the view covers.
TarnCamera tarn_view_lens(const TarnView *view);
TarnRect tarn_view_rect(const TarnView *view, TarnVec2 size);
// World to view space, and view to clip space: +Y up, with depth 1 at the near plane and 0 at the far one.
TarnMat4 tarn_view_matrix(const TarnView *view);
TarnMat4 tarn_view_projection(const TarnView *view, TarnVec2 size);
// Points are pixels from the top left. The ray starts on the near plane; projecting fails behind the eye.
TarnRay tarn_view_ray(const TarnView *view, TarnVec2 point, TarnVec2 size);
bool tarn_view_project(const TarnView *view, TarnVec3 position, TarnVec2 size, TarnVec2 *point);

// Draws the world as its TarnWorldTransforms have it, after bringing those up to date. It waits for the assets
// that it needs, except in an interactive view of a world that is not playing: there they appear as they arrive.
bool tarn_render_view(TarnWorld *world, const TarnView *view, TarnTarget *target, TarnError *error);
// Draws what a player sees: every active camera in order, each in its viewport. With none, the picture says so, and so
// does the log, once.
bool tarn_render_cameras(TarnWorld *world, TarnTarget *target, bool interactive, TarnError *error);

// What the player has chosen, for the views of tarn_render_cameras.
typedef struct TarnCameraPreferences {
    TarnQuality quality;
    float render_scale;
} TarnCameraPreferences;

TarnCameraPreferences *tarn_camera_preferences(TarnWorld *world);

typedef struct TarnRenderStats {
    uint32_t draw_calls; // in all passes
    uint64_t triangles;  // of what passed culling for the camera, each once
    uint32_t instances;  // the same
    uint32_t lights;     // in view
    uint64_t uploaded_bytes;
    double cpu_seconds; // with any wait for a device that has fallen behind
} TarnRenderStats;

// Of the last call above that drew this world; zero before that. Culling happens on the device, so this waits for it:
// ask a few times a second, not in every frame. Times for each pass are in tarn_world_system_times.
TarnRenderStats tarn_render_stats(TarnWorld *world);
