"$tarn" new Game --template empty >/dev/null

# block NAME PARENT SHAPE POSITION SCALE COLOR
block() {
    request entity.create "{\"name\": \"$1\", \"parent\": \"$2\", \"components\": {\"Transform\": {\"position\": [$4], \"scale\": [$5]},
        \"Primitive\": {\"shape\": \"$3\", \"color\": [$6, 1]}}}"
}
# key CLIP PATH COMPONENT FIELD TIME VALUE
key() {
    request animation.set_key "{\"asset\": \"assets/$1.animation.json\", \"path\": \"$2\", \"component\": \"$3\", \"field\": \"$4\",
        \"time\": $5, \"value\": $6}"
}
controller='"asset": "assets/hero.animator.json"'
# state NAME PLACE
state() {
    request animator.set_state "{$controller, \"name\": \"$1\", \"fields\": {\"clip\": \"assets/$1.animation.json\", \"graph_position\": [$2]}}"
}
# transition FROM TO CONDITIONS
transition() {
    request animator.set_transition "{$controller, \"from\": \"$1\", \"to\": \"$2\", \"fields\": {\"conditions\": [$3]}}"
}

{
    request ui.resize '{"width": 1040, "height": 830}'
    request tool.show '{"tool": "animation"}'
    for tool in hierarchy inspector assets console history performance timeline; do
        request tool.close "{\"tool\": \"$tool\"}"
    done
    request entity.create '{"name": "Chest"}'
    request entity.create '{"name": "Lid", "parent": "/Chest", "components": {"Transform": {"position": [0, 0.7, -0.45]}}}'
    block Base /Chest box "0, 0.35, 0" "1.4, 0.7, 0.9" "0.3, 0.13, 0.04"
    block Board /Chest/Lid box "0, 0.08, 0.45" "1.46, 0.16, 0.96" "0.42, 0.2, 0.06"
    block Gem /Chest sphere "0, 0.4, 0" "0.3, 0.3, 0.3" "1, 0.7, 0.1"
    request asset.create_animation '{"path": "assets/open.animation.json", "fields": {"events": [{"name": "creak", "time": 0.2}, {"name": "loot", "time": 1.4}]}}'
    key open Lid Transform rotation 0 "[0, 0, 0]"
    key open Lid Transform rotation 0.6 "[-105, 0, 0]"
    key open Lid Transform rotation 0.8 "[-90, 0, 0]"
    key open Gem Transform position 0.4 "[0, 0.4, 0]"
    key open Gem Transform position 1.1 "[0, 1.3, 0.1]"
    key open Gem Transform position 1.7 "[0, 1.1, 0.1]"
    key open Gem Primitive color 0.7 "[1, 0.7, 0.1, 1]"
    key open Gem Primitive color 1.7 "[0.1, 0.8, 1, 1]"
    request component.add '{"entities": ["/Chest"], "type": "Animator", "fields": {"clip": "assets/open.animation.json"}}'
    request selection.set '{"entities": ["/Chest"]}'
    request asset.open '{"asset": "assets/open.animation.json"}'
    request ui.click '{"widget": "animation/header/record"}'
    request ui.click '{"widget": "animation/ruler"}'
    request viewport.frame
    request selection.set '{"entities": ["/Chest/Gem"]}'
    request ui.click '{"widget": "animation/keys/1/1"}'
    request ui.screenshot '{"path": "animation-editor.png"}'
    request file.save
    request ui.screenshot '{"path": "animation-editor.png"}'
    request tool.close '{"tool": "animation"}'

    request ui.resize '{"width": 1100, "height": 620}'
    for clip in Idle Run Left Right Jump Fall Attack; do
        request asset.create_animation "{\"path\": \"assets/$clip.animation.json\", \"fields\": {\"length\": 1}}"
    done
    request asset.create_animator '{"path": "assets/hero.animator.json", "fields": {"parameters": [{"name": "forward", "value": 0.6},
        {"name": "sideways", "value": 0.3}, {"name": "airborne", "type": "bool"}, {"name": "attack", "type": "trigger"}]}}'
    request animator.set_state "{$controller, \"name\": \"Move\", \"fields\": {\"x_parameter\": \"sideways\", \"y_parameter\": \"forward\",
        \"graph_position\": [220, 60], \"blend\": [{\"clip\": \"assets/Idle.animation.json\"}, {\"clip\": \"assets/Run.animation.json\", \"y\": 1},
        {\"clip\": \"assets/Left.animation.json\", \"x\": -1}, {\"clip\": \"assets/Right.animation.json\", \"x\": 1}]}}"
    state Jump "440, 0"
    state Fall "440, 130"
    state Attack "0, 130"
    transition Move Jump '{"parameter": "airborne"}'
    transition Jump Fall ''
    transition Fall Move '{"parameter": "airborne", "is": "unset"}'
    transition "" Attack '{"parameter": "attack"}'
    transition Attack Move ''
    request entity.create '{"name": "Hero", "components": {"Primitive": {"shape": "capsule", "size": [0.6, 1.6, 0.6], "color": [0.1, 0.3, 0.8, 1]},
        "Animator": {"controller": "assets/hero.animator.json"}}}'
    request selection.set '{"entities": ["/Hero"]}'
    request file.save
    request play.start '{"paused": true}'
    request asset.open "{$controller}"
    request ui.click '{"widget": "animator/parameters/3/value"}'
    request play.step '{"steps": 68}'
    request ui.click '{"widget": "animator/graph/states/0"}'
    request ui.click '{"widget": "animator/header/frame"}'
    request ui.screenshot '{"path": "animator-editor.png"}'
} | serve Game
keep Game/animation-editor.png
keep Game/animator-editor.png
