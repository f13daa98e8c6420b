#include "screen.h"

static struct Form {
    TarnBuffer name, notes, search;
    double mass, count, roughness;
    float position[3];
    uint32_t mixed;
    bool visible;
    TarnColor color;
    uint32_t shape, body, tab;
    TarnUiChord chord;
    TarnUiEdit last;
    uint32_t presses, undos;
    const char *name_when_pressed;
} form;

static void note(TarnUiEdit edit) {
    form.last = note_edit(edit).committed ? edit : form.last;
}

static void build(TarnUi *ui) {
    static const char *const shapes[] = {"Box",   "Sphere", "Capsule",   "Cylinder", "Cone",
                                         "Plane", "Ramp",   "Landscape", "Ice Cap"};
    static const char *const bodies[] = {"Static", "Dynamic", "Kinematic"};
    if (tarn_ui_area(ui, "elsewhere", "area", 0).pressed[TARN_UI_LEFT]) {
        form.name_when_pressed = screen.edits.committed > 0 ? "committed" : "pending";
    }
    note(tarn_ui_text_buffer(ui, "name", &form.name, (TarnUiTextOptions){0}));
    note(tarn_ui_number(ui, "mass", &form.mass, (TarnUiNumberOptions){.unit = "kg"}));
    tarn_ui_next_enabled(ui, false);
    form.presses += tarn_ui_button(ui, "disabled", "Disabled");
    note(tarn_ui_checkbox(ui, "visible", "Visible", &form.visible));
    note(tarn_ui_number(ui, "count", &form.count, (TarnUiNumberOptions){.min = 1, .max = 10, .integer = true}));
    tarn_ui_next_mixed(ui, form.mixed);
    note(tarn_ui_vector(ui, "position", form.position, 3, (TarnUiNumberOptions){.step = 0.1}));
    note(tarn_ui_slider(ui, "roughness", &form.roughness, (TarnUiNumberOptions){.max = 1}));
    note(tarn_ui_color(ui, "color", &form.color, true));
    note(tarn_ui_combo(ui, "shape", &form.shape, shapes, TARN_COUNT(shapes)));
    note(tarn_ui_combo(ui, "body", &form.body, bodies, TARN_COUNT(bodies)));
    note(tarn_ui_chord_field(ui, "key", &form.chord));
    note(tarn_ui_text_buffer(ui, "notes", &form.notes, (TarnUiTextOptions){.lines = 3}));
    tarn_ui_search_box(ui, "search", &form.search, "Search");
    tarn_ui_tabs(ui, "tabs", &form.tab, bodies, TARN_COUNT(bodies));
    form.presses += tarn_ui_button(ui, "apply", "Apply");
    form.undos += tarn_ui_shortcut(ui, (TarnUiChord){SDLK_Z, TARN_UI_CTRL});
}

static void free_form(void *unused) {
    (void)unused;
    tarn_buffer_free(&form.name);
    tarn_buffer_free(&form.notes);
    tarn_buffer_free(&form.search);
}

static void open_form(void) {
    form = (struct Form){.mass = 2, .count = 3, .position = {1, 2, 3}, .color = {1, 0, 0, 1}};
    tarn_buffer_append_text(&form.name, "red crate");
    test_defer(free_form, NULL);
    open_screen(build);
}

TEST(a_press_and_release_between_two_frames_both_count) {
    open_form();
    tarn_ui_send_click(screen.ui, center_of("apply"), TARN_UI_LEFT, 3, 0);
    settle();
    assert_int_equal(form.presses, 3);
}

TEST(a_button_ignores_a_release_elsewhere_and_a_disabled_one_all) {
    open_form();
    drag(center_of("apply"), center_of("elsewhere"));
    drag(center_of("elsewhere"), center_of("apply"));
    click("disabled");
    assert_int_equal(form.presses, 0);
    assert_false(widget("disabled")->enabled);
}

TEST(typing_replaces_the_text_and_enter_commits_one_edit) {
    open_form();
    click("name");
    type("Tür ");
    type("扉\n");
    assert_string_equal(form.name.data, "Tür 扉");
    assert_edits(1, 1, 0);
    assert_true(form.last.entered);
    assert_false(tarn_ui_status(screen.ui).wants_keyboard);
}

TEST(escape_restores_the_text) {
    open_form();
    click("name");
    type("barrel");
    press("Escape");
    assert_string_equal(form.name.data, "red crate");
    assert_edits(1, 0, 1);
}

TEST(a_field_commits_before_a_click_elsewhere_takes_effect) {
    open_form();
    click("mass");
    type("5");
    click("elsewhere");
    assert_string_equal(form.name_when_pressed, "committed");
    assert_near(form.mass, 5, 0);
}

TEST(words_are_selected_cut_and_pasted) {
    open_form();
    click("name");
    press("End");
    press("Ctrl+Shift+Left");
    press("Ctrl+X");
    assert_string_equal(tarn_ui_clipboard(screen.ui), "crate");
    press("Home");
    press("Ctrl+V");
    assert_string_equal(form.name.data, "cratered ");
    press("Ctrl+Delete");
    assert_string_equal(form.name.data, "crate ");
    tarn_ui_set_clipboard(screen.ui, "\xEF\xBB\xBFone\r\ntwo\xFF\r\n");
    press("Ctrl+A");
    press("Ctrl+V");
    assert_string_equal(form.name.data, "one two\xEF\xBF\xBD");
}

TEST(the_pointer_selects_by_dragging_and_by_word) {
    open_form();
    TarnVec2 start = {widget("name")->rect.x + 7, center_of("name").y};
    float word = tarn_ui_text_width(screen.ui, "red", TARN_UI_BODY);
    drag(start, (TarnVec2){start.x + word - 1, start.y});
    type("blue");
    assert_string_equal(form.name.data, "blue crate");
    tarn_ui_send_click(screen.ui, (TarnVec2){start.x + 45, start.y}, TARN_UI_LEFT, 2, 0);
    type("door");
    assert_string_equal(form.name.data, "blue door");
}

TEST(a_field_has_its_own_undo_and_shortcuts_are_off_in_it) {
    open_form();
    click("name");
    press("End");
    press("S");
    press("Shift+T");
    press("Backspace");
    press("Ctrl+Z");
    assert_string_equal(form.name.data, "red cratesT");
    press("Ctrl+Z");
    assert_string_equal(form.name.data, "red crate");
    press("Ctrl+Shift+Z");
    assert_string_equal(form.name.data, "red cratesT");
    assert_int_equal(form.undos, 0);
    press("Enter");
    press("Ctrl+Z");
    assert_int_equal(form.undos, 1);
    tarn_ui_send_button(screen.ui, center_of("elsewhere"), TARN_UI_RIGHT, true, 1);
    press("Ctrl+Z");
    assert_int_equal(form.undos, 1);
}

TEST(backspace_takes_a_letter_with_its_accent) {
    open_form();
    click("name");
    type("aéo\xCC\x88");
    press("Backspace");
    assert_string_equal(form.name.data, "aé");
    press("Backspace");
    assert_string_equal(form.name.data, "a");
}

TEST(an_input_method_composes_before_it_types) {
    open_form();
    click("name");
    press("End");
    float caret = tarn_ui_status(screen.ui).caret.x;
    SDL_Event composing = {.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "nihon", .start = 5}};
    tarn_ui_queue_event(screen.ui, &composing, 1);
    press("Enter");
    assert_string_equal(form.name.data, "red crate");
    assert_true(tarn_ui_status(screen.ui).wants_text);
    assert_true(tarn_ui_status(screen.ui).caret.x > caret + 20);
    type("日本");
    assert_string_equal(form.name.data, "red crate日本");
}

TEST(a_field_of_several_lines_moves_between_them) {
    open_form();
    click("notes");
    type("one\ntwo");
    press("Up");
    type("!");
    assert_edits(1, 0, 0);
    press("Ctrl+Enter");
    assert_string_equal(form.notes.data, "one!\ntwo");
    assert_edits(1, 1, 0);
}

TEST(a_search_box_clears_by_its_button_and_by_escape) {
    open_form();
    click("search");
    type("tree\n");
    click("search/clear");
    assert_int_equal(form.search.size, 0);
    type("rock");
    assert_string_equal(form.search.data, "rock");
    assert_false(tarn_ui_is_editing(screen.ui));
    press("Escape");
    assert_int_equal(form.search.size, 0);
}

TEST(a_number_takes_expressions_commas_and_its_unit) {
    open_form();

    const struct {
        const char *text;
        double value;
    } cases[] = {{"2*1.5", 3}, {"0,7", 0.7},  {"-(1+2)^2 / 4", -2.25}, {"12 kg", 12},
                 {".5", 0.5},  {"1e3", 1000}, {"sqrt(16)-2*-1", 6}};

    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        click("mass");
        type(test_format("%s\n", cases[i].text));
        assert_near(form.mass, cases[i].value, 0);
    }
    assert_edits(TARN_COUNT(cases), TARN_COUNT(cases), 0);
    click_with("count", TARN_UI_LEFT, 2, 0);
    type("99.5\n");
    assert_near(form.count, 10, 0);
}

TEST(text_that_is_no_number_changes_nothing_and_says_why) {
    open_form();
    char deep[2000];
    SDL_memset(deep, '(', sizeof(deep) - 1);
    deep[sizeof(deep) - 1] = 0;
    const char *const cases[] = {"abc", "1/0", "nan", "1e999", "2*", "(1", "1,000.5", " ", deep};
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        pass_time(20);
        click("mass");
        type(test_format("%s\n", cases[i]));
        assert_near(form.mass, 2, 0);
    }
    assert_edits(0, 0, 0);
    assert_contains(widget("toasts/8")->label, "is not a number");
}

TEST(dragging_a_number_is_one_edit_of_one_axis) {
    open_form();
    drag_by("position/y", 40, 0, 0);
    assert_near(form.position[1], 6, 0);
    assert_edits(1, 1, 0);
    assert_int_equal(screen.edits.changed, 4);
    assert_int_equal(form.last.parts, 2);
    drag_by("position/y", 40, 0, TARN_UI_SHIFT);
    assert_near(form.position[1], 6.4f, 0);
    drag_by("position/y", 23, 0, TARN_UI_CTRL);
    assert_near(form.position[1], 9, 0);
    assert_false(tarn_ui_status(screen.ui).wants_text);
}

TEST(a_number_drag_goes_on_past_the_edge_of_the_window) {
    open_form();
    start_drag(center_of("mass"), (TarnVec2){700, 300});
    assert_false(tarn_ui_status(screen.ui).locks_pointer);
    tarn_ui_send_motion(screen.ui, (TarnVec2){799, 300});
    settle();
    assert_true(tarn_ui_status(screen.ui).locks_pointer);
    release_at((TarnVec2){799, 300});
    assert_false(tarn_ui_status(screen.ui).locks_pointer);
}

TEST(escape_cancels_a_drag) {
    open_form();
    start_drag(center_of("mass"), point_in("mass", 0.9f, 0.5f));
    assert_true(form.mass > 2 && tarn_ui_is_editing(screen.ui));
    press("Escape");
    release_at(center_of("mass"));
    assert_near(form.mass, 2, 0);
    assert_edits(1, 0, 1);
    assert_false(tarn_ui_status(screen.ui).wants_text);
}

TEST(a_mixed_axis_is_written_only_if_something_is_typed) {
    open_form();
    form.mixed = 1;
    settle();
    assert_true(widget("position/x")->mixed && !widget("position/y")->mixed);
    click("position/x");
    press("Enter");
    assert_edits(0, 0, 0);
    click("position/x");
    type("1\n");
    assert_edits(1, 1, 0);
    assert_int_equal(form.last.parts, 1);
}

TEST(tab_commits_and_visits_each_enabled_widget) {
    open_form();
    click("position/z");
    type("7");
    press("Shift+Tab");
    type("8\t");
    assert_near(form.position[1], 8, 0);
    assert_near(form.position[2], 7, 0);
    click("name");
    type("\t4\t");
    press("Space");
    assert_near(form.mass, 4, 0);
    assert_true(form.visible);
    click("search");
    press("Tab");
    press("Right");
    assert_int_equal(form.tab, 1);
    type("\t\n");
    assert_int_equal(form.presses, 1);
}

TEST(a_slider_follows_the_pointer_within_its_limits) {
    open_form();
    click("roughness/track");
    assert_near(form.roughness, 0.5, 0);
    drag_by("roughness/track", 2000, 0, 0);
    assert_near(form.roughness, 1, 0);
    assert_edits(2, 2, 0);
}

TEST(a_combo_searches_and_ranks_its_choices) {
    open_form();
    click("shape");
    type("cap");
    assert_false(is_shown("shape/list/Box"));
    assert_true(widget("shape/list/Capsule")->rect.y < widget("shape/list/Ice Cap")->rect.y);
    assert_true(widget("shape/list/Ice Cap")->rect.y < widget("shape/list/Landscape")->rect.y);
    press("Down");
    press("Enter");
    assert_int_equal(form.shape, 8);
    click("shape");
    click("shape/list/Cone");
    assert_string_equal(widget("shape")->value.text, "Cone");
    click("shape");
    type("nothing\n");
    click("elsewhere");
    assert_false(is_shown("shape/list"));
    assert_null(form.name_when_pressed);
    click("body");
    press("Down");
    press("Enter");
    assert_int_equal(form.body, 1);
    assert_edits(3, 3, 0);
}

TEST(the_colour_picker_edits_linear_values) {
    open_form();
    click("color");
    click("color/picker/hex");
    type("#808080\n");
    assert_near(form.color.g, 0.2159, 1e-3);
    drag(center_of("color/picker/square"), point_in("color/picker/square", 2, -1));
    assert_string_equal(widget("color")->value.text, "#FF0000");
    click("color/picker/hue");
    click("color/picker/alpha");
    assert_string_equal(widget("color")->value.text, "#00FFFF80");
    click("color/picker/intensity");
    type("4\n");
    assert_near(form.color.b, 4, 1e-4);
    click("color/picker/original");
    assert_true(form.color.r == 1 && form.color.b == 0 && form.color.a == 1);
    assert_edits(6, 6, 0);
}

TEST(a_chord_field_takes_the_next_chord) {
    open_form();
    click("key");
    press("Ctrl+Z");
    assert_string_equal(widget("key")->value.text, "Ctrl+Z");
    assert_int_equal(form.undos, 0);
    click("key");
    press("Escape");
    assert_int_equal(form.chord.key, SDLK_Z);
    click("key");
    press("Backspace");
    assert_int_equal(form.chord.key, 0);
}

TEST(chords_read_back_as_they_are_written) {
    const char *const cases[][2] = {{"ctrl+shift+z", "Ctrl+Shift+Z"},
                                    {"F1", "F1"},
                                    {"Ctrl++", "Ctrl++"},
                                    {"esc", "Escape"},
                                    {"Shift + Alt + left", "Alt+Shift+Left"},
                                    {"Keypad 1", "Keypad 1"},
                                    {"Return", "Enter"}};
    TarnError error;
    TarnUiChord chord;
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        assert_ok(tarn_ui_chord_parse(cases[i][0], &chord, &error));
        TarnUiChordText text = tarn_ui_chord_text(chord);
        assert_string_equal(text.text, cases[i][1]);
    }
    assert_false(tarn_ui_chord_parse("Ctrl+", &chord, &error));
    assert_false(tarn_ui_chord_parse("Ctrl+Banana", &chord, &error));
    assert_contains(error.message, "\"Banana\" is not a key");
}

TEST(an_idle_toolkit_asks_for_no_frame) {
    open_form();
    assert_true(isinf(tarn_ui_status(screen.ui).wake_time));
    uint64_t allocations = tarn_allocation_count();
    run_frame();
    assert_int_equal(tarn_allocation_count(), allocations);
    click("name");
    assert_near(tarn_ui_status(screen.ui).wake_time, screen.frame.time + 0.53, 0.01);
    pass_time(11);
    assert_true(isinf(tarn_ui_status(screen.ui).wake_time));
}

TEST(the_record_is_written_with_typed_values) {
    open_form();
    form.position[0] = 0.1f;
    settle();
    TarnJsonWriter writer = {0};
    tarn_ui_write_widgets(screen.ui, &writer, NULL);
    const char *text = test_format("%s", writer.text.data);
    tarn_buffer_free(&writer.text);
    assert_contains(
        text, "\"id\":\"position/x\",\"kind\":\"number\",\"label\":\"X\",\"value\":0.1,\"enabled\":true,\"rect\":[0,");
    assert_string_equal(test_at(test_json(text), "1.value")->string, "red crate");
}
