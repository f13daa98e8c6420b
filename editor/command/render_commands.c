// Pictures of the scene, and what they cost.
#include "command/command.h"
#include "core/path.h"
#include "core/text.h"
#include "ecs/module.h"
#include "render/device.h"
#include "render/geometry.h"
#include "render/overlay.h"
#include "render/view.h"

static const char *const quality_names[] = {"auto", "low", "medium", "high", "ultra", NULL};

// From the front, a little to the right and from above.
static TarnView three_quarter_view(void) {
    TarnView view = tarn_view_at(tarn_vec3(3, 2.5f, 5), tarn_quat_look(tarn_vec3(-3, -2.5f, -5), tarn_vec3(0, 1, 0)));
    view.lens.fov = tarn_radians(40);
    return view;
}

// An entity that draws nothing is shown with its surroundings.
static TarnAabb bounds_to_show(TarnWorld *world, TarnEntity root) {
    tarn_world_update_transforms(world);
    TarnAabb box = tarn_subtree_bounds(world, root);
    if (!tarn_aabb_is_empty(box)) {
        return box;
    }
    TarnMat4 matrix = tarn_entity_world_matrix(world, root);
    TarnVec3 center = tarn_mat4_column(&matrix, 3);
    return (TarnAabb){tarn_vec3_subtract(center, tarn_vec3(1, 1, 1)), tarn_vec3_add(center, tarn_vec3(1, 1, 1))};
}

static bool draw_screenshot(TarnCall *call, TarnTarget *target) {
    TarnWorld *world = call->world;
    TarnEntity camera = tarn_call_entity(call, "camera");
    TarnEntity framed = tarn_call_entity(call, "frame");
    bool has_frame = !tarn_entity_is_null(framed);
    if (!has_frame && tarn_entity_is_null(camera)) {
        camera = tarn_camera_active(world);
        bool plain = !tarn_call_json(call, "debug_view") && !tarn_call_json(call, "quality") &&
                     !tarn_call_json(call, "preview_lighting");
        if (tarn_entity_is_null(camera) && !(plain && tarn_overlays_shown(world))) {
            tarn_json_write_string(call->result, "notice", "The scene has no active camera, so all of it is framed");
        } else if (plain) {
            return tarn_render_cameras(world, target, false, call->error);
        }
    }
    bool inspecting = has_frame || tarn_entity_is_null(camera);
    TarnView view = tarn_entity_is_null(camera) ? three_quarter_view() : tarn_view_of_camera(world, camera);
    view.lens.viewport = (TarnVec4){0, 0, 1, 1};
    view.debug_view = (TarnDebugView)tarn_call_option(call, "debug_view", TARN_DEBUG_VIEW_NONE);
    view.quality = (TarnQuality)tarn_call_option(call, "quality", TARN_QUALITY_AUTO);
    view.preview_lighting = tarn_call_bool(call, "preview_lighting", inspecting);
    view.screen_labels = !has_frame;
    if (inspecting) {
        tarn_view_frame(&view, bounds_to_show(world, framed),
                        (TarnVec2){(float)tarn_target_width(target), (float)tarn_target_height(target)});
    }
    return tarn_render_view(world, &view, target, call->error);
}

static int64_t in_proportion(int64_t side, int64_t times, int64_t over) {
    return SDL_clamp(side * times / over, 1, TARN_TARGET_LIMIT);
}

static bool take_screenshot(TarnCall *call) {
    const char *name = tarn_call_string(call, "path", "");
    // Anything else may be a scene or a script, which a picture must not replace.
    if (!tarn_text_ends_with_folded(name, ".png")) {
        return tarn_call_reject(call, "path: \"%s\" must end in .png", name);
    }
    TarnEntity camera = tarn_call_entity(call, "camera");
    if (!tarn_entity_is_null(camera) && !tarn_has(call->world, camera, TarnCamera)) {
        return tarn_call_reject(call, "camera: \"%s\" has no Camera component", tarn_entity_name(call->world, camera));
    }
    int64_t width = tarn_call_integer(call, "width", in_proportion(tarn_call_integer(call, "height", 720), 16, 9));
    int64_t height = tarn_call_integer(call, "height", in_proportion(width, 9, 16));
    const char *path =
        tarn_path_normalize(&call->arena, tarn_path_join(&call->arena, tarn_editor_directory(call->editor), name));
    TarnTarget *target = tarn_target_create((uint32_t)width, (uint32_t)height, call->error);
    bool saved = target && draw_screenshot(call, target) && tarn_target_save_png(target, path, call->error);
    tarn_target_destroy(target);
    tarn_json_write_string(call->result, "path", path);
    tarn_json_write_integer(call->result, "width", width);
    tarn_json_write_integer(call->result, "height", height);
    return saved;
}

TARN_COMMAND(
    take_screenshot, .name = "render.screenshot", .title = "Screenshot",
    .help = "Draws the scene as a player sees it, or from any camera, into a PNG file.",
    .flags = TARN_COMMAND_READ_ONLY,
    .parameters = {
        TARN_REQUIRED("path", STRING, "The PNG file to write."),
        TARN_PARAMETER("width", INTEGER, "In pixels; 1280, or to fit the height.", .min = 1, .max = TARN_TARGET_LIMIT),
        TARN_PARAMETER("height", INTEGER, "In pixels; 720, or to fit the width.", .min = 1, .max = TARN_TARGET_LIMIT),
        TARN_PARAMETER("camera", ENTITY, "The camera to look through, in place of the active ones."),
        TARN_PARAMETER("frame", ENTITY,
                       "An entity to fit in view with its children; from the camera's direction if one is given."),
        TARN_PARAMETER("debug_view", STRING, "Shows one property in place of the lit picture.",
                       .options = tarn_debug_view_names),
        TARN_PARAMETER("quality", STRING, "In place of the Environment's.", .options = quality_names),
        TARN_PARAMETER("preview_lighting", BOOL,
                       "Adds a sun and a sky light if the scene has no light. On when framing."),
    });

static bool get_stats(TarnCall *call) {
    TarnRenderStats stats = tarn_render_stats(call->world);
    double seconds = stats.cpu_seconds;
    for (int phase = TARN_PHASE_LOAD; phase < TARN_PHASE_RENDER_PREPARE; phase++) {
        seconds += tarn_world_phase_seconds(call->world, (TarnPhase)phase);
    }
    tarn_json_write_integer(call->result, "entities", tarn_world_entity_count(call->world));
    tarn_json_write_integer(call->result, "draw_calls", stats.draw_calls);
    tarn_json_write_integer(call->result, "triangles", (int64_t)stats.triangles);
    tarn_json_write_integer(call->result, "instances", stats.instances);
    tarn_json_write_integer(call->result, "lights", stats.lights);
    tarn_json_write_integer(call->result, "uploaded_bytes", (int64_t)stats.uploaded_bytes);
    tarn_json_write_double(call->result, "frame_ms", seconds * 1000);
    tarn_json_write_double(call->result, "physics_ms",
                           tarn_world_phase_seconds(call->world, TARN_PHASE_PHYSICS) * 1000);
    tarn_json_write_string(call->result, "device", tarn_gpu_name());
    return true;
}

TARN_COMMAND(get_stats, .name = "stats.get", .title = "Statistics",
             .help = "Counts the entities, and tells what the last frame cost the CPU and what the last picture drew. "
                     "Until something is drawn, those counts are 0.",
             .flags = TARN_COMMAND_READ_ONLY);
