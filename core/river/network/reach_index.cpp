#include "network/reach_index.h"

namespace thalweg {
namespace {

constexpr int runLength = 8;

} // namespace

ReachIndex::ReachIndex(const std::vector<Reach>& reaches) : reaches_(reaches) {
    std::vector<Box> boxes;
    for (int reach = 0; reach < std::ssize(reaches); ++reach) {
        const std::span<const Point> points = reaches[reach].points;
        for (int first = 0; first + 1 < std::ssize(points); first += runLength) {
            runs_.emplace_back(reach, first);
            const std::size_t count = std::min<std::size_t>(runLength + 1, points.size() - first);
            boxes.push_back(boundsOf(points.subspan(first, count)));
        }
    }
    boxes_ = BoxIndex(boxes);
}

std::vector<ReachSegment> ReachIndex::touching(const Box& box) const {
    std::vector<ReachSegment> found;
    for (const int run : boxes_.touching(box)) {
        const auto [reach, first] = runs_[run];
        const Polyline& points = reaches_[reach].points;
        for (int index = first; index < first + runLength && index + 1 < std::ssize(points);
             ++index) {
            if (const Segment segment{points[index], points[index + 1]};
                segment.bounds().touches(box)) {
                found.push_back({reach, index, segment});
            }
        }
    }
    return found;
}

std::vector<ReachSegment> nearestOfEachReach(std::vector<ReachSegment> segments, Point point) {
    std::ranges::stable_sort(segments, {}, [&](const ReachSegment& each) {
        return std::pair(each.reach, each.segment.distanceTo(point));
    });
    const auto repeats = std::ranges::unique(segments, {}, &ReachSegment::reach);
    segments.erase(repeats.begin(), repeats.end());
    return segments;
}

} // namespace thalweg
