#pragma once

#include "preview/tile_set.h"

namespace thalweg {

/// Finds which of some tiles that do not overlap holds a point. A shader can walk it too.
class TileTree {
public:
    /// For each quarter, north-west first: another node, or 0 for nothing, or −1 less a tile's
    /// number.
    using Node = std::array<std::int32_t, 4>;

    explicit TileTree(std::span<const TileId> tiles = {});

    /// −1 if none does.
    int find(Point point) const;

    const std::vector<Node>& nodes() const { return nodes_; }
    Point northWest() const { return northWest_; }
    double side() const { return side_; }

private:
    std::vector<Node> nodes_{Node()};
    Point northWest_;
    double side_ = 1;
};

} // namespace thalweg
