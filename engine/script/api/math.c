// Vectors, rotations and colours.
#include "script/machine.h"

#define PURE .needs_no_world = true

static void construct(TarnScriptCall *call, TarnScriptKind kind) {
    TarnScriptValue value = {.kind = kind};
    for (uint32_t i = 0; i < tarn_kind_part_count(kind); i++) {
        value.parts[i] = (float)call->arguments[i].number;
    }
    tarn_script_return(call, value);
}

TARN_SCRIPT_FUNCTION(new_vec2, "tarn.vec2(x: number = 0, y: number = 0): Vec2", "A vector.", PURE) {
    construct(call, TARN_KIND_VEC2);
}

TARN_SCRIPT_FUNCTION(new_vec3, "tarn.vec3(x: number = 0, y: number = 0, z: number = 0): Vec3", "A vector.", PURE) {
    construct(call, TARN_KIND_VEC3);
}

TARN_SCRIPT_FUNCTION(new_vec4, "tarn.vec4(x: number = 0, y: number = 0, z: number = 0, w: number = 0): Vec4",
                     "A vector.", PURE) {
    construct(call, TARN_KIND_VEC4);
}

TARN_SCRIPT_FUNCTION(new_quat, "tarn.quat(x: number = 0, y: number = 0, z: number = 0, w: number = 1): Quat",
                     "A rotation from its parts; with none, no rotation.", PURE) {
    construct(call, TARN_KIND_QUAT);
}

TARN_SCRIPT_FUNCTION(new_color, "tarn.color(r: number, g: number, b: number, a: number = 1): Color",
                     "A linear colour. Wherever a colour is taken, sRGB as \"#rrggbb\" is too.", PURE) {
    construct(call, TARN_KIND_COLOR);
}

TARN_SCRIPT_FUNCTION(hex_color, "tarn.hex(color: Color): Color", "The colour of sRGB text such as \"#ff8000\".", PURE) {
    tarn_script_return(call, call->arguments[0]);
}

TARN_SCRIPT_FUNCTION(axis_angle, "tarn.axis_angle(axis: Vec3, angle: number): Quat",
                     "A rotation about an axis, in radians.", PURE) {
    TarnQuat rotation = tarn_quat_from_axis_angle(call->arguments[0].vec3, (float)call->arguments[1].number);
    tarn_script_return(call, TARN_QUAT_VALUE(rotation));
}

TARN_SCRIPT_FUNCTION(from_euler, "tarn.euler(pitch: number, yaw: number, roll: number = 0): Quat",
                     "A rotation about Z, then X, then Y, in radians.", PURE) {
    const TarnScriptValue *angles = call->arguments;
    TarnVec3 euler = {(float)angles[0].number, (float)angles[1].number, (float)angles[2].number};
    tarn_script_return(call, TARN_QUAT_VALUE(tarn_quat_from_euler(euler)));
}

TARN_SCRIPT_FUNCTION(look, "tarn.look(forward: Vec3, up?: Vec3): Quat",
                     "The rotation that points -Z along a direction.", PURE) {
    TarnVec3 up = call->arguments[1].kind ? call->arguments[1].vec3 : tarn_vec3(0, 1, 0);
    tarn_script_return(call, TARN_QUAT_VALUE(tarn_quat_look(call->arguments[0].vec3, up)));
}

static uint32_t part_count(const TarnScriptCall *call) {
    return tarn_kind_part_count(call->arguments[0].kind);
}

static float dot_of(const TarnScriptCall *call, const float *a, const float *b) {
    float sum = 0;
    for (uint32_t i = 0; i < part_count(call); i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static float length_of(const TarnScriptCall *call, const float *parts) {
    return sqrtf(dot_of(call, parts, parts));
}

static void return_scaled(TarnScriptCall *call, float factor) {
    TarnScriptValue value = call->arguments[0];
    for (uint32_t i = 0; i < part_count(call); i++) {
        value.parts[i] *= factor;
    }
    tarn_script_return(call, value);
}

static void length(TarnScriptCall *call) {
    tarn_script_return(call, TARN_NUMBER_VALUE(length_of(call, call->arguments[0].parts)));
}

static void normalized(TarnScriptCall *call) {
    float size = length_of(call, call->arguments[0].parts);
    return_scaled(call, size > 0 ? 1 / size : 0);
}

static void limited(TarnScriptCall *call) {
    float size = length_of(call, call->arguments[0].parts);
    float limit = tarn_max((float)call->arguments[1].number, 0);
    return_scaled(call, size > limit ? limit / size : 1);
}

static void dot(TarnScriptCall *call) {
    tarn_script_return(call, TARN_NUMBER_VALUE(dot_of(call, call->arguments[0].parts, call->arguments[1].parts)));
}

static void distance(TarnScriptCall *call) {
    float difference[4] = {0};
    for (uint32_t i = 0; i < part_count(call); i++) {
        difference[i] = call->arguments[0].parts[i] - call->arguments[1].parts[i];
    }
    tarn_script_return(call, TARN_NUMBER_VALUE(length_of(call, difference)));
}

static void lerp(TarnScriptCall *call) {
    TarnScriptValue value = call->arguments[0];
    for (uint32_t i = 0; i < part_count(call); i++) {
        value.parts[i] = tarn_lerp(value.parts[i], call->arguments[1].parts[i], (float)call->arguments[2].number);
    }
    tarn_script_return(call, value);
}

static void with(TarnScriptCall *call) {
    TarnScriptValue value = call->arguments[0];
    if (!tarn_lua_read_vector(call->lua, 2, value.kind, value.parts)) {
        tarn_script_fail(call, "it takes a table of numbers for some of the parts, such as {y = 2}");
    }
    tarn_script_return(call, value);
}

static void unpack(TarnScriptCall *call) {
    for (uint32_t i = 0; i < part_count(call); i++) {
        tarn_script_return(call, TARN_NUMBER_VALUE(call->arguments[0].parts[i]));
    }
}

// clang-format off
#define METHOD(Type, function, text, description)                                                                      \
    TARN_SCRIPT_ENTRY(function##_##Type, .run = function, .signature = #Type ":" #function text, .help = description, PURE)
#define PART_METHODS(Type, numbers)                                                                                    \
    METHOD(Type, with, "(parts: table): " #Type, "A copy with some parts replaced, as in v:with{y = 0}.");             \
    METHOD(Type, unpack, "(): " numbers, "Its parts.")
#define VECTOR_METHODS(Type)                                                                                           \
    METHOD(Type, length, "(): number", "How long it is.");                                                             \
    METHOD(Type, normalized, "(): " #Type, "Its direction, of length 1. Zero stays zero.");                            \
    METHOD(Type, limited, "(length: number): " #Type, "The same, but no longer than that.");                           \
    METHOD(Type, dot, "(other: " #Type "): number", "The dot product.");                                               \
    METHOD(Type, distance, "(other: " #Type "): number", "How far apart the two are.");                                \
    METHOD(Type, lerp, "(other: " #Type ", fraction: number): " #Type, "That far along the way to the other.")
// clang-format on

VECTOR_METHODS(Vec2);
VECTOR_METHODS(Vec3);
VECTOR_METHODS(Vec4);
PART_METHODS(Vec2, "number, number");
PART_METHODS(Vec3, "number, number, number");
PART_METHODS(Vec4, "number, number, number, number");
PART_METHODS(Quat, "number, number, number, number");
PART_METHODS(Color, "number, number, number, number");
METHOD(Color, lerp, "(other: Color, fraction: number): Color", "That far along the way to the other.");

TARN_SCRIPT_FUNCTION(cross, "Vec3:cross(other: Vec3): Vec3", "The cross product.", PURE) {
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_vec3_cross(call->arguments[0].vec3, call->arguments[1].vec3)));
}

TARN_SCRIPT_FUNCTION(vector_angle, "Vec3:angle(other: Vec3): number", "Between the two, in radians.", PURE) {
    TarnVec3 a = call->arguments[0].vec3;
    TarnVec3 b = call->arguments[1].vec3;
    tarn_script_return(call,
                       TARN_NUMBER_VALUE(tarn_atan2(tarn_vec3_length(tarn_vec3_cross(a, b)), tarn_vec3_dot(a, b))));
}

TARN_SCRIPT_FUNCTION(reflect, "Vec3:reflect(normal: Vec3): Vec3", "As it bounces off a surface.", PURE) {
    TarnVec3 vector = call->arguments[0].vec3;
    TarnVec3 normal = tarn_vec3_normalize(call->arguments[1].vec3);
    TarnVec3 turn = tarn_vec3_scale(normal, 2 * tarn_vec3_dot(vector, normal));
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_vec3_subtract(vector, turn)));
}

TARN_SCRIPT_FUNCTION(inverse, "Quat:inverse(): Quat", "The rotation that undoes it.", PURE) {
    tarn_script_return(call, TARN_QUAT_VALUE(tarn_quat_inverse(call->arguments[0].quat)));
}

TARN_SCRIPT_FUNCTION(unit_rotation, "Quat:normalized(): Quat", "The same, of length 1.", PURE) {
    tarn_script_return(call, TARN_QUAT_VALUE(tarn_quat_normalize(call->arguments[0].quat)));
}

TARN_SCRIPT_FUNCTION(slerp, "Quat:lerp(other: Quat, fraction: number): Quat",
                     "That far along the shortest arc to the other.", PURE) {
    const TarnScriptValue *arguments = call->arguments;
    tarn_script_return(
        call, TARN_QUAT_VALUE(tarn_quat_slerp(arguments[0].quat, arguments[1].quat, (float)arguments[2].number)));
}

TARN_SCRIPT_FUNCTION(to_euler, "Quat:euler(): Vec3", "Its pitch, yaw and roll, in radians.", PURE) {
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_quat_to_euler(call->arguments[0].quat)));
}

TARN_SCRIPT_FUNCTION(rotation_angle, "Quat:angle(other: Quat): number",
                     "How far it is to turn to the other, in radians.", PURE) {
    TarnQuat turn = tarn_quat_multiply(call->arguments[1].quat, tarn_quat_inverse(call->arguments[0].quat));
    float sine = tarn_vec3_length(tarn_vec3(turn.x, turn.y, turn.z));
    tarn_script_return(call, TARN_NUMBER_VALUE(2 * tarn_atan2(sine, fabsf(turn.w))));
}
