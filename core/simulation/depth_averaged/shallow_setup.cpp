#include "depth_averaged/shallow_setup.h"

#include "base/gravity.h"

namespace thalweg {
namespace {

/// A cell with less water than this fraction of a full one is a wall.
constexpr double leastOpenFraction = 0.3;
/// Held water returns to what was given in the time that a wave takes to cross this many cells.
constexpr double holdingCells = 3;

/// The index of each of a cell's faces: west and east along axis 0, north and south along axis 1.
std::array<int, 2> facesOfCell(const SparseGrid& grid, int column, int row, int axis) {
    return {grid.indexOf(column, row), grid.indexOf(column + 1 - axis, row + axis)};
}

double givenFluxAt(const MacGrid& macGrid, int axis, int face) {
    return macGrid.opening[axis][face] * macGrid.given[axis][face];
}

void addWater(const MacGrid& macGrid, int column, int row, ShallowSetup& setup) {
    double opening = 0;
    double deepest = 0;
    double freedom = 0;
    std::array<double, 2> flux{};
    for (const int axis : {0, 1}) {
        for (const int face : facesOfCell(*macGrid.grid, column, row, axis)) {
            opening += macGrid.opening[axis][face] / 4;
            deepest = std::max<double>(deepest, macGrid.depth[axis][face]);
            freedom = std::max<double>(freedom, macGrid.freedom[axis][face]);
            flux[axis] += givenFluxAt(macGrid, axis, face) / 2;
        }
    }
    if (freedom > 0 && opening > leastOpenFraction * deepest) {
        setup.freedom.at(column, row) = static_cast<float>(freedom);
        setup.water.start.depth.at(column, row) = static_cast<float>(opening);
        for (const int axis : {0, 1}) {
            setup.water.start.flux[axis].at(column, row) = static_cast<float>(flux[axis]);
        }
    }
}

void addBed(const CellBed& bed, double datum, int column, int row, ShallowSetup& setup) {
    ShallowWaterSetup& water = setup.water;
    const double depth = water.start.depth.at(column, row);
    const Point velocity =
        Point{water.start.flux[0].at(column, row), water.start.flux[1].at(column, row)} / depth;
    const Point drive = velocity * (bed.sparedFraction * standardGravity * bed.manningN *
                                    bed.manningN * norm(velocity) / std::pow(depth, 4.0 / 3));
    water.bed.at(column, row) = static_cast<float>(bed.level - datum - depth);
    water.roughness.at(column, row) = static_cast<float>(bed.manningN);
    setup.drive[0].at(column, row) = static_cast<float>(drive.x);
    setup.drive[1].at(column, row) = static_cast<float>(drive.y);
}

/// Lets in what the given flow brings from water that is not simulated, and holds the cells near
/// there. Subcritical water has its flux held where it comes in, and its level too where it leaves.
void addBoundary(const MacGrid& macGrid, int column, int row, ShallowSetup& setup) {
    ShallowWaterSetup& water = setup.water;
    double inflow = 0;
    double towardsFreedom = 0;
    double divergence = 0;
    bool isOffshore = true;
    for (const int axis : {0, 1}) {
        const std::array faces = facesOfCell(*macGrid.grid, column, row, axis);
        for (const int side : {0, 1}) {
            const int step = 2 * side - 1;
            const double outflow = step * givenFluxAt(macGrid, axis, faces[side]);
            divergence += outflow;
            isOffshore = isOffshore && macGrid.clearance[axis][faces[side]] > 3;
            if (setup.freedom.at(column + step * (1 - axis), row + step * axis) == 0 &&
                macGrid.clearance[axis][faces[side]] > 0 &&
                macGrid.freedom[axis][faces[side]] == 0) {
                inflow -= outflow;
            }
            towardsFreedom +=
                outflow * (macGrid.clearance[axis][faces[side]] > 0
                               ? macGrid.freedom[axis][faces[side]] - setup.freedom.at(column, row)
                               : 0);
        }
    }
    const double depth = water.start.depth.at(column, row);
    const double speed =
        std::hypot(water.start.flux[0].at(column, row), water.start.flux[1].at(column, row)) /
        depth;
    const double wave = std::sqrt(standardGravity * depth);
    const auto hold = static_cast<float>(std::pow(1 - setup.freedom.at(column, row), 2) *
                                         (wave + speed) / (holdingCells * water.cellSize));
    // The given flow is lost through the surface of the sea, and gained through a bed.
    water.supply.at(column, row) =
        static_cast<float>((inflow + (isOffshore ? divergence : 0)) / water.cellSize);
    water.fluxHold.at(column, row) = hold;
    water.levelHold.at(column, row) = towardsFreedom < 0 || speed > wave ? hold : 0;
}

/// What is left of the river's gains and losses is spread over all the water.
void balanceSupply(ShallowSetup& setup) {
    std::vector<float>& supply = setup.water.supply.values;
    const double surplus = std::accumulate(supply.begin(), supply.end(), 0.0) /
                           static_cast<double>(std::ranges::count_if(
                               setup.freedom.values, [](float freedom) { return freedom > 0; }));
    for (std::size_t cell = 0; cell < supply.size(); ++cell) {
        supply[cell] -= setup.freedom.values[cell] > 0 ? static_cast<float>(surplus) : 0;
    }
}

} // namespace

ShallowSetup shallowSetupOf(const MacGrid& macGrid, const std::function<CellBed(Point)>& bedAt) {
    const Window& window = macGrid.window;
    const Raster zeros(window.columns, window.rows);
    ShallowSetup setup{{window.pixelSize,
                        Raster(window.columns, window.rows, noValue),
                        zeros,
                        {zeros, {zeros, zeros}},
                        zeros,
                        zeros,
                        zeros},
                       {zeros, zeros},
                       zeros};
    const auto isInner = [&](int column, int row) {
        return column > 0 && row > 0 && column + 1 < window.columns && row + 1 < window.rows;
    };
    macGrid.grid->forEachPlace([&](int, int column, int row) {
        if (isInner(column, row)) {
            addWater(macGrid, column, row, setup);
        }
    });
    std::optional<double> datum;
    macGrid.grid->forEachPlace([&](int, int column, int row) {
        if (isInner(column, row) && setup.freedom.at(column, row) > 0) {
            const CellBed bed = bedAt(window.toMap(column + 0.5, row + 0.5));
            if (std::isnan(bed.level)) {
                setup.freedom.at(column, row) = 0;
                return;
            }
            datum = datum.value_or(bed.level);
            addBed(bed, *datum, column, row, setup);
        }
    });
    macGrid.grid->forEachPlace([&](int, int column, int row) {
        if (isInner(column, row) && setup.freedom.at(column, row) > 0) {
            addBoundary(macGrid, column, row, setup);
        }
    });
    balanceSupply(setup);
    return setup;
}

} // namespace thalweg
