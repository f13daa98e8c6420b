// Every widget in one window. Run with TARN_TEST_KEEP to look at the pictures.
#include "screen.h"

#include "core/hash.h"
#include "render/device.h"
#include "render/target.h"

static struct Gallery {
    TarnDock *dock;
    float position[3];
    double roughness, mass;
    TarnColor color;
    bool shadows, sleeps, dialog;
    uint32_t shape, tab;
    TarnUiSort sort;
    TarnUiChord chord;
} gallery;

static void menus(TarnUi *ui) {
    tarn_ui_begin_menu_bar(ui, "menu");
    if (tarn_ui_begin_menu(ui, "file", "File", TARN_ICON_NONE)) {
        tarn_ui_menu_item(ui, "new", "New Scene", (TarnUiMenuItem){.icon = TARN_ICON_FILE, .shortcut = "Ctrl+N"});
        tarn_ui_menu_item(ui, "save", "Save",
                          (TarnUiMenuItem){.icon = TARN_ICON_SAVE, .shortcut = "Ctrl+S", .disabled = true});
        tarn_ui_separator(ui);
        if (tarn_ui_begin_menu(ui, "recent", "Open Recent", TARN_ICON_HISTORY)) {
            tarn_ui_menu_item(ui, "castle", "Castle", (TarnUiMenuItem){.checkable = true, .checked = true});
            tarn_ui_menu_item(ui, "harbour", "Harbour", (TarnUiMenuItem){0});
            tarn_ui_end_menu(ui);
        }
        gallery.dialog |= tarn_ui_menu_item(ui, "quit", "Quit", (TarnUiMenuItem){.shortcut = "Ctrl+Q"});
        tarn_ui_end_menu(ui);
    }
    if (tarn_ui_begin_menu(ui, "edit", "Edit", TARN_ICON_NONE)) {
        tarn_ui_end_menu(ui);
    }
    tarn_ui_space(ui, TARN_UI_FILL);
    tarn_ui_icon_toggle(ui, "play", TARN_ICON_PLAY, "Play", true);
    tarn_ui_icon_toggle(ui, "pause", TARN_ICON_PAUSE, "Pause", false);
    tarn_ui_icon_button(ui, "stop", TARN_ICON_STOP, "Stop");
    tarn_ui_space(ui, TARN_UI_FILL);
    tarn_ui_end_menu_bar(ui);
}

static void tree(TarnUi *ui) {
    static const char *const names[] = {
        "Level", "Crate", "Sun", "Ящик с яблоками", "A name that is far too long to fit", "باب 12"};
    static const TarnIcon icons[] = {TARN_ICON_ENTITY, TARN_ICON_BOX,    TARN_ICON_DIRECTIONAL_LIGHT,
                                     TARN_ICON_PREFAB, TARN_ICON_CAMERA, TARN_ICON_MESH};
    TarnBuffer search = {0};
    tarn_ui_begin_toolbar(ui, "bar");
    tarn_ui_icon_button(ui, "add", TARN_ICON_PLUS, "Create");
    tarn_ui_search_box(ui, "search", &search, "Search");
    tarn_ui_end_toolbar(ui);
    TarnUiRange range = tarn_ui_begin_list(ui, "rows", 1000, 0);
    for (uint32_t i = range.first; i < range.end; i++) {
        TarnUiItem item = {.label = names[i % 6],
                           .detail = "3fa9",
                           .icon = icons[i % 6],
                           .selected = i == 2,
                           .dim = i == 7,
                           .in_tree = true,
                           .has_children = i % 3 == 0,
                           .open = true,
                           .depth = (i % 6 + 2) / 3,
                           .badge = i == 9 ? "12" : NULL,
                           .buttons = {{"hide", TARN_ICON_EYE_OFF, "Hide", i == 7}}};
        tarn_ui_item(ui, tarn_ui_format(ui, "%u", i), item);
    }
    tarn_ui_end_list(ui);
    tarn_buffer_free(&search);
}

static void fields(TarnUi *ui) {
    static const char *const shapes[] = {"Box", "Sphere", "Capsule", "Cylinder", "Cone", "Plane", "Ramp", "Stairs"};
    const char *name = "Crate";
    const char *notes = "Two lines of notes, which wrap at the edge of the field.";
    tarn_ui_text_field(ui, "name", &name, (TarnUiTextOptions){.icon = TARN_ICON_BOX});
    tarn_ui_section(ui, "transform", "Transform", NULL,
                    (TarnUiSectionStyle){.icon = TARN_ICON_TRANSFORM, .has_menu = true});
    tarn_ui_begin_property(ui, "position", "Position", "Metres from the parent.", true);
    note_edit(tarn_ui_vector(ui, "position", gallery.position, 3, (TarnUiNumberOptions){0}));
    tarn_ui_end_property(ui);
    tarn_ui_begin_property(ui, "rotation", "Rotation", NULL, false);
    tarn_ui_next_mixed(ui, 2);
    tarn_ui_vector(ui, "rotation", (float[]){0, 45, 90}, 3, (TarnUiNumberOptions){.unit = "°"});
    tarn_ui_end_property(ui);
    TarnUiSectionStyle style = {.icon = TARN_ICON_PHYSICS, .removable = true, .has_switch = true, .switched_on = true};
    tarn_ui_section(ui, "body", "Rigid Body", NULL, style);
    tarn_ui_begin_property(ui, "mass", "Mass", NULL, false);
    note_edit(tarn_ui_number(ui, "mass", &gallery.mass, (TarnUiNumberOptions){.unit = "kg"}));
    tarn_ui_end_property(ui);
    tarn_ui_begin_property(ui, "roughness", "Roughness", NULL, false);
    note_edit(tarn_ui_slider(ui, "roughness", &gallery.roughness, (TarnUiNumberOptions){.max = 1}));
    tarn_ui_end_property(ui);
    tarn_ui_begin_property(ui, "shape", "Shape", NULL, false);
    tarn_ui_combo(ui, "shape", &gallery.shape, shapes, TARN_COUNT(shapes));
    tarn_ui_end_property(ui);
    tarn_ui_begin_property(ui, "color", "Colour", NULL, false);
    note_edit(tarn_ui_color(ui, "color", &gallery.color, true));
    tarn_ui_end_property(ui);
    tarn_ui_begin_property(ui, "flags", "Flags", NULL, false);
    tarn_ui_checkbox(ui, "shadows", "Shadows", &gallery.shadows);
    tarn_ui_checkbox(ui, "sleeps", "Sleeps", &gallery.sleeps);
    tarn_ui_end_property(ui);
    tarn_ui_begin_property(ui, "notes", "Notes", NULL, false);
    note_edit(tarn_ui_text_field(ui, "notes", &notes, (TarnUiTextOptions){.lines = 3}));
    tarn_ui_end_property(ui);
    tarn_ui_next_enabled(ui, false);
    tarn_ui_begin_property(ui, "key", "Key", NULL, false);
    tarn_ui_chord_field(ui, "key", &gallery.chord);
    tarn_ui_end_property(ui);
    tarn_ui_progress(ui, "progress", 0.62f, NULL);
    tarn_ui_tabs(ui, "tabs", &gallery.tab, shapes, 3);
    tarn_ui_begin_row(ui);
    tarn_ui_styled_button(ui, "add", "Add", (TarnUiButtonStyle){.icon = TARN_ICON_PLUS, .arrow = true});
    tarn_ui_styled_button(ui, "apply", "Apply", (TarnUiButtonStyle){.look = TARN_UI_PRIMARY});
    tarn_ui_styled_button(ui, "delete", "Delete", (TarnUiButtonStyle){.look = TARN_UI_DANGER});
    tarn_ui_end_row(ui);
}

static void icons(TarnUi *ui) {
    TarnRect room = tarn_ui_take(ui, TARN_UI_FILL, 208);
    uint32_t across = (uint32_t)tarn_max(room.width / 30, 1);
    for (uint32_t i = 0; i + 1 < TARN_ICON_COUNT; i++) {
        uint32_t row = i / across;
        TarnVec2 center = {room.x + 15 + 30 * (float)(i % across), room.y + 15 + 30 * (float)row};
        tarn_draw_icon(tarn_ui_draw_list(ui), i + 1, center, 16, tarn_ui_theme(ui)->text);
    }
    tarn_ui_begin_row(ui);
    tarn_ui_tile(ui, "a", (TarnUiItem){.label = "props", .icon = TARN_ICON_FOLDER});
    tarn_ui_tile(ui, "b",
                 (TarnUiItem){.label = "knight.glb", .detail = "Model", .icon = TARN_ICON_MODEL, .selected = true});
    tarn_ui_placeholder(ui, "empty", TARN_ICON_SELECT, "Nothing is selected");
    tarn_ui_end_row(ui);
}

static void figures(TarnUi *ui) {
    static const TarnUiColumn columns[] = {
        {"System", 0, TARN_ALIGN_LEFT}, {"Phase", 90, TARN_ALIGN_LEFT}, {"Time", 80, TARN_ALIGN_RIGHT}};
    float values[90];
    for (size_t i = 0; i < TARN_COUNT(values); i++) {
        values[i] = 9 + 3 * tarn_sin((float)i / 5) + (i % 37 == 30 ? 9.0f : 0);
    }
    tarn_ui_begin_row(ui);
    tarn_ui_plot(ui, "line", values, 90, (TarnUiPlot){.label = "Frame", .unit = "ms"});
    tarn_ui_plot(ui, "bars", values, 60, (TarnUiPlot){.label = "Physics", .unit = "ms", .bars = true, .guide = 16.6f});
    tarn_ui_end_row(ui);
    TarnUiRange range = tarn_ui_begin_table(ui, "systems", columns, 3, 40, &gallery.sort);
    for (uint32_t i = range.first; i < range.end; i++) {
        tarn_ui_table_row(ui, tarn_ui_format(ui, "%u", i), i == 2);
        tarn_ui_table_text(ui, "propagate_transforms");
        tarn_ui_table_text(ui, "update");
        tarn_ui_table_text(ui, "0.25 ms");
    }
    tarn_ui_end_table(ui);
}

static void panel(TarnUi *ui, const char *name, TarnUiPanel style, void (*fill)(TarnUi *ui)) {
    if (tarn_ui_begin_panel(ui, name, style)) {
        fill(ui);
        tarn_ui_end_panel(ui);
    }
}

static void build(TarnUi *ui) {
    // An edit whose widget went away ends with no notice.
    if (!tarn_ui_is_editing(ui)) {
        screen.edits = (EditCounts){0};
    }
    menus(ui);
    tarn_ui_begin_dock(ui, gallery.dock);
    panel(ui, "tree", (TarnUiPanel){.title = "Tree", .icon = TARN_ICON_HIERARCHY, .no_padding = true}, tree);
    panel(ui, "icons", (TarnUiPanel){.title = "Icons", .icon = TARN_ICON_TILES, .no_close = true}, icons);
    panel(ui, "fields", (TarnUiPanel){.title = "Fields", .icon = TARN_ICON_SLIDERS}, fields);
    panel(ui, "figures", (TarnUiPanel){.title = "Figures", .icon = TARN_ICON_CHART}, figures);
    panel(ui, "more", (TarnUiPanel){.title = "More", .icon = TARN_ICON_CONSOLE}, figures);
    tarn_ui_end_dock(ui);
    tarn_ui_space(ui, 4);
    if (tarn_ui_begin_modal(ui, "quit", "Save changes?", &gallery.dialog)) {
        tarn_ui_styled_label(
            ui, "text", "The scene \"Castle\" has edits that are not saved. They are lost if you quit without saving.",
            (TarnUiLabel){.wrap = true, .icon = TARN_ICON_WARNING, .icon_color = tarn_ui_theme(ui)->warning});
        tarn_ui_begin_row(ui);
        tarn_ui_space(ui, TARN_UI_FILL);
        tarn_ui_button(ui, "cancel", "Cancel");
        tarn_ui_styled_button(ui, "save", "Save", (TarnUiButtonStyle){.look = TARN_UI_PRIMARY});
        tarn_ui_end_row(ui);
        tarn_ui_end_modal(ui);
    }
}

static void close_gallery(void *dock) {
    tarn_dock_destroy(dock);
    tarn_gpu_close();
}

static void open_gallery(float scale) {
    gallery = (struct Gallery){.dock = tarn_dock_create(),
                               .position = {1.5f, -12.25f, 100},
                               .roughness = 0.4,
                               .mass = 12,
                               .color = {0.9f, 0.3f, 0.05f, 0.7f},
                               .shadows = true,
                               .chord = {SDLK_Z, TARN_UI_CTRL}};
    test_defer(close_gallery, gallery.dock);
    tarn_dock_place(gallery.dock, "icons", NULL, TARN_DOCK_TAB, 0);
    tarn_dock_place(gallery.dock, "fields", NULL, TARN_DOCK_RIGHT, 0.3f);
    tarn_dock_place(gallery.dock, "tree", "icons", TARN_DOCK_LEFT, 0.3f);
    tarn_dock_place(gallery.dock, "figures", "icons", TARN_DOCK_BOTTOM, 0.42f);
    tarn_dock_place(gallery.dock, "more", "figures", TARN_DOCK_TAB, 0);
    open_screen(build);
    screen.frame = (TarnUiFrame){1040 * scale, 660 * scale, scale, screen.frame.time};
    settle();
}

// Saves the picture, and returns the colour at a point of it.
static TarnRgba photograph(const char *name, TarnVec2 point) {
    TarnError error;
    uint32_t width = (uint32_t)screen.frame.width;
    uint32_t height = (uint32_t)screen.frame.height;
    uint8_t *pixels = TARN_ARENA_NEW(test_arena(), uint8_t, width * height * 4);
    TarnTarget *target = tarn_target_create(width, height, &error);
    assert_ok(target != NULL);
    assert_ok(tarn_target_draw(target, screen.picture, &error));
    assert_ok(tarn_target_read(target, pixels, &error));
    if (SDL_getenv("TARN_TEST_KEEP")) {
        assert_ok(tarn_target_save_png(target, test_path(name), &error));
    }
    tarn_target_destroy(target);
    const uint8_t *pixel = pixels + ((size_t)point.y * width + (size_t)point.x) * 4;
    return (TarnRgba)pixel[0] << 24 | (TarnRgba)pixel[1] << 16 | (TarnRgba)pixel[2] << 8 | 255;
}

TEST(gallery_is_drawn_in_few_batches_at_each_scale) {
    open_gallery(1);
    TarnRect plain = widget("fields/mass")->rect;
    for (int halves = 2; halves <= 4; halves++) {
        float scale = (float)halves / 2;
        screen.frame = (TarnUiFrame){1040 * scale, 660 * scale, scale, screen.frame.time};
        settle();
        assert_near(widget("fields/mass")->rect.x, plain.x * scale, 1);
        assert_near(widget("fields/mass")->rect.height, plain.height * scale, 1);
        assert_uint_in_range(screen.picture->batches.count, 1, 16);
        assert_int_equal(photograph(test_format("scale_%d.png", halves * 50), point_in("fields/mass", 0.9f, 0.5f)),
                         tarn_ui_dark_theme.field);
    }
}

TEST(gallery_popups_cover_what_is_beneath) {
    open_gallery(1);
    click("fields/color");
    tarn_ui_toast(screen.ui, TARN_LOG_INFO, "Saved castle.scene.json");
    tarn_ui_toast(screen.ui, TARN_LOG_ERROR,
                  "assets/knight.glb: the file ends in the middle of a buffer, so export it again");
    settle();
    assert_int_equal(photograph("color.png", point_in("fields/color/picker", 0.02f, 0.5f)), tarn_ui_dark_theme.popup);
    press("Escape");
    pass_time(20);
    click("fields/shape");
    type("c");
    assert_int_equal(photograph("combo.png", point_in("fields/shape/list/Capsule", 0.9f, 0.5f)),
                     tarn_ui_dark_theme.accent);
    press("Escape");
    start_drag(center_of("dock/more"), point_in("icons", 0.4f, 0.3f));
    photograph("dragging.png", (TarnVec2){0, 0});
    release_at(point_in("icons", 0.4f, 0.3f));
    click("menu/file");
    click("menu/file/recent");
    assert_int_equal(photograph("menu.png", point_in("menu/file/recent", 0.8f, 0.5f)), tarn_ui_dark_theme.accent);
    click("menu/file/quit");
    assert_int_not_equal(photograph("modal.png", (TarnVec2){2, 2}), tarn_ui_dark_theme.window);
}

static void act_at_random(TarnRandom *random) {
    static const char *const keys[] = {"Tab",         "Shift+Tab", "Enter",  "Escape",     "Space",  "Up",
                                       "Down",        "Left",      "Right",  "Shift+Home", "End",    "Backspace",
                                       "Ctrl+Delete", "Ctrl+X",    "Ctrl+V", "Ctrl+Z",     "Ctrl+Y", "F10"};
    static const char *const texts[] = {"7", "-1e38*3", "0,5", "ö \xF0\x9F\x99\x82", "باب", "#12f", "\xFF"};
    uint32_t count = 0;
    const TarnUiWidget *widgets = tarn_ui_widgets(screen.ui, &count);
    const TarnUiWidget *target = &widgets[count - 1 - tarn_random_below(random, tarn_random_below(random, count) + 1)];
    TarnVec2 point = tarn_rect_center(target->rect);
    TarnVec2 elsewhere = {tarn_random_range(random, -50, screen.frame.width),
                          tarn_random_range(random, -50, screen.frame.height)};
    uint32_t kind = tarn_random_below(random, 12);
    if (kind < 4) {
        tarn_ui_send_click(screen.ui, point, kind == 0 ? TARN_UI_RIGHT : TARN_UI_LEFT, kind == 1 ? 2 : 1, 0);
    } else if (kind < 5) {
        drag(point, elsewhere);
    } else if (kind < 6) {
        start_drag(point, elsewhere);
        press(keys[tarn_random_below(random, TARN_COUNT(keys))]);
        release_at(elsewhere);
    } else if (kind < 7) {
        tarn_ui_send_wheel(screen.ui, point, (TarnVec2){0, tarn_random_range(random, -5, 5)});
    } else if (kind < 9) {
        type(texts[tarn_random_below(random, TARN_COUNT(texts))]);
    } else {
        press(keys[tarn_random_below(random, TARN_COUNT(keys))]);
    }
}

TEST(random_input_at_any_window_size_keeps_edits_in_order_and_pictures_finite) {
    TarnRandom random = {11};
    open_gallery(1);
    for (int i = 0; i < 600; i++) {
        if (i % 20 == 19) {
            screen.frame.width = tarn_random_range(&random, 30, i % 3 == 0 ? 100 : 1400);
            screen.frame.height = tarn_random_range(&random, 30, 900);
            tarn_dock_show(gallery.dock, "fields");
            settle();
        }
        act_at_random(&random);
        pass_time(0.3);
        float sum = gallery.color.r + gallery.color.g + gallery.color.b + gallery.color.a;
        for (uint32_t n = 0; n < screen.picture->vertices.count; n++) {
            sum += screen.picture->vertices.items[n].x + screen.picture->vertices.items[n].y;
        }
        assert_true(isfinite(sum));
    }
}
