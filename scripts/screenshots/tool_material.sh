"$tarn" new Game --template empty >/dev/null

# Bricks, as a run-length TGA of 64 by 64 pixels.
run() { printf "\\$(printf %o $((127 + $1)))$2"; }
{
    printf '\0\0\12\0\0\0\0\0\0\0\0\0\100\0\100\0\30\0'
    mortar='\270\300\306' red='\72\116\246' brown='\66\106\212' orange='\106\142\264'
    for row in $(seq 0 63); do
        if [ $((row % 16)) -lt 2 ]; then
            run 64 "$mortar"
        elif [ $((row / 16 % 2)) = 0 ]; then
            run 2 "$mortar" && run 30 "$red" && run 2 "$mortar" && run 30 "$brown"
        else
            run 16 "$orange" && run 2 "$mortar" && run 30 "$red" && run 2 "$mortar" && run 14 "$orange"
        fi
    done
} >Game/assets/bricks.tga

{
    request ui.resize '{"width": 900, "height": 520}'
    for tool in hierarchy inspector assets console history performance timeline; do
        request tool.close "{\"tool\": \"$tool\"}"
    done
    request asset.create_material '{"path": "assets/wall.material.json", "fields": {"roughness": 0.35, "metallic": 0,
        "base_color_map": {"texture": "assets/bricks.tga", "scale": [6, 3]}}}'
    request asset.open '{"asset": "assets/wall.material.json"}'
    request ui.screenshot '{"path": "material-editor.png"}'
    request ui.screenshot '{"path": "material-editor.png"}'
} | serve Game
keep Game/material-editor.png
