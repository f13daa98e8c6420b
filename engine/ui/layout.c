// Rows and columns. What fills needs the sizes of the widgets after it, and takes them from the last frame; when they
// turn out different, the frame is run again before it is shown.
#include "ui/local.h"

#define LEAST_FILL_WIDTH 20.0f
#define LEAST_FILL_HEIGHT 40.0f

void tarn_ui_next_width(TarnUi *ui, float width) {
    ui->next.width = width;
}

void tarn_ui_next_height(TarnUi *ui, float height) {
    ui->next.height = height;
}

void tarn_ui_next_rect(TarnUi *ui, TarnRect rect) {
    ui->next.rect = rect;
    ui->next.has_rect = true;
}

void tarn_ui_next_enabled(TarnUi *ui, bool enabled) {
    ui->next.disabled = !enabled;
}

void tarn_ui_next_mixed(TarnUi *ui, uint32_t parts) {
    ui->next.mixed = parts;
}

// Only the outermost disabling call and those inside it are counted.
void tarn_ui_begin_disabled(TarnUi *ui, bool disabled) {
    ui->surface.disabled_depth += disabled || ui->surface.disabled_depth > 0;
}

void tarn_ui_end_disabled(TarnUi *ui) {
    ui->surface.disabled_depth -= ui->surface.disabled_depth > 0;
}

UiBox *tarn_ui_box(const TarnUi *ui) {
    TARN_REQUIRE(ui->boxes.count > 0);
    return &ui->boxes.items[ui->boxes.count - 1];
}

static void override(float wanted, float *size, float *share) {
    if (wanted < 0) {
        *share = -wanted;
    } else if (wanted > 0) {
        *size = wanted == TARN_UI_FIT ? *size : wanted;
        *share = 0;
    }
}

static float fill_size(UiBox *box, float room, float share, float least) {
    const UiState *last = box->state;
    box->shares += share;
    float size = last->shares > 0 ? (room - last->fixed) * share / last->shares : room - box->cursor;
    return tarn_max(size, least);
}

static TarnRect place_in_lines(UiBox *box, UiSize size) {
    float width = tarn_min(size.width, box->inner.width);
    box->fixed += size.share_x > 0 ? 0 : size.width;
    box->shrinkable += size.shrinks && size.share_x == 0 ? size.width : 0;
    box->shares += size.share_x;
    if (box->cursor + width > box->inner.width && box->count > 1) {
        box->line_top += box->line_height + box->gap;
        box->cursor = 0;
    }
    float height = size.share_y > 0 ? box->line_height : tarn_min(size.height, box->line_height);
    TarnRect rect = {box->inner.x + box->cursor, box->inner.y + box->line_top + (box->line_height - height) / 2, width,
                     height};
    box->cursor += width;
    box->needed = (TarnVec2){box->needed.x + size.width, box->line_top + box->line_height};
    return rect;
}

static bool must_wrap(const UiBox *box, float fixed, float shrinkable) {
    return box->wraps && fixed - shrinkable > box->inner.width;
}

static TarnRect place_in_row(UiBox *box, UiSize size) {
    const UiState *last = box->state;
    if (must_wrap(box, last->fixed, last->shrinkable)) {
        return place_in_lines(box, size);
    }
    float width = size.width;
    if (size.share_x > 0 && !box->fits_width) {
        width = fill_size(box, box->inner.width, size.share_x, tarn_min(size.width, LEAST_FILL_WIDTH));
    } else {
        float excess = last->fixed - box->inner.width;
        box->fixed += width;
        box->shrinkable += size.shrinks ? width : 0;
        if (size.shrinks && excess > 0 && last->shrinkable > 0 && !box->fits_width) {
            width = tarn_max(width - excess * width / last->shrinkable, tarn_min(width, LEAST_FILL_WIDTH));
        }
    }
    float height = size.share_y > 0 ? box->inner.height : size.height;
    float drop = size.at_top ? 0 : tarn_max(box->inner.height - height, 0) / 2;
    TarnRect rect = {box->inner.x + box->cursor, box->inner.y + drop, width, height};
    box->cursor += width;
    box->needed = (TarnVec2){box->needed.x + size.width, tarn_max(box->needed.y, size.height)};
    return rect;
}

static TarnRect place_in_column(UiBox *box, UiSize size) {
    float room = tarn_max(box->inner.width - box->indent, 0);
    float height = box->row_height > 0 ? box->row_height : size.height;
    if (size.share_y > 0 && !box->fits_height && box->row_height == 0) {
        height = fill_size(box, box->inner.height, size.share_y, tarn_min(size.height, LEAST_FILL_HEIGHT));
    } else {
        box->fixed += height;
    }
    TarnRect rect = {box->inner.x + box->indent, box->inner.y + box->cursor,
                     size.share_x > 0 ? room : tarn_min(size.width, room), height};
    box->cursor += height;
    box->needed = (TarnVec2){tarn_max(box->needed.x, size.width + box->indent), box->needed.y + size.height};
    return rect;
}

TarnRect tarn_ui_place(TarnUi *ui, UiSize size) {
    UiNext next = ui->next;
    ui->next = (UiNext){0};
    if (next.has_rect) {
        next.rect.width = next.rect.width > 0 ? next.rect.width : size.width;
        next.rect.height = next.rect.height > 0 ? next.rect.height : size.height;
        return next.rect;
    }
    override(next.width, &size.width, &size.share_x);
    override(next.height, &size.height, &size.share_y);
    size.shrinks &= next.width == 0;
    UiBox *box = tarn_ui_box(ui);
    if (box->count++ > 0) {
        box->cursor += box->gap;
        box->fixed += box->gap;
        *(box->horizontal ? &box->needed.x : &box->needed.y) += box->gap;
    }
    return box->horizontal ? place_in_row(box, size) : place_in_column(box, size);
}

// An id that is pushed twice in a frame counts its boxes twice, so a state that is taken passes on to another.
static UiState *unnamed_state(TarnUi *ui) {
    UiScope *scope = &ui->scopes.items[ui->scope];
    UiState *state = NULL;
    do {
        state = tarn_ui_state(ui, tarn_ui_key_under(scope->key + ++scope->box_count * 0x9E3779B97F4A7C15ULL, "#"));
    } while (state->seen_frame == ui->frame_number);
    return state;
}

UiBox *tarn_ui_push_box(TarnUi *ui, UiState *state, TarnRect rect, bool horizontal) {
    UiBox box = {.state = state ? state : unnamed_state(ui),
                 .rect = rect,
                 .inner = rect,
                 .horizontal = horizontal,
                 .gap = ui->theme.gap};
    box.state->seen_frame = ui->frame_number;
    tarn_array_push(&ui->boxes, box);
    return tarn_ui_box(ui);
}

static bool differs(float a, float b) {
    return fabsf(a - b) > 0.05f;
}

void tarn_ui_pop_box(TarnUi *ui) {
    UiBox box = *tarn_ui_box(ui);
    UiState *state = box.state;
    ui->boxes.count--;
    TarnVec2 size = {box.needed.x + 2 * box.padding.x, box.needed.y + 2 * box.padding.y};
    bool squeezed = (box.shrinkable > 0 || box.wraps) && tarn_max(box.fixed, state->fixed) > box.inner.width;
    if ((box.shares > 0 || squeezed) && (differs(box.fixed, state->fixed) || differs(box.shares, state->shares))) {
        ui->remeasure = true;
    }
    if ((box.fits_width && differs(size.x, state->size.x)) || (box.fits_height && differs(size.y, state->size.y))) {
        ui->remeasure = true;
    }
    // The parent took last frame's size; correcting it now lets nested boxes come right in one more frame.
    UiBox *parent = box.in_flow ? tarn_ui_box(ui) : NULL;
    if (parent && parent->horizontal) {
        parent->needed.y = box.fits_height ? tarn_max(parent->needed.y, size.y) : parent->needed.y;
    } else if (parent && box.fits_height && parent->row_height == 0) {
        float growth = size.y - box.rect.height;
        parent->cursor += growth;
        parent->fixed += growth;
        parent->needed = (TarnVec2){tarn_max(parent->needed.x, size.x + parent->indent), parent->needed.y + growth};
    }
    state->fixed = box.fixed;
    state->shares = box.shares;
    state->shrinkable = box.shrinkable;
    state->size = size;
    if (box.disables) {
        tarn_ui_end_disabled(ui);
    }
}

static UiBox *begin_box(TarnUi *ui, bool horizontal) {
    UiNext next = ui->next;
    UiState *state = unnamed_state(ui);
    const UiBox *parent = tarn_ui_box(ui);
    bool in_list = parent->row_height > 0 && !next.has_rect;
    bool fits_width = next.has_rect ? next.rect.width <= 0 : next.width == TARN_UI_FIT;
    bool fits_height = next.has_rect ? next.rect.height <= 0 : next.height == 0 || next.height == TARN_UI_FIT;
    fits_height |= next.height < 0 && parent->fits_height && !parent->horizontal;
    UiSize size = {.width = state->size.x, .height = state->size.y, .share_x = 1, .at_top = !horizontal};
    TarnRect rect = tarn_ui_place(ui, size);
    UiBox *box = tarn_ui_push_box(ui, state, rect, horizontal);
    box->in_flow = !next.has_rect;
    box->fits_width = fits_width;
    box->fits_height = fits_height && !in_list;
    box->disables = next.disabled;
    if (next.disabled) {
        tarn_ui_begin_disabled(ui, true);
    }
    return box;
}

void tarn_ui_begin_row(TarnUi *ui) {
    begin_box(ui, true);
}

void tarn_ui_end_row(TarnUi *ui) {
    TARN_REQUIRE(tarn_ui_box(ui)->horizontal);
    tarn_ui_pop_box(ui);
}

void tarn_ui_begin_column(TarnUi *ui) {
    begin_box(ui, false);
}

void tarn_ui_end_column(TarnUi *ui) {
    TARN_REQUIRE(!tarn_ui_box(ui)->horizontal && !tarn_ui_box(ui)->scrolls && ui->boxes.count > 1);
    tarn_ui_pop_box(ui);
}

void tarn_ui_set_gap(TarnUi *ui, float gap) {
    tarn_ui_box(ui)->gap = gap;
}

void tarn_ui_set_padding(TarnUi *ui, float x, float y) {
    UiBox *box = tarn_ui_box(ui);
    box->inner = tarn_rect_inset(box->inner, x - box->padding.x, y - box->padding.y);
    // A scroll bar stands in the padding.
    box->inner.width += box->has_bar ? tarn_max(x - 3, 0) - tarn_max(box->padding.x - 3, 0) : 0;
    box->padding = (TarnVec2){x, y};
}

void tarn_ui_set_background(TarnUi *ui, TarnRgba color, float radius) {
    const UiBox *box = tarn_ui_box(ui);
    tarn_draw_rect(tarn_ui_draw_list(ui), box->rect, radius, color);
    if (!box->scrolls) {
        tarn_ui_block(ui, box->rect);
    }
}

void tarn_ui_begin_toolbar(TarnUi *ui, const char *id) {
    bool floats = ui->next.has_rect;
    tarn_ui_push_id(ui, id);
    tarn_ui_begin_row(ui);
    UiBox *box = tarn_ui_box(ui);
    box->wraps = box->fits_height && !box->fits_width;
    box->line_height = ui->theme.control_height;
    tarn_ui_set_gap(ui, 2);
    tarn_ui_set_padding(ui, floats ? 3 : 6, floats ? 3 : 4);
    tarn_ui_set_background(ui, tarn_rgba_fade(ui->theme.panel, floats ? 0.92f : 1), floats ? ui->theme.radius + 2 : 0);
}

void tarn_ui_end_toolbar(TarnUi *ui) {
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
}

void tarn_ui_space(TarnUi *ui, float size) {
    float length = tarn_max(size, 0);
    float share = tarn_max(-size, 0);
    bool horizontal = tarn_ui_box(ui)->horizontal;
    tarn_ui_place(ui, horizontal ? (UiSize){.width = length, .share_x = share}
                                 : (UiSize){.height = length, .share_y = share});
}

void tarn_ui_separator(TarnUi *ui) {
    float thickness = tarn_max(floorf(ui->frame.scale), 1) / ui->frame.scale;
    TarnRect line;
    if (tarn_ui_box(ui)->horizontal) {
        TarnRect rect = tarn_ui_place(ui, (UiSize){.width = 10, .share_y = 1});
        line = tarn_ui_centered(rect, thickness, tarn_max(rect.height - 8, 0));
    } else {
        TarnRect rect = tarn_ui_place(ui, (UiSize){.height = 8, .share_x = 1});
        line = tarn_ui_centered(rect, rect.width, thickness);
    }
    tarn_draw_rect(tarn_ui_draw_list(ui), line, 0, ui->theme.line);
}

void tarn_ui_indent(TarnUi *ui, float amount) {
    tarn_ui_box(ui)->indent += amount;
}

TarnRect tarn_ui_take(TarnUi *ui, float width, float height) {
    return tarn_ui_place(ui, (UiSize){.width = width < 0 ? LEAST_FILL_WIDTH : width,
                                      .height = height < 0 ? LEAST_FILL_HEIGHT : height,
                                      .share_x = tarn_max(-width, 0),
                                      .share_y = tarn_max(-height, 0)});
}

TarnRect tarn_ui_remaining(const TarnUi *ui) {
    const UiBox *box = tarn_ui_box(ui);
    TarnRect rect = box->inner;
    float used = box->cursor + (box->count > 0 ? box->gap : 0);
    tarn_ui_cut_left(&rect, box->horizontal ? used : box->indent);
    tarn_ui_cut_top(&rect, box->horizontal ? 0 : used);
    return (TarnRect){rect.x, rect.y, tarn_max(rect.width, 0), tarn_max(rect.height, 0)};
}

bool tarn_ui_splitter(TarnUi *ui, const char *id, float *size, float least, float most) {
    bool horizontal = tarn_ui_box(ui)->horizontal;
    UiSize extent = horizontal ? (UiSize){.width = 6, .share_y = 1} : (UiSize){.height = 6, .share_x = 1};
    UiWidget widget = tarn_ui_widget(ui, id, extent, UI_KEEPS_FOCUS);
    TarnUiArea area = widget.area;
    float before = *size;
    if (area.pressed[TARN_UI_LEFT]) {
        ui->capture.start_value = *size;
    } else if (area.held[TARN_UI_LEFT] || area.cancelled) {
        float travel = area.cancelled ? 0 : (horizontal ? ui->capture.travel.x : ui->capture.travel.y);
        *size = tarn_clamp((float)ui->capture.start_value + travel, least, most);
    }
    bool lit = area.hovered || area.held[TARN_UI_LEFT];
    if (lit) {
        tarn_ui_set_cursor(ui, horizontal ? SDL_SYSTEM_CURSOR_EW_RESIZE : SDL_SYSTEM_CURSOR_NS_RESIZE);
    }
    float thickness = lit ? 2 : 1;
    TarnRect line = tarn_ui_centered(widget.rect, horizontal ? thickness : widget.rect.width,
                                     horizontal ? widget.rect.height : thickness);
    tarn_draw_rect(tarn_ui_draw_list(ui), line, 0, lit ? ui->theme.accent_text : ui->theme.line);
    tarn_ui_describe(ui, &widget, "splitter", NULL, tarn_ui_number_value(*size));
    return *size != before;
}

void tarn_ui_begin_property(TarnUi *ui, const char *id, const char *label, const char *help, bool highlighted) {
    const TarnUiTheme *theme = &ui->theme;
    const UiBox *parent = tarn_ui_box(ui);
    // Controls line up however far their labels are indented.
    float width = tarn_max(floorf(tarn_clamp(parent->inner.width * 0.32f, 64, 200)) - parent->indent, 32);
    tarn_ui_begin_row(ui);
    UiSize size = {.width = width, .height = theme->control_height, .at_top = true};
    UiWidget widget = tarn_ui_widget(ui, tarn_ui_format(ui, "%s/label", id), size, UI_PASSIVE);
    tarn_ui_box(ui)->label = widget;
    if (!widget.visible) {
        return;
    }
    TarnRgba color = highlighted ? theme->text : tarn_rgba_mix(theme->text_dim, theme->text, 0.25f);
    TarnRect rect = widget.rect;
    TarnRect mark = tarn_ui_cut_left(&rect, 6);
    if (highlighted) {
        tarn_draw_rect(tarn_ui_draw_list(ui), (TarnRect){mark.x, mark.y + 6, 2, mark.height - 12}, 1,
                       theme->accent_text);
    }
    bool fits = tarn_ui_draw_line(ui, rect, label, (TarnUiLabel){.color = tarn_ui_ink(&widget, color)});
    if (widget.key == ui->hot_passive && (!fits || (help && help[0]))) {
        tarn_ui_tooltip(ui, help && help[0] ? tarn_ui_format(ui, "%s\n%s", label, help) : label);
    }
    tarn_ui_describe(ui, &widget, "label", label, tarn_ui_no_value());
}

void tarn_ui_end_property(TarnUi *ui) {
    ui->surface.last = tarn_ui_box(ui)->label;
    tarn_ui_end_row(ui);
}
