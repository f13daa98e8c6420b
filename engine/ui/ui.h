// The immediate-mode toolkit, whole. It needs no window and no graphics device.
//
//     tarn_ui_queue_event(ui, &event, 1);                       // for each SDL event
//     do {
//         tarn_ui_begin_frame(ui, (TarnUiFrame){width, height, scale, seconds});
//         if (tarn_ui_button(ui, "save", "Save")) { ... }
//         picture = tarn_ui_end_frame(ui);
//     } while (tarn_ui_status(ui).again);
//     // Draw the picture. If the status is settled, sleep until an event or until its wake_time.
//
// Sizes and points are logical units from the window's top left, unless they say pixels. Strings are copied where
// they are kept. A begin function that returns a bool has its end function called only if it returned true.
#pragma once

#include "ui/context.h"
#include "ui/dock.h"
#include "ui/fields.h"
#include "ui/icons.h"
#include "ui/input.h"
#include "ui/layout.h"
#include "ui/lists.h"
#include "ui/popups.h"
#include "ui/theme.h"
#include "ui/widgets.h"
