#!/bin/sh
# screenshots.sh BUILD IMAGES [NAME...]
# Draws the manual's pictures into the folder IMAGES, with the programs in the folder BUILD. Each script in
# screenshots/ draws one page's, in an empty working folder, with the variables and functions below. NAME picks some.
set -eu
tarn=$(cd "$1" && pwd)/bin/tarn
mkdir -p "$2"
images=$(cd "$2" && pwd)
source=$(cd "$(dirname "$0")/.." && pwd)
shift 2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# request METHOD [JSON]: prints one request, for `serve`.
request() {
    printf '{"jsonrpc": "2.0", "id": 1, "method": "%s", "params": %s}\n' "$1" "$(printf %s "${2:-"{}"}" | tr '\n' ' ')"
}

# serve PROJECT: runs the requests on stdin, and fails if one does.
serve() {
    "$tarn" serve "$1" >answers
    ! grep '"error": *{' answers >&2
}

# keep FILE.png: puts a picture into the manual, under its name.
keep() {
    cp "$1" "$images/"
    echo "$images/$(basename "$1")"
}

[ $# -gt 0 ] || set -- $(ls "$source/scripts/screenshots" | sed -n 's/\.sh$//p')
for name; do
    mkdir "$scratch/$name"
    (
        cd "$scratch/$name"
        # The user's own preferences and saved games must not show.
        export XDG_CONFIG_HOME="$PWD/config" XDG_STATE_HOME="$PWD/state" XDG_DATA_HOME="$PWD/data"
        . "$source/scripts/screenshots/$name.sh"
    )
done
