#include "depth_averaged/grid_flow.h"

#include "base/gravity.h"
#include "depth_averaged/advection.h"
#include "depth_averaged/chunk_math.h"

namespace thalweg {

double longestStepFor(const MacGrid& macGrid, double viscosity) {
    constexpr double cellsInStep = 1;
    constexpr double greatestDiffusion = 1.5;
    std::vector<float> speeds{0.01F};
    for (std::size_t index = 0; index < macGrid.distance.size(); ++index) {
        if (macGrid.freedom[0][index] > 0) {
            speeds.push_back(std::hypot(macGrid.given[0][index], macGrid.given[1][index]));
        }
    }
    // The very fastest speeds are at sharp corners, where too long a step does no harm.
    const auto fast = speeds.end() - 1 - std::ssize(speeds) / 500;
    std::ranges::nth_element(speeds, fast);
    const double side = macGrid.window.pixelSize;
    return std::min(cellsInStep * side / std::max(*fast, 0.01F),
                    greatestDiffusion * side * side / viscosity);
}

GridFlow::GridFlow(std::shared_ptr<const MacGrid> macGrid, const FluidSettings& settings)
    : macGrid_(std::move(macGrid)),
      settings_(settings),
      walls_(macGrid_,
             settings.viscosity * settings.timeStep / std::pow(macGrid_->window.pixelSize, 2)),
      projection_(macGrid_),
      friction_(macGrid_->faces()),
      earlyFractions_(friction_),
      velocity_(macGrid_->given),
      change_(friction_),
      pressures_(macGrid_->grid->field()),
      carrier_(velocity_),
      moves_{friction_, friction_},
      spare_{pressures_, pressures_, pressures_} {
    const double drag =
        standardGravity * settings.manningN * settings.manningN * macGrid_->window.pixelSize;
    for (const int axis : {0, 1}) {
        for (std::size_t index = 0; index < pressures_.size(); ++index) {
            if (const float depth = macGrid_->depth[axis][index]; depth > 0) {
                friction_[axis][index] = static_cast<float>(drag / std::pow(depth, 4.0 / 3));
                earlyFractions_[axis][index] =
                    macGrid_->freedom[axis][index] * macGrid_->opening[axis][index] / depth / 2;
            }
        }
    }
    if (settings.steering.strength > 0) {
        steering_.emplace(macGrid_, settings.steering);
    }
    walls_.slide(velocity_);
    walls_.slide(carrier_);
}

float GridFlow::cellsPerSpeed() const {
    return static_cast<float>(settings_.timeStep / macGrid_->window.pixelSize);
}

void GridFlow::step() {
    // The water is carried by its velocity in the middle of the step. `carrier_` has the last one.
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        for (const int axis : {0, 1}) {
            write(change_[axis], chunk.at) =
                1.5F * read(velocity_[axis], chunk.at) - 0.5F * read(carrier_[axis], chunk.at);
            write(carrier_[axis], chunk.at) = read(velocity_[axis], chunk.at);
        }
    });
    for (const int axis : {0, 1}) {
        measureMoves(*macGrid_, change_, axis, cellsPerSpeed(), moves_[axis]);
    }
    if (steering_ && steps_ % Steering::stepsPerUpdate == 0) {
        steering_->update(velocity_);
    }
    push(true);
    advect();
    push(false);
    if (steering_) {
        steering_->apply(velocity_);
    }
    agitate();
    resist();
    project();
    ++steps_;
}

/// Applies the last step's pressure gradient. Half of it acts before advection, which loses far
/// less of an eddy than advecting first and then projecting all at once.
void GridFlow::push(bool isEarly) {
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        for (const int axis : {0, 1}) {
            const ChunkValues early = read(earlyFractions_[axis], chunk.at);
            const ChunkValues fraction = isEarly ? early : (1e9F * early).min(1) - early;
            write(velocity_[axis], chunk.at) -= fraction * stepOnto(pressures_, chunk, axis);
        }
    });
    walls_.slide(velocity_);
}

void GridFlow::advect() {
    if (settings_.advection == Advection::Flip) {
        particles_.carry(*macGrid_, change_, cellsPerSpeed(), velocity_);
        return;
    }
    for (const int axis : {0, 1}) {
        settings_.advection == Advection::Upwind
            ? carryUpwind(*macGrid_->grid, moves_[axis], velocity_[axis], spare_[0])
            : carrySemiLagrangian(*macGrid_->grid, moves_[axis], velocity_[axis], spare_);
    }
}

/// Nudges a few short stretches of water sideways, as the bed's own turbulence would.
void GridFlow::agitate() {
    constexpr std::size_t chunksPerNudge = 24;
    const std::vector<Chunk>& chunks = macGrid_->grid->chunks();
    for (std::size_t count = 0; settings_.agitation > 0 && count < chunks.size() / chunksPerNudge;
         ++count) {
        const Chunk& chunk = chunks[static_cast<std::size_t>(random_.between(0, chunks.size()))];
        const int lane = static_cast<int>(random_.between(0, SparseGrid::chunkSize));
        const double size = settings_.agitation * random_.between(-1, 1);
        const std::array<double, 2> nudge{size * velocity_[1][chunk.at + lane],
                                          -size * velocity_[0][chunk.at + lane]};
        for (int part = 0; part < 9; ++part) {
            const int index = macGrid_->grid->indexOf(chunk.column + lane + part % 3 - 1,
                                                      chunk.row + part / 3 - 1);
            for (const int axis : {0, 1}) {
                velocity_[axis][index] +=
                    static_cast<float>(nudge[axis] * earlyFractions_[axis][index]);
            }
        }
    }
}

void GridFlow::resist() {
    for (const int axis : {0, 1}) {
        Field& drag = change_[axis];
        macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
            const ChunkValues squaredMove =
                read(moves_[axis][0], chunk.at).square() + read(moves_[axis][1], chunk.at).square();
            write(drag, chunk.at) = read(friction_[axis], chunk.at) * (squaredMove + 1e-12F).sqrt();
        });
        walls_.diffuse(axis, drag, velocity_[axis], spare_);
    }
}

void GridFlow::project() {
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        for (const int axis : {0, 1}) {
            write(change_[axis], chunk.at) =
                read(macGrid_->freedom[axis], chunk.at) *
                (read(velocity_[axis], chunk.at) - read(macGrid_->given[axis], chunk.at));
        }
    });
    iterations_ = projection_.apply(change_, settings_.tolerance);
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        write(pressures_, chunk.at) += read(projection_.pressures(), chunk.at);
        for (const int axis : {0, 1}) {
            write(velocity_[axis], chunk.at) =
                read(macGrid_->given[axis], chunk.at) + read(change_[axis], chunk.at);
        }
    });
    walls_.slide(velocity_);
}

} // namespace thalweg
