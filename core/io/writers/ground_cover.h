#pragma once

#include "look/ground_layers.h"
#include "writers/heightmap.h"

namespace thalweg {

/// Reads what covers the ground at each pixel of an area. It may be called on any thread.
std::vector<GroundCover> coverIn(const ExportJob& job, const ExportArea& area);
/// Reads it at each sample of a heightmap, on all threads.
std::vector<GroundCover> coverOf(ExportJob& job, const Heightmap& map);

/// Returns a raster for each painted layer, on a heightmap's samples. They add up to 1.
std::vector<Raster> groundWeightsOf(ExportJob& job, const Heightmap& map);

/// Writes those as an 8-bit grey image each, in the folder `weights`.
void writeGroundWeights(ExportJob& job, const Heightmap& map);

} // namespace thalweg
