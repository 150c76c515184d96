#include "shallow_water/band_kernel.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shallow_water/band_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace thalweg::HWY_NAMESPACE {
namespace lanes {
namespace {

using namespace shallowWater;

#include "shallow_water/model.glsl"

/// A band keeps what it has worked out for the last two rows in lines, which have a number for each
/// column. These are the first lines of each value. Even and odd rows take turns with the pairs.
constexpr int sideLines = 6;
constexpr int fluxLines = 4;
constexpr int pushLines = 2;
constexpr int westSides = 0;
constexpr int eastSides = westSides + sideLines;
constexpr int southSides = eastSides + sideLines;
constexpr int westFluxPair = southSides + sideLines;
constexpr int northFluxPair = westFluxPair + 2 * fluxLines;
constexpr int pushPair = northFluxPair + 2 * fluxLines;
constexpr int lineCount = pushPair + 2 * pushLines;

/// Goes down some rows, so that each comes from memory once and each face is solved once. Lines
/// may be stale outside a row's blocks, but only walls read them there, and walls stay empty.
struct Band : Sweep {
    Grid grid;
    float* lines;

    Real waterAt(int plane, int cell) const {
        return Real::from(water + plane * grid.planeSize + cell);
    }
    Real groundAt(int plane, int cell) const {
        return Real::from(ground + plane * grid.planeSize + cell);
    }
    Real accelerationAt(int plane, int cell) const {
        return Real::from(acceleration + plane * grid.planeSize + cell);
    }

#include "shallow_water/reading.glsl"

    Real lineAt(int line, int column) const {
        return Real::from(lines + line * grid.stride + column);
    }

    template <typename... Reals>
    void keep(int line, int column, Reals... values) const {
        (values.storeAt(lines + line++ * grid.stride + column), ...);
    }

    void keepSide(int line, int column, const Side& side) const {
        keep(line, column, side.depth, side.normal, side.tangent, side.bed, side.rise,
             side.mostOutflow);
    }

    void keepFlux(int line, int column, const Flux& flux) const {
        keep(line, column, flux.water, flux.normalBefore, flux.normalAfter, flux.tangent);
    }

    Side sideAt(int line, int column) const {
        return {lineAt(line, column),     lineAt(line + 1, column), lineAt(line + 2, column),
                lineAt(line + 3, column), lineAt(line + 4, column), lineAt(line + 5, column)};
    }

    Flux fluxAt(int line, int column) const {
        return {lineAt(line, column), lineAt(line + 1, column), lineAt(line + 2, column),
                lineAt(line + 3, column)};
    }

    /// Predicts the cells of a row, and solves their north faces.
    void predictRow(int row) {
        const int turn = row % 2;
        for (const int block : layout->blocksOf(row)) {
            for (int cell = block; cell < block + blockCells; cell += Real::count) {
                const int column = cell - row * grid.stride;
                const Prediction own = predictionAt(cell, stepSeconds);
                const Push push = pushOf(own, forcingAt(cell), grid.perCellSize);
                keep(pushPair + turn * pushLines, column, push.east, push.south);
                keepSide(westSides, column, sideOf(own, true, -1));
                keepSide(eastSides, column, sideOf(own, true, 1));
                const Side above = sideAt(southSides, column);
                keepSide(southSides, column, sideOf(own, false, 1));
                keepFlux(northFluxPair + turn * fluxLines, column,
                         fluxBetween(above, sideOf(own, false, -1)));
            }
        }
    }

    void solveWestFaces(int row) const {
        for (const int block : layout->blocksOf(row)) {
            const int first = block - row * grid.stride;
            for (int column = first; column < first + blockCells; column += Real::count) {
                keepFlux(westFluxPair + row % 2 * fluxLines, column,
                         fluxBetween(sideAt(eastSides, column - 1), sideAt(westSides, column)));
            }
        }
    }

    /// Writes a row's next water, and returns its fastest waves. The row below must be predicted.
    Real advanceRow(int row) {
        const int west = westFluxPair + row % 2 * fluxLines;
        const int north = northFluxPair + row % 2 * fluxLines;
        const int south = northFluxPair + (row + 1) % 2 * fluxLines;
        const int push = pushPair + row % 2 * pushLines;
        Real fastest = 0.0F;
        for (const int block : layout->blocksOf(row)) {
            for (int cell = block; cell < block + blockCells; cell += Real::count) {
                const int column = cell - row * grid.stride;
                const Cell next = advanced(
                    cellAt(cell), fluxAt(west, column), fluxAt(west, column + 1),
                    fluxAt(north, column), fluxAt(south, column),
                    {lineAt(push, column), lineAt(push + 1, column)}, groundAt(dragPlane, cell),
                    sourcesAt(cell), stepSeconds, grid.perCellSize);
                next.depth.storeAt(nextWater + depthPlane * grid.planeSize + cell);
                next.east.storeAt(nextWater + eastPlane * grid.planeSize + cell);
                next.south.storeAt(nextWater + southPlane * grid.planeSize + cell);
                fastest = max(fastest, waveSpeedOf(next));
            }
        }
        return fastest;
    }
};

[[gnu::flatten]] float sweepBand(const Sweep& sweep, int first, int last, float* lines) {
    Band band{sweep, sweep.layout->grid, lines};
    Real fastest = 0.0F;
    for (int row = first - 1; row <= last + 1; ++row) {
        band.predictRow(row);
        if (row >= first && row <= last) {
            band.solveWestFaces(row);
        }
        if (row > first) {
            fastest = max(fastest, band.advanceRow(row - 1));
        }
    }
    return simd::GetLane(simd::MaxOfLanes(Tag(), fastest.all));
}

} // namespace
} // namespace lanes

float advanceBandOnTarget(const shallowWater::Sweep& sweep, int first, int last,
                          std::vector<float>& lines) {
    lines.resize(lanes::lineCount * sweep.layout->grid.stride);
    return lanes::sweepBand(sweep, first, last, lines.data());
}

} // namespace thalweg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thalweg {

HWY_EXPORT(advanceBandOnTarget);

float shallowWater::advanceBand(const Sweep& sweep, int first, int last) {
    thread_local std::vector<float> lines;
    return HWY_DYNAMIC_DISPATCH(advanceBandOnTarget)(sweep, first, last, lines);
}

} // namespace thalweg
#endif
