// A small model whose clips have values that are easy to work out, placed as "Puppet" in an editor.
//
// Its nodes are Root > Hips > Spine > Hand, two named Twin under Root, and Face, which has two morph targets.
#pragma once

#include "support/editor/session.h"

#include <tarn/tarn.h>

enum {
    ROOT,
    HIPS,
    SPINE,
    HAND,
    FIRST_TWIN,
    SECOND_TWIN,
    FACE
};

// Two keys, at 0 and `end`. Rows with the same clip lie together.
typedef struct PuppetChannel {
    const char *clip;
    int node;
    const char *path;
    float end;
    float values[24];
    const char *interpolation; // NULL for LINEAR
} PuppetChannel;

// Writes assets/NAME.gltf. `top` names the first node.
void puppet_write(TarnEditor *editor, const char *name, const char *top, const PuppetChannel *channels, size_t count);
// With the clips Rest, Lift, Slow, Wave, Walk, Turn, Smile and Twins.
TarnEditor *puppet_open(void);
// Makes assets/puppet.animator.json of these fields, in which @ stands for the start of a clip's path, and puts it
// on the Puppet.
void puppet_control(TarnEditor *editor, const char *fields);
void puppet_set(TarnEditor *editor, const char *animator_fields);
TarnWorld *puppet_play(TarnEditor *editor);
void puppet_step(TarnWorld *world, int steps);
TarnEntity puppet_entity(TarnWorld *world, const char *name);
TarnTransform puppet_bone(TarnWorld *world, const char *name);
void puppet_parameter(TarnWorld *world, const char *name, float value);
const char *puppet_state(TarnWorld *world, uint32_t layer);
