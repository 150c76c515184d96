#include "depth_averaged/walls.h"

#include "depth_averaged/chunk_math.h"

namespace thalweg {
namespace {

/// Enough Jacobi sweeps to leave a hundredth of the error.
int sweepsFor(double diffusion) {
    const double kept = 4 * diffusion / (1 + 4 * diffusion);
    return kept > 0.01 ? static_cast<int>(std::ceil(std::log(0.01) / std::log(kept))) : 1;
}

std::array<int, 4> placesRound(const SparseGrid& grid, int column, int row) {
    return {grid.indexOf(column - 1, row), grid.indexOf(column + 1, row),
            grid.indexOf(column, row - 1), grid.indexOf(column, row + 1)};
}

} // namespace

Walls::Walls(std::shared_ptr<const MacGrid> macGrid, double diffusion)
    : macGrid_(std::move(macGrid)),
      diffusion_(static_cast<float>(diffusion)),
      sweeps_(sweepsFor(diffusion)),
      grip_(macGrid_->faces()),
      pull_(grip_) {
    for (const int axis : {0, 1}) {
        listSlides(axis);
        measureGrip(axis);
    }
}

void Walls::listSlides(int axis) {
    Field known = macGrid_->opening[axis];
    for (int layer = 0; layer < 2; ++layer) {
        const Field before = known;
        macGrid_->grid->forEachPlace([&](int index, int column, int row) {
            if (before[index] > 0 || macGrid_->roughness[axis][index] > 0) {
                return;
            }
            Slide slide{index, placesRound(*macGrid_->grid, column, row)};
            const auto unknown = std::ranges::remove_if(
                slide.sources, [&](int source) { return before[source] == 0; });
            if (unknown.size() < slide.sources.size()) {
                const std::size_t count = slide.sources.size() - unknown.size();
                for (std::size_t place = count; place < slide.sources.size(); ++place) {
                    slide.sources[place] = slide.sources[place - count];
                }
                slides_[axis].push_back(slide);
                known[index] = 1;
            }
        });
    }
}

void Walls::measureGrip(int axis) {
    constexpr float nearestWall = 0.1F;
    const Field& clearance = macGrid_->clearance[axis];
    macGrid_->grid->forEachPlace([&](int index, int column, int row) {
        for (const int other : placesRound(*macGrid_->grid, column, row)) {
            if (macGrid_->freedom[axis][index] > 0 && macGrid_->roughness[axis][other] > 0) {
                const float fraction =
                    clearance[index] / std::max(clearance[index] - clearance[other], nearestWall);
                const float extra = diffusion_ * (1 / std::clamp(fraction, nearestWall, 1.0F) - 1);
                grip_[axis][index] += extra;
                pull_[axis][index] += extra * macGrid_->given[axis][other];
            }
        }
    });
}

void Walls::slide(Faces& velocity) const {
    for (const int axis : {0, 1}) {
        Field& values = velocity[axis];
        for (const auto& [face, sources] : slides_[axis]) {
            values[face] = (values[sources[0]] + values[sources[1]] + values[sources[2]] +
                            values[sources[3]]) /
                           4;
        }
    }
}

void Walls::diffuse(int axis, const Field& drag, Field& velocity,
                    std::array<Field, 3>& spare) const {
    // Each sweep makes a face `constant` plus `fraction` of its neighbours.
    Field& constant = spare[0];
    Field& fraction = spare[1];
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        const ChunkValues isFree = (1e6F * read(macGrid_->freedom[axis], chunk.at)).min(1);
        const ChunkValues inverse =
            (1 + isFree * (4 * diffusion_ + read(drag, chunk.at) + read(grip_[axis], chunk.at)))
                .inverse();
        write(constant, chunk.at) =
            inverse * (read(velocity, chunk.at) + read(pull_[axis], chunk.at));
        write(fraction, chunk.at) = inverse * isFree * diffusion_;
    });
    for (int sweep = 0; sweep < sweeps_; ++sweep) {
        macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
            write(spare[2], chunk.at) =
                read(constant, chunk.at) +
                read(fraction, chunk.at) *
                    (read(velocity, chunk.at - 1) + read(velocity, chunk.at + 1) +
                     read(velocity, chunk.north) + read(velocity, chunk.south));
        });
        velocity.swap(spare[2]);
    }
}

} // namespace thalweg
