#pragma once

#include "geometry/segment.h"

#include <array>

namespace thalweg {

/// Segments laid out for SIMD, in floats relative to a nearby origin. Every processor gives the
/// same bits.
class SegmentBatch {
public:
    /// Points are handled this many at a time.
    static constexpr int pointsPerCall = 64;
    using Values = std::array<float, pointsPerCall>;

    void clear() { count_ = 0; }
    bool empty() const { return count_ == 0; }

    /// Segments are numbered in the order they are added.
    void add(const Segment& relative);

    /// Keeps the segments of `all` that can be nearest to some point of a disc, leaving out any
    /// that are farther than `range` from the whole disc.
    void narrowFrom(const SegmentBatch& all, Point centre, double radius, double range = infinity);

    /// For each point, the distance to the nearest segment and that segment's number.
    void findNearest(const Values& xs, const Values& ys, Values& distances, Values& numbers) const;

    /// Finds only the distances, times `scale`. Where `depths` is not above zero they are negative,
    /// or not-a-number beyond `range`.
    void findSigned(const Values& xs, const Values& ys, const Values& depths, float scale,
                    float range, Values& distances) const;

    /// The columns are start x and y, vector x and y, 1/length², number, and two of scratch space.
    static constexpr int columnCount = 8;
    using Columns = std::array<std::vector<float>, columnCount>;

private:
    void reserve(std::size_t count);

    Columns columns_;
    std::size_t count_ = 0;
};

} // namespace thalweg
