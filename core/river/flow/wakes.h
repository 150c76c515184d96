#pragma once

#include "flow/velocity.h"
#include "obstacles/boulder.h"

namespace thalweg {

/// What one boulder does to the water.
struct Wake {
    Boulder boulder;
    Point velocity;      ///< That which the water would have there without any boulders.
    double blockage = 0; ///< The fraction of the flux at its middle that it turns aside.
};

struct Wakes {
    std::vector<Wake> all;

    std::size_t bytes() const { return sizeof(Wakes) + all.size() * sizeof(Wake); }
};

/// Returns the wakes of the boulders that lie in a cell's current.
Wakes wakesOf(const Boulders& boulders, const Bed& bed, const StreamFunction& stream);

/// Turns the flow that has been drawn round each boulder. That adds a stream function which ends
/// short of the cell's edge, so water is conserved. One that is too fine for the pixels is blurred.
void deflectFlow(const Wakes& wakes, const Window& window, FlowRasters& rasters);

/// Adds the hump that the water makes over each boulder, and the standing waves below that.
void drawHumps(const Wakes& wakes, const Window& window, Raster& heights);

} // namespace thalweg
