// The pages of docs/, built into the program.
#pragma once

#include "core/embedded.h"

extern const TarnEmbeddedFile tarn_manual_pages[];
