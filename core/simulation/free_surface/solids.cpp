#include "free_surface/solids.h"

#include "base/parallel.h"

namespace thalweg {
namespace {

/// Beyond this many cells, a clearance need only have the right sign.
constexpr float exactClearance = 3;

struct GroundSample {
    float squaredOffset = 0;
    float height = 0;
};

/// Returns the ground's samples round the middle of a column, measured in cells.
std::vector<GroundSample> samplesRound(const Raster& ground, int x, int y, float cellSize) {
    constexpr int reach = 2 * static_cast<int>(exactClearance);
    const auto heightAt = [&](int column, int row) {
        return ground.at(std::clamp(column, 0, ground.columns - 1),
                         std::clamp(row, 0, ground.rows - 1));
    };
    std::vector<GroundSample> samples;
    for (int down = -reach; down <= reach; ++down) {
        for (int across = -reach; across <= reach; ++across) {
            const int column = 2 * x + across;
            const int row = 2 * y + down;
            const float sum = heightAt(column, row) + heightAt(column + 1, row) +
                              heightAt(column, row + 1) + heightAt(column + 1, row + 1);
            samples.push_back(
                {static_cast<float>(across * across + down * down) / 4, sum / 4 / cellSize});
        }
    }
    return samples;
}

float clearanceAmong(const std::vector<GroundSample>& samples, float height) {
    const float sign = height >= samples[samples.size() / 2].height ? 1 : -1;
    float square = exactClearance * exactClearance;
    for (const GroundSample& sample : samples) {
        const float gap = std::max(sign * (height - sample.height), 0.0F);
        square = std::min(square, sample.squaredOffset + gap * gap);
    }
    return sign * std::sqrt(square);
}

} // namespace

void setGround(const Raster& ground, SimulationDomain& domain, const std::stop_token& stop) {
    const Voxel counts = domain.cells.counts;
    parallelFor(domain.columns.size(), stop, [&](std::size_t column) {
        const Voxel foot = domain.cells.voxelOf(static_cast<int>(column));
        const int x = std::clamp(foot[0], SimulationDomain::leadCells,
                                 counts[0] - 1 - SimulationDomain::leadCells);
        const std::vector<GroundSample> samples =
            samplesRound(ground, x, domain.ledRowOf(foot[1]), domain.cellSize);
        const auto [lowest, highest] = std::ranges::minmax(samples, {}, &GroundSample::height);
        for (int z = 0; z < counts[2]; ++z) {
            const float height = static_cast<float>(z) + 0.5F;
            const float beyond = height - std::clamp(height, lowest.height, highest.height);
            domain.clearances[domain.cells.indexOf({foot[0], foot[1], z})] =
                domain.cellSize *
                (std::abs(beyond) > exactClearance ? beyond : clearanceAmong(samples, height));
        }
    });
}

void addSolid(std::span<const SurfacePoint> points, SimulationDomain& domain,
              const std::stop_token& stop) {
    Vector3 low;
    Vector3 high;
    for (int axis = 0; axis < 3; ++axis) {
        const auto [least, greatest] = std::ranges::minmax(
            points, {}, [&](const SurfacePoint& point) { return point.position[axis]; });
        low[axis] = least.position[axis] / domain.cellSize - exactClearance;
        high[axis] = greatest.position[axis] / domain.cellSize + exactClearance;
    }
    std::vector<int> near;
    domain.cells.forEachIn(domain.cells.holding(low), domain.cells.holding(high),
                           [&](int cell, Voxel) { near.push_back(cell); });
    // The points are about this far apart, and each one's tangent plane is valid only that far.
    const float spacing = norm(high - low) * domain.cellSize / 10;
    parallelFor(near.size(), stop, [&](std::size_t number) {
        const Vector3 place = centreOf(domain.cells.voxelOf(near[number])) * domain.cellSize;
        const SurfacePoint nearest = std::ranges::min(points, {}, [&](const SurfacePoint& point) {
            return dot(place - point.position, place - point.position);
        });
        const float over = dot(place - nearest.position, nearest.normal);
        float& clearance = domain.clearances[near[number]];
        clearance = std::min(
            clearance, over > 0 ? std::max(over, norm(place - nearest.position) - spacing) : over);
    });
}

} // namespace thalweg
