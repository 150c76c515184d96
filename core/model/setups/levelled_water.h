#pragma once

#include "values/values.h"

namespace thalweg {

/// The ground as the solver of levels reads it. There may be no terrain.
Ground groundOf(const std::shared_ptr<const Terrain>& terrain);

/// The field of some banks under their levels: with the depths that those were solved with, and the
/// relief of the bed. A cell that this leaves as it was keeps its key. `depthOf` gives the depth of
/// a station that has no solved flow.
FlowField levelledField(const FlowField& banks, const std::shared_ptr<const WaterLevels>& levels,
                        const std::shared_ptr<const Terrain>& terrain,
                        const std::function<double(const Station&)>& depthOf,
                        const std::stop_token& stop);

/// Gives each reach the mean depth of its stations.
Hydraulics withDepthsOf(const BankLayout& layout, Hydraulics hydraulics);

} // namespace thalweg
