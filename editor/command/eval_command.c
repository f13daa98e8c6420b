#include "command/command.h"
#include "command/play.h"

static bool evaluate(TarnCall *call) {
    TarnBuffer shown = {0};
    bool evaluated = tarn_editor_evaluate(call->editor, tarn_call_string(call, "code", ""), &shown, call->error);
    tarn_json_write_string(call->result, "text", tarn_buffer_text(&shown));
    tarn_buffer_free(&shown);
    return evaluated;
}

TARN_COMMAND(evaluate, .name = "play.eval", .title = "Evaluate Lua", .unavailable = tarn_unless_playing,
             .help = "Runs Lua in the playing game, with the script API. Result: text, its values as print shows them. "
                     "What it changed before an error stays.",
             .parameters = {
                 TARN_REQUIRED("code", STRING, "An expression or statements, such as tarn.find('Player').position.")});
