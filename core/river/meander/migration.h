#pragma once

#include "geometry/polyline.h"

#include <functional>
#include <stop_token>

namespace thalweg {

struct MigrationSettings {
    double width = 1;
    double amount = 0; ///< The mean distance that the line is to move, in widths.
    int seed = 0;
    /// How freely the point of the line that began at `origin` may move on to `place`, from 0 to 1.
    std::function<double(Point origin, Point place)> freedom;
};

struct MigratedLine {
    Polyline points;
    std::vector<double>
        origins; ///< For each point, the metres along the first line at which it began.
    std::vector<Polyline> cutoffs; ///< The loops that were cut off at their necks.
};

/// Moves a line outwards at its bends, and keeps its two ends.
MigratedLine migrate(const Polyline& line, const MigrationSettings& settings,
                     const std::stop_token& stop = {});

} // namespace thalweg
