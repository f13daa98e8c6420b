#include "render/overlay.h"

static TarnOverlay *overlays;

void tarn_overlay_register(TarnOverlay *overlay) {
    overlay->next = overlays;
    overlays = overlay;
}

bool tarn_overlays_shown(TarnWorld *world) {
    const TarnOverlay *overlay = overlays;
    while (overlay && !overlay->is_shown(world)) {
        overlay = overlay->next;
    }
    return overlay != NULL;
}

bool tarn_overlays_draw(TarnWorld *world, TarnTarget *target, TarnError *error) {
    for (const TarnOverlay *overlay = overlays; overlay; overlay = overlay->next) {
        if (overlay->is_shown(world) && !overlay->draw(world, target, error)) {
            return false;
        }
    }
    return true;
}
