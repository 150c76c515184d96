// The window is quartered again and again. Each square keeps only the segments that can be nearest
// to one of its pixels, so that the smallest squares test a handful each.

#include "bed/distance_field.h"

#include "bed/segment_batch.h"

#include <bit>
#include <cstring>
#include <numbers>

namespace thalweg {
namespace {

constexpr int leafSide = 8;
static_assert(leafSide * leafSide == SegmentBatch::pointsPerCall);

/// A copy of constant length compiles to a single move.
void copyLine(const float* from, int count, float* to) {
    if (count == leafSide) {
        std::memcpy(to, from, leafSide * sizeof(float));
    } else {
        std::copy_n(from, count, to);
    }
}

/// Each level of the quartering has a batch, which is reused from window to window.
thread_local std::vector<SegmentBatch> threadBatches;

/// The filler works in the window's pixel coordinates.
class DistanceFiller {
public:
    DistanceFiller(const Window& window, const Raster& depth, double landRange)
        : window_(window),
          depth_(depth),
          rangePixels_(landRange / window.pixelSize),
          distances_(window.columns, window.rows, noValue) {}

    Raster fill(std::span<const SegmentIndex* const> banks) && {
        const auto side =
            std::bit_ceil<unsigned>(std::max({window_.columns, window_.rows, leafSide}));
        batches_.resize(std::max<std::size_t>(batches_.size(), std::bit_width(side) + 1));
        gather(banks);
        fillSquare(0, 0, static_cast<int>(side), 1);
        return std::move(distances_);
    }

private:
    void gather(std::span<const SegmentIndex* const> banks) {
        const Box bounds = window_.bounds();
        double nearest = infinity;
        for (const SegmentIndex* index : banks) {
            nearest = std::min(nearest, index->nearest(bounds.centre()).distance);
        }
        double range = nearest + norm(bounds.size()) / 2;
        if (const double landRange = rangePixels_ * window_.pixelSize;
            landRange < range && !hasWater(0, 0, std::max(window_.columns, window_.rows))) {
            range = landRange;
        }
        batches_[0].clear();
        for (const SegmentIndex* index : banks) {
            for (const int number : index->touching(bounds.grown(range))) {
                const Segment& bank = (*index)[number];
                batches_[0].add({window_.toPixels(bank.start), window_.toPixels(bank.end)});
            }
        }
    }

    bool hasWater(int column, int row, int side) const {
        const int columns = std::min(side, window_.columns - column);
        for (int y = row; y < std::min(row + side, window_.rows); ++y) {
            const float* first = &depth_.at(column, y);
            if (std::any_of(first, first + columns, [](float depth) { return depth > 0; })) {
                return true;
            }
        }
        return false;
    }

    void fillSquare(int column, int row, int side, int level) {
        if (column >= window_.columns || row >= window_.rows || batches_[level - 1].empty()) {
            return;
        }
        const double half = (side - 1) / 2.0;
        // Looking for water in the smallest squares costs more than it saves.
        const bool mayBeDry = side > leafSide && rangePixels_ < infinity;
        batches_[level].narrowFrom(
            batches_[level - 1], {column + half, row + half}, half * std::numbers::sqrt2,
            mayBeDry && !hasWater(column, row, side) ? rangePixels_ : infinity);
        if (side > leafSide) {
            for (const int y : {row, row + side / 2}) {
                for (const int x : {column, column + side / 2}) {
                    fillSquare(x, y, side / 2, level + 1);
                }
            }
        } else if (!batches_[level].empty()) {
            fillLeaf(column, row, batches_[level]);
        }
    }

    void fillLeaf(int column, int row, const SegmentBatch& batch) {
        SegmentBatch::Values xs;
        SegmentBatch::Values ys;
        for (int index = 0; index < SegmentBatch::pointsPerCall; ++index) {
            const int y = index / leafSide;
            xs[index] = static_cast<float>(column + index % leafSide);
            ys[index] = static_cast<float>(row + y);
        }
        const int columns = std::min(leafSide, window_.columns - column);
        const int rows = std::min(leafSide, window_.rows - row);
        SegmentBatch::Values depths{};
        for (int y = 0; y < rows; ++y) {
            copyLine(&depth_.at(column, row + y), columns, &depths[y * leafSide]);
        }
        SegmentBatch::Values metres;
        batch.findSigned(xs, ys, depths, static_cast<float>(window_.pixelSize),
                         static_cast<float>(rangePixels_), metres);
        for (int y = 0; y < rows; ++y) {
            copyLine(&metres[y * leafSide], columns, &distances_.at(column, row + y));
        }
    }

    const Window& window_;
    const Raster& depth_;
    double rangePixels_;
    Raster distances_;
    std::vector<SegmentBatch>& batches_ = threadBatches;
};

} // namespace

Raster signedDistances(std::span<const SegmentIndex* const> banks, const Window& window,
                       const Raster& depth, double landRange) {
    return DistanceFiller(window, depth, landRange).fill(banks);
}

} // namespace thalweg
