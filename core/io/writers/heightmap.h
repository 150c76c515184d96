#pragma once

#include "writers/channels.h"
#include "writers/files.h"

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
    Raster buried; ///< After fitting, 1 round the cells where the ground covers open water.
    Range range{};

    int side() const { return window.columns; }
    /// Returns the bounds of the samples, in the window's pixel coordinates.
    Box sampleBounds() const { return {{}, {side() - 1.0, side() - 1.0}}; }
    double spacing() const { return window.pixelSize; }
    /// Returns the slope east and north, over some samples each way.
    Point slopeAt(int column, int row, int reach = 1) const;
    /// Returns the heights scaled from `range` to between 0 and 1.
    Raster fractions() const;
    /// Returns the heightmap's entry for the manifest.
    Json describe(const std::string& file) const;
};

/// Samples the true heights over a square, leaving `range` unset. Returns nothing if the project
/// has no ground there.
std::optional<Heightmap> sampleGround(ExportJob& job, int side, const Box& bounds);

/// Fits carved ground to the water's edge, for an engine that interpolates linearly between
/// samples.
Heightmap fittedToWater(ExportJob& job, Heightmap map);

/// The fitted heightmap of the job's square.
std::optional<Heightmap> heightmapOf(ExportJob& job, int side);

/// Writes an 8-bit mask with the heightmap's samples. `name` is "wetness" or "bed".
void writeGroundMask(ExportJob& job, const Heightmap& map, const std::string& name);

/// Writes a 16-bit map with the heightmap's samples. `name` is "erosion", "deposit" or "runoff".
void writeErosionMap(ExportJob& job, const Heightmap& map, const std::string& name);

} // namespace thalweg
