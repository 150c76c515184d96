#pragma once

#include "geometry/box_index.h"
#include "geometry/segment.h"

namespace thalweg {

struct SegmentHit {
    int segment = -1;
    double fraction = 0; ///< How far along the segment, from 0 to 1.
    double distance = infinity;

    explicit operator bool() const { return segment >= 0; }
};

/// A spatial index of segments. It is fastest when neighbours in the list are near each other, as
/// the edges of a line are.
class SegmentIndex {
public:
    SegmentIndex() = default;
    explicit SegmentIndex(std::vector<Segment> segments);

    const std::vector<Segment>& segments() const { return segments_; }
    const Segment& operator[](int index) const { return segments_[index]; }
    const Box& bounds() const { return bounds_; }

    /// The segments whose bounds touch a box, in ascending order.
    std::vector<int> touching(const Box& box) const;
    /// Of two that are equally near, it gives the first.
    SegmentHit nearest(Point point) const;

    /// The first segment that a ray meets, other than `ignored`. `direction` has length 1.
    SegmentHit cast(Point origin, Point direction, int ignored = -1) const;

    /// For segments that form closed rings: whether a point is inside, by the even-odd rule.
    bool encloses(Point point) const;

    std::size_t bytes() const;

private:
    template <typename Visit>
    void forRun(int run, const Visit& visit) const;

    std::vector<Segment> segments_;
    Box bounds_;
    BoxIndex runs_;
};

} // namespace thalweg
