#!/usr/bin/env bash
# Runs the Windows build's tests in a new Wine prefix, and then those of its zip and its installer.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

readonly libraries=$THALWEG_CACHE/windows/prefix
readonly compiler=x86_64-w64-mingw32ucrt-g++
export WINEPREFIX=$PWD/build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

rm -rf "$WINEPREFIX"
wineboot --init
trap 'wineserver --kill || true' EXIT
# The tests' share on a network is a folder of the prefix.
mkdir -p "$WINEPREFIX/dosdevices/unc/server/share"

runtime=$(dirname "$($compiler -print-file-name=libstdc++-6.dll)")
WINEPATH="$libraries/bin;$libraries/lib;$runtime" PROJ_DATA=/usr/share/proj GDAL_DATA=$libraries/share/gdal \
    THALWEG_TEST_SHARE=//server/share THALWEG_REFERENCE_DATA='' QTEST_FUNCTION_TIMEOUT=3600000 WINEQT_FORCE_STDERR_LOGGING=1 QT_FORCE_STDERR_LOGGING=1 \
    ctest --test-dir build/windows --output-on-failure --parallel "$(nproc)" "$@"

/usr/bin/python3 -m unittest discover --verbose --start-directory tests/windows
