#pragma once

// The water for programs that do not run our material.

#include "writers/model.h"

namespace thalweg {

/// Returns the water and its shockwaves, with holes for the waterfalls. Their UVs span the job's
/// square.
Model plainWaterOf(const ExportJob& job, const ExportMesh& water, const Origin& origin);

/// Writes the water's colour with its foam as `water_colour.png`, in sRGB. Returns its path.
std::filesystem::path writeWaterColour(ExportJob& job);

} // namespace thalweg
