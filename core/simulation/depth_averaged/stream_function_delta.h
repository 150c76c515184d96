#pragma once

#include "depth_averaged/mac_grid.h"

namespace thalweg {

/// A smooth stream function that is added to a river's own. It is constant along every bank and
/// round its own edge, so it moves water about without making or losing any.
class StreamFunctionDelta {
public:
    /// Integrates a change of velocity, which must conserve water.
    StreamFunctionDelta(const MacGrid& macGrid, const Faces& change);

    /// Returns the discharge per metre that the delta adds, east and north.
    Point fluxAt(Point point) const;
    const Window& window() const { return window_; }
    std::size_t bytes() const;

private:
    Window window_;
    std::shared_ptr<const SparseGrid> grid_;
    Field stream_; ///< At the nodes, in m³/s for each metre of a cell's side.
};

} // namespace thalweg
