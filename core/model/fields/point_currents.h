#pragma once

#include "fields/flow_field.h"

namespace thalweg {

/// Returns the m/s east and north at each point, as the maps have them, or nothing for one on land.
std::vector<std::optional<Point>> currentsAt(const FlowField& field, std::span<const Point> points,
                                             const std::stop_token& stop);

} // namespace thalweg
