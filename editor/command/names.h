// Names for new entities and copies.
#pragma once

#include <tarn/ecs.h>

// Gives each entity its name with the next number that its siblings do not use: "Crate" becomes "Crate 2".
void tarn_number_names(TarnWorld *world, const TarnEntity *entities, uint32_t count);
