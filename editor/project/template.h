// New projects. Templates are part of the program, so it needs no files beside it.
#pragma once

#include <tarn/base.h>

#define TARN_DEFAULT_TEMPLATE "3d_starter"

typedef struct TarnTemplate {
    const char *name;  // "3d_starter"
    const char *title; // "3D Starter"
    const char *description;
} TarnTemplate;

// In the order in which to offer them.
uint32_t tarn_template_count(void);
const TarnTemplate *tarn_template_at(uint32_t position);
// The error suggests the nearest name.
const TarnTemplate *tarn_template_find(const char *name, TarnError *error);

// Fails, and says why, unless `directory` is missing or an empty folder. A fresh .git in it does not count as content.
bool tarn_project_can_create(const char *directory, TarnError *error);
// A NULL template is the default one, and a NULL name the folder's. A failure leaves nothing behind.
bool tarn_project_create(const char *directory, const char *template_name, const char *name, TarnError *error);
