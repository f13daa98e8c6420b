// What is under a point of the viewport. Points are logical units of the window.
#pragma once

#include "render/geometry.h"
#include "tools/viewport/targets.h"
#include "tools/viewport/viewport.h"

// Narrows a search, which never finds what is hidden. All zero adds nothing.
typedef struct TarnPickScope {
    bool skip_locked;
    TarnSubtrees *only;
    TarnSubtrees *except;
} TarnPickScope;

bool tarn_viewport_hit(TarnViewport *viewport, TarnVec2 point, TarnPickScope scope, TarnPick *pick);
// The icon or the triangle there that is neither hidden nor locked.
TarnEntity tarn_viewport_pick(TarnViewport *viewport, TarnVec2 point);
// The root of the placed model or prefab that the entity is a part of, or else the entity.
TarnEntity tarn_instance_root(const TarnWorld *world, TarnEntity entity);
// What a click there selects: a placed model's root at first, and after that its parts.
TarnEntity tarn_viewport_click_target(TarnViewport *viewport, TarnVec2 point, bool replaces);
// What lies wholly inside the rectangle; for a part of a placed model, its root.
TarnEntityList tarn_viewport_pick_box(TarnViewport *viewport, TarnRect box);
// The vertex nearest to the point within `radius`, leaving out those behind the surface there.
bool tarn_viewport_vertex(TarnViewport *viewport, TarnVec2 point, float radius, TarnPickScope scope, TarnVec3 *vertex);

// A place to put something.
typedef struct TarnSpot {
    TarnVec3 position;
    TarnVec3 normal;   // zero in mid-air
    TarnEntity entity; // whose surface it is on
} TarnSpot;

// On the scene, or else on the grid, or else at the depth of the camera's target.
TarnSpot tarn_viewport_spot(TarnViewport *viewport, TarnVec2 point, TarnPickScope scope);
// Moves it to multiples of the step, without leaving its surface.
TarnSpot tarn_spot_snapped(TarnSpot spot, float step);
// Where an origin must be for a box around it to rest on the spot. The box is relative to that origin.
TarnVec3 tarn_spot_rest(TarnSpot spot, TarnAabb box);
