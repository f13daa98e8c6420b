// The ruler, the lanes of marks, and the playhead.
#include "tools/timeline/timeline.h"

#include <string.h>

#define LABEL_WIDTH 52.0f
#define RULER_HEIGHT 22.0f
#define MOST_LANE_HEIGHT 34.0f
#define LEAST_TICK_GAP 64.0
#define LEAST_SPAN 30.0
// The scale grows in jumps of this many steps, so that marks hold still while the game runs.
#define GROWTH (5.0 * TARN_FIXED_RATE)
#define MARK_REACH 5.0f

enum {
    INPUT_LANE,
    EDIT_LANE,
    LANE_COUNT
};

typedef struct Track {
    TarnUi *ui;
    const TarnTimeline *timeline;
    TarnRect rect; // of the steps
    float lane_height;
    double first;
    double span;
} Track;

static float x_of(const Track *track, uint64_t step) {
    return track->rect.x + (float)(((double)step - track->first) / track->span) * track->rect.width;
}

static double step_at(const Track *track, float x) {
    return track->first + (x - track->rect.x) / track->rect.width * track->span;
}

static uint64_t played_step_at(const Track *track, float x) {
    double last = (double)tarn_timeline_last_step(track->timeline);
    return (uint64_t)fmax((double)track->timeline->first_step, fmin(round(step_at(track, x)), last));
}

static TarnRect lane_rect(const Track *track, int lane) {
    return (TarnRect){track->rect.x, track->rect.y + RULER_HEIGHT + (float)lane * track->lane_height, track->rect.width,
                      track->lane_height - 3};
}

static void choose_view(Track *track, TarnTimelinePanel *panel, const TarnUiArea *area, uint64_t step) {
    double first = (double)track->timeline->first_step;
    double all = (floor(((double)tarn_timeline_last_step(track->timeline) - first) / GROWTH) + 1) * GROWTH;
    track->first = panel->span > 0 ? panel->first : first;
    track->span = panel->span > 0 ? panel->span : all;
    if (area->wheel.y != 0) {
        double anchor = step_at(track, area->pointer.x);
        double span = fmax(LEAST_SPAN, track->span * pow(0.75, area->wheel.y));
        track->first = anchor - (anchor - track->first) * span / track->span;
        track->span = span;
    }
    if (area->held[TARN_UI_MIDDLE]) {
        track->first -= area->delta.x / track->rect.width * track->span;
    }
    bool is_out_of_view = (double)step < track->first || (double)step > track->first + track->span;
    if (step != panel->shown_step && is_out_of_view && !area->held[TARN_UI_LEFT]) {
        track->first = (double)step - track->span / 4;
    }
    track->span = fmin(track->span, all);
    track->first = fmax(first, fmin(track->first, first + all - track->span));
    *panel = (TarnTimelinePanel){track->first, track->span < all ? track->span : 0, step};
}

static uint64_t tick_interval(const Track *track) {
    static const uint64_t intervals[] = {6, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18000, 36000, 108000};
    double least = LEAST_TICK_GAP * track->span / track->rect.width;
    for (size_t i = 0; i < TARN_COUNT(intervals); i++) {
        if ((double)intervals[i] >= least) {
            return intervals[i];
        }
    }
    return (uint64_t)ceil(least / 216000) * 216000;
}

static void draw_ruler(const Track *track) {
    TarnUi *ui = track->ui;
    uint64_t interval = tick_interval(track);
    TarnRect last_lane = lane_rect(track, LANE_COUNT - 1);
    for (uint64_t step = (uint64_t)ceil(track->first / (double)interval) * interval;
         (double)step < track->first + track->span; step += interval) {
        float x = roundf(x_of(track, step));
        float top = track->rect.y + 4;
        tarn_draw_rect(tarn_ui_draw_list(ui), (TarnRect){x, top, 1, last_lane.y + last_lane.height - top}, 0,
                       tarn_ui_theme(ui)->line);
        tarn_ui_draw_text(ui, (TarnRect){x + 5, track->rect.y, (float)LEAST_TICK_GAP, RULER_HEIGHT - 2},
                          tarn_timeline_clock(ui, step, interval < TARN_FIXED_RATE ? 2 : 0),
                          (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    }
}

static void draw_lanes(const Track *track, uint64_t step) {
    static const char *const names[] = {"Input", "Edits"};
    const TarnUiTheme *theme = tarn_ui_theme(track->ui);
    TarnDrawList *list = tarn_ui_draw_list(track->ui);
    float end = x_of(track, tarn_timeline_last_step(track->timeline));
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        TarnRect rect = lane_rect(track, lane);
        tarn_ui_draw_text(track->ui, (TarnRect){rect.x - LABEL_WIDTH + 8, rect.y, LABEL_WIDTH - 12, rect.height},
                          names[lane], (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
        tarn_draw_rect(list, rect, 0, theme->field);
        TarnRect played = {rect.x, rect.y, tarn_clamp(end - rect.x, 0, rect.width), rect.height};
        tarn_draw_rect(list, played, 0, theme->header);
        played.width = tarn_clamp(x_of(track, step) - rect.x, 0, rect.width);
        tarn_draw_rect(list, played, 0, tarn_rgba_fade(theme->accent, 0.25f));
    }
}

// Moving the mouse would mark every frame.
static bool has_input(const TarnRecording *recording, const TarnMoment *frame) {
    for (size_t offset = 0; offset < frame->size; offset += sizeof(TarnInputEvent)) {
        TarnInputEvent event;
        memcpy(&event, tarn_moment_data(recording, frame) + offset, sizeof event);
        if (event.kind == TARN_INPUT_CONTROL || event.kind == TARN_INPUT_ACTION || event.kind == TARN_INPUT_TEXT ||
            event.kind == TARN_INPUT_WHEEL) {
            return true;
        }
    }
    return false;
}

static void draw_diamond(TarnDrawList *list, TarnVec2 center, TarnRgba color) {
    const TarnVec2 corners[] = {{center.x, center.y - MARK_REACH},
                                {center.x + MARK_REACH, center.y},
                                {center.x, center.y + MARK_REACH},
                                {center.x - MARK_REACH, center.y}};
    tarn_draw_convex(list, corners, 4, color);
}

// At most one mark for each pixel. Returns the edit under the pointer, if any.
static const TarnMoment *draw_marks(const Track *track, TarnVec2 pointer) {
    const TarnRecording *recording = &track->timeline->recording;
    const TarnUiTheme *theme = tarn_ui_theme(track->ui);
    TarnDrawList *list = tarn_ui_draw_list(track->ui);
    float drawn[LANE_COUNT] = {track->rect.x - 1.5f, track->rect.x - 1.5f};
    const TarnMoment *pointed = NULL;
    for (uint32_t i = 0; i < recording->moments.count; i++) {
        const TarnMoment *moment = &recording->moments.items[i];
        int lane = moment->kind == TARN_MOMENT_FRAME ? INPUT_LANE : EDIT_LANE;
        float x = moment->size > 0 ? roundf(x_of(track, tarn_timeline_step_at(track->timeline, i))) : -INFINITY;
        if (x > track->rect.x + track->rect.width) {
            break;
        }
        if (x < drawn[lane] + 1 || (lane == INPUT_LANE && !has_input(recording, moment))) {
            continue;
        }
        drawn[lane] = x;
        TarnRect rect = lane_rect(track, lane);
        if (lane == INPUT_LANE) {
            tarn_draw_rect(list, (TarnRect){x - 1, rect.y + 5, 2, rect.height - 10}, 1, theme->success);
            continue;
        }
        draw_diamond(list, (TarnVec2){x, tarn_rect_center(rect).y}, theme->warning);
        pointed = fabsf(pointer.x - x) <= MARK_REACH && tarn_rect_contains(rect, pointer) ? moment : pointed;
    }
    return pointed;
}

static void draw_line(const Track *track, uint64_t step, TarnRgba color, bool has_head) {
    TarnDrawList *list = tarn_ui_draw_list(track->ui);
    TarnRect last_lane = lane_rect(track, LANE_COUNT - 1);
    float x = roundf(x_of(track, step));
    float top = track->rect.y + RULER_HEIGHT - 8;
    if (x < track->rect.x - 1 || x > track->rect.x + track->rect.width + 1) {
        return;
    }
    tarn_draw_rect(list, (TarnRect){x - 1, top, 2, last_lane.y + last_lane.height - top}, 0, color);
    if (has_head) {
        tarn_draw_convex(list, (const TarnVec2[]){{x - 6, top}, {x + 6, top}, {x, top + 8}}, 3, color);
    }
}

static const char *describe(const Track *track, const TarnMoment *edit, uint64_t step) {
    TarnUi *ui = track->ui;
    if (!edit) {
        return tarn_ui_format(ui, "Step %llu\nDrag to rewind, and turn the wheel to zoom.", (unsigned long long)step);
    }
    const char *data = tarn_moment_data(&track->timeline->recording, edit);
    if (edit->kind == TARN_MOMENT_LUA) {
        return tarn_ui_format(ui, "Lua\n%.*s", (int)(edit->size < 200 ? edit->size : 200), data);
    }
    return tarn_play_edit_title(tarn_ui_arena(ui), data, edit->size);
}

static uint64_t wanted_step(const Track *track, const TarnUiArea *area, uint64_t step) {
    if (area->held[TARN_UI_LEFT] || area->pressed[TARN_UI_LEFT]) {
        return played_step_at(track, area->pointer.x);
    }
    if (area->focused && tarn_ui_shortcut(track->ui, (TarnUiChord){SDLK_LEFT, 0})) {
        return step - (step > track->timeline->first_step);
    }
    if (area->focused && tarn_ui_shortcut(track->ui, (TarnUiChord){SDLK_RIGHT, 0})) {
        return step + (step < tarn_timeline_last_step(track->timeline));
    }
    return step;
}

void tarn_timeline_draw_track(TarnToolContext *context, const TarnTimeline *timeline) {
    TarnUi *ui = context->ui;
    TarnUiArea area = tarn_ui_area(ui, "track", "timeline", TARN_UI_TAKES_WHEEL | TARN_UI_TAKES_FOCUS);
    Track track = {
        .ui = ui,
        .timeline = timeline,
        .rect = {area.rect.x + LABEL_WIDTH, area.rect.y, fmaxf(1, area.rect.width - LABEL_WIDTH - 12),
                 area.rect.height},
        .lane_height = tarn_clamp((area.rect.height - RULER_HEIGHT - 4) / LANE_COUNT, 14, MOST_LANE_HEIGHT),
    };
    uint64_t step = tarn_world_frame(timeline->world)->step;
    choose_view(&track, context->state, &area, step);
    tarn_draw_push_clip(tarn_ui_draw_list(ui), area.rect);
    draw_lanes(&track, step);
    draw_ruler(&track);
    const TarnMoment *edit = draw_marks(&track, area.pointer);
    if (timeline->has_diverged) {
        draw_line(&track, timeline->diverged_step, tarn_ui_theme(ui)->error, false);
    }
    draw_line(&track, step, tarn_ui_theme(ui)->accent_text, true);
    tarn_draw_pop_clip(tarn_ui_draw_list(ui));
    if (area.hovered && !area.held[TARN_UI_LEFT]) {
        tarn_ui_tooltip(ui, describe(&track, edit, played_step_at(&track, area.pointer.x)));
    }
    uint64_t wanted = wanted_step(&track, &area, step);
    if (wanted != step || area.pressed[TARN_UI_LEFT]) {
        tarn_timeline_send_seek(context->editor, wanted);
    }
}
