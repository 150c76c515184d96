#pragma once

#include "base/raster.h"

#include <span>
#include <string>

namespace thalweg {

/// Returns an OpenEXR file of one grey channel, or of red, green, blue and perhaps alpha. Its
/// floats have 16 or 32 `bits`. It is made in memory, since OpenEXR reports no error if a file's
/// end fails to reach the disk.
std::string encodeExr(std::span<const Raster> channels, int bits);

} // namespace thalweg
