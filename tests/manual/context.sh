# What the manual's shell samples take for granted. $source is the checkout, $bin has the programs, and $art the files of
# art.c. A function may define `afterwards`, to check what its sample did.
PATH="$bin:$PATH"
export GIT_CONFIG_GLOBAL=/dev/null
afterwards() { :; }

marble() {
    afterwards() { grep -q Marble mygame/scenes/main.scene.json && test -s mygame/marble.png; }
}

beside_project() {
    tarn new mygame
    cp "$art"/* mygame/assets
}

in_project() {
    beside_project
    cd mygame
}

in_clone() {
    in_project
    git init --quiet
    afterwards() { git config --get-regexp '^merge\..*\.driver$' | grep -q ' merge '; }
}

# These targets build Tarn and run this test, so make only shows that it knows how.
in_checkout() {
    make() { (unset MAKEFLAGS MFLAGS && command make --dry-run -C "$source" BUILD="$PWD/build" "$@" >/dev/null); }
}

after_make() {
    mkdir build
    ln -s "$bin" build/bin
    cp "$art/knight.glb" "$art/platform.glb"
    afterwards() { test -s level.png && test "$(tarn run game --steps 120 --hash)" = "$(export/game --steps 120 --hash)"; }
}

with_castle() {
    in_project
    cp "$art/knight.glb" "$art/castle.glb"
    afterwards() { grep -q castle.glb scenes/main.scene.json; }
}

with_lava() {
    in_project
    sed -n '/^```glsl/,/^```$/{/```/!p}' "$source/docs/materials.md" >assets/lava.glsl
    echo '{"shader": "assets/lava.glsl"}' >assets/lava.material.json
    afterwards() { grep -q glow assets/lava.material.json; }
}

with_export() {
    in_project
    tarn build . --out ../game
    afterwards() { test -n "$(ls files)"; }
}

two_versions() {
    cat >old.scene.json <<'END'
{"entities": [
  {"id": "00000000000000000000000000000001", "name": "Level"},
  {"id": "00000000000000000000000000000002", "name": "Crate", "parent": "00000000000000000000000000000001"},
  {"id": "00000000000000000000000000000003", "name": "Hall", "parent": "00000000000000000000000000000001"},
  {"id": "00000000000000000000000000000004", "name": "Door", "parent": "00000000000000000000000000000001"},
  {"id": "00000000000000000000000000000005", "name": "Lamp", "parent": "00000000000000000000000000000001",
   "components": {"PointLight": {"range": 5}}}]}
END
    sed -e '/Crate/d' -e '/Door/s/01"}/03"}/' -e 's/"range": 5/"range": 8/' old.scene.json >new.scene.json
}

# An editor that has the project open until the sample ends.
with_editor() {
    in_project
    mkfifo ../requests ../answers
    tarn serve . <../requests >../answers &
    exec 3>../requests 4<../answers
    echo '{"jsonrpc": "2.0", "id": 1, "method": "scene.info"}' >&3
    read -r _ <&4
    afterwards() {
        exec 3>&-
        wait $!
    }
}

# The player quits after ten seconds.
after_build() {
    beside_project
    tarn build mygame --out export
    mv export/mygame export/player
    printf '#!/bin/sh\nexec export/player --steps 600 "$@"\n' >export/mygame
    chmod +x export/mygame
    afterwards() { test -s then.png; }
}
