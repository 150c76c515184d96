#pragma once

#include "base/raster_source.h"
#include "gis/crs.h"
#include "gis/height_encoding.h"
#include "mesh_files/mesh_axes.h"

#include <filesystem>

namespace thalweg {

struct DemSettings {
    /// Tiles of one model.
    std::vector<std::filesystem::path> files;
    /// Metres per unit of height. 0 takes it from the file, or else from the unit of its CRS.
    double heightUnit = 0;
    /// For a heightmap that has no place on the map: metres from its west edge to its east. Its
    /// south-west corner is then at (0, 0).
    double size = 0;
    /// For a heightmap: the metres that the whole range of its 8 or 16 bits spans, or its floats
    /// from 0 to 1. 0 leaves them.
    double heightRange = 0;
    HeightEncoding encoding = HeightEncoding::Automatic;
    /// A heightmap with an odd number of columns has its outer samples on the edges of its size, as
    /// an engine's terrain has. Otherwise the size is that of its pixels.
    bool sizeSpansSamples = true;
    MeshFrame frame; ///< It places files that are meshes.

    bool isMesh() const;

    friend bool operator==(const DemSettings&, const DemSettings&) = default;
};

struct DemInfo {
    Crs crs;
    Box bounds; ///< In its own CRS.
    double heightUnit = 1;
    HeightEncoding encoding = HeightEncoding::Plain; ///< As given, or as found.
};

DemInfo inspectDem(const DemSettings& settings);

/// Heights in metres, in the CRS given; a DEM with none is taken to be in it. Beyond a sample,
/// nothing is read until it is asked for.
std::shared_ptr<const RasterSource> openDem(const DemSettings& settings, const Crs& crs);

} // namespace thalweg
