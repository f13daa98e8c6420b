#!/bin/sh
# Opens a 3D Starter project in the build folder $1, or plays it to a screenshot where there is no display.
set -eu
build=$(cd "$1" && pwd)
project=$build/starter

[ -d "$project" ] || "$build/bin/tarn" new "$project" --template 3d_starter >/dev/null

if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    exec "$build/bin/tarn" "$project"
fi
echo "There is no display, so the project plays with no window." >&2
"$build/bin/tarn" run "$project" --headless --steps 120 --screenshot "$build/starter.png"
echo "Screenshot: $build/starter.png"
