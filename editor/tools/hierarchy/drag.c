// Dragging rows, and dropping entities and assets on them.
#include "asset/assets.h"
#include "command/history.h"
#include "ecs/value_json.h"
#include "tools/entity_look.h"
#include "tools/hierarchy/hierarchy.h"

// Where something goes among a parent's children.
typedef struct Landing {
    TarnEntity parent;
    TarnEntity before; // null for last
} Landing;

void tarn_hierarchy_drag_row(TarnHierarchyPanel *panel, TarnEntity entity) {
    TarnUi *ui = panel->context->ui;
    TarnEditor *editor = panel->context->editor;
    if (!tarn_ui_drag_source(ui) || tarn_ui_dragged(ui, TARN_DRAG_ENTITIES, NULL)) {
        return;
    }
    const TarnWorld *world = tarn_editor_world(editor);
    TARN_ARRAY(TarnId) ids = {0};
    if (tarn_editor_is_selected(editor, entity)) {
        // They keep the order that they have in the tree, whatever order they were selected in.
        TARN_EACH_IN_SCENE(other, world) {
            if (tarn_editor_is_selected(editor, other)) {
                tarn_array_push(&ids, tarn_entity_id(world, other));
            }
        }
    } else {
        tarn_array_push(&ids, tarn_entity_id(world, entity));
    }
    tarn_map_free(&panel->dragged);
    for (uint32_t i = 0; i < ids.count; i++) {
        tarn_map_put(&panel->dragged, ids.items[i], 0);
    }
    tarn_ui_set_drag(ui, TARN_DRAG_ENTITIES, ids.items, ids.count * sizeof(TarnId), tarn_entity_icon(world, entity),
                     ids.count == 1 ? tarn_entity_name(world, entity) : tarn_ui_format(ui, "%u entities", ids.count));
    tarn_array_free(&ids);
}

static Landing landing_at(const TarnWorld *world, const TarnHierarchyRow *row, TarnUiDropPlace place) {
    if (!row || place == TARN_UI_DROP_ONTO) {
        return (Landing){row ? row->entity : TARN_NO_ENTITY, TARN_NO_ENTITY};
    }
    if (place == TARN_UI_DROP_BELOW && row->open) {
        return (Landing){row->entity, tarn_entity_first_child(world, row->entity)};
    }
    return (Landing){tarn_entity_parent(world, row->entity),
                     place == TARN_UI_DROP_ABOVE ? row->entity : tarn_entity_next_sibling(world, row->entity)};
}

// An index does not count the entities that are `moved`.
static void write_landing(TarnRequest *request, Landing landing, const TarnMap *moved) {
    const TarnWorld *world = tarn_editor_world(request->editor);
    tarn_request_entity(request, "parent", landing.parent);
    int64_t index = 0;
    TARN_EACH_CHILD(child, world, landing.parent) {
        if (tarn_entity_equal(child, landing.before)) {
            break;
        }
        index += !tarn_map_find(moved, tarn_entity_id(world, child));
    }
    tarn_json_write_integer(&request->parameters, "index", index);
}

static TarnUiDrop drop_on(TarnUi *ui, const TarnHierarchyRow *row, const char *type) {
    return row ? tarn_ui_row_drop_target(ui, type) : tarn_ui_drop_target(ui, type);
}

static void take_entities(TarnHierarchyPanel *panel, const TarnHierarchyRow *row) {
    TarnEditor *editor = panel->context->editor;
    const TarnWorld *world = tarn_editor_world(editor);
    for (TarnEntity above = row ? row->entity : TARN_NO_ENTITY; !tarn_entity_is_null(above);
         above = tarn_entity_parent(world, above)) {
        if (tarn_map_find(&panel->dragged, tarn_entity_id(world, above))) {
            return;
        }
    }
    TarnUiDrop drop = drop_on(panel->context->ui, row, TARN_DRAG_ENTITIES);
    if (!drop.dropped) {
        return;
    }
    Landing landing = landing_at(world, row, drop.place);
    TarnRequest request = tarn_request_begin(editor, "entity.reparent");
    tarn_json_begin_array(&request.parameters, "entities");
    for (size_t i = 0; i < drop.size / sizeof(TarnId); i++) {
        tarn_json_write_id(&request.parameters, NULL, ((const TarnId *)drop.data)[i]);
    }
    tarn_json_end_array(&request.parameters);
    write_landing(&request, landing, &panel->dragged);
    if (tarn_shell_send(&request, NULL)) {
        tarn_hierarchy_fold(panel, &landing.parent, 1, true, false);
    }
}

static void write_asset(TarnRequest *request, const char *key, TarnAssetRef asset) {
    static const TarnField field = {.type = TARN_FIELD_ASSET};
    tarn_field_write(&(TarnValueWriter){&request->parameters, NULL}, key, &field, &asset);
}

static bool is_placeable(TarnAssets *assets, TarnAssetRef asset) {
    return asset.part ? tarn_text_starts_with(asset.part, "mesh/") : tarn_assets_check(assets, asset, "prefab", NULL);
}

// Returns the new entity's id, or null.
static TarnId place_asset(TarnEditor *editor, TarnAssetRef asset, Landing landing) {
    TarnRequest request = tarn_request_begin(editor, asset.part ? "entity.create" : "prefab.instantiate");
    write_landing(&request, landing, &(TarnMap){0});
    if (asset.part) {
        const char *name = asset.part + sizeof "mesh";
        tarn_json_write_string(&request.parameters, "name", name[0] ? name : "Mesh");
        tarn_json_begin_object(&request.parameters, "components");
        tarn_json_begin_object(&request.parameters, "MeshRenderer");
        write_asset(&request, "mesh", asset);
        tarn_json_end_object(&request.parameters);
        tarn_json_end_object(&request.parameters);
    } else {
        write_asset(&request, "asset", asset);
    }
    TarnJsonDocument result;
    TarnId id = {0};
    if (tarn_shell_send(&request, &result)) {
        tarn_id_parse(tarn_json_string(tarn_json_member(result.root, "id"), ""), &id);
        tarn_json_free(&result);
    }
    return id;
}

static void place_assets(TarnEditor *editor, const TarnAssetRef *assets, size_t count, Landing landing) {
    TarnRequest selection = tarn_request_begin(editor, "selection.set");
    tarn_json_begin_array(&selection.parameters, "entities");
    if (count > 1) {
        tarn_gesture_begin(editor, "Place Assets");
    }
    bool placed = true;
    for (size_t i = 0; i < count && placed; i++) {
        if (is_placeable(tarn_editor_assets(editor), assets[i])) {
            TarnId id = place_asset(editor, assets[i], landing);
            tarn_json_write_id(&selection.parameters, NULL, id);
            placed = !tarn_id_is_null(id);
        }
    }
    tarn_json_end_array(&selection.parameters);
    if (placed) {
        tarn_gesture_end(editor);
        tarn_shell_send(&selection, NULL);
    } else {
        tarn_gesture_cancel(editor);
        tarn_buffer_free(&selection.parameters.text);
    }
}

static void take_assets(TarnHierarchyPanel *panel, const TarnHierarchyRow *row, const TarnAssetRef *assets,
                        size_t count) {
    TarnUi *ui = panel->context->ui;
    TarnEditor *editor = panel->context->editor;
    const char *type = tarn_assets_type_of(tarn_editor_assets(editor), assets[0]);
    if (is_placeable(tarn_editor_assets(editor), assets[0])) {
        TarnUiDrop drop = drop_on(ui, row, TARN_DRAG_ASSETS);
        if (drop.dropped) {
            place_assets(editor, assets, count, landing_at(tarn_editor_world(editor), row, drop.place));
            tarn_tool_show(editor, &tarn_hierarchy_tool);
        }
    } else if (row && (tarn_text_equal(type, "material") || tarn_text_equal(type, "texture"))) {
        if (tarn_ui_drop_target(ui, TARN_DRAG_ASSETS).dropped) {
            TarnRequest request = tarn_request_begin(editor, "viewport.drop");
            write_asset(&request, "asset", assets[0]);
            tarn_request_entity(&request, "entity", row->entity);
            tarn_shell_send(&request, NULL);
        }
    }
}

void tarn_hierarchy_take_drops(TarnHierarchyPanel *panel, const TarnHierarchyRow *row) {
    TarnUi *ui = panel->context->ui;
    size_t size = 0;
    const TarnAssetRef *assets = tarn_ui_dragged(ui, TARN_DRAG_ASSETS, &size);
    bool has_entities = tarn_ui_dragged(ui, TARN_DRAG_ENTITIES, NULL);
    if ((!assets && !has_entities) || !tarn_rect_contains(tarn_ui_last(ui).rect, tarn_ui_pointer(ui))) {
        return;
    }
    if (has_entities) {
        take_entities(panel, row);
    } else if (size >= sizeof(TarnAssetRef)) {
        take_assets(panel, row, assets, size / sizeof(TarnAssetRef));
    }
}
