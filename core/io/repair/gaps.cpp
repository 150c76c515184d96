#include "repair/gaps.h"

#include "base/disjoint_sets.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"
#include "network/reach_graph.h"
#include "repair/cuts.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

/// A line falls short of another only if it heads towards it, by at least this cosine.
constexpr double leastHeading = 0.1;
/// Two loose ends that point the same way, by more than this cosine, lie side by side.
constexpr double sideBySide = 0.3;
/// Closing a gap within one network makes a loop, so the line must head more directly across it.
constexpr double leastHeadingForLoop = 0.7;

struct Overshoot {
    Cut own;
    Cut other;
    double length = 0;
};

std::optional<Overshoot> overshootAt(const std::vector<Reach>& reaches, const ReachIndex& index,
                                     ReachEnd end, double tolerance) {
    const MeasuredLine line(inwardFrom(reaches, end));
    const int segments = static_cast<int>(line.points().size()) - 1;
    for (int step = 0; step < segments && line.distances()[step] < tolerance; ++step) {
        const Segment own{line.points()[step], line.points()[step + 1]};
        for (const ReachSegment& other : index.touching(own.bounds())) {
            const double fraction = crossingFraction(own, other.segment).value_or(infinity);
            const double length = line.distances()[step] + fraction * own.length();
            if (other.reach != end.reach && length < std::min(tolerance, line.length() / 2)) {
                const Cut cut =
                    cutNear(reaches, other, own.at(fraction), std::max(snapMetres, length / 2));
                return Overshoot{
                    {end.reach, end.isStart ? step : segments - 1 - step, cut.point}, cut, length};
            }
        }
    }
    return std::nullopt;
}

/// A line that runs through a junction and a little beyond has already been split there.
void dropStubsAtJunctions(std::vector<Reach>& reaches, double tolerance, Problems& problems) {
    const ReachGraph graph = connect(reaches);
    std::vector<bool> isStub(reaches.size());
    for (const ReachEnd end : looseEnds(graph)) {
        const Reach& reach = reaches[end.reach];
        const int junction = (end.isStart ? graph.ends : graph.starts)[end.reach];
        const std::vector<int> there = graph.reachesAt(junction);
        const double length = lengthOf(reach.points);
        isStub[end.reach] =
            length < tolerance && there.size() > 3 && std::ranges::any_of(there, [&](int other) {
                return reaches[other].id == reach.id && lengthOf(reaches[other].points) > length;
            });
        if (isStub[end.reach]) {
            problems.push_back({"overshoot",
                                fmt::format("Cut {:.2g} m off {} where it overshoots a junction.",
                                            length, describe(reach)),
                                graph.junctions[junction].position, true});
        }
    }
    eraseMarked(reaches, isStub);
}

class GapFinder {
public:
    GapFinder(const std::vector<Reach>& reaches, const NodingSettings& settings)
        : graph(connect(reaches)), reaches_(reaches), settings_(settings), index_(reaches) {
        for (const Reach& reach : reaches) {
            widest_ = std::max(widest_, reach.width.value_or(0));
        }
    }

    /// The nearest point of each line that this end might fall short of.
    std::vector<Gap> gapsAt(ReachEnd end) const {
        const MeasuredLine line(inwardFrom(reaches_, end));
        const Point tip = line.points().front();
        const Point heading = unit(tip - line.pointAt(settings_.tolerance));
        const std::vector<ReachSegment> near = nearestOfEachReach(
            index_.touching(boxAround(tip, std::max(settings_.tolerance, widest_ / 2))), tip);
        std::vector<Gap> gaps;
        for (const ReachSegment& other : near) {
            const Point nearest = other.segment.nearestPoint(tip);
            const double length = distance(tip, nearest);
            const double halfWidth = reaches_[other.reach].width.value_or(0) / 2;
            const Gap gap{end, cutNear(reaches_, other, nearest, std::max(snapMetres, 2 * length)),
                          length, dot(heading, unit(nearest - tip))};
            const double range =
                settings_.tolerance > 0 ? std::max(settings_.tolerance, halfWidth) : 0;
            const bool touches = length < std::min(range, 4 * snapMetres);
            const bool fallsShort = length <= range && gap.heading > leastHeading &&
                                    couldBeMissingLink(gap) && !crossesDivide(gap);
            if (other.reach != end.reach && gap.target.point != line.points().back() &&
                (touches || fallsShort) && !endsBeside(gap, heading) && !isKeptApart(gap)) {
                gaps.push_back(gap);
            }
        }
        return gaps;
    }

    const ReachGraph graph;

private:
    bool endsBeside(const Gap& gap, Point heading) const {
        const int target = gap.target.reach;
        return std::ranges::any_of(std::array{true, false}, [&](bool isStart) {
            const MeasuredLine line(inwardFrom(reaches_, {target, isStart}));
            return (isStart ? graph.above(target) : graph.below(target)).degree() == 1 &&
                   line.points().front() == gap.target.point &&
                   dot(heading, unit(gap.target.point - line.pointAt(settings_.tolerance))) >
                       sideBySide;
        });
    }

    bool crossesDivide(const Gap& gap) const {
        const bool isStart = gap.target.point == reaches_[gap.target.reach].points.front();
        const Junction& there =
            isStart ? graph.above(gap.target.reach) : graph.below(gap.target.reach);
        return there.position == gap.target.point && there.degree() == 1 &&
               areBackToBack(reaches_, gap.end, {gap.target.reach, isStart}, settings_.heightAt);
    }

    bool isKeptApart(const Gap& gap) const {
        const Reach& own = reaches_[gap.end.reach];
        const Reach& other = reaches_[gap.target.reach];
        if (!gap.end.isStart) {
            return settings_.declarations.keepsApart(own, other);
        }
        return settings_.declarations.of(other).namesAllBranches &&
               settings_.declarations.keepsApart(other, own);
    }

    bool couldBeMissingLink(const Gap& gap) const {
        const bool targetIsMouth = gap.target.point == reaches_[gap.target.reach].points.back() &&
                                   graph.below(gap.target.reach).isOutlet();
        return !settings_.drawnDownstream || (gap.end.isStart ? targetIsMouth : !targetIsMouth);
    }

    const std::vector<Reach>& reaches_;
    const NodingSettings& settings_;
    ReachIndex index_;
    double widest_ = 0;
};

/// Returns the gaps to close, the shortest first, and at most one for each end.
std::vector<Gap> chooseGaps(const std::vector<Reach>& reaches, const NodingSettings& settings) {
    const GapFinder finder(reaches, settings);
    const ReachGraph& graph = finder.graph;
    DisjointSets networks(graph.junctions.size());
    for (std::size_t reach = 0; reach < reaches.size(); ++reach) {
        networks.join(graph.starts[reach], graph.ends[reach]);
    }
    std::vector<Gap> gaps;
    for (const ReachEnd end : looseEnds(graph)) {
        std::ranges::copy(finder.gapsAt(end), std::back_inserter(gaps));
    }
    std::ranges::stable_sort(gaps, {}, &Gap::length);
    std::vector<bool> closed(graph.junctions.size());
    std::vector<Gap> chosen;
    for (const Gap& gap : gaps) {
        const int own = (gap.end.isStart ? graph.starts : graph.ends)[gap.end.reach];
        const int target = gap.target.reach;
        const bool closesLoop =
            gap.length <= settings.tolerance && gap.heading > leastHeadingForLoop;
        if (closed[own] || !(networks.join(own, graph.starts[target]) || closesLoop)) {
            continue;
        }
        closed[own] = true;
        for (const int junction : {graph.starts[target], graph.ends[target]}) {
            closed[junction] =
                closed[junction] || graph.junctions[junction].position == gap.target.point;
        }
        chosen.push_back(gap);
    }
    return chosen;
}

} // namespace

std::vector<ReachEnd> looseEnds(const ReachGraph& graph) {
    std::vector<ReachEnd> ends;
    for (const Junction& junction : graph.junctions) {
        if (junction.degree() == 1) {
            const bool isStart = junction.inflows.empty();
            ends.push_back({isStart ? junction.outflows[0] : junction.inflows[0], isStart});
        }
    }
    return ends;
}

Polyline inwardFrom(const std::vector<Reach>& reaches, ReachEnd end) {
    const Polyline& points = reaches[end.reach].points;
    return end.isStart ? points : Polyline(points.rbegin(), points.rend());
}

Cut cutNear(const std::vector<Reach>& reaches, const ReachSegment& target, Point point,
            double range) {
    const Polyline& points = reaches[target.reach].points;
    const double toFront = distance(points.front(), point);
    const double toBack = distance(points.back(), point);
    if (std::min(toFront, toBack) > range) {
        return {target.reach, target.index, point};
    }
    return toFront < toBack ? Cut{target.reach, 0, points.front()}
                            : Cut{target.reach, static_cast<int>(points.size()) - 2, points.back()};
}

bool areBackToBack(const std::vector<Reach>& reaches, ReachEnd one, ReachEnd other,
                   const HeightAt& heightAt) {
    constexpr double clearFallMetres = 5;
    return heightAt && std::ranges::all_of(std::array{one, other}, [&](ReachEnd end) {
               const Polyline line = inwardFrom(reaches, end);
               return heightAt(line.front()) - heightAt(line.back()) > clearFallMetres;
           });
}

void trimOvershoots(std::vector<Reach>& reaches, const NodingSettings& settings,
                    Problems& problems) {
    dropStubsAtJunctions(reaches, settings.tolerance, problems);
    std::vector<Cut> cuts;
    std::vector<std::pair<Point, Point>> stubs;
    const ReachIndex index(reaches);
    for (const ReachEnd end : looseEnds(connect(reaches))) {
        if (const auto overshoot = overshootAt(reaches, index, end, settings.tolerance)) {
            cuts.insert(cuts.end(), {overshoot->own, overshoot->other});
            stubs.emplace_back(std::minmax(end.pointIn(reaches), overshoot->own.point));
            problems.push_back({"overshoot",
                                fmt::format("Cut {:.2g} m off {} where it overshoots {}.",
                                            overshoot->length, describe(reaches[end.reach]),
                                            describe(reaches[overshoot->other.reach])),
                                overshoot->own.point, true});
        }
    }
    applyCuts(reaches, std::move(cuts));
    std::ranges::sort(stubs);
    std::erase_if(reaches, [&](const Reach& reach) {
        const std::pair<Point, Point> ends = std::minmax(reach.points.front(), reach.points.back());
        return std::ranges::binary_search(stubs, ends);
    });
}

void closeGaps(std::vector<Reach>& reaches, const NodingSettings& settings, Problems& problems) {
    bridgeGaps(reaches, chooseGaps(reaches, settings), problems);
}

void bridgeGaps(std::vector<Reach>& reaches, const std::vector<Gap>& gaps, Problems& problems) {
    std::vector<int> addedAtStart(reaches.size());
    std::vector<Cut> cuts;
    for (const Gap& gap : gaps) {
        Polyline& points = reaches[gap.end.reach].points;
        points.insert(gap.end.isStart ? points.begin() : points.end(), gap.target.point);
        addedAtStart[gap.end.reach] += gap.end.isStart ? 1 : 0;
        cuts.push_back(gap.target);
        problems.push_back(
            {"gap",
             fmt::format("Closed a gap of {:.3g} m between {} and {}.", gap.length,
                         describe(reaches[gap.end.reach]), describe(reaches[gap.target.reach])),
             gap.target.point, true});
    }
    for (Cut& cut : cuts) {
        cut.segment += addedAtStart[cut.reach];
    }
    applyCuts(reaches, std::move(cuts));
}

void reportCrossings(const std::vector<Reach>& reaches, Problems& problems) {
    const ReachIndex index(reaches);
    for (int reach = 0; reach < std::ssize(reaches); ++reach) {
        const Polyline& points = reaches[reach].points;
        std::vector<ReachSegment> others = index.touching(boundsOf(points));
        std::erase_if(others, [&](const ReachSegment& other) {
            return other.reach < reach || reaches[reach].culvert || reaches[other.reach].culvert;
        });
        const SegmentIndex own(others.empty() ? std::vector<Segment>() : segmentsOf(points));
        int reported = -1;
        for (const ReachSegment& other : others) {
            for (const int segment : own.touching(other.segment.bounds())) {
                const auto fraction = crossingFraction(own[segment], other.segment);
                const Point place = own[segment].at(fraction.value_or(0));
                const bool isApart = other.reach != reach || segment > other.index + 1;
                if (fraction && isApart && other.reach != reported &&
                    distance(place, points.front()) > snapMetres &&
                    distance(place, points.back()) > snapMetres) {
                    reported = other.reach;
                    problems.push_back(
                        {"crossing",
                         fmt::format("With no junction, {} crosses {}. Their waters mix there.",
                                     describe(reaches[reach]), describe(reaches[other.reach])),
                         place});
                }
            }
        }
    }
}

} // namespace thalweg
