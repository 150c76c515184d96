#pragma once

#include "gis/gdal_support.h"

namespace thalweg {

/// One channel of an OpenEXR file as a raster, which is read a row at a time. It is Y, R or Z, or
/// else the first. Most builds of GDAL have no driver for the format.
GDALDatasetUniquePtr openExr(const std::string& path, const std::string& name);

} // namespace thalweg
