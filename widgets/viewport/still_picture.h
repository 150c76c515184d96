#pragma once

#include "scene/scene_view.h"

#include <QImage>

namespace thalweg {

struct Shot {
    ViewMode mode = ViewMode::Orbit;
    QSize size{1600, 900};
    double seconds = 0;
    std::optional<Box> extent;     ///< By default it shows all the rivers.
    std::optional<double> heading; ///< In radians. By default it looks up the valley.
    std::optional<double> pitch;
    Display display;
    /// With this, the picture is what someone who stands there would see.
    std::optional<Point> standpoint;
    std::string bookmark; ///< If one is named, it places the camera.
};

inline constexpr int largestShotPixels = 4096;

/// Computes every tile in view, and draws them. Throws if the document cannot be shown whole.
QImage renderStill(const Document& document, const Shot& shot);

} // namespace thalweg
