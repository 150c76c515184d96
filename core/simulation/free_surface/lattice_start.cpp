#include "free_surface/lattice_start.h"

namespace thalweg {
namespace {

class LatticeStart : LatticeTerms {
public:
    LatticeStart(const SimulationDomain& domain, float speedUnit)
        : domain_(domain), speedUnit_(speedUnit) {
        const auto roundedUp = [](int count, int multiple) {
            return (count + multiple - 1) / multiple * multiple;
        };
        const auto [columns, rows, layers] = withRim(withRim(domain.cells.counts));
        arrays.cells = {{roundedUp(columns, chunkCells), roundedUp(rows, 2), roundedUp(layers, 2)}};
        // Arrays that were whole pages apart would compete for the same sets of the cache.
        constexpr int pageFloats = 1024;
        constexpr int staggerFloats = 96;
        // Smagorinsky's term gives nearly all the viscosity.
        constexpr float relaxationTime = 0.5005F;
        arrays.rates = {.row = arrays.cells.strideOf(1),
                        .layer = arrays.cells.strideOf(2),
                        .plane = roundedUp(arrays.cells.size(), pageFloats) + staggerFloats,
                        .gravity = earthGravity * domain.cellSize / (speedUnit * speedUnit),
                        .inletSpeed = domain.speedThrough(0) / speedUnit,
                        .rightSpeed = domain.speedThroughSide(0) / speedUnit,
                        .leftSpeed = domain.speedThroughSide(1) / speedUnit,
                        .relaxationTime = relaxationTime};
        arrays.fields.resize(arrays.offsetOf(fieldCount));
        arrays.populations.resize(arrays.offsetOf(directionCount));
        std::fill_n(&arrays.field(kindField, 0), arrays.cells.size(), wallKind);
        std::fill_n(&arrays.field(wishField, 0), arrays.cells.size(), wishOfWall);
    }

    void pour(Voxel voxel) {
        const int cell = arrays.cells.indexOf(withRim(voxel));
        const SimulationDomain::Column& column = domain_.columnOf(voxel);
        const float depth = column.level / domain_.cellSize - static_cast<float>(voxel[2]);
        arrays.field(wishField, cell) = noWish;
        arrays.field(kindField, cell) = depth > 1e-3F ? restlessFull : calmGas;
        if (depth <= 1e-3F) {
            return;
        }
        arrays.field(fillField, cell) = std::min(depth, 1.0F);
        // The gas presses at the top of the highest wet cell.
        const float excess = 3 * arrays.rates.gravity * (std::ceil(depth - 1e-3F) - 0.5F);
        const Vector3 velocity =
            column.current / speedUnit_ - Vector3{0, 0, arrays.rates.gravity / 2};
        for (int direction = 0; direction < directionCount; ++direction) {
            const float weight = direction == 0 ? 1.0F / 3 : direction < 7 ? 1.0F / 18 : 1.0F / 36;
            const float ahead = dot(velocity, centreOf(stepOf(direction)) - centreOf({}));
            const float moving = 3 * ahead + 4.5F * ahead * ahead - 1.5F * dot(velocity, velocity);
            arrays.population(direction, cell) = weight * (excess + (1 + excess) * moving);
        }
        for (int axis = 0; axis < 2; ++axis) {
            arrays.field(velocityField + axis, cell) = velocity[axis];
        }
    }

    void markSurface(Voxel voxel) {
        const int cell = arrays.cells.indexOf(withRim(voxel));
        bool isBare = arrays.field(fillField, cell) < 1;
        float density = 1;
        for (int direction = 0; direction < directionCount; ++direction) {
            isBare =
                isBare ||
                arrays.field(kindField, cell + arrays.cells.indexOf(stepOf(direction))) == calmGas;
            density += arrays.population(direction, cell);
        }
        if (isBare && arrays.field(kindField, cell) == restlessFull) {
            arrays.field(kindField, cell) = surfaceKind;
            arrays.field(massField, cell) = density * arrays.field(fillField, cell);
        }
    }

    void openEnds() {
        for (const Voxel voxel : domain_.wetCellsAt(0)) {
            arrays.field(kindField, arrays.cells.indexOf(withRim(voxel)) - 1) = inletKind;
        }
        for (const int side : {0, 1}) {
            for (const Voxel voxel : domain_.openingOf(side)) {
                arrays.field(kindField, arrays.cells.indexOf(withRim(voxel)) +
                                            (2 * side - 1) * arrays.rates.row) = inletKind;
            }
        }
        const auto [columns, rows, layers] = domain_.cells.counts;
        domain_.cells.forEachIn(
            {columns - 1, 0, 0}, {columns, rows, layers}, [&](int, Voxel voxel) {
                arrays.field(kindField, arrays.cells.indexOf(withRim(voxel)) + 1) = outletKind;
            });
    }

    LatticeArrays arrays;

private:
    static Voxel stepOf(int direction) {
        return {stepsX[direction], stepsY[direction], stepsZ[direction]};
    }

    const SimulationDomain& domain_;
    float speedUnit_;
};

} // namespace

LatticeArrays latticeArraysOf(const SimulationDomain& domain, float speedUnit) {
    LatticeStart start(domain, speedUnit);
    domain.cells.forEach([&](int cell, Voxel voxel) {
        if (!domain.isSolid(cell)) {
            start.pour(voxel);
        }
    });
    domain.cells.forEach([&](int, Voxel voxel) { start.markSurface(voxel); });
    if (domain.discharge > 0) {
        start.openEnds();
    }
    return std::move(start.arrays);
}

} // namespace thalweg
