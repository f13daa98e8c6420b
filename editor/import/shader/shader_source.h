// Turns a shader asset's text into GLSL that can follow one of the renderer's passes.
#pragma once

#include "render/shader_asset.h"

// Starts every name that the source declares, so that none can clash with the renderer's.
#define TARN_SHADER_PREFIX "tarn_user_"

// Fills the shader's inputs from the `uniform` declarations. Lines keep their numbers. `name` starts the errors.
bool tarn_shader_translate(const char *name, const char *source, TarnSurfaceShader *shader, TarnBuffer *glsl,
                           TarnError *error);
