#pragma once

#include "base/height_at.h"
#include "base/problem.h"
#include "repair/declarations.h"

namespace thalweg {

enum class Direction { Auto, AsDrawn };

struct DirectionSettings {
    Direction direction = Direction::Auto;
    /// The format's convention is that lines are drawn downstream, so reversing one costs more.
    bool drawnDownstream = false;
    HeightAt heightAt; ///< It is empty if there is no terrain.
    /// The ends of lines at which water must enter, and those at which it must leave.
    std::vector<Point> inlets;
    std::vector<Point> outlets;
    Declarations declarations;
};

/// Turns reaches so that each is drawn downstream, and so that no water flows in a circle.
/// Reaches with an id of 0 were not drawn by anyone, and have no direction of their own.
void directReaches(std::vector<Reach>& reaches, const DirectionSettings& settings,
                   Problems& problems);

} // namespace thalweg
