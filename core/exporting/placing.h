#pragma once

// Where an export lies, on the map and in an engine's scene.

#include "bake/exporter.h"

namespace thalweg {

/// Where an engine's (0, 0, 0) is, so that floats hold the scene.
struct Origin {
    Point map;
    double elevation = 0;

    /// As in glTF: metres east, up and south.
    std::array<float, 3> toScene(Point point, double height) const {
        return {static_cast<float>(point.x - map.x), static_cast<float>(height - elevation),
                static_cast<float>(map.y - point.y)};
    }
};

/// Of the job's extent, on the map.
Box extentOf(const ExportJob& job);

/// What meshes cover: the job's square, or only the extent if the user gave one.
Box regionOf(const ExportJob& job);

/// The project's origin. It also notes the job's square in the manifest.
Origin placeOrigin(ExportJob& job);

} // namespace thalweg
