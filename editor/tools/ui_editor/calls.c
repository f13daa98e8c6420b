// The strip below the picture: which functions the selected control calls.
#include "game_ui/calls.h"
#include "asset/catalog.h"
#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/database.h"
#include "script/gui_calls.h"
#include "tools/entity_look.h"
#include "tools/ui_editor/ui_editor.h"

#include <tarn/hierarchy.h>

#define LIST_WIDTH 380.0f

// A copy of the control's calls, to change and send whole. Its strings are borrowed.
typedef struct Wiring {
    TarnUiEditor *panel;
    TarnEntity control;
    TarnGuiCalls copy;
    bool changed;
    TARN_ARRAY(TarnUiChoice) choices;
    TARN_ARRAY(TarnGuiCall) results; // what each choice would make of the call
} Wiring;

static void offer(Wiring *wiring, TarnUiChoice choice, TarnGuiCall result) {
    tarn_array_push(&wiring->choices, choice);
    tarn_array_push(&wiring->results, result);
}

static void offer_function(Wiring *wiring, TarnGuiCall call, const char *name, const char *detail, TarnIcon icon) {
    for (uint32_t i = 0; i < wiring->choices.count; i++) {
        if (tarn_text_equal(wiring->choices.items[i].label, name)) {
            return;
        }
    }
    TarnUiChoice choice = {
        .label = name, .detail = detail, .icon = icon, .current = tarn_text_equal(call.function.text, name)};
    call.function.text = name;
    call.asset = choice.current ? call.asset : (TarnAssetRef){0};
    offer(wiring, choice, call);
}

static void offer_functions(Wiring *wiring, TarnGuiCall call) {
    const TarnWorld *world = wiring->panel->world;
    bool climbs = tarn_id_is_null(call.target.id);
    for (TarnEntity entity = climbs ? wiring->control : tarn_entity_by_id(world, call.target.id);
         !tarn_entity_is_null(entity); entity = climbs ? tarn_entity_parent(world, entity) : TARN_NO_ENTITY) {
        uint32_t position = 0;
        for (const TarnScript *script; (script = tarn_entity_next_script(world, entity, &position));) {
            for (const char *const *name = script->functions; name && *name; name++) {
                offer_function(wiring, call, *name, tarn_path_name(script->source.path), TARN_ICON_SCRIPT);
            }
        }
    }
    for (uint32_t i = 0; tarn_gui_function_at(i); i++) {
        offer_function(wiring, call, tarn_gui_function_at(i)->name, tarn_gui_function_at(i)->help, TARN_ICON_COMPONENT);
    }
}

// Those with scripts come first.
static void offer_targets(Wiring *wiring, TarnGuiCall call) {
    const TarnWorld *world = wiring->panel->world;
    TarnId present = call.target.id;
    call.target.id = (TarnId){0};
    offer(wiring,
          (TarnUiChoice){.id = "nearest",
                         .label = "Nearest",
                         .detail = "this element or one above it",
                         .icon = TARN_ICON_HIERARCHY,
                         .current = tarn_id_is_null(present)},
          call);
    for (int pass = 0; pass < 2; pass++) {
        TARN_EACH_IN_SCENE(entity, world) {
            const TarnScript *script = tarn_entity_next_script(world, entity, &(uint32_t){0});
            if ((script != NULL) == (pass == 0)) {
                call.target.id = tarn_entity_id(world, entity);
                TarnUiChoice choice = {.id = tarn_ui_format(wiring->panel->ui, "%s", tarn_id_text(call.target.id).text),
                                       .label = tarn_entity_name(world, entity),
                                       .detail = script ? tarn_path_name(script->source.path)
                                                        : tarn_entity_name(world, tarn_entity_parent(world, entity)),
                                       .icon = script ? TARN_ICON_SCRIPT : tarn_entity_icon(world, entity),
                                       .current = tarn_id_equal(present, call.target.id)};
                offer(wiring, choice, call);
            }
        }
    }
}

static void offer_scenes(Wiring *wiring, TarnGuiCall call) {
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(tarn_editor_asset_database(wiring->panel->editor));
    call.asset = (TarnAssetRef){0};
    offer(wiring, (TarnUiChoice){.id = "again", .label = "This scene again", .icon = TARN_ICON_RESET}, call);
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        TarnAssetEntry entry = catalog->entries.items[i];
        if (tarn_text_equal(entry.type, "scene")) {
            call.asset = (TarnAssetRef){.id = entry.id, .path = entry.path};
            offer(wiring, (TarnUiChoice){.label = entry.path, .icon = TARN_ICON_SCENE}, call);
        }
    }
}

static void choose(Wiring *wiring, TarnGuiCall *call, const char *id, const char *shown, TarnIcon icon,
                   void (*offer_all)(Wiring *wiring, TarnGuiCall call)) {
    TarnUi *ui = wiring->panel->ui;
    const char *popup = tarn_ui_format(ui, "%s/list", id);
    tarn_ui_next_width(ui, TARN_UI_FILL);
    if (tarn_ui_styled_button(ui, id, shown, (TarnUiButtonStyle){.icon = icon, .arrow = true})) {
        tarn_ui_open_popup(ui, popup, TARN_UI_BELOW_LAST);
    }
    tarn_ui_next_width(ui, LIST_WIDTH);
    if (!tarn_ui_begin_popup(ui, popup)) {
        return;
    }
    wiring->choices.count = wiring->results.count = 0;
    offer_all(wiring, *call);
    int32_t chosen = tarn_ui_chooser(ui, wiring->choices.items, wiring->choices.count, "Search");
    tarn_ui_end_popup(ui);
    if (chosen >= 0) {
        *call = wiring->results.items[chosen];
        wiring->changed = true;
    }
}

// Returns whether it is to go.
static bool draw_call(Wiring *wiring, TarnGuiCall *call) {
    TarnUi *ui = wiring->panel->ui;
    const TarnWorld *world = wiring->panel->world;
    uint32_t on = call->on;
    tarn_ui_styled_label(ui, "on_label", "On", (TarnUiLabel){.dim = true});
    tarn_ui_next_width(ui, 84);
    wiring->changed |= tarn_ui_combo(ui, "on", &on, tarn_gui_event_names, TARN_GUI_FOCUS + 1).changed;
    call->on = (TarnGuiEventKind)on;
    TarnEntity target = tarn_entity_by_id(world, call->target.id);
    const char *absent = tarn_id_is_null(call->target.id) ? "Nearest" : "Missing";
    choose(wiring, call, "target", tarn_entity_is_null(target) ? absent : tarn_entity_name(world, target),
           TARN_ICON_ENTITY, offer_targets);
    const char *function = tarn_string_get(call->function);
    choose(wiring, call, "function", function[0] ? function : "Choose a function", TARN_ICON_SCRIPT, offer_functions);
    if (tarn_text_equal(function, "tarn.change_scene")) {
        choose(wiring, call, "scene",
               call->asset.path ? tarn_path_stem(tarn_ui_arena(ui), call->asset.path) : "This scene again",
               TARN_ICON_SCENE, offer_scenes);
    }
    TarnError error;
    if (!tarn_gui_call_check(world, wiring->control, call, &error)) {
        tarn_ui_styled_button(ui, "problem", NULL,
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT,
                                                  .icon = TARN_ICON_WARNING,
                                                  .icon_color = tarn_ui_theme(ui)->warning,
                                                  .tooltip = tarn_ui_format(ui, "%s", error.message)});
    }
    return tarn_ui_icon_button(ui, "remove", TARN_ICON_TRASH, "Remove this call");
}

// False for what sends no events.
static bool usual_event(const TarnWorld *world, TarnEntity entity, TarnGuiEventKind *kind) {
    *kind = tarn_has(world, entity, TarnGuiButton) ? TARN_GUI_CLICK : TARN_GUI_CHANGE;
    *kind = tarn_has(world, entity, TarnGuiTextInput) ? TARN_GUI_SUBMIT : *kind;
    *kind = tarn_has(world, entity, TarnGuiCanvas) ? TARN_GUI_CANCEL : *kind;
    return *kind != TARN_GUI_CHANGE || tarn_has(world, entity, TarnGuiToggle) || tarn_has(world, entity, TarnGuiSlider);
}

static void send_calls(const Wiring *wiring) {
    TarnEditor *editor = wiring->panel->editor;
    TarnRequest request =
        tarn_request_begin(editor, wiring->copy.calls.count > 0 ? "component.add" : "component.remove");
    tarn_request_entities(&request, "entities", &wiring->control, 1);
    tarn_json_write_string(&request.parameters, "type", "GuiCalls");
    if (wiring->copy.calls.count > 0) {
        tarn_json_begin_object(&request.parameters, "fields");
        tarn_struct_write(&(TarnValueWriter){&request.parameters, tarn_editor_assets(editor)},
                          &TARN_ID(TarnGuiCalls)->type, &wiring->copy, NULL, NULL);
        tarn_json_end_object(&request.parameters);
    }
    tarn_shell_send(&request, NULL);
}

static void draw_rows(Wiring *wiring, TarnGuiEventKind usual) {
    TarnUi *ui = wiring->panel->ui;
    uint32_t count = wiring->copy.calls.count;
    uint32_t removed = count;
    bool adds = false;
    for (uint32_t i = 0; i < count; i++) {
        tarn_ui_begin_row(ui);
        tarn_ui_push_index(ui, i);
        removed = draw_call(wiring, &wiring->copy.calls.items[i]) ? i : removed;
        adds |= tarn_ui_icon_button(ui, "add", TARN_ICON_PLUS, "Add another call");
        tarn_ui_pop_id(ui);
        tarn_ui_end_row(ui);
    }
    if (count == 0) {
        adds =
            tarn_ui_styled_button(ui, "add", tarn_ui_format(ui, "Call a function on %s", tarn_gui_event_names[usual]),
                                  (TarnUiButtonStyle){.icon = TARN_ICON_LINK});
    }
    if (removed < count) {
        tarn_array_remove(&wiring->copy.calls, removed);
    } else if (adds) {
        tarn_array_push(&wiring->copy.calls, (TarnGuiCall){.on = usual});
    }
    wiring->changed |= adds || removed < count;
}

void tarn_ui_editor_calls(TarnUiEditor *panel) {
    TarnUi *ui = panel->ui;
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(panel->editor, &count);
    Wiring wiring = {.panel = panel, .control = count == 1 ? selection[0] : TARN_NO_ENTITY};
    const TarnGuiCalls *stored = tarn_get(panel->world, wiring.control, TarnGuiCalls);
    for (uint32_t i = 0; stored && i < stored->calls.count; i++) {
        tarn_array_push(&wiring.copy.calls, stored->calls.items[i]);
    }
    tarn_ui_push_id(ui, "calls");
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, 8, 5);
    TarnGuiEventKind usual;
    if (usual_event(panel->world, wiring.control, &usual) || stored) {
        draw_rows(&wiring, usual);
    } else {
        tarn_ui_next_height(ui, tarn_ui_theme(ui)->control_height);
        tarn_ui_styled_label(ui, "hint", "Select a control to wire it to a function", (TarnUiLabel){.dim = true});
    }
    tarn_ui_end_column(ui);
    tarn_ui_pop_id(ui);
    if (wiring.changed) {
        send_calls(&wiring);
    }
    tarn_array_free(&wiring.copy.calls);
    tarn_array_free(&wiring.choices);
    tarn_array_free(&wiring.results);
}
