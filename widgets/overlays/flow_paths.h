#pragma once

#include "scene/scene_view.h"

#include <QPolygonF>

namespace thalweg {

/// The path that water takes from one point, in pixels.
struct FlowPath {
    QPolygonF pixels;            ///< There are at least two.
    std::vector<double> seconds; ///< The time to reach each pixel, shortened in distant views.
    double speed = 0;            ///< The speed at the start, in m/s.
    double phase = 0;            ///< From 0 to 1, and fixed to the place.

    QPointF at(double time) const;
};

/// Traces paths from evenly spaced points of the water in view. They stay put as the camera moves.
std::vector<FlowPath> traceFlowPaths(const SceneView& view);

} // namespace thalweg
