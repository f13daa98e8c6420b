#include "tools/dungeon_editor/dungeon_editor.h"

#include "render/placed.h"
#include "tools/asset_tool/list_bar.h"

#include <tarn/dungeon.h>

#define FIELDS_WIDTH 340.0f
#define NEW_ROOM_SIZE 7

static const char *const page_names[] = {"layout", "rooms", "spawns", "dressing", NULL};
static const char *const page_titles[] = {"Layout", "Rooms", "Spawns", "Dressing"};

static const TarnField settings_fields[] = {
    TARN_FIELD(DungeonSettings, asset, "What is edited.", .asset_type = "dungeon"),
    TARN_STRUCT_FIELD(DungeonSettings, stage, &tarn_preview_settings_type, "The preview."),
    TARN_ENUM_FIELD(DungeonSettings, page, page_names, "Which fields are shown."),
    TARN_FIELD(DungeonSettings, show_plan, "Shows it from above."),
    TARN_FIELD(DungeonSettings, show_stage, "Shows it in 3D."),
    {0},
};
static const DungeonSettings default_settings = {
    .stage = {.camera = {.yaw = 0.25f, .pitch = -1.05f, .distance = 100, .fov = 0.6f}, .sky = TARN_SCENERY_STUDIO},
    .show_plan = true,
    .show_stage = true};
static const TarnStruct settings_type = {
    .name = "DungeonEditor", .size = sizeof(DungeonSettings), .defaults = &default_settings, .fields = settings_fields};

// One that was baked from this design; a selected one before any other.
static TarnEntity baked_dungeon(TarnToolContext *context) {
    TarnWorld *world = tarn_editor_world(context->editor);
    TarnId asset = tarn_tool_asset(context).id;
    TarnEntity found = TARN_NO_ENTITY;
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnDungeon)); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            if (tarn_id_equal(tarn_column(&rows, TarnDungeon)[i].design.id, asset) &&
                (tarn_entity_is_null(found) || tarn_editor_is_selected(context->editor, rows.entities[i]))) {
                found = rows.entities[i];
            }
        }
    }
    return found;
}

static void bake(TarnToolContext *context, TarnEntity replaced) {
    TarnRequest request = tarn_request_begin(context->editor, "dungeon.bake");
    tarn_json_write_id(&request.parameters, "asset", tarn_tool_asset(context).id);
    if (!tarn_entity_is_null(replaced)) {
        tarn_request_entity(&request, "entity", replaced);
    }
    TarnJsonDocument result;
    if (tarn_shell_send(&request, &result)) {
        tarn_ui_toast(context->ui, TARN_LOG_INFO, "Baked into the scene, with its tiles in %s",
                      tarn_json_string(tarn_json_member(result.root, "path"), ""));
        tarn_json_free(&result);
    }
}

static void draw_header(TarnToolContext *context, TarnDungeonDesign *design) {
    TarnUi *ui = context->ui;
    DungeonSettings *settings = context->settings;
    if (tarn_ui_styled_button(ui, "reroll", "Reroll",
                              (TarnUiButtonStyle){.icon = TARN_ICON_RESET, .tooltip = "Tries another seed"})) {
        design->seed = (design->seed + 1 + (uint32_t)(tarn_id_random().low % 99999)) % 100000;
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Reroll Dungeon");
    }
    tarn_ui_begin_disabled(ui, tarn_editor_mode(context->editor) != TARN_MODE_EDIT);
    if (tarn_ui_styled_button(
            ui, "bake", "Bake",
            (TarnUiButtonStyle){.icon = TARN_ICON_BUILD, .tooltip = "Adds this dungeon to the scene"})) {
        bake(context, TARN_NO_ENTITY);
    }
    TarnEntity baked = baked_dungeon(context);
    if (!tarn_entity_is_null(baked) &&
        tarn_ui_styled_button(
            ui, "rebake", "Rebake",
            (TarnUiButtonStyle){.tooltip = "Replaces the tiles, rooms and spots of the one in the scene"})) {
        bake(context, baked);
    }
    tarn_ui_end_disabled(ui);
    tarn_ui_separator(ui);
    if (tarn_ui_icon_toggle(ui, "show_plan", TARN_ICON_GRID, "Plan", settings->show_plan)) {
        settings->show_stage |= settings->show_plan;
        settings->show_plan ^= true;
    }
    if (tarn_ui_icon_toggle(ui, "show_stage", TARN_ICON_PERSPECTIVE, "3D", settings->show_stage)) {
        settings->show_plan |= settings->show_stage;
        settings->show_stage ^= true;
    }
    tarn_preview_buttons(((DungeonState *)context->state)->preview);
}

static void draw_item(TarnUi *ui, uint32_t index, TarnUiItem item, uint32_t *chosen) {
    item.selected = index == *chosen;
    item.label = item.label[0] ? item.label : "Unnamed";
    if (tarn_ui_item(ui, tarn_ui_format(ui, "list/%u", index), item).select) {
        *chosen = index;
    }
}

static void start_room(void *document, void *item) {
    TarnRoomTemplate *room = item;
    (void)document;
    if (room->rows.count == 0) {
        tarn_string_set(&room->name, "Room");
        tarn_dungeon_resize_room(room, NEW_ROOM_SIZE, NEW_ROOM_SIZE);
    }
}

static void draw_rooms_page(TarnToolContext *context, TarnDungeonDesign *design) {
    DungeonState *state = context->state;
    tarn_tool_list_bar(
        context, "bar", design,
        (TarnListBar){"Room", tarn_struct_field(&tarn_dungeon_design_struct, "templates"), &state->room, start_room});
    for (uint32_t i = 0; i < design->templates.count; i++) {
        uint32_t uses = 0;
        for (uint32_t j = 0; j < state->plan.rooms.count; j++) {
            uses += state->plan.rooms.items[j].from_template == (int32_t)i;
        }
        TarnUiItem item = {.label = tarn_string_get(design->templates.items[i].name),
                           .detail = tarn_ui_format(context->ui, "%u in this dungeon", uses),
                           .icon = TARN_ICON_HOME};
        draw_item(context->ui, i, item, &state->room);
    }
    if (state->room < design->templates.count) {
        TarnRoomTemplate *room = &design->templates.items[state->room];
        tarn_ui_separator(context->ui);
        tarn_tool_some_fields(
            context, &tarn_room_template_struct, room,
            (const char *const[]){"name", "role", "weight", "min_count", "max_count", "turns", "random_spawns", NULL});
        tarn_dungeon_draw_room_size(context, room);
    }
}

// It gets a symbol that no other has, so that it can be drawn into a template at once.
static void start_spawn(void *document, void *item) {
    const TarnDungeonDesign *design = document;
    TarnDungeonSpawn *spawn = item;
    tarn_string_set(&spawn->symbol, NULL);
    if (!tarn_string_get(spawn->kind)[0]) {
        tarn_string_set(&spawn->kind, "spawn");
    }
    for (char symbol[2] = "A"; symbol[0] <= 'Z' && !spawn->symbol.text; symbol[0]++) {
        bool is_taken = false;
        for (uint32_t i = 0; i < design->spawns.count; i++) {
            is_taken |= tarn_text_equal(design->spawns.items[i].symbol.text, symbol);
        }
        tarn_string_set(&spawn->symbol, is_taken ? NULL : symbol);
    }
}

static void draw_spawns_page(TarnToolContext *context, TarnDungeonDesign *design) {
    DungeonState *state = context->state;
    tarn_tool_list_bar(
        context, "bar", design,
        (TarnListBar){"Spawn", tarn_struct_field(&tarn_dungeon_design_struct, "spawns"), &state->spawn, start_spawn});
    for (uint32_t i = 0; i < design->spawns.count; i++) {
        const TarnDungeonSpawn *spawn = &design->spawns.items[i];
        TarnUiItem item = {.label = tarn_string_get(spawn->kind),
                           .icon = TARN_ICON_RECORD,
                           .icon_color = tarn_rgba_from_color(spawn->color)};
        draw_item(context->ui, i, item, &state->spawn);
    }
    if (state->spawn < design->spawns.count) {
        tarn_ui_separator(context->ui);
        tarn_tool_fields(context, &tarn_dungeon_spawn_struct, &design->spawns.items[state->spawn]);
    }
}

static void draw_group(TarnToolContext *context, TarnDungeonDesign *design, const char *name) {
    TarnUi *ui = context->ui;
    const TarnField *field = tarn_struct_field(&tarn_dungeon_design_struct, name);
    const char *title = tarn_title_of_name(tarn_ui_arena(ui), name);
    if (tarn_ui_section(ui, name, title, NULL, (TarnUiSectionStyle){.help = field->help}).open) {
        tarn_ui_push_id(ui, name);
        tarn_tool_fields(context, field->structure, tarn_field_in(field, design));
        tarn_ui_pop_id(ui);
    }
}

static void draw_pages(TarnToolContext *context, TarnDungeonDesign *design) {
    TarnUi *ui = context->ui;
    DungeonSettings *settings = context->settings;
    uint32_t page = settings->page;
    tarn_ui_tabs(ui, "page", &page, page_titles, TARN_COUNT(page_titles));
    settings->page = page;
    tarn_ui_begin_scroll(ui, page_names[page]);
    tarn_ui_set_padding(ui, 6, 6);
    if (page == PAGE_LAYOUT) {
        tarn_tool_some_fields(context, &tarn_dungeon_design_struct, design,
                              (const char *const[]){"seed", "rooms", "min_room_size", "max_room_size", "spacing",
                                                    "corridor_width", "winding", "loops", "doors", "locks",
                                                    "template_share", NULL});
    } else if (page == PAGE_ROOMS) {
        draw_rooms_page(context, design);
    } else if (page == PAGE_SPAWNS) {
        draw_spawns_page(context, design);
    } else {
        draw_group(context, design, "tiles");
        draw_group(context, design, "prefabs");
    }
    tarn_ui_end_scroll(ui);
}

static void follow_design(DungeonState *state, const TarnDungeonDesign *design) {
    TarnHasher hasher = {0};
    tarn_struct_hash(&tarn_dungeon_design_struct, design, &hasher);
    TarnId key = tarn_hasher_finish(&hasher);
    if (!tarn_id_equal(key, state->planned)) {
        state->planned = key;
        tarn_dungeon_plan_free(&state->plan);
        state->plan = tarn_dungeon_plan(design);
    }
}

// Side by side, or in a narrow panel one above the other.
static void draw_views(TarnToolContext *context, const TarnDungeonDesign *design, bool with_stage) {
    TarnUi *ui = context->ui;
    TarnRect space = tarn_ui_remaining(ui);
    bool is_stacked = space.width < 1.5f * space.height;
    if (is_stacked) {
        tarn_ui_next_height(ui, TARN_UI_FILL);
        tarn_ui_begin_column(ui);
        tarn_ui_set_gap(ui, 1);
    }
    if (((const DungeonSettings *)context->settings)->show_plan) {
        tarn_dungeon_draw_plan(context, design);
    }
    if (with_stage) {
        tarn_dungeon_draw_stage(context, design);
    }
    if (is_stacked) {
        tarn_ui_end_column(ui);
    }
}

static void draw(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    const DungeonSettings *settings = context->settings;
    DungeonState *state = context->state;
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    TarnDungeonDesign *design = tarn_tool_document(context);
    draw_header(context, design);
    tarn_tool_end_header(context);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 1);

    tarn_ui_next_width(ui, FIELDS_WIDTH);
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
    draw_pages(context, design);
    tarn_ui_end_column(ui);

    bool draws_room = settings->page == PAGE_ROOMS && state->room < design->templates.count;
    if (draws_room) {
        tarn_dungeon_draw_room(context, design, &design->templates.items[state->room]);
    }
    // A change that was refused has left the copy.
    design = tarn_tool_document(context);
    if (design) {
        follow_design(state, design);
        draw_views(context, design, settings->show_stage && !(draws_room && settings->show_plan));
    }

    tarn_ui_end_row(ui);
}

static void init(TarnToolContext *context) {
    DungeonState *state = context->state;
    state->preview = tarn_preview_create(context, &((DungeonSettings *)context->settings)->stage);
    state->brush = TARN_SYMBOL_WALL;
}

static void render(TarnToolContext *context) {
    tarn_preview_render(((DungeonState *)context->state)->preview);
}

static void destroy(TarnToolContext *context) {
    DungeonState *state = context->state;
    tarn_preview_destroy(state->preview);
    tarn_dungeon_plan_free(&state->plan);
}

TARN_ASSET_KIND(dungeon, .type = "dungeon", .title = "Dungeon", .plural = "Dungeons", .icon = TARN_ICON_STAIRS,
                .create = "asset.create_dungeon", .ending = ".dungeon.json");

TARN_TOOL(tarn_dungeon_editor_tool, .name = "dungeon_editor", .title = "Dungeon", .icon = TARN_ICON_STAIRS,
          .edits = {"dungeon"}, .place = TARN_PLACE_CENTER, .order = 72, .starts_closed = true, .no_padding = true,
          .no_scroll = true, .settings = &settings_type, .state_size = sizeof(DungeonState), .init = init,
          .destroy = destroy, .draw = draw, .render = render);
