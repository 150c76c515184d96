#include "preview/tile_tree.h"

#include <bit>

namespace thalweg {

TileTree::TileTree(std::span<const TileId> tiles) {
    if (tiles.empty()) {
        return;
    }
    const int top = std::ranges::max(tiles, {}, &TileId::level).level;
    GridIndex first = tiles.front().within(top).index;
    GridIndex last = first;
    for (const TileId id : tiles) {
        const auto [row, column] = id.within(top).index;
        first = {std::min(first.row, row), std::min(first.column, column)};
        last = {std::max(last.row, row), std::max(last.column, column)};
    }
    const auto span = std::max({last.row - first.row, last.column - first.column, std::int64_t{1}});
    const int topDepth = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(span)));
    const Box corner = TileId{top, first}.bounds();
    northWest_ = {corner.low.x, corner.high.y};
    side_ = std::ldexp(corner.size().x, topDepth);

    for (int number = 0; number < std::ssize(tiles); ++number) {
        const int finer = top - tiles[number].level;
        const std::int64_t row = tiles[number].index.row - (first.row << finer);
        const std::int64_t column = tiles[number].index.column - (first.column << finer);
        const auto quarterAt = [&](int bit) {
            return 2 * (row >> bit & 1) + (column >> bit & 1);
        };
        int node = 0;
        for (int bit = topDepth + finer - 1; bit > 0; --bit) {
            if (nodes_[node][quarterAt(bit)] == 0) {
                nodes_[node][quarterAt(bit)] = static_cast<int>(nodes_.size());
                nodes_.emplace_back();
            }
            node = nodes_[node][quarterAt(bit)];
        }
        nodes_[node][quarterAt(0)] = -1 - number;
    }
}

int TileTree::find(Point point) const {
    Point place = Point{point.x - northWest_.x, northWest_.y - point.y} / side_;
    if (!(place.x >= 0 && place.y >= 0 && place.x < 1 && place.y < 1)) {
        return -1;
    }
    int node = 0;
    do {
        const int east = place.x >= 0.5 ? 1 : 0;
        const int south = place.y >= 0.5 ? 1 : 0;
        place = place * 2 - Point{1.0 * east, 1.0 * south};
        node = nodes_[node][2 * south + east];
    } while (node > 0);
    return -1 - node;
}

} // namespace thalweg
