// A crowd is many things drawn for one entity, such as a chunk of tiles, with no entities of their own. It moves,
// hides, and is picked with its owner. None of this needs a graphics device.
#pragma once

#include <tarn/render.h>

// What members draw: one of the four. A mesh is drawn as it is stored, without skin or morphs.
typedef struct TarnLook {
    const TarnPrimitive *primitive;
    const TarnMeshRenderer *renderer;
    const TarnPointLight *point;
    const TarnSpotLight *spot;
    TarnAabb bounds;
} TarnLook;

typedef struct TarnCrowdMember {
    TarnMat4 matrix; // in the owner's space
    const TarnLook *look;
} TarnCrowdMember;

typedef struct TarnCrowd {
    TarnEntity owner; // null for one that is not in use
    uint64_t revision;
    TARN_ARRAY(TarnCrowdMember) members;
    TARN_ARRAY(TarnCrowdMember) lights;
    TarnAabb bounds; // in the owner's space
} TarnCrowd;

typedef struct TarnCrowds {
    TARN_ARRAY(TarnCrowd) all;
    TARN_ARRAY(uint32_t) unused;
    uint64_t revision;
} TarnCrowds;

// A module that keeps crowds. Call this from TARN_AT_LOAD.
typedef struct TarnCrowdSource {
    const TarnComponent *component; // which all its owners have
    void (*refresh)(TarnWorld *world);
} TarnCrowdSource;

void tarn_crowd_source_register(const TarnCrowdSource *source);

// Returns the crowd's number, which is not 0.
uint32_t tarn_crowd_add(TarnWorld *world, TarnEntity owner);
void tarn_crowd_remove(TarnWorld *world, uint32_t number);
// Empties it, for its source to fill. The looks must last as long as they are in it.
TarnCrowd *tarn_crowd_refill(TarnWorld *world, uint32_t number);
void tarn_crowd_join(TarnCrowd *crowd, const TarnLook *look, const TarnMat4 *matrix);

// After the sources have brought them up to date. NULL for a world that has never had one.
TarnCrowds *tarn_crowds(TarnWorld *world);
// Rises when any of them changes, which no revision of the world shows.
uint64_t tarn_crowds_revision(TarnWorld *world);
bool tarn_entity_may_own_crowds(const TarnWorld *world, TarnEntity entity);
