// Drives the editor's UI through the ui.* commands. Each call returns once the UI has settled, and fails the test if
// its widget is not visible. Points and rectangles are pixels.
#pragma once

#include "support/editor/session.h"

// NULL if it is not visible; else its {id, kind, label, value, enabled, rect}.
const TarnJson *test_ui_find(TarnEditor *editor, const char *id);
const TarnJson *test_ui_widget(TarnEditor *editor, const char *id);
// The id of the first visible widget that has this label and whose id starts with `prefix`, or NULL.
const char *test_ui_labelled(TarnEditor *editor, const char *prefix, const char *label);
TarnRect test_ui_rect(TarnEditor *editor, const char *id);
TarnVec2 test_ui_center(TarnEditor *editor, const char *id);
double test_ui_number(TarnEditor *editor, const char *id);
// Its value if that is text, else its label.
const char *test_ui_text(TarnEditor *editor, const char *id);
// Whether a toast that holds this text is showing.
bool test_ui_has_toast(TarnEditor *editor, const char *part);

// A button is "left", "middle" or "right", and modifiers are such as "Ctrl+Shift". NULL means left, and none.
void test_ui_click(TarnEditor *editor, const char *id);
void test_ui_double_click(TarnEditor *editor, const char *id);
void test_ui_click_with(TarnEditor *editor, const char *id, const char *button, const char *modifiers);
void test_ui_click_at(TarnEditor *editor, TarnVec2 point, const char *button, const char *modifiers);
void test_ui_drag(TarnEditor *editor, const char *from, const char *to);
void test_ui_drag_points(TarnEditor *editor, TarnVec2 from, TarnVec2 to, const char *button, const char *modifiers);
// The parts of a drag, for doing something in the middle of one.
void test_ui_press(TarnEditor *editor, TarnVec2 point, const char *button);
void test_ui_hover(TarnEditor *editor, TarnVec2 point);
void test_ui_release(TarnEditor *editor, const char *button);
// Positive notches scroll up.
void test_ui_scroll(TarnEditor *editor, TarnVec2 point, float notches);

// Such as "Ctrl+Z".
void test_ui_key(TarnEditor *editor, const char *key);
// Holds or lets go of a key, or of modifiers alone: "W", "Shift".
void test_ui_hold(TarnEditor *editor, const char *key, bool down);
void test_ui_type(TarnEditor *editor, const char *text);
// Clicks a field, replaces its text, and presses Enter.
void test_ui_enter(TarnEditor *editor, const char *id, const char *text);
// Opens the menus that lead to an action, and clicks it.
void test_ui_menu(TarnEditor *editor, const char *action);

// Lets time pass, in frames of 1/60 s.
void test_ui_wait(TarnEditor *editor, double seconds);
// It starts as 1600 by 900 at scale 1.
void test_ui_resize(TarnEditor *editor, int width, int height, double scale);
// Saves a picture in the scratch folder, or at an absolute path.
void test_ui_screenshot(TarnEditor *editor, const char *name);
