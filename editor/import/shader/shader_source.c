#include "import/shader/shader_source.h"

#include "core/hash.h"
#include "core/text.h"

#include <string.h>

typedef struct Token {
    const char *text;
    size_t length; // 0 at the end
    uint32_t line;
    bool is_name;
    bool in_directive;
} Token;

typedef struct Reader {
    const char *name;
    const char *at;
    uint32_t line;
    bool in_directive;
    TarnError *error;
} Reader;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_name_part(char c) {
    return c == '_' || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static void skip_blanks(Reader *reader) {
    for (bool in_comment = false; *reader->at;) {
        const char *at = reader->at;
        if (*at == '\n') {
            reader->line++;
            reader->in_directive &= in_comment;
        } else if (in_comment ? at[0] == '*' && at[1] == '/' : at[0] == '/' && at[1] == '*') {
            in_comment = !in_comment;
            reader->at++;
        } else if (!in_comment && at[0] == '/' && at[1] == '/') {
            reader->at += strcspn(at, "\n") - 1;
        } else if (at[0] == '\\' && at[1] == '\n') {
            reader->line++;
            reader->at++;
        } else if (!in_comment && *at != ' ' && *at != '\t' && *at != '\r') {
            return;
        }
        reader->at++;
    }
}

static Token next_token(Reader *reader) {
    skip_blanks(reader);
    const char *text = reader->at;
    reader->in_directive |= *text == '#';
    size_t length = *text ? 1 : 0;
    while (is_name_part(*text) && is_name_part(text[length])) {
        length++;
    }
    reader->at += length;
    return (Token){text, length, reader->line, is_name_part(*text) && !is_digit(*text), reader->in_directive};
}

static bool is(Token token, const char *text) {
    return token.length == strlen(text) && memcmp(token.text, text, token.length) == 0;
}

static bool accept(Reader *reader, const char *text) {
    Reader ahead = *reader;
    if (!is(next_token(&ahead), text)) {
        return false;
    }
    *reader = ahead;
    return true;
}

static bool read_number(Reader *reader, float *value) {
    skip_blanks(reader);
    size_t used = tarn_parse_float(reader->at, strspn(reader->at, "0123456789+-.eE"), value);
    reader->at += used + (used > 0 && reader->at[used] == 'f');
    return used > 0;
}

static uint32_t part_count(const TarnShaderInput *input) {
    return input->kind <= TARN_INPUT_VEC4 ? input->kind + 1 : 1;
}

static bool read_default(Reader *reader, TarnShaderInput *input) {
    if (input->kind == TARN_INPUT_BOOL) {
        input->value.x = accept(reader, "true") ? 1 : 0;
        return input->value.x != 0 || accept(reader, "false");
    }
    float values[4] = {0};
    uint32_t wanted = part_count(input);
    uint32_t count = 0;
    bool listed = wanted > 1;
    if (listed && !(accept(reader, tarn_input_kind_names[input->kind]) && accept(reader, "("))) {
        return false;
    }
    do {
        if (!read_number(reader, &values[count++])) {
            return false;
        }
    } while (count < wanted && accept(reader, ","));
    for (uint32_t i = 1; count == 1 && i < wanted; i++) {
        values[i] = values[0];
    }
    input->value = (TarnVec4){values[0], values[1], values[2], values[3]};
    return (count == 1 || count == wanted) && (!listed || accept(reader, ")"));
}

// After the colon.
static bool read_hint(Reader *reader, TarnShaderInput *input) {
    if (accept(reader, "color")) {
        input->is_color = true;
        return part_count(input) >= 3;
    }
    return input->kind != TARN_INPUT_TEXTURE && input->kind != TARN_INPUT_BOOL && accept(reader, "range") &&
           accept(reader, "(") && read_number(reader, &input->min) && accept(reader, ",") &&
           read_number(reader, &input->max) && accept(reader, ")") && input->min < input->max;
}

// A comment on the rest of the declaration's line.
static void read_help(const char *rest, TarnShaderInput *input) {
    rest += strspn(rest, " \t");
    if (strncmp(rest, "//", 2) == 0) {
        rest += strspn(rest, "/");
        rest += strspn(rest, " \t");
        size_t length = strcspn(rest, "\r\n");
        length = length < TARN_SHADER_HELP_SIZE ? length : TARN_SHADER_HELP_SIZE - 1;
        memcpy(input->help, rest, tarn_utf8_valid_prefix(rest, length));
    }
}

// After the name, up to the semicolon.
static bool read_hint_and_default(Reader *reader, TarnShaderInput *input, uint32_t line) {
    if (accept(reader, ":") && !read_hint(reader, input)) {
        return tarn_fail(
            reader->error,
            "%s:%u: the hint of \"%s\" must be color, for a vec3 or vec4, or range(least, most), for numbers",
            reader->name, line, input->name);
    }
    if (input->kind == TARN_INPUT_INT) {
        bool has_range = input->min < input->max;
        input->min = has_range ? tarn_max(ceilf(input->min), -TARN_SHADER_LARGEST_INT) : -TARN_SHADER_LARGEST_INT;
        input->max = has_range ? tarn_min(floorf(input->max), TARN_SHADER_LARGEST_INT) : TARN_SHADER_LARGEST_INT;
        if (!(input->min < input->max)) {
            return tarn_fail(reader->error, "%s:%u: the range of \"%s\" must hold two whole numbers", reader->name,
                             line, input->name);
        }
    }
    if (input->kind != TARN_INPUT_TEXTURE && accept(reader, "=") && !read_default(reader, input)) {
        return tarn_fail(reader->error,
                         "%s:%u: the default of \"%s\" must be a plain value, as in 0.5, true or vec3(1, 0.5, 0)",
                         reader->name, line, input->name);
    }
    return true;
}

// After the word `uniform`.
static bool read_input(Reader *reader, TarnSurfaceShader *shader) {
    Token type = next_token(reader);
    Token name = next_token(reader);
    TarnShaderInput input = {0};
    while (input.kind < TARN_INPUT_KIND_COUNT && !is(type, tarn_input_kind_names[input.kind])) {
        input.kind++;
    }
    if (input.kind == TARN_INPUT_KIND_COUNT || !name.is_name) {
        return tarn_fail(reader->error,
                         "%s:%u: a uniform is a float, int, bool, vec2, vec3, vec4 or sampler2D, and then a name",
                         reader->name, type.line);
    }
    if (name.length >= TARN_SHADER_NAME_SIZE) {
        return tarn_fail(reader->error, "%s:%u: a uniform's name has at most %d characters", reader->name, name.line,
                         TARN_SHADER_NAME_SIZE - 1);
    }
    memcpy(input.name, name.text, name.length);
    bool is_texture = input.kind == TARN_INPUT_TEXTURE;
    for (uint32_t i = 0; i < shader->input_count; i++) {
        input.place += (shader->inputs[i].kind == TARN_INPUT_TEXTURE) == is_texture;
    }
    if (input.place >= (is_texture ? TARN_SHADER_MAX_TEXTURES : TARN_SHADER_MAX_VALUES)) {
        return tarn_fail(reader->error, "%s:%u: a shader has at most %d values and %d textures", reader->name,
                         name.line, TARN_SHADER_MAX_VALUES, TARN_SHADER_MAX_TEXTURES);
    }
    if (!read_hint_and_default(reader, &input, name.line)) {
        return false;
    }
    if (!accept(reader, ";")) {
        return tarn_fail(reader->error, "%s:%u: expected ; after the uniform \"%s\"", reader->name, name.line,
                         input.name);
    }
    read_help(reader->at, &input);
    shader->inputs[shader->input_count++] = input;
    return true;
}

static void write_input(TarnBuffer *glsl, const TarnShaderInput *input) {
    if (input->kind == TARN_INPUT_TEXTURE) {
        tarn_buffer_format(
            glsl, "layout(set = 2, binding = CUSTOM_SAMPLERS + %u) uniform sampler2D " TARN_SHADER_PREFIX "%s;",
            input->place, input->name);
    } else {
        const char *type = tarn_input_kind_names[input->kind];
        tarn_buffer_format(glsl, "%s " TARN_SHADER_PREFIX "%s = %s(material.parameters[%u].%.*s);", type, input->name,
                           type, input->place, (int)part_count(input), "xyzw");
    }
}

static TarnId key_of(Token token) {
    return tarn_hash_bytes(token.text, token.length);
}

// Outside all brackets, a name is being declared if it follows a type and comes before one of ( = ; : [ or {.
static bool list_declared(Reader reader, TarnMap *declared) {
    int depth = 0;
    Token before = {0};
    Token last = {0};
    for (Token token = next_token(&reader); token.length > 0; token = next_token(&reader)) {
        // The renderer's bindings are fixed, and a driver may crash on any others.
        bool is_binding = is(token, "layout") || is(token, "buffer") || (token.in_directive && is(token, "uniform"));
        if (is_binding || (depth == 0 && !token.in_directive && (is(token, "in") || is(token, "out")))) {
            return tarn_fail(reader.error,
                             "%s:%u: a surface shader cannot use \"%.*s\" here; declare its inputs as in \"uniform "
                             "float speed = 1.0;\"",
                             reader.name, token.line, (int)token.length, token.text);
        }
        if (token.in_directive && is(token, "include")) {
            return tarn_fail(reader.error, "%s:%u: a surface shader cannot include files", reader.name, token.line);
        }
        if (token.in_directive) {
            continue;
        }
        if (depth == 0 && before.is_name && last.is_name && strchr("(=;:[{", *token.text)) {
            tarn_map_put(declared, key_of(last), 0);
        }
        depth += (strchr("({", *token.text) != NULL) - (strchr(")}", *token.text) != NULL);
        before = last;
        last = token;
    }
    return tarn_map_find(declared, key_of((Token){.text = "surface", .length = strlen("surface")})) ||
           tarn_fail(reader.error, "%s: it must define \"void surface(inout Surface s)\"", reader.name);
}

static bool rewrite(Reader *reader, const TarnMap *declared, TarnSurfaceShader *shader, TarnBuffer *glsl) {
    const char *copied = reader->at;
    bool in_struct = false;
    Token last = {0};
    for (Token token = next_token(reader); token.length > 0; last = token, token = next_token(reader)) {
        tarn_buffer_append(glsl, copied, (size_t)(token.text - copied));
        copied = token.text;
        in_struct = is(token, "struct") || (in_struct && !is(token, "}"));
        bool is_member = is(last, ".") || (in_struct && last.is_name && !is(last, "struct"));
        shader->uses_time |= is_member && is(token, "time");
        if (is(token, "uniform")) {
            if (!read_input(reader, shader)) {
                return false;
            }
            write_input(glsl, &shader->inputs[shader->input_count - 1]);
            for (uint32_t line = token.line; line < reader->line; line++) {
                tarn_buffer_append_text(glsl, "\n");
            }
            copied = reader->at;
        } else if (is(token, "#") && accept(reader, "version")) {
            // The pass has named one already.
            tarn_buffer_append_text(glsl, "//");
        } else if (token.is_name && !is_member && tarn_map_find(declared, key_of(token))) {
            tarn_buffer_append_text(glsl, TARN_SHADER_PREFIX);
        }
    }
    tarn_buffer_append_text(glsl, copied);
    return true;
}

bool tarn_shader_translate(const char *name, const char *source, TarnSurfaceShader *shader, TarnBuffer *glsl,
                           TarnError *error) {
    Reader reader = {.name = name, .at = source, .line = 1, .error = error};
    TarnMap declared = {0};
    bool translated = list_declared(reader, &declared) && rewrite(&reader, &declared, shader, glsl);
    tarn_map_free(&declared);
    return translated;
}
