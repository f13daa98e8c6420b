#!/bin/sh
# Draws the manual's pictures of the editor into the folder $2, with the programs in the build folder $1.
set -eu
tarn=$(cd "$1" && pwd)/bin/tarn
mkdir -p "$2"
images=$(cd "$2" && pwd)

# The user's own preferences must not show.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME="$scratch/config" XDG_STATE_HOME="$scratch/state"
project="$scratch/Starter"
"$tarn" new "$project" --template 3d_starter >/dev/null

# Something for the asset browser to show.
material() {
    printf '{"version": 1, "base_color": [%s, 1], "metallic": %s, "roughness": %s}\n' "$2" "$3" "$4" \
        >"$project/assets/$1.material.json"
}
mkdir -p "$project/assets"
material Brass "0.9, 0.62, 0.2" 1 0.3
material Clay "0.55, 0.16, 0.07" 0 0.9
material Jade "0.04, 0.4, 0.2" 0 0.2
material Slate "0.09, 0.11, 0.15" 0 0.6
material Steel "0.7, 0.72, 0.75" 1 0.2

request() {
    printf '{"jsonrpc": "2.0", "id": 1, "method": "%s", "params": %s}\n' "$1" "$2"
}

{
    request ui.resize '{"width": 1440, "height": 810}'
    # The first picture opens the graphics device, whose notice the second one should not end on.
    request ui.screenshot '{"path": "editor.png"}'
    request selection.set '{"entities": ["/Crates/Crate 3"]}'
    request file.save '{}'
    request ui.screenshot '{"path": "editor.png"}'
} | "$tarn" serve "$project" >"$scratch/answers"

if grep '"error"' "$scratch/answers" >&2; then
    exit 1
fi
cp "$project/editor.png" "$images/editor.png"
echo "$images/editor.png"
