#pragma once

#include "base/height_at.h"
#include "base/problem.h"
#include "repair/declarations.h"

namespace thalweg {

enum class Direction { Auto, AsDrawn };

struct DirectionSettings {
    Direction direction = Direction::Auto;
    /// The source's own rules have lines drawn downstream, so it takes more to turn one.
    bool drawnDownstream = false;
    HeightAt heightAt; ///< May be empty.
    /// Ends of lines at which water must enter, and leave.
    std::vector<Point> inlets;
    std::vector<Point> outlets;
    Declarations declarations;
};

/// Turns reaches so that each is drawn downstream, and so that no water flows in a circle.
/// Reaches with an id of 0 were not drawn by anyone, and have no direction of their own.
void directReaches(std::vector<Reach>& reaches, const DirectionSettings& settings,
                   Problems& problems);

} // namespace thalweg
