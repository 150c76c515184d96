#include "support/flumes.h"

#include "base/random.h"

#include <numbers>

namespace thalweg {
namespace {

constexpr float firmHoldPerSecond = 1e6;

} // namespace

ShallowWaterSetup emptyFlume(int columns, int rows, double cellSize) {
    const Raster zeros(columns, rows);
    return {cellSize, zeros, zeros, {zeros, {zeros, zeros}}, zeros, zeros, zeros};
}

ShallowWaterSetup flumeOf(const ExactChannel& channel, int cells) {
    ShallowWaterSetup setup = emptyFlume(cells, 1, channel.length / cells);
    const double outlet = channel.length - setup.cellSize / 2;
    for (int column = 0; column < cells; ++column) {
        const double bed = channel.bed((column + 0.5) * setup.cellSize);
        setup.bed.at(column, 0) = bed;
        setup.roughness.at(column, 0) = channel.roughness;
        setup.start.depth.at(column, 0) =
            channel.depth(outlet) + std::max(channel.bed(outlet) - bed, 0.0);
    }
    setup.start.depth.at(0, 0) = channel.depth(setup.cellSize / 2);
    setup.start.flux[0].at(0, 0) = channel.flux;
    setup.supply.at(0, 0) = channel.flux / setup.cellSize;
    setup.fluxHold.at(0, 0) = firmHoldPerSecond;
    setup.levelHold.at(cells - 1, 0) = firmHoldPerSecond;
    return setup;
}

ShallowWaterSetup diagonalFlume(double flux, double roughness, double slope) {
    constexpr int side = 150;
    constexpr int halfWidth = 12;
    constexpr int heldCells = 16;
    ShallowWaterSetup setup = emptyFlume(side, side, 1);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const int along = column + row;
            const bool isOpen = std::abs(column - row) <= halfWidth;
            setup.bed.at(column, row) = isOpen ? -slope * along / std::numbers::sqrt2 : noValue;
            setup.roughness.at(column, row) = roughness;
            setup.start.depth.at(column, row) = exactNormalDepth(flux, roughness, slope);
            for (Raster& component : setup.start.flux) {
                component.at(column, row) = flux / std::numbers::sqrt2;
            }
            if (along < heldCells || along > 2 * (side - 1) - heldCells) {
                setup.levelHold.at(column, row) = firmHoldPerSecond;
                setup.fluxHold.at(column, row) = firmHoldPerSecond;
            }
        }
    }
    return setup;
}

ShallowWaterSetup floodOverRocks(int columns, int rows) {
    ShallowWaterSetup setup = emptyFlume(columns, rows, 0.5);
    Random random(7);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const bool isWall = random.fraction() < 0.03 || (column > 20 && row % 30 > 22);
            const double bed = random.between(0, 0.3) - 0.05 * column + 0.3 * std::sin(0.3 * row);
            setup.bed.at(column, row) = isWall ? noValue : bed;
            setup.roughness.at(column, row) = 0.03F;
            setup.start.depth.at(column, row) = !isWall && column < 12 ? 1.5 - bed : 0;
        }
    }
    return setup;
}

DepthErrors::DepthErrors(const Raster& depth, double cellSize,
                         const std::function<double(double)>& exact) {
    for (int column = 0; column < depth.columns; ++column) {
        const double error = std::abs(depth.at(column, 0) - exact((column + 0.5) * cellSize));
        mean += error / depth.columns;
        greatest = std::max(greatest, error);
    }
}

} // namespace thalweg
