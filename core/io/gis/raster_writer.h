#pragma once

#include "base/raster.h"
#include "gis/crs.h"

#include <filesystem>

namespace thalweg {

/// Writes a Float32 GeoTIFF tile by tile. Tiles that are never written, or are all empty, take no
/// room, and read as 0 or as no-data.
class GeoTiffWriter {
public:
    static constexpr int tileSize = 256;
    static constexpr float noData = -9999;

    struct Layout {
        Window window;
        Crs crs;
        std::vector<std::string> bands;
        std::string unit;
        bool hasNoData = false;
    };

    GeoTiffWriter(const std::filesystem::path& path, const Layout& layout);
    ~GeoTiffWriter();

    /// `tile` counts from the window's north-west corner; `pixels` is `tileSize` square.
    void write(int band, GridIndex tile, Raster pixels);

    /// The file is complete only once this has returned.
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Writes a whole raster of one band.
void writeGeoTiff(const std::filesystem::path& path, const GeoTiffWriter::Layout& layout,
                  const Raster& pixels);

/// Copies the tiles that a `GeoTiffWriter` wrote into another file of the same layout.
void addGeoTiffTiles(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace thalweg
