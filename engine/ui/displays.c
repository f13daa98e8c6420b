// Progress bars, plots and pictures.
#include "ui/local.h"

void tarn_ui_progress(TarnUi *ui, const char *id, float fraction, const char *label) {
    const TarnUiTheme *theme = &ui->theme;
    UiWidget widget = tarn_ui_widget(ui, id, (UiSize){.width = 160, .height = 18, .share_x = 1}, UI_PASSIVE);
    if (!widget.visible) {
        return;
    }
    float start = 0;
    float end = tarn_clamp(fraction, 0, 1);
    if (fraction < 0) {
        float phase = (float)fmod(ui->frame.time / 1.4, 1) * 1.3f;
        start = tarn_clamp(phase - 0.3f, 0, 1);
        end = tarn_clamp(phase, 0, 1);
        tarn_ui_wake_in(ui, 1.0 / 30);
    } else if (!label) {
        label = tarn_ui_format(ui, "%d%%", (int)(end * 100 + 0.5f));
    }
    TarnRect rect = widget.rect;
    TarnRect bar = {rect.x + rect.width * start, rect.y, rect.width * (end - start), rect.height};
    tarn_draw_rect(tarn_ui_draw_list(ui), rect, theme->radius, theme->field);
    tarn_draw_rect(tarn_ui_draw_list(ui), bar, theme->radius, tarn_ui_ink(&widget, theme->accent));
    tarn_ui_draw_line(ui, rect, label, (TarnUiLabel){.role = TARN_UI_SMALL, .align = TARN_ALIGN_CENTER});
    tarn_ui_describe(ui, &widget, "progress", label, fraction < 0 ? tarn_ui_no_value() : tarn_ui_number_value(end));
}

static float round_above(float value) {
    static const float steps[] = {1, 1.5f, 2, 3, 5, 7.5f};
    if (!(value > 1e-9f) || !isfinite(value)) {
        return 1;
    }
    float decade = powf(10, floorf(log10f(value)));
    for (size_t i = 0; i < TARN_COUNT(steps); i++) {
        if (steps[i] * decade >= value) {
            return steps[i] * decade;
        }
    }
    return 10 * decade;
}

static float plot_y(TarnRect rect, const TarnUiPlot *plot, float value) {
    return rect.y + rect.height * (1 - tarn_clamp((value - plot->min) / (plot->max - plot->min), 0, 1));
}

// Where values outnumber the room, each point shows the largest of its share, so that no spike is lost.
static void draw_values(TarnUi *ui, TarnRect rect, const float *values, uint32_t count, const TarnUiPlot *plot) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    uint32_t shown = (uint32_t)tarn_clamp(rect.width, 1, (float)count);
    TarnVec2 *points = TARN_ARENA_NEW(&ui->arena, TarnVec2, shown);
    float step = rect.width / (float)(plot->bars || shown < 2 ? shown : shown - 1);
    float bottom = rect.y + rect.height;
    for (uint32_t i = 0; i < shown; i++) {
        float value = -INFINITY;
        for (uint64_t n = (uint64_t)i * count / shown; n < (uint64_t)(i + 1) * count / shown; n++) {
            value = tarn_max(values[(plot->first + n) % count], value);
        }
        TarnVec2 point = {rect.x + step * (float)i, plot_y(rect, plot, value)};
        points[i] = point;
        TarnDrawSpan span;
        if (plot->bars) {
            TarnRect bar = {point.x, point.y, step - (step >= 4 ? 1.0f : 0), bottom - point.y};
            tarn_draw_rect(list, bar, 0, plot->guide > 0 && value > plot->guide ? ui->theme.warning : plot->color);
        } else if (i > 0 && tarn_draw_reserve(list, NULL, 4, 6, &span)) {
            const TarnVec2 corners[] = {points[i - 1], point, {point.x, bottom}, {points[i - 1].x, bottom}};
            for (uint32_t n = 0; n < 4; n++) {
                span.vertices[n] = tarn_draw_vertex(corners[n].x * list->scale, corners[n].y * list->scale,
                                                    TARN_UV_SOLID, TARN_UV_SOLID, tarn_rgba_fade(plot->color, 0.16f));
            }
            const uint32_t indices[] = {span.base, span.base + 1, span.base + 2,
                                        span.base, span.base + 2, span.base + 3};
            memcpy(span.indices, indices, sizeof(indices));
        }
    }
    if (!plot->bars) {
        tarn_draw_polyline(list, points, shown, false, 1.4f, plot->color);
    }
}

static const char *measure(TarnUi *ui, float value, const char *unit) {
    return tarn_ui_format(ui, "%s%s%s", tarn_ui_number_text((double)value, 2).text, unit ? " " : "", unit ? unit : "");
}

void tarn_ui_plot(TarnUi *ui, const char *id, const float *values, uint32_t count, TarnUiPlot plot) {
    const TarnUiTheme *theme = &ui->theme;
    UiWidget widget = tarn_ui_widget(ui, id, (UiSize){.width = 160, .height = 80, .share_x = 1}, UI_PASSIVE);
    if (!widget.visible) {
        return;
    }
    if (plot.min == plot.max) {
        float largest = plot.guide;
        for (uint32_t i = 0; i < count; i++) {
            largest = isfinite(values[i]) ? tarn_max(values[i], largest) : largest;
        }
        plot.min = 0;
        plot.max = round_above(largest);
    }
    plot.color = plot.color ? plot.color : theme->accent_text;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRect rect = tarn_rect_inset(widget.rect, 5, 4);
    TarnRect caption = tarn_ui_cut_top(&rect, 16);
    tarn_draw_rect(list, widget.rect, theme->radius, theme->field);
    tarn_draw_rect(list, (TarnRect){rect.x, rect.y, rect.width, 1}, 0, tarn_rgba_fade(theme->line, 0.6f));
    if (plot.guide > plot.min && plot.guide < plot.max) {
        tarn_draw_rect(list, (TarnRect){rect.x, plot_y(rect, &plot, plot.guide), rect.width, 1}, 0,
                       tarn_rgba_fade(theme->warning, 0.4f));
    }
    if (count > 0) {
        draw_values(ui, rect, values, count, &plot);
    }
    TarnUiLabel small = {.role = TARN_UI_SMALL, .dim = true};
    const char *figure = measure(ui, plot.max, plot.unit);
    tarn_ui_draw_line(ui, (TarnRect){caption.x, caption.y, caption.width - 64, caption.height}, plot.label, small);
    if (widget.area.hovered && count > 0 && rect.width > 0) {
        float part = tarn_clamp((widget.area.pointer.x - rect.x) / rect.width, 0, 1);
        uint32_t index = (uint32_t)tarn_min(part * (float)count, (float)(count - 1));
        tarn_draw_rect(list, (TarnRect){rect.x + rect.width * part, rect.y, 1, rect.height}, 0, theme->text_dim);
        figure = measure(ui, values[((uint64_t)plot.first + index) % count], plot.unit);
        small.dim = false;
    }
    small.align = TARN_ALIGN_RIGHT;
    tarn_ui_draw_line(ui, caption, figure, small);
    tarn_ui_describe(ui, &widget, "plot", plot.label,
                     count > 0 ? tarn_ui_number_value(values[((uint64_t)plot.first + count - 1) % count])
                               : tarn_ui_no_value());
}

void tarn_ui_image(TarnUi *ui, const char *id, struct TarnGpuTexture *texture) {
    UiWidget widget =
        tarn_ui_widget(ui, id, (UiSize){.width = 128, .height = 128, .share_x = 1, .share_y = 1}, UI_PASSIVE);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    if (texture) {
        tarn_draw_image(list, widget.rect, texture, TARN_UV_WHOLE, tarn_ui_ink(&widget, 0xFFFFFFFF));
    } else {
        tarn_draw_rect(list, widget.rect, ui->theme.radius, ui->theme.field);
    }
    tarn_ui_describe(ui, &widget, "image", NULL, tarn_ui_no_value());
}
