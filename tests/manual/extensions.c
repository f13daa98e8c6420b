// The additions to the engine that docs/extending.md and docs/rendering.md show.
#include "command/command.h"
#include "import/importer.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <string.h>
#include <tarn/render_pass.h>
#include <tarn/transform.h>

static bool flatten(TarnCall *call) {
    uint32_t count = 0;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    for (uint32_t i = 0; i < count; i++) {
        tarn_write(call->world, entities[i], TarnTransform)->position.y = (float)tarn_call_number(call, "height", 0);
    }
    return true;
}

TARN_COMMAND(flatten, .name = "transform.flatten", .title = "Flatten", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Puts entities at one height above their parents.",
             .parameters = {TARN_REQUIRED("entities", ENTITIES, "Which."),
                            TARN_PARAMETER("height", NUMBER, "In metres; 0 by default.", .min = -1e6, .max = 1e6)});

TEST(the_command_is_one_undo_step) {
    TarnEditor *editor = test_editor("3d_starter");
    const char *before = test_scene_text(editor);
    test_do(editor, "transform.flatten", "{'entities': ['/Ball', '/Gem'], 'height': 7}");
    const TarnJson *gem = test_do(editor, "entity.get", "{'entity': '/Gem'}");
    assert_near(test_at(gem, "components.Transform.position.1")->number, 7, 0);
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_scene_text(editor), before);
}

// Lines that start with # are the writer's notes, which players should not get.
static bool cook_dialogue(TarnImport *import, TarnError *error) {
    const char *text = import->bytes;
    if (memchr(text, '\0', import->size)) {
        return tarn_fail(error, "it is not UTF-8 text");
    }
    bool is_note = false;
    for (size_t i = 0; i < import->size; i++) {
        is_note = i == 0 || text[i - 1] == '\n' ? text[i] == '#' : is_note;
        tarn_buffer_append(&import->cooked, &text[i], is_note ? 0 : 1);
    }
    return true;
}

static const char *const endings[] = {".dialogue", NULL};
static const TarnImporter dialogue = {
    .name = "dialogue", .asset_type = "file", .extensions = endings, .version = 1, .cook = cook_dialogue};

TARN_AT_LOAD(register_dialogue) {
    tarn_importer_register(&dialogue);
}

TEST(the_importer_cooks_its_files) {
    const char *source = "# Too grim?\nHalt, #1!\n";
    TarnImport import = {.name = "guard.dialogue", .bytes = source, .size = strlen(source)};
    TarnError error;
    assert_ok(tarn_import_cook(tarn_importer_for(import.name), &import, &error));
    assert_string_equal(tarn_buffer_text(&import.cooked), "Halt, #1!\n");
    tarn_import_free(&import);

    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.import", "{'source': '%s'}", test_write("guard.dialogue", source));
    const TarnJson *info = test_do(editor, "asset.info", "{'asset': 'assets/guard.dialogue'}");
    assert_string_equal(test_at(info, "type")->string, "file");
}

static void draw_water(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    SDL_GPUColorTargetInfo target = {.texture = frame->render->color};
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(frame->render->commands, &target, 1, NULL);
    // Bind a pipeline and draw.
    SDL_EndGPURenderPass(pass);
}

TARN_SYSTEM(water, .phase = TARN_PHASE_RENDER_TRANSPARENT, .before = {"transparent"}, .run = draw_water);

static bool is_blue(int red, int green, int blue) {
    return blue > red && blue > green;
}

TEST(the_render_pass_leaves_the_picture_whole) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Eye', 'preset': 'camera'}");
    test_do(editor, "entity.create", "{'name': 'Sun', 'preset': 'directional_light'}");
    test_do(editor, "render.screenshot", "{'path': 'sky.png', 'width': 64, 'height': 36, 'quality': 'low'}");
    assert_true(test_picture_share(test_picture_load("project/sky.png"), is_blue) > 0.3);
}
