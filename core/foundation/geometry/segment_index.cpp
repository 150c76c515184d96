#include "geometry/segment_index.h"

#include "base/memory.h"

namespace thalweg {
namespace {

/// Segments are indexed in runs, which keeps the tree small.
constexpr int runLength = 6;

/// How far a ray goes before it enters a box, less a little for rounding.
double entryInto(const Box& box, Point origin, Point direction) {
    constexpr double roundingMetres = 1e-6;
    const Box roomy = box.grown(roundingMetres);
    double entry = 0;
    double exit = infinity;
    for (const auto axis : {&Point::x, &Point::y}) {
        const double toLow = (roomy.low.*axis - origin.*axis) / direction.*axis;
        const double toHigh = (roomy.high.*axis - origin.*axis) / direction.*axis;
        entry = std::max(entry, std::min(toLow, toHigh));
        exit = std::min(exit, std::max(toLow, toHigh));
    }
    return entry <= exit ? entry : infinity;
}

} // namespace

SegmentIndex::SegmentIndex(std::vector<Segment> segments) : segments_(std::move(segments)) {
    std::vector<Box> boxes((segments_.size() + runLength - 1) / runLength);
    for (std::size_t index = 0; index < segments_.size(); ++index) {
        boxes[index / runLength].add(segments_[index].bounds());
        bounds_.add(segments_[index].bounds());
    }
    runs_ = BoxIndex(boxes);
}

template <typename Visit>
void SegmentIndex::forRun(int run, const Visit& visit) const {
    const int end = std::min<int>((run + 1) * runLength, std::ssize(segments_));
    for (int index = run * runLength; index < end; ++index) {
        visit(index, segments_[index]);
    }
}

std::vector<int> SegmentIndex::touching(const Box& box) const {
    const std::vector<int> runs = runs_.touching(box);
    std::vector<int> found;
    found.reserve(runs.size() * runLength);
    for (const int run : runs) {
        forRun(run, [&](int index, const Segment& segment) {
            if (segment.bounds().touches(box)) {
                found.push_back(index);
            }
        });
    }
    return found;
}

SegmentHit SegmentIndex::nearest(Point point) const {
    SegmentHit best;
    double squared = infinity;
    const auto consider = [&](int index, const Segment& segment) {
        const double fraction = segment.nearestFraction(point);
        const Point offset = segment.at(fraction) - point;
        const double own = dot(offset, offset);
        if (own < squared || (own == squared && index < best.segment)) {
            best = {index, fraction};
            squared = own;
        }
    };
    runs_.forNearest([&](const Box& box) { return squaredDistance(box, point); }, squared,
                     [&](int run) { forRun(run, consider); });
    best.distance = std::sqrt(squared);
    return best;
}

SegmentHit SegmentIndex::cast(Point origin, Point direction, int ignored) const {
    SegmentHit best;
    double limit = 0;
    Segment ray;
    const auto consider = [&](int index, const Segment& segment) {
        const auto fraction = crossingFraction(segment, ray);
        if (!fraction || index == ignored) {
            return;
        }
        const double apart = distance(origin, segment.at(*fraction));
        if (apart < best.distance || (apart == best.distance && index < best.segment)) {
            best = {index, *fraction, apart};
            limit = apart;
        }
    };
    // Most rays end soon, and a short one gives their crossing more exactly.
    const double farthest = distance(origin, bounds_.centre()) + norm(bounds_.size());
    for (double length = farthest / 256; !best && length > 0 && length <= farthest; length *= 4) {
        ray = {origin, origin + direction * length};
        limit = length;
        runs_.forNearest([&](const Box& box) { return entryInto(box, origin, direction); }, limit,
                         [&](int run) { forRun(run, consider); });
    }
    return best;
}

bool SegmentIndex::encloses(Point point) const {
    if (!bounds_.contains(point)) {
        return false;
    }
    bool inside = false;
    runs_.forTouching({point, {bounds_.high.x, point.y}}, [&](int run) {
        forRun(run, [&](int, const Segment& edge) {
            const bool rises = edge.end.y > point.y;
            if (rises != (edge.start.y > point.y) &&
                rises == (cross(edge.vector(), point - edge.start) > 0)) {
                inside = !inside;
            }
        });
    });
    return inside;
}

std::size_t SegmentIndex::bytes() const {
    return bytesOf(segments_) + runs_.bytes();
}

} // namespace thalweg
