#pragma once

#include "base/raster_source.h"
#include "mesh_files/mesh_axes.h"

namespace thalweg {

/// Returns the top of some files' meshes as ground. If a file has a terrain among other things,
/// only that is taken. A regular grid of vertices keeps its own samples.
std::shared_ptr<const RasterSource> openMeshGround(const std::vector<std::filesystem::path>& files,
                                                   const MeshFrame& frame);

} // namespace thalweg
