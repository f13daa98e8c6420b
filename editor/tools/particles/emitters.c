// The list of an effect's emitters, and the fields of one.
#include "ecs/value.h"
#include "tools/particles/particle_tool.h"

#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const TarnToolSection sections[] = {
    {"emission", "Emission",
     NAMES("rate", "bursts", "lifetime", "duration", "delay", "loop", "prewarm", "rate_per_metre", "max_particles")},
    {"shape", "Shape", NAMES("shape", "radius", "box", "from_edge", "offset", "spread", "space")},
    {"motion", "Motion",
     NAMES("speed", "speed_over_life", "gravity", "drag", "inherit_velocity", "noise", "noise_size", "noise_speed")},
    {"size", "Size and Turn", NAMES("size", "size_over_life", "rotation", "spin")},
    {"color", "Color", NAMES("color", "color_variant", "color_over_life", "intensity", "blend", "lit", "softness")},
    {"sprite", "Sprite",
     NAMES("sprite", "texture", "columns", "rows", "frame_rate", "random_frame", "facing", "stretch")},
};

typedef enum ListChange {
    NO_CHANGE,
    DUPLICATE,
    RAISE,
    LOWER,
    REMOVE,
} ListChange;

static const TarnStruct *emitter_type(void) {
    return tarn_particles_type.document->type->fields->structure;
}

// Whether the field has an effect, as the others are set.
static bool applies(const TarnEmitter *emitter, const char *name) {
    bool has_texture = !tarn_asset_ref_is_null(emitter->texture);
    bool is_solid = emitter->shape != TARN_EMIT_POINT;

    const struct {
        const char *name;
        bool applies;
    } conditions[] = {
        {"prewarm", emitter->loop},
        {"radius", is_solid && emitter->shape != TARN_EMIT_BOX},
        {"box", emitter->shape == TARN_EMIT_BOX},
        {"from_edge", is_solid},
        {"noise_size", emitter->noise > 0},
        {"noise_speed", emitter->noise > 0},
        {"sprite", !has_texture},
        {"columns", has_texture},
        {"rows", has_texture},
        {"frame_rate", has_texture},
        {"random_frame", has_texture},
        {"stretch", emitter->facing == TARN_FACE_VELOCITY},
    };

    for (size_t i = 0; i < TARN_COUNT(conditions); i++) {
        if (tarn_text_equal(conditions[i].name, name)) {
            return conditions[i].applies;
        }
    }
    return true;
}

static void draw_section(TarnToolContext *context, TarnEmitter *emitter, const TarnToolSection *section) {
    TarnUi *ui = context->ui;
    if (!tarn_ui_section(ui, tarn_ui_format(ui, "section/%s", section->id), section->title, NULL,
                         (TarnUiSectionStyle){0})
             .open) {
        return;
    }
    const char *names[16] = {0};
    uint32_t count = 0;
    for (const char *const *name = section->fields; *name; name++) {
        if (applies(emitter, *name)) {
            names[count++] = *name;
        }
    }
    tarn_tool_some_fields(context, emitter_type(), emitter, names);
}

static void insert_copy(TarnToolContext *context, TarnEffect *effect, uint32_t position, const TarnEmitter *source) {
    TarnParticleToolSettings *settings = context->settings;
    TarnEmitter copy;
    tarn_struct_clone(emitter_type(), &copy, source);
    tarn_array_insert(&effect->emitters, position, copy);
    settings->emitter = position;
}

static void add_preset(TarnToolContext *context, TarnEffect *effect, const char *text) {
    const TarnAssetDocument *format = tarn_particles_type.document;
    TarnEffect *preset = tarn_asset_document_read(format, "the preset", text, strlen(text), NULL);
    for (uint32_t i = 0; i < preset->emitters.count; i++) {
        insert_copy(context, effect, effect->emitters.count, &preset->emitters.items[i]);
    }
    tarn_struct_delete(format->type, preset);
    tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Add Emitters");
}

static void draw_list_header(TarnToolContext *context, TarnEffect *effect) {
    TarnUi *ui = context->ui;
    tarn_ui_begin_row(ui);
    tarn_ui_next_width(ui, TARN_UI_FILL);
    tarn_ui_styled_label(ui, "title", "Emitters", (TarnUiLabel){.role = TARN_UI_STRONG});
    if (tarn_ui_styled_button(ui, "add", "Add",
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = TARN_ICON_PLUS, .arrow = true})) {
        tarn_ui_open_popup(ui, "presets", TARN_UI_BELOW_LAST);
    }
    if (tarn_ui_begin_popup(ui, "presets")) {
        for (uint32_t i = 0; tarn_effect_preset_names[i]; i++) {
            const char *name = tarn_effect_preset_names[i];
            if (tarn_ui_menu_item(ui, name, tarn_title_of_name(tarn_ui_arena(ui), name), (TarnUiMenuItem){0})) {
                add_preset(context, effect, tarn_effect_presets[i]);
            }
        }
        tarn_ui_end_popup(ui);
    }
    tarn_ui_end_row(ui);
}

static ListChange draw_row_menu(TarnToolContext *context, uint32_t index, uint32_t count) {
    TarnUi *ui = context->ui;
    ListChange change = NO_CHANGE;
    if (!tarn_ui_begin_context_menu(ui, "menu")) {
        return change;
    }
    ((TarnParticleTool *)context->state)->is_renaming |=
        tarn_ui_menu_item(ui, "rename", "Rename", (TarnUiMenuItem){.icon = TARN_ICON_EDIT});

    const struct {
        const char *id, *label;
        TarnUiMenuItem item;
    } items[] = {
        [DUPLICATE] = {"duplicate", "Duplicate", {.icon = TARN_ICON_DUPLICATE}},
        [RAISE] = {"up", "Move Up", {.icon = TARN_ICON_ARROW_UP, .disabled = index == 0}},
        [LOWER] = {"down", "Move Down", {.icon = TARN_ICON_ARROW_DOWN, .disabled = index + 1 == count}},
        [REMOVE] = {"remove", "Remove", {.icon = TARN_ICON_TRASH}},
    };

    for (ListChange choice = DUPLICATE; choice <= REMOVE; choice++) {
        change = tarn_ui_menu_item(ui, items[choice].id, items[choice].label, items[choice].item) ? choice : change;
    }
    tarn_ui_end_popup(ui);
    return change;
}

static ListChange draw_row(TarnToolContext *context, TarnEffect *effect, uint32_t index) {
    TarnUi *ui = context->ui;
    TarnParticleTool *tool = context->state;
    TarnParticleToolSettings *settings = context->settings;
    TarnEmitter *emitter = &effect->emitters.items[index];
    bool is_hidden = settings->hidden & 1u << index;
    const char *name = tarn_string_get(emitter->name);
    const char *id = tarn_ui_format(ui, "%u", index);
    uint32_t count = tarn_particles_emitter_count(tarn_preview_world(tool->preview), tool->entity, index);
    TarnUiItemEvents events =
        tarn_ui_item(ui, id,
                     (TarnUiItem){.label = name[0] ? name : "Emitter",
                                  .detail = tarn_ui_format(ui, "%u", count),
                                  .icon = TARN_ICON_PARTICLES,
                                  .selected = settings->emitter == index,
                                  .dim = is_hidden,
                                  .renaming = tool->is_renaming && settings->emitter == index,
                                  .buttons = {{"remove", TARN_ICON_TRASH, "Remove", false},
                                              {"hide", is_hidden ? TARN_ICON_EYE_OFF : TARN_ICON_EYE,
                                               "Hide in this preview", is_hidden}}});
    settings->emitter = events.select || events.activate || events.buttons[0] ? index : settings->emitter;
    settings->hidden ^= events.buttons[1] ? 1u << index : 0;
    tool->is_renaming = (tool->is_renaming || events.activate) && !events.rename_ended;
    if (events.new_name) {
        tarn_string_set(&emitter->name, events.new_name);
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Rename Emitter");
    }
    tarn_ui_push_id(ui, id);
    ListChange change = draw_row_menu(context, index, effect->emitters.count);
    tarn_ui_pop_id(ui);
    return events.buttons[0] ? REMOVE : change;
}

static void change_list(TarnToolContext *context, TarnEffect *effect, uint32_t index, ListChange change) {
    TarnParticleToolSettings *settings = context->settings;
    TarnEmitter *emitters = effect->emitters.items;
    const char *title = "Move Emitter";
    if (change == DUPLICATE) {
        insert_copy(context, effect, index + 1, &emitters[index]);
        title = "Duplicate Emitter";
    } else if (change == REMOVE) {
        tarn_struct_release(emitter_type(), &emitters[index]);
        tarn_array_remove(&effect->emitters, index);
        title = "Remove Emitter";
    } else {
        TarnEmitter moved = emitters[index];
        settings->emitter = change == RAISE ? index - 1 : index + 1;
        emitters[index] = emitters[settings->emitter];
        emitters[settings->emitter] = moved;
    }
    // The bits would now stand for other emitters.
    settings->hidden = 0;
    tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, title);
}

void tarn_particle_tool_draw_emitters(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    TarnParticleToolSettings *settings = context->settings;
    tarn_ui_push_id(ui, "emitters");
    draw_list_header(context, tarn_tool_document(context));
    TarnEffect *effect = tarn_tool_document(context);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
    ListChange change = NO_CHANGE;
    uint32_t changed = 0;
    for (uint32_t i = 0; i < effect->emitters.count; i++) {
        ListChange wanted = draw_row(context, effect, i);
        change = wanted ? wanted : change;
        changed = wanted ? i : changed;
    }
    tarn_ui_end_column(ui);
    tarn_ui_pop_id(ui);
    if (change) {
        change_list(context, effect, changed, change);
        effect = tarn_tool_document(context);
    }
    if (effect->emitters.count == 0) {
        tarn_ui_styled_label(ui, "empty", "Add an emitter, or those of a preset.", (TarnUiLabel){.dim = true});
        return;
    }
    settings->emitter = settings->emitter < effect->emitters.count ? settings->emitter : effect->emitters.count - 1;
    for (size_t i = 0; i < TARN_COUNT(sections); i++) {
        draw_section(context, &effect->emitters.items[settings->emitter], &sections[i]);
    }
}
