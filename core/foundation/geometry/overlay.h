#pragma once

#include "geometry/polygon.h"

namespace thalweg {

/// The union of shapes that may run either way round, overlap, and cross themselves.
///
/// The result is valid, and no two of its rings touch. Islets and holes of less than
/// `leastArea` square metres are dropped. Vertices of the shapes keep their exact coordinates.
std::vector<Polygon> unite(const std::vector<Polygon>& shapes, double leastArea);

/// The part of a shape that lies within another, with the same guarantees.
std::vector<Polygon> intersect(const Polygon& shape, const Polygon& limit, double leastArea);

/// The part of a shape that lies in none of some others, with the same guarantees.
std::vector<Polygon> subtract(const Polygon& shape, std::vector<Polygon> others, double leastArea);

} // namespace thalweg
