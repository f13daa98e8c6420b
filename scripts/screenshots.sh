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
