// The only part of the viewport that needs a graphics device.
#include "asset/assets.h"
#include "command/set_aside.h"
#include "command/visibility.h"
#include "ecs/module.h"
#include "ecs/value.h"
#include "particles/effects.h"
#include "physics/inspect.h"
#include "render/crowd.h"
#include "tools/viewport/markers.h"

// Beyond this, the wireframes of the selection's colliders would only be clutter.
#define MOST_SELECTED_COLLIDERS 16u

// What the view that is being drawn adds to its world.
typedef struct Overlay {
    bool all_colliders;
    const TarnEntity *selection;
    uint32_t selection_count;
} Overlay;

static void *create_overlay(TarnWorld *world) {
    (void)world;
    return TARN_NEW(Overlay);
}

static void destroy_overlay(void *state) {
    tarn_free(state);
}

static const TarnModule overlay_module = {.name = "viewport", .create = create_overlay, .destroy = destroy_overlay};

// One that follows its primitive would only blur the selection's outline.
static bool shows_own_colliders(const TarnWorld *world, TarnEntity entity) {
    const TarnCollider *collider = tarn_get(world, entity, TarnCollider);
    if (collider) {
        return !collider->follow_primitive;
    }
    return tarn_has(world, entity, TarnRigidBody) || tarn_has(world, entity, TarnCharacterController);
}

static void draw_colliders(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    const Overlay *overlay = tarn_world_find_module(world, &overlay_module);
    if (overlay && overlay->all_colliders) {
        tarn_physics_draw_colliders(world);
    } else if (overlay && overlay->selection_count <= MOST_SELECTED_COLLIDERS) {
        for (uint32_t i = 0; i < overlay->selection_count; i++) {
            if (shows_own_colliders(world, overlay->selection[i])) {
                tarn_physics_draw_subtree(world, overlay->selection[i]);
            }
        }
    }
}

TARN_SYSTEM(viewport_colliders, .phase = TARN_PHASE_RENDER_PREPARE, .run = draw_colliders);

void tarn_picture_show(TarnViewport *viewport, TarnPicture *picture, TarnRect rect) {
    TarnDrawList *list = tarn_ui_draw_list(viewport->ui);
    picture->pixels = tarn_draw_to_pixels(list, rect);
    picture->pixels.width = tarn_clamp(picture->pixels.width, 1, TARN_TARGET_LIMIT);
    picture->pixels.height = tarn_clamp(picture->pixels.height, 1, TARN_TARGET_LIMIT);
    if (!picture->target && tarn_shell_is_drawing(viewport->shell)) {
        picture->target =
            tarn_target_create((uint32_t)picture->pixels.width, (uint32_t)picture->pixels.height, &picture->error);
    }
    if (picture->target && !picture->error.message[0]) {
        tarn_draw_image(list, rect, tarn_target_image(picture->target), TARN_UV_WHOLE, 0xffffffffu);
        return;
    }
    tarn_draw_rect(list, rect, 0, tarn_ui_theme(viewport->ui)->window);
    if (picture->error.message[0] && picture == &viewport->picture) {
        tarn_viewport_label(viewport, "error", tarn_rect_center(rect), (TarnVec2){0.5f, 0.5f}, picture->error.message);
    }
}

void tarn_pictures_show_preview(TarnViewport *viewport) {
    const float bar = 22;
    TarnUi *ui = viewport->ui;
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(viewport->editor, &count);
    if (!viewport->settings->camera_preview || count == 0 ||
        !tarn_has(viewport->world, selection[count - 1], TarnCamera)) {
        return;
    }
    viewport->previewed = selection[count - 1];
    TarnVec4 part = tarn_get(viewport->world, viewport->previewed, TarnCamera)->viewport;
    float aspect = tarn_clamp(tarn_game_aspect(viewport->editor) * part.z / tarn_max(part.w, 1e-3f), 0.25f, 4);
    float height =
        roundf(tarn_min(tarn_min(viewport->rect.width * 0.32f, 360) / aspect, viewport->rect.height * 0.35f));
    float width = roundf(height * aspect);
    if (height < 32) {
        return;
    }
    TarnRect rect = {viewport->rect.x + viewport->rect.width - width - 12,
                     viewport->rect.y + viewport->rect.height - height - 12, width, height};
    TarnRect frame = {rect.x - 2, rect.y - bar, width + 4, height + bar + 2};
    const char *name = tarn_entity_name(viewport->world, viewport->previewed);
    tarn_draw_shadow(tarn_ui_draw_list(ui), frame, 4, 8, 0x00000066u);
    tarn_draw_rect(tarn_ui_draw_list(ui), frame, 4, tarn_ui_theme(ui)->panel);
    tarn_ui_draw_text(ui, (TarnRect){rect.x + 5, frame.y, width - 10, bar}, name,
                      (TarnUiLabel){.role = TARN_UI_SMALL, .icon = TARN_ICON_CAMERA});
    tarn_picture_show(viewport, &viewport->preview, rect);
    tarn_ui_next_rect(ui, frame);
    tarn_ui_area(ui, "preview", "image", 0);
}

// All that a picture depends on. `view` is NULL for the game's.
static TarnId picture_key(const TarnViewport *viewport, const TarnPicture *picture, const TarnView *view) {
    TarnEditor *editor = viewport->editor;
    // Play also moves what no component records. In Edit, the editor's revision would count every opened dialog.
    uint64_t played =
        tarn_editor_mode(editor) == TARN_MODE_EDIT ? viewport->particle_frame : tarn_editor_revision(editor);
    const uint64_t numbers[] = {tarn_editor_world_serial(editor),
                                played,
                                tarn_world_structure_revision(viewport->world),
                                tarn_world_revision(viewport->world),
                                tarn_crowds_revision(viewport->world),
                                tarn_editor_selection_revision(editor),
                                tarn_assets_version(tarn_editor_assets(editor)),
                                (uint64_t)picture->pixels.width,
                                (uint64_t)picture->pixels.height,
                                viewport->settings->colliders};
    TarnHasher hasher = {0};
    tarn_hasher_add(&hasher, numbers, sizeof(numbers));
    if (view) {
        const float look[] = {(float)view->debug_view, view->grid, (float)view->grid_axis, view->display_scale,
                              view->preview_sun};
        tarn_hasher_add(&hasher, look, sizeof(look));
        tarn_hasher_add(&hasher, &view->pose, sizeof(view->pose));
        for (uint32_t i = 0; i < view->hidden_count; i++) {
            tarn_hasher_add(&hasher, &view->hidden[i], sizeof(TarnEntity));
        }
        tarn_struct_hash(&TARN_ID(TarnCamera)->type, &view->lens, &hasher);
    }
    return tarn_hasher_finish(&hasher);
}

static void render(TarnViewport *viewport, TarnPicture *picture, const TarnView *view, Overlay wanted) {
    TarnId key = picture_key(viewport, picture, view);
    if (!picture->target || tarn_rect_is_empty(picture->pixels) || tarn_id_equal(key, picture->shown)) {
        return;
    }
    Overlay *overlay = tarn_world_module(viewport->world, &overlay_module);
    *overlay = wanted;
    TarnError error = {0};
    bool drawn =
        tarn_target_resize(picture->target, (uint32_t)picture->pixels.width, (uint32_t)picture->pixels.height,
                           &error) &&
        (view ? tarn_render_view(viewport->world, view, picture->target, &error)
              : tarn_render_cameras(viewport->world, picture->target, tarn_shell_has_window(viewport->shell), &error));
    *overlay = (Overlay){0};
    if (drawn) {
        error.message[0] = 0;
    }
    if (!tarn_text_equal(error.message, picture->error.message)) {
        picture->error = error;
        tarn_shell_request_frame(viewport->shell);
    }
    // Drawing waits for assets, and so can move their version on.
    picture->shown = picture_key(viewport, picture, view);
    picture->count++;
}

void tarn_pictures_render(TarnViewport *viewport) {
    const TarnViewportSettings *settings = viewport->settings;
    uint32_t selected_count;
    const TarnEntity *selected = tarn_editor_selection(viewport->editor, &selected_count);
    viewport->particle_frame = tarn_particles_preview(viewport->world, selected, selected_count);
    if (viewport->particle_frame && tarn_shell_has_window(viewport->shell)) {
        tarn_shell_request_frame(viewport->shell);
    }
    if (tarn_viewport_shows_game(viewport)) {
        render(viewport, &viewport->picture, NULL, (Overlay){.all_colliders = settings->colliders});
        return;
    }
    bool interactive = tarn_shell_has_window(viewport->shell);
    if (!tarn_rect_is_empty(viewport->preview.pixels) && tarn_has(viewport->world, viewport->previewed, TarnCamera)) {
        TarnView preview = tarn_view_of_camera(viewport->world, viewport->previewed);
        preview.lens.viewport = (TarnVec4){0, 0, 1, 1};
        preview.interactive = interactive;
        render(viewport, &viewport->preview, &preview, (Overlay){0});
    }
    // Last, so that the renderer's figures are those of the main picture.
    TarnView view = viewport->view;
    view.interactive = interactive;
    view.preview_lighting = true;
    view.preview_sun = settings->stage_light && tarn_editor_edits_prefab(viewport->editor);
    view.debug_view = settings->debug_view;
    view.display_scale = tarn_shell_scale(viewport->shell);
    view.grid = settings->grid;
    // A view counts Y first.
    view.grid_axis = (const uint32_t[]){1, 0, 2}[tarn_viewport_grid_axis(viewport)];
    view.hidden = tarn_editor_hidden(viewport->editor, &view.hidden_count);
    view.outlined = tarn_editor_selection(viewport->editor, &view.outlined_count);
    render(viewport, &viewport->picture, &view, (Overlay){settings->colliders, view.outlined, view.outlined_count});
}

bool tarn_pictures_thumbnail(TarnViewport *viewport, TarnTarget *target) {
    TarnView view = viewport->view;
    view.interactive = true;
    view.preview_lighting = true;
    return tarn_render_view(viewport->world, &view, target, NULL);
}
