#pragma once

#include "geometry/box_index.h"
#include "meshes/placed_mesh.h"
#include "scatter/props.h"

namespace thalweg {

/// The meshes of the user's own level. Assets stand upright, as their files have them.
struct UserMeshes {
    /// Returns these, and then some more.
    UserMeshes with(const UserMeshes& more) const;
    /// Returns the asset or the boulder of a name, or null.
    const PlacedMesh* assetNamed(const std::string& name) const;
    std::vector<std::string> assetNames() const;
    /// Returns one of `boulders`, of which there must be some, in the place of a channel's own.
    PlacedMesh boulderFor(const Prop& boulder) const;
    std::size_t bytes() const;

    std::vector<PlacedMesh> scene;  ///< These stand where their files put them.
    BoxIndex sceneBounds;           ///< `with` gives it those of `scene`.
    std::vector<PlacedMesh> assets; ///< Obstacles may name these.
    std::vector<PlacedMesh>
        boulders; ///< They may name these too, which also replace the channel's own.
    std::vector<PlacedMesh> sheets; ///< These terrains and waters are left out of the scene.
};

} // namespace thalweg
