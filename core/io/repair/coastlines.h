#pragma once

#include "geometry/polygon.h"

namespace thalweg {

/// The sea within a box, from coastlines that have the land on their left, as OpenStreetMap draws
/// them. A coast that ends within the box is carried on to its nearest edge.
std::vector<Polygon> seaBeside(std::vector<Polyline> coastlines, const Box& box);

} // namespace thalweg
