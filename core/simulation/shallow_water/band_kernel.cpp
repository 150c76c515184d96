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
constexpr int northSides = eastSides + sideLines;
constexpr int southSidePair = northSides + sideLines;
constexpr int westFluxPair = southSidePair + 2 * sideLines;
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

    /// Calls `work` with the first cell of each vector in a row's blocks, and with its column.
    template <typename Work>
    void forEachVector(int row, Work work) const {
        const int* blocks = layout->blocks.data();
        const unsigned end = layout->firstBlocks[row + 1] * blockCells;
        for (unsigned index = layout->firstBlocks[row] * blockCells; index < end;
             index += Real::count) {
            const int cell = blocks[index / blockCells] + index % blockCells;
            work(cell, cell - row * grid.stride);
        }
    }

    void predictRow(int row) {
        forEachVector(row, [&](int cell, int column) {
            const Prediction own = predictionAt(cell, stepSeconds);
            const Push push = pushOf(own, forcingAt(cell), grid.perCellSize);
            keep(pushPair + row % 2 * pushLines, column, push.east, push.south);
            keepSide(westSides, column, sideOf(own, true, -1));
            keepSide(eastSides, column, sideOf(own, true, 1));
            keepSide(northSides, column, sideOf(own, false, -1));
            keepSide(southSidePair + row % 2 * sideLines, column, sideOf(own, false, 1));
        });
    }

    void solveNorthFaces(int row) const {
        const int above = southSidePair + (row + 1) % 2 * sideLines;
        forEachVector(row, [&](int, int column) {
            keepFlux(northFluxPair + row % 2 * fluxLines, column,
                     fluxBetween(sideAt(above, column), sideAt(northSides, column)));
        });
    }

    void solveWestFaces(int row) const {
        forEachVector(row, [&](int, int column) {
            keepFlux(westFluxPair + row % 2 * fluxLines, column,
                     fluxBetween(sideAt(eastSides, column - 1), sideAt(westSides, column)));
        });
    }

    /// Writes a row's next water, and returns its fastest waves. All its faces must be solved.
    Real advanceRow(int row) {
        const int west = westFluxPair + row % 2 * fluxLines;
        const int north = northFluxPair + row % 2 * fluxLines;
        const int south = northFluxPair + (row + 1) % 2 * fluxLines;
        const int push = pushPair + row % 2 * pushLines;
        Real fastest = 0.0F;
        forEachVector(row, [&](int cell, int column) {
            Cell next = moved(cellAt(cell), fluxAt(west, column), fluxAt(west, column + 1),
                              fluxAt(north, column), fluxAt(south, column),
                              {lineAt(push, column), lineAt(push + 1, column)}, stepSeconds,
                              grid.perCellSize);
            next = slowed(next, groundAt(dragPlane, cell), stepSeconds);
            next = bounded(held(next, sourcesAt(cell), stepSeconds));
            next.depth.storeAt(nextWater + depthPlane * grid.planeSize + cell);
            next.east.storeAt(nextWater + eastPlane * grid.planeSize + cell);
            next.south.storeAt(nextWater + southPlane * grid.planeSize + cell);
            fastest = max(fastest, waveSpeedOf(next));
        });
        return fastest;
    }
};

[[gnu::flatten]] float sweepBand(const Sweep& sweep, int first, int last, float* lines) {
    Band band{sweep, sweep.layout->grid, lines};
    Real fastest = 0.0F;
    for (int row = first - 1; row <= last + 1; ++row) {
        band.predictRow(row);
        if (row >= first) {
            band.solveNorthFaces(row);
        }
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
