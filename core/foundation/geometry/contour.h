#pragma once

#include "geometry/polygon.h"

#include <functional>
#include <optional>

namespace thalweg {

/// Traces the shores of water by marching squares, on a lattice that has a point at the origin.
/// The water is wherever `depthAt` is positive and connected to a seed; not-a-number is dry.
/// Islands of only a few squares are left out. The result is nothing if over `mostPoints` of the
/// lattice are wet.
std::optional<std::vector<Polygon>> traceShores(const std::function<double(Point)>& depthAt,
                                                const std::vector<Point>& seeds, double spacing,
                                                std::size_t mostPoints);

} // namespace thalweg
