#include "tools/create_menu.h"

#include "asset/catalog.h"
#include "core/path.h"
#include "project/assets/database.h"
#include "shell/action.h"

#include <stdlib.h>
#include <string.h>

#define MOST_PRESETS 256

// Where the new entity goes.
typedef struct Destination {
    TarnId parent;
    bool has_point;
    TarnVec2 point;
} Destination;

typedef struct MeshDialog {
    bool open;
    Destination destination;
} MeshDialog;

// In the order of the menu. Others follow these.
static const struct {
    const char *name;
    TarnIcon icon;
} categories[] = {{"Shapes", TARN_ICON_BOX},
                  {"Lights", TARN_ICON_POINT_LIGHT},
                  {"Physics", TARN_ICON_PHYSICS},
                  {"Scene", TARN_ICON_SCENE},
                  {"UI", TARN_ICON_WINDOW}};

static const char *const preferred_order[] = {
    "box",        "sphere",     "capsule",    "cylinder",          "plane",
    "ramp",       "stairs",     "mesh",       "directional_light", "point_light",
    "spot_light", "rect_light", "static_box", "dynamic_box",       "dynamic_sphere"};

static const TarnPreset empty_preset = {.name = "empty", .title = "Empty"};

// One action for each preset, in the order of the menu; its value is its position.
static const TarnPreset *presets[MOST_PRESETS];
static TarnAction actions[MOST_PRESETS];
static uint32_t action_count;

static uint32_t category_rank(const TarnPreset *preset) {
    uint32_t rank = 0;
    while (rank < TARN_COUNT(categories) && !tarn_text_equal(preset->category, categories[rank].name)) {
        rank++;
    }
    return preset->category ? rank + 1 : 0;
}

static uint32_t preset_rank(const TarnPreset *preset) {
    uint32_t rank = 0;
    while (rank < TARN_COUNT(preferred_order) && strcmp(preset->name, preferred_order[rank]) != 0) {
        rank++;
    }
    return rank;
}

static int compare_presets(const void *a, const void *b) {
    const TarnPreset *first = *(const TarnPreset *const *)a;
    const TarnPreset *second = *(const TarnPreset *const *)b;
    int order = (int)category_rank(first) - (int)category_rank(second);
    order = order || !first->category ? order : strcmp(first->category, second->category);
    order = order ? order : (int)preset_rank(first) - (int)preset_rank(second);
    return order ? order : strcmp(first->name, second->name);
}

static TarnIcon category_icon(const TarnPreset *preset) {
    uint32_t rank = category_rank(preset);
    return rank >= 1 && rank <= TARN_COUNT(categories) ? categories[rank - 1].icon : TARN_ICON_ENTITY;
}

// Its own name's, or that of its last word: "static_box" shows a box.
static TarnIcon preset_icon(const TarnPreset *preset) {
    const char *last_word = strrchr(preset->name, '_');
    TarnIcon icon = tarn_icon_named(preset->name);
    icon = icon == TARN_ICON_NONE && last_word ? tarn_icon_named(last_word + 1) : icon;
    icon = strcmp(preset->name, "sprite") == 0 ? TARN_ICON_TEXTURE : icon;
    icon = strcmp(preset->name, "label") == 0 ? TARN_ICON_FONT : icon;
    return icon == TARN_ICON_NONE ? category_icon(preset) : icon;
}

static bool asks_for_asset(const TarnPreset *preset) {
    return strcmp(preset->name, "mesh") == 0;
}

static void add_preset(const TarnAction *action, TarnRequest *request) {
    if (!asks_for_asset(presets[action->value])) {
        tarn_json_write_string(&request->parameters, "preset", presets[action->value]->name);
    }
}

static const char *lasting_text(const char *prefix, const char *text) {
    char *joined = tarn_text_format("%s%s", prefix, text);
    const char *lasting = tarn_text_intern(joined);
    tarn_free(joined);
    return lasting;
}

// Presets register as the program loads, in no known order, so their actions wait for the first editor.
static void register_actions(void) {
    presets[action_count++] = &empty_preset;
    for (uint32_t i = 0; i < tarn_preset_count() && action_count < MOST_PRESETS; i++) {
        if (strcmp(tarn_preset_at(i)->name, empty_preset.name) != 0) {
            presets[action_count++] = tarn_preset_at(i);
        }
    }
    qsort((void *)presets, action_count, sizeof(presets[0]), compare_presets);
    for (uint32_t i = 0; i < action_count; i++) {
        const TarnPreset *preset = presets[i];
        bool asks = asks_for_asset(preset);
        actions[i] = (TarnAction){.name = lasting_text("create.", preset->name),
                                  .title = asks ? lasting_text(preset->title, "…") : preset->title,
                                  .icon = preset_icon(preset),
                                  .menu = preset->category ? lasting_text("Create/", preset->category) : "Create",
                                  .order = (int32_t)i + (preset->category ? 100 : 0),
                                  .shortcut = preset == &empty_preset ? "Ctrl+Shift+N" : NULL,
                                  .command = asks ? "viewport.ask_for_mesh" : "viewport.create",
                                  .add_parameters = add_preset,
                                  .value = (int32_t)i};
        tarn_action_register(&actions[i]);
    }
}

static void *create_dialog(TarnEditor *editor, TarnError *error) {
    (void)editor;
    (void)error;
    if (action_count == 0) {
        register_actions();
    }
    return TARN_NEW(MeshDialog);
}

static void destroy_dialog(void *state) {
    tarn_free(state);
}

static const TarnEditorModule dialog_module = {
    .name = "create_menu", .create = create_dialog, .destroy = destroy_dialog};

TARN_AT_LOAD(register_create_menu) {
    tarn_editor_module_register(&dialog_module);
}

static MeshDialog *dialog_of(TarnEditor *editor) {
    return tarn_editor_module(editor, &dialog_module);
}

static void create(TarnEditor *editor, const char *preset, TarnId asset, Destination destination) {
    TarnRequest request = tarn_request_begin(editor, "viewport.create");
    tarn_json_write_string(&request.parameters, "preset", preset);
    tarn_json_write_id(&request.parameters, "asset", asset);
    tarn_json_write_id(&request.parameters, "parent", destination.parent);
    if (destination.has_point) {
        tarn_json_write_floats(&request.parameters, "point", (const float[]){destination.point.x, destination.point.y},
                               2);
    }
    tarn_shell_send(&request, NULL);
}

static void show_item(TarnUi *ui, TarnEditor *editor, uint32_t index, Destination destination) {
    if (!tarn_ui_menu_item(ui, presets[index]->name, actions[index].title,
                           (TarnUiMenuItem){.icon = actions[index].icon})) {
        return;
    }
    if (asks_for_asset(presets[index])) {
        *dialog_of(editor) = (MeshDialog){true, destination};
    } else {
        create(editor, presets[index]->name, (TarnId){0}, destination);
    }
}

static void show_items(TarnUi *ui, TarnEditor *editor, Destination destination) {
    for (uint32_t first = 0, end = 0; first < action_count; first = end) {
        const char *category = presets[first]->category;
        while (end < action_count && tarn_text_equal(presets[end]->category, category)) {
            end++;
        }
        if (category && !tarn_ui_begin_menu(ui, category, category, category_icon(presets[first]))) {
            continue;
        }
        for (uint32_t i = first; i < end; i++) {
            show_item(ui, editor, i, destination);
        }
        if (category) {
            tarn_ui_end_menu(ui);
        }
    }
}

void tarn_create_menu_items(TarnUi *ui, TarnEditor *editor, TarnEntity parent) {
    show_items(ui, editor, (Destination){.parent = tarn_entity_id(tarn_editor_world(editor), parent)});
}

void tarn_create_menu_items_at(TarnUi *ui, TarnEditor *editor, TarnVec2 point) {
    show_items(ui, editor, (Destination){.has_point = true, .point = point});
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const TarnAssetEntry *)a)->path, ((const TarnAssetEntry *)b)->path);
}

void tarn_create_menu_dialog(TarnUi *ui, TarnEditor *editor) {
    MeshDialog *dialog = dialog_of(editor);
    if (!tarn_ui_begin_modal(ui, "mesh_dialog", "Choose a Model", &dialog->open)) {
        return;
    }
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(tarn_editor_asset_database(editor));
    TarnAssetEntry *models = TARN_ARENA_NEW(tarn_ui_arena(ui), TarnAssetEntry, catalog->entries.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        if (tarn_text_equal(catalog->entries.items[i].type, "model")) {
            models[count++] = catalog->entries.items[i];
        }
    }
    qsort(models, count, sizeof(TarnAssetEntry), compare_entries);
    TarnUiChoice *choices = TARN_ARENA_NEW(tarn_ui_arena(ui), TarnUiChoice, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        choices[i] = (TarnUiChoice){.id = models[i].path,
                                    .label = tarn_path_name(models[i].path),
                                    .detail = tarn_path_directory(tarn_ui_arena(ui), models[i].path),
                                    .icon = TARN_ICON_MODEL};
    }
    int32_t chosen = -1;
    if (count > 0) {
        chosen = tarn_ui_chooser(ui, choices, count, "Search models");
    } else {
        tarn_ui_styled_label(
            ui, "none", "This project has no models yet. Drop a glTF, FBX or OBJ file on the window to import one.",
            (TarnUiLabel){.wrap = true, .dim = true});
    }
    tarn_ui_end_modal(ui);
    if (chosen >= 0) {
        dialog->open = false;
        create(editor, "mesh", models[chosen].id, dialog->destination);
    }
}

static bool ask_for_mesh(TarnCall *call) {
    *dialog_of(call->editor) = (MeshDialog){.open = true};
    return true;
}

TARN_COMMAND(
    ask_for_mesh, .name = "viewport.ask_for_mesh", .title = "Create Mesh",
    .help = "Opens the dialog in which a person chooses the model for a new Mesh. A program uses viewport.create.");
