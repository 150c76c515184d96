#!/usr/bin/env bash
# Runs a command in a Debian 13 root, which the first run makes in the cache. The checkout is at its
# usual path there, but build/debian13 stands in for its build folder. Only build/windows is shared.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly root=$THALWEG_CACHE/debian13
as_root=()
if ((EUID != 0)); then
    as_root=(sudo)
    # What the command builds belongs to the user, though root runs it.
    trap 'sudo chown -R "$(id -u):$(id -g)" build/debian13 build/windows' EXIT
fi

if [[ ! -d $root ]]; then
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    mkdir -p "$THALWEG_CACHE"
    "${as_root[@]}" rm -rf "$root.partial"
    "${as_root[@]}" debootstrap --variant=minbase trixie "$root.partial" ${mirror:+"$mirror"}
    "${as_root[@]}" mv "$root.partial" "$root"
fi

mkdir -p build/debian13/windows build/windows
reference_data=$(realpath -m "$THALWEG_REFERENCE_DATA")
"${as_root[@]}" bwrap --bind "$root" / --dev /dev --proc /proc --ro-bind /sys /sys --bind /tmp /tmp \
    --ro-bind /etc/resolv.conf /etc/resolv.conf --ro-bind /etc/hosts /etc/hosts \
    --ro-bind-try "$reference_data" "$reference_data" --bind "$THALWEG_CACHE" "$THALWEG_CACHE" \
    --bind "$PWD" "$PWD" --bind build/debian13 "$PWD/build" --bind build/windows "$PWD/build/windows" \
    --chdir "$PWD" --die-with-parent --clearenv \
    env HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin "TERM=${TERM:-dumb}" "http_proxy=${http_proxy:-}" \
    "THALWEG_CACHE=$THALWEG_CACHE" "THALWEG_REFERENCE_DATA=$reference_data" "$@"
