// Assets that are dragged over the viewport: shows what a drop would do, and does it.
#include "asset/art_types.h"
#include "command/history.h"
#include "core/path.h"
#include "ecs/value.h"
#include "tools/viewport/placing.h"
#include "tools/viewport/vectors.h"

// Several assets land in a row, this many units apart.
#define ROW_STEP 70.0f

static void keep_loaded(TarnViewport *viewport, TarnAssetRef model) {
    TarnAssets *assets = tarn_editor_assets(viewport->editor);
    if (!tarn_asset_ref_equal(model, viewport->dragged_model)) {
        tarn_asset_release(assets, viewport->dragged_handle);
        viewport->dragged_handle = tarn_asset_acquire(assets, model, &tarn_model_type);
        viewport->dragged_model = model;
    }
}

static void drop_all(TarnViewport *viewport, const TarnAssetRef *assets, size_t count, TarnVec2 pointer) {
    if (count > 1) {
        tarn_gesture_begin(viewport->editor, "Place Assets");
    }
    size_t columns = (size_t)ceil(sqrt((double)count));
    float step = tarn_min(ROW_STEP, viewport->rect.height / 2 / (float)columns);
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        TarnVec2 point = tarn_point_along(pointer, (TarnVec2){(float)(i % columns), (float)row}, step);
        bool paints = tarn_drop_kind(tarn_editor_assets(viewport->editor), assets[i]) >= TARN_DROP_MATERIAL;
        TarnRequest request = tarn_request_begin(viewport->editor, "viewport.drop");
        tarn_request_asset_reference(&request, "asset", assets[i]);
        tarn_viewport_write_point(viewport, &request.parameters, "point", paints ? pointer : point);
        tarn_shell_send(&request, NULL);
    }
    if (count > 1) {
        tarn_gesture_end(viewport->editor);
    }
}

TarnUiDrop tarn_asset_drop_update(TarnViewport *viewport, TarnVec2 pointer) {
    TarnAssets *assets = tarn_editor_assets(viewport->editor);
    size_t size = 0;
    const TarnAssetRef *dragged = tarn_ui_dragged(viewport->ui, TARN_DRAG_ASSETS, &size);
    if (!dragged || size < sizeof(TarnAssetRef) || tarn_drop_kind(assets, dragged[0]) == TARN_DROP_NOTHING) {
        keep_loaded(viewport, (TarnAssetRef){0});
        return (TarnUiDrop){0};
    }
    TarnUiDrop drop = tarn_ui_drop_target(viewport->ui, TARN_DRAG_ASSETS);
    drop.data = dragged;
    if (drop.dropped) {
        drop_all(viewport, dragged, size / sizeof(TarnAssetRef), pointer);
        tarn_tool_show(viewport->editor, &tarn_viewport_tool);
    } else if (drop.hovering && tarn_text_equal(tarn_assets_type_of(assets, dragged[0]), "model")) {
        keep_loaded(viewport, dragged[0]);
    }
    return drop;
}

static void draw_landing(TarnViewport *viewport, TarnVec2 pointer) {
    TarnDrawList *list = tarn_ui_draw_list(viewport->ui);
    TarnAssets *assets = tarn_editor_assets(viewport->editor);
    const TarnModel *model = tarn_asset_data(assets, viewport->dragged_handle, &tarn_model_type);
    TarnAabb bounds = model ? model->bounds : TARN_AABB_EMPTY;
    TarnVec3 position = tarn_drop_position(viewport, pointer, bounds);
    if (tarn_aabb_is_empty(bounds)) {
        float radius = 22 * tarn_eye_unit(&viewport->eye, position);
        tarn_eye_draw_ellipse(&viewport->eye, list, position, tarn_vec3(radius, 0, 0), tarn_vec3(0, 0, radius), 2,
                              TARN_VIEWPORT_HOT);
    } else {
        TarnMat4 matrix = tarn_mat4_compose(position, TARN_QUAT_IDENTITY, tarn_vec3(1, 1, 1));
        tarn_eye_draw_box(&viewport->eye, list, bounds, &matrix, 1.6f, TARN_VIEWPORT_HOT);
    }
    TarnVec2 point;
    if (tarn_eye_project(&viewport->eye, position, &point)) {
        tarn_viewport_dot(viewport, point, 3, TARN_VIEWPORT_HOT);
    }
    if (tarn_asset_state(assets, viewport->dragged_handle) == TARN_ASSET_LOADING) {
        tarn_ui_wake_in(viewport->ui, 0.05);
    }
    tarn_viewport_readout(viewport,
                          tarn_ui_format(viewport->ui, "X  %s    Y  %s    Z  %s", tarn_short_number(position.x, 2).text,
                                         tarn_short_number(position.y, 2).text, tarn_short_number(position.z, 2).text));
}

void tarn_asset_drop_draw(TarnViewport *viewport, const TarnUiDrop *drop, TarnVec2 pointer) {
    if (!drop->hovering || drop->dropped) {
        return;
    }
    const TarnAssetRef *asset = drop->data;
    if (tarn_drop_kind(tarn_editor_assets(viewport->editor), *asset) < TARN_DROP_MATERIAL) {
        draw_landing(viewport, pointer);
        return;
    }
    TarnEntity entity = tarn_drop_receiver(viewport, pointer);
    if (!tarn_entity_is_null(entity)) {
        TarnMat4 matrix = tarn_placed_matrix(viewport->world, entity);
        tarn_eye_draw_box(&viewport->eye, tarn_ui_draw_list(viewport->ui),
                          tarn_entity_local_bounds(viewport->world, entity), &matrix, 1.6f, TARN_VIEWPORT_HOT);
        tarn_viewport_readout(viewport,
                              tarn_ui_format(viewport->ui, "Apply to %s", tarn_entity_name(viewport->world, entity)));
    }
}
