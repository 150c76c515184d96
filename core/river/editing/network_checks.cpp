#include "editing/network_checks.h"

#include "base/error.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"
#include "network/reach_graph.h"

#include <algorithm>

namespace thalweg {
namespace {

std::vector<const Reach*> sortedReaches(const RiverNetwork& network) {
    std::vector<const Reach*> reaches(network.reaches.size());
    std::ranges::transform(network.reaches, reaches.begin(),
                           [](const auto& reach) { return reach.get(); });
    std::ranges::sort(reaches);
    return reaches;
}

bool crosses(const Segment& first, const Segment& second) {
    const bool shareAnEnd = first.start == second.start || first.start == second.end ||
                            first.end == second.start || first.end == second.end;
    return !shareAnEnd && crossingFraction(first, second);
}

/// Returns the reach that is crossed at each place where a reach not in `other` crosses a line.
std::vector<const Reach*> crossedBy(const std::vector<const Reach*>& reaches,
                                    const std::vector<const Reach*>& other) {
    std::vector<const Reach*> changed;
    std::ranges::set_difference(reaches, other, std::back_inserter(changed));
    std::vector<Segment> segments;
    for (const Reach* reach : changed) {
        std::ranges::copy(reach->culvert ? std::vector<Segment>() : segmentsOf(reach->points),
                          std::back_inserter(segments));
    }
    const SegmentIndex index(std::move(segments));
    std::vector<const Reach*> crossed;
    for (const Reach* reach : reaches) {
        for (std::size_t end = 1; end < reach->points.size() && !reach->culvert; ++end) {
            const Segment segment{reach->points[end - 1], reach->points[end]};
            if (segment.bounds().touches(index.bounds())) {
                const auto count =
                    std::ranges::count_if(index.touching(segment.bounds()),
                                          [&](int each) { return crosses(index[each], segment); });
                crossed.insert(crossed.end(), count, reach);
            }
        }
    }
    return crossed;
}

} // namespace

void requireFlowsAway(const RiverNetwork& network) {
    const ReachGraph graph = connect(network);
    if (downstreamOrder(graph).size() < graph.junctions.size()) {
        throw Error("The water would flow round in a circle.");
    }
}

void requireNoNewCrossing(const RiverNetwork& before, const RiverNetwork& after) {
    const auto old = sortedReaches(before);
    const auto now = sortedReaches(after);
    const std::vector<const Reach*> crossed = crossedBy(now, old);
    if (!crossed.empty() && crossed.size() > crossedBy(old, now).size()) {
        throw Error("The line would cross {}. End one on the other, or make one of them a culvert "
                    "or an aqueduct first.",
                    describe(*crossed.back()));
    }
}

} // namespace thalweg
