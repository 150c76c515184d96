#!/usr/bin/env bash
# Unpacks the .deb away from the checkout and the build, and uses it as a user would.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
dpkg-deb --extract "$1" "$scratch"
dependencies=$(dpkg-deb --field "$1" Depends)
cd "$scratch"
export PATH=$scratch/usr/bin:$PATH HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch
unset LD_LIBRARY_PATH THALWEG_PLUGIN_PATH

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

for name in libgdal libqt63drender qt6-qpa-plugins; do
    [[ $dependencies == *$name* ]] || fail "the package does not depend on $name"
done
for file in applications/thalweg.desktop icons/hicolor/scalable/apps/thalweg.svg \
    thalweg/addons/thalweg_for_{blender,godot,qgis}.zip mime/packages/thalweg.xml man/man1/thalweg.1; do
    [[ -s usr/share/$file ]] || fail "the package lacks $file"
done
if find usr/bin usr/lib/thalweg -type f -exec ldd {} + | grep -E 'libthalweg.* => ' | grep -vF "=> $scratch/"; then
    fail "those libraries come from outside the package"
fi

thalweg sample valley -o sample
for preset in flowmap gis gltf godot threejs unity unreal usd; do
    thalweg bake sample/valley.thalweg --preset $preset --pixel-size 2 -o $preset
    [[ -s $preset/manifest.json && -s $preset/README.md ]] || fail "$preset is incomplete"
done

PYTHONPATH=usr/lib/python3/dist-packages /usr/bin/python3 -c \
    'import thalweg; thalweg.open("sample/valley.thalweg").bake("python", pixel_size=2)'
diff -r python flowmap || fail "Python's bake is not the command line's"

xvfb-run -a thalweg-studio sample/valley.thalweg --render picture.png --size 320x200
# It notes a project among the recent ones once that is open.
xvfb-run -a timeout 15 thalweg-studio sample/valley.thalweg || [[ $? == 124 ]] || fail "the editor ended"
grep -q valley.thalweg Thalweg/Thalweg.conf || fail "the editor did not open the sample"

# Each block of code in the manual follows the name of its file.
mkdir plugin
awk '/^`[A-Za-z.]+`$/ { gsub("`", ""); file = "plugin/" $0; next }
     /^```/ { inside = !inside; next }
     inside { print > file }' usr/share/doc/thalweg/docs/plugins.md
cmake -S plugin -B plugin/build -DCMAKE_PREFIX_PATH="$scratch/usr" --log-level=WARNING
cmake --build plugin/build
echo 'not a library' >plugin/build/broken.so
THALWEG_PLUGIN_PATH=plugin/build thalweg bake sample/valley.thalweg --preset speeds --pixel-size 4 -o speeds 2>notes
grep -q 'broken.so.*skipped' notes || fail "the broken plugin was not named"
(($(wc -l <speeds/speeds.csv) > 1000)) || fail "the plugin wrote too little"
echo "The package is sound."
