#!/usr/bin/env bash
# Installs the checkout with pip, and uses the package away from it.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
/usr/bin/python3 -m venv --system-site-packages "$scratch/venv"
"$scratch/venv/bin/pip" install --no-build-isolation --no-index .
build/release/bin/thalweg sample valley -o "$scratch/sample"
cd "$scratch"
if ldd venv/lib/*/site-packages/thalweg/_core*.so | grep -E 'libthalweg.* => ' | grep -vF "=> $scratch/"; then
    echo "FAILED: those libraries come from outside the package" >&2
    exit 1
fi
venv/bin/python -c 'import thalweg; assert thalweg.open("sample/valley.thalweg").bake("out", "usd")["stage"]'
echo "The wheel is sound."
