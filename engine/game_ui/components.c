#include "game_ui/tree.h"

#include <tarn/scene.h>

#define LONGEST 1e6
#define GUI_COMPONENT(Type, name, stem, icon_name, help_text)                                                          \
    TARN_COMPONENT(Type, name, .type.help = (help_text), .type.fields = stem##_fields,                                 \
                   .type.defaults = &stem##_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "UI",              \
                   .icon = (icon_name))

static const char *const mode_names[] = {"menu", "hud", "modal", NULL};
static const char *const scaling_names[] = {"fit", "height", "width", NULL};
static const char *const flow_names[] = {"column", "row", "grid", NULL};
static const char *const align_names[] = {"start", "center", "end", "fill", NULL};
static const char *const text_align_names[] = {"start", "center", "end", NULL};

static const TarnField canvas_fields[] = {
    TARN_ENUM_FIELD(TarnGuiCanvas, mode, mode_names,
                    "A menu takes the keys and buttons that move its focus, and a HUD only the pointer. A modal menu "
                    "also takes every click, and shuts out the canvases below."),
    TARN_FIELD(TarnGuiCanvas, design_size, "The screen on which one unit is one pixel.", .min = 16, .max = 16384),
    TARN_ENUM_FIELD(TarnGuiCanvas, scaling, scaling_names, "Which of the design size is kept: all of it, or one side."),
    TARN_FIELD(TarnGuiCanvas, order, "A higher canvas covers a lower one."),
    TARN_FIELD(TarnGuiCanvas, focus, "The control that has the focus; with none, the first."),
    {0},
};
static const TarnGuiCanvas canvas_defaults = {.design_size = {1280, 720}};
GUI_COMPONENT(TarnGuiCanvas, "GuiCanvas", canvas, "window", "A screen of UI, which holds the entities below it.");

static const TarnField style_fields[] = {
    TARN_FIELD(TarnGuiStyle, font, "With none, the built-in font.", .asset_type = "font"),
    TARN_FIELD(TarnGuiStyle, font_size, "Controls grow with it.", .min = 1, .max = 512),
    TARN_FIELD(TarnGuiStyle, text, "The colour of text."),
    TARN_FIELD(TarnGuiStyle, accent, "The colour of primary buttons, and of what is on or filled."),
    TARN_FIELD(TarnGuiStyle, control, "The colour of buttons and tracks."),
    TARN_FIELD(TarnGuiStyle, radius, "Of the corners of controls.", .max = LONGEST),
    {0},
};
static const TarnGuiStyle style_defaults = {
    .font_size = 22,
    .text = {0.88f, 0.9f, 0.94f, 1},
    .accent = {0.04f, 0.19f, 0.8f, 1},
    .control = {0.04f, 0.051f, 0.08f, 1},
    .radius = 10,
};
GUI_COMPONENT(TarnGuiStyle, "GuiStyle", style, "material", "The look of text and controls, here and below.");

static const TarnField element_fields[] = {
    TARN_FIELD(TarnGuiElement, anchor, "This point of it lies on the same point of its parent; 0, 0 is the top left.",
               .max = 1),
    TARN_FIELD(TarnGuiElement, offset, "Moves it right and down.", .min = -LONGEST, .max = LONGEST),
    TARN_FIELD(TarnGuiElement, size, "Where this and the stretch are 0, it fits its contents.", .min = -LONGEST,
               .max = LONGEST),
    TARN_FIELD(TarnGuiElement, stretch, "The share of its parent's size that is added to its own.", .max = 1),
    TARN_FIELD(TarnGuiElement, grow, "Its share of the room that is left in a row or column.", .max = LONGEST),
    TARN_FIELD(TarnGuiElement, floating, "Placed by its anchor, though its parent has a layout."),
    TARN_FIELD(TarnGuiElement, opacity, "Of it and all below it. At 0 they take no input.", .max = 1),
    TARN_FIELD(TarnGuiElement, interactive, "Off, the controls here and below are dimmed and do nothing."),
    {0},
};
static const TarnGuiElement element_defaults = {.anchor = {0.5f, 0.5f}, .opacity = 1, .interactive = true};
GUI_COMPONENT(TarnGuiElement, "GuiElement", element, "frame", "The place and size of a part of the UI.");

static const TarnField layout_fields[] = {
    TARN_ENUM_FIELD(TarnGuiLayout, flow, flow_names, "How the children follow each other."),
    TARN_FIELD(TarnGuiLayout, columns, "Of a grid; they are equally wide.", .min = 1, .max = 1024),
    TARN_FIELD(TarnGuiLayout, spacing, "Between children.", .min = -LONGEST, .max = LONGEST),
    TARN_FIELD(TarnGuiLayout, padding, "Left, top, right and bottom.", .max = LONGEST),
    TARN_ENUM_FIELD(TarnGuiLayout, align, align_names, "Of children across the flow, or in their cells."),
    TARN_ENUM_FIELD(TarnGuiLayout, justify, align_names, "Of children along the flow; fill spreads them out."),
    {0},
};
static const TarnGuiLayout layout_defaults = {.columns = 2, .spacing = 12, .align = TARN_GUI_FILL};
GUI_COMPONENT(TarnGuiLayout, "GuiLayout", layout, "list", "Puts the children in a column, a row or a grid.");

static const TarnField panel_fields[] = {
    TARN_FIELD(TarnGuiPanel, color, "Of its face."),
    TARN_FIELD(TarnGuiPanel, radius, "Of its corners.", .max = LONGEST),
    TARN_FIELD(TarnGuiPanel, border, "The width of its edge.", .max = LONGEST),
    TARN_FIELD(TarnGuiPanel, border_color, "Of its edge."),
    TARN_FIELD(TarnGuiPanel, shadow, "How far its shadow reaches.", .max = 256),
    TARN_FIELD(TarnGuiPanel, clip, "Hides what its children have outside it."),
    TARN_FIELD(TarnGuiPanel, takes_pointer, "Keeps clicks from the game, and from what lies below."),
    {0},
};
static const TarnGuiPanel panel_defaults = {
    .color = {0.009f, 0.012f, 0.02f, 0.94f},
    .radius = 16,
    .border = 1,
    .border_color = {1, 1, 1, 0.1f},
    .takes_pointer = true,
};
GUI_COMPONENT(TarnGuiPanel, "GuiPanel", panel, "window",
              "A plain background. On a control, it replaces the usual one.");

static const TarnField image_fields[] = {
    TARN_FIELD(TarnGuiImage, texture, "With none, it is a plain colour.", .asset_type = "texture"),
    TARN_FIELD(TarnGuiImage, color, "Multiplies the texture."),
    TARN_FIELD(TarnGuiImage, slices, "Texels at the left, top, right and bottom that are not stretched.", .max = 16384),
    TARN_FIELD(TarnGuiImage, scale, "Units for one texel, in the slices and where it fits its contents.", .min = 0.001,
               .max = 1000),
    TARN_FIELD(TarnGuiImage, region, "The part of the texture: x, y, width and height.", .max = 1),
    TARN_FIELD(TarnGuiImage, keep_aspect, "Fits it inside the element without stretching."),
    {0},
};
static const TarnGuiImage image_defaults = {.color = {1, 1, 1, 1}, .scale = 1, .region = {0, 0, 1, 1}};
GUI_COMPONENT(TarnGuiImage, "GuiImage", image, "texture",
              "A picture, whole or in nine slices. On a control, it replaces the usual background.");

static const TarnField text_fields[] = {
    TARN_FIELD(TarnGuiText, text, "What it says."),
    TARN_FIELD(TarnGuiText, size, "Of the letters; 0 is the style's.", .max = 512),
    TARN_FIELD(TarnGuiText, color, "Multiplies the style's colour."),
    TARN_ENUM_FIELD(TarnGuiText, align, text_align_names, "From left to right."),
    TARN_ENUM_FIELD(TarnGuiText, vertical_align, text_align_names, "From top to bottom."),
    TARN_FIELD(TarnGuiText, bold, "Heavier letters, with the built-in font."),
    TARN_FIELD(TarnGuiText, wrap, "Breaks lines to fit the width."),
    TARN_FIELD(TarnGuiText, shadow, "Keeps it readable over the scene."),
    {0},
};
static const TarnGuiText text_defaults = {.color = {1, 1, 1, 1}, .vertical_align = TARN_GUI_CENTER};
GUI_COMPONENT(TarnGuiText, "GuiText", text, "font", "Text on a canvas.");

static const TarnField button_fields[] = {
    TARN_FIELD(TarnGuiButton, text, "Its caption. It can also hold children."),
    TARN_FIELD(TarnGuiButton, primary, "Has the accent colour."),
    {0},
};
static const TarnGuiButton button_defaults = {0};
GUI_COMPONENT(TarnGuiButton, "GuiButton", button, "select", "Sends a click event.");

static const TarnField toggle_fields[] = {
    TARN_FIELD(TarnGuiToggle, text, "Its caption."),
    TARN_FIELD(TarnGuiToggle, on, "Its value."),
    {0},
};
static const TarnGuiToggle toggle_defaults = {0};
GUI_COMPONENT(TarnGuiToggle, "GuiToggle", toggle, "check", "A switch, which sends change events.");

static const TarnField slider_fields[] = {
    TARN_FIELD(TarnGuiSlider, value, "Where it stands."),
    TARN_FIELD(TarnGuiSlider, min, "At the left end.", .min = -1e9, .max = 1e9),
    TARN_FIELD(TarnGuiSlider, max, "At the right end.", .min = -1e9, .max = 1e9),
    TARN_FIELD(TarnGuiSlider, step, "With 0 it slides freely, and a key moves it by a twentieth.", .max = 1e9),
    {0},
};
static const TarnGuiSlider slider_defaults = {.max = 1};
GUI_COMPONENT(TarnGuiSlider, "GuiSlider", slider, "sliders", "A number in a range, which sends change events.");

static const TarnField progress_fields[] = {
    TARN_FIELD(TarnGuiProgressBar, value, "How full it is, from 0 to 1."),
    TARN_FIELD(TarnGuiProgressBar, color, "Of the full part; with no alpha, the style's accent."),
    TARN_FIELD(TarnGuiProgressBar, vertical, "Fills from the bottom up."),
    {0},
};
static const TarnGuiProgressBar progress_defaults = {0};
GUI_COMPONENT(TarnGuiProgressBar, "GuiProgressBar", progress, "chart", "Shows a share, such as health.");

static const TarnField input_fields[] = {
    TARN_FIELD(TarnGuiTextInput, text, "What has been typed."),
    TARN_FIELD(TarnGuiTextInput, placeholder, "Shown while it is empty."),
    TARN_FIELD(TarnGuiTextInput, max_length, "The most characters that can be typed.", .min = 1, .max = 4096),
    TARN_FIELD(TarnGuiTextInput, secret, "Shows a dot for each character."),
    {0},
};
static const TarnGuiTextInput input_defaults = {.max_length = 256};
GUI_COMPONENT(TarnGuiTextInput, "GuiTextInput", input, "edit", "One line to type in, with change and submit events.");

static const TarnField scroll_fields[] = {
    TARN_FIELD(TarnGuiScrollView, scroll, "How far it has scrolled right and down.", .max = INFINITY),
    TARN_FIELD(TarnGuiScrollView, horizontal, "Scrolls from side to side."),
    TARN_FIELD(TarnGuiScrollView, vertical, "Scrolls up and down."),
    {0},
};
static const TarnGuiScrollView scroll_defaults = {.vertical = true};
GUI_COMPONENT(TarnGuiScrollView, "GuiScrollView", scroll, "list", "A window onto children that need more room.");

static const TarnField call_fields[] = {
    TARN_ENUM_FIELD(TarnGuiCall, on, tarn_gui_event_names, "The event of this entity that leads to the call."),
    TARN_FIELD(TarnGuiCall, target,
               "With none, the nearest entity at or above this one whose script has the function."),
    TARN_FIELD(TarnGuiCall, function, "A method of the target's script, a function of the C code, or a built-in one."),
    TARN_FIELD(TarnGuiCall, asset, "For the function, such as the scene for tarn.change_scene."),
    {0},
};
static const TarnStruct call_type = {.name = "GuiCall", .size = sizeof(TarnGuiCall), .fields = call_fields};
static const TarnField calls_fields[] = {
    TARN_STRUCT_FIELD(TarnGuiCalls, calls, &call_type, "They are made in order.", .list = true),
    {0},
};
static const TarnGuiCalls calls_defaults = {0};
GUI_COMPONENT(TarnGuiCalls, "GuiCalls", calls, "link", "The functions that a control's events call.");

static const TarnField volume_fields[] = {
    TARN_FIELD(TarnGuiVolume, bus, "Such as master, music or effects."),
    {0},
};
static const TarnGuiVolume volume_defaults = {.bus = {"master"}};
GUI_COMPONENT(TarnGuiVolume, "GuiVolume", volume, "sound", "Makes a slider show and set the volume of an audio bus.");

static const TarnField binding_fields[] = {
    TARN_FIELD(TarnGuiKeyBinding, action, "A name in the input map."),
    TARN_FIELD(TarnGuiKeyBinding, gamepad, "For the gamepad's binding, instead of that of keyboard and mouse."),
    TARN_FIELD(TarnGuiKeyBinding, negative, "For the control that drives an axis backwards."),
    {0},
};
static const TarnGuiKeyBinding binding_defaults = {.action = {"jump"}};
GUI_COMPONENT(TarnGuiKeyBinding, "GuiKeyBinding", binding, "keyboard",
              "Makes a button show an action's key, and lets the player press another.");

static const TarnField pause_fields[] = {
    TARN_FIELD(TarnGuiPauseMenu, screen, "A canvas, disabled at first. The game is paused while it is shown."),
    TARN_FIELD(TarnGuiPauseMenu, action, "What opens and closes it; with none, Escape and the Start button."),
    TARN_FIELD(TarnGuiPauseMenu, is_open, "It has paused the game.", .hidden = true),
    TARN_FIELD(TarnGuiPauseMenu, pointer_was_locked, "Before it opened.", .hidden = true),
    {0},
};
static const TarnGuiPauseMenu pause_defaults = {0};
GUI_COMPONENT(TarnGuiPauseMenu, "GuiPauseMenu", pause, "pause",
              "Opens a menu on a key, and pauses the game meanwhile.");

static const TarnField state_fields[] = {
    TARN_FIELD(TarnGuiState, hovered, "The control under the pointer."),
    TARN_FIELD(TarnGuiState, pressed, "The control that the left button went down on."),
    TARN_FIELD(TarnGuiState, pressed_bar, "1 or 2 if that is a horizontal or vertical scroll bar."),
    TARN_FIELD(TarnGuiState, grab, "Where on its thumb the bar is held, from 0 to 1."),
    TARN_FIELD(TarnGuiState, typing, "The text input that takes keys."),
    TARN_FIELD(TarnGuiState, caret, "In bytes of its text."),
    TARN_FIELD(TarnGuiState, anchor, "The other end of the selection."),
    TARN_FIELD(TarnGuiState, text_scroll, "In units."),
    TARN_FIELD(TarnGuiState, blink, "Seconds into the caret's cycle."),
    TARN_FIELD(TarnGuiState, held_control, "The gamepad's control that repeats."),
    TARN_FIELD(TarnGuiState, held_direction, "Which way that leads."),
    TARN_FIELD(TarnGuiState, repeat_in, "Seconds until it does."),
    TARN_FIELD(TarnGuiState, binding, "The button that waits for a key."),
    TARN_FIELD(TarnGuiState, binding_left, "Seconds until it gives up."),
    TARN_FIELD(TarnGuiState, pointer_seen, "The pointer has been in the view."),
    TARN_FIELD(TarnGuiState, pointer_leads, "The pointer was used last, so the focus is not marked."),
    {0},
};
TARN_COMPONENT(TarnGuiState, "GuiState", .type.help = "What the player is doing with the UI.",
               .type.fields = state_fields, .flags = TARN_COMPONENT_BUILT_IN | TARN_COMPONENT_HIDDEN);

static const TarnPreset presets[] = {
    {"ui_canvas", "Canvas", "UI", "{\"GuiCanvas\": {}, \"GuiStyle\": {}}"},
    {"ui_hud", "HUD Canvas", "UI", "{\"GuiCanvas\": {\"mode\": \"hud\"}, \"GuiStyle\": {}}"},
    {"ui_panel", "Panel", "UI",
     "{\"GuiElement\": {\"size\": [420, 0]}, \"GuiPanel\": {\"shadow\": 24}, "
     "\"GuiLayout\": {\"padding\": [28, 28, 28, 28]}}"},
    {"ui_column", "Column", "UI", "{\"GuiElement\": {}, \"GuiLayout\": {}}"},
    {"ui_row", "Row", "UI", "{\"GuiElement\": {}, \"GuiLayout\": {\"flow\": \"row\"}}"},
    {"ui_grid", "Grid", "UI", "{\"GuiElement\": {}, \"GuiLayout\": {\"flow\": \"grid\"}}"},
    {"ui_image", "Image", "UI", "{\"GuiElement\": {}, \"GuiImage\": {}}"},
    {"ui_text", "Text", "UI", "{\"GuiElement\": {}, \"GuiText\": {\"text\": \"Text\"}}"},
    {"ui_button", "Button", "UI", "{\"GuiElement\": {}, \"GuiButton\": {\"text\": \"Button\"}}"},
    {"ui_toggle", "Toggle", "UI", "{\"GuiElement\": {}, \"GuiToggle\": {\"text\": \"Toggle\"}}"},
    {"ui_slider", "Slider", "UI", "{\"GuiElement\": {}, \"GuiSlider\": {\"value\": 0.5}}"},
    {"ui_progress_bar", "Progress Bar", "UI", "{\"GuiElement\": {}, \"GuiProgressBar\": {\"value\": 0.5}}"},
    {"ui_text_input", "Text Input", "UI", "{\"GuiElement\": {}, \"GuiTextInput\": {\"placeholder\": \"Type here\"}}"},
    {"ui_volume", "Volume Slider", "UI", "{\"GuiElement\": {}, \"GuiSlider\": {\"value\": 1}, \"GuiVolume\": {}}"},
    {"ui_key_binding", "Key Binding", "UI",
     "{\"GuiElement\": {}, \"GuiButton\": {\"text\": \"Space\"}, \"GuiKeyBinding\": {}}"},
    {"ui_scroll_view", "Scroll View", "UI",
     "{\"GuiElement\": {\"size\": [360, 240]}, \"GuiScrollView\": {}, \"GuiLayout\": {\"padding\": [6, 6, 6, 6]}}"},
};

TARN_AT_LOAD(register_gui_presets) {
    for (size_t i = 0; i < TARN_COUNT(presets); i++) {
        tarn_preset_register(&presets[i]);
    }
}
