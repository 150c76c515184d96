#pragma once

#include "base/height_at.h"
#include "base/raster.h"
#include "geometry/triangle_mesh.h"
#include "meshes/placed_mesh.h"

namespace thalweg {

/// The part of a mesh that lies under the water, and makes it shallower.
struct Shoal {
    /// Returns the depth of water over it, or infinity beside it.
    double depthAt(Point point) const;
    std::size_t bytes() const { return depths.bytes(); }

    Window window;
    Raster depths; ///< It is empty if nothing of the mesh is a shoal.
    Key key = 0;
};

using Shoals = std::vector<std::shared_ptr<const Shoal>>;

/// `sections` are the outlines in which the mesh stands out of the water.
Shoal shoalOf(const PlacedMesh& mesh, const HeightAt& level, const std::vector<Ring>& sections);

/// Returns the vertices that a bed needs within a box, to follow some shoals.
FinePoints finePointsOver(const Shoals& shoals, const Box& box);

} // namespace thalweg
