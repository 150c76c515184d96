#pragma once

#include "base/hash.h"
#include "base/pixel_grid.h"
#include "gis/crs.h"

#include <filesystem>

namespace thalweg {

/// A georeferenced picture, such as an aerial photograph. Safe to read from several threads.
class MapImage {
public:
    /// An image with no CRS is taken to be in the one given.
    MapImage(const std::filesystem::path& path, const Crs& crs);
    ~MapImage();

    Key key() const { return key_; }
    Box bounds() const { return bounds_; }

    /// Red, green, blue and alpha for each pixel, north row first.
    std::vector<std::uint8_t> read(const Window& window) const;

private:
    struct Source;
    std::unique_ptr<Source> source_;
    Box bounds_;
    Key key_ = 0;
};

} // namespace thalweg
