// What templates are made of: the files under templates/, and entities that code adds to their start scenes.
#pragma once

#include "core/json_writer.h"

typedef struct TarnTemplateFile {
    const char *path; // starts with the template's name, or with "common"
    const char *bytes;
    const unsigned int *size;
} TarnTemplateFile;

// Ended by one with no path.
extern const TarnTemplateFile tarn_template_files[];

// Writes entities into the list that is open.
void tarn_template_write_asteroids(TarnJsonWriter *entities);
