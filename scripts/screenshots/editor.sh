"$tarn" new Starter --template 3d_starter >/dev/null

# Something for the asset browser to show.
material() {
    printf '{"version": 1, "base_color": [%s, 1], "metallic": %s, "roughness": %s}\n' "$2" "$3" "$4" \
        >"Starter/assets/$1.material.json"
}
material Brass "0.9, 0.62, 0.2" 1 0.3
material Clay "0.55, 0.16, 0.07" 0 0.9
material Jade "0.04, 0.4, 0.2" 0 0.2
material Slate "0.09, 0.11, 0.15" 0 0.6
material Steel "0.7, 0.72, 0.75" 1 0.2

{
    request ui.resize '{"width": 1440, "height": 810}'
    # The first picture opens the graphics device, whose notice the second one should not end on.
    request ui.screenshot '{"path": "editor.png"}'
    request selection.set '{"entities": ["/Crates/Crate 3"]}'
    request file.save
    request ui.screenshot '{"path": "editor.png"}'
} | serve Starter
keep Starter/editor.png
