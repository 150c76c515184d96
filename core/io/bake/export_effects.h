#pragma once

#include "bake/exporter.h"
#include "values/water_source.h"

namespace thalweg {

// Surface detail as the exporter interface has it.

bool isDetailMap(const Water& water, const std::string& name);
/// Adds the detail maps among `names`, which are 0 where `depth` is.
void addDetailMaps(const WaterSource& source, const std::vector<std::string>& names,
                   const Window& window, const FlowRasters& flow,
                   std::map<std::string, Raster>& maps);
Key detailKeyOf(const WaterSource& source, const std::vector<std::string>& names,
                const Window& window);

// Of the obstacles that stand in a box. The terrain may be null.
std::vector<ExportShape> exportObstacles(const WaterSource& source, const Terrain* terrain,
                                         const Box& box);
std::vector<ExportCrest> exportCrests(const WaterSource& source, const Box& box);
ExportShape exportCrestSheet(const WaterSource& source, const Box& box);

std::vector<ExportEddies> exportEddies(const WaterSource& source, const Box& box);

} // namespace thalweg
