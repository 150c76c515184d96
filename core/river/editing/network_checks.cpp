#include "editing/network_checks.h"

#include "base/error.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"
#include "network/reach_graph.h"

#include <algorithm>
#include <map>
#include <set>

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

/// `vertices` are those of the locked reaches that have changed, as they are now.
bool isAtMostSplit(const Reach& old, const Reach& now, const std::set<Point>& vertices) {
    const auto settingsOf = [](const Reach& reach) {
        return std::tie(reach.points.front(), reach.name, reach.width, reach.depth, reach.roughness,
                        reach.naturalness, reach.channelType, reach.bankType, reach.isSurveyed,
                        reach.culvert, reach.isAqueduct, reach.startCorners);
    };
    if (old.points == now.points) {
        return settingsOf(old) == settingsOf(now) && old.bankOffsets == now.bankOffsets &&
               old.endCorners == now.endCorners;
    }
    constexpr double roundingMetres = 1e-3;
    return settingsOf(old) == settingsOf(now) &&
           lengthOf(now.points) < lengthOf(old.points) + roundingMetres &&
           std::ranges::all_of(old.points, [&](Point point) { return vertices.contains(point); });
}

/// The locked reaches of one network that are not at the same positions in another.
std::vector<const Reach*> changedLockedReaches(const RiverNetwork& network,
                                               const RiverNetwork& other) {
    std::vector<const Reach*> changed;
    for (std::size_t index = 0; index < network.reaches.size(); ++index) {
        const auto& reach = network.reaches[index];
        if ((index >= other.reaches.size() || reach != other.reaches[index]) &&
            reach->toggles.isLocked) {
            changed.push_back(reach.get());
        }
    }
    return changed;
}

void requireLockedReachesKept(const RiverNetwork& before, const RiverNetwork& after) {
    std::map<int, const Reach*> byId;
    std::set<Point> vertices;
    for (const Reach* reach : changedLockedReaches(after, before)) {
        byId.emplace(reach->id, reach);
        vertices.insert(reach->points.begin(), reach->points.end());
    }
    for (const Reach* old : changedLockedReaches(before, after)) {
        if (!byId.contains(old->id) || !isAtMostSplit(*old, *byId.at(old->id), vertices)) {
            throw lockedError(describe(*old));
        }
    }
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

void requireLocksKept(const RiverNetwork& before, const RiverNetwork& after) {
    requireLockedReachesKept(before, after);
    for (const auto& area : before.areas) {
        if (area->toggles.isLocked && std::ranges::count(after.areas, area) == 0) {
            throw lockedError(area->name.empty() ? "a lake or an island" : area->name);
        }
    }
    for (const Structure& structure : before.structures) {
        if (structure.toggles.isLocked && std::ranges::count(after.structures, structure) == 0) {
            throw lockedError(structure.name.empty() ? std::string("a ") + nameOf(structure.kind)
                                                     : structure.name);
        }
    }
}

} // namespace thalweg
