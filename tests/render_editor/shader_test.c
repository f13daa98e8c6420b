// Custom shaders, from their text to the picture.
#include "import/importer.h"
#include "render/shader_asset.h"
#include "shots.h"

#include <string.h>

static TarnEditor *open_with_shader(const char *source, const char *members) {
    TarnEditor *editor = shots_open();
    shots_write(editor, "look.glsl", source);
    shots_write(editor, "look.material.json", test_format("{'version': 1, 'shader': 'assets/look.glsl'%s}", members));
    test_do(editor, "entity.create",
            "{'name': 'Wall', 'components': {'Primitive': {'size': [4, 4, 0.1], 'material': "
            "'assets/look.material.json'}}}");
    return editor;
}

#define TWO_HALVES                                                                                                     \
    "uniform vec3 color = vec3(1, 0, 0); // the same name as a member\n"                                               \
    "uniform float split;\n"                                                                                           \
    "uniform sampler2D paint;\n"                                                                                       \
    "const float PI = 3.0;\n"                                                                                          \
    "vec3 square(vec3 v) { return v * v * PI / 3.0; }\n"                                                               \
    "void surface(inout Surface s) {\n"                                                                                \
    "    s.unlit = true;\n"                                                                                            \
    "    s.color = s.position.x < split ? square(color) : texture(paint, s.uv).rgb;\n"                                 \
    "    s.alpha = s.position.y < 0.0 ? 1.0 : 0.2158605;\n"                                                            \
    "}\n"

TEST(a_shaders_parameters_have_defaults_and_are_set_by_the_material_in_every_pass) {
    TarnEditor *editor = open_with_shader(TWO_HALVES, "");
    TestPicture picture = shots_take(editor, "");
    assert_vec3_near(shots_at(picture, -0.2f, 1), 255, 0, 0, 0);
    assert_vec3_near(shots_at(picture, 0.2f, 1), 255, 255, 255, 0);
    const TarnJson *info = test_do(editor, "asset.info", "{'asset': 'assets/look.glsl'}");
    assert_string_equal(test_json_text(test_at(info, "parameters.2.type")), "\"sampler2D\"");

    shots_write_texel(editor, "blue.png", 0, 0, 255);
    const char *modes[] = {"opaque", "mask", "blend"};
    const int tops[] = {255, 0, 128};
    for (size_t i = 0; i < TARN_COUNT(modes); i++) {
        shots_write(editor, "look.material.json",
                    test_format("{'version': 1, 'shader': 'assets/look.glsl', 'alpha_mode': '%s', 'parameters': "
                                "[{'name': 'color', 'value': [0, 1, 0, 0]}, {'name': 'split', 'value': [1, 0, 0, 0]}, "
                                "{'name': 'paint', 'texture': 'assets/blue.png'}, {'name': 'splot'}]}",
                                modes[i]));
        picture = shots_take(editor, "");
        assert_vec3_near(shots_at(picture, 0.8f, -1), 0, 255, 0, 0);
        assert_vec3_near(shots_at(picture, 1.2f, 1), 0, 0, tops[i], 1);
    }
    assert_true(test_log_count(TARN_LOG_WARNING, "no parameter \"splot\"; did you mean \"split\"") > 0);
}

TEST(a_broken_shader_names_its_line_and_the_last_good_one_stays) {
    TarnEditor *editor = open_with_shader("void surface(inout Surface s) { s.emission = vec3(1, 0, 0); }", "");
    assert_vec3_near(shots_at(shots_take(editor, ""), 0, 0), 255, 0, 0, 0);
    shots_write(editor, "look.glsl",
                "uniform float\n speed = 1.0;\nvoid surface(inout Surface s) {\n    s.emission = vec3(speeed);\n}\n");
    assert_vec3_near(shots_at(shots_take(editor, ""), 0, 0), 255, 0, 0, 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "assets/look.glsl:4: 'speeed'"), 1);
    shots_write(editor, "look.glsl", "void surface(inout Surface s) { s.emission = vec3(0, 1, 0); }");
    assert_vec3_near(shots_at(shots_take(editor, ""), 0, 0), 0, 255, 0, 0);
}

TEST(an_exported_game_draws_a_custom_shader_without_its_source) {
    TarnEditor *editor = shots_open();
    shots_write(editor, "look.glsl",
                "void surface(inout Surface s) { s.unlit = true; s.color = vec3(0, s.time > 0.0, 1); }");
    shots_write(editor, "look.material.json", "{'version': 1, 'shader': 'assets/look.glsl'}");
    test_do(editor, "entity.create",
            "{'name': 'Wall', 'components': {'Primitive': {'material': 'assets/look.material.json'}}}");
    test_do(editor, "scene.save", "{'path': 'scenes/main.scene.json'}");
    test_do(editor, "project.build", "{'out': '%s'}", test_path("out"));
    assert_status(TEST_RUN(test_path("out/project"), "--headless", "--steps", "3", "--size", "32x32", "--screenshot",
                           test_path("game.png")),
                  0);
    assert_vec3_near(shots_at(test_picture_load(test_path("game.png")), 0, 0), 0, 255, 255, 0);
}

static bool cook(const char *source, size_t size, TarnBuffer *cooked, TarnError *error) {
    TarnImport import = {.name = "look.glsl", .bytes = source, .size = size};
    bool cooked_well = tarn_import_cook(tarn_importer_for("look.glsl"), &import, error);
    tarn_buffer_append(cooked, import.cooked.data, import.cooked.size);
    tarn_import_free(&import);
    return cooked_well;
}

TEST(faulty_shaders_are_refused_with_their_place) {
#define EMPTY "\nvoid surface(inout Surface s) {}"
    const char *cases[][2] = {
        {"", "look.glsl: it must define \"void surface(inout Surface s)\""},
        {"/* uniform int a;\n*/ uniform mat4 count;" EMPTY, "look.glsl:2: a uniform is a float"},
        {"uniform vec3 tint = vec3(1, 2);" EMPTY, "look.glsl:1: the default of \"tint\""},
        {"uniform float a : color;" EMPTY, "look.glsl:1: the hint of \"a\""},
        {"uniform float a : range(2, 1);" EMPTY, "look.glsl:1: the hint of \"a\""},
        {"uniform int a : range(0.1, 0.9);" EMPTY, "look.glsl:1: the range of \"a\""},
        {"uniform bool a = 2;" EMPTY, "look.glsl:1: the default of \"a\""},
        {"\r\n\r\nuniform float a" EMPTY, "look.glsl:3: expected ; after"},
        {"layout(binding = 40) uniform sampler2D a;" EMPTY, "look.glsl:1: a surface shader cannot use \"layout\""},
        {"\n#include \"frame.glsl\"" EMPTY, "look.glsl:2: "},
        {"uniform sampler2D a; uniform sampler2D b; uniform sampler2D c; uniform sampler2D d;\nuniform sampler2D "
         "e;" EMPTY,
         "look.glsl:2: a shader has at most"},
        {"uniform float a;\nuniform float a;" EMPTY, "look.glsl:2: 'a' : redefinition"},
        {"void surface(float s) {}", "look.glsl: "},
    };
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        TarnBuffer cooked = {0};
        TarnError error;
        if (cook(cases[i][0], strlen(cases[i][0]), &cooked, &error)) {
            fail_msg("this was accepted: %s", cases[i][0]);
        }
        tarn_buffer_free(&cooked);
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_shader_as_editors_save_it_cooks_and_damage_to_the_result_is_found) {
    const char source[] = "\xef\xbb\xbf#version 450\r\n// Gr\xc3\xbcn\r\nstruct Pair { float gain; };\r\nuniform float "
                          "gain = -2.5e-1f;\r\nvoid surface(inout Surface s) { s.metallic = Pair(gain).gain; }";
    TarnBuffer cooked = {0};
    TarnError error;
    TarnSurfaceShader shader = {0};
    assert_ok(cook(source, sizeof source - 1, &cooked, &error) &&
              tarn_surface_shader_read(cooked.data, cooked.size, &shader, &error));
    assert_near(shader.inputs[0].value.x, -0.25, 0);
    assert_false(tarn_surface_shader_read(cooked.data, cooked.size - 4, &shader, &error));
    cooked.data[cooked.size / 2] ^= 1;
    assert_false(tarn_surface_shader_read(cooked.data, cooked.size, &shader, &error));
    tarn_buffer_free(&cooked);
}

#define HINTED                                                                                                         \
    "uniform vec3 tint : color = vec3(1, 0, 0); // Of the paint.\r\n"                                                  \
    "uniform float gain : range(0, 2) = 1;\n"                                                                          \
    "uniform int parts : range(1, 4) = 1;\n"                                                                           \
    "uniform bool dark;\n"                                                                                             \
    "uniform sampler2D paint;\n"                                                                                       \
    "void surface(inout Surface s) {\n"                                                                                \
    "    s.unlit = true;\n"                                                                                            \
    "    s.color = dark ? vec3(0) : tint * gain / parts * texture(paint, s.uv).rgb;\n"                                 \
    "}\n"
#define LOOK "'asset': 'assets/look.material.json'"

static const char *parameters_of(TarnEditor *editor) {
    return test_json_text(test_at(test_do(editor, "asset.info", "{" LOOK "}"), "fields.parameters"));
}

TEST(parameters_are_set_and_read_by_name_in_their_own_types) {
    TarnEditor *editor = open_with_shader(HINTED, "");
    const char *defaults = shots_quoted("{'tint':[1,0,0,1],'gain':1,'parts':1,'dark':false,'paint':null}");
    assert_string_equal(parameters_of(editor), defaults);
    const TarnJson *info = test_do(editor, "asset.info", "{'asset': 'assets/look.glsl'}");
    assert_string_equal(test_json_text(test_at(info, "parameters.0.help")), "\"Of the paint.\"");
    assert_string_equal(test_json_text(test_at(info, "parameters.1.range")), "[0,2]");

    shots_write_texel(editor, "blue.png", 0, 0, 255);
    test_do(editor, "asset.set", "{" LOOK ", 'fields': {'parameters': {'tint': '#00ff80', 'gain': 2, 'parts': 2}}}");
    assert_vec3_near(shots_at(shots_take(editor, ""), 0, 0), 0, 255, 128, 1);
    test_do(editor, "asset.set", "{" LOOK ", 'fields': {'parameters': {'paint': 'assets/blue.png'}}}");
    assert_vec3_near(shots_at(shots_take(editor, ""), 0, 0), 0, 0, 128, 1);
    test_do(editor, "asset.set", "{" LOOK ", 'fields': {'parameters': {'dark': true}}}");
    assert_vec3_near(shots_at(shots_take(editor, ""), 0, 0), 0, 0, 0, 0);
    for (int step = 0; step < 3; step++) {
        test_do(editor, "edit.undo", "{}");
    }
    assert_string_equal(parameters_of(editor), defaults);

    const char *refused[][2] = {{"{'gain': 3}", "parameters.gain: must be at most 2"},
                                {"{'parts': 1.5}", "not a whole number"},
                                {"{'gane': 1}", "did you mean \"gain\""},
                                {"{'paint': 'assets/look.glsl'}", "texture"}};
    for (size_t i = 0; i < TARN_COUNT(refused); i++) {
        TarnError error;
        const char *text = shots_quoted(test_format("{" LOOK ", 'fields': {'parameters': %s}}", refused[i][0]));
        assert_true(tarn_editor_execute_text(editor, "asset.set", text, NULL, &error) != TARN_STATUS_OK);
        assert_contains(error.message, refused[i][1]);
    }
}

TEST(untouched_parameters_follow_the_shader_and_another_shader_keeps_those_of_the_same_name) {
    TarnEditor *editor = open_with_shader(HINTED, "");
    test_do(editor, "asset.set", "{" LOOK ", 'fields': {'parameters': {'gain': 2, 'parts': 3}}}");
    test_do(editor, "asset.set", "{" LOOK ", 'fields': {'parameters': {'parts': 1, 'dark': true}}}");
    shots_write(editor, "look.glsl", "uniform float gain : range(0, 1.5); uniform int parts = 7;" EMPTY);
    assert_string_equal(parameters_of(editor), shots_quoted("{'gain':1.5,'parts':7}"));
    shots_write(editor, "other.glsl", "uniform float gain; uniform vec2 drift;" EMPTY);
    test_do(editor, "asset.set",
            "{" LOOK ", 'fields': {'parameters': {'drift': [1, 2]}, 'shader': 'assets/other.glsl'}}");
    assert_string_equal(parameters_of(editor), shots_quoted("{'gain':2,'drift':[1,2]}"));
    assert_null(strstr(test_read(test_path("project/assets/look.material.json")), "dark"));
}
