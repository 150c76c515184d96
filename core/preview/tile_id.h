#pragma once

#include "base/pixel_grid.h"

namespace thalweg {

/// A square of the map, in a quadtree whose pixels are 2^level metres.
struct TileId {
    static constexpr int innerPixels = 124;
    /// Shared with its neighbours, so that filtering shows no edges.
    static constexpr int borderPixels = 2;
    static constexpr int pixels = innerPixels + 2 * borderPixels;
    static constexpr int finestLevel = -6;

    int level = 0;
    GridIndex index;

    static TileId at(Point point, int level);
    double pixelSize() const { return std::ldexp(1.0, level); }
    Box bounds() const;
    /// With the border, and `extra` more pixels all round.
    Window window(int extra = 0) const { return grid().window(rect(extra)); }
    PixelRect rect(int extra = 0) const {
        return tileRect(index, innerPixels).grown(borderPixels + extra);
    }
    PixelGrid grid() const { return {{}, pixelSize()}; }
    /// The tile at a coarser level that holds this one; itself, for any other level.
    TileId within(int coarserLevel) const;

    friend auto operator<=>(const TileId&, const TileId&) = default;
};

} // namespace thalweg
