// Play gets from the project what an exported game gets from its bootstrap file.
#include "command/command.h"
#include "command/play.h"
#include "project/assets/database.h"
#include "project/assets/file_steps.h"
#include "project/code/project_code.h"
#include "project/project.h"

static TarnGameSettings play_settings(TarnEditor *editor) {
    const TarnProjectSettings *project = tarn_project_settings(editor);
    return (TarnGameSettings){.name = project->name,
                              .game_version = project->game_version,
                              .window = project->window,
                              .input = project->input};
}

static TarnGameStamp play_stamp(TarnEditor *editor) {
    return (TarnGameStamp){.code = tarn_project_code_stamp(tarn_editor_code(editor)),
                           .assets = tarn_asset_database_stamp(tarn_editor_asset_database(editor))};
}

TARN_AT_LOAD(register_play_source) {
    static const TarnPlaySource source = {play_settings, play_stamp, tarn_step_rewrite};
    tarn_play_source_register(&source);
}

static bool set_input(TarnCall *call) {
    float value = (float)tarn_call_number(call, "value", 0);
    if (!tarn_input_queue_action(call->world, tarn_call_string(call, "action", ""), value, call->error)) {
        return tarn_call_reject(call, NULL);
    }
    tarn_editor_take_over(call->editor);
    return true;
}

TARN_COMMAND(set_input, .name = "input.set", .title = "Set Input", .unavailable = tarn_unless_playing,
             .help = "Holds an action of the input map at a value from the next frame on, until it is set again or "
                     "Play stops. project.get lists the actions.",
             .parameters = {
                 TARN_REQUIRED("action", STRING, "Such as move_x, move_y or jump."),
                 TARN_REQUIRED("value", NUMBER, "1 presses a button and 0 lets go; an axis goes from -1 to 1.",
                               .min = -1e6, .max = 1e6),
             });
