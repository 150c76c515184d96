#pragma once

#include "free_surface/fluid_controller.h"
#include "meshes/placed_mesh.h"
#include "setups/fall_site.h"

namespace thalweg {

/// A waterfall node's guides and target meshes, placed at its site.
class FallTargets {
public:
    /// Throws if a mesh cannot be read. Both must outlive it.
    FallTargets(const NodeContext& context, const FallSite& site);

    /// Covers the meshes, wherever their files are.
    Key key() const { return key_; }
    /// The greatest height that they reach.
    double top() const { return top_; }
    /// Throws if a mesh is too thin for the cells, or is not closed.
    ControlTargets in(const FallBox& box, const SimulationDomain& domain) const;

private:
    struct Meshes {
        std::vector<PlacedMesh> all;
        MeshBounds bounds;
        Key key = 0;

        std::size_t bytes() const;
    };

    static Meshes read(const Node& node);
    std::vector<Vector3> placed(const PlacedMesh& mesh, const FallBox& box) const;

    const NodeContext& context_;
    const FallSite& site_;
    std::shared_ptr<const Meshes> meshes_;
    Point foot_; ///< In the box's axes.
    double base_ = 0;
    double scale_ = 1;
    double top_ = -infinity;
    Key key_ = 0;
};

} // namespace thalweg
