#pragma once

#include "scene/scene_view.h"

class QPainter;

namespace thalweg {

/// Draws the colour ramp's legend in the bottom right corner.
void drawRampLegend(QPainter& painter, const SceneView& view);

/// Draws the contour interval in the top right corner.
void drawContourKey(QPainter& painter, const SceneView& view);

/// Draws a scale bar and north arrow at the bottom left. In orbit it is true at the view's middle.
void drawScaleBar(QPainter& painter, const Camera& camera);

} // namespace thalweg
