"$tarn" new Keep --template empty >/dev/null

# part X Y Z WIDTH HEIGHT DEPTH COLOUR [SHAPE]: one entity of a prefab.
part() {
    printf ', {"name": "Part", "parent": "Tile", "components": {"Transform": {"position": [%s, %s, %s]},' "$1" "$2" "$3"
    printf ' "Primitive": {"size": [%s, %s, %s], "color": [%s, 1], "shape": "%s"}}}' "$4" "$5" "$6" "$7" "${8:-box}"
}
prefab() {
    printf '{"entities": [{"name": "Tile"}%s]}\n' "$2" >"Keep/assets/$1.prefab.json"
}
grass=$(part 0 -0.05 0 1 0.1 1 "0.1, 0.3, 0.06")
sand="0.55, 0.4, 0.2"
middle=$grass$(part 0 0 0 0.5 0.04 0.5 "$sand")
north=$(part 0 0 -0.375 0.5 0.04 0.25 "$sand")
south=$(part 0 0 0.375 0.5 0.04 0.25 "$sand")
east=$(part 0.375 0 0 0.25 0.04 0.5 "$sand")
west=$(part -0.375 0 0 0.25 0.04 0.5 "$sand")
rail() {
    part "$1" 0.12 0 0.05 0.24 0.9 "0.25, 0.1, 0.04"
}
prefab straight "$middle$north$south"
prefab fenced "$middle$north$south$(rail -0.33)$(rail 0.33)"
prefab corner "$middle$south$east"
prefab junction "$middle$south$east$west"
prefab crossing "$middle$north$south$east$west"
prefab end "$middle$south"
prefab alone "$middle"

tile() {
    request recipe.add_tile '{"asset": "assets/path.recipe.json", "rule": "'"$1"'", "tile": "assets/'"$2"'.prefab.json"}'
}
{
    request ui.resize '{"width": 1180, "height": 650}'
    for tool in hierarchy inspector history assets console performance timeline; do
        request tool.close '{"tool": "'$tool'"}'
    done
    request asset.create_recipe '{"path": "assets/path.recipe.json"}'
    for rule in straight corner junction crossing end alone; do
        tile $rule $rule
    done
    tile straight fenced
    request asset.open '{"asset": "assets/path.recipe.json"}'
    request ui.screenshot '{"path": "tile-recipe.png"}'
    request file.save
    request ui.screenshot '{"path": "tile-recipe.png"}'
    request asset.create_dungeon '{"path": "assets/crypt.dungeon.json", "fields": {"seed": 8, "rooms": 12, "locks": 2}}'
    request asset.open '{"asset": "assets/crypt.dungeon.json"}'
    request ui.screenshot '{"path": "dungeon.png"}'
} | serve Keep
keep Keep/tile-recipe.png
keep Keep/dungeon.png
