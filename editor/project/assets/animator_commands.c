// Making animator controllers.
#include "animation/controller.h"
#include "asset/art_types.h"
#include "ecs/value.h"
#include "project/assets/document_commands.h"

static void add_states(TarnCall *call, TarnAnimatorLayer *layer, TarnAssetRef asset, const TarnModel *model) {
    for (uint32_t i = 0; i < model->clip_count && i < TARN_MAX_STATES; i++) {
        const char *name = model->clips[i].name;
        TarnAnimatorState state;
        tarn_struct_init(&tarn_animator_state_struct, &state);
        tarn_string_set(&state.name, name);
        state.clip = asset;
        state.clip.part = tarn_text_intern(tarn_arena_format(&call->arena, "clip/%s", name));
        tarn_array_push(&layer->states, state);
        if (tarn_text_equal_folded(name, "idle")) {
            tarn_string_set(&layer->start, name);
        }
    }
}

static bool create_animator(TarnCall *call) {
    TarnAssetRef asset = tarn_call_asset(call, "model");
    const TarnModel *model = NULL;
    if (!tarn_asset_ref_is_null(asset)) {
        model = tarn_asset_require(tarn_editor_assets(call->editor), asset, &tarn_model_type, call->error);
        if (!model) {
            return false;
        }
    }
    const TarnAssetDocument *format = tarn_animator_type.document;
    TarnController *controller = tarn_struct_new(format->type, NULL);
    TarnAnimatorLayer layer = {.weight = 1};
    tarn_string_set(&layer.name, "Base");
    if (model) {
        add_states(call, &layer, asset, model);
    }
    tarn_array_push(&controller->layers, layer);
    bool created = tarn_call_create_document(call, format, controller);
    tarn_struct_delete(format->type, controller);
    return created;
}

TARN_COMMAND(create_animator, .name = "asset.create_animator", .title = "New Animator Controller",
             .help = "Makes an animator controller, for an Animator component. Gives \"id\" and \"path\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("path", STRING, "Such as assets/knight.animator.json."),
                            TARN_PARAMETER("model", ASSET, "Starts it with a state for each of this model's clips."),
                            TARN_PARAMETER("fields", OBJECT, "Any of parameters, layers, root_bone and root_turns.")});
