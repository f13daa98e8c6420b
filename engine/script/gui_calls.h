// Where the calls of GuiCalls lead. None of this needs a running game.
#pragma once

#include "script/scripts.h"

#include <tarn/game_ui.h>

// The next script on the entity from `*position` on, which starts at 0; NULL after the last.
const TarnScript *tarn_entity_next_script(const TarnWorld *world, TarnEntity entity, uint32_t *position);
bool tarn_any_script_has_function(const char *name);
// The entity whose script has the function. Null if there is none, as for a function in C.
TarnEntity tarn_gui_call_receiver(const TarnWorld *world, TarnEntity control, const TarnGuiCall *call);
// Fails, with the nearest name, if the call leads nowhere.
bool tarn_gui_call_check(const TarnWorld *world, TarnEntity control, const TarnGuiCall *call, TarnError *error);
