// What the files of the Animator editor share.
#pragma once

#include "animation/playback.h"
#include "project/assets/controller_edit.h"
#include "tools/animation/staged_model.h"
#include "tools/asset_tool/asset_tool.h"

// A node of the graph is a state's position in its layer, or one of these.
#define NO_NODE UINT32_MAX
#define ANY_NODE (UINT32_MAX - 1)

#define NAMELESS_ZOOM 0.3f
#define NODE_WIDTH 140.0f
#define NODE_HEIGHT 42.0f

typedef struct AnimatorSettings {
    TarnAssetRef asset;
    uint32_t layer;
    bool preview_plays;
    TarnPreviewSettings stage;
} AnimatorSettings;

typedef enum GraphDrag {
    GRAPH_IDLE,
    GRAPH_MOVING,
    GRAPH_BOXING,
    GRAPH_LINKING,  // until the button is let go
    GRAPH_AWAITING, // a click on the state to link to
} GraphDrag;

typedef struct SelectedNode {
    uint32_t node;
    TarnVec2 before; // its place as the drag began
} SelectedNode;

typedef struct AnimatorEditor {
    TarnToolContext *context;
    AnimatorSettings *settings;
    // For the frame.
    TarnAssetRef asset;
    TarnController *controller; // the tool's copy
    TarnAnimatorLayer *layer;   // NULL if it has none
    TarnEntity watched;         // in Play, the selected entity whose Animator has this controller
    TarnRect graph;

    TarnId opened; // the asset and the layer that the rest is for
    uint64_t selection_revision;
    TarnVec2 origin; // the place at the top left of the view
    float zoom;
    bool must_frame; // until the view is moved
    bool frames_all; // however small that makes it
    TarnVec2 framed_size;
    float resting_height; // of the view, when no button was held

    TARN_ARRAY(SelectedNode) selected;
    uint32_t transition; // selected, or TARN_NO_INDEX
    GraphDrag drag;
    uint32_t link_from;
    TarnVec2 menu_place;
    bool renames;
    uint32_t new_parameter; // its position from 1, until its name has the keyboard

    uint32_t motion; // selected in the blend
    bool drags_motion;
    bool pressed_blend; // since the graph: a double-click on a state may end where the blend space has just appeared
    TarnVec2 blend_at;
    TarnRect blend_range;

    TarnPreview *stage;
    TarnStagedModel staged;
    TarnRests rests;
    double phase;
    double seconds;
} AnimatorEditor;

// The state if it alone is selected.
static inline TarnAnimatorState *selected_state(const AnimatorEditor *editor) {
    return editor->selected.count == 1 && editor->selected.items[0].node < editor->layer->states.count
               ? &editor->layer->states.items[editor->selected.items[0].node]
               : NULL;
}

static inline TarnTransition *selected_transition(const AnimatorEditor *editor) {
    return editor->transition < editor->layer->transitions.count ? &editor->layer->transitions.items[editor->transition]
                                                                 : NULL;
}

static inline uint32_t node_named(const AnimatorEditor *editor, TarnString name) {
    return tarn_string_get(name)[0] ? tarn_layer_state(editor->layer, name.text, NULL) : ANY_NODE;
}

static inline uint32_t start_node(const TarnAnimatorLayer *layer) {
    return tarn_string_get(layer->start)[0] ? tarn_layer_state(layer, layer->start.text, NULL) : 0;
}

static inline TarnVec2 *place_of_node(const AnimatorEditor *editor, uint32_t node) {
    return node == ANY_NODE ? &editor->layer->any_state_position : &editor->layer->states.items[node].graph_position;
}

static inline bool apply_now(AnimatorEditor *editor, const char *title) {
    return tarn_tool_apply(editor->context, TARN_UI_INSTANT_EDIT, title);
}

// graph_draw.c
TarnVec2 tarn_diagram_to_screen(const AnimatorEditor *editor, TarnVec2 place);
TarnRect tarn_diagram_node_rect(const AnimatorEditor *editor, uint32_t node);
// These two give TARN_NO_INDEX for none.
uint32_t tarn_diagram_node_at(const AnimatorEditor *editor, TarnVec2 point);
uint32_t tarn_diagram_transition_at(const AnimatorEditor *editor, TarnVec2 point);
bool tarn_diagram_is_on_port(const AnimatorEditor *editor, uint32_t node, TarnVec2 point);
void tarn_diagram_paint(AnimatorEditor *editor, TarnUiArea area);

// graph.c
bool tarn_diagram_is_selected(const AnimatorEditor *editor, uint32_t node);
// Alone; NO_NODE selects nothing.
void tarn_diagram_select(AnimatorEditor *editor, uint32_t node);
// With a NULL place it takes a free one.
void tarn_diagram_add_state(AnimatorEditor *editor, const TarnVec2 *place, bool blends);
void tarn_diagram_delete_selection(AnimatorEditor *editor);
void tarn_diagram_draw(AnimatorEditor *editor);
// The clips that are being dropped on the last widget, in this frame. Returns their number.
uint32_t tarn_dropped_clips(AnimatorEditor *editor, const TarnAssetRef **clips);

// parameters.c
void tarn_animator_draw_parameters(AnimatorEditor *editor);
// A list of the parameters. Returns true if the name changed.
bool tarn_animator_choose_parameter(AnimatorEditor *editor, const char *id, TarnString *name, bool optional);
// Of the watched entity.
void tarn_animator_set_live(AnimatorEditor *editor, const char *parameter, float value);

void tarn_animator_draw_details(AnimatorEditor *editor);
void tarn_animator_draw_blend_space(AnimatorEditor *editor, TarnAnimatorState *state);
void tarn_animator_draw_preview(AnimatorEditor *editor, float height);
