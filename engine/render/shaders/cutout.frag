#version 450
// Depth alone, with a material's holes.
#include "material.glsl"

void main() {
    read_surface();
}
