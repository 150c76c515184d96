#pragma once

#include "base/raster.h"

#include <filesystem>

namespace thalweg {

/// The red, green and blue of any picture, or its one grey band, scaled to a square. Values keep
/// the file's own range.
std::vector<Raster> readPlainImage(const std::filesystem::path& path, int side);

/// As above, but as sRGB from 0 to 1. A picture of floats is taken to be linear.
std::vector<Raster> readColours(const std::filesystem::path& path, int side);

} // namespace thalweg
