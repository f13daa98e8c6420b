#!/bin/sh
# Installs environment.yml into the folder $1 with whichever conda client is there. Needs no root.
set -eu
prefix=$1

if cmp -s environment.yml "$prefix/.installed"; then
    touch "$prefix/.installed"
    exit 0
fi

echo "Installing the build environment into $prefix (about 2 GB)." >&2
if command -v micromamba >/dev/null; then
    if [ -d "$prefix/conda-meta" ]; then verb=install; else verb=create; fi
    micromamba "$verb" --yes --quiet --prefix "$prefix" --file environment.yml
elif client=$(command -v mamba || command -v conda); then
    if [ -d "$prefix/conda-meta" ]; then verb=update; else verb=create; fi
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$client" env "$verb" --quiet --prefix "$prefix" --file environment.yml
else
    echo "Tarn's compiler and libraries come from conda-forge, which needs micromamba, mamba or conda on the PATH." >&2
    echo "micromamba is one file and needs no root:" >&2
    echo "  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    exit 1
fi
cp environment.yml "$prefix/.installed"
