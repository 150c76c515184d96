#pragma once

#include "depth_averaged/mac_grid.h"
#include "fields/flow_field.h"

namespace thalweg {

/// Roughly, in square metres.
double wetAreaIn(const FlowField& field, const Box& box, const std::stop_token& stop);

/// The nodes for a box, on a lattice that does not move with it.
Window nodesOver(const Box& box, double cellSize);

/// The freedom of water so many cells from a place where it is held as given.
double freedomBeside(double cells);

/// A field's water on a grid. It is held as it is where it enters and leaves the network.
MacGrid riverGridOf(const FlowField& field, const Window& nodes,
                    const std::function<double(Point, double depth)>& freedomAt,
                    const std::stop_token& stop);

} // namespace thalweg
