#pragma once

#include "look/ground_layers.h"
#include "writers/heightmap.h"

namespace thalweg {

/// Reads what covers the ground at each pixel of an area. It may be called on any thread.
std::vector<GroundCover> coverIn(const ExportJob& job, const ExportArea& area);
/// Reads it at each sample of a heightmap, on all threads.
std::vector<GroundCover> coverOf(ExportJob& job, const Heightmap& map);

/// Returns a raster for each painted layer, which add up to 1. `heights` has one more sample all
/// round than the area. It may be called on any thread.
std::vector<Raster> groundWeightsIn(const ExportJob& job, const ExportArea& area,
                                    const Raster& heights);

} // namespace thalweg
