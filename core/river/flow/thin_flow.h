#pragma once

#include "flow/velocity.h"

namespace thalweg {

/// The streams that are too thin for a window's pixels. Each pixel holds the mean over its area, so
/// a stream keeps its speed and its discharge, and is as much shallower as it is drawn wider.
class ThinFlow {
public:
    explicit ThinFlow(const Window& window) : window_(window) {}

    void add(const BankLayout& layout, const Cell& cell);

    /// Gives up the pixels whose centres lie in a bed's wide water.
    void yieldTo(const Bed& bed);
    /// Overwrites the remaining pixels that the thin streams touch.
    void draw(FlowRasters& rasters) const;
    /// Gives each pixel whose depth `draw` has set the mean distance of its water from the banks.
    void drawDistances(const Raster& depths, Raster& distances) const;

private:
    /// These are means over a pixel. Velocity and width are weighted by depth.
    struct Means {
        double depth = 0;
        Point velocity;
        double width = 0;
    };

    Window window_;
    std::vector<Means> pixels_; ///< It is empty if no thin stream is in the window.
};

} // namespace thalweg
