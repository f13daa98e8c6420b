"$tarn" new Street --template empty >/dev/null
part() {
    request entity.create "{\"name\": \"$1\", \"parent\": \"/Lamp\", \"components\": {$2}}"
}
{
    request ui.resize '{"width": 1120, "height": 660}'
    request entity.create '{"name": "Lamp"}'
    iron='"color": [0.05, 0.07, 0.09, 1]'
    part Post "\"Transform\": {\"position\": [0, 1.5, 0]}, \"Primitive\": {\"shape\": \"cylinder\", \"size\": [0.14, 3, 0.14], $iron}"
    part Arm "\"Transform\": {\"position\": [0.5, 3, 0]}, \"Primitive\": {\"size\": [1.3, 0.12, 0.3], $iron}"
    part Pavement '"Transform": {"position": [0.7, 0.05, 0]}, "Primitive": {"size": [4, 0.1, 4], "color": [0.2, 0.2, 0.22, 1]}'
    part Light '"Transform": {"position": [0.95, 2.9, 0], "rotation": [-0.7071068, 0, 0, 0.7071068]},
        "SpotLight": {"range": 3.2, "inner_angle": 0.3, "outer_angle": 0.5, "color": [1, 0.7, 0.3, 1]}'
    request prefab.create '{"entity": "/Lamp", "path": "assets/lamp.prefab.json"}'
    request scene.save
    request ui.screenshot '{"path": "entity-editor.png"}'
    request asset.open '{"asset": "assets/lamp.prefab.json"}'
    request viewport.camera '{"position": [3.6, 3.4, 5.4], "target": [0.7, 1.4, 0]}'
    request viewport.set '{"settings": {"tool": "select", "grid": false}}'
    request selection.set '{"entities": ["/Lamp/Light"]}'
    request file.save
    request ui.screenshot '{"path": "entity-editor.png"}'
} | serve Street
keep Street/entity-editor.png
