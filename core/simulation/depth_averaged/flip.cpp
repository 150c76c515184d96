#include "depth_averaged/flip.h"

namespace thalweg {
namespace {

/// The FLIP fraction of the blend. The rest is PIC, taken from the grid, which damps noise.
constexpr double flipFraction = 0.95;
constexpr int fewestInCell = 3;
constexpr int mostInCell = 8;

Point velocityBetween(const SparseGrid& grid, const Faces& faces, Point place) {
    return {grid.interpolate(faces[0], place - MacGrid::offsetOf(0)),
            grid.interpolate(faces[1], place - MacGrid::offsetOf(1))};
}

bool isFreeCell(const MacGrid& macGrid, int index) {
    return macGrid.freedom[0][index] + macGrid.freedom[1][index] > 0;
}

} // namespace

void FlipParticles::reseed(const MacGrid& macGrid, const Faces& carried) {
    const SparseGrid& grid = *macGrid.grid;
    std::vector<int> counts(macGrid.distance.size());
    std::erase_if(particles_, [&](const Particle& particle) {
        const int cell =
            grid.indexOf(static_cast<int>(particle.place.x), static_cast<int>(particle.place.y));
        return !isFreeCell(macGrid, cell) || ++counts[cell] > mostInCell;
    });
    grid.forEachPlace([&](int index, int column, int row) {
        for (int count = counts[index]; count < fewestInCell && isFreeCell(macGrid, index);
             ++count) {
            const Point place{column + random_.fraction(), row + random_.fraction()};
            if (grid.interpolate(macGrid.distance, place) > 0) {
                particles_.push_back({place, velocityBetween(grid, carried, place)});
            }
        }
    });
}

void FlipParticles::deposit(const MacGrid& macGrid, Faces& carried) const {
    parallelFor(2, {}, [&](std::size_t axis) {
        // A face that no particle is near keeps its value.
        constexpr float ownWeight = 1e-3F;
        Field weights(carried[axis].size(), ownWeight);
        Field changes(weights.size());
        for (const auto& [where, velocity] : particles_) {
            const Point place = where - MacGrid::offsetOf(static_cast<int>(axis));
            for (int corner = 0; corner < 4; ++corner) {
                const int column = static_cast<int>(place.x) + corner % 2;
                const int row = static_cast<int>(place.y) + corner / 2;
                const int index = macGrid.grid->indexOf(column, row);
                const double weight =
                    (1 - std::abs(place.x - column)) * (1 - std::abs(place.y - row));
                weights[index] += static_cast<float>(weight);
                changes[index] += static_cast<float>(
                    weight * ((axis == 0 ? velocity.x : velocity.y) - carried[axis][index]));
            }
        }
        for (std::size_t index = 0; index < weights.size(); ++index) {
            if (macGrid.freedom[axis][index] > 0) {
                carried[axis][index] += changes[index] / weights[index];
            }
        }
    });
}

void FlipParticles::carry(const MacGrid& macGrid, const Faces& velocity, float cellsPerSpeed,
                          Faces& carried) {
    constexpr std::size_t particlesPerTask = 4096;
    const SparseGrid& grid = *macGrid.grid;
    if (deposited_[0].empty()) {
        reseed(macGrid, deposited_ = carried);
    }
    parallelFor(particles_.size() / particlesPerTask + 1, {}, [&](std::size_t task) {
        const std::size_t end = std::min(particles_.size(), (task + 1) * particlesPerTask);
        for (std::size_t index = task * particlesPerTask; index < end; ++index) {
            auto& [place, own] = particles_[index];
            own = velocityBetween(grid, carried, place) +
                  (own - velocityBetween(grid, deposited_, place)) * flipFraction;
            const Point halfway =
                place + velocityBetween(grid, velocity, place) * (cellsPerSpeed / 2);
            place += velocityBetween(grid, velocity, halfway) * cellsPerSpeed;
        }
    });
    deposit(macGrid, carried);
    reseed(macGrid, deposited_ = carried);
}

} // namespace thalweg
