"$tarn" new Gallery --template empty >/dev/null
cp "$source/docs/images/gallery.scene.json" Gallery/scenes/main.scene.json
"$tarn" run Gallery --headless --steps 1 --size 1280x640 --screenshot gallery.png
keep gallery.png
