// A blend's clips on a line or a plane. Each can be dragged, and so can the point that the preview plays.
#include "tools/animator/local.h"

#define REACH 9.0f

typedef struct Space {
    TarnRect plot;
    TarnRect range;
    bool is_plane;
} Space;

static TarnVec2 to_screen(const Space *space, float x, float y) {
    float up = space->is_plane ? tarn_clamp((y - space->range.y) / space->range.height, -0.1f, 1.1f) : 0.5f;
    return (TarnVec2){space->plot.x +
                          tarn_clamp((x - space->range.x) / space->range.width, -0.05f, 1.05f) * space->plot.width,
                      space->plot.y + (1 - up) * space->plot.height};
}

// To about a hundredth of the range.
static float rounded(float value, float range) {
    double step = pow(10, floor(log10(range / 20)));
    return tarn_clamp((float)(round(value / step) * step), -1e6f, 1e6f) + 0.0f;
}

static TarnVec2 from_screen(const Space *space, TarnVec2 point) {
    TarnRect range = space->range;
    float x = range.x + (point.x - space->plot.x) / space->plot.width * range.width;
    float y = range.y + (1 - (point.y - space->plot.y) / space->plot.height) * range.height;
    return (TarnVec2){rounded(x, range.width), space->is_plane ? rounded(y, range.height) : 0};
}

static TarnRect range_of(const TarnAnimatorState *state) {
    TarnVec2 low = {INFINITY, INFINITY};
    TarnVec2 high = {-INFINITY, -INFINITY};
    for (const TarnBlendMotion *motion = state->blend.items; motion < state->blend.items + state->blend.count;
         motion++) {
        low = (TarnVec2){tarn_min(low.x, motion->x), tarn_min(low.y, motion->y)};
        high = (TarnVec2){tarn_max(high.x, motion->x), tarn_max(high.y, motion->y)};
    }
    return tarn_rect_inset((TarnRect){low.x, low.y, high.x - low.x, high.y - low.y}, high.x - low.x > 1e-3f ? 0 : -1,
                           high.y - low.y > 1e-3f ? 0 : -1);
}

static void draw_axes(TarnUi *ui, const Space *space, TarnRect rect, const TarnAnimatorState *state, TarnVec2 at) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRect plot = space->plot;
    TarnRect range = space->range;
    TarnRgba color = tarn_ui_theme(ui)->text_disabled;
    TarnUiLabel small = {.role = TARN_UI_SMALL, .dim = true};
    if (space->is_plane) {
        tarn_draw_border(list, plot, 0, 1, color);
        tarn_ui_draw_text(ui, (TarnRect){rect.x + 6, plot.y - 7, 36, 14},
                          tarn_ui_format(ui, "%g", range.y + range.height), small);
        tarn_ui_draw_text(ui, (TarnRect){rect.x + 6, plot.y + plot.height - 7, 36, 14},
                          tarn_ui_format(ui, "%g", range.y), small);
    } else {
        tarn_draw_rect(list, (TarnRect){plot.x, plot.y + plot.height / 2, plot.width, 1}, 0, color);
    }
    TarnRect foot = {plot.x, rect.y + rect.height - 20, plot.width, 16};
    tarn_ui_draw_text(ui, foot, tarn_ui_format(ui, "%g", range.x), small);
    small.align = TARN_ALIGN_RIGHT;
    tarn_ui_draw_text(ui, foot, tarn_ui_format(ui, "%g", range.x + range.width), small);
    const char *text = tarn_ui_format(ui, "%s %.3g", tarn_string_get(state->x_parameter), at.x);
    text = space->is_plane ? tarn_ui_format(ui, "%s, %s %.3g", text, state->y_parameter.text, at.y) : text;
    tarn_ui_draw_text(ui, foot, text, (TarnUiLabel){.role = TARN_UI_SMALL, .align = TARN_ALIGN_CENTER});
}

static void draw_motions(AnimatorEditor *editor, const Space *space, const TarnAnimatorState *state) {
    TarnUi *ui = editor->context->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    float weights[TARN_MAX_MOTIONS];
    tarn_blend_weights(state, editor->blend_at, weights);
    for (uint32_t i = 0; i < state->blend.count; i++) {
        const TarnBlendMotion *motion = &state->blend.items[i];
        const char *name = tarn_asset_ref_is_null(motion->clip) ? "No clip" : tarn_clip_name(motion->clip);
        TarnVec2 at = to_screen(space, motion->x, motion->y);
        tarn_draw_circle(list, at, 5 + 13 * sqrtf(weights[i]), tarn_rgba_fade(theme->accent, 0.35f));
        tarn_draw_circle(list, at, 5, i == editor->motion ? theme->accent_text : theme->text);
        tarn_ui_draw_text(ui, (TarnRect){at.x - 62, at.y - 26, 124, 16}, name,
                          (TarnUiLabel){.role = TARN_UI_SMALL, .align = TARN_ALIGN_CENTER});
        tarn_ui_record(ui, tarn_ui_format(ui, "blend/%u", i), "sample", name,
                       (TarnUiValue){.kind = TARN_UI_NUMBER, .number = weights[i]},
                       (TarnRect){at.x - 5, at.y - 5, 10, 10});
    }
    tarn_draw_ring(list, to_screen(space, editor->blend_at.x, editor->blend_at.y), 7, 2, theme->error);
}

static void move_point(AnimatorEditor *editor, const TarnAnimatorState *state, TarnVec2 to) {
    editor->blend_at = to;
    if (!tarn_entity_is_null(editor->watched)) {
        tarn_animator_set_live(editor, tarn_string_get(state->x_parameter), to.x);
        tarn_animator_set_live(editor, tarn_string_get(state->y_parameter), to.y);
    }
}

static void take_pointer(AnimatorEditor *editor, TarnAnimatorState *state, const Space *space, TarnUiArea area) {
    TarnVec2 pointed = from_screen(space, area.pointer);
    if (area.pressed[TARN_UI_LEFT]) {
        editor->drags_motion = false;
        for (uint32_t i = 0; i < state->blend.count; i++) {
            TarnVec2 at = to_screen(space, state->blend.items[i].x, state->blend.items[i].y);
            if (hypotf(at.x - area.pointer.x, at.y - area.pointer.y) <= REACH) {
                editor->drags_motion = true;
                editor->motion = i;
            }
        }
    }
    TarnUiEdit edit = tarn_ui_drag_edit(area);
    if (editor->drags_motion && editor->motion < state->blend.count) {
        TarnBlendMotion *motion = &state->blend.items[editor->motion];
        motion->x = edit.changed ? pointed.x : motion->x;
        motion->y = edit.changed && space->is_plane ? pointed.y : motion->y;
        tarn_tool_apply(editor->context, edit, "Move Blend Clip");
    } else if (area.held[TARN_UI_LEFT]) {
        move_point(editor, state, pointed);
    }
    const TarnAssetRef *clips;
    bool drops = tarn_dropped_clips(editor, &clips) > 0;
    if (drops || (area.double_clicked && editor->pressed_blend && !editor->drags_motion)) {
        TarnAssetRef clip = drops ? *clips : (TarnAssetRef){0};
        editor->motion = state->blend.count;
        tarn_array_push(&state->blend, (TarnBlendMotion){.clip = clip, .x = pointed.x, .y = pointed.y, .speed = 1});
        state->blend.count -= !apply_now(editor, "Add Blend Clip");
    } else if (area.focused && tarn_ui_shortcut(editor->context->ui, (TarnUiChord){SDLK_DELETE, 0}) &&
               state->blend.count > 1 && editor->motion < state->blend.count) {
        tarn_array_remove(&state->blend, editor->motion);
        apply_now(editor, "Remove Blend Clip");
    }
    editor->pressed_blend |= area.pressed[TARN_UI_LEFT];
}

void tarn_animator_draw_blend_space(AnimatorEditor *editor, TarnAnimatorState *state) {
    TarnUi *ui = editor->context->ui;
    Space space = {.is_plane = tarn_string_get(state->y_parameter)[0]};
    tarn_ui_next_height(ui, space.is_plane ? 190 : 84);
    TarnUiArea area = tarn_ui_area(ui, "blend", "blend space", TARN_UI_TAKES_FOCUS);
    editor->blend_range = area.dragging ? editor->blend_range : range_of(state);
    space.range = editor->blend_range;
    space.plot = tarn_rect_inset(area.rect, 66, 32);
    if (tarn_rect_is_empty(space.plot) || tarn_rect_is_empty(space.range)) {
        return;
    }
    take_pointer(editor, state, &space, area);
    if (!tarn_entity_is_null(editor->watched)) {
        TarnWorld *world = tarn_editor_world(editor->context->editor);
        tarn_animator_get(world, editor->watched, tarn_string_get(state->x_parameter), &editor->blend_at.x, NULL);
        tarn_animator_get(world, editor->watched, tarn_string_get(state->y_parameter), &editor->blend_at.y, NULL);
    }
    tarn_draw_push_clip(tarn_ui_draw_list(ui), area.rect);
    tarn_draw_rect(tarn_ui_draw_list(ui), area.rect, 0, tarn_ui_theme(ui)->header);
    draw_axes(ui, &space, area.rect, state, editor->blend_at);
    draw_motions(editor, &space, state);
    tarn_draw_pop_clip(tarn_ui_draw_list(ui));
}
