#include "fixture.h"

static const char *const modes[] = {"idle", "patrol", "chase", NULL};
static const char *const senses[] = {"sight", "sound", "smell", NULL};
static const Waypoint waypoint_defaults = {.wait = 2};
static const TarnField waypoint_fields[] = {
    TARN_FIELD(Waypoint, place, "Where."), TARN_FIELD(Waypoint, wait, "Seconds."), {0}};
static const TarnStruct waypoint_type = {
    .name = "Waypoint", .size = sizeof(Waypoint), .defaults = &waypoint_defaults, .fields = waypoint_fields};

static const Gadget gadget_defaults = {.power = 3, .aim = {0, 0, 0, 1}, .tint = {1, 1, 1, 1}, .home.wait = 2};
static const TarnField gadget_fields[] = {
    TARN_FIELD(Gadget, armed, "Whether it goes off."),
    TARN_FIELD(Gadget, charges, "How many.", .min = -5, .max = 100),
    TARN_FIELD(Gadget, serial, "Its number."),
    TARN_FIELD(Gadget, ticks, "Its age."),
    TARN_FIELD(Gadget, power, "Watts at full tilt."),
    TARN_FIELD(Gadget, blend, "A share.", .min = 0, .max = 1),
    TARN_FIELD(Gadget, heading, "Which way.", .angle = true, .min = -3.14159265, .max = 3.14159265),
    TARN_FIELD(Gadget, precise, "Many digits."),
    TARN_FIELD(Gadget, offset, "On the screen."),
    TARN_FIELD(Gadget, weights, "Four of them."),
    TARN_FIELD(Gadget, aim, "Where it points."),
    TARN_FIELD(Gadget, tint, "Its colour."),
    TARN_FIELD(Gadget, motto, "What it says."),
    TARN_ENUM_FIELD(Gadget, mode, modes, "What it does."),
    TARN_FLAGS_FIELD(Gadget, senses, senses, "What it notices."),
    TARN_FIELD(Gadget, target, "Whom it follows."),
    TARN_FIELD(Gadget, picture, "How it looks.", .asset_type = "texture"),
    TARN_STRUCT_FIELD(Gadget, home, &waypoint_type, "Where it rests."),
    TARN_LIST_FIELD(Gadget, delays, "Seconds."),
    TARN_STRUCT_FIELD(Gadget, route, &waypoint_type, "Where it goes.", .list = true),
    TARN_LIST_FIELD(Gadget, friends, "Whom it spares."),
    TARN_FIELD(Gadget, secret, "Not for the inspector.", .hidden = true),
    {0}};

TARN_COMPONENT(Gadget, "Gadget", .type.fields = gadget_fields, .type.defaults = &gadget_defaults);

TarnEditor *panels_editor(void) {
    TarnEditor *editor = test_editor("empty");
    test_ui_resize(editor, 1600, 1400, 1);
    return editor;
}

const char *make(TarnEditor *editor, const char *name, const char *parent, const char *components) {
    const TarnJson *made =
        test_do(editor, "entity.create", "{'name': '%s', 'parent': %s, 'components': {%s}}", name,
                parent ? test_format("\"%s\"", parent) : "null", test_quoted(components ? components : ""));
    return test_at(made, "id")->string;
}

void select_paths(TarnEditor *editor, const char *paths) {
    test_do(editor, "selection.set", "{'entities': [%s]}", test_quoted(paths));
}

TarnEntity entity_at(TarnEditor *editor, const char *path) {
    TarnError error;
    TarnEntity entity = tarn_entity_find(tarn_editor_world(editor), path, &error);
    assert_ok(!tarn_entity_is_null(entity));
    return entity;
}

const TarnTransform *transform_at(TarnEditor *editor, const char *path) {
    return tarn_get(tarn_editor_world(editor), entity_at(editor, path), TarnTransform);
}

const Gadget *gadget_at(TarnEditor *editor, const char *path) {
    return tarn_get(tarn_editor_world(editor), entity_at(editor, path), Gadget);
}

const char *row_of(TarnEditor *editor, const char *path) {
    return test_format("hierarchy/rows/%s",
                       tarn_id_text(tarn_entity_id(tarn_editor_world(editor), entity_at(editor, path))).text);
}

static const char *joined(const char *text, const char *word) {
    return test_format("%s%s%s", text, text[0] ? " " : "", word);
}

const char *labels_of(TarnEditor *editor, const char *prefix, const char *kind) {
    const char *text = "";
    const TarnJson *widgets = test_at(test_do(editor, "ui.tree", "{}"), "widgets");
    TARN_JSON_EACH(widget, widgets) {
        if (tarn_text_starts_with(test_at(widget, "id")->string, prefix) &&
            tarn_text_equal(test_at(widget, "kind")->string, kind)) {
            text = joined(text, test_at(widget, "label")->string);
        }
    }
    return text;
}

const char *shown_rows(TarnEditor *editor) {
    return labels_of(editor, "hierarchy/rows/", "row");
}

const char *selected_names(TarnEditor *editor) {
    uint32_t count = 0;
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    const char *text = "";
    for (uint32_t i = 0; i < count; i++) {
        text = joined(text, tarn_entity_name(tarn_editor_world(editor), selection[i]));
    }
    return text;
}

const char *child_names(TarnEditor *editor, const char *parent) {
    const TarnWorld *world = tarn_editor_world(editor);
    const char *text = "";
    TARN_EACH_CHILD(child, world, parent ? entity_at(editor, parent) : TARN_NO_ENTITY) {
        text = joined(text, tarn_entity_name(world, child));
    }
    return text;
}

bool is_mixed(TarnEditor *editor, const char *widget) {
    return tarn_json_bool(tarn_json_member(test_ui_widget(editor, widget), "mixed"), false);
}
