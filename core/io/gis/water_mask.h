#pragma once

#include "geometry/polygon.h"
#include "gis/crs.h"

#include <filesystem>

namespace thalweg {

struct WaterMask {
    Crs crs;
    std::vector<Polygon> polygons;
};

/// Outlines the pixels of a raster that are above zero, with the pixels' steps smoothed away.
WaterMask readWaterMask(const std::filesystem::path& path);

} // namespace thalweg
