#pragma once

#include "preview/camera.h"
#include "preview/live_view.h"
#include "session/held_frame.h"

#include <memory>

namespace thalweg {

/// The order matches the constants in shadings.glsl.
enum class Shading { Natural, Speed, Depth, Distance, Froude };

/// What carries the ripples.
enum class Surface { FlowMap, Sprites, Patches };

struct Display {
    Shading shading = Shading::Natural;
    Surface surface = Surface::FlowMap;
    bool showsExportOnly = false; ///< Only what an engine would get is drawn.
    bool showsPicture = true;
    bool showsStreamlines = false;
    bool showsArrows = false;
    bool showsFloats = false;
    bool showsDischarges = false;
    bool showsContours = false;
    bool showsScaleBar = true;

    friend bool operator==(const Display&, const Display&) = default;
};

/// All the inputs of one rendered frame.
struct SceneView {
    std::shared_ptr<const Frame> frame;
    Camera camera;
    Display display;
    double seconds = 0;
    std::optional<HeldFrame> held;

    /// Returns the pixel of a point on the ground or the water, or nothing if it is behind the eye.
    std::optional<Point> toPixel(Point point) const;

    /// An export carries its ripples by the flow map.
    Surface surface() const { return display.showsExportOnly ? Surface::FlowMap : display.surface; }
    /// The speed, depth or distance that has the legend's last colour.
    double rampTop() const;
    /// The height between contours of the ground, or 0 if they are not shown.
    double contourInterval() const;
};

} // namespace thalweg
