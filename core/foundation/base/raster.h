#pragma once

#include "base/pixel_grid.h"

#include <array>
#include <vector>

namespace thalweg {

inline constexpr float noValue = std::numeric_limits<float>::quiet_NaN();

/// One band of pixels, north row first. Not-a-number marks a missing value.
struct Raster {
    int columns = 0;
    int rows = 0;
    std::vector<float> values;

    Raster() = default;
    Raster(int columnCount, int rowCount, float fill = 0)
        : columns(columnCount),
          rows(rowCount),
          values(static_cast<std::size_t>(columnCount) * rowCount, fill) {}

    float& at(int column, int row) { return values[offset(column, row)]; }
    const float& at(int column, int row) const { return values[offset(column, row)]; }
    std::size_t bytes() const { return values.size() * sizeof(float); }

private:
    std::size_t offset(int column, int row) const {
        return static_cast<std::size_t>(row) * columns + column;
    }
};

/// Interpolates bilinearly in an image with several channels, which must have one more column and
/// row beyond `pixel`. The centre of its first pixel is at (0, 0).
template <std::size_t Channels>
std::array<float, Channels> interpolated(const std::array<float, Channels>* image, int columns,
                                         Point pixel) {
    const int column = static_cast<int>(pixel.x);
    const int row = static_cast<int>(pixel.y);
    const auto across = static_cast<float>(pixel.x - column);
    const auto down = static_cast<float>(pixel.y - row);
    const auto* upper = image + row * columns + column;
    const auto* lower = upper + columns;
    std::array<float, Channels> values;
    for (std::size_t channel = 0; channel < Channels; ++channel) {
        const float above = upper[0][channel] + (upper[1][channel] - upper[0][channel]) * across;
        const float below = lower[0][channel] + (lower[1][channel] - lower[0][channel]) * across;
        values[channel] = above + (below - above) * down;
    }
    return values;
}

/// Copies the pixels that two rasters on one grid have in common.
inline void copyOverlap(const Raster& source, const PixelRect& sourceRect, Raster& target,
                        const PixelRect& targetRect) {
    const PixelRect common = sourceRect.intersection(targetRect);
    if (common.empty()) {
        return;
    }
    for (std::int64_t row = common.row; row < common.row + common.rows; ++row) {
        std::copy_n(&source.at(common.column - sourceRect.column, row - sourceRect.row),
                    common.columns,
                    &target.at(common.column - targetRect.column, row - targetRect.row));
    }
}

} // namespace thalweg
