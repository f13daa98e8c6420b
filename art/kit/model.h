// Models made of simple shapes, saved as glTF. Metres, +Y up; a character faces -Z.
#pragma once

#include "kit/art.h"

#include <tarn/math.h>

#define ART_MAX_JOINTS 32

// Shapes with the same paint, by address, share a material.
typedef struct ArtPaint {
    const char *name;
    uint32_t color; // 0xRRGGBB, as a colour picker shows it
    float gloss;    // 0 is matt
    float metallic;
    float glow; // how strongly it shines in its own colour
    // From the model's folder. They are projected along the nearest axis, and repeat every `texture_size` metres.
    const char *texture;
    const char *normal_texture;
    float texture_size;
} ArtPaint;

// Where a shape's own origin goes in the model.
typedef struct ArtPlace {
    TarnVec3 at;
    TarnVec3 turn;    // Euler angles in degrees
    TarnVec3 stretch; // before turning; a zero part counts as 1
    uint32_t joint;   // which it moves with
} ArtPlace;

// Away from the rest pose, about the joint's own pivot.
typedef struct ArtPose {
    TarnVec3 move;
    TarnVec3 turn; // degrees
    TarnVec3 grow; // added to a scale of 1
} ArtPose;

typedef struct ArtVertex {
    TarnVec3 position;
    TarnVec3 normal;
    uint32_t joint;
} ArtVertex;

typedef struct ArtSurface {
    const ArtPaint *paint;
    TARN_ARRAY(ArtVertex) corners; // three for each triangle
} ArtSurface;

typedef struct ArtJoint {
    const char *name;
    uint32_t parent;
    TarnVec3 pivot; // in the model
} ArtJoint;

typedef struct ArtClip {
    const char *name;
    float seconds;
    void (*pose)(float phase, ArtPose *joints); // `phase` runs from 0 to 1; the poses start at zero
} ArtClip;

// All zero is empty.
typedef struct ArtModel {
    TARN_ARRAY(ArtSurface) surfaces;
    // With joints, the model is skinned. The first is the root, and parents come before their children.
    const ArtJoint *joints;
    uint32_t joint_count;
    const ArtClip *clips;
    uint32_t clip_count;
} ArtModel;

// Flat and convex, with its corners anticlockwise from the front.
void art_face(ArtModel *model, const ArtPaint *paint, ArtPlace place, const TarnVec3 *corners, uint32_t count);
// Centred. Its edges are rounded by `bevel`, which may be 0.
void art_box(ArtModel *model, const ArtPaint *paint, ArtPlace place, TarnVec3 size, float bevel);

typedef enum ArtShading {
    ART_FACETED,
    ART_ROUND, // smooth about the axis, with a crease at each point of the profile
    ART_SMOOTH
} ArtShading;

// Turns a profile of (radius, height) points about Y. An outer wall runs upwards.
void art_lathe(ArtModel *model, const ArtPaint *paint, ArtPlace place, const TarnVec2 *profile, uint32_t count,
               uint32_t sides, ArtShading shading);
// Centred. These three are faceted below 8 sides.
void art_ball(ArtModel *model, const ArtPaint *paint, ArtPlace place, float radius, uint32_t sides);
// Stands on its origin. With equal radii it is a cylinder.
void art_cone(ArtModel *model, const ArtPaint *paint, ArtPlace place, float bottom, float top, float height,
              uint32_t sides);
// Lies flat.
void art_ring(ArtModel *model, const ArtPaint *paint, ArtPlace place, float radius, float tube_radius, uint32_t sides);
// An anticlockwise outline in XY, all of which its origin can see, centred in Z. `bulge` raises both faces' middles.
void art_prism(ArtModel *model, const ArtPaint *paint, ArtPlace place, const TarnVec2 *outline, uint32_t count,
               float depth, float bulge);

// As a .glb file. It frees the model.
void art_save_model(ArtModel *model, const char *path);
