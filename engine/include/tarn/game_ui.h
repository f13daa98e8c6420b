// Menus and HUDs, as entities below a GuiCanvas. Later siblings lie on top of earlier ones.
//
// Lengths are the canvas's units, and +y is down. Sides are in the order left, top, right, bottom.
#pragma once

#include <tarn/ecs.h>

typedef enum TarnGuiMode {
    TARN_GUI_MENU,  // keyboard and gamepads move a focus between its controls
    TARN_GUI_HUD,   // for the pointer alone
    TARN_GUI_MODAL, // a menu that shuts out the canvases below it, and takes every click
} TarnGuiMode;

typedef enum TarnGuiScaling {
    TARN_GUI_SCALE_TO_FIT,
    TARN_GUI_SCALE_BY_HEIGHT,
    TARN_GUI_SCALE_BY_WIDTH,
} TarnGuiScaling;

typedef struct TarnGuiCanvas {
    TarnGuiMode mode;
    TarnVec2 design_size;
    TarnGuiScaling scaling;
    int32_t order;
    TarnEntityRef focus;
} TarnGuiCanvas;

// For the entity and all below it.
typedef struct TarnGuiStyle {
    TarnAssetRef font;
    float font_size;
    TarnColor text;
    TarnColor accent;
    TarnColor control;
    float radius;
} TarnGuiStyle;

// An entity that has another Gui component and not this one is placed by its defaults.
typedef struct TarnGuiElement {
    TarnVec2 anchor; // this point of the element lies on the same point of its parent; 0 to 1 from the top left
    TarnVec2 offset;
    TarnVec2 size;    // where both this and `stretch` are 0, it fits its contents
    TarnVec2 stretch; // the share of the parent's size that is added to `size`
    float grow;       // its share of what is left over in a row or column
    bool floating;    // placed by its anchor, though its parent has a layout
    float opacity;
    bool interactive;
} TarnGuiElement;

typedef enum TarnGuiFlow {
    TARN_GUI_COLUMN,
    TARN_GUI_ROW,
    TARN_GUI_GRID,
} TarnGuiFlow;

typedef enum TarnGuiAlign {
    TARN_GUI_START,
    TARN_GUI_CENTER,
    TARN_GUI_END,
    TARN_GUI_FILL, // for layouts
} TarnGuiAlign;

typedef struct TarnGuiLayout {
    TarnGuiFlow flow;
    uint32_t columns;
    float spacing;
    TarnVec4 padding;
    TarnGuiAlign align;   // across the flow
    TarnGuiAlign justify; // along it
} TarnGuiLayout;

typedef struct TarnGuiPanel {
    TarnColor color;
    float radius;
    float border;
    TarnColor border_color;
    float shadow;
    bool clip;
    bool takes_pointer;
} TarnGuiPanel;

typedef struct TarnGuiImage {
    TarnAssetRef texture;
    TarnColor color;
    TarnVec4 slices; // texels at each side that are not stretched
    float scale;     // units for one texel
    TarnVec4 region; // x, y, width and height in the texture, 0 to 1
    bool keep_aspect;
} TarnGuiImage;

typedef struct TarnGuiText {
    TarnString text;
    float size;      // 0 for the style's
    TarnColor color; // multiplies the style's
    TarnGuiAlign align;
    TarnGuiAlign vertical_align;
    bool bold;
    bool wrap;
    bool shadow;
} TarnGuiText;

typedef struct TarnGuiButton {
    TarnString text;
    bool primary;
} TarnGuiButton;

typedef struct TarnGuiToggle {
    TarnString text;
    bool on;
} TarnGuiToggle;

typedef struct TarnGuiSlider {
    float value;
    float min;
    float max;
    float step;
} TarnGuiSlider;

typedef struct TarnGuiProgressBar {
    float value;     // 0 to 1
    TarnColor color; // with no alpha, the style's accent
    bool vertical;
} TarnGuiProgressBar;

typedef struct TarnGuiTextInput {
    TarnString text;
    TarnString placeholder;
    uint32_t max_length; // characters
    bool secret;
} TarnGuiTextInput;

typedef struct TarnGuiScrollView {
    TarnVec2 scroll;
    bool horizontal;
    bool vertical;
} TarnGuiScrollView;

TARN_DECLARE_COMPONENT(TarnGuiCanvas);
TARN_DECLARE_COMPONENT(TarnGuiStyle);
TARN_DECLARE_COMPONENT(TarnGuiElement);
TARN_DECLARE_COMPONENT(TarnGuiLayout);
TARN_DECLARE_COMPONENT(TarnGuiPanel);
TARN_DECLARE_COMPONENT(TarnGuiImage);
TARN_DECLARE_COMPONENT(TarnGuiText);
TARN_DECLARE_COMPONENT(TarnGuiButton);
TARN_DECLARE_COMPONENT(TarnGuiToggle);
TARN_DECLARE_COMPONENT(TarnGuiSlider);
TARN_DECLARE_COMPONENT(TarnGuiProgressBar);
TARN_DECLARE_COMPONENT(TarnGuiTextInput);
TARN_DECLARE_COMPONENT(TarnGuiScrollView);

typedef enum TarnGuiEventKind {
    TARN_GUI_CLICK,  // a button
    TARN_GUI_CHANGE, // a toggle, slider or text input, by the player
    TARN_GUI_SUBMIT, // Enter in a text input
    TARN_GUI_CANCEL, // Escape or the east button in a menu; the entity is its canvas
    TARN_GUI_FOCUS,  // the player moved the focus here
} TarnGuiEventKind;

// "click", "change" and so on, ended by NULL.
extern const char *const tarn_gui_event_names[];

typedef struct TarnGuiEvent {
    TarnGuiEventKind kind;
    TarnEntity entity;
    float value; // a slider's, or 0 or 1 for a toggle
} TarnGuiEvent;

// One thing that an event leads to.
typedef struct TarnGuiCall {
    TarnGuiEventKind on;
    TarnEntityRef target; // with none, the nearest entity at or above the control whose script has the function
    TarnString function;  // a method of the target's script, or a TARN_GUI_FUNCTION
    TarnAssetRef asset;   // for the function, such as the scene to change to
} TarnGuiCall;

typedef struct TarnGuiCalls {
    TARN_ARRAY(TarnGuiCall) calls;
} TarnGuiCalls;

// Beside a GuiSlider: it shows and sets the volume of an audio bus.
typedef struct TarnGuiVolume {
    TarnString bus;
} TarnGuiVolume;

// Beside a GuiButton: it shows what an action is bound to, and after a click binds it to what the player presses.
typedef struct TarnGuiKeyBinding {
    TarnString action;
    bool gamepad;  // instead of keyboard and mouse
    bool negative; // the control that drives an axis backwards
} TarnGuiKeyBinding;

// Opens and closes a disabled canvas, and pauses the game while that is shown.
typedef struct TarnGuiPauseMenu {
    TarnEntityRef screen;
    TarnString action; // with none, Escape and the Start button
    bool is_open;
    bool pointer_was_locked;
} TarnGuiPauseMenu;

TARN_DECLARE_COMPONENT(TarnGuiCalls);
TARN_DECLARE_COMPONENT(TarnGuiVolume);
TARN_DECLARE_COMPONENT(TarnGuiKeyBinding);
TARN_DECLARE_COMPONENT(TarnGuiPauseMenu);

typedef struct TarnGuiFunction {
    const char *name;
    const char *help;
    void (*run)(TarnWorld *world, const TarnGuiEvent *event, const TarnGuiCall *call);
} TarnGuiFunction;

// The function must stay in place.
void tarn_gui_function_register(const TarnGuiFunction *function);

// clang-format off
// Defines a function that controls can call, with `world`, `event` and `call`: TARN_GUI_FUNCTION(new_game, "Help.") {}
#define TARN_GUI_FUNCTION(function_name, help_text)                                                                    \
    static void function_name(TarnWorld *world, const TarnGuiEvent *event, const TarnGuiCall *call);                   \
    TARN_AT_LOAD(tarn_register_gui_function_##function_name) {                                                         \
        static const TarnGuiFunction function = {#function_name, (help_text), function_name};                          \
        tarn_gui_function_register(&function);                                                                         \
    }                                                                                                                  \
    static void function_name(__attribute__((unused)) TarnWorld *world,                                                \
                              __attribute__((unused)) const TarnGuiEvent *event,                                       \
                              __attribute__((unused)) const TarnGuiCall *call)
// clang-format on

// This frame's, in order, in a paused game too. Read them outside the fixed phases. Returns the count.
uint32_t tarn_gui_events(TarnWorld *world, const TarnGuiEvent **events);
bool tarn_gui_happened(TarnWorld *world, TarnEntity entity, TarnGuiEventKind kind);

// Sets the text of a GuiText, or else of a button, toggle or text input; false if the entity has none. An unchanged
// text is left alone, so a HUD may call it in every frame.
bool tarn_gui_set_text(TarnWorld *world, TarnEntity element, const char *format, ...) TARN_PRINTF(3, 4);

// The control that keyboard and gamepads act on, or null.
TarnEntity tarn_gui_focus(TarnWorld *world);
// Fails for what is no control below a canvas. A text input starts to take typing.
bool tarn_gui_set_focus(TarnWorld *world, TarnEntity control, TarnError *error);
// Whether a click would go to the UI now.
bool tarn_gui_has_pointer(TarnWorld *world);

// In the pixels of tarn_input_pointer. Both are false for what is not shown.
bool tarn_gui_rect(TarnWorld *world, TarnEntity element, TarnRect *rect);
// Sets its offset so that its middle is at the point, as for a marker that follows something in the world.
bool tarn_gui_place(TarnWorld *world, TarnEntity element, TarnVec2 point);
