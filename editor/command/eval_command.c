#include "command/command.h"
#include "script/scripts.h"

static const char *unless_playing(TarnEditor *editor) {
    return tarn_editor_mode(editor) == TARN_MODE_EDIT ? "Lua runs only in Play; call play.start first" : NULL;
}

static bool evaluate(TarnCall *call) {
    TarnBuffer shown = {0};
    bool evaluated = tarn_script_evaluate(call->world, tarn_call_string(call, "code", ""), &shown, call->error);
    tarn_json_write_string(call->result, "text", tarn_buffer_text(&shown));
    tarn_buffer_free(&shown);
    return evaluated;
}

TARN_COMMAND(evaluate, .name = "play.eval", .title = "Evaluate Lua", .unavailable = unless_playing,
             .help = "Runs Lua in the playing game, with the script API. Result: text, its values as print shows them. "
                     "What it changed before an error stays.",
             .parameters = {
                 TARN_REQUIRED("code", STRING, "An expression or statements, such as tarn.find('Player').position.")});
