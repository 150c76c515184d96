#include "base/pixel_grid.h"

namespace thalweg {

PixelRect PixelRect::intersection(const PixelRect& other) const {
    const std::int64_t west = std::max(column, other.column);
    const std::int64_t north = std::max(row, other.row);
    const std::int64_t east = std::min(column + columns, other.column + other.columns);
    const std::int64_t south = std::min(row + rows, other.row + other.rows);
    return {west, north, east - west, south - north};
}

std::vector<GridIndex> PixelRect::tiles(int tileSize) const {
    std::vector<GridIndex> found;
    if (empty()) {
        return found;
    }
    const std::int64_t lastRow = floorDivide(row + rows - 1, tileSize);
    const std::int64_t lastColumn = floorDivide(column + columns - 1, tileSize);
    for (std::int64_t y = floorDivide(row, tileSize); y <= lastRow; ++y) {
        for (std::int64_t x = floorDivide(column, tileSize); x <= lastColumn; ++x) {
            found.push_back({.row = y, .column = x});
        }
    }
    return found;
}

Window Window::part(const PixelRect& rect) const {
    return PixelGrid{northWest, pixelSize}.window(rect);
}

PixelRect Window::pixelsIn(const Box& box) const {
    return PixelGrid{northWest, pixelSize}.cover(box).intersection({0, 0, columns, rows});
}

Window PixelGrid::window(const PixelRect& rect) const {
    const Point corner{static_cast<double>(rect.column), -static_cast<double>(rect.row)};
    return {origin + corner * pixelSize, pixelSize, static_cast<int>(rect.columns),
            static_cast<int>(rect.rows)};
}

PixelRect PixelGrid::cover(const Box& box) const {
    constexpr double slackPixels = 1e-4;
    const auto down = [&](double metres) {
        return static_cast<std::int64_t>(std::floor(metres / pixelSize + slackPixels));
    };
    const auto up = [&](double metres) {
        return -down(-metres);
    };
    const std::int64_t west = down(box.low.x - origin.x);
    const std::int64_t north = down(origin.y - box.high.y);
    return {west, north, std::max<std::int64_t>(1, up(box.high.x - origin.x) - west),
            std::max<std::int64_t>(1, up(origin.y - box.low.y) - north)};
}

} // namespace thalweg
