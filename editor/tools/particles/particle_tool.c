// The particle editor: a preview over its timeline, and the emitters beside it.
#include "tools/particles/particle_tool.h"

#include <tarn/debug_draw.h>

#define SHAPE_COLOR ((TarnColor){0.3f, 0.6f, 1, 1})
// Lifts a flat shape off the floor.
#define SHAPE_LIFT 0.01f
// The sphere around a box leaves more room than particles need.
#define FRAMED_PART 0.8f
// Weather fills a space so large that its particles would be too small to see: it is seen from within.
#define PARTICLES_ACROSS 120.0f

// Before it is sought, an effect holds still at a telling moment.
static void frame_effect(TarnToolContext *context) {
    TarnParticleTool *tool = context->state;
    const TarnEffect *effect = tarn_tool_document(context);
    TarnAabb box = tarn_aabb_union(tarn_particles_bounds(tarn_preview_world(tool->preview)),
                                   (TarnAabb){{-0.2f, 0, -0.2f}, {0.2f, 0.5f, 0.2f}});
    box.min.y = ((TarnParticleToolSettings *)context->settings)->stage.floor ? 0 : box.min.y;
    float size = effect->emitters.count > 0 ? tarn_max(effect->emitters.items[0].size.y, 0.01f) : 1;
    float part = tarn_min(FRAMED_PART, size * PARTICLES_ACROSS / (box.max.y - box.min.y));
    tarn_preview_frame_box(tool->preview, (TarnAabb){tarn_vec3_scale(box.min, part), tarn_vec3_scale(box.max, part)});
}

static void follow_asset(TarnToolContext *context) {
    TarnParticleTool *tool = context->state;
    TarnAssetRef asset = tarn_tool_asset(context);
    if (tarn_id_equal(asset.id, tool->asset)) {
        return;
    }
    tarn_preview_clear(tool->preview);
    TarnWorld *world = tarn_preview_world(tool->preview);
    tool->entity = tarn_scenery_spawn_asset(world, asset, tarn_preview_root(tool->preview), NULL);
    tool->asset = asset.id;
    tool->time = 0;
    tool->run_key = (TarnId){0};
    tarn_world_update_transforms(world);
    if (tool->must_frame) {
        frame_effect(context);
    }
    tool->must_frame = false;
}

static void draw_shape(TarnWorld *world, const TarnEmitter *emitter) {
    TarnVec3 center = tarn_vec3_add(emitter->offset, tarn_vec3(0, SHAPE_LIFT, 0));
    TarnVec3 half = tarn_vec3_scale(emitter->box, 0.5f);
    if (emitter->shape == TARN_EMIT_BOX) {
        tarn_debug_aabb(world, (TarnAabb){tarn_vec3_subtract(center, half), tarn_vec3_add(center, half)}, SHAPE_COLOR,
                        TARN_DEBUG_ON_TOP);
    } else if (emitter->shape == TARN_EMIT_SPHERE || emitter->shape == TARN_EMIT_POINT) {
        tarn_debug_sphere(world, center, emitter->shape == TARN_EMIT_POINT ? 0.03f : emitter->radius, SHAPE_COLOR,
                          TARN_DEBUG_ON_TOP);
    } else {
        tarn_debug_circle(world, center, tarn_vec3(0, 1, 0), emitter->radius, SHAPE_COLOR, TARN_DEBUG_ON_TOP);
    }
    if (emitter->shape == TARN_EMIT_HEMISPHERE) {
        tarn_debug_line(world, center, tarn_vec3_add(center, tarn_vec3(0, emitter->radius, 0)), SHAPE_COLOR,
                        TARN_DEBUG_ON_TOP);
    }
}

static void draw_particles(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    TarnParticleTool *tool = context->state;
    TarnParticleToolSettings *settings = context->settings;
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    tool->preview = tool->preview ? tool->preview : tarn_preview_create(context, &settings->stage);
    tarn_preview_buttons(tool->preview);
    settings->shows_shape ^=
        tarn_ui_icon_toggle(ui, "shape", TARN_ICON_CONE, "Show the emitter's shape", settings->shows_shape);
    tarn_tool_end_header(context);
    TarnEffect *effect = tarn_tool_document(context);
    follow_asset(context);
    tarn_particle_tool_follow(context, effect, tarn_shell_delta(context->shell));

    tarn_tool_begin_body(context);
    tarn_preview_draw(tool->preview, "stage", 0);
    if (settings->shows_shape && settings->emitter < effect->emitters.count) {
        draw_shape(tarn_preview_world(tool->preview), &effect->emitters.items[settings->emitter]);
    }
    tarn_particle_tool_draw_timeline(context, effect);
    tarn_tool_begin_details(context);
    tarn_particle_tool_draw_emitters(context);
    tarn_tool_end_body(context);

    // This frame's edits must be in this frame's picture.
    tarn_particle_tool_follow(context, tarn_tool_document(context), 0);
    if (!settings->paused && tarn_shell_has_window(context->shell)) {
        tarn_shell_request_frame(context->shell);
    }
}

static void open_particles(TarnToolContext *context) {
    TarnParticleTool *tool = context->state;
    TarnParticleToolSettings *settings = context->settings;
    settings->emitter = settings->hidden = 0;
    settings->paused = false;
    tool->must_frame = true;
    tool->is_renaming = false;
}

static void destroy_particles(TarnToolContext *context) {
    tarn_preview_destroy(((TarnParticleTool *)context->state)->preview);
}

// Hidden, or with no effect, it holds no particles.
static void update_particles(TarnToolContext *context) {
    TarnParticleTool *tool = context->state;
    if (!tarn_id_is_null(tool->asset) &&
        (!tarn_tool_is_visible(context->editor, context->tool) || tarn_asset_ref_is_null(tarn_tool_asset(context)))) {
        tarn_preview_clear(tool->preview);
        tarn_effects_refresh(tarn_preview_world(tool->preview));
        tool->asset = (TarnId){0};
    }
}

static void render_particles(TarnToolContext *context) {
    tarn_preview_render(((TarnParticleTool *)context->state)->preview);
}

static const TarnField settings_fields[] = {
    TARN_FIELD(TarnParticleToolSettings, asset, "The effect.", .asset_type = "particles"),
    TARN_FIELD(TarnParticleToolSettings, emitter, "Which one's fields are shown.", .max = TARN_MAX_EMITTERS - 1),
    TARN_FIELD(TarnParticleToolSettings, hidden, "A bit for each emitter that the preview leaves out."),
    TARN_FIELD(TarnParticleToolSettings, paused, "Holds the preview at its time."),
    TARN_FIELD(TarnParticleToolSettings, time, "Seconds from the start, while it is paused.", .max = 3600),
    TARN_FIELD(TarnParticleToolSettings, speed, "How fast the preview plays.", .min = 0.05, .max = 4),
    TARN_FIELD(TarnParticleToolSettings, shows_shape, "Draws where the emitter's particles are born."),
    TARN_STRUCT_FIELD(TarnParticleToolSettings, stage, &tarn_preview_settings_type, "The preview."),
    {0},
};

static const TarnParticleToolSettings default_settings = {
    .speed = 1,
    .stage = {.camera = {.target = {0, 1, 0}, .yaw = 0.6f, .pitch = -0.2f, .distance = 5, .fov = 0.7f},
              .sky = TARN_SCENERY_DUSK,
              .floor = true}};

static const TarnStruct settings_type = {.name = "ParticleEditor",
                                         .size = sizeof(TarnParticleToolSettings),
                                         .defaults = &default_settings,
                                         .fields = settings_fields};

TARN_TOOL(tarn_particle_tool, .name = "particles", .title = "Particles", .icon = TARN_ICON_PARTICLES,
          .edits = {"particles"}, .place = TARN_PLACE_CENTER, .order = 21, .starts_closed = true, .no_padding = true,
          .no_scroll = true, .settings = &settings_type, .state_size = sizeof(TarnParticleTool),
          .destroy = destroy_particles, .opened = open_particles, .draw = draw_particles, .update = update_particles,
          .render = render_particles);
