#include "geometry/segment_index.h"

#include "base/memory.h"

namespace thalweg {
namespace {

/// Segments are indexed in runs, which keeps the tree small.
constexpr int runLength = 8;

} // namespace

SegmentIndex::SegmentIndex(std::vector<Segment> segments) : segments_(std::move(segments)) {
    std::vector<Box> boxes((segments_.size() + runLength - 1) / runLength);
    for (std::size_t index = 0; index < segments_.size(); ++index) {
        boxes[index / runLength].add(segments_[index].bounds());
        bounds_.add(segments_[index].bounds());
    }
    runs_ = BoxIndex(boxes);
}

std::vector<int> SegmentIndex::touching(const Box& box) const {
    const std::vector<int> runs = runs_.touching(box);
    std::vector<int> found;
    found.reserve(runs.size() * runLength);
    for (const int run : runs) {
        const int end = std::min<int>((run + 1) * runLength, std::ssize(segments_));
        for (int index = run * runLength; index < end; ++index) {
            if (segments_[index].bounds().touches(box)) {
                found.push_back(index);
            }
        }
    }
    return found;
}

SegmentHit SegmentIndex::nearest(Point point) const {
    SegmentHit best;
    const auto consider = [&](int index) {
        const double fraction = segments_[index].nearestFraction(point);
        const double apart = distance(point, segments_[index].at(fraction));
        if (apart < best.distance) {
            best = {index, fraction, apart};
        }
    };
    const int run = runs_.nearest(point);
    if (run < 0) {
        return best;
    }
    const int end = std::min<int>((run + 1) * runLength, std::ssize(segments_));
    for (int index = run * runLength; index < end; ++index) {
        consider(index);
    }
    std::ranges::for_each(touching(boxAround(point, best.distance)), consider);
    return best;
}

SegmentHit SegmentIndex::cast(Point origin, Point direction, int ignored) const {
    SegmentHit best;
    if (segments_.empty()) {
        return best;
    }
    // Most rays end soon, so a short one is tried first.
    const double farthest = distance(origin, bounds_.centre()) + norm(bounds_.size());
    for (double length = farthest / 256; !best && length > 0 && length <= farthest; length *= 4) {
        const Segment ray{origin, origin + direction * length};
        for (const int index : touching(ray.bounds())) {
            const auto fraction = crossingFraction(segments_[index], ray);
            if (!fraction || index == ignored) {
                continue;
            }
            const double apart = distance(origin, segments_[index].at(*fraction));
            if (apart < best.distance) {
                best = {index, *fraction, apart};
            }
        }
    }
    return best;
}

bool SegmentIndex::encloses(Point point) const {
    if (!bounds_.contains(point)) {
        return false;
    }
    bool inside = false;
    for (const int index : touching({point, {bounds_.high.x, point.y}})) {
        const Segment& edge = segments_[index];
        const bool rises = edge.end.y > point.y;
        if (rises != (edge.start.y > point.y) &&
            rises == (cross(edge.vector(), point - edge.start) > 0)) {
            inside = !inside;
        }
    }
    return inside;
}

std::size_t SegmentIndex::bytes() const {
    return bytesOf(segments_) + runs_.bytes();
}

} // namespace thalweg
