#include "render/shader_asset.h"

#include "core/hash.h"

#include <string.h>

// The file is this header, the start of a TarnSurfaceShader, and each pass's code. The code is built against the
// renderer's own shaders, so the version rises when their bindings change.
typedef struct Header {
    char magic[4];
    uint32_t version;
    TarnId content; // of all that follows: a driver would crash on damaged code
} Header;

static const Header current = {{'T', 'S', 'H', 'D'}, TARN_SHADER_VERSION, {0, 0}};

#define STORED_SIZE offsetof(TarnSurfaceShader, code)

const char *const tarn_input_kind_names[TARN_INPUT_KIND_COUNT] = {"float",     "vec2", "vec3", "vec4",
                                                                  "sampler2D", "int",  "bool"};

void tarn_surface_shader_write(const TarnSurfaceShader *shader, TarnBuffer *cooked) {
    size_t start = cooked->size;
    Header header = current;
    tarn_buffer_append(cooked, &header, sizeof header);
    tarn_buffer_append(cooked, shader, STORED_SIZE);
    for (int pass = 0; pass < TARN_SHADER_PASS_COUNT; pass++) {
        tarn_buffer_append(cooked, shader->code[pass], shader->code_sizes[pass]);
    }
    header.content = tarn_hash_bytes(cooked->data + start + sizeof header, cooked->size - start - sizeof header);
    memcpy(cooked->data + start, &header, sizeof header);
}

static bool inputs_are_sound(const TarnSurfaceShader *shader) {
    bool sound = shader->input_count <= TARN_COUNT(shader->inputs);
    for (uint32_t i = 0; sound && i < shader->input_count; i++) {
        const TarnShaderInput *input = &shader->inputs[i];
        uint32_t places = input->kind == TARN_INPUT_TEXTURE ? TARN_SHADER_MAX_TEXTURES : TARN_SHADER_MAX_VALUES;
        sound = input->kind < TARN_INPUT_KIND_COUNT && input->place < places &&
                !input->name[TARN_SHADER_NAME_SIZE - 1] && !input->help[TARN_SHADER_HELP_SIZE - 1];
    }
    return sound;
}

bool tarn_surface_shader_read(const void *cooked, size_t size, TarnSurfaceShader *shader, TarnError *error) {
    const unsigned char *bytes = cooked;
    Header header;
    if (size < sizeof header + STORED_SIZE || memcmp(bytes, &current, offsetof(Header, content)) != 0) {
        return tarn_fail(error, "not a cooked shader of this version");
    }
    memcpy(&header, bytes, sizeof header);
    *shader = (TarnSurfaceShader){.content = header.content};
    memcpy(shader, bytes + sizeof header, STORED_SIZE);
    size_t offset = sizeof header + STORED_SIZE;
    for (int pass = 0; pass < TARN_SHADER_PASS_COUNT && offset <= size; pass++) {
        shader->code[pass] = bytes + offset;
        offset += shader->code_sizes[pass];
    }
    if (offset != size || !inputs_are_sound(shader) ||
        !tarn_id_equal(header.content, tarn_hash_bytes(bytes + sizeof header, size - sizeof header))) {
        return tarn_fail(error, "the cooked shader is damaged");
    }
    return true;
}

static void *load_shader(TarnAssetLoad *load, TarnError *error) {
    TarnSurfaceShader *shader = TARN_NEW(TarnSurfaceShader);
    if (!tarn_surface_shader_read(load->bytes.data, load->bytes.size, shader, error)) {
        tarn_free(shader);
        return NULL;
    }
    shader->bytes = load->bytes;
    load->bytes = (TarnBuffer){0};
    return shader;
}

static void free_shader(void *data) {
    TarnSurfaceShader *shader = data;
    tarn_buffer_free(&shader->bytes);
    tarn_free(shader);
}

const TarnAssetType tarn_shader_type = {.name = "shader", .load = load_shader, .free = free_shader};

TARN_AT_LOAD(register_shader_type) {
    tarn_asset_type_register(&tarn_shader_type);
}

const TarnShaderParameter *tarn_material_parameter(const TarnMaterial *material, const char *name) {
    for (uint32_t i = 0; i < material->parameters.count; i++) {
        if (tarn_text_equal(material->parameters.items[i].name.text, name)) {
            return &material->parameters.items[i];
        }
    }
    return NULL;
}

TarnVec4 tarn_shader_input_value(const TarnShaderInput *input, const TarnShaderParameter *given) {
    TarnVec4 value = given ? given->value : input->value;
    float min = input->min;
    float max = input->max;
    if (!(min < max)) {
        return value;
    }
    return (TarnVec4){tarn_clamp(value.x, min, max), tarn_clamp(value.y, min, max), tarn_clamp(value.z, min, max),
                      tarn_clamp(value.w, min, max)};
}
