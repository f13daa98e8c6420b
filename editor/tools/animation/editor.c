// The Animation editor: its settings, its toolbar, and the arrangement of its parts.
#include "asset/art_types.h"
#include "ecs/value.h"
#include "tools/animation/local.h"

#define DETAILS_WIDTH 250.0f

TARN_ASSET_KIND(animation, .type = "animation", .title = "Animation Clip", .plural = "Animations",
                .icon = TARN_ICON_ANIMATION, .create = "asset.create_animation", .ending = ".animation.json");

static const TarnField settings_fields[] = {
    TARN_FIELD(ClipSettings, asset, "The clip: a made one, or a part of a model."),
    TARN_FIELD(ClipSettings, curves, "Shows curves in place of the dope sheet."),
    TARN_FIELD(ClipSettings, snap, "Keeps keys, events and the playhead on frames."),
    TARN_FIELD(ClipSettings, skeleton, "Draws the bones."),
    TARN_FIELD(ClipSettings, names_width, "Of the list of tracks.", .min = 120, .max = 600),
    TARN_STRUCT_FIELD(ClipSettings, stage, &tarn_preview_settings_type, "Where an imported clip is shown."),
    {0},
};

static const ClipSettings default_settings = {
    .snap = true, .skeleton = true, .names_width = 200, .stage = {TARN_PREVIEW_CAMERA, .floor = true}};

static const TarnStruct settings_type = {
    .name = "AnimationEditor", .size = sizeof(ClipSettings), .defaults = &default_settings, .fields = settings_fields};

static void init(TarnToolContext *context) {
    ClipEditor *editor = context->state;
    editor->context = context;
    editor->settings = context->settings;
    editor->units_per_second = 100;
    tarn_struct_init(&tarn_keyed_clip_struct, &editor->clip_before);
    tarn_struct_init(&tarn_keyed_clip_struct, &editor->clipboard);
}

static void destroy(TarnToolContext *context) {
    ClipEditor *editor = context->state;
    if (editor->stage) {
        tarn_preview_destroy(editor->stage);
    }
    tarn_struct_release(&tarn_keyed_clip_struct, &editor->clip_before);
    tarn_struct_release(&tarn_keyed_clip_struct, &editor->clipboard);
    tarn_array_free(&editor->rows);
    tarn_array_free(&editor->keys);
    tarn_array_free(&editor->pressed);
    tarn_array_free(&editor->keys_before);
    tarn_array_free(&editor->tracks);
}

// After anything that may have reloaded the asset.
static bool find_clip(ClipEditor *editor, TarnError *error) {
    editor->keyed = tarn_tool_document(editor->context);
    editor->clip =
        tarn_asset_require(tarn_editor_assets(editor->context->editor), editor->asset, &tarn_clip_type, error);
    return editor->clip != NULL;
}

static void step_to_key(ClipEditor *editor, float direction) {
    float nearest = direction > 0 ? tarn_max(editor->duration, editor->time) : 0;
    if (!editor->keyed) {
        nearest = tarn_clamp(editor->time + direction / frame_rate_of(editor), 0, editor->duration);
    }
    for (uint32_t i = 0; editor->keyed && i < editor->keyed->tracks.count; i++) {
        const TarnKeyedTrack *track = &editor->keyed->tracks.items[i];
        for (uint32_t j = 0; j < track->keys.count; j++) {
            float time = track->keys.items[j].time;
            bool is_ahead = (time - editor->time) * direction > TARN_SAME_KEY_TIME;
            nearest = is_ahead && (nearest - time) * direction > 0 ? time : nearest;
        }
    }
    editor->is_playing = false;
    tarn_clip_editor_seek(editor, nearest);
}

static void draw_transport(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    if (editor->keyed) {
        bool records = tarn_clip_editor_previews(editor) && tarn_scene_pose(editor->context->editor)->records;
        tarn_ui_next_enabled(ui, !tarn_entity_is_null(tarn_clip_editor_root(editor)) &&
                                     !tarn_unless_editing(editor->context->editor));
        TarnUiButtonStyle style = {.look = records ? TARN_UI_DANGER : TARN_UI_FLAT,
                                   .icon = TARN_ICON_RECORD,
                                   .icon_color = records ? 0 : tarn_ui_theme(ui)->error,
                                   .tooltip = "Record\nEdits with the gizmo and in the Inspector become keys"};
        if (tarn_ui_styled_button(ui, "record", NULL, style)) {
            tarn_clip_editor_record(editor, !records);
        }
    }
    if (tarn_ui_icon_button(ui, "previous", TARN_ICON_CHEVRON_LEFT,
                            editor->keyed ? "Previous key" : "Previous frame")) {
        step_to_key(editor, -1);
    }
    if (tarn_ui_icon_toggle(ui, "play", editor->is_playing ? TARN_ICON_PAUSE : TARN_ICON_PLAY, "Play the clip (Space)",
                            editor->is_playing)) {
        editor->is_playing = !editor->is_playing;
    }
    if (tarn_ui_icon_button(ui, "next", TARN_ICON_CHEVRON_RIGHT, editor->keyed ? "Next key" : "Next frame")) {
        step_to_key(editor, 1);
    }
    double frame = round((double)editor->time * frame_rate_of(editor));
    tarn_ui_next_width(ui, 52);
    if (tarn_ui_number(ui, "frame", &frame, (TarnUiNumberOptions){.max = 1e7, .step = 0.2, .integer = true}).changed) {
        tarn_clip_editor_seek(editor, (float)(frame / frame_rate_of(editor)));
    }
    tarn_ui_tooltip(ui, "The frame at the playhead");
}

static void draw_header(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    ClipSettings *settings = editor->settings;
    tarn_clip_editor_draw_clips(editor);
    draw_transport(editor);
    tarn_ui_separator(ui);
    if (editor->keyed &&
        tarn_ui_icon_button(ui, "add_key", TARN_ICON_VERTEX, "Key the selected tracks, or all, at the playhead (K)")) {
        tarn_keys_add(editor, editor->time);
    }
    if (tarn_ui_icon_button(ui, "add_event", TARN_ICON_STAR, "Add an event at the playhead")) {
        tarn_timeline_add_event(editor, editor->time);
    }
    settings->snap ^= tarn_ui_icon_toggle(ui, "snap", TARN_ICON_SNAP, "Snap to frames", settings->snap);
    settings->skeleton ^= tarn_ui_icon_toggle(ui, "skeleton", TARN_ICON_HIERARCHY, "Skeleton", settings->skeleton);
    if (editor->keyed) {
        settings->curves ^=
            tarn_ui_icon_toggle(ui, "curves", TARN_ICON_CHART, "Curves in place of the dope sheet", settings->curves);
        tarn_ui_separator(ui);
        tarn_clip_editor_draw_subject(editor);
    }
}

static void draw_details(ClipEditor *editor) {
    TarnUi *ui = editor->context->ui;
    tarn_ui_next_width(ui, DETAILS_WIDTH);
    tarn_ui_begin_scroll(ui, "details");
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, 8, 6);
    if (editor->event < editor->clip->event_count) {
        tarn_timeline_draw_event_details(editor);
    } else if (editor->keyed && editor->keys.count > 0) {
        tarn_keys_draw_details(editor);
    } else if (editor->keyed) {
        tarn_ui_styled_label(ui, "title", "Clip", (TarnUiLabel){.role = TARN_UI_STRONG});
        tarn_tool_some_fields(editor->context, &tarn_keyed_clip_struct, editor->keyed,
                              (const char *const[]){"length", "frame_rate", "loop", NULL});
    } else {
        tarn_ui_styled_label(ui, "title", editor->clip->name, (TarnUiLabel){.role = TARN_UI_STRONG});
        const char *about = tarn_ui_format(
            ui, "%.2f seconds. Its keys come from the model; its events are kept in the import settings.",
            editor->duration);
        tarn_ui_styled_label(ui, "about", about, (TarnUiLabel){.dim = true, .wrap = true});
        bool loop = editor->clip->loop;
        if (tarn_ui_checkbox(ui, "loop", "Loop", &loop).changed) {
            TarnRequest request = tarn_clip_editor_request(editor, "animation.set");
            tarn_json_write_bool(&request.parameters, "loop", loop);
            tarn_shell_send(&request, NULL);
        }
    }
    tarn_ui_end_column(ui);
    tarn_ui_end_scroll(ui);
}

static void start_on_clip(ClipEditor *editor) {
    TarnId key = tarn_hash_pair(editor->asset.id, tarn_hash_text(editor->asset.part ? editor->asset.part : ""));
    if (tarn_id_equal(key, editor->opened)) {
        return;
    }
    tarn_clip_editor_end_preview(editor);
    editor->opened = key;
    editor->time = editor->scroll = 0;
    editor->keys.count = editor->tracks.count = 0;
    editor->event = NO_EVENT;
    editor->must_fit = true;
    editor->fitted_width = 0;
    editor->selection_revision = UINT64_MAX;
}

static void draw(TarnToolContext *context) {
    ClipEditor *editor = context->state;
    TarnUi *ui = context->ui;
    editor->asset = tarn_tool_asset(context);
    start_on_clip(editor);
    TarnError error;
    if (tarn_asset_ref_is_null(editor->asset) || !find_clip(editor, &error)) {
        if (tarn_tool_begin_header(context)) {
            tarn_clip_editor_draw_clips(editor);
            tarn_tool_end_header(context);
            tarn_ui_placeholder(ui, "error", TARN_ICON_ERROR,
                                tarn_asset_ref_is_null(editor->asset) ? "" : error.message);
        }
        return;
    }
    editor->duration = editor->clip->duration;
    tarn_clip_editor_follow(editor);
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    if (tarn_asset_ref_equal(editor->asset, tarn_tool_asset(context))) {
        draw_header(editor);
    }
    tarn_tool_end_header(context);
    if (!tarn_asset_ref_equal(editor->asset, tarn_tool_asset(context)) || !find_clip(editor, NULL)) {
        tarn_shell_request_frame(context->shell);
        return;
    }
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    if (!editor->keyed) {
        tarn_clip_editor_draw_stage(editor);
    }
    tarn_timeline_draw(editor);
    if (find_clip(editor, NULL)) {
        draw_details(editor);
    }
    tarn_ui_end_row(ui);
}

static void update(TarnToolContext *context) {
    ClipEditor *editor = context->state;
    if (!tarn_tool_is_visible(context->editor, context->tool)) {
        tarn_clip_editor_end_preview(editor);
    }
}

static void render(TarnToolContext *context) {
    ClipEditor *editor = context->state;
    if (editor->stage && !editor->keyed) {
        tarn_preview_render(editor->stage);
    }
}

TARN_TOOL(tarn_animation_tool, .name = "animation", .title = "Animation", .icon = TARN_ICON_ANIMATION,
          .place = TARN_PLACE_BOTTOM, .order = 50, .starts_closed = true, .no_padding = true, .no_scroll = true,
          .settings = &settings_type, .state_size = sizeof(ClipEditor), .edits = {"animation", "clip"}, .init = init,
          .destroy = destroy, .draw = draw, .update = update, .render = render);
