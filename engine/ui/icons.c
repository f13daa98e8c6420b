// Draws icons into the atlas from their outlines, by each pixel's distance to them.
#include "ui/icons.h"

#include "core/text.h"
#include "ui/icon_shapes.h"

#include <string.h>

#define MIDDLE 7.0f
#define TINT 0.28f

enum {
    MAX_POINTS = 160,
    MAX_PIXELS = 256,
    MASK_KEY = 3
};

typedef struct Canvas {
    float *coverage;
    uint32_t side;
    float scale, stroke;
} Canvas;

typedef struct Shape {
    char paint;
    TarnVec2 points[MAX_POINTS];
    uint32_t count;
    bool closed;
} Shape;

TarnIcon tarn_icon_named(const char *name) {
    for (TarnIcon icon = 1; icon < TARN_ICON_COUNT; icon++) {
        if (tarn_text_equal(tarn_icon_shapes[icon].name, name)) {
            return icon;
        }
    }
    return TARN_ICON_NONE;
}

const char *tarn_icon_name(TarnIcon icon) {
    return tarn_icon_shapes[icon].name;
}

TarnIcon tarn_severity_icon(TarnSeverity severity) {
    static const TarnIcon icons[] = {TARN_ICON_DEBUG, TARN_ICON_INFO, TARN_ICON_WARNING, TARN_ICON_ERROR};
    return icons[severity];
}

// Whole coordinates land where a stroke covers whole pixels, alike on both sides of the middle.
static float to_pixels(const Canvas *canvas, float value, bool snap) {
    float offset = (value - MIDDLE) * canvas->scale;
    return (float)canvas->side / 2 + (snap && value == floorf(value) ? roundf(offset) : offset);
}

static void add_point(Shape *shape, TarnVec2 point) {
    if (shape->count < MAX_POINTS) {
        shape->points[shape->count++] = point;
    }
}

static void add_arc(Shape *shape, TarnVec2 center, TarnVec2 radius, float from, float to) {
    int steps = (int)ceilf(fabsf(to - from) / 10);
    for (int i = 0; i <= steps; i++) {
        float angle = tarn_radians(tarn_lerp(from, to, (float)i / (float)steps));
        add_point(shape, (TarnVec2){center.x + radius.x * cosf(angle), center.y + radius.y * sinf(angle)});
    }
}

static const char *read_numbers(const char *text, float *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        text += strspn(text, " ");
        text += tarn_parse_float(text, strcspn(text, " ;"), &numbers[i]);
    }
    return text;
}

static const char *read_command(const Canvas *canvas, const char *text, Shape *shape) {
    float n[6] = {0};
    char command = *text >= 'A' ? *text++ : 'L';
    text = read_numbers(text, n,
                        command == 'A' ? 6 : (command == 'R' ? 5 : (command == 'O' ? 3 : (command == 'L' ? 2 : 0))));
    TarnVec2 point = {to_pixels(canvas, n[0], true), to_pixels(canvas, n[1], true)};
    if (command == 'L') {
        add_point(shape, point);
    } else if (command == 'A') {
        add_arc(shape, point, (TarnVec2){n[2] * canvas->scale, n[3] * canvas->scale}, n[4], n[5]);
    } else if (command == 'O') {
        add_arc(shape, point, (TarnVec2){n[2] * canvas->scale, n[2] * canvas->scale}, 0, 360);
    } else if (command == 'R') {
        TarnVec2 far = {to_pixels(canvas, n[2], true), to_pixels(canvas, n[3], true)};
        TarnVec2 radius = {n[4] * canvas->scale, n[4] * canvas->scale};
        add_arc(shape, (TarnVec2){point.x + radius.x, point.y + radius.y}, radius, 180, 270);
        add_arc(shape, (TarnVec2){far.x - radius.x, point.y + radius.y}, radius, 270, 360);
        add_arc(shape, (TarnVec2){far.x - radius.x, far.y - radius.y}, radius, 0, 90);
        add_arc(shape, (TarnVec2){point.x + radius.x, far.y - radius.y}, radius, 90, 180);
    } else if (command != 'Z') {
        shape->paint = command;
    }
    shape->closed |= command == 'Z' || command == 'R' || command == 'O';
    return text + strspn(text, " ");
}

// To the outline, and whether the point is inside it.
static float distance_to(const Shape *shape, TarnVec2 point, bool *inside) {
    float nearest = INFINITY;
    *inside = false;
    for (uint32_t i = 0; i < shape->count; i++) {
        TarnVec2 a = shape->points[i];
        TarnVec2 b = shape->points[i + 1 < shape->count ? i + 1 : (shape->closed ? 0 : i)];
        TarnVec2 edge = {b.x - a.x, b.y - a.y};
        TarnVec2 away = {point.x - a.x, point.y - a.y};
        float along =
            tarn_clamp((away.x * edge.x + away.y * edge.y) / (edge.x * edge.x + edge.y * edge.y + 1e-9f), 0, 1);
        TarnVec2 gap = {away.x - edge.x * along, away.y - edge.y * along};
        nearest = tarn_min(nearest, gap.x * gap.x + gap.y * gap.y);
        if (shape->closed && (a.y > point.y) != (b.y > point.y) && away.x < edge.x * away.y / edge.y) {
            *inside = !*inside;
        }
    }
    return sqrtf(nearest);
}

static void paint(Canvas *canvas, const Shape *shape) {
    bool erases = shape->paint == 'X' || shape->paint == 'K';
    float width = canvas->stroke + (shape->paint == 'B' ? canvas->scale * 0.5f : 0) +
                  (shape->paint == 'X' ? canvas->scale * 2 : 0);
    float fill = shape->paint == 'T' ? TINT : (shape->paint == 'F' || erases ? 1.0f : 0.0f);
    for (uint32_t i = 0; i < canvas->side * canvas->side; i++) {
        uint32_t row = i / canvas->side;
        bool inside = false;
        float distance = distance_to(shape, (TarnVec2){(float)(i % canvas->side) + 0.5f, (float)row + 0.5f}, &inside);
        float covered = tarn_max(tarn_clamp(width / 2 + 0.5f - distance, 0, 1), inside ? fill : 0);
        canvas->coverage[i] = erases ? canvas->coverage[i] * (1 - covered) : tarn_max(canvas->coverage[i], covered);
    }
}

static TarnAtlasImage render_icon(TarnFonts *fonts, TarnId key, TarnIcon icon, float pixels) {
    Canvas canvas = {.scale = pixels / 16};
    float whole_stroke = tarn_max(roundf(powf(canvas.scale, 0.8f) * 1.15f), 1);
    canvas.stroke = whole_stroke + (whole_stroke == 1 ? 0.2f : 0);
    canvas.side = 2 * (uint32_t)ceilf(8 * canvas.scale) + (uint32_t)whole_stroke % 2;
    canvas.coverage = TARN_NEW_ARRAY(float, canvas.side *canvas.side);
    for (const char *text = tarn_icon_shapes[icon].outline; *text; text += strspn(text, "; ")) {
        Shape shape = {0};
        while (*text && *text != ';') {
            text = read_command(&canvas, text, &shape);
        }
        paint(&canvas, &shape);
    }
    uint8_t *bytes = TARN_NEW_ARRAY(uint8_t, canvas.side *canvas.side);
    for (uint32_t i = 0; i < canvas.side * canvas.side; i++) {
        bytes[i] = (uint8_t)lroundf(canvas.coverage[i] * 255);
    }
    TarnAtlasImage image = tarn_fonts_add_mask(fonts, key, bytes, canvas.side, canvas.side);
    tarn_free(bytes);
    tarn_free(canvas.coverage);
    return image;
}

void tarn_draw_icon(TarnDrawList *list, TarnIcon icon, TarnVec2 center, float size, TarnRgba color) {
    if (icon <= TARN_ICON_NONE || icon >= TARN_ICON_COUNT) {
        return;
    }
    float pixels = roundf(tarn_clamp(size * list->scale, 4, MAX_PIXELS));
    TarnId key = {MASK_KEY, (uint64_t)icon << 32 | (uint64_t)pixels};
    TarnAtlasImage image;
    if (!tarn_fonts_find_mask(list->fonts, key, &image)) {
        image = render_icon(list->fonts, key, icon, pixels);
    }
    // An image of odd size leans up and left, where the middle of the text beside it is.
    tarn_draw_mask(list, (TarnVec2){center.x - 0.01f, center.y - 0.01f}, image, color);
}
