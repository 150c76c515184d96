#include "repair/long_gaps.h"

#include "base/disjoint_sets.h"
#include "base/text.h"
#include "geometry/polyline.h"
#include "repair/gaps.h"
#include "repair/links.h"

#include <set>

namespace thalweg {
namespace {

/// These are multiples of the tolerance for ordinary gaps.
constexpr double declaredGapTolerances = 200;
constexpr double namedGapTolerances = 25;

bool isProperName(const std::string& name) {
    static const std::set<std::string> placeholders{
        "", "-", "none", "null", "n/a", "unnamed", "unknown", "river", "stream", "canal", "ditch"};
    return !placeholders.contains(lowered(name));
}

Point headingOutOf(const std::vector<Reach>& reaches, ReachEnd end) {
    const MeasuredLine line(inwardFrom(reaches, end));
    return unit(line.points().front() - line.pointAt(std::min(line.length() / 2, headingMetres)));
}

Cut cutAtTip(const std::vector<Reach>& reaches, ReachEnd end) {
    const int lastSegment = static_cast<int>(reaches[end.reach].points.size()) - 2;
    return {end.reach, end.isStart ? 0 : lastSegment, end.pointIn(reaches)};
}

std::vector<Gap> declaredGaps(const std::vector<Reach>& reaches, const std::vector<ReachEnd>& ends,
                              const NodingSettings& settings) {
    std::multimap<int, int> partsOfLine;
    for (int reach = 0; reach < std::ssize(reaches); ++reach) {
        partsOfLine.emplace(reaches[reach].id, reach);
    }
    std::vector<Gap> gaps;
    for (const ReachEnd end : ends) {
        const auto& next = settings.declarations.of(reaches[end.reach]).next;
        const Point tip = end.pointIn(reaches);
        for (const int line : next && !end.isStart ? *next : std::vector<int>()) {
            for (auto [part, last] = partsOfLine.equal_range(line); part != last; ++part) {
                const MeasuredLine target(reaches[part->second].points);
                const double along = target.alongNearest(tip);
                const Point nearest = target.pointAt(along);
                const Cut cut = cutNear(reaches, {part->second, target.segmentAt(along)}, nearest,
                                        2 * distance(tip, nearest));
                if (distance(tip, cut.point) < declaredGapTolerances * settings.tolerance) {
                    gaps.push_back({end, cut, distance(tip, cut.point)});
                }
            }
        }
    }
    return gaps;
}

class NamedGapFinder {
public:
    NamedGapFinder(const std::vector<Reach>& reaches, const NodingSettings& settings)
        : reaches_(reaches), settings_(settings), index_(reaches) {}

    std::vector<Gap> gapsAmong(std::vector<ReachEnd> ends) const {
        std::erase_if(ends, [&](ReachEnd end) { return !isProperName(reaches_[end.reach].name); });
        std::vector<Box> tips(ends.size());
        std::ranges::transform(ends, tips.begin(), [&](ReachEnd end) {
            return boxAround(end.pointIn(reaches_), range() / 2);
        });
        const BoxIndex near(tips);
        std::vector<Gap> gaps;
        for (int own = 0; own < std::ssize(ends); ++own) {
            for (const int other : near.touching(tips[own])) {
                if (other != own && areOneRiver(ends[own], ends[other])) {
                    gaps.push_back({ends[own], cutAtTip(reaches_, ends[other]),
                                    distance(tips[own].centre(), tips[other].centre())});
                }
            }
        }
        return gaps;
    }

private:
    double range() const { return namedGapTolerances * settings_.tolerance; }

    bool areOneRiver(ReachEnd own, ReachEnd other) const {
        constexpr double leastCosine = 0.2;
        const Reach& upper = reaches_[own.reach];
        const Reach& lower = reaches_[other.reach];
        const Segment bridge{own.pointIn(reaches_), other.pointIn(reaches_)};
        // Between a mouth and a source, it is the mouth that is extended.
        const bool isInOrder =
            own.isStart == other.isStart ? !settings_.drawnDownstream : other.isStart;
        return isInOrder && lowered(upper.name) == lowered(lower.name) &&
               bridge.length() < range() && !settings_.declarations.keepsApart(upper, lower) &&
               dot(headingOutOf(reaches_, own), unit(bridge.vector())) > leastCosine &&
               dot(headingOutOf(reaches_, other), unit(bridge.vector())) < -leastCosine &&
               !areBackToBack(reaches_, own, other, settings_.heightAt) && !crossesLine(bridge);
    }

    bool crossesLine(const Segment& bridge) const {
        const Segment inner{bridge.at(0.01), bridge.at(0.99)};
        return std::ranges::any_of(index_.touching(inner.bounds()), [&](const ReachSegment& each) {
            return !reaches_[each.reach].culvert && crossingFraction(inner, each.segment);
        });
    }

    const std::vector<Reach>& reaches_;
    const NodingSettings& settings_;
    ReachIndex index_;
};

} // namespace

void detachFalseForks(std::vector<Reach>& reaches, const Declarations& declarations) {
    constexpr double drawnBackMetres = 8 * snapMetres;
    std::vector<int> sources;
    for (const ReachIndex index(reaches); const Reach& reach : reaches) {
        if (!declarations.of(reach).namesAllBranches) {
            continue;
        }
        const Point start = reach.points.front();
        std::vector<ReachSegment> near = index.touching(boxAround(start, snapMetres));
        std::erase_if(near, [&](const ReachSegment& each) {
            return each.segment.distanceTo(start) >= snapMetres ||
                   distance(reaches[each.reach].points.front(), start) < snapMetres;
        });
        if (!near.empty() && std::ranges::all_of(near, [&](const ReachSegment& each) {
                return declarations.keepsApart(reaches[each.reach], reach);
            })) {
            sources.push_back(static_cast<int>(&reach - reaches.data()));
        }
    }
    for (const int source : sources) {
        const MeasuredLine line(reaches[source].points);
        reaches[source].points =
            line.between(std::min(drawnBackMetres, line.length() / 2), line.length());
    }
}

void bridgeLongGaps(std::vector<Reach>& reaches, const NodingSettings& settings,
                    Problems& problems) {
    const ReachGraph graph = connect(reaches);
    const std::vector<ReachEnd> ends = looseEnds(graph);
    std::vector<Gap> gaps = declaredGaps(reaches, ends, settings);
    std::ranges::stable_sort(gaps, {}, &Gap::length);
    const std::ptrdiff_t declared = std::ssize(gaps);
    std::ranges::copy(NamedGapFinder(reaches, settings).gapsAmong(ends), std::back_inserter(gaps));
    std::ranges::stable_sort(gaps.begin() + declared, gaps.end(), {}, &Gap::length);

    DisjointSets networks(graph.junctions.size());
    for (std::size_t reach = 0; reach < reaches.size(); ++reach) {
        networks.join(graph.starts[reach], graph.ends[reach]);
    }
    std::set<Point> closed;
    std::vector<Gap> chosen;
    for (const Gap& gap : gaps) {
        const bool isDeclared = &gap - gaps.data() < declared;
        const Point tip = gap.end.pointIn(reaches);
        if (!closed.contains(tip) && (isDeclared || !closed.contains(gap.target.point)) &&
            (networks.join(graph.starts[gap.end.reach], graph.starts[gap.target.reach]) ||
             isDeclared)) {
            closed.insert({tip, gap.target.point});
            chosen.push_back(gap);
        }
    }
    bridgeGaps(reaches, chosen, problems);
}

} // namespace thalweg
