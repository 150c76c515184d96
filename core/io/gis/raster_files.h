#pragma once

#include "gis/gdal_support.h"
#include "gis/height_encoding.h"

#include <functional>

namespace thalweg {

/// One raster, which can be closed and opened again.
struct RasterFile {
    std::string name; ///< Its path, then its path in an archive if it is in one.
    std::function<GDALDatasetUniquePtr()> open;
};

/// The rasters that a file gives: itself, the tiles in an archive, or the heights among several
/// variables. An error says that it cannot be read as `what`, such as "a DEM".
std::vector<RasterFile> rastersIn(const std::filesystem::path& path, const char* what,
                                  HeightEncoding encoding = HeightEncoding::Automatic);

bool archiveHoldsRasters(const std::filesystem::path& archive);

} // namespace thalweg
