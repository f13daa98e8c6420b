// Compiles a surface function into each of the renderer's passes that draw materials.
#include "core/hash.h"
#include "import/importer.h"
#include "import/shader/shader_source.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SOURCE_SIZE ((size_t)1 << 20)
// What the compiler calls the asset's text, so that no path has to be quoted in GLSL.
#define SOURCE_LABEL "tarn_surface"

// The three passes come first, in the order of TarnShaderPass. shader.cmake embeds the same files.
// clang-format off
#define RENDERER_FILES(X)                                                                                              \
    X(surfaces, frag)                                                                                                  \
    X(cutout, frag)                                                                                                    \
    X(transparent, frag)                                                                                               \
    X(common, glsl)                                                                                                    \
    X(frame, glsl)                                                                                                     \
    X(surface, glsl)                                                                                                   \
    X(material, glsl)                                                                                                  \
    X(lighting, glsl)                                                                                                  \
    X(lights, glsl)                                                                                                    \
    X(reflectance, glsl)                                                                                               \
    X(shadow, glsl)                                                                                                    \
    X(rect_light, glsl)
// clang-format on
#define DECLARE_FILE(stem, extension) extern const char tarn_source_##stem##_##extension[];
#define LIST_FILE(stem, extension) {#stem "." #extension, tarn_source_##stem##_##extension},

RENDERER_FILES(DECLARE_FILE)

static const struct {
    const char *name;
    const char *text;
} renderer_files[] = {RENDERER_FILES(LIST_FILE)};

static shaderc_include_result *include_file(void *arena, const char *name, int type, const char *from, size_t depth) {
    (void)type;
    (void)from;
    (void)depth;
    const char *refusal = "not among the renderer's embedded files";
    shaderc_include_result *result = TARN_ARENA_NEW(arena, shaderc_include_result, 1);
    *result = (shaderc_include_result){.source_name = "", .content = refusal, .content_length = strlen(refusal)};
    for (size_t i = 0; i < TARN_COUNT(renderer_files); i++) {
        if (tarn_text_equal(renderer_files[i].name, name)) {
            *result = (shaderc_include_result){renderer_files[i].name, strlen(name), renderer_files[i].text,
                                               strlen(renderer_files[i].text), NULL};
        }
    }
    return result;
}

static void keep_include(void *arena, shaderc_include_result *result) {
    (void)arena;
    (void)result;
}

// Gives the first error in the asset's own terms: "assets/lava.glsl:7: 'speeed' : undeclared identifier".
static bool fail_to_compile(TarnImport *import, const char *log, TarnError *error) {
    const char *marker = strstr(log, "error: ");
    const char *start = marker ? marker : log;
    while (start > log && start[-1] != '\n') {
        start--;
    }
    const char *text = marker ? marker + strlen("error: ") : log;
    char *message = tarn_arena_copy(&import->arena, text, strcspn(text, "\n"));
    for (char *prefix = strstr(message, TARN_SHADER_PREFIX); prefix; prefix = strstr(prefix, TARN_SHADER_PREFIX)) {
        memmove(prefix, prefix + strlen(TARN_SHADER_PREFIX), strlen(prefix) - strlen(TARN_SHADER_PREFIX) + 1);
    }
    long line = tarn_text_starts_with(start, SOURCE_LABEL ":") ? strtol(start + strlen(SOURCE_LABEL ":"), NULL, 10) : 0;
    return line > 0 ? tarn_fail(error, "%s:%ld: %s", import->name, line, message)
                    : tarn_fail(error, "%s: %s", import->name, message);
}

static void define(shaderc_compile_options_t options, const char *name, const char *value) {
    shaderc_compile_options_add_macro_definition(options, name, strlen(name), value, strlen(value));
}

static bool compile_pass(TarnImport *import, shaderc_compiler_t compiler, const char *glsl, TarnShaderPass pass,
                         TarnSurfaceShader *shader, TarnError *error) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_performance);
    shaderc_compile_options_set_include_callbacks(options, include_file, keep_include, &import->arena);
    define(options, "DETAIL", "3");
    define(options, "CUSTOM", TARN_SHADER_PREFIX "surface");
    // After the material's maps, and in a pass that shades, after the lights' textures too.
    define(options, "CUSTOM_SAMPLERS", pass == TARN_SHADER_TRANSPARENT ? "12" : "8");
    const char *text =
        tarn_arena_format(&import->arena, "%s\n#line 1 \"" SOURCE_LABEL "\"\n%s", renderer_files[pass].text, glsl);
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, text, strlen(text), shaderc_fragment_shader, renderer_files[pass].name, "main", options);
    bool compiled = shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
    if (compiled) {
        shader->code_sizes[pass] = (unsigned int)shaderc_result_get_length(result);
        shader->code[pass] =
            tarn_arena_copy(&import->arena, shaderc_result_get_bytes(result), shader->code_sizes[pass]);
    } else {
        fail_to_compile(import, shaderc_result_get_error_message(result), error);
    }
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    return compiled;
}

static bool cook_shader(TarnImport *import, TarnError *error) {
    if (import->size > MAX_SOURCE_SIZE) {
        return tarn_fail(error, "a shader's text may be at most %zu bytes", MAX_SOURCE_SIZE);
    }
    TarnBuffer source = {0};
    tarn_buffer_append(&source, import->bytes, import->size);
    tarn_text_decode(&source);
    TarnBuffer glsl = {0};
    TarnSurfaceShader shader = {0};
    bool cooked = tarn_shader_translate(import->name, tarn_buffer_text(&source), &shader, &glsl, error);
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    for (int pass = 0; cooked && pass < TARN_SHADER_PASS_COUNT; pass++) {
        cooked = compile_pass(import, compiler, tarn_buffer_text(&glsl), (TarnShaderPass)pass, &shader, error);
    }
    if (cooked) {
        tarn_surface_shader_write(&shader, &import->cooked);
    }
    shaderc_compiler_release(compiler);
    tarn_buffer_free(&glsl);
    tarn_buffer_free(&source);
    return cooked;
}

static void write_default(TarnJsonWriter *writer, const TarnShaderInput *input) {
    TarnVec4 value = tarn_shader_input_value(input, NULL);
    if (input->kind == TARN_INPUT_BOOL) {
        tarn_json_write_bool(writer, "default", value.x != 0);
    } else if (input->kind == TARN_INPUT_FLOAT || input->kind == TARN_INPUT_INT) {
        tarn_json_write_float(writer, "default", value.x);
    } else if (input->kind != TARN_INPUT_TEXTURE) {
        tarn_json_write_floats(writer, "default", (const float[]){value.x, value.y, value.z, value.w}, input->kind + 1);
    }
}

static bool write_shader_info(const void *cooked, size_t size, TarnJsonWriter *writer, TarnError *error) {
    TarnSurfaceShader shader;
    if (!tarn_surface_shader_read(cooked, size, &shader, error)) {
        return false;
    }
    tarn_json_begin_array(writer, "parameters");
    for (uint32_t i = 0; i < shader.input_count; i++) {
        const TarnShaderInput *input = &shader.inputs[i];
        tarn_json_begin_object(writer, NULL);
        tarn_json_write_string(writer, "name", input->name);
        tarn_json_write_string(writer, "type", tarn_input_kind_names[input->kind]);
        write_default(writer, input);
        if (input->min < input->max) {
            tarn_json_write_floats(writer, "range", (const float[]){input->min, input->max}, 2);
        }
        if (input->is_color) {
            tarn_json_write_bool(writer, "color", true);
        }
        if (input->help[0]) {
            tarn_json_write_string(writer, "help", input->help);
        }
        tarn_json_end_object(writer);
    }
    tarn_json_end_array(writer);
    return true;
}

static TarnImporter shader_importer = {
    .name = "shader",
    .asset_type = "shader",
    .extensions = (const char *const[]){".glsl", NULL},
    .cook = cook_shader,
    .write_info = write_shader_info,
};

TARN_AT_LOAD(register_shader_importer) {
    // Cooked shaders hold the renderer's code, so any change to that must cook them again.
    TarnHasher hasher = {0};
    tarn_hasher_add(&hasher, &(uint32_t){TARN_SHADER_VERSION}, sizeof(uint32_t));
    for (size_t i = 0; i < TARN_COUNT(renderer_files); i++) {
        tarn_hasher_add_text(&hasher, renderer_files[i].text);
    }
    shader_importer.version = (uint32_t)tarn_hasher_finish(&hasher).low;
    tarn_importer_register(&shader_importer);
}
