// A model on a preview stage, for clips to pose.
#pragma once

#include "tools/stage/preview.h"

// All zero at first.
typedef struct TarnStagedModel {
    TarnId model;
    TarnId key;
} TarnStagedModel;

// Returns the model's entity. It is placed afresh, at rest, when the model or `purpose` changes.
TarnEntity tarn_preview_show_model(TarnPreview *preview, TarnStagedModel *staged, TarnAssetRef model, TarnId purpose);
// The same for a copy of an entity of the edited scene, with all below it. It follows each edit.
TarnEntity tarn_preview_show_copy(TarnPreview *preview, TarnStagedModel *staged, TarnEditor *editor,
                                  TarnEntity original);
