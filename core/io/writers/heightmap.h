#pragma once

#include "writers/channels.h"

namespace thalweg {

/// The carved ground over a square, from which its mesh is made. Its outer samples lie on the
/// square's edges.
struct Heightmap {
    Window window; ///< A sample is at the centre of each pixel.
    /// Where the ground is unknown, the nearest that is known stands in.
    Raster heights;
    std::vector<bool> isKnown;
    Raster wetness;

    int side() const { return window.columns; }
    /// Returns the bounds of the samples, in the window's pixel coordinates.
    Box sampleBounds() const { return {{}, {side() - 1.0, side() - 1.0}}; }
    double spacing() const { return window.pixelSize; }
    /// Returns the slope east and north, over some samples each way.
    Point slopeAt(int column, int row, int reach = 1) const;
};

/// Samples the true heights over the job's square. Returns nothing if the project has no ground
/// there.
std::optional<Heightmap> sampleGround(ExportJob& job);

} // namespace thalweg
