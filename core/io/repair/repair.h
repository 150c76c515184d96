#pragma once

#include "repair/axis_lines.h"
#include "repair/direction.h"

namespace thalweg {

struct RepairSettings {
    Direction direction = Direction::Auto;
    bool drawnDownstream = false;
    /// The longest gap that is closed, in metres. By default it follows from the lines.
    std::optional<double> tolerance;
    HeightAt heightAt; ///< It is empty if there is no terrain.
    Openings openings;
    Declarations declarations;
};

/// Makes lines and polygons, however they were drawn, into valid areas and reaches that meet
/// exactly, run downstream and form no circle. Each repair and doubt is added to `problems`.
void repairNetwork(std::vector<Reach>& reaches, std::vector<WaterArea>& areas,
                   RepairSettings settings, Problems& problems);

} // namespace thalweg
