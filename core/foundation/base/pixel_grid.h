#pragma once

#include "base/box.h"

#include <cstdint>

namespace thalweg {

/// A pixel, or a tile of pixels. Columns count east and rows count south.
struct GridIndex {
    std::int64_t row = 0;
    std::int64_t column = 0;

    friend auto operator<=>(const GridIndex&, const GridIndex&) = default;
};

inline std::int64_t floorDivide(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

struct PixelRect {
    std::int64_t column = 0;
    std::int64_t row = 0;
    std::int64_t columns = 0;
    std::int64_t rows = 0;

    bool empty() const { return columns <= 0 || rows <= 0; }
    PixelRect grown(int border) const {
        return {column - border, row - border, columns + 2 * border, rows + 2 * border};
    }
    PixelRect intersection(const PixelRect& other) const;

    /// The square tiles that overlap this, where tile (0, 0) starts at pixel (0, 0).
    std::vector<GridIndex> tiles(int tileSize) const;

    friend bool operator==(const PixelRect&, const PixelRect&) = default;
};

inline PixelRect tileRect(GridIndex tile, int tileSize) {
    return {tile.column * tileSize, tile.row * tileSize, tileSize, tileSize};
}

/// A north-up rectangle of square pixels on the map.
struct Window {
    Point northWest;
    double pixelSize = 1;
    int columns = 0;
    int rows = 0;

    Box bounds() const {
        return {northWest - Point{0, rows * pixelSize}, northWest + Point{columns * pixelSize, 0}};
    }

    /// In these coordinates the centre of the first pixel is (0, 0), and y grows southwards.
    Point toPixels(Point point) const {
        return {(point.x - northWest.x) / pixelSize - 0.5,
                (northWest.y - point.y) / pixelSize - 0.5};
    }
    Point toMap(double column, double row) const {
        return northWest + Point{column + 0.5, -row - 0.5} * pixelSize;
    }

    /// Returns the window of a rectangle of pixels, which may lie beyond this one's edges.
    Window part(const PixelRect& rect) const;

    /// Returns the window's pixels that a box overlaps.
    PixelRect pixelsIn(const Box& box) const;
};

/// An endless lattice of pixels; `origin` is the north-west corner of pixel (0, 0).
struct PixelGrid {
    Point origin;
    double pixelSize = 1;

    Window window(const PixelRect& rect) const;

    /// The fewest pixels that cover the box, give or take rounding error.
    PixelRect cover(const Box& box) const;
    GridIndex holding(Point point) const {
        return {std::llround(std::floor((origin.y - point.y) / pixelSize)),
                std::llround(std::floor((point.x - origin.x) / pixelSize))};
    }
};

} // namespace thalweg
