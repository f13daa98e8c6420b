"$tarn" new Game --template empty >/dev/null

{
    request ui.resize '{"width": 900, "height": 600}'
    for tool in hierarchy inspector assets console history performance timeline; do
        request tool.close "{\"tool\": \"$tool\"}"
    done
    request asset.create_particles '{"path": "assets/campfire.particles.json", "preset": "fire"}'
    request asset.open '{"asset": "assets/campfire.particles.json"}'
    request ui.wait '{"seconds": 1.2}'
    request ui.click '{"widget": "particles/details/emitters/1"}'
    request ui.screenshot '{"path": "particle-editor.png"}'
    request ui.screenshot '{"path": "particle-editor.png"}'

    for section in emission shape motion; do
        request ui.click "{\"widget\": \"particles/details/section/$section\"}"
    done
    request tool.set '{"tool": "particles", "settings": {"stage": {"floor": false}}}'
    request ui.resize '{"width": 760, "height": 860}'
    request ui.click '{"widget": "particles/details/size_over_life"}'
    request ui.click '{"widget": "particles/details/size_over_life/presets"}'
    request ui.click '{"widget": "particles/details/size_over_life/preset/burst"}'
    request ui.click '{"widget": "particles/details/size_over_life/key/1"}'
    request ui.click '{"widget": "particles/details/color_over_life"}'
    request ui.click '{"widget": "particles/details/color_over_life/stop/2"}'
    request ui.screenshot '{"path": "curve-editors.png"}'
} | serve Game
keep Game/particle-editor.png
keep Game/curve-editors.png
