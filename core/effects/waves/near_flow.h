#pragma once

#include "base/raster.h"
#include "obstacles/obstacle.h"

#include <functional>

namespace thalweg {

struct WaterReading {
    Point velocity;
    double clearance = 0; ///< Metres to the nearest bank or obstacle, and negative beyond it.
};

/// Readings at the pixels of a window, interpolated between.
class FlowGrid {
public:
    /// Velocity is dilated by `dilationPixels` beyond where `distances` is positive, so that
    /// interpolation does not slow the edge of the water.
    FlowGrid(const Window& window, Raster east, Raster north, const Raster& distances,
             int dilationPixels = 2);

    /// Returns nothing outside the outer pixels' centres.
    std::optional<WaterReading> at(Point point) const;
    std::size_t bytes() const { return texels_.size() * sizeof(texels_.front()); }

private:
    Window window_;
    std::vector<std::array<float, 3>> texels_;
};

/// The mean flow round one obstacle: finely close by, and coarsely out to `rangeRadii`. Its pixels
/// move with the obstacle, so what is traced in it changes smoothly as that is dragged.
class NearFlow {
public:
    NearFlow(const PlacedObstacle& obstacle, double rangeRadii,
             const std::function<FlowGrid(const Window&)>& read);

    /// Every point beyond the range reads as land.
    WaterReading at(Point point) const;
    std::size_t bytes() const { return inner_.bytes() + outer_.bytes(); }

    int id = 0;
    Point centre;
    Point ambient;   ///< The velocity that the water would have there without the obstacle.
    double size = 0; ///< Half the obstacle's width across that flow.
    /// The distances from the centre to the convex hull, at even angles left from downstream.
    std::array<double, 24> reaches{};

private:
    FlowGrid inner_;
    FlowGrid outer_;
};

} // namespace thalweg
