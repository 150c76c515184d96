#pragma once

#include "base/raster.h"

#include <filesystem>
#include <span>
#include <string>

namespace thalweg {

/// A PNG has one channel for each raster, with 0 to 1 spread over the range of 8 or 16 `bits`.
std::string encodePng(std::span<const Raster> channels, int bits);
void writePng(const std::filesystem::path& path, std::span<const Raster> channels, int bits);

} // namespace thalweg
