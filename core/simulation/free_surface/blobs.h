#pragma once

#include "free_surface/liquid.h"

namespace thalweg {

/// A blob falls from 1 at its centre to 0 at its radius. `square` is the squared distance in radii.
float blobAt(BlobShape shape, float square);

/// The implicit surface of some particles, as the sum of a blob round each.
class BlobField {
public:
    BlobField(const SimulationDomain& domain, BlobShape shape);

    /// Adds a particle at a place in cells. A fast one is stretched along its path.
    void add(Vector3 place, Vector3 velocity);
    VolumeFractions finish() &&;

private:
    static constexpr int steps = 256;

    const SimulationDomain& domain_;
    float radius_;
    std::array<float, steps> values_{}; ///< By squared distance; a blob holds one cell of water.
    VolumeFractions sums_;
};

} // namespace thalweg
