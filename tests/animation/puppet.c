#include "puppet.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

typedef struct Draft {
    TarnBuffer bytes;
    TarnBuffer accessors;
    int accessor_count;
} Draft;

static int add_accessor(Draft *draft, const float *values, int count, int width, const char *more) {
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    tarn_buffer_format(&draft->accessors,
                       "%s{'bufferView': 0, 'byteOffset': %zu, 'componentType': 5126, 'count': %d, 'type': '%s'%s}",
                       draft->accessor_count ? "," : "", draft->bytes.size, count, types[width], more);
    tarn_buffer_append(&draft->bytes, values, sizeof(float) * count * width);
    return draft->accessor_count++;
}

static const char *add_clip(Draft *draft, const PuppetChannel *channels, size_t count) {
    const char *samplers = "";
    const char *targets = "";
    for (size_t i = 0; i < count; i++) {
        const PuppetChannel *channel = &channels[i];
        const char *interpolation = channel->interpolation ? channel->interpolation : "LINEAR";
        int values = strcmp(interpolation, "CUBICSPLINE") == 0 ? 6 : 2;
        int input = add_accessor(draft, (float[]){0, channel->end}, 2, 1,
                                 test_format(", 'min': [0], 'max': [%g]", channel->end));
        int output = channel->path[0] == 'w'
                         ? add_accessor(draft, channel->values, values * 2, 1, "")
                         : add_accessor(draft, channel->values, values, channel->path[0] == 'r' ? 4 : 3, "");
        samplers = test_format("%s%s{'input': %d, 'output': %d, 'interpolation': '%s'}", samplers, i ? "," : "", input,
                               output, interpolation);
        targets = test_format("%s%s{'sampler': %zu, 'target': {'node': %d, 'path': '%s'}}", targets, i ? "," : "", i,
                              channel->node, channel->path);
    }
    return test_format("{'name': '%s', 'samplers': [%s], 'channels': [%s]}", channels->clip, samplers, targets);
}

void puppet_write(TarnEditor *editor, const char *name, const char *top, const PuppetChannel *channels, size_t count) {
    Draft draft = {0};
    add_accessor(&draft, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 3, 3, ", 'min': [0, 0, 0], 'max': [1, 1, 0]");
    const char *clips = "";
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(channels[end].clip, channels[first].clip) == 0) {
            end++;
        }
        clips = test_format("%s%s%s", clips, first ? "," : "", add_clip(&draft, channels + first, end - first));
    }
    test_write(
        test_format("project/assets/%s.gltf", name),
        test_quoted(test_format(
            "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'name': '%s', 'children': [1, 4, 5, "
            "6]}, "
            "{'name': 'Hips', 'translation': [0, 1, 0], 'children': [2]}, {'name': 'Spine', 'children': [3]}, "
            "{'name': 'Hand', 'translation': [1, 0, 0]}, {'name': 'Twin'}, {'name': 'Twin'}, {'name': 'Face', 'mesh': "
            "0}], "
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 0}, {'POSITION': "
            "0}]}]}], "
            "'buffers': [{'uri': '%s.bin', 'byteLength': %zu}], 'bufferViews': [{'buffer': 0, 'byteLength': %zu}], "
            "'accessors': [%s], 'animations': [%s]}",
            top, name, draft.bytes.size, draft.bytes.size, draft.accessors.data, clips)));
    FILE *file = fopen(test_path(test_format("project/assets/%s.bin", name)), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(draft.bytes.data, 1, draft.bytes.size, file), draft.bytes.size);
    assert_int_equal(fclose(file), 0);
    tarn_buffer_free(&draft.bytes);
    tarn_buffer_free(&draft.accessors);
    test_do(editor, "asset.refresh", "{}");
}

TarnEditor *puppet_open(void) {
    static const PuppetChannel channels[] = {
        {"Rest", HIPS, "translation", 1, {0, 1, 0, 0, 1, 0}},
        {"Lift", HIPS, "translation", 1, {0, 2, 0, 0, 3, 0}},
        {"Lift", HAND, "translation", 1, {2, 0, 0, 2, 0, 0}},
        {"Slow", HIPS, "translation", 3, {0, 10, 0, 0, 20, 0}},
        {"Wave", HIPS, "translation", 1, {0, 7, 0, 0, 8, 0}},
        {"Wave", SPINE, "rotation", 1, {0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f}},
        {"Wave", HAND, "translation", 1, {5, 0, 0, 5, 0, 0}},
        {"Walk", HIPS, "translation", 1, {0, 1, 0, 0, 1.5f, -2}},
        {"Turn", HIPS, "rotation", 1, {0, 0, 0, 1, 0, 0.70710678f, 0, 0.70710678f}},
        {"Smile", FACE, "weights", 1, {0, 1, 1, 0}},
        {"Twins", SECOND_TWIN, "scale", 1, {1, 1, 1, 3, 3, 3}},
    };
    TarnEditor *editor = test_editor("empty");
    puppet_write(editor, "puppet", "Root", channels, TARN_COUNT(channels));
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/puppet.gltf', 'name': 'Puppet'}");
    test_do(editor, "component.add", "{'entities': ['/Puppet'], 'type': 'Animator'}");
    return editor;
}

static const char *expand(const char *text) {
    for (const char *mark = strchr(text, '@'); mark; mark = strchr(text, '@')) {
        text = test_format("%.*sassets/puppet.gltf#clip/%s", (int)(mark - text), text, mark + 1);
    }
    return test_quoted(text);
}

void puppet_set(TarnEditor *editor, const char *animator_fields) {
    test_do(editor, "component.set", "{'entities': ['/Puppet'], 'type': 'Animator', 'fields': {%s}}",
            expand(animator_fields));
}

void puppet_control(TarnEditor *editor, const char *fields) {
    test_do(editor, "asset.create_animator", "{'path': 'assets/puppet.animator.json', 'fields': {%s}}", expand(fields));
    puppet_set(editor, "'controller': 'assets/puppet.animator.json'");
}

TarnWorld *puppet_play(TarnEditor *editor) {
    test_do(editor, "play.start", "{'paused': true}");
    return tarn_editor_world(editor);
}

void puppet_step(TarnWorld *world, int steps) {
    for (int i = 0; i < steps; i++) {
        tarn_world_step(world);
    }
}

TarnEntity puppet_entity(TarnWorld *world, const char *name) {
    TARN_EACH_IN_SCENE(entity, world) {
        if (strcmp(tarn_entity_name(world, entity), name) == 0) {
            return entity;
        }
    }
    fail_msg("there is no %s", name);
    return TARN_NO_ENTITY;
}

TarnTransform puppet_bone(TarnWorld *world, const char *name) {
    return *tarn_get(world, puppet_entity(world, name), TarnTransform);
}

void puppet_parameter(TarnWorld *world, const char *name, float value) {
    TarnError error;
    assert_ok(tarn_animator_set(world, puppet_entity(world, "Puppet"), name, value, &error));
}

const char *puppet_state(TarnWorld *world, uint32_t layer) {
    return tarn_animator_status(world, puppet_entity(world, "Puppet"), layer).state;
}
