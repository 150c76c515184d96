#pragma once

#include "base/box.h"

#include <array>
#include <optional>

namespace thalweg {

struct Position {
    Point map;
    double height = 0;
    friend bool operator==(const Position&, const Position&) = default;
};

/// A walk is an orbit that turns about its eye, which stays at a person's height.
enum class ViewMode { Top, Orbit, Walk };

/// Pixels are logical ones, counted from the view's top left corner.
struct Camera {
    ViewMode mode = ViewMode::Top;
    Position target;           ///< In the middle of the view.
    double metresPerPixel = 1; ///< At the target.
    double heading = 0;        ///< In orbit: radians clockwise from north.
    double pitch = 0.6;        ///< In orbit: radians below the horizon.
    Point size{1280, 720};

    /// The nearest that an orbit view draws, and the least of the farthest, as multiples of
    /// `range`.
    static constexpr double nearestRanges = 0.02;
    static constexpr double farthestRanges = 24;

    bool isTop() const { return mode == ViewMode::Top; }
    /// Metres from the eye to the target.
    double range() const;
    Position eye() const;
    /// The metres to the farthest that is drawn. However near the target is, far hills still show.
    double farthest() const;
    /// Moves the target so that the eye is at a position.
    void moveEyeTo(const Position& position);

    /// Nothing for a position behind the eye.
    std::optional<Point> project(const Position& position) const;
    /// The position under a pixel that is `ahead` metres in front of the eye.
    Position unproject(Point pixel, double ahead) const;
    /// Where the ray through a pixel meets a level plane, or else its far end.
    Position onLevel(Point pixel, double height) const;
    double metresPerPixelAt(const Position& position) const;
    /// Never false for a block that is in view.
    bool maySee(const Box& box, double lowest, double highest) const;

    /// Row by row, from metres relative to the target to OpenGL's clip space. Being relative, it
    /// needs no more than floats at any map coordinates.
    std::array<float, 16> matrix() const;

    void frame(const Box& box);
    /// Keeps `fixed` where it is in the view. A factor under 1 goes closer.
    void zoom(double factor, const Position& fixed);
    void turn(double headingChange, double pitchChange);

    friend bool operator==(const Camera&, const Camera&) = default;
};

/// A camera with its axes worked out, for many points. Its functions are the camera's.
class Lens {
public:
    explicit Lens(const Camera& camera);

    const Camera& camera() const { return camera_; }
    std::optional<Point> project(const Position& position) const;
    Position unproject(Point pixel, double depth) const;
    Position onLevel(Point pixel, double height) const;
    double metresPerPixelAt(const Position& position) const;

    /// Metres from the eye, along its axes.
    struct InView {
        Point across;
        double ahead = 0;
    };

    InView toView(const Position& position) const;

    // Of length 1.
    Position right;
    Position up;
    Position ahead;

private:
    Camera camera_;
    double range_;
    double focalPixels_;
};

} // namespace thalweg
