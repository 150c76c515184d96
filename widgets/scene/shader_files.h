#pragma once

#include <QStringList>

namespace thalweg {

// Each gives the files that come before the last one of a shader.

/// For a vertex shader that reads the tiles.
inline QStringList tileVertexFiles() {
    return {"scene.glsl", "layers.glsl"};
}

/// For any fragment shader.
inline QStringList daylightFiles() {
    return {"scene.glsl", "pattern_map.glsl", "material_types.glsl", "material_daylight.glsl",
            "screen.glsl"};
}

/// For ground, rocks and plants.
inline QStringList landFiles() {
    return daylightFiles() + QStringList{"ground_maps.glsl", "material_ground.glsl", "land.glsl"};
}

/// For water. `carrying` are the files that move its ripples.
inline QStringList waterFiles(const QStringList& carrying) {
    return daylightFiles() +
           QStringList{"layers.glsl",           "fall_boxes.glsl",     "ground_maps.glsl",
                       "ripple_maps.glsl",      "scenery_maps.glsl",   "flow.glsl",
                       "material_surface.glsl", "material_water.glsl", "material_scenery.glsl"} +
           carrying + QStringList{"water.glsl"};
}

} // namespace thalweg
