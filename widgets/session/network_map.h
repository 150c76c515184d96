#pragma once

#include "editing/anchor.h"
#include "geometry/box_index.h"
#include "network/reach_graph.h"

#include <map>
#include <optional>

namespace thalweg {

struct ReachHit {
    int index = 0; ///< The reach's position in the network.
    const Reach* reach = nullptr;
    Point position;

    Anchor anchor() const { return anchorNear(*reach, position); }
};

/// Finds the parts of a network that a user points at.
class NetworkMap {
public:
    explicit NetworkMap(RiverNetwork network);

    const RiverNetwork& network() const { return network_; }
    const ReachGraph& graph() const { return graph_; }
    const Reach& reach(int index) const { return *network_.reaches[index]; }

    /// -1 if no reach has the id.
    int indexOf(int id) const;
    /// Hidden reaches are left out, here and below.
    std::vector<int> reachesTouching(const Box& box) const;

    // Each gives the nearest within `range` metres.
    std::optional<ReachHit> lineNear(Point point, double range) const;
    std::optional<ReachHit> endNear(Point point, double range) const;
    /// Of a curve, only the knots count.
    std::optional<ReachHit> vertexNear(Point point, double range) const;

    const Junction& junctionAt(const ReachHit& end) const;

private:
    template <typename PlacesOf>
    std::optional<ReachHit> nearest(Point point, double range, PlacesOf placesOf) const;

    RiverNetwork network_;
    ReachGraph graph_;
    BoxIndex bounds_;
    std::map<int, int> indices_;
};

} // namespace thalweg
