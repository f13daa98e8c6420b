// What templates are made of: the files under templates/, and entities that code adds to their start scenes.
#pragma once

#include "core/embedded.h"
#include "core/json_writer.h"

// Each path starts with the template's name, or with "common".
extern const TarnEmbeddedFile tarn_template_files[];

// Writes entities into the list that is open.
void tarn_template_write_asteroids(TarnJsonWriter *entities);
