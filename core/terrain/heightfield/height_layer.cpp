#include "heightfield/height_layer.h"

namespace thalweg {

void HeightLayer::setTile(GridIndex index, const Millimetres& heights) {
    if (heights == Millimetres()) {
        tiles_.erase(index);
    } else {
        tiles_[index] = std::make_shared<Tile>(Tile{heights, hashOf(heights)});
    }
}

double HeightLayer::atLattice(GridIndex point) const {
    const GridIndex index{floorDivide(point.row, tileSize), floorDivide(point.column, tileSize)};
    const auto tile = tiles_.find(index);
    if (tile == tiles_.end()) {
        return 0;
    }
    const auto row = point.row - index.row * tileSize;
    const auto column = point.column - index.column * tileSize;
    return tile->second->heights[row * tileSize + column] / 1000.0;
}

double HeightLayer::at(Point point) const {
    if (tiles_.empty()) {
        return 0;
    }
    const Point place = point / spacing_;
    const auto column = static_cast<std::int64_t>(std::floor(place.x));
    const auto row = static_cast<std::int64_t>(std::floor(place.y));
    const auto alongRow = [&](std::int64_t y) {
        return mix(atLattice({y, column}), atLattice({y, column + 1}), place.x - column);
    };
    return mix(alongRow(row), alongRow(row + 1), place.y - row);
}

Key HeightLayer::keyWithin(const Box& box) const {
    Key key = 0;
    for (const auto& [index, tile] : tiles_) {
        const Point corner = Point{1.0 * index.column, 1.0 * index.row} * tileSize;
        const Box covered{corner * spacing_, (corner + Point{tileSize, tileSize}) * spacing_};
        if (covered.grown(spacing_).touches(box)) {
            key = hashOf(key, spacing_, index, tile->key);
        }
    }
    return key;
}

} // namespace thalweg
