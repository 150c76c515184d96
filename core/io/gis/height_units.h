#pragma once

#include "gis/gdal_support.h"

namespace thalweg {

/// Metres for each unit of a DEM's heights. The band's own unit counts first, then that of the
/// vertical CRS, then that of the horizontal one.
double heightUnitOf(GDALDataset& dem);

/// Whether the file says that its values count downwards.
bool declaresDepths(GDALDataset& dem);

/// The greatest value of a band of whole numbers. Nothing, for floats.
std::optional<double> fullScaleOf(GDALDataset& dem);

} // namespace thalweg
