#include "game_ui/calls.h"

#include "core/memory.h"
#include "core/text.h"
#include "ecs/registrar.h"

#include <string.h>

static TARN_ARRAY(const TarnGuiFunction *) functions;

bool tarn_gui_function_offer(const TarnGuiFunction *function, TarnError *error) {
    if (!function->name || !function->name[0] || !function->run) {
        return tarn_fail(error, "a UI function needs a name and something to run");
    }
    if (tarn_gui_function_find(function->name)) {
        return tarn_fail(error, "two UI functions are named %s", function->name);
    }
    uint32_t position = 0;
    while (position < functions.count && strcmp(functions.items[position]->name, function->name) < 0) {
        position++;
    }
    tarn_array_insert(&functions, position, function);
    return true;
}

void tarn_gui_function_register(const TarnGuiFunction *function) {
    TarnError error;
    if (tarn_registrar()) {
        tarn_array_push(&tarn_registrar()->gui_functions, function);
    } else if (!tarn_gui_function_offer(function, &error)) {
        tarn_panic("%s", error.message);
    }
}

void tarn_gui_function_unregister(const TarnGuiFunction *function) {
    for (uint32_t i = functions.count; i-- > 0;) {
        if (functions.items[i] == function) {
            tarn_array_remove(&functions, i);
        }
    }
}

const TarnGuiFunction *tarn_gui_function_find(const char *name) {
    for (uint32_t i = 0; i < functions.count; i++) {
        if (tarn_text_equal(functions.items[i]->name, name)) {
            return functions.items[i];
        }
    }
    return NULL;
}

const TarnGuiFunction *tarn_gui_function_at(uint32_t position) {
    return position < functions.count ? functions.items[position] : NULL;
}
