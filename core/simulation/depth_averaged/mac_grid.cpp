#include "depth_averaged/mac_grid.h"

#include "base/memory.h"
#include "depth_averaged/chunk_math.h"

namespace thalweg {
namespace {

constexpr double leastFreedom = 1e-3;
constexpr double leastWetFraction = 0.05;

std::shared_ptr<const SparseGrid>
gridRoundFreeWater(std::span<const PixelRect> parts,
                   const std::function<GridSample(int, int)>& gridSampleAt) {
    std::vector<std::vector<GridIndex>> found(parts.size());
    parallelFor(parts.size(), {}, [&](std::size_t index) {
        const PixelRect& part = parts[index];
        std::vector<GridIndex>& places = found[index];
        for (auto row = part.row; row < part.row + part.rows; ++row) {
            for (auto column = part.column; column < part.column + part.columns; ++column) {
                const GridSample water =
                    gridSampleAt(static_cast<int>(column), static_cast<int>(row));
                for (const int side : {-MacGrid::margin, MacGrid::margin}) {
                    const GridIndex place{row, (column + side) & -SparseGrid::chunkSize};
                    if (water.distance > 0 && water.freedom >= leastFreedom &&
                        (places.empty() || places.back() < place)) {
                        places.push_back(place);
                    }
                }
            }
        }
    });
    std::vector<GridIndex> all;
    for (const std::vector<GridIndex>& places : found) {
        for (const GridIndex place : places) {
            for (int down = -MacGrid::margin; down <= MacGrid::margin; ++down) {
                all.push_back({place.row + down, place.column});
            }
        }
    }
    return std::make_shared<SparseGrid>(std::move(all));
}

/// For each node, the greatest distance from a bank within a few steps of it.
Field roomOf(const SparseGrid& grid, const Field& distance) {
    Field room = distance;
    for (int pass = 0; pass < 4; ++pass) {
        const Field before = room;
        grid.forEachChunk([&](const Chunk& chunk) {
            for (const int other : {chunk.at - 1, chunk.at + 1, chunk.north, chunk.south}) {
                write(room, chunk.at) = read(room, chunk.at).max(read(before, other));
            }
        });
    }
    return room;
}

/// Sets up a face from the samples at its ends, of which `first` is the wetter.
void shapeFace(MacGrid& macGrid, int axis, int index, const GridSample& first,
               const GridSample& second) {
    const auto along = [axis](const GridSample& end) {
        return axis == 0 ? end.velocity.x : -end.velocity.y;
    };
    macGrid.clearance[axis][index] =
        static_cast<float>(mix(first.distance, second.distance, 0.5) / macGrid.window.pixelSize);
    if (first.distance <= 0) {
        macGrid.roughness[axis][index] = first.isRough || second.isRough ? 1 : 0;
        macGrid.given[axis][index] = static_cast<float>(mix(along(first), along(second), 0.5));
        return;
    }
    const bool isCut = second.distance <= 0;
    const double wetFraction = isCut ? first.distance / (first.distance - second.distance) : 1;
    const double depth = mix(first.depth, second.depth, isCut ? 0 : 0.5);
    const double freedom = std::min(first.freedom, isCut ? first.freedom : second.freedom);
    macGrid.depth[axis][index] = static_cast<float>(depth);
    macGrid.opening[axis][index] =
        static_cast<float>(depth * std::max(wetFraction, leastWetFraction));
    macGrid.given[axis][index] =
        static_cast<float>(mix(along(first), along(second), isCut ? 0 : 0.5));
    macGrid.freedom[axis][index] = static_cast<float>(freedom < leastFreedom ? 0 : freedom);
}

} // namespace

MacGrid::MacGrid(const Window& nodes, std::span<const PixelRect> parts,
                 const std::function<GridSample(int, int)>& gridSampleAt)
    : window(nodes),
      grid(gridRoundFreeWater(parts, gridSampleAt)),
      distance(grid->field()),
      depth(faces()),
      opening(depth),
      given(depth),
      freedom(depth),
      clearance(depth),
      roughness(depth) {
    constexpr float leastRoomCells = 2.2F;
    std::vector<GridSample> gridSamples(distance.size());
    grid->forEachChunk([&](const Chunk& chunk) {
        for (int lane = 0; lane < SparseGrid::chunkSize; ++lane) {
            const GridSample& water = gridSamples[chunk.at + lane] =
                gridSampleAt(chunk.column + lane, chunk.row);
            distance[chunk.at + lane] = static_cast<float>(water.distance / window.pixelSize);
        }
    });
    const Field room = roomOf(*grid, distance);
    grid->forEachPlace([&](int index, int, int) {
        GridSample& water = gridSamples[index];
        water.freedom = room[index] < leastRoomCells ? 0 : water.freedom;
        wetCells += water.distance > 0 && water.freedom >= leastFreedom ? 1 : 0;
    });
    grid->forEachPlace([&](int index, int column, int row) {
        for (const int axis : {0, 1}) {
            const int end = grid->indexOf(column + axis, row + 1 - axis);
            const GridSample& own = gridSamples[index];
            const GridSample& other = SparseGrid::isStored(end) ? gridSamples[end] : own;
            own.distance > other.distance ? shapeFace(*this, axis, index, own, other)
                                          : shapeFace(*this, axis, index, other, own);
        }
    });
}

std::size_t MacGrid::bytes() const {
    return grid->bytes() + 13 * bytesOf(distance);
}

Faces conductancesOf(const MacGrid& macGrid) {
    Faces conductances = macGrid.faces();
    for (const int axis : {0, 1}) {
        std::ranges::transform(macGrid.opening[axis], macGrid.freedom[axis],
                               conductances[axis].begin(), std::multiplies());
    }
    return conductances;
}

void measureGains(const MacGrid& macGrid, const Faces& velocity, Field& gains) {
    const auto flux = [&](int axis, int at) {
        return read(macGrid.opening[axis], at) * read(velocity[axis], at);
    };
    gains.resize(macGrid.distance.size());
    macGrid.grid->forEachChunk([&](const Chunk& chunk) {
        write(gains, chunk.at) = (flux(0, chunk.at) - flux(0, chunk.at + 1)) +
                                 (flux(1, chunk.at) - flux(1, chunk.south));
    });
}

Faces atNodes(const SparseGrid& grid, const Faces& velocity) {
    Faces nodes{grid.field(), grid.field()};
    grid.forEachChunk([&](const Chunk& chunk) {
        write(nodes[0], chunk.at) =
            (read(velocity[0], chunk.at) + read(velocity[0], chunk.north)) / 2;
        write(nodes[1], chunk.at) =
            (read(velocity[1], chunk.at) + read(velocity[1], chunk.at - 1)) / 2;
    });
    return nodes;
}

Projection::Projection(std::shared_ptr<const MacGrid> macGrid)
    : macGrid_(std::move(macGrid)), poisson_(macGrid_->grid, conductancesOf(*macGrid_)) {}

int Projection::apply(Faces& change, double tolerance) {
    measureGains(*macGrid_, change, gains_);
    const int iterations = poisson_.solve(gains_, tolerance, pressures_);
    macGrid_->grid->forEachChunk([&](const Chunk& chunk) {
        for (const int axis : {0, 1}) {
            write(change[axis], chunk.at) -=
                read(macGrid_->freedom[axis], chunk.at) * stepOnto(pressures_, chunk, axis);
        }
    });
    return iterations;
}

} // namespace thalweg
