#include "free_surface/simulation_domain.h"

namespace thalweg {

SimulationDomain::SimulationDomain(Voxel counts, float size)
    : cells{counts},
      cellSize(size),
      clearances(cells.size(), 4 * size),
      columns(cells.strideOf(2)) {}

Vector3 SimulationDomain::size() const {
    return (centreOf(cells.counts) - centreOf({})) * cellSize;
}

bool SimulationDomain::startsWet(Voxel voxel) const {
    return !isSolid(cells.indexOf(voxel)) && centreOf(voxel).z * cellSize < columnOf(voxel).level;
}

std::vector<Voxel> SimulationDomain::wetCellsAt(int x) const {
    std::vector<Voxel> wet;
    cells.forEachIn({x, 0, 0}, {x, cells.counts[1], cells.counts[2]}, [&](int, Voxel voxel) {
        if (startsWet(voxel)) {
            wet.push_back(voxel);
        }
    });
    return wet;
}

float SimulationDomain::speedThrough(int x) const {
    const float area = static_cast<float>(wetCellsAt(x).size()) * cellSize * cellSize;
    return area > 0 ? (x == 0 ? discharge : totalDischarge()) / area : 0;
}

std::vector<Voxel> SimulationDomain::openingOf(int side) const {
    std::vector<Voxel> wet;
    const int y = side == 0 ? 0 : cells.counts[1] - 1;
    cells.forEachIn({leadCells, y, 0}, {cells.counts[0] - 1 - leadCells, y, cells.counts[2]},
                    [&](int, Voxel voxel) {
                        if (sideDischarges.at(side) != 0 && startsWet(voxel)) {
                            wet.push_back(voxel);
                        }
                    });
    return wet;
}

float SimulationDomain::speedThroughSide(int side) const {
    const float area = static_cast<float>(openingOf(side).size()) * cellSize * cellSize;
    return area > 0 ? sideDischarges.at(side) / area : 0;
}

float SimulationDomain::fallingSpeed() const {
    const auto firstOpen = std::ranges::find_if(clearances, [](float room) { return room >= 0; });
    const int lowest = cells.voxelOf(static_cast<int>(firstOpen - clearances.begin()))[2];
    const float height = std::ranges::max(columns, {}, &Column::level).level - lowest * cellSize;
    const float entering = speedThrough(0);
    return std::sqrt(2 * earthGravity * std::max(height, cellSize) + entering * entering);
}

Key SimulationDomain::key() const {
    return hashOf(cells, cellSize, clearances, columns, discharge, sideDischarges);
}

} // namespace thalweg
