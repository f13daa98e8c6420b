// An empty scene in the viewport, and ways to fill it and to look at it. Entities are named by their paths.
#pragma once

#include "support/editor/ui.h"

// The camera stands at (6, 5, 10) and looks at the origin.
TarnEditor *open_stage(void);
void set_camera(TarnEditor *editor, const char *position, const char *target);
// `settings` and `transform` are the members of a JSON object, with ' for ".
void set_viewport(TarnEditor *editor, const char *settings);
// `parent` may be NULL.
void add_entity(TarnEditor *editor, const char *name, const char *preset, const char *parent, const char *transform);
void select_entities(TarnEditor *editor, const char *paths);
// A model of one triangle in the plane z = 0, with corners (0, 0), (2, 0) and (0, 2), in a node "Sail".
void import_sail(TarnEditor *editor);
void import_texture(TarnEditor *editor);

TarnEntity entity_at(TarnEditor *editor, const char *path);
TarnTransform transform_of(TarnEditor *editor, const char *path);
TarnVec3 world_position(TarnEditor *editor, const char *path);
// The direction of one of its axes in the world, at the length that it has there.
TarnVec3 world_axis(TarnEditor *editor, const char *path, int axis);
// The names in the order of selection, with commas between.
const char *selected_names(TarnEditor *editor);
TarnVec3 vec3_at(const TarnJson *value, const char *path);
const TarnJson *viewport_state(TarnEditor *editor);

// The pixel at which the viewport shows a place.
TarnVec2 pixel_of(TarnEditor *editor, float x, float y, float z);
TarnVec2 beside(TarnVec2 point, float x, float y);
void click_place(TarnEditor *editor, float x, float y, float z, const char *modifiers);
// Where the pointer must go for a handle, grabbed at its widget's centre, to move by `offset` in the world. The handle
// lies in the plane through `origin` with this normal.
TarnVec2 handle_goal(TarnEditor *editor, const char *widget, TarnVec3 origin, TarnVec3 normal, TarnVec3 offset);
void drag_widget(TarnEditor *editor, const char *widget, TarnVec2 to, const char *modifiers);
