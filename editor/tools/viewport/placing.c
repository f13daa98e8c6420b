#include "tools/viewport/placing.h"
#include "command/set_aside.h"
#include "game_ui/tree.h"

#include "asset/art_types.h"
#include "command/history.h"
#include "command/names.h"
#include "core/path.h"
#include "ecs/value.h"
#include "scene/edit.h"
#include "tools/viewport/vectors.h"

#include <string.h>
#include <tarn/particles.h>
#include <tarn/tiles.h>

// A light on the floor would light nothing.
#define LIGHT_CLEARANCE 2.0f

TarnDropKind tarn_drop_kind(TarnAssets *assets, TarnAssetRef asset) {
    const char *type = tarn_assets_type_of(assets, asset);
    if (tarn_text_equal(type, "model") || tarn_text_equal(type, "prefab")) {
        return TARN_DROP_INSTANCE;
    }
    if (tarn_text_equal(type, "mesh")) {
        return TARN_DROP_MESH;
    }
    if (tarn_text_equal(type, "particles")) {
        return TARN_DROP_EFFECT;
    }
    if (tarn_text_equal(type, "tiles")) {
        return TARN_DROP_TILES;
    }
    if (tarn_text_equal(type, "material")) {
        return TARN_DROP_MATERIAL;
    }
    return tarn_text_equal(type, "texture") ? TARN_DROP_TEXTURE : TARN_DROP_NOTHING;
}

static TarnVec3 rest_at(const TarnViewport *viewport, TarnSpot spot, TarnAabb bounds) {
    if (viewport->settings->snap) {
        spot = tarn_spot_snapped(spot, viewport->settings->move_step);
    }
    // Nobody aims finer than a millimetre, and short numbers read better in the inspector and in files.
    TarnVec3 position = tarn_spot_rest(spot, bounds);
    return tarn_vec3(tarn_tidy(position.x, 1e3f), tarn_tidy(position.y, 10), tarn_tidy(position.z, 1e3f));
}

TarnVec3 tarn_drop_position(TarnViewport *viewport, TarnVec2 point, TarnAabb bounds) {
    return rest_at(viewport, tarn_viewport_spot(viewport, point, (TarnPickScope){0}), bounds);
}

TarnEntity tarn_drop_receiver(TarnViewport *viewport, TarnVec2 point) {
    TarnPick pick;
    return tarn_viewport_hit(viewport, point, (TarnPickScope){.skip_locked = true}, &pick) ? pick.entity
                                                                                           : TARN_NO_ENTITY;
}

void tarn_request_asset_reference(TarnRequest *request, const char *key, TarnAssetRef asset) {
    TarnIdText id = tarn_id_text(asset.id);
    char *text = tarn_text_format("%s%s%s", asset.path ? asset.path : id.text, asset.part ? "#" : "",
                                  asset.part ? asset.part : "");
    tarn_json_write_string(&request->parameters, key, asset.part || tarn_id_is_null(asset.id) ? text : id.text);
    tarn_free(text);
}

// Runs the request as a part of this call, and frees it. `id` receives the result's.
static bool run_inside(TarnCall *call, TarnRequest *request, TarnId *id) {
    tarn_json_end_object(&request->parameters);
    TarnJsonDocument result;
    TarnStatus status = tarn_editor_execute_text(call->editor, request->method,
                                                 tarn_buffer_text(&request->parameters.text), &result, call->error);
    tarn_buffer_free(&request->parameters.text);
    if (status != TARN_STATUS_OK) {
        return false;
    }
    tarn_id_parse(tarn_json_string(tarn_json_member(result.root, "id"), ""), id);
    tarn_json_free(&result);
    return true;
}

static void move_to(TarnWorld *world, TarnEntity entity, TarnVec3 position) {
    TarnTransform transform = *tarn_get(world, entity, TarnTransform);
    transform.position = position;
    tarn_component_set(world, entity, TARN_ID(TarnTransform), &transform);
}

// Relative to its origin.
static TarnAabb bounds_of_new(TarnWorld *world, TarnEntity entity) {
    move_to(world, entity, tarn_vec3(0, 0, 0));
    tarn_world_update_transforms(world);
    return tarn_subtree_bounds(world, entity);
}

// What is added to a prefab belongs below its root, which would otherwise become one of several.
static bool join_prefab(TarnCall *call, TarnEntity entity) {
    TarnEntity root = tarn_entity_first_child(call->world, TARN_NO_ENTITY);
    if (!tarn_editor_edits_prefab(call->editor) || tarn_entity_child_count(call->world, TARN_NO_ENTITY) != 2 ||
        !tarn_entity_equal(tarn_entity_next_sibling(call->world, root), entity)) {
        return true;
    }
    tarn_world_update_transforms(call->world);
    TarnRequest request = tarn_request_begin(call->editor, "entity.reparent");
    tarn_request_entities(&request, "entities", &entity, 1);
    tarn_request_entity(&request, "parent", root);
    return run_inside(call, &request, &(TarnId){0});
}

static bool finish_new(TarnCall *call, TarnEntity entity) {
    if (!join_prefab(call, entity)) {
        return false;
    }
    const char *name = tarn_entity_name(call->world, entity);
    tarn_transaction_rename(call->editor, tarn_arena_format(&call->arena, "%s %s", call->command->title, name));
    tarn_json_write_id(call->result, "id", tarn_entity_id(call->world, entity));
    TarnRequest request = tarn_request_begin(call->editor, "selection.set");
    tarn_request_entities(&request, "entities", &entity, 1);
    TarnId none;
    return run_inside(call, &request, &none);
}

// `preset` may be NULL, and `mesh` null.
static TarnEntity create_named(TarnCall *call, const TarnPreset *preset, TarnAssetRef mesh, TarnEntity parent) {
    const char *name = preset ? preset->title : "Empty";
    if (!tarn_asset_ref_is_null(mesh)) {
        const char *slash = mesh.part ? strchr(mesh.part, '/') : NULL;
        name = slash && slash[1] ? slash + 1 : tarn_path_stem(&call->arena, mesh.path);
    }
    TarnRequest request = tarn_request_begin(call->editor, "entity.create");
    tarn_json_write_string(&request.parameters, "name", name);
    tarn_json_write_string(&request.parameters, "preset", preset ? preset->name : NULL);
    tarn_json_write_id(&request.parameters, "parent", tarn_entity_id(call->world, parent));
    TarnId id = {0};
    if (!run_inside(call, &request, &id)) {
        return TARN_NO_ENTITY;
    }
    TarnEntity entity = tarn_entity_by_id(call->world, id);
    tarn_number_names(call->world, &entity, 1);
    if (!tarn_asset_ref_is_null(mesh)) {
        tarn_add(call->world, entity, TarnMeshRenderer)->mesh = mesh;
    }
    return entity;
}

static void place_in_view(TarnViewport *viewport, TarnSpot spot, TarnEntity entity) {
    TarnWorld *world = viewport->world;
    const TarnEditorCamera *camera = &viewport->settings->camera;
    TarnTransform transform = *tarn_get(world, entity, TarnTransform);
    bool aims_down = tarn_has(world, entity, TarnSpotLight) || tarn_has(world, entity, TarnRectLight);
    if (tarn_has(world, entity, TarnCamera)) {
        transform.position = tarn_editor_camera_position(camera);
        transform.rotation = tarn_editor_camera_rotation(camera);
    } else if (aims_down || tarn_has(world, entity, TarnPointLight) || tarn_has(world, entity, TarnDirectionalLight) ||
               tarn_has(world, entity, TarnSkyLight)) {
        float reach = tarn_min(LIGHT_CLEARANCE, camera->distance / 4);
        transform.position = rest_at(viewport, spot, (TarnAabb){{-reach, -reach, -reach}, {reach, reach, reach}});
        transform.rotation =
            aims_down ? tarn_quat_from_axis_angle(tarn_unit_axis(0), -TARN_PI / 2) : transform.rotation;
    } else {
        transform.position = rest_at(viewport, spot, bounds_of_new(world, entity));
    }
    tarn_component_set(world, entity, TARN_ID(TarnTransform), &transform);
}

static bool is_ui(const TarnPreset *preset) {
    return preset && tarn_text_equal(preset->category, "UI");
}

// An element shows only on a canvas. It goes into the container that is selected, or else on the first canvas.
static TarnEntity home_for_element(TarnCall *call, TarnEntity parent) {
    TarnWorld *world = call->world;
    if (!tarn_entity_is_null(tarn_gui_canvas_of(world, parent))) {
        return parent;
    }
    if (tarn_entity_is_null(parent)) {
        uint32_t count;
        const TarnEntity *selection = tarn_editor_selection(call->editor, &count);
        TarnEntity selected = count > 0 ? selection[count - 1] : TARN_NO_ENTITY;
        if (!tarn_entity_is_null(tarn_gui_canvas_of(world, selected))) {
            bool holds = tarn_has(world, selected, TarnGuiLayout) || tarn_has(world, selected, TarnGuiPanel) ||
                         tarn_has(world, selected, TarnGuiCanvas);
            return holds ? selected : tarn_entity_parent(world, selected);
        }
        TARN_EACH_IN_SCENE(entity, world) {
            if (tarn_has(world, entity, TarnGuiCanvas) && tarn_entity_is_active(world, entity)) {
                return entity;
            }
        }
    }
    return create_named(call, tarn_preset_lookup("ui_canvas", NULL), (TarnAssetRef){0}, parent);
}

static bool create(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    const char *name = tarn_call_string(call, "preset", "empty");
    const TarnPreset *preset = tarn_text_equal(name, "empty") ? NULL : tarn_preset_lookup(name, call->error);
    TarnAssetRef mesh = tarn_call_asset(call, "asset");
    TarnEntity parent = tarn_call_entity(call, "parent");
    if (!preset && !tarn_text_equal(name, "empty")) {
        return tarn_call_reject(call, NULL);
    }
    if (tarn_text_equal(name, "mesh") == tarn_asset_ref_is_null(mesh)) {
        return tarn_call_reject(call, "The preset \"mesh\" needs an \"asset\", and no other takes one");
    }
    if (!tarn_asset_ref_is_null(mesh) &&
        !tarn_assets_check(tarn_editor_assets(call->editor), mesh, "mesh", call->error)) {
        return tarn_call_reject(call, NULL);
    }
    TarnVec2 point = tarn_rect_center(viewport->rect);
    point = tarn_call_json(call, "point") ? tarn_viewport_from_pixels(viewport, tarn_call_vec2(call, "point", point))
                                          : point;
    TarnSpot spot = tarn_viewport_spot(viewport, point, (TarnPickScope){0});
    if (preset && is_ui(preset) && !strstr(preset->components, "GuiCanvas")) {
        parent = home_for_element(call, parent);
        if (tarn_entity_is_null(parent)) {
            return false;
        }
    }
    TarnEntity entity = create_named(call, preset, mesh, parent);
    if (tarn_entity_is_null(entity)) {
        return false;
    }
    if (tarn_entity_is_null(parent) && !is_ui(preset)) {
        place_in_view(viewport, spot, entity);
    }
    return finish_new(call, entity);
}

TARN_COMMAND(create, .name = "viewport.create", .title = "Create", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Makes an entity as the Create menu does, resting on what the middle of the viewport shows, and "
                     "selects it. A camera takes the editor camera's place. Result: id.",
             .parameters = {TARN_PARAMETER("preset", STRING, "As for entity.create; the default is empty."),
                            TARN_PARAMETER("parent", ENTITY, "Puts it at this parent's origin instead."),
                            TARN_PARAMETER("point", VEC2, "Another point than the middle, in the window's pixels."),
                            TARN_PARAMETER("asset", ASSET, "For the preset mesh: a model, or one of its meshes.")});

static bool drop_geometry(TarnCall *call, TarnViewport *viewport, TarnAssetRef asset, TarnVec2 point) {
    TarnSpot spot = tarn_viewport_spot(viewport, point, (TarnPickScope){0});
    TarnEntity entity = TARN_NO_ENTITY;
    if (asset.part) {
        entity = create_named(call, NULL, asset, TARN_NO_ENTITY);
    } else {
        TarnRequest request = tarn_request_begin(call->editor, "prefab.instantiate");
        tarn_request_asset_reference(&request, "asset", asset);
        TarnId id = {0};
        entity = run_inside(call, &request, &id) ? tarn_entity_by_id(call->world, id) : entity;
    }
    if (tarn_entity_is_null(entity)) {
        return false;
    }
    move_to(call->world, entity, rest_at(viewport, spot, bounds_of_new(call->world, entity)));
    return finish_new(call, entity);
}

static bool drop_effect(TarnCall *call, TarnViewport *viewport, TarnAssetRef asset, TarnVec2 point) {
    TarnEntity entity = tarn_scene_spawn(call->world, tarn_path_stem(&call->arena, asset.path), TARN_NO_ENTITY);
    tarn_add(call->world, entity, TarnParticleEmitter)->effect = asset;
    move_to(call->world, entity, tarn_drop_position(viewport, point, (TarnAabb){0}));
    return finish_new(call, entity);
}

// At the origin, where its cells line up with the viewport's grid.
static bool drop_tiles(TarnCall *call, TarnAssetRef asset) {
    TarnEntity entity = tarn_scene_spawn(call->world, tarn_path_stem(&call->arena, asset.path), TARN_NO_ENTITY);
    tarn_add(call->world, entity, TarnTileMap)->map = asset;
    return finish_new(call, entity);
}

// A mesh takes only materials, so a texture gets one beside it, which later drops use again.
static bool material_for(TarnCall *call, TarnAssetRef texture, TarnAssetRef *material) {
    TarnArena *arena = &call->arena;
    if (texture.part) {
        return tarn_fail(call->error, "%s#%s is inside a model; drop its material instead", texture.path, texture.part);
    }
    const char *name = tarn_arena_format(arena, "%s.material.json", tarn_path_stem(arena, texture.path));
    const char *path = tarn_path_join(arena, tarn_path_directory(arena, texture.path), name);
    *material = (TarnAssetRef){.path = tarn_text_intern(path)};
    if (tarn_assets_resolve(tarn_editor_assets(call->editor), material)) {
        return true;
    }
    TarnRequest request = tarn_request_begin(call->editor, "asset.create_material");
    tarn_json_write_string(&request.parameters, "path", path);
    tarn_json_begin_object(&request.parameters, "fields");
    tarn_json_begin_object(&request.parameters, "base_color_map");
    tarn_request_asset_reference(&request, "texture", texture);
    tarn_json_end_object(&request.parameters);
    tarn_json_end_object(&request.parameters);
    return run_inside(call, &request, &material->id);
}

static void set_mesh_materials(TarnCall *call, TarnEntity entity, TarnAssetRef material) {
    const TarnMeshRenderer *old = tarn_get(call->world, entity, TarnMeshRenderer);
    TarnAssetRef whole = {old->mesh.id, old->mesh.path, NULL};
    const TarnModel *model = tarn_asset_require(tarn_editor_assets(call->editor), whole, &tarn_model_type, NULL);
    const TarnMesh *own = model && old->mesh.part ? tarn_model_mesh(model, old->mesh.part) : NULL;
    uint32_t slots = own ? own->material_count : 1;
    for (uint32_t i = 0; model && !own && i < model->mesh_count; i++) {
        slots = model->meshes[i].material_count > slots ? model->meshes[i].material_count : slots;
    }
    TarnMeshRenderer *renderer = tarn_write(call->world, entity, TarnMeshRenderer);
    renderer->materials.count = 0;
    for (uint32_t i = 0; i < slots; i++) {
        tarn_array_push(&renderer->materials, material);
    }
}

static bool drop_surface(TarnCall *call, TarnEntity entity, TarnAssetRef asset, bool is_texture) {
    TarnWorld *world = call->world;
    if (tarn_entity_is_null(entity)) {
        return tarn_fail(call->error, "Drop %s on something that is drawn", tarn_path_name(asset.path));
    }
    if (tarn_has(world, entity, TarnPrimitive)) {
        // A material would cover the texture.
        TarnPrimitive *primitive = tarn_write(world, entity, TarnPrimitive);
        primitive->texture = is_texture ? asset : primitive->texture;
        primitive->material = is_texture ? (TarnAssetRef){0} : asset;
    } else if (tarn_has(world, entity, TarnMeshRenderer)) {
        TarnAssetRef material = asset;
        if (is_texture && !material_for(call, asset, &material)) {
            return false;
        }
        set_mesh_materials(call, entity, material);
    } else if (is_texture && tarn_has(world, entity, TarnSprite)) {
        tarn_write(world, entity, TarnSprite)->texture = asset;
    } else {
        return tarn_fail(call->error, "\"%s\" cannot take a %s", tarn_entity_name(world, entity),
                         is_texture ? "texture" : "material");
    }
    tarn_transaction_rename(call->editor, is_texture ? "Set Texture" : "Set Material");
    tarn_json_write_id(call->result, "id", tarn_entity_id(world, entity));
    return true;
}

static bool drop_asset(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    TarnAssetRef asset = tarn_call_asset(call, "asset");
    TarnVec2 point = tarn_rect_center(viewport->rect);
    point = tarn_call_json(call, "point") ? tarn_viewport_from_pixels(viewport, tarn_call_vec2(call, "point", point))
                                          : point;
    TarnDropKind kind = tarn_drop_kind(tarn_editor_assets(call->editor), asset);
    if (kind == TARN_DROP_NOTHING) {
        return tarn_call_reject(call, "%s is not a model, prefab, material or texture", asset.path);
    }
    if (kind == TARN_DROP_TILES) {
        return drop_tiles(call, asset);
    }
    if (kind == TARN_DROP_EFFECT) {
        return drop_effect(call, viewport, asset, point);
    }
    if (kind == TARN_DROP_INSTANCE || kind == TARN_DROP_MESH) {
        return drop_geometry(call, viewport, asset, point);
    }
    TarnEntity receiver = tarn_call_entity(call, "entity");
    receiver = tarn_entity_is_null(receiver) ? tarn_drop_receiver(viewport, point) : receiver;
    return drop_surface(call, receiver, asset, kind == TARN_DROP_TEXTURE);
}

TARN_COMMAND(
    drop_asset, .name = "viewport.drop", .title = "Place", .flags = TARN_COMMAND_UNDOABLE,
    .help =
        "Drops an asset on the viewport. A model, prefab, mesh or effect rests where the point meets the scene, and is "
        "selected; a material or texture goes on the entity there. Result: id, of that entity.",
    .parameters = {TARN_REQUIRED("asset", ASSET, "What to drop."),
                   TARN_PARAMETER("point", VEC2, "In the window's pixels; by default the middle of the viewport."),
                   TARN_PARAMETER("entity", ENTITY,
                                  "For a material or texture: what it goes on, instead of what is at the point.")});
