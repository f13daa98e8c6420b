// How entities and components appear in the panels.
#pragma once

#include "shell/shell.h"

TarnIcon tarn_component_icon(const TarnComponent *component);
// That of its most telling component, or of what it is an instance of.
TarnIcon tarn_entity_icon(const TarnWorld *world, TarnEntity entity);
// A colour for the icon, by what kind of thing it stands for; 0 for a plain one.
TarnRgba tarn_icon_tint(TarnIcon icon);
// The root of the instance that it is, or is a part of; else null.
TarnEntity tarn_entity_instance(const TarnWorld *world, TarnEntity entity);
// Makes it the whole selection.
void tarn_select_entity(TarnEditor *editor, TarnId id);
