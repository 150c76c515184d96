#pragma once

#include "depth_averaged/mac_grid.h"

namespace thalweg {

/// Water that is simulated on a MAC grid, starting from the grid's given flow.
class SteppedFlow {
public:
    virtual ~SteppedFlow() = default;

    /// Returns a flow that goes on by itself from where this one is.
    virtual std::unique_ptr<SteppedFlow> fork() const = 0;
    virtual void step() = 0;

    virtual const Faces& velocity() const = 0;
    /// The velocity less the given flow, and 0 on land.
    virtual const Faces& change() const = 0;

    /// What a free surface does at the nodes.
    struct Surface {
        Field rise;     ///< In metres above the given level.
        Field breaking; ///< The rate, in 1/s, at which the water deepens in a jump.
    };
    /// It is null under a rigid lid.
    virtual const Surface* surface() const { return nullptr; }
};

} // namespace thalweg
