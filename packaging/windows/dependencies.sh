#!/usr/bin/env bash
# Cross-builds Thalweg's libraries from Debian 13's source packages into the cache. Each is built
# once, and a run that is stopped goes on where it was. Delete the cache's `windows` to start anew.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
readonly here triplet=x86_64-w64-mingw32ucrt
readonly cache=$THALWEG_CACHE/windows
readonly prefix=$cache/prefix

# This apt knows the source packages, and leaves the system's lists alone.
apt_sources() {
    apt-get -qq -o Dir::Etc::sourcelist="$cache/sources.list" -o Dir::Etc::sourceparts=- \
        -o Dir::State::lists="$cache/lists" -o Dir::Cache="$cache/lists" -o APT::Sandbox::User="$(id -un)" "$@"
}

# Leaves the patched source of a package in ./source.
unpack() {
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >"$cache/sources.list"
    apt_sources update
    apt_sources source --download-only "$1"
    rm -rf partial
    dpkg-source --no-check -x ./*.dsc partial
    mv partial source
}

# Runs `RECIPE ARGUMENTS...` in the package's own folder, unless it has been built.
build() {
    local package=$1
    [[ ! -f $prefix/licences/$package.txt ]] || return 0
    echo "Building $package for Windows. Its log is $cache/$package.log." >&2
    mkdir -p "$cache/work/$package"
    cd "$cache/work/$package"
    (
        [[ -d source ]] || unpack "$package"
        "${@:2}"
    ) >"$cache/$package.log" 2>&1
    { head -n 1 source/debian/changelog && cat source/debian/copyright; } >"$prefix/licences/$package.txt"
    cd "$cache"
    rm -rf "work/$package"
}

# The first argument is the folder of the source that has the CMakeLists.txt.
with_cmake() {
    cmake -S "source/$1" -B build -G Ninja --toolchain "$here/toolchain.cmake" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG" "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG" \
        -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF "${@:2}"
    cmake --build build --parallel "$(nproc)"
    cmake --install build --strip
}

with_configure() {
    autoreconf --force --install source
    mkdir -p build
    (cd build && ../source/configure --host=$triplet --prefix="$prefix" --enable-shared --disable-static "$@")
    make -C build -j "$(nproc)" MAKEINFO=true install-strip
}

# Compiles a few C files as the static library NAME.
from_c_files() {
    $triplet-gcc -O2 -I"$prefix/include" -c "${@:2}"
    $triplet-ar rcs "$prefix/lib/lib$1.a" ./*.o
    rm ./*.o
}

# Libraries that are only headers are the same on every system, so Debian's binary packages serve.
copy_headers() {
    [[ ! -f $prefix/licences/$1.txt ]] || return 0
    dpkg-query -L "$1" | sed -En 's#^/usr/((include|share/cmake|share/eigen3|lib/.*cmake)/)#\1#p' |
        tar -C /usr --no-recursion -cT - | tar -C "$prefix" -x
    cp "/usr/share/doc/$1/copyright" "$prefix/licences/$1.txt"
}

# GCC frees a thread's `thread_local` objects before it destroys them, unless the newest key goes first.
winpthreads() {
    local folder=source/mingw-w64-libraries/winpthreads
    sed -i '/^_pthread_cleanup_dest/,/^}/s/for (i = 0; i < tv->keymax; i++)/for (i = tv->keymax; i-- > 0;)/' $folder/src/thread.c
    grep -q 'i = tv->keymax' $folder/src/thread.c
    (cd $folder && ./configure --host=$triplet --disable-static && make)
    install -D -t "$prefix/bin" $folder/.libs/libwinpthread-1.dll
}

zlib() {
    install -D -m 644 -t "$prefix/include" source/{zconf,zlib}.h
    install -D -m 644 -t "$prefix/include/minizip" source/contrib/minizip/*.h
    install -D -m 644 -t "$prefix/lib/pkgconfig" "$here/minizip.pc"
    from_c_files z source/*.c
    from_c_files minizip source/contrib/minizip/{ioapi,unzip,zip}.c
}

sqlite() {
    (cd source && ./configure --disable-tcl && make sqlite3.c)
    from_c_files sqlite3 -DSQLITE_ENABLE_RTREE -DSQLITE_ENABLE_COLUMN_METADATA source/sqlite3.c
    cp source/sqlite3{,ext}.h "$prefix/include"
}

# Its one file for Windows is written for Microsoft's compiler.
libkml() {
    sed -i "/<xstring>/d; s/L''/L' '/" source/src/kml/base/file_win32.cc
    CXXFLAGS='-DUNICODE -D_UNICODE' with_cmake .
}

# Debian links Assimp to Draco without turning its decoder on, and removes its resource file.
assimp() {
    # shellcheck disable=SC2016
    sed -i '/^find_package(draco CONFIG/d; /PRIVATE ${DRACO_LIBRARIES}/d; /assimp.rc/d' source/code/CMakeLists.txt
    with_cmake . -DASSIMP_{BUILD_TESTS,BUILD_ZLIB,WARNINGS_AS_ERRORS,BUILD_ALL_IMPORTERS_BY_DEFAULT}=OFF \
        -DASSIMP_NO_EXPORT=ON -DASSIMP_BUILD_{GLTF,OBJ,OFF,PLY,STL}_IMPORTER=ON \
        -DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES="$prefix/include/utf8cpp;$prefix/include/minizip"
}

# The drivers are those that core/io/gis/gdal_sandbox.cpp allows, but for HDF4. Tests use its programs.
gdal() {
    grep -q code_page_names source/port/cpl_recode_stub.cpp ||
        sed -i "/code-page-identifiers$/a #include \"$here/code_page_names.inc\"" source/port/cpl_recode_stub.cpp
    with_cmake . -DBUILD_PYTHON_BINDINGS=OFF -D{GDAL,OGR}_BUILD_OPTIONAL_DRIVERS=OFF -DCMAKE_UNITY_BUILD=ON \
        -DGDAL_USE_EXTERNAL_LIBS=OFF -DGDAL_USE_{DEFLATE,EXPAT,HDF5,LIBKML,NETCDF,OPENJPEG,SQLITE3,WEBP,ZLIB,ZSTD}=ON \
        -DOGR_ENABLE_DRIVER_{AVC,CSV,DXF,FLATGEOBUF,GML,GPKG,GPX,LIBKML,OPENFILEGDB,OSM,SQLITE,MVT,SDTS}=ON \
        -DGDAL_ENABLE_DRIVER_{AAIGRID,AIGRID,BLX,BMP,DTED,ERS,GIF,GRIB,GSG,GXF,HDF5,HF2,ILWIS,JDEM,JP2OPENJPEG,JPEG}=ON \
        -DGDAL_ENABLE_DRIVER_{LEVELLER,MBTILES,MRF,NETCDF,NITF,NORTHWOOD,PCIDSK,PCRASTER,PDS,PNG,RAW,RMF,IDRISI,SAGA}=ON \
        -DGDAL_ENABLE_DRIVER_{SDTS,SGI,SIGDEM,SRTMHGT,TERRAGEN,TGA,USGSDEM,WEBP,XYZ,ZARR,ZMAP}=ON
}

qt() {
    with_cmake . -DQT_BUILD_{EXAMPLES,TESTS}=OFF -DQT_{UNITY_BUILD,USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS}=ON \
        -DQT_GENERATE_SBOM=OFF -DBUILD_WITH_PCH=OFF "$@"
}

# Debian removes the header for graphics tablets, so a pen acts as a mouse.
qt_base() {
    sed -i 's/QT_CONFIG(tabletevent)/0/; s/QT_FEATURE_tabletevent/FALSE/' \
        source/src/plugins/platforms/windows/{CMakeLists.txt,qwindowscontext.cpp,qwindowspointerhandler.*}
    qt -DINPUT_opengl=desktop -DFEATURE_{dbus,direct2d1_1,printsupport,sql,ssl,schannel,vulkan,xml,pdf,textodfwriter}=OFF
}

# Of its plugins, only the renderer is needed.
qt_3d() {
    sed -i -E '/add_subdirectory.plugins.(geometryloaders|renderplugins|sceneparsers)/d' source/src/CMakeLists.txt
    qt -DFEATURE_qt3d_{animation,assimp,extras,input,logic,rhi_renderer}=OFF
}

mkdir -p "$cache/lists/partial" "$prefix/licences"
trap '(($? == 0)) || echo "That failed. Its log says why, and the next run goes on from there." >&2' EXIT

for package in libboost1.83-dev libcgal-dev libcli11-dev libeigen3-dev nlohmann-json3-dev \
    libstb-dev libutfcpp-dev rapidjson-dev; do
    copy_headers $package
done

build mingw-w64 winpthreads
build zlib zlib
build qt6-base qt_base
build qt6-svg qt
build qt6-3d qt_3d

build expat with_cmake expat -DEXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
build libdeflate with_cmake . -DLIBDEFLATE_BUILD_{GZIP,STATIC_LIB}=OFF
build libzstd with_cmake build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_STATIC,LEGACY_SUPPORT}=OFF
build libwebp with_cmake . -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,EXTRAS,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX}=OFF
build openjpeg2 with_cmake . -DBUILD_{CODEC,STATIC_LIBS}=OFF
build sqlite3 sqlite
build uriparser with_cmake . -DURIPARSER_BUILD_{DOCS,TESTS,TOOLS}=OFF
build libkml libkml
CFLAGS=-D_GNU_SOURCE build hdf5 with_cmake . -DBUILD_STATIC_LIBS=OFF -DHDF5_BUILD_{EXAMPLES,TOOLS,UTILS}=OFF \
    -DHDF5_ENABLE_{SZIP_SUPPORT,NONSTANDARD_FEATURE_FLOAT16}=OFF
build netcdf with_cmake . -DNETCDF_BUILD_UTILITIES=OFF \
    -DNETCDF_ENABLE_{BYTERANGE,DAP,EXAMPLES,FILTER_ZSTD,LIBXML2,NCZARR,PLUGINS,REMOTE_FUNCTIONALITY,TESTS}=OFF
build proj with_cmake . -DBUILD_APPS=OFF -DENABLE_{CURL,TIFF}=OFF -DCMAKE_UNITY_BUILD=ON -DEMBED_PROJ_DATA_PATH=OFF
build gdal gdal

build pugixml with_cmake .
build assimp assimp
build imath with_cmake .
build openexr with_cmake . -DOPENEXR_{BUILD_TOOLS,INSTALL_EXAMPLES}=OFF
build gmp with_configure --enable-fat
build mpfr4 with_configure --with-gmp="$prefix"
build fmtlib with_cmake . -DFMT_{DOC,TEST}=OFF
build highway with_cmake . -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF -DBUILD_SHARED_LIBS=ON
build meshoptimizer with_cmake .
build onetbb with_cmake . -DTBB_{STRICT,TEST}=OFF -DTBBMALLOC_BUILD=OFF
build xxhash with_cmake cmake_unofficial -DXXHASH_BUILD_XXHSUM=OFF
build lz4 with_cmake build/cmake -DLZ4_BUILD_CLI=OFF
build rapidcheck with_cmake . -DBUILD_SHARED_LIBS=OFF -DRC_ENABLE_TESTS=OFF
