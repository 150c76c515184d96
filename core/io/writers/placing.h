#pragma once

// Where an export lies, on the map and in an engine's scene.

#include "bake/exporter.h"

namespace thalweg {

/// Where an engine's (0, 0, 0) is, so that floats hold the scene.
struct Origin {
    Point map;
    double elevation = 0;

    /// As in glTF, X is east, Y up and Z south. With this, Z is north, as it is in Unity.
    bool isLeftHanded = false;

    std::array<float, 3> toScene(Point point, double height) const {
        return {static_cast<float>(point.x - map.x), static_cast<float>(height - elevation),
                static_cast<float>(isLeftHanded ? point.y - map.y : map.y - point.y)};
    }
    /// Returns the Z of a vector on the map.
    double zOf(Point vector) const { return isLeftHanded ? vector.y : -vector.y; }
    /// Returns the radians about Y that turn X to a direction on the map.
    double turnTo(Point direction) const { return std::atan2(-zOf(direction), direction.x); }
};

/// Returns the job's extent as a box on the map.
Box extentOf(const ExportJob& job);

/// Returns the box that meshes cover: the job's square, or only the extent if the user gave one.
Box regionOf(const ExportJob& job);

/// Returns the project's origin, and notes the job's square in the manifest.
Origin placeOrigin(ExportJob& job);

} // namespace thalweg
