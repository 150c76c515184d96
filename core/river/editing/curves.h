#pragma once

// A centre line as a few knots, with a cubic Bézier span between each two. The line itself is what
// the river follows, and the knots describe it closely enough to edit it.

#include "network/river_network.h"

namespace thalweg {

/// The vectors from a knot to its upstream and its downstream handle.
std::array<Point, 2> handlesOf(const std::vector<Knot>& knots, std::size_t index);

/// Returns a knot at each distinct point, with no handles of its own.
std::vector<Knot> knotsAt(const Polyline& points);

/// Returns the line through two or more knots. Each of them is one of its vertices.
Polyline lineThrough(const std::vector<Knot>& knots);

/// Whether the knots are vertices of the line, in order and from end to end.
bool areOnLine(const std::vector<Knot>& knots, const Polyline& line);

/// Returns knots that describe a line. Any of `old` that is a vertex of it is kept, and gets
/// handles of its own only where the line needs them.
std::vector<Knot> knotsFittedTo(const Polyline& line, const std::vector<Knot>& old);

/// Returns few knots, whose curve passes within `tolerance` metres of a line and has no corner.
std::vector<Knot> simplifiedKnots(const Polyline& line, double tolerance);

/// The points by which a user takes hold of a reach: its knots, or else its vertices.
Polyline controlPointsOf(const Reach& reach);

} // namespace thalweg
