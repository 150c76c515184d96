#pragma once

#include "waves/near_flow.h"

namespace thalweg {

/// A point on the water, and its projection on the screen.
struct ProjectedPoint {
    Point position;
    Point pixel;
    double metresPerPixel = 1; ///< In perspective it grows with depth.
};

/// The interface through which particles read the water and the view.
class SeenWater {
public:
    virtual ~SeenWater() = default;

    /// Returns the view's size in pixels.
    virtual Point size() const = 0;
    /// Projects a point, or returns nothing if it is behind the eye.
    virtual std::optional<ProjectedPoint> see(Point point) const = 0;
    /// The point under a pixel, on the level of the water at another point.
    virtual Point under(Point pixel, Point near) const = 0;
    virtual WaterReading at(Point point) const = 0;
    /// Returns at least one point in each separate body of water in view.
    virtual std::span<const Point> wetPoints() const = 0;
};

/// Water on a map that is seen from above through a window.
class MappedFlow : public SeenWater {
public:
    MappedFlow(const Window& window, std::function<WaterReading(Point)> read);

    Point size() const override { return {1.0 * window_.columns, 1.0 * window_.rows}; }
    std::optional<ProjectedPoint> see(Point point) const override;
    Point under(Point pixel, Point near) const override;
    WaterReading at(Point point) const override { return read_(point); }
    std::span<const Point> wetPoints() const override { return wetPoints_; }

private:
    Window window_;
    std::function<WaterReading(Point)> read_;
    std::vector<Point> wetPoints_;
};

/// From afar real ripples are too small and slow to see, so larger, faster ones stand in.
struct Magnification {
    explicit Magnification(double metresPerPixel)
        : size(std::max(1.0, 16 * metresPerPixel)), speed(std::max(1.0, size / 4)) {}

    double size;
    double speed;
};

} // namespace thalweg
