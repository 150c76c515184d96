#pragma once

// Strokes and guides that miss the water, and so do nothing.

#include "base/problem.h"
#include "document/document.h"
#include "fields/flow_field.h"

namespace thalweg {

/// Whether there is water within `radius` metres of a line of one point or more.
bool reachesWater(const FlowField& field, const Polyline& line, double radius);

/// Adds a problem for each guide of a simulation or a waterfall that misses the water.
void reportDryGuides(const Node& node, const FlowField& field, Problems& problems);

} // namespace thalweg
