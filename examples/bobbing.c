// A whole game: one component, one system, and a scene made in code. Built with WITH_EDITOR, it opens in the editor.
#include <tarn/editor.h>
#include <tarn/tarn.h>

typedef struct Bob {
    float height;
} Bob;

static const TarnField bob_fields[] = {TARN_FIELD(Bob, height, "How far it rises and sinks, in metres."), {0}};
TARN_COMPONENT(Bob, "Bob", .type.fields = bob_fields);

static void bob(const TarnRows *rows, const TarnFrame *frame) {
    const Bob *bobs = tarn_column(rows, Bob);
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    for (uint32_t row = 0; row < rows->count; row++) {
        transforms[row].position.y = bobs[row].height * tarn_sin(2 * (float)frame->time);
    }
}

TARN_SYSTEM(bob, .phase = TARN_PHASE_FIXED, .each = bob, .terms = {TARN_READ(Bob), TARN_WRITE(TarnTransform)});

static bool setup(TarnWorld *world, TarnError *error) {
    tarn_set(world, tarn_scene_spawn_preset(world, "sphere", "Ball", TARN_NO_ENTITY, error), Bob, {.height = 1});
    tarn_scene_spawn_preset(world, "directional_light", NULL, TARN_NO_ENTITY, error);
    tarn_scene_spawn_preset(world, "sky_light", NULL, TARN_NO_ENTITY, error);
    TarnEntity camera = tarn_scene_spawn_preset(world, "camera", NULL, TARN_NO_ENTITY, error);
    return tarn_entity_add_by_name(world, camera, "Transform", "{\"position\": [0, 0, 4]}", error);
}

int main(int argc, char **argv) {
    TarnAppDescription app = {.argc = argc, .argv = argv, .title = "Bobbing", .setup = setup};
#ifdef WITH_EDITOR
    app.editor = tarn_editor;
#endif
    return tarn_app_run(&app);
}
