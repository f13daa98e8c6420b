// Names that several components' fields share.
#pragma once

extern const char *const tarn_layer_names[];
extern const char *const tarn_billboard_names[];
