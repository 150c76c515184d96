#pragma once

#include "channel/bed_material.h"
#include "scatter/props.h"
#include "values/water_source.h"

namespace thalweg {

/// Whether some water has natural channels, and a level, without which it has no material.
bool hasMaterials(const Water& water);

/// `flow` is the water in the same window.
MaterialRasters materialsIn(const CellSource& cells, ResultCache& cache, const Window& window,
                            const FlowRasters& flow);
/// It covers all that those depend on but the flow, and is 0 if no water is near.
Key materialsKeyIn(const CellSource& cells, const Box& box);

/// The metres by which boulders raise the water's surface.
Raster humpsIn(const WaterSource& source, const Window& window);
/// It is 0 if there are none.
Key humpsKeyIn(const WaterSource& source, const Box& box);

/// A cell's boulders as instances of a few models.
std::shared_ptr<const Props> boulderPropsOf(const WaterCell& cell, ResultCache& cache);

} // namespace thalweg
