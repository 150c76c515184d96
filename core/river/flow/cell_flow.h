#pragma once

#include "flow/velocity.h"
#include "flow/wakes.h"

#include <functional>

namespace thalweg {

class StreamFunctionDelta;

/// The metres by which a simulation has raised the water's level at a point.
using Rise = std::function<double(Point)>;

/// A cell's bed, its stream function, and the deltas that are added to that.
struct CellFlow {
    std::shared_ptr<const Bed> bed;
    std::shared_ptr<const StreamFunction> stream;
    std::vector<std::shared_ptr<const StreamFunctionDelta>> streamDeltas;
    Rise rise;                          ///< It may be empty.
    std::shared_ptr<const Wakes> wakes; ///< They turn only the flow that is drawn. It may be null.

    /// Fills the pixels that lie in the cell.
    void draw(const Window& window, FlowRasters& rasters) const;
    Point velocityAt(std::size_t triangle, const Barycentric& at) const;
    double depthAt(std::size_t triangle, const Barycentric& at) const;
    /// Returns the m³/s that cross a line within the cell, positive if its start is on the left
    /// bank.
    double dischargeAcross(const Segment& line) const;
};

} // namespace thalweg
