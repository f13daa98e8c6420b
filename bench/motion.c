// Steps of 1,000 animated characters and of 1,000,000 particles, and with a GPU their whole frames.
#include "harness/editor.h"
#include "harness/frames.h"

#include "ecs/module.h"
#include "particles/effects.h"
#include "render/device.h"

// A character is a starfish: five limbs of eight joints round a body, skinned to tubes.
enum {
    LIMBS = 5,
    LINKS = 8,
    JOINTS = 1 + LIMBS * LINKS,
    RINGS = 32,
    SIDES = 16,
    VERTICES = LIMBS * RINGS * SIDES,
    INDICES = LIMBS * (RINGS - 1) * SIDES * 6,
    KEYS = 31,
    STEPS = 60
};

#define LINK_LENGTH 0.12f

typedef struct Character {
    TarnVec3 positions[VERTICES];
    TarnVec4 weights[VERTICES];
    uint16_t joints[VERTICES][4];
    uint32_t indices[INDICES];
    TarnMat4 inverse_binds[JOINTS];
    float times[KEYS];
    TarnQuat rotations[2][KEYS];
} Character;

#define DO(editor, method, ...) bench_command(editor, method, BENCH_JSON(__VA_ARGS__))

static TarnVec3 along(int limb, float length) {
    return tarn_vec3(sinf((float)limb * 2 * TARN_PI / LIMBS) * length, cosf((float)limb * 2 * TARN_PI / LIMBS) * length,
                     0);
}

static void shape_character(Character *character) {
    uint32_t *index = character->indices;
    for (int i = 0; i < VERTICES; i++) {
        int limb = i / (RINGS * SIDES);
        int ring = i / SIDES % RINGS;
        float links = (float)ring * LINKS / RINGS;
        float angle = (float)(i % SIDES) * 2 * TARN_PI / SIDES;
        TarnVec3 axis = along(limb, 1);
        TarnVec3 round = {axis.y * cosf(angle), -axis.x * cosf(angle), sinf(angle)};
        character->positions[i] =
            tarn_vec3_add(along(limb, links * LINK_LENGTH), tarn_vec3_scale(round, 0.16f - links * 0.018f));
        character->joints[i][0] = (uint16_t)(links < 1 ? 0 : limb * LINKS + (int)links);
        character->joints[i][1] = (uint16_t)(limb * LINKS + (int)links + 1);
        character->weights[i] = (TarnVec4){1 - fmodf(links, 1), fmodf(links, 1), 0, 0};
        int next = i - i % SIDES + (i + 1) % SIDES;
        const int quad[] = {i, i + SIDES, next, next, i + SIDES, next + SIDES};
        for (int corner = 0; ring < RINGS - 1 && corner < 6; corner++) {
            *index++ = (uint32_t)quad[corner];
        }
    }
    for (int i = 0; i < JOINTS; i++) {
        TarnVec3 back =
            i == 0 ? tarn_vec3(0, 0, 0) : along((i - 1) / LINKS, -(float)((i - 1) % LINKS + 1) * LINK_LENGTH);
        character->inverse_binds[i] = tarn_mat4_compose(back, TARN_QUAT_IDENTITY, tarn_vec3(1, 1, 1));
    }
    for (int i = 0; i < KEYS; i++) {
        character->times[i] = (float)i / (KEYS - 1);
        float swing = 0.3f * sinf(character->times[i] * 2 * TARN_PI);
        character->rotations[0][i] = tarn_quat_from_axis_angle(tarn_vec3(0, 0, 1), swing);
        character->rotations[1][i] = tarn_quat_from_axis_angle(tarn_vec3(1, 0, 0), swing);
    }
}

static void add_accessor(TarnBuffer *text, size_t offset, int component, int count, const char *type) {
    tarn_buffer_format(text, "%s{'bufferView': 0, 'byteOffset': %zu, 'componentType': %d, 'count': %d, 'type': '%s'}",
                       offset ? "," : "", offset, component, count, type);
}

static void write_character(const char *project) {
    Character *character = TARN_ARENA_NEW(bench_arena(), Character, 1);
    shape_character(character);
    TarnBuffer text = {0};
    tarn_buffer_format(&text,
                       "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'star.bin', 'byteLength': %zu}], "
                       "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'accessors': [",
                       sizeof *character, sizeof *character);
    add_accessor(&text, offsetof(Character, positions), 5126, VERTICES, "VEC3");
    add_accessor(&text, offsetof(Character, weights), 5126, VERTICES, "VEC4");
    add_accessor(&text, offsetof(Character, joints), 5123, VERTICES, "VEC4");
    add_accessor(&text, offsetof(Character, indices), 5125, INDICES, "SCALAR");
    add_accessor(&text, offsetof(Character, inverse_binds), 5126, JOINTS, "MAT4");
    add_accessor(&text, offsetof(Character, times), 5126, KEYS, "SCALAR");
    add_accessor(&text, offsetof(Character, rotations[0]), 5126, KEYS, "VEC4");
    add_accessor(&text, offsetof(Character, rotations[1]), 5126, KEYS, "VEC4");
    tarn_buffer_append_text(&text, "], 'nodes': [{'name': 'Body', 'children': [1, 9, 17, 25, 33]}");
    for (int i = 1; i < JOINTS; i++) {
        TarnVec3 place = along((i - 1) / LINKS, LINK_LENGTH);
        tarn_buffer_format(&text, ", {'name': 'Joint %d', 'translation': [%s, %s, 0]%s}", i,
                           tarn_float_text(place.x).text, tarn_float_text(place.y).text,
                           i % LINKS ? tarn_arena_format(bench_arena(), ", 'children': [%d]", i + 1) : "");
    }
    tarn_buffer_append_text(&text, ", {'name': 'Skin', 'mesh': 0, 'skin': 0}], 'meshes': [{'primitives': "
                                   "[{'attributes': {'POSITION': 0, 'WEIGHTS_0': 1, 'JOINTS_0': 2}, 'indices': 3}]}], "
                                   "'scenes': [{'nodes': [0, 41]}], 'skins': [{'inverseBindMatrices': 4, 'joints': [0");
    for (int i = 1; i < JOINTS; i++) {
        tarn_buffer_format(&text, ", %d", i);
    }
    tarn_buffer_append_text(&text, "]}], 'animations': [");
    for (int clip = 0; clip < 2; clip++) {
        tarn_buffer_format(&text, "%s{'name': '%d', 'samplers': [{'input': 5, 'output': %d}], 'channels': [",
                           clip ? "," : "", clip, 6 + clip);
        for (int i = 0; i < JOINTS; i++) {
            tarn_buffer_format(&text, "%s{'sampler': 0, 'target': {'node': %d, 'path': 'rotation'}}", i ? "," : "", i);
        }
        tarn_buffer_append_text(&text, "]}");
    }
    tarn_buffer_append_text(&text, "]}");
    bench_require(tarn_file_save_unsynced(tarn_path_join(bench_arena(), project, "assets/star.bin"), character,
                                          sizeof *character, &bench_error) &&
                  tarn_file_save_unsynced(tarn_path_join(bench_arena(), project, "assets/star.gltf"),
                                          bench_double_quotes(text.data), text.size, &bench_error));
    tarn_buffer_free(&text);
}

static void time_steps(TarnWorld *world, const char *title) {
    BenchRow *row = bench_row((BenchWork){tarn_arena_format(bench_arena(), "A step of %s", title)});
    for (int i = 0; i < STEPS; i++) {
        BENCH_TIME(&row->tarn) {
            tarn_world_step(world);
        }
    }
    if (tarn_particles_count(world, TARN_NO_ENTITY) > 0) {
        bench_note(row, "%u particles are alive.", tarn_particles_count(world, TARN_NO_ENTITY));
    }
}

static void run_rows(TarnEditor *editor, const char *title, const char *name) {
    DO(editor, "play.start", "{'paused': true}");
    BenchScene scene = {name, title, 16.6, tarn_editor_world(editor), .eye = {0, 36, 58}, .forward = {0, -36, -48}};
    time_steps(scene.world, title);
    if (bench_has_gpu()) {
        bench_gpu_rows(&scene);
    }
    DO(editor, "play.stop", "{}");
}

static TarnEditor *open_stage(const char *project) {
    TarnEditor *editor = tarn_project_open(project, &bench_error);
    bench_require(editor);
    DO(editor, "entity.create",
       "{'name': 'Sun', 'preset': 'directional_light', 'components': {'SkyLight': {}, "
       "'DirectionalLight': {'shadow_distance': 130}}}");
    DO(editor, "entity.create",
       "{'name': 'Floor', 'components': {'Primitive': {'shape': 'plane', 'size': [90, 1, 90], 'color': [0.1, 0.1, 0.1, "
       "1]}}}");
    return editor;
}

BENCH(characters) {
    const char *project = bench_project("empty");
    write_character(project);
    TarnEditor *editor = open_stage(project);
    DO(editor, "entity.create", "{'name': 'Crowd'}");
    DO(editor, "asset.create_animator",
       "{'path': 'assets/star.animator.json', 'fields': {'parameters': [{'name': 'x', 'value': 0.4}], 'layers': "
       "[{'states': [{'name': 'Move', "
       "'x_parameter': 'x', 'blend': [{'clip': 'assets/star.gltf#clip/0'}, {'clip': 'assets/star.gltf#clip/1', 'x': "
       "1}]}]}]}}");
    for (int i = 0; i < (int)bench_size(1000); i++) {
        DO(editor, "prefab.instantiate",
           "{'asset': 'assets/star.gltf', 'parent': '/Crowd', 'components': {'Transform': {'position': [%d, 1, %d]}, "
           "'Animator': {'controller': 'assets/star.animator.json', 'speed': 1.%03d}}}",
           i % 32 * 2 - 31, i / 32 * 2 - 34, i % 1000);
    }
    run_rows(editor, "1,000 characters with 41 joints and two clips blended", "characters");
    tarn_editor_destroy(editor);
    tarn_gpu_close();
}

BENCH(particles) {
    TarnEditor *editor = open_stage(bench_project("empty"));
    DO(editor, "asset.create_particles", "{'path': 'assets/cloud.particles.json'}");
    DO(editor, "entity.create",
       "{'name': 'Cloud', 'components': {'ParticleEmitter': {'effect': 'assets/cloud.particles.json'}}}");
    for (int sorted = 0; sorted < 2; sorted++) {
        const char *blend = sorted ? "alpha" : "additive";
        DO(editor, "asset.set",
           "{'asset': 'assets/cloud.particles.json', 'fields': {'emitters': [{'prewarm': true, 'rate': 250000, "
           "'max_particles': 2000000, 'lifetime': [3, 5], 'shape': 'circle', "
           "'radius': 25, 'speed': [2, 4], 'drag': 0.3, 'noise': 3, 'noise_size': 8, 'size': [0.1, 0.2], 'color': [1, "
           "0.4, 0.1, 0.2], 'blend': '%s'}]}}",
           blend);
        DO(editor, "asset.refresh", "{}");
        run_rows(editor, sorted ? "1 million sorted particles" : "1 million additive particles", blend);
    }
    tarn_editor_destroy(editor);
    tarn_gpu_close();
}
