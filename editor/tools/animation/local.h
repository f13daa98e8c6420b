// What the files of the Animation editor share.
#pragma once

#include "tools/animation/scene_pose.h"
#include "tools/animation/staged_model.h"
#include "tools/asset_tool/asset_tool.h"

#define ROW_HEIGHT 20.0f
#define KEY_REACH 6.0f
#define NO_EVENT UINT32_MAX

typedef struct ClipSettings {
    TarnAssetRef asset;
    bool curves;
    bool snap;
    bool skeleton;
    float names_width;
    TarnPreviewSettings stage;
} ClipSettings;

// All the tracks, those of one entity, or one. Of an imported clip they are channels.
typedef struct SheetRow {
    const char *label;
    uint32_t first;
    uint32_t count;
    uint32_t depth;
} SheetRow;

typedef enum KeyDrag {
    DRAG_NONE,
    DRAG_BOX,
    DRAG_KEYS,
    DRAG_SLOPE_IN,
    DRAG_SLOPE_OUT,
} KeyDrag;

typedef struct ClipEditor {
    TarnToolContext *context;
    ClipSettings *settings;
    // For the frame.
    TarnAssetRef asset;
    const TarnClip *clip; // until the next command
    float duration;
    TarnKeyedClip *keyed; // the tool's copy; NULL for an imported clip
    TARN_ARRAY(SheetRow) rows;
    TarnRect lanes; // where keys are shown

    TarnId opened; // the clip that the rest is for
    TarnId root;
    uint64_t selection_revision;
    float time;
    bool is_playing;
    bool owns_preview;

    bool must_fit; // until it is zoomed or panned
    float fitted_width;
    float first_time; // at the left edge
    float units_per_second;
    float scroll;
    float low, high; // the values at the bottom and top of the curves

    TarnKeyPlaces keys;        // selected
    TARN_ARRAY(TarnId) tracks; // selected: the curves show these
    uint32_t event;            // selected
    KeyDrag drag;
    TarnKeyPlaces pressed;
    TarnKeyPlace gripped;
    uint32_t gripped_part;
    TarnKeyPlaces keys_before; // the drag
    TarnKeyedClip clip_before;
    TarnKeyedClip clipboard;

    TarnPreview *stage;
    TarnStagedModel staged;
} ClipEditor;

static inline float x_of_time(const ClipEditor *editor, float time) {
    return editor->lanes.x + (time - editor->first_time) * editor->units_per_second;
}

static inline float time_of_x(const ClipEditor *editor, float x) {
    return editor->first_time + (x - editor->lanes.x) / editor->units_per_second;
}

static inline float frame_rate_of(const ClipEditor *editor) {
    return editor->keyed ? (float)editor->keyed->frame_rate : 30;
}

static inline TarnKeyPlace place_of(const TarnKeyedTrack *track, const TarnKey *key) {
    return (TarnKeyPlace){tarn_track_identity(track), key->time};
}

// subject.c: what the clip is shown on.
// With the clip as its "asset".
TarnRequest tarn_clip_editor_request(const ClipEditor *editor, const char *method);
TarnEntity tarn_clip_editor_root(const ClipEditor *editor);
bool tarn_clip_editor_previews(const ClipEditor *editor);
void tarn_clip_editor_follow(ClipEditor *editor);
// Also starts the preview.
void tarn_clip_editor_seek(ClipEditor *editor, float time);
void tarn_clip_editor_record(ClipEditor *editor, bool on);
void tarn_clip_editor_end_preview(ClipEditor *editor);
void tarn_clip_editor_draw_clips(ClipEditor *editor);
void tarn_clip_editor_draw_subject(ClipEditor *editor);
void tarn_clip_editor_draw_stage(ClipEditor *editor);

// timeline.c
float tarn_timeline_snap(const ClipEditor *editor, float time);
void tarn_timeline_draw(ClipEditor *editor);
// For a part that has the keyboard.
void tarn_timeline_shortcuts(ClipEditor *editor);

// tracks.c
void tarn_timeline_list_rows(ClipEditor *editor);
bool tarn_timeline_track_is_selected(const ClipEditor *editor, const TarnKeyedTrack *track);
void tarn_timeline_draw_names(ClipEditor *editor, TarnRect rect);
void tarn_timeline_draw_add_track(ClipEditor *editor);

// events.c
void tarn_timeline_add_event(ClipEditor *editor, float time);
void tarn_timeline_draw_events(ClipEditor *editor, TarnRect rect);
void tarn_timeline_draw_event_details(ClipEditor *editor);

// keys.c
bool tarn_keys_has(const TarnKeyPlaces *places, TarnKeyPlace place);
void tarn_keys_select(ClipEditor *editor, TarnKeyPlace place, bool selected);
// After a press on these keys, or on none: changes the selection, and prepares the drag.
void tarn_keys_press(ClipEditor *editor, const TarnKeyPlaces *pressed);
// A click that was no drag leaves only the pressed keys selected.
void tarn_keys_release(ClipEditor *editor, TarnUiArea area);
// Puts the clip and the selection back as they were before the drag.
void tarn_keys_rewind_drag(ClipEditor *editor);
// Moves the selection as far in time as the pointer has gone.
void tarn_keys_follow_drag(ClipEditor *editor, TarnUiArea area);
// The box that is being dragged out, which it draws; it restores the selection for the caller to add to.
bool tarn_keys_box(ClipEditor *editor, TarnUiArea area, TarnRect *box);
// On the selected tracks, or on all.
void tarn_keys_add(ClipEditor *editor, float time);
void tarn_keys_shortcuts(ClipEditor *editor);
void tarn_keys_menu(ClipEditor *editor);
void tarn_keys_draw_details(ClipEditor *editor);

void tarn_dope_sheet_draw(ClipEditor *editor, TarnUiArea area);
void tarn_curves_draw(ClipEditor *editor, TarnUiArea area);
