#pragma once

#include "uv_mesh.h"
#include "writers/channels.h"

namespace thalweg {

/// A place on a mesh whose maps are wanted.
struct MeshPoint {
    std::size_t triangle = 0;
    Point place;
};

/// Reads channels at `count` points of a mesh, of which `pointAt` may leave some out. East and
/// north become along U and along V, in every channel that is part of a vector. Each raster has a
/// value for each point, in rows of `columns`, and none for those left out.
std::vector<Raster>
sampleOnMesh(ExportJob& job, const UvMesh& mesh, const PixelGrid& grid, const Channels& channels,
             int columns, int rows,
             const std::function<std::optional<MeshPoint>(std::size_t)>& pointAt);

/// One square of UVs, and which triangle has each of its texels.
class UvTile {
public:
    /// `corner` is its least U and V.
    UvTile(const UvMesh& mesh, Point corner, int side);

    std::optional<MeshPoint> pointAt(std::size_t texel) const;

    std::size_t usedTexels = 0;
    /// These many texels belong to several places on the map, and show the first.
    std::size_t overlappingTexels = 0;
    Point overlap; ///< This is the UV of one of those.

private:
    const UvMesh& mesh_;
    Window window_;
    std::vector<int> owners_;
};

} // namespace thalweg
