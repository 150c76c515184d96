#pragma once

#include "exporting/channels.h"
#include "exporting/files.h"

namespace thalweg {

/// The carved ground over a square. Its outer samples lie on the square's edges.
struct Heightmap {
    Window window; ///< A sample is at the centre of each pixel.
    Box bounds;
    /// Where the ground is unknown, the nearest that is known stands in.
    Raster heights;
    std::vector<bool> isKnown;
    Raster wetness;
    Raster bed;
    Raster buried; ///< Once it is fitted: 1 round the cells in which it covers open water.
    Range range{};

    int side() const { return window.columns; }
    /// Of the samples, in the window's pixel coordinates.
    Box sampleBounds() const { return {{}, {side() - 1.0, side() - 1.0}}; }
    double spacing() const { return window.pixelSize; }
    /// From 0 to 1 over its range.
    Raster shares() const;
    /// For the manifest.
    Json describe(const std::string& file) const;
};

/// The true heights at the samples over a square, with no `range` yet. Nothing, if the project has
/// no ground there.
std::optional<Heightmap> sampleGround(ExportJob& job, int side, const Box& bounds);

/// For an engine that draws the ground straight from one sample to the next. Carved ground is
/// fitted to the water's edge.
Heightmap fittedToWater(ExportJob& job, Heightmap map);

/// The fitted heightmap of the job's square.
std::optional<Heightmap> heightmapOf(ExportJob& job, int side);

/// Of 8 bits, with the heightmap's samples. `name` is "wetness" or "bed".
void writeGroundMask(ExportJob& job, const Heightmap& map, const std::string& name);

/// Of 16 bits, with the heightmap's samples. `name` is "erosion", "deposit" or "runoff".
void writeErosionMap(ExportJob& job, const Heightmap& map, const std::string& name);

} // namespace thalweg
