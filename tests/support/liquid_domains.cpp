#include "support/liquid_domains.h"

namespace thalweg::test {
namespace {

/// In metres: where the water is last half a cell deep.
double frontOf(Liquid& liquid, const SimulationDomain& domain) {
    constexpr double leastDepth = 0.5;
    const VolumeFractions cells = liquid.cells(BlobShape::Soft);
    std::vector<double> depths(domain.cells.counts[0] + 1);
    domain.cells.forEach([&](int cell, Voxel voxel) {
        depths[voxel[0]] += cells[cell].fraction / static_cast<float>(domain.cells.counts[1]);
    });
    const auto last = std::find_if(depths.rbegin(), depths.rend(),
                                   [](double depth) { return depth >= leastDepth; });
    const double beyond = (*last - leastDepth) / (*last - *(last - 1));
    return (static_cast<double>(depths.rend() - last) - 0.5 + beyond) * domain.cellSize;
}

struct BoxMesh {
    void add(Vector3 low, Vector3 high) {
        const int first = static_cast<int>(vertices.size());
        for (int corner = 0; corner < 8; ++corner) {
            vertices.push_back({(corner % 2 == 0 ? low : high).x,
                                (corner / 2 % 2 == 0 ? low : high).y,
                                (corner / 4 == 0 ? low : high).z});
        }
        constexpr std::array<std::array<int, 4>, 6> faces{
            {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
        for (const auto& face : faces) {
            triangles.push_back({first + face[0], first + face[1], first + face[2]});
            triangles.push_back({first + face[0], first + face[2], first + face[3]});
        }
    }

    std::vector<Vector3> vertices;
    std::vector<std::array<int, 3>> triangles;
};

/// Of a block's motion against the mean of those round it.
double smallEnergyAt(int block, const VolumeFractions& blocks, const Lattice& lattice) {
    Vector3 momentum;
    float volume = 1e-9F;
    lattice.forEachNear(lattice.voxelOf(block), 1, [&](int other, Voxel) {
        momentum += blocks[other].velocity * blocks[other].fraction;
        volume += blocks[other].fraction;
    });
    const Vector3 own = blocks[block].velocity - momentum / volume;
    return dot(own, own) / 2;
}

RaisedTargetShape measureTargetShape(const VolumeFractions& blocks, const TargetShape& targetShape,
                                     const SimulationDomain& domain) {
    const Lattice lattice = domain.cells.halved();
    double raised = 1e-9;
    lattice.forEach([&](int block, Voxel voxel) {
        const bool isRaised = centreOf(voxel).z * 2 * domain.cellSize > domain.columns[0].level;
        raised += isRaised ? blocks[block].fraction : 0;
    });
    double inside = 1e-9;
    double filled = 0;
    double energy = 0;
    for (const int block : targetShape.blocks) {
        inside += blocks[block].fraction;
        filled += std::min(blocks[block].fraction, 1.0F);
        energy += blocks[block].fraction * smallEnergyAt(block, blocks, lattice);
    }
    return {filled / static_cast<double>(targetShape.blocks.size()), 1 - inside / raised,
            energy / inside};
}

} // namespace

SimulationDomain poolOf(Voxel counts, float cellSize, float level, std::optional<int> wetColumns) {
    SimulationDomain domain(counts, cellSize);
    domain.cells.forEachInLayer(0, [&](int column, Voxel voxel) {
        domain.columns[column].level = voxel[0] < wetColumns.value_or(counts[0]) ? level : 0;
    });
    return domain;
}

DamBreak damBreakOf(LiquidSolver solver, int cellsAcrossColumn) {
    // Times are in units of √(a/2g), and distances in widths a of the column, which is 1 m here.
    constexpr std::array<std::array<double, 2>, 6> published{{{0.832, 1.217},
                                                              {1.219, 1.474},
                                                              {1.997, 2.292},
                                                              {2.547, 2.995},
                                                              {3.345, 4.134},
                                                              {4.034, 4.944}}};
    constexpr float tick = 0.004F;
    const int across = cellsAcrossColumn;
    LiquidSimulation simulation({.domain = poolOf({7 * across, across, 2 * across + 4},
                                                  1.0F / static_cast<float>(across), 2, across),
                                 .solver = solver,
                                 .frameSeconds = tick});
    const double volume = simulation.liquid().volume();
    DamBreak found;
    int ticks = 0;
    for (const auto& [time, front] : published) {
        for (; ticks < std::lround(time / std::sqrt(2 * earthGravity) / tick); ++ticks) {
            simulation.advanceFrame();
        }
        found.frontErrors.push_back(frontOf(simulation.liquid(), simulation.domain()) / front - 1);
        found.volumeError =
            std::max(found.volumeError, std::abs(simulation.liquid().volume() / volume - 1));
    }
    return found;
}

LiquidSetup crossOverPool(LiquidSolver solver, bool keepsDetail) {
    SimulationDomain domain = poolOf({40, 36, 32}, 0.125F, 0.75F);
    BoxMesh cross;
    cross.add({2, 1.75F, 1.25F}, {3, 2.75F, 3.25F});
    cross.add({1.25F, 1.75F, 2}, {3.75F, 2.75F, 2.75F});
    ControlTargets targets{.targetShapes = {targetShapeOf(cross.vertices, cross.triangles, domain)},
                           .keepsDetail = keepsDetail};
    return {std::move(domain), std::move(targets), solver};
}

RaisedTargetShape raiseTargetShape(LiquidSetup setup, double seconds) {
    const TargetShape targetShape = setup.targets.targetShapes.front();
    const int inSecond = static_cast<int>(std::lround(1 / setup.frameSeconds));
    LiquidSimulation simulation(std::move(setup));
    RaisedTargetShape mean;
    for (int left = static_cast<int>(seconds * inSecond); left > 0; --left) {
        simulation.advanceFrame();
        if (left <= inSecond) {
            const RaisedTargetShape now =
                measureTargetShape(simulation.liquid().blocks(), targetShape, simulation.domain());
            mean.filled += now.filled / inSecond;
            mean.outside += now.outside / inSecond;
            mean.smallEnergy += now.smallEnergy / inSecond;
        }
    }
    return mean;
}

} // namespace thalweg::test
