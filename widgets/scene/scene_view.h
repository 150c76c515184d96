#pragma once

#include "preview/camera.h"
#include "preview/live_view.h"
#include "session/held_frame.h"

#include <memory>

namespace thalweg {

/// The order matches the constants in tile.frag.
enum class Shading { Natural, Speed, Depth, Distance, Froude };

/// What carries the ripples.
enum class Surface { FlowMap, Sprites, Patches };

struct Look {
    Shading shading = Shading::Natural;
    Surface surface = Surface::FlowMap;
    bool showsPicture = true;
    bool showsStreamlines = false;
    bool showsArrows = false;
    bool showsFloats = false;
    bool showsDischarges = false;
    bool showsContours = false;
    bool showsScaleBar = true;

    friend bool operator==(const Look&, const Look&) = default;
};

/// All the inputs of one rendered frame.
struct SceneView {
    std::shared_ptr<const Frame> frame;
    Camera camera;
    Look look;
    double seconds = 0;
    std::optional<HeldFrame> held;

    /// Returns the pixel of a point on the ground or the water, or nothing if it is behind the eye.
    std::optional<Point> toPixel(Point point) const;

    /// The speed, depth or distance that has the legend's last colour.
    double rampTop() const;
    /// The height between contours of the ground, or 0 if they are not shown.
    double contourInterval() const;
};

} // namespace thalweg
