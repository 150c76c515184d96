#pragma once

#include "base/hash.h"
#include "base/pixel_grid.h"

#include <array>
#include <map>
#include <memory>

namespace thalweg {

/// Metres to add to the ground, at the points of a square lattice that has one at the origin. Only
/// the tiles that are not all zero are kept, and copies share them.
class HeightLayer {
public:
    static constexpr int tileSize = 32;
    /// Whole millimetres, which a project file holds exactly. Rows count north.
    using Millimetres = std::array<std::int32_t, std::size_t{tileSize} * tileSize>;
    struct Tile {
        Millimetres heights{};
        Key key = 0;
    };

    explicit HeightLayer(double spacing = 1) : spacing_(spacing) {}

    double spacing() const { return spacing_; }
    const std::map<GridIndex, std::shared_ptr<const Tile>>& tiles() const { return tiles_; }
    void setTile(GridIndex index, const Millimetres& heights);

    /// Interpolates between the lattice's points.
    double at(Point point) const;

    /// Returns a key of the heights in a box, which is 0 if there are none.
    Key keyWithin(const Box& box) const;

private:
    double atLattice(GridIndex point) const;

    double spacing_;
    std::map<GridIndex, std::shared_ptr<const Tile>> tiles_;
};

} // namespace thalweg
