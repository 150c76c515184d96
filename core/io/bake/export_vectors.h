#pragma once

#include "bake/exporter.h"
#include "values/values.h"

namespace thalweg {

// The water as lines and triangles. With no levels, it is at height 0.

std::vector<ExportReach> exportReaches(const Water& water);
std::vector<ExportLake> exportLakes(const Water& water);
/// Of the cells that touch a box.
ExportMesh exportMesh(const Water& water, const Box& box, Caches& caches,
                      const std::stop_token& stop);
std::array<double, 2> levelRangeOf(const Water& water);

} // namespace thalweg
