#!/bin/sh
# Puts the benchmarks' peers into the folder $1, with no root. One that cannot be had is named, and its rows say so.
set -u
mkdir -p "$1"
peers=$(cd "$1" && pwd)

install_entt() {
    client=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    rm -rf "$peers/entt"
    "$client" create --yes --quiet --prefix "$peers/entt" --override-channels --channel conda-forge --no-deps entt=3.16.0
}

# Debian's package and those of its libraries that the system lacks, unpacked side by side.
install_godot() (
    command -v apt-get >/dev/null || exit 1
    rm -rf "$peers/godot" "$peers/packages"
    mkdir "$peers/packages" && cd "$peers/packages" || exit 1
    needed=$(LC_ALL=C apt-get --simulate --no-install-recommends install godot3 | awk '$1 == "Inst" { print $2 }')
    # shellcheck disable=SC2086
    apt-get download -qq godot3 $needed || exit 1
    for package in *.deb; do
        dpkg-deb --extract "$package" "$peers/packages/root" || exit 1
    done
    mv "$peers/packages/root" "$peers/godot"
)

[ -e "$peers/entt/include/entt/entt.hpp" ] || install_entt >&2 ||
    echo "Could not install EnTT from conda-forge: its rows will have no peer." >&2
[ -e "$peers/godot/usr/bin/godot3" ] || install_godot >&2 ||
    echo "Could not fetch Debian's godot3 (try apt-get update): its rows will have no peer." >&2
rm -rf "$peers/packages"
command -v Xvfb >/dev/null || echo "Godot's rows need Xvfb, from the package xvfb: they will have no peer." >&2
exit 0
