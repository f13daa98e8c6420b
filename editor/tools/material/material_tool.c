// The material editor: a preview with the texture slots under it, and the fields beside it.
#include "tools/material/material_tool.h"

#include "asset/art_types.h"
#include "asset/model.h"
#include "render/geometry.h"

static const char *const shape_names[] = {"sphere", "box", "plane", "model", NULL};

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const TarnToolSection sections[] = {
    {"surface", "Surface", NAMES("base_color", "metallic", "roughness", "emissive", "emissive_strength")},
    {"textures", "Textures",
     NAMES("base_color_map", "metallic_roughness_map", "normal_map", "normal_scale", "occlusion_map",
           "occlusion_strength", "emissive_map")},
    {"drawing", "Drawing", NAMES("alpha_mode", "alpha_cutoff", "double_sided", "unlit", "vertex_colors")},
    {"clearcoat", "Clearcoat",
     NAMES("clearcoat", "clearcoat_map", "clearcoat_roughness", "clearcoat_roughness_map", "clearcoat_normal_map",
           "clearcoat_normal_scale")},
};

static void spawn_shape(TarnWorld *world, TarnEntity entity, TarnMaterialShape shape, TarnAssetRef material) {
    TarnPrimitive *primitive = tarn_add(world, entity, TarnPrimitive);
    primitive->shape = shape == TARN_MATERIAL_ON_BOX     ? TARN_SHAPE_BOX
                       : shape == TARN_MATERIAL_ON_PLANE ? TARN_SHAPE_PLANE
                                                         : TARN_SHAPE_SPHERE;
    primitive->color = (TarnColor){1, 1, 1, 1};
    primitive->material = material;
}

static void follow_subject(TarnToolContext *context) {
    TarnMaterialTool *tool = context->state;
    const TarnMaterialToolSettings *settings = context->settings;
    TarnAssets *assets = tarn_editor_assets(context->editor);
    TarnAssetRef material = tarn_tool_asset(context);
    const TarnModel *model = settings->shape == TARN_MATERIAL_ON_MODEL && !tarn_asset_ref_is_null(settings->model)
                                 ? tarn_asset_require(assets, settings->model, &tarn_model_type, NULL)
                                 : NULL;
    TarnId shape_key = tarn_hash_pair(model ? settings->model.id : (TarnId){0}, tarn_number_key(settings->shape));
    TarnId key =
        tarn_hash_pair(tarn_hash_pair(shape_key, material.id), tarn_number_key(model ? model->material_count : 0));
    if (tarn_id_equal(key, tool->subject_key)) {
        return;
    }
    tarn_preview_clear(tool->preview);
    TarnWorld *world = tarn_preview_world(tool->preview);
    TarnEntity entity = tarn_scene_spawn(world, "Subject", tarn_preview_root(tool->preview));
    if (model) {
        TarnMeshRenderer *renderer = tarn_add(world, entity, TarnMeshRenderer);
        renderer->mesh = settings->model;
        // One more is for the triangles that have no material.
        for (uint32_t i = 0; i <= model->material_count; i++) {
            tarn_array_push(&renderer->materials, material);
        }
    } else {
        spawn_shape(world, entity, settings->shape, material);
    }
    TarnAabb box = tarn_entity_local_bounds(world, entity);
    tarn_add(world, entity, TarnTransform)->position.y = tarn_aabb_is_empty(box) ? 0 : 0.002f - box.min.y;
    // The first one keeps the camera that was saved.
    if (!tarn_id_is_null(tool->shape_key) && !tarn_id_equal(shape_key, tool->shape_key)) {
        tarn_preview_frame(tool->preview);
    }
    tool->shape_key = shape_key;
    tool->subject_key = key;
}

static void show_on_model(TarnToolContext *context, TarnAssetRef model) {
    TarnMaterialToolSettings *settings = context->settings;
    tarn_assets_resolve(tarn_editor_assets(context->editor), &model);
    settings->model = model;
    settings->shape = TARN_MATERIAL_ON_MODEL;
}

static void draw_shape_buttons(TarnToolContext *context) {
    static const TarnIcon icons[] = {TARN_ICON_SPHERE, TARN_ICON_BOX, TARN_ICON_PLANE, TARN_ICON_MODEL};
    static const char *const tooltips[] = {"On a sphere", "On a box", "On a plane", "On a model…"};
    TarnUi *ui = context->ui;
    TarnMaterialToolSettings *settings = context->settings;
    for (TarnMaterialShape shape = 0; shape <= TARN_MATERIAL_ON_MODEL; shape++) {
        if (!tarn_ui_icon_toggle(ui, shape_names[shape], icons[shape], tooltips[shape], settings->shape == shape)) {
            continue;
        }
        if (shape == TARN_MATERIAL_ON_MODEL) {
            tarn_ui_open_popup(ui, "models", TARN_UI_BELOW_LAST);
        } else {
            settings->shape = shape;
        }
    }
    if (tarn_ui_begin_popup(ui, "models")) {
        uint32_t count = 0;
        const TarnUiChoice *choices = tarn_asset_choices(tarn_ui_arena(ui), context->editor, &tarn_model_type.name, 1,
                                                         settings->model.id, &count);
        tarn_ui_next_width(ui, 300);
        int32_t chosen = tarn_ui_chooser(ui, choices, count, "Search models");
        if (chosen >= 0) {
            show_on_model(context, (TarnAssetRef){.path = choices[chosen].id});
        }
        tarn_ui_end_popup(ui);
    }
}

// The preview takes a texture as the colour, a model to show the material on, and a shader.
static void take_drop(TarnToolContext *context) {
    static const char *const types[] = {"texture", "model", "shader"};
    for (size_t i = 0; i < TARN_COUNT(types); i++) {
        TarnAssetRef asset = tarn_material_dragged(context, types[i]);
        if (tarn_asset_ref_is_null(asset)) {
            continue;
        }
        if (!tarn_ui_drop_target(context->ui, TARN_DRAG_ASSETS).dropped) {
            return;
        }
        if (tarn_text_equal(types[i], "texture")) {
            tarn_material_set_texture(context, "base_color_map", false, asset);
        } else if (tarn_text_equal(types[i], "model")) {
            show_on_model(context, asset);
        } else {
            ((TarnMaterial *)tarn_tool_document(context))->shader = asset;
            tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Set Shader");
        }
        return;
    }
}

static void draw_section(TarnToolContext *context, const TarnMaterialForm *form, const TarnToolSection *section) {
    TarnUi *ui = context->ui;
    if (!tarn_ui_section(ui, tarn_ui_format(ui, "section/%s", section->id), section->title, NULL,
                         (TarnUiSectionStyle){0})
             .open) {
        return;
    }
    TarnFieldEdit edit = tarn_fields_draw((TarnFieldsView){
        .editor = context->editor,
        .type = tarn_fields_subset(tarn_ui_arena(ui), &form->type, section->fields),
        .value = &form->value,
    });
    tarn_tool_send_field_edit(context, &edit, &form->value);
}

static void draw_shader(TarnToolContext *context, const TarnMaterialForm *form) {
    draw_section(context, form,
                 &(TarnToolSection){"shader", "Shader",
                                    form->input_count > 0 ? NAMES("shader", "parameters") : NAMES("shader")});
    TarnAssetRef shader = form->value.material.shader;
    TarnError error;
    if (!tarn_asset_ref_is_null(shader) &&
        !tarn_asset_require(tarn_editor_assets(context->editor), shader, &tarn_shader_type, &error)) {
        tarn_ui_styled_label(context->ui, "shader_error", error.message,
                             (TarnUiLabel){.wrap = true, .color = tarn_ui_theme(context->ui)->error});
    }
}

static void draw_material(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    TarnMaterialTool *tool = context->state;
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    if (!tool->preview) {
        tool->preview = tarn_preview_create(context, &((TarnMaterialToolSettings *)context->settings)->stage);
        tool->thumbnails =
            tarn_thumbnails_create(tarn_editor_asset_database(context->editor), tarn_editor_assets(context->editor));
    }
    draw_shape_buttons(context);
    tarn_ui_separator(ui);
    tarn_preview_buttons(tool->preview);
    tarn_tool_end_header(context);
    const TarnMaterialForm *form =
        tarn_material_form(tarn_ui_arena(ui), tarn_tool_document(context), tarn_editor_assets(context->editor));
    follow_subject(context);

    tarn_tool_begin_body(context);
    tarn_preview_draw(tool->preview, "stage", 0);
    take_drop(context);
    tarn_material_draw_slots(context, form);
    tarn_tool_begin_details(context);
    bool has_shader = !tarn_asset_ref_is_null(form->value.material.shader);
    if (has_shader) {
        draw_shader(context, form);
    }
    for (size_t i = 0; i < TARN_COUNT(sections); i++) {
        draw_section(context, form, &sections[i]);
    }
    if (!has_shader) {
        draw_shader(context, form);
    }
    tarn_tool_end_body(context);
}

static void destroy_material(TarnToolContext *context) {
    TarnMaterialTool *tool = context->state;
    if (tool->preview) {
        tarn_preview_destroy(tool->preview);
        tarn_thumbnails_destroy(tool->thumbnails);
    }
}

// Hidden, or with no material, it holds no asset.
static void update_material(TarnToolContext *context) {
    TarnMaterialTool *tool = context->state;
    if (!tarn_id_is_null(tool->subject_key) &&
        (!tarn_tool_is_visible(context->editor, context->tool) || tarn_asset_ref_is_null(tarn_tool_asset(context)))) {
        tarn_preview_clear(tool->preview);
        tool->subject_key = (TarnId){0};
    }
}

static void render_material(TarnToolContext *context) {
    tarn_preview_render(((TarnMaterialTool *)context->state)->preview);
}

static const TarnField settings_fields[] = {
    TARN_FIELD(TarnMaterialToolSettings, asset, "The material.", .asset_type = "material"),
    TARN_ENUM_FIELD(TarnMaterialToolSettings, shape, shape_names, "What it is shown on."),
    TARN_FIELD(TarnMaterialToolSettings, model, "For that shape.", .asset_type = "model"),
    TARN_STRUCT_FIELD(TarnMaterialToolSettings, stage, &tarn_preview_settings_type, "The preview."),
    {0},
};

static const TarnMaterialToolSettings default_settings = {
    .stage = {.camera = {.target = {0, 0.5f, 0}, .yaw = 0.6f, .pitch = -0.25f, .distance = 2.2f, .fov = 0.7f},
              .floor = true}};

static const TarnStruct settings_type = {.name = "MaterialEditor",
                                         .size = sizeof(TarnMaterialToolSettings),
                                         .defaults = &default_settings,
                                         .fields = settings_fields};

TARN_TOOL(tarn_material_tool, .name = "material", .title = "Material", .icon = TARN_ICON_MATERIAL,
          .edits = {"material"}, .place = TARN_PLACE_CENTER, .order = 20, .starts_closed = true, .no_padding = true,
          .no_scroll = true, .settings = &settings_type, .state_size = sizeof(TarnMaterialTool),
          .destroy = destroy_material, .draw = draw_material, .update = update_material, .render = render_material);
