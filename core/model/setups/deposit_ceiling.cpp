#include "setups/deposit_ceiling.h"

#include "geometry/polyline.h"
#include "geometry/scan_conversion.h"
#include "network/hydraulics.h"

namespace thalweg {
namespace {

/// Heights are interpolated, and a smoothed river leaves its centre line a little.
constexpr double clearMarginCells = 2;
constexpr double floodPlainSlope = 0.03;
constexpr float noCeiling = 1e6F;

void clearAlong(const Segment& segment, double halfWidth, const Window& window, Raster& ceiling) {
    const double range = halfWidth + clearMarginCells * window.pixelSize;
    const PixelRect near = window.pixelsIn(segment.bounds().grown(range));
    for (auto row = near.row; row < near.row + near.rows; ++row) {
        for (auto column = near.column; column < near.column + near.columns; ++column) {
            if (segment.distanceTo(window.toMap(column, row)) < range) {
                ceiling.at(column, row) = 0;
            }
        }
    }
}

/// Lowers each cell to at most `rise` for each cell of distance over those that come before it.
/// Knight's moves keep the slope within 3% in every direction.
void limitRiseForwards(Raster& ceiling, double rise) {
    constexpr std::array<std::array<int, 2>, 8> stepsBack{
        {{-1, 0}, {-2, -1}, {-1, -1}, {0, -1}, {1, -1}, {2, -1}, {-1, -2}, {1, -2}}};
    for (int row = 0; row < ceiling.rows; ++row) {
        for (int column = 0; column < ceiling.columns; ++column) {
            float& own = ceiling.at(column, row);
            for (const auto& [east, south] : stepsBack) {
                const int other = column + east;
                if (other >= 0 && other < ceiling.columns && row + south >= 0) {
                    const auto step =
                        static_cast<float>(rise * std::sqrt(east * east + south * south));
                    own = std::min(own, ceiling.at(other, row + south) + step);
                }
            }
        }
    }
}

} // namespace

Raster depositCeilingOf(const Rivers& rivers, const Window& window) {
    if (rivers.network->reaches.empty() && rivers.network->areas.empty()) {
        return {};
    }
    Raster ceiling(window.columns, window.rows, noCeiling);
    const Hydraulics hydraulics = solveHydraulics(*rivers.network, rivers.pins, rivers.sizes);
    for (std::size_t index = 0; index < hydraulics.flows.size(); ++index) {
        for (const Segment& segment : segmentsOf(hydraulics.network.reaches[index]->points)) {
            clearAlong(segment, hydraulics.flows[index].width / 2, window, ceiling);
        }
    }
    for (const auto& area : rivers.network->areas) {
        const std::vector<Segment> shore = edgesOf(area->polygon);
        for (const Segment& edge : shore) {
            clearAlong(edge, 0, window, ceiling);
        }
        scanRings(shore, window, [&](int row, int first, int end) {
            std::fill_n(&ceiling.at(0, row) + first, end - first, 0.0F);
        });
    }
    // Reversing the values turns the raster half round, so the second pass goes backwards.
    for (int pass = 0; pass < 2; ++pass) {
        limitRiseForwards(ceiling, floodPlainSlope * window.pixelSize);
        std::ranges::reverse(ceiling.values);
    }
    return ceiling;
}

} // namespace thalweg
