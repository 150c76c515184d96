#pragma once

#include "flow/velocity.h"

namespace thalweg {

/// The streams that are too thin for a window's pixels. Each pixel holds the mean over its area, so
/// a stream keeps its speed and its discharge, and is as much shallower as it is drawn wider.
class ThinFlow {
public:
    ThinFlow(const BankLayout& layout, const std::vector<int>& cells, const Window& window);

    /// Leaves to a cell those pixels whose centres lie in its wide water.
    void yieldTo(const Bed& bed);
    /// Replaces what the other pixels that the streams touch have sampled.
    void draw(FlowRasters& rasters) const;
    /// Gives each pixel whose depth `draw` has set the mean distance of its water from the banks.
    void drawDistances(const Raster& depths, Raster& distances) const;

private:
    /// Each is a mean over the pixel, and the last two are weighted by depth.
    struct Means {
        double depth = 0;
        Point velocity;
        double width = 0;
    };

    Window window_;
    std::vector<Means> pixels_; ///< It is empty if no thin stream is in the window.
};

} // namespace thalweg
