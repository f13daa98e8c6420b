// Where the graph's nodes and arrows are on the screen, and drawing them.
#include "tools/animator/local.h"

#define GRID 40.0f
#define PORT_REACH 10.0f
#define START_COLOR 0xb06a1cffu
#define ANY_COLOR 0x2c7d76ffu

typedef struct Arrow {
    uint32_t from, to; // `to` is NO_NODE if it is not drawn
    TarnVec2 start, end;
} Arrow;

TarnVec2 tarn_diagram_to_screen(const AnimatorEditor *editor, TarnVec2 place) {
    return (TarnVec2){editor->graph.x + (place.x - editor->origin.x) * editor->zoom,
                      editor->graph.y + (place.y - editor->origin.y) * editor->zoom};
}

TarnRect tarn_diagram_node_rect(const AnimatorEditor *editor, uint32_t node) {
    TarnVec2 at = tarn_diagram_to_screen(editor, *place_of_node(editor, node));
    TarnVec2 size = {NODE_WIDTH * editor->zoom, NODE_HEIGHT * editor->zoom};
    return (TarnRect){tarn_clamp(at.x, -1e6f, 1e6f) - size.x / 2, tarn_clamp(at.y, -1e6f, 1e6f) - size.y / 2, size.x,
                      size.y};
}

static TarnVec2 port_of(const AnimatorEditor *editor, uint32_t node) {
    TarnRect rect = tarn_diagram_node_rect(editor, node);
    return (TarnVec2){rect.x + rect.width, rect.y + rect.height / 2};
}

bool tarn_diagram_is_on_port(const AnimatorEditor *editor, uint32_t node, TarnVec2 point) {
    TarnVec2 port = port_of(editor, node);
    return hypotf(port.x - point.x, port.y - point.y) <= PORT_REACH * tarn_min(editor->zoom + 0.2f, 1);
}

uint32_t tarn_diagram_node_at(const AnimatorEditor *editor, TarnVec2 point) {
    for (uint32_t i = editor->layer->states.count + 1; i-- > 0;) {
        uint32_t node = i > 0 ? i - 1 : ANY_NODE;
        if (tarn_rect_contains(tarn_diagram_node_rect(editor, node), point) ||
            tarn_diagram_is_on_port(editor, node, point)) {
            return node;
        }
    }
    return NO_NODE;
}

// Each keeps to its right, so that the ways there and back, and several of one way, lie side by side.
static Arrow *find_arrows(const AnimatorEditor *editor) {
    const TarnAnimatorLayer *layer = editor->layer;
    Arrow *arrows = TARN_ARENA_NEW(tarn_ui_arena(editor->context->ui), Arrow, layer->transitions.count + 1);
    TarnMap nodes = {0};
    TarnMap seen = {0};
    for (uint32_t i = 0; i <= layer->states.count; i++) {
        bool is_any = i == layer->states.count;
        tarn_map_put(&nodes, tarn_hash_text(is_any ? "" : tarn_string_get(layer->states.items[i].name)),
                     is_any ? ANY_NODE : i);
    }
    for (uint32_t i = 0; i < layer->transitions.count; i++) {
        const uint64_t *from = tarn_map_find(&nodes, tarn_hash_text(tarn_string_get(layer->transitions.items[i].from)));
        const uint64_t *to = tarn_map_find(&nodes, tarn_hash_text(tarn_string_get(layer->transitions.items[i].to)));
        Arrow *arrow = &arrows[i];
        arrow->to = NO_NODE;
        if (!from || !to || *to == ANY_NODE) {
            continue;
        }
        TarnId pair = {*from + 1, *to};
        const uint64_t *before = tarn_map_find(&seen, pair);
        uint64_t lane = before ? *before : 0;
        tarn_map_put(&seen, pair, lane + 1);
        TarnVec2 a = tarn_rect_center(tarn_diagram_node_rect(editor, (uint32_t)*from));
        TarnVec2 b = tarn_rect_center(tarn_diagram_node_rect(editor, (uint32_t)*to));
        float aside = (7 + 12 * (float)lane) * editor->zoom;
        if (*from == *to) {
            aside += (NODE_HEIGHT / 2 + 6) * editor->zoom;
            a.x += 22 * editor->zoom;
            b.x -= 22 * editor->zoom;
        }
        float length = tarn_max(hypotf(b.x - a.x, b.y - a.y), 1);
        TarnVec2 side = {(a.y - b.y) / length * aside, (b.x - a.x) / length * aside};
        *arrow = (Arrow){(uint32_t)*from, (uint32_t)*to, {a.x + side.x, a.y + side.y}, {b.x + side.x, b.y + side.y}};
    }
    tarn_map_free(&nodes);
    tarn_map_free(&seen);
    return arrows;
}

uint32_t tarn_diagram_transition_at(const AnimatorEditor *editor, TarnVec2 point) {
    const Arrow *arrows = find_arrows(editor);
    uint32_t found = TARN_NO_INDEX;
    float best = 7;
    for (uint32_t i = 0; i < editor->layer->transitions.count; i++) {
        TarnVec2 way = {arrows[i].end.x - arrows[i].start.x, arrows[i].end.y - arrows[i].start.y};
        TarnVec2 offset = {point.x - arrows[i].start.x, point.y - arrows[i].start.y};
        float along =
            tarn_clamp((offset.x * way.x + offset.y * way.y) / tarn_max(way.x * way.x + way.y * way.y, 1), 0, 1);
        float distance = hypotf(offset.x - way.x * along, offset.y - way.y * along);
        if (arrows[i].to != NO_NODE && distance < best) {
            best = distance;
            found = i;
        }
    }
    return found;
}

static void draw_arrow(const AnimatorEditor *editor, TarnVec2 start, TarnVec2 end, float thickness, TarnRgba color) {
    TarnDrawList *list = tarn_ui_draw_list(editor->context->ui);
    float scale = 6 * tarn_max(editor->zoom, 0.7f) / tarn_max(hypotf(end.x - start.x, end.y - start.y), 1);
    TarnVec2 way = {(end.x - start.x) * scale, (end.y - start.y) * scale};
    TarnVec2 middle = {(start.x + end.x) / 2, (start.y + end.y) / 2};
    TarnVec2 head[] = {{middle.x + way.x, middle.y + way.y},
                       {middle.x - way.x - way.y * 0.8f, middle.y - way.y + way.x * 0.8f},
                       {middle.x - way.x + way.y * 0.8f, middle.y - way.y - way.x * 0.8f}};
    tarn_draw_line(list, start, end, thickness, color);
    tarn_draw_convex(list, head, 3, color);
}

// Of the watched entity, in this layer.
static const TarnPlaying *playing_of(const AnimatorEditor *editor, uint32_t node) {
    const TarnPlayback *playback = tarn_get(tarn_editor_world(editor->context->editor), editor->watched, TarnPlayback);
    for (uint32_t i = playback && node != ANY_NODE ? playback->playing.count : 0; i-- > 0;) {
        const TarnPlaying *playing = &playback->playing.items[i];
        if (playing->layer == editor->settings->layer &&
            playing->state == tarn_state_key(tarn_string_get(editor->layer->states.items[node].name))) {
            return playing;
        }
    }
    return NULL;
}

static const TarnPlaying *current_of(const AnimatorEditor *editor) {
    const TarnPlayback *playback = tarn_get(tarn_editor_world(editor->context->editor), editor->watched, TarnPlayback);
    return playback ? tarn_playback_current(playback, editor->settings->layer) : NULL;
}

static void draw_transitions(AnimatorEditor *editor) {
    TarnUi *ui = editor->context->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    const Arrow *arrows = find_arrows(editor);
    const TarnPlaying *current = current_of(editor);
    for (uint32_t i = 0; i < editor->layer->transitions.count; i++) {
        const Arrow *arrow = &arrows[i];
        if (arrow->to == NO_NODE) {
            continue;
        }
        bool is_taken =
            current && current->weight < 1 && current->transition == i + 1 && playing_of(editor, arrow->to) == current;
        TarnRgba color = is_taken ? theme->success : i == editor->transition ? theme->accent_text : theme->text_dim;
        draw_arrow(editor, arrow->start, arrow->end, is_taken || i == editor->transition ? 2.5f : 1.5f, color);
        for (int end = 0; arrow->from == arrow->to && end < 2; end++) {
            TarnVec2 point = end ? arrow->end : arrow->start;
            tarn_draw_line(tarn_ui_draw_list(ui), point,
                           (TarnVec2){point.x, tarn_diagram_node_rect(editor, arrow->to).y}, 1.5f, color);
        }
        tarn_ui_record(
            ui, tarn_ui_format(ui, "transitions/%u", i), "transition", NULL,
            (TarnUiValue){.kind = TARN_UI_BOOL, .number = is_taken},
            (TarnRect){(arrow->start.x + arrow->end.x) / 2 - 3, (arrow->start.y + arrow->end.y) / 2 - 3, 6, 6});
    }
}

static const char *caption_of(TarnUi *ui, const TarnAnimatorState *state) {
    if (state->blend.count > 0) {
        return tarn_ui_format(ui, "Blend of %u", state->blend.count);
    }
    const char *clip = tarn_asset_ref_is_null(state->clip) ? "No clip" : tarn_clip_name(state->clip);
    return tarn_text_equal(clip, state->name.text) ? NULL : clip;
}

static void draw_node(AnimatorEditor *editor, uint32_t node, bool hovered) {
    TarnUi *ui = editor->context->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnRect rect = tarn_diagram_node_rect(editor, node);
    if (tarn_rect_is_empty(tarn_rect_intersect(rect, editor->graph))) {
        return;
    }
    const TarnAnimatorState *state = node == ANY_NODE ? NULL : &editor->layer->states.items[node];
    const char *name = state ? tarn_string_get(state->name) : "Any State";
    const TarnPlaying *playing = playing_of(editor, node);
    bool is_current = playing && playing == current_of(editor);
    float radius = 6 * editor->zoom;
    tarn_draw_shadow(list, rect, radius, 5, 0x00000070u);
    tarn_draw_rect(list, rect, radius,
                   !state                              ? ANY_COLOR
                   : node == start_node(editor->layer) ? START_COLOR
                                                       : tarn_rgba_mix(theme->control, theme->text, 0.08f));
    if (playing) {
        TarnRect bar = {rect.x + radius, rect.y + rect.height - 6 * editor->zoom, rect.width - 2 * radius,
                        3 * editor->zoom};
        tarn_draw_rect(list, bar, 1, 0x00000080u);
        bar.width *= (float)playing->phase;
        tarn_draw_rect(list, bar, 1, is_current ? theme->success : theme->text_dim);
    }
    if (is_current) {
        tarn_draw_border(list, tarn_rect_inset(rect, -4, -4), radius + 4, 2, theme->success);
    }
    if (tarn_diagram_is_selected(editor, node)) {
        tarn_draw_border(list, tarn_rect_inset(rect, -2, -2), radius + 2, 2, theme->accent_text);
    }
    const char *caption = state && editor->zoom > 0.7f ? caption_of(ui, state) : NULL;
    TarnRect line = {rect.x + 4, rect.y + (caption ? 3 * editor->zoom : 0), rect.width - 8,
                     caption ? rect.height * 0.46f : rect.height};
    if (editor->zoom > NAMELESS_ZOOM) {
        tarn_ui_draw_text(ui, line, name,
                          (TarnUiLabel){.role = TARN_UI_STRONG,
                                        .size = roundf(tarn_max(13 * editor->zoom, 9)),
                                        .color = 0xffffffffu,
                                        .align = TARN_ALIGN_CENTER});
    }
    if (caption) {
        line.y += line.height * 0.82f;
        tarn_ui_draw_text(
            ui, line, caption,
            (TarnUiLabel){.size = roundf(11 * editor->zoom), .color = 0xffffffb0u, .align = TARN_ALIGN_CENTER});
    }
    TarnVec2 port = port_of(editor, node);
    tarn_draw_circle(list, port, (hovered ? 6.0f : 3.5f) * tarn_min(editor->zoom, 1),
                     hovered ? theme->accent_text : theme->text_dim);
    const char *id = state ? tarn_ui_format(ui, "states/%u", node) : "any";
    tarn_ui_record(ui, id, "state", name, (TarnUiValue){.kind = TARN_UI_BOOL, .number = is_current}, rect);
    tarn_ui_record(ui, tarn_ui_format(ui, "%s/port", id), "port", NULL, (TarnUiValue){0},
                   (TarnRect){port.x - 3, port.y - 3, 6, 6});
}

static void draw_grid(const AnimatorEditor *editor) {
    TarnDrawList *list = tarn_ui_draw_list(editor->context->ui);
    const TarnUiTheme *theme = tarn_ui_theme(editor->context->ui);
    TarnRect rect = editor->graph;
    TarnVec2 zero = tarn_diagram_to_screen(editor, (TarnVec2){0, 0});
    float step = GRID * editor->zoom * (editor->zoom < 0.4f ? 4.0f : 1.0f);
    TarnRgba color = tarn_rgba_fade(theme->text, 0.05f);
    tarn_draw_rect(list, rect, 0, theme->field);
    for (int i = 0; (float)(i - 1) * step < tarn_max(rect.width, rect.height); i++) {
        tarn_draw_rect(list,
                       (TarnRect){rect.x + fmodf(zero.x - rect.x, step) + (float)i * step, rect.y, 1, rect.height}, 0,
                       color);
        tarn_draw_rect(list, (TarnRect){rect.x, rect.y + fmodf(zero.y - rect.y, step) + (float)i * step, rect.width, 1},
                       0, color);
    }
}

void tarn_diagram_paint(AnimatorEditor *editor, TarnUiArea area) {
    TarnUi *ui = editor->context->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    tarn_draw_push_clip(list, editor->graph);
    draw_grid(editor);
    draw_transitions(editor);
    if (editor->drag >= GRAPH_LINKING) {
        draw_arrow(editor, tarn_rect_center(tarn_diagram_node_rect(editor, editor->link_from)), area.pointer, 2,
                   theme->accent_text);
    }
    uint32_t hovered = area.hovered ? tarn_diagram_node_at(editor, area.pointer) : NO_NODE;
    if (hovered < editor->layer->states.count && editor->zoom < 1) {
        tarn_ui_tooltip(ui, tarn_string_get(editor->layer->states.items[hovered].name));
    }
    draw_node(editor, ANY_NODE, hovered == ANY_NODE);
    for (uint32_t i = 0; i < editor->layer->states.count; i++) {
        draw_node(editor, i, hovered == i);
    }
    if (editor->drag == GRAPH_BOXING && area.dragging) {
        tarn_draw_rect(list, tarn_ui_drag_box(area), 0, tarn_rgba_fade(theme->accent, 0.2f));
        tarn_draw_border(list, tarn_ui_drag_box(area), 0, 1, theme->accent_text);
    }
    if (editor->layer->transitions.count == 0) {
        const char *hint = editor->layer->states.count == 0 ? "Drop clips here, or double-click for a state"
                                                            : "Drag a state's dot to another state for a transition";
        TarnRect line = {editor->graph.x, editor->graph.y + editor->graph.height - 26, editor->graph.width, 26};
        tarn_draw_rect(list, line, 0, theme->field);
        tarn_ui_draw_text(ui, line, hint, (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
    }
    tarn_draw_pop_clip(list);
}
