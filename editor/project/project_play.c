// Play gets from the project what an exported game gets from its bootstrap file.
#include "command/command.h"
#include "game/start.h"
#include "input/events.h"
#include "project/project.h"

static void *create_play(TarnEditor *editor, TarnError *error) {
    (void)error;
    return editor;
}

static void begin_play(void *editor, TarnWorld *world, TarnAssetRef scene) {
    const TarnProjectSettings *project = tarn_project_settings(editor);
    TarnGameSettings settings = {.start_scene = scene, .window = project->window, .input = project->input};
    tarn_game_prepare_world(world, &settings, tarn_editor_directory(editor),
                            tarn_user_files_open(tarn_string_get(project->name)));
}

// Its name puts it first, so that the others find a world that is ready.
static const TarnEditorModule play_module = {.name = "01_play", .create = create_play, .play_began = begin_play};

TARN_AT_LOAD(register_play_module) {
    tarn_editor_module_register(&play_module);
}

static const char *unless_playing(TarnEditor *editor) {
    return tarn_editor_mode(editor) == TARN_MODE_EDIT ? "Play is not running; play.start starts it" : NULL;
}

static bool set_input(TarnCall *call) {
    float value = (float)tarn_call_number(call, "value", 0);
    return tarn_input_queue_action(call->world, tarn_call_string(call, "action", ""), value, call->error) ||
           tarn_call_reject(call, NULL);
}

TARN_COMMAND(set_input, .name = "input.set", .title = "Set Input", .unavailable = unless_playing,
             .help = "Holds an action of the input map at a value from the next frame on, until it is set again or "
                     "Play stops. project.get lists the actions.",
             .parameters = {
                 TARN_REQUIRED("action", STRING, "Such as move_x, move_y or jump."),
                 TARN_REQUIRED("value", NUMBER, "1 presses a button and 0 lets go; an axis goes from -1 to 1.",
                               .min = -1e6, .max = 1e6),
             });
