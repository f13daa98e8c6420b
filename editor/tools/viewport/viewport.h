// The viewport tool's state, which its files share.
#pragma once

#include "core/hash.h"
#include "shell/tool.h"
#include "tools/viewport/blockout.h"
#include "tools/viewport/gizmo.h"
#include "tools/viewport/settings.h"
#include "tools/viewport/shape_handles.h"

#include <tarn/asset.h>

extern const TarnTool tarn_viewport_tool;

// What the pointer is doing, from a press to its release.
typedef enum TarnViewportDrag {
    TARN_DRAG_NOTHING,
    TARN_DRAG_BOX,
    TARN_DRAG_GIZMO,
    TARN_DRAG_FACE,
    TARN_DRAG_SHAPE,
    TARN_DRAG_RULER,
    TARN_DRAG_BRUSH,
    TARN_DRAG_ORBIT,
    TARN_DRAG_PAN,
    TARN_DRAG_ZOOM,
    TARN_DRAG_FLY,
} TarnViewportDrag;

// A target that is drawn again only when what it would show has changed.
typedef struct TarnPicture {
    TarnTarget *target;
    TarnId shown;
    TarnRect pixels; // where the last frame showed it; empty if it did not
    TarnError error; // why it could not be drawn
    uint64_t count;  // of times that it was drawn
} TarnPicture;

// Which icons lie behind a surface. Each takes a ray through the whole scene, so they take turns over several frames.
typedef struct TarnIconCover {
    TarnMap covered; // by entity index
    TarnId key;      // of the scene and the view that the turns are for
    uint32_t next;
    uint32_t left;
} TarnIconCover;

typedef struct TarnSceneCamera {
    const char *scene; // interned
    TarnEditorCamera camera;
} TarnSceneCamera;

typedef struct TarnViewport {
    TarnShell *shell;
    TarnEditor *editor;
    TarnUi *ui;
    TarnViewportSettings *settings;
    TarnWorld *world;
    TarnRect rect; // of the picture, in the last frame that showed it
    TarnView view;
    TarnEye eye;
    bool was_drawn; // in this frame

    // The camera belongs to this scene, and those of the others that have been open wait here.
    const char *camera_scene;
    uint64_t camera_world;
    TARN_ARRAY(TarnSceneCamera) scene_cameras;

    // What is shown follows a jump of the camera over a few frames.
    TarnEditorCamera glide_from;
    float glide_left; // seconds

    TarnViewportDrag drag;
    TarnUiButton drag_button;
    const struct TarnViewportBrush *drag_brush;
    uint64_t drag_world;
    bool drag_moved;
    bool in_gesture;
    TarnGizmoDrag gizmo_drag;
    TarnFaceDrag face_drag;
    TarnShapeDrag shape_drag;
    double speed_notice_until;

    TarnId center_key; // of what `center` was worked out from
    TarnVec3 center;

    TarnIconCover icon_cover;

    bool has_ruler;
    TarnVec3 ruler[2];

    TarnAssetRef dragged_model; // kept loaded while it is dragged over the picture
    TarnAssetHandle dragged_handle;
    TarnVec2 menu_point;

    TarnPicture picture;
    TarnPicture preview;
    TarnEntity previewed;
    uint64_t particle_frame; // while a selected effect plays in Edit
} TarnViewport;

// With its world, view and eye up to date.
TarnViewport *tarn_viewport(TarnEditor *editor);
TarnViewportSettings *tarn_viewport_settings(TarnEditor *editor);
void tarn_viewport_refresh(TarnViewport *viewport);
// Whether the picture is what the game's cameras see.
bool tarn_viewport_shows_game(const TarnViewport *viewport);
// The normal of the plane that the grid is drawn in.
uint32_t tarn_viewport_grid_axis(const TarnViewport *viewport);
// Commands give points as pixels of the window, as the ui.* commands do.
TarnVec2 tarn_viewport_from_pixels(const TarnViewport *viewport, TarnVec2 pixels);
void tarn_viewport_write_point(const TarnViewport *viewport, TarnJsonWriter *writer, const char *key, TarnVec2 point);

static inline void tarn_viewport_write_vec3(TarnJsonWriter *writer, const char *key, TarnVec3 vector) {
    tarn_json_write_floats(writer, key, (const float[]){vector.x, vector.y, vector.z}, 3);
}

// navigation.c. Call the glide before a jump of the camera.
void tarn_viewport_glide(TarnViewport *viewport);
TarnEditorCamera tarn_viewport_shown_camera(const TarnViewport *viewport);
// What a press of this button would do to the camera now, or TARN_DRAG_NOTHING.
TarnViewportDrag tarn_navigation_drag(const TarnViewport *viewport, TarnUiButton button);
// Puts the camera's target as deep as the surface at this point, which sets the pace of panning and zooming.
void tarn_navigation_focus(TarnViewport *viewport, TarnVec2 point);
void tarn_navigation_update(TarnViewport *viewport, const TarnUiArea *area);

// Another tool that takes the left button, in place of selecting and the gizmos, while it is active.
typedef struct TarnViewportBrush {
    bool (*is_active)(TarnEditor *editor);
    // In each frame. A press is its own while the viewport's drag is TARN_DRAG_BRUSH.
    void (*follow)(TarnViewport *viewport, const TarnUiArea *area);
    void (*draw)(TarnEditor *editor);
    void (*cancel)(TarnEditor *editor);
} TarnViewportBrush;

// Call it from TARN_AT_LOAD.
void tarn_viewport_brush_register(const TarnViewportBrush *brush);

// pointer.c. The first acts on the input, and the second draws the tool as that left it.
void tarn_pointer_update(TarnViewport *viewport, const TarnUiArea *area);
void tarn_pointer_draw(TarnViewport *viewport, const TarnUiArea *area);
void tarn_pointer_cancel(TarnViewport *viewport);
// The setting, or its opposite while Ctrl is held.
bool tarn_pointer_snaps(const TarnViewport *viewport);

// game_input.c. Take while the picture shows the game, and update in every frame.
void tarn_game_input_take(TarnViewport *viewport, const TarnUiArea *area);
void tarn_game_input_update(TarnViewport *viewport);

// ruler.c
void tarn_ruler_drag(TarnViewport *viewport, TarnVec2 from, TarnVec2 to);
void tarn_ruler_draw(TarnViewport *viewport, const TarnUiArea *area);

// pictures.c. Showing puts a picture in the frame, and rendering fills it afterwards.
void tarn_picture_show(TarnViewport *viewport, TarnPicture *picture, TarnRect rect);
void tarn_pictures_show_preview(TarnViewport *viewport);
void tarn_pictures_render(TarnViewport *viewport);
bool tarn_pictures_thumbnail(TarnViewport *viewport, TarnTarget *target);

// asset_drop.c. Call it while the picture's area is the last widget, and draw the result later.
TarnUiDrop tarn_asset_drop_update(TarnViewport *viewport, TarnVec2 pointer);
void tarn_asset_drop_draw(TarnViewport *viewport, const TarnUiDrop *drop, TarnVec2 pointer);

// toolbar.c and axis_widget.c
void tarn_viewport_toolbar(TarnViewport *viewport);
void tarn_viewport_context_menu(TarnViewport *viewport);
void tarn_axis_widget(TarnViewport *viewport);

// labels.c. A line of text on a dark pill, kept inside the picture and recorded under `id`. `anchor` is the part of
// its size that lies left of and above the point.
void tarn_viewport_label(TarnViewport *viewport, const char *id, TarnVec2 point, TarnVec2 anchor, const char *text);
// The same beside the pointer, as "readout".
void tarn_viewport_readout(TarnViewport *viewport, const char *text);
// With at most this many decimals, and no zeros at the end.
TarnNumberText tarn_short_number(float value, int decimals);
void tarn_viewport_dot(TarnViewport *viewport, TarnVec2 point, float radius, TarnRgba color);
TarnRgba tarn_axis_color(uint32_t axis);

#define TARN_VIEWPORT_HOT 0xffd94affu
#define TARN_VIEWPORT_WHITE 0xf2f4f8ffu
#define TARN_VIEWPORT_SHADE 0x101216c8u
