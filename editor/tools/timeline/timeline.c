// The tool, its buttons, and the Play menu's items for rewinding and recordings.
#include "tools/timeline/timeline.h"

#include "core/path.h"
#include "shell/action.h"

static uint64_t step_of(const TarnTimeline *timeline) {
    return tarn_world_frame(timeline->world)->step;
}

void tarn_timeline_send_seek(TarnEditor *editor, uint64_t step) {
    const TarnTimeline *timeline = tarn_editor_timeline(editor);
    TarnRequest request = tarn_request_begin(editor, "play.seek");
    // The end of a recording is only an estimate until it has been played.
    if (step > timeline->first_step && step >= tarn_timeline_last_step(timeline)) {
        tarn_json_write_bool(&request.parameters, "end", true);
    } else {
        tarn_json_write_integer(&request.parameters, "step", (int64_t)step);
    }
    tarn_shell_send(&request, NULL);
}

const char *tarn_timeline_clock(TarnUi *ui, uint64_t step, int decimals) {
    double seconds = (double)(step % (60 * (uint64_t)TARN_FIXED_RATE)) / TARN_FIXED_RATE;
    return tarn_ui_format(ui, "%llu:%s%s", (unsigned long long)(step / TARN_FIXED_RATE / 60), seconds < 10 ? "0" : "",
                          tarn_fixed_text(seconds, decimals).text);
}

static void action_button(TarnToolContext *context, const char *action, const char *label, TarnUiButtonStyle style) {
    tarn_ui_next_enabled(context->ui, tarn_action_is_available(context->shell, action));
    if (tarn_ui_styled_button(context->ui, action, label, style)) {
        tarn_action_run(context->shell, action);
    }
}

static void draw_position(TarnToolContext *context, const TarnTimeline *timeline) {
    TarnUi *ui = context->ui;
    uint64_t step = step_of(timeline);
    bool is_estimate = timeline->played < timeline->recording.moments.count;
    tarn_ui_next_width(ui, 200);
    tarn_ui_label(ui, "position",
                  tarn_ui_format(ui, "%s   step %llu of %s%llu", tarn_timeline_clock(ui, step, 2),
                                 (unsigned long long)step, is_estimate ? "~" : "",
                                 (unsigned long long)tarn_timeline_last_step(timeline)));
}

static void draw_bar(TarnToolContext *context, const TarnTimeline *timeline) {
    TarnUi *ui = context->ui;
    static const char *const moves[] = {"play.to_start", "play.step_back", "play.pause", "play.step", "play.to_end"};
    tarn_ui_begin_toolbar(ui, "bar");
    for (size_t i = 0; i < TARN_COUNT(moves); i++) {
        tarn_action_button(context->shell, moves[i]);
    }
    tarn_ui_space(ui, 6);
    draw_position(context, timeline);
    action_button(context, "play.take_over", "Play from Here",
                  (TarnUiButtonStyle){.icon = TARN_ICON_PLAY,
                                      .tooltip = "Goes on with your input, in place of the steps ahead."});
    action_button(context, "play.watch", "Watch",
                  (TarnUiButtonStyle){.icon = TARN_ICON_EYE, .tooltip = "Plays the steps ahead as they were."});
    action_button(context, "play.rerun", "Rerun",
                  (TarnUiButtonStyle){.icon = TARN_ICON_RESET,
                                      .look = timeline->has_changed_code ? TARN_UI_PRIMARY : TARN_UI_NORMAL,
                                      .tooltip = "Plays the same input from the start up to here, with the code as "
                                                 "it is now."});
    tarn_ui_space(ui, TARN_UI_FILL);
    tarn_action_button(context->shell, "play.save_recording");
    tarn_ui_end_toolbar(ui);
}

static void draw_note(TarnUi *ui, const TarnTimeline *timeline) {
    const char *note = NULL;
    TarnSeverity severity = TARN_LOG_WARNING;
    if (timeline->has_diverged) {
        note = tarn_ui_format(ui, "The run differs from its recording at step %llu.",
                              (unsigned long long)timeline->diverged_step);
        severity = TARN_LOG_ERROR;
    } else if (timeline->has_changed_code) {
        note = "Code or an asset has changed. Rerun, or going back past the change, plays the whole run with it.";
    }
    if (timeline->changes.size > 0 && !timeline->is_taken_over) {
        note = tarn_ui_format(ui, "%s%sThe project has changed since this was recorded: %s.", note ? note : "",
                              note ? " " : "", timeline->changes.data);
    }
    if (note) {
        tarn_ui_begin_row(ui);
        tarn_ui_set_padding(ui, 8, 0);
        tarn_ui_styled_label(ui, "note", note,
                             (TarnUiLabel){.role = TARN_UI_SMALL, .color = tarn_ui_severity_color(ui, severity)});
        tarn_ui_end_row(ui);
    }
}

static void draw_timeline(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    const TarnTimeline *timeline = tarn_editor_timeline(context->editor);
    if (!timeline) {
        *(TarnTimelinePanel *)context->state = (TarnTimelinePanel){0};
        tarn_ui_begin_toolbar(ui, "bar");
        action_button(context, "play.open_recording", "Replay a Recording…",
                      (TarnUiButtonStyle){.icon = TARN_ICON_FOLDER_OPEN});
        tarn_ui_end_toolbar(ui);
        tarn_ui_placeholder(ui, "empty", TARN_ICON_HISTORY, "Press Play, and then drag back to any step");
        return;
    }
    draw_bar(context, timeline);
    draw_note(ui, timeline);
    tarn_timeline_draw_track(context, timeline);
}

TARN_TOOL(tarn_timeline_tool, .name = "timeline", .title = "Timeline", .icon = TARN_ICON_HISTORY,
          .place = TARN_PLACE_BOTTOM, .order = 3, .no_padding = true, .no_scroll = true,
          .state_size = sizeof(TarnTimelinePanel), .draw = draw_timeline);

static void save_chosen(TarnShell *shell, const char *path) {
    TarnRequest request = tarn_request_begin(tarn_shell_editor(shell), "play.save");
    tarn_json_write_string(&request.parameters, "path", path);
    if (tarn_shell_send(&request, NULL)) {
        tarn_ui_toast(tarn_shell_ui(shell), TARN_LOG_INFO, "Saved %s", tarn_path_name(path));
    }
}

static void replay_chosen(TarnShell *shell, const char *path) {
    TarnRequest request = tarn_request_begin(tarn_shell_editor(shell), "play.start");
    tarn_json_write_string(&request.parameters, "replay", path);
    if (tarn_shell_send(&request, NULL)) {
        tarn_tool_show(tarn_shell_editor(shell), &tarn_timeline_tool);
    }
}

static bool ask_for_recording(TarnCall *call) {
    bool saves = tarn_editor_mode(call->editor) != TARN_MODE_EDIT;
    if (saves) {
        tarn_editor_execute(call->editor, "play.pause", NULL, NULL, NULL, NULL);
    }
    tarn_shell_choose_file(tarn_shell(call->editor),
                           (TarnFileDialogOptions){.kind = saves ? TARN_DIALOG_SAVE : TARN_DIALOG_OPEN,
                                                   .title = saves ? "Save Recording" : "Replay a Recording",
                                                   .start = saves ? "run" TARN_RECORDING_EXTENSION : NULL,
                                                   .endings = "rec",
                                                   .chosen = saves ? save_chosen : replay_chosen});
    return true;
}

TARN_COMMAND(ask_for_recording, .name = "timeline.ask_for_recording", .title = "Choose a Recording",
             .help = "Asks a person for a recording to replay, or in Play, where to save one. A program uses "
                     "play.start and play.save.");

static bool is_editing(const TarnAction *action, TarnEditor *editor) {
    return (tarn_editor_mode(editor) == TARN_MODE_EDIT) == (action->value != 0);
}

static bool has_past(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    const TarnTimeline *timeline = tarn_editor_timeline(editor);
    return timeline && step_of(timeline) > timeline->first_step;
}

static bool has_future(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return tarn_editor_is_replaying(editor);
}

static bool can_watch(const TarnAction *action, TarnEditor *editor) {
    return has_future(action, editor) && tarn_editor_mode(editor) == TARN_MODE_PAUSED;
}

static bool can_take_over(const TarnAction *action, TarnEditor *editor) {
    return has_future(action, editor) || tarn_editor_mode(editor) == TARN_MODE_PAUSED;
}

static void add_earlier_step(const TarnAction *action, TarnRequest *request) {
    const TarnTimeline *timeline = tarn_editor_timeline(request->editor);
    tarn_json_write_integer(&request->parameters, "step",
                            (int64_t)(action->value ? step_of(timeline) - 1 : timeline->first_step));
}

TARN_ACTION(step_back, .name = "play.step_back", .title = "Step Back", .icon = TARN_ICON_CHEVRON_LEFT,
            .menu = "Play/Rewind", .order = 120, .shortcut = "Shift+F4", .repeats = true, .command = "play.seek",
            .add_parameters = add_earlier_step, .available = has_past, .value = 1);
TARN_ACTION(to_start, .name = "play.to_start", .title = "Go to the Start", .icon = TARN_ICON_ARROW_LEFT,
            .menu = "Play/Rewind", .order = 121, .command = "play.seek", .add_parameters = add_earlier_step,
            .available = has_past);
TARN_ACTION(to_end, .name = "play.to_end", .title = "Go to the End", .icon = TARN_ICON_ARROW_RIGHT,
            .menu = "Play/Rewind", .order = 122, .command = "play.seek", .parameters = "{'end': true}",
            .available = has_future);
TARN_ACTION(watch, .name = "play.watch", .title = "Watch the Steps Ahead", .icon = TARN_ICON_EYE, .menu = "Play/Rewind",
            .order = 123, .command = "play.resume", .parameters = "{'replay': true}", .available = can_watch);
TARN_ACTION(take_over, .name = "play.take_over", .title = "Play from Here", .icon = TARN_ICON_PLAY,
            .menu = "Play/Rewind", .order = 124, .command = "play.resume", .parameters = "{'replay': false}",
            .available = can_take_over);
TARN_ACTION(rerun, .name = "play.rerun", .title = "Rerun with New Code", .icon = TARN_ICON_RESET, .menu = "Play",
            .order = 130, .shortcut = "Shift+F5", .command = "play.rerun");
TARN_ACTION(keep, .name = "play.keep", .title = "Keep the Selection's Values", .icon = TARN_ICON_SAVE, .menu = "Play",
            .order = 140, .command = "play.keep", .on_selection = true);
TARN_ACTION(save_recording, .name = "play.save_recording", .title = "Save Recording…", .icon = TARN_ICON_SAVE,
            .menu = "Play", .order = 150, .command = "timeline.ask_for_recording", .available = is_editing);
TARN_ACTION(open_recording, .name = "play.open_recording", .title = "Replay a Recording…",
            .icon = TARN_ICON_FOLDER_OPEN, .menu = "Play", .order = 160, .command = "timeline.ask_for_recording",
            .available = is_editing, .value = 1);
