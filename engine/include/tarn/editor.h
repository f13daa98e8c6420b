// The editor as a part of a C program. The program must link Tarn::editor.
#pragma once

#include <tarn/app.h>

// For TarnAppDescription.editor. The program's own components appear in the inspector, and its systems run in Play.
int tarn_editor(const TarnAppDescription *description);
