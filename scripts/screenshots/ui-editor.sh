"$tarn" new Skyline --template 3d_starter >/dev/null
{
    request ui.resize '{"width": 1280, "height": 760}'
    request game_ui.add_screen '{"screen": "title"}'
    request tool.set '{"tool": "ui_editor", "settings": {"scene_behind": false}}'
    request tool.show '{"tool": "ui_editor"}'
    request tool.close '{"tool": "console"}'
    request selection.set '{"entities": ["/Title/Buttons/Options"]}'
    request ui.screenshot '{"path": "ui-editor.png"}'
    request file.save
    request ui.screenshot '{"path": "ui-editor.png"}'
} | serve Skyline
keep Skyline/ui-editor.png
