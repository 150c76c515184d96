#include "depth_averaged/stream_function_delta.h"

#include "base/memory.h"

namespace thalweg {
namespace {

/// Sums ψ along each row, from 0 outside the free water. Nothing flows in a row's gaps.
Field streamOf(const MacGrid& macGrid, const Faces& change) {
    Field stream = macGrid.grid->field();
    double sum = 0;
    int lastRow = -1;
    macGrid.grid->forEachPlace([&](int index, int, int row) {
        sum = std::exchange(lastRow, row) == row ? sum : 0;
        stream[index] = static_cast<float>(sum);
        sum += macGrid.opening[1][index] * change[1][index];
    });
    return stream;
}

/// Extrapolates the stream function into the banks with the slope that it has beside them. A spline
/// through it then takes the bank's value on the bank itself, and not a cell away.
Field continuedIntoBanks(const MacGrid& macGrid, const Field& stream) {
    constexpr double probeCells = 1.2;
    constexpr double deepestCells = 2.2;
    const SparseGrid& grid = *macGrid.grid;
    Field continued = stream;
    grid.forEachPlace([&](int index, int column, int row) {
        const double inland = -macGrid.distance[index];
        if (inland <= 0 || inland > deepestCells) {
            return;
        }
        const auto slope = [&](int across, int down) {
            return macGrid.distance[grid.indexOf(column + across, row + down)] -
                   macGrid.distance[grid.indexOf(column - across, row - down)];
        };
        const Point node{static_cast<double>(column), static_cast<double>(row)};
        const Point probe = node + unit(Point{slope(1, 0), slope(0, 1)}) * (inland + probeCells);
        if (const double clear = grid.interpolate(macGrid.distance, probe);
            clear > probeCells / 2) {
            continued[index] -= static_cast<float>(
                (grid.interpolate(stream, probe) - stream[index]) * inland / clear);
        }
    });
    return continued;
}

} // namespace

StreamFunctionDelta::StreamFunctionDelta(const MacGrid& macGrid, const Faces& change)
    : window_(macGrid.window),
      grid_(macGrid.grid),
      stream_(continuedIntoBanks(macGrid, streamOf(macGrid, change))) {}

std::size_t StreamFunctionDelta::bytes() const {
    return grid_->bytes() + bytesOf(stream_);
}

Point StreamFunctionDelta::fluxAt(Point point) const {
    const Point place = window_.toPixels(point);
    if (!(place.x > 1 && place.y > 1 && place.x < window_.columns && place.y < window_.rows)) {
        return {};
    }
    // A quadratic B-spline over the nearest node and those round it.
    const Point nearest{std::floor(place.x + 0.5), std::floor(place.y + 0.5)};
    const auto weightsAt = [](double t) {
        return std::array{(0.5 - t) * (0.5 - t) / 2, 0.75 - t * t, (0.5 + t) * (0.5 + t) / 2};
    };
    const auto slopesAt = [](double t) {
        return std::array{t - 0.5, -2 * t, t + 0.5};
    };
    const Point offset = place - nearest;
    const std::array weights{weightsAt(offset.x), weightsAt(offset.y)};
    const std::array slopes{slopesAt(offset.x), slopesAt(offset.y)};
    Point flux;
    for (int down = 0; down < 3; ++down) {
        for (int across = 0; across < 3; ++across) {
            const int index = grid_->indexOf(static_cast<int>(nearest.x) + across - 1,
                                             static_cast<int>(nearest.y) + down - 1);
            if (!SparseGrid::isStored(index)) {
                return {};
            }
            flux.x -= stream_[index] * weights[0][across] * slopes[1][down];
            flux.y -= stream_[index] * slopes[0][across] * weights[1][down];
        }
    }
    return flux;
}

} // namespace thalweg
