# The game as docs/first-game.md leaves it. tests/manual makes it with clicks.
"$tarn" new Coins --template 3d_starter >/dev/null
mkdir Coins/scripts
for script in Roller Coin; do
    sed -n "/sample: first-game $script /,/^\`\`\`\$/p" "$source/docs/first-game.md" | sed '1,2d;$d' >"Coins/scripts/$script.lua"
done

hold() {
    request input.set "{\"action\": \"move_x\", \"value\": $1}"
    request input.set "{\"action\": \"move_y\", \"value\": $2}"
    request play.step "{\"steps\": $3}"
}

{
    request ui.resize '{"width": 1000, "height": 600}'
    request component.set '{"entities": ["/Ball"], "type": "RigidBody", "fields": {"linear_damping": 1}}'
    request component.add '{"entities": ["/Ball"], "type": "Roller"}'
    request component.add '{"entities": ["/Camera"], "type": "SpringArm", "fields": {"target": "/Ball", "length": 9}}'
    request game_ui.add_screen '{"screen": "hud"}'
    request game_ui.add_screen '{"screen": "pause_menu"}'
    request entity.delete '{"entities": ["/HUD/Health"]}'
    request entity.create '{"name": "Coin", "preset": "sphere", "components": {"Transform": {"position": [-5, 0.7, 4]},
        "Primitive": {"color": "#FFC020"}, "Collider": {"trigger": true}, "Coin": {}}}'
    request prefab.create '{"entity": "/Coin", "path": "assets/Coin.prefab.json"}'
    request prefab.instantiate '{"asset": "assets/Coin.prefab.json", "name": "Coin 2", "components": {"Transform": {"position": [-7, 0.7, 1]}}}'
    request prefab.instantiate '{"asset": "assets/Coin.prefab.json", "name": "Coin 3", "components": {"Transform": {"position": [2, 0.7, 6]}}}'
    request hierarchy.fold '{"folded": true}'
    request selection.set '{"entities": ["/Coin"]}'
    request tool.set '{"tool": "inspector", "settings": {"folded": ["Primitive", "Collider"]}}'
    request viewport.camera '{"position": [0, 5, 13], "target": [-2.5, 0.5, 3]}'
    # The first picture opens the graphics device, whose notice the second one should not end on.
    request ui.screenshot '{"path": "first-game-coin.png"}'
    request file.save
    request ui.screenshot '{"path": "first-game-coin.png"}'

    request selection.set '{"entities": ["/Ball"]}'
    request tool.set '{"tool": "inspector", "settings": {"folded": ["Primitive", "Collider", "RigidBody"]}}'
    request play.start '{"paused": true}'
    request tool.show '{"tool": "timeline"}'
    hold 0 0 100
    hold -0.6 -0.6 45
    request render.screenshot '{"path": "first-game.png", "width": 720, "height": 405}'
    hold -0.5 -0.5 40
    hold 0 0 30
    hold -0.5 1 50
    request play.seek '{"step": 130}'
    request ui.screenshot '{"path": "first-game-rewind.png"}'
} | serve Coins
keep Coins/first-game.png
keep Coins/first-game-coin.png
keep Coins/first-game-rewind.png
