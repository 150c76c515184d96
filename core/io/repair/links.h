#pragma once

#include "network/reach_graph.h"

#include <array>

namespace thalweg {

/// A line's heading at a junction is taken over this length, or more for a wide river.
inline constexpr double headingMetres = 50;

/// A reach within a link, and whether it is drawn in the link's own direction.
struct LinkPart {
    int reach = 0;
    bool forward = true;
};

/// An unbranched run of reaches between two real junctions, however each is drawn. All of it must
/// flow one way.
struct Link {
    std::vector<LinkPart> parts;
    std::array<int, 2> junctions{}; ///< The junctions at its start and its end.
    Polyline points;
};

std::vector<Link> linksOf(const std::vector<Reach>& reaches, const ReachGraph& graph);

} // namespace thalweg
