// The dungeon in 3D, built as a game would build it, but with no ceiling and with markers on the empty spots.
#include "tiles/dungeon_build.h"
#include "tiles/maps.h"
#include "tools/dungeon_editor/dungeon_editor.h"

#include <tarn/render.h>

static void add_marker(TarnWorld *world, TarnEntity spot, const TarnDungeonDesign *design,
                       const TarnPlanSpot *planned) {
    TarnVec3 cell = design->tiles.cell_size;
    bool is_door = planned->kind == TARN_SPOT_DOOR || planned->kind == TARN_SPOT_LOCKED_DOOR;
    float side = cell.x * (planned->kind < TARN_SPOT_SPAWN ? 0.8f : planned->on_wall ? 0.3f : 0.5f);
    TarnVec3 size = is_door ? tarn_vec3(cell.x, cell.y, cell.z * 0.2f) : tarn_vec3(side, side, side);
    TarnEntity marker = tarn_scene_spawn(world, "Marker", spot);
    tarn_write(world, marker, TarnTransform)->position.y = planned->on_wall ? 0 : size.y / 2;
    TarnPrimitive *primitive = tarn_add(world, marker, TarnPrimitive);
    primitive->shape = is_door ? TARN_SHAPE_BOX : TARN_SHAPE_SPHERE;
    primitive->size = size;
    primitive->color = tarn_dungeon_spot_color(design, planned->kind);
}

static void build(TarnToolContext *context, const TarnDungeonDesign *design) {
    DungeonState *state = context->state;
    TarnWorld *world = tarn_preview_world(state->preview);
    TarnDungeonDesign open = *design;
    open.tiles.has_ceiling = false;
    tarn_preview_clear(state->preview);
    TarnEntity dungeon = tarn_dungeon_build(world, tarn_tool_asset(context), &open, &state->plan, &state->fault);
    if (tarn_entity_is_null(dungeon)) {
        return;
    }
    state->fault.message[0] = 0;
    tarn_entity_set_parent(world, dungeon, tarn_preview_root(state->preview), TARN_NO_ENTITY, NULL);
    const TarnPlanSpot *planned = state->plan.spots.items;
    TARN_EACH_CHILD(child, world, dungeon) {
        if (tarn_has(world, child, TarnDungeonSpot)) {
            if (tarn_asset_ref_is_null(tarn_spot_prefab(design, planned->kind))) {
                add_marker(world, child, design, planned);
            }
            planned++;
        }
    }
}

void tarn_dungeon_draw_stage(TarnToolContext *context, const TarnDungeonDesign *design) {
    DungeonState *state = context->state;
    const TarnDungeonPlan *plan = &state->plan;
    // A missing tile or prefab may turn up.
    uint64_t retry = state->fault.message[0] ? tarn_assets_version(tarn_editor_assets(context->editor)) : 0;
    TarnId key = tarn_hash_pair(state->planned, tarn_number_key(retry));
    if (!tarn_id_equal(key, state->built)) {
        state->built = key;
        build(context, design);
    }
    TarnCell least = tarn_dungeon_cell(plan, (TarnGridPoint){plan->width / 8, plan->depth / 8});
    TarnAabb box = {.min = tarn_vec3_multiply(tarn_vec3((float)least.x, 0, (float)least.z), design->tiles.cell_size)};
    TarnVec3 cells = {(float)plan->width * 0.75f, 1, (float)plan->depth * 0.75f};
    box.max = tarn_vec3_add(box.min, tarn_vec3_multiply(cells, design->tiles.cell_size));
    TarnId framing = tarn_hash_bytes(&box, sizeof box);
    if (!tarn_id_equal(framing, state->framed)) {
        state->framed = framing;
        tarn_preview_frame_box(state->preview, box);
    }
    tarn_tiles_update(tarn_preview_world(state->preview));
    if (state->fault.message[0]) {
        tarn_ui_placeholder(context->ui, "fault", TARN_ICON_ERROR, state->fault.message);
    } else {
        tarn_preview_draw(state->preview, "stage", 0);
    }
}
