// Making gradient assets.
#include "ecs/value.h"
#include "project/assets/document_commands.h"
#include "project/assets/gradient_presets.h"

const char *const tarn_gradient_preset_names[] = {
    "black_to_white", "fade_out", "fade_in_and_out", "fire", "ice", "sunset", "rainbow", NULL};

// clang-format off
static struct {
    uint32_t count;
    TarnGradientStop stops[6];
} presets[] = {
    {2, {{0, {0, 0, 0, 1}}, {1, {1, 1, 1, 1}}}},
    {2, {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}},
    {4, {{0, {1, 1, 1, 0}}, {0.15f, {1, 1, 1, 1}}, {0.6f, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}},
    {4, {{0, {1, 0.85f, 0.4f, 1}}, {0.25f, {1, 0.36f, 0.04f, 1}}, {0.6f, {0.7f, 0.06f, 0.01f, 0.8f}}, {1, {0.05f, 0.01f, 0, 0}}}},
    {3, {{0, {0.9f, 0.97f, 1, 1}}, {0.4f, {0.15f, 0.6f, 1, 1}}, {1, {0.02f, 0.08f, 0.6f, 0}}}},
    {4, {{0, {1, 0.7f, 0.15f, 1}}, {0.35f, {0.95f, 0.18f, 0.08f, 1}}, {0.7f, {0.25f, 0.03f, 0.25f, 1}}, {1, {0.01f, 0.015f, 0.1f, 1}}}},
    {6, {{0, {1, 0, 0, 1}}, {0.2f, {1, 0.8f, 0, 1}}, {0.4f, {0, 0.8f, 0, 1}}, {0.6f, {0, 0.7f, 1, 1}}, {0.8f, {0, 0, 1, 1}}, {1, {0.5f, 0, 0.8f, 1}}}},
};

// clang-format on

TarnGradient tarn_gradient_preset(uint32_t position) {
    return (TarnGradient){.stops = {.items = presets[position].stops, .count = presets[position].count}};
}

static bool create_gradient(TarnCall *call) {
    TarnGradient preset = tarn_gradient_preset((uint32_t)tarn_call_option(call, "preset", 0));
    TarnGradient *gradient = tarn_struct_new(&tarn_gradient_struct, &preset);
    bool created = tarn_call_create_document(call, tarn_gradient_type.document, gradient);
    tarn_struct_delete(&tarn_gradient_struct, gradient);
    return created;
}

TARN_COMMAND(create_gradient, .name = "asset.create_gradient", .title = "New Gradient",
             .help = "Makes a gradient asset, from which gradient fields can be filled. Gives \"id\" and \"path\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {
                 TARN_REQUIRED("path", STRING, "Such as assets/ember.gradient.json."),
                 TARN_PARAMETER("preset", STRING, "What to start from.", .options = tarn_gradient_preset_names),
                 TARN_PARAMETER("fields", OBJECT, "Its \"stops\", in place of the preset's.")});
