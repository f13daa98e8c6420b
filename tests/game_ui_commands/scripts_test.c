#include "support/editor/programs.h"
#include "support/editor/session.h"

static const char *const pause_script =
    "return {\n"
    "  fields = { heard = '' },\n"
    "  on_start = function(self) tarn.time.set_paused(true) end,\n"
    "  on_ui_event = function(self, event)\n"
    "    self.heard = self.heard .. event.kind .. ':' .. event.name .. event.text .. (event.on and '+' or '') .. ' '\n"
    "    if event.kind == 'click' then\n"
    "      local corner, size = tarn.ui.rect(event.entity)\n"
    "      assert(corner.x > 0 and size.y > 0 and tarn.ui.has_pointer() and tarn.ui.focus() == event.entity)\n"
    "      assert(tarn.ui.place(event.entity, corner))\n"
    "      event.entity:destroy()\n"
    "      tarn.ui.set_focus(tarn.find('Name'))\n"
    "    end\n"
    "  end,\n"
    "}\n";

TEST(a_script_on_the_canvas_hears_its_controls_in_a_paused_game) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/scripts/Pause.lua", pause_script);
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create",
            "{'name': 'Menu', 'components': {'GuiCanvas': {}, 'GuiLayout': {'align': 'center'}, 'Pause': {}}}");
    test_do(editor, "entity.create", "{'name': 'Music', 'parent': '/Menu', 'preset': 'ui_toggle'}");
    test_do(editor, "entity.create", "{'name': 'Go', 'parent': '/Menu', 'preset': 'ui_button'}");
    test_do(editor, "entity.create", "{'name': 'Name', 'parent': '/Menu', 'preset': 'ui_text_input'}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{}");
    test_do(editor, "game_ui.press", "{'key': 'accept'}");
    test_do(editor, "game_ui.click", "{'entity': '/Menu/Go'}");
    test_do(editor, "play.step", "{}");
    test_do(editor, "game_ui.type", "{'text': '!'}");
    test_do(editor, "game_ui.press", "{'key': 'accept'}");
    test_do(editor, "game_ui.press", "{'key': 'cancel'}");
    test_do(editor, "play.step", "{}");
    assert_string_equal(test_at(test_do(editor, "entity.get", "{'entity': '/Menu'}"), "components.Pause.heard")->string,
                        "change:Music+ focus:Go click:Go change:Name! submit:Name! cancel:Menu ");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(a_real_click_in_an_exports_window_is_recorded_and_replays) {
    const char *display = test_format("DISPLAY=%s", test_virtual_display());
    TarnEditor *editor = test_editor("empty");
    test_write("project/scripts/Title.lua", "return { on_ui_event = function(self, event)\n"
                                            "  if event.kind == 'click' and event.name == 'Quit' then tarn.quit() end\n"
                                            "end }\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Title', 'components': {'GuiCanvas': {}, 'Title': {}}}");
    test_do(editor, "entity.create", "{'name': 'Quit', 'parent': '/Title', 'preset': 'ui_button'}");
    test_do(editor, "scene.save", "{}");
    const char *game = test_at(test_do(editor, "project.build", "{'out': '%s'}", test_path("out")), "program")->string;
    // The first click may only give the window the focus.
    const char *script = "timeout 120 \"$1\" --size 320x180 --record \"$2\" & program=$!\n"
                         "window=$(timeout 120 xdotool search --sync --onlyvisible --name .)\n"
                         "while xdotool mousemove --window \"$window\" 160 90 click 1 2>/dev/null; do :; done\n"
                         "wait $program";
    const char *recording = test_path("run.rec");
    assert_status(TEST_RUN_EXPORT("SDL_VIDEO_DRIVER=x11", display, "sh", "-c", script, "sh", game, recording), 0);
    assert_status(TEST_RUN(game, "--headless", "--replay", recording), 0);
}
