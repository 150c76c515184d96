#pragma once

#include "banks/cell_lines.h"

namespace thalweg {

/// Rounds off the points of land that uniting shapes has left, by `rounding` times the narrower
/// channel's width along each bank. Corners of the `mapped` areas and the `fixedEdges` stay.
/// Returns whether any corner was rounded. The result may overlap itself.
bool roundCorners(std::vector<Polygon>& water, const std::vector<Polygon>& mapped,
                  const std::vector<Segment>& fixedEdges, const CellLines& lines, double rounding);

} // namespace thalweg
