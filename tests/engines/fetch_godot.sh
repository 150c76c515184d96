#!/usr/bin/env bash
# Unpacks Godot 4 from Debian's unstable suite into a folder, with the C library and the software
# drivers that it needs. Nothing is installed into the system. FOLDER/godot then starts it.
set -euo pipefail

folder=$(realpath -m "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$folder" "$work"/{lists/partial,archives/partial}
touch "$work/status"

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$work/sources.list"

apt_apart() {
    apt-get -qq -o Dir::Etc::sourcelist="$work/sources.list" -o Dir::Etc::sourceparts=- \
        -o Dir::State::lists="$work/lists" -o Dir::State::status="$work/status" -o Dir::Cache="$work" \
        -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)" "$@"
}

apt_apart update
apt_apart install --yes --download-only --no-install-recommends \
    godot libgl1 libgl1-mesa-dri libglx-mesa0 libvulkan1 mesa-vulkan-drivers
for package in "$work"/archives/*.deb; do
    dpkg-deb -x "$package" "$folder"
done

cat >"$folder/godot" <<'SCRIPT'
#!/bin/sh
root=$(dirname "$(realpath "$0")")
lib=$root/usr/lib/x86_64-linux-gnu
export LIBGL_DRIVERS_PATH="$lib/dri" VK_DRIVER_FILES="$root/usr/share/vulkan/icd.d/lvp_icd.json"
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib:$lib/pulseaudio" "$root/usr/bin/godot" --audio-driver Dummy "$@"
SCRIPT
chmod +x "$folder/godot"
