"$tarn" new Village --template empty >/dev/null

# piece Y SIZE COLOUR [SHAPE] [Z] [ROTATION]: one entity of a prefab.
piece() {
    printf ', {"parent": "Tile", "components": {"Transform": {"position": [0, %s, %s], "rotation": [%s]},' \
        "$1" "${5:-0}" "${6:-0, 0, 0, 1}"
    printf ' "Primitive": {"size": [%s], "color": [%s, 1], "shape": "%s"}}}' "$2" "$3" "${4:-box}"
}
prefab() {
    printf '{"entities": [{"name": "Tile"}%s]}\n' "$2" >"Village/assets/$1.prefab.json"
}
roof="0.5, 0.09, 0.05"
prefab house "$(piece 0.3 "0.7, 0.6, 0.7" "0.8, 0.72, 0.55")$(piece 0.78 "0.8, 0.36, 0.42" "$roof" ramp 0.21)$(
    piece 0.78 "0.8, 0.36, 0.42" "$roof" ramp -0.21 "0, 1, 0, 0")$(piece 0.18 "0.2, 0.36, 0.04" "0.15, 0.06, 0.02" box 0.35)"
prefab tree "$(piece 0.25 "0.14, 0.5, 0.14" "0.2, 0.09, 0.03" cylinder)$(piece 0.8 "0.7, 0.85, 0.7" "0.04, 0.25, 0.05" sphere)"

tile() {
    request "tile.$1" '{"asset": "assets/village.tiles.json", '"$2"'}'
}
{
    request ui.resize '{"width": 1000, "height": 560}'
    for tool in hierarchy assets console performance timeline; do
        request tool.close '{"tool": "'$tool'"}'
    done
    request entity.create '{"name": "Sun", "preset": "directional_light"}'
    request entity.create '{"name": "Sky", "preset": "sky_light"}'
    request asset.create_tiles '{"path": "assets/village.tiles.json"}'
    request entity.create '{"name": "Village", "components": {"TileMap": {"map": "assets/village.tiles.json"}}}'
    tile set_entry '"tile": "wall", "fields": {"height": 0.45}'
    tile set_entry '"tile": "path", "fields": {"height": -0.25, "color": [0.55, 0.42, 0.22, 1]}'
    tile set_entry '"fields": {"asset": "assets/house.prefab.json"}'
    tile set_entry '"fields": {"asset": "assets/tree.prefab.json"}'
    tile set_layer '"layer": "buildings"'
    tile rectangle '"from": [-5, 0, -4], "to": [4, 0, 3], "tile": "floor"'
    tile line '"from": [-5, 0, -1], "to": [4, 0, -1], "tile": "path"'
    tile line '"from": [-2, 0, -1], "to": [-2, 0, 3], "tile": "path"'
    tile line '"from": [-5, 0, -4], "to": [4, 0, -4], "tile": "wall", "layer": "buildings"'
    tile paint '"cells": [[-4, 0, -2], [-2, 0, -2], [-1, 0, -2], [1, 0, -2]], "tile": "house", "layer": "buildings"'
    tile paint '"cells": [[-3, 0, 1], [-3, 0, 2]], "tile": "house", "turns": 1, "layer": "buildings"'
    tile paint '"cells": [[3, 0, -3], [4, 0, -2], [-5, 0, 0], [-5, 0, 3]], "tile": "tree", "layer": "buildings"'
    request asset.open '{"asset": "assets/village.tiles.json"}'
    request tool.set '{"tool": "tiles", "settings": {"brush": "line", "tile": "tree", "layer": "buildings"}}'
    request viewport.set '{"settings": {"icons": false, "grid": false}}'
    request viewport.camera '{"position": [2.5, 6, 7.5], "target": [0, -0.6, 0]}'
    request ui.screenshot '{"path": "tile-editor.png"}'
    request file.save
    request ui.press '{"point": [370, 345]}'
    request ui.hover '{"point": [550, 400]}'
    request ui.screenshot '{"path": "tile-editor.png"}'
} | serve Village
keep Village/tile-editor.png
