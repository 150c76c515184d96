#include "repair/noding.h"

#include "base/hash.h"
#include "geometry/box_clusters.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"
#include "network/reach_graph.h"
#include "repair/cuts.h"
#include "repair/gaps.h"
#include "repair/long_gaps.h"
#include "repair/overlaps.h"

#include <fmt/core.h>

#include <map>

namespace thalweg {
namespace {

/// Differences below this come from rounding or reprojection, and are not reported.
constexpr double unnoticeableMetres = 0.005;

void snapEnds(std::vector<Reach>& reaches, Problems& problems) {
    const ReachGraph graph = connect(reaches);
    std::vector<Box> boxes;
    boxes.reserve(graph.junctions.size());
    for (const Junction& junction : graph.junctions) {
        boxes.push_back(boxAround(junction.position, snapMetres / 2));
    }
    DisjointSets clusters = clustersOf(boxes);
    const auto snap = [&](Point& end, int junction, const Reach& reach) {
        const Point target = graph.junctions[clusters.find(junction)].position;
        if (distance(end, target) > unnoticeableMetres) {
            problems.push_back({"gap",
                                fmt::format("Closed a gap of {:.2f} m at the end of {}.",
                                            distance(end, target), describe(reach)),
                                target, true});
        }
        end = target;
    };
    for (int reach = 0; reach < std::ssize(reaches); ++reach) {
        snap(reaches[reach].points.front(), graph.starts[reach], reaches[reach]);
        snap(reaches[reach].points.back(), graph.ends[reach], reaches[reach]);
    }
    dropEmpty(reaches);
}

bool liesAlong(const Polyline& line, const Polyline& other, double tolerance) {
    const SegmentIndex index(segmentsOf(other));
    return std::ranges::all_of(
        line, [&](Point point) { return index.nearest(point).distance < tolerance; });
}

bool isSameLine(const Reach& first, const Reach& second) {
    constexpr double fractionOfLength = 0.02;
    const double tolerance = std::min(
        {fractionOfLength * lengthOf(first.points), copyRangeOf(first), copyRangeOf(second)});
    return liesAlong(first.points, second.points, tolerance) &&
           liesAlong(second.points, first.points, tolerance);
}

/// No river turns back at a single point: that is a slip of the mouse, or a line traced twice.
void removeSpikes(Reach& reach, Problems& problems) {
    constexpr double sharpestRadians = 2.6;
    Polyline kept;
    for (const Point point : reach.points) {
        while (kept.size() > 1 && std::abs(turnAngle(kept.back() - kept[kept.size() - 2],
                                                     point - kept.back())) > sharpestRadians) {
            if (std::min(distance(kept.back(), point),
                         distance(kept.back(), kept[kept.size() - 2])) > snapMetres) {
                problems.push_back(
                    {"spike",
                     fmt::format("Took out a point at which {} doubles back.", describe(reach)),
                     kept.back(), true});
            }
            kept.pop_back();
        }
        if (kept.empty() || kept.back() != point) {
            kept.push_back(point);
        }
    }
    reach.points = std::move(kept);
}

void fillMissing(Reach& kept, const Reach& copy) {
    for (const auto attribute : {&Reach::discharge, &Reach::width, &Reach::depth,
                                 &Reach::drainageArea, &Reach::streamOrder}) {
        kept.*attribute = kept.*attribute ? kept.*attribute : copy.*attribute;
    }
}

void dropDuplicates(std::vector<Reach>& reaches, Problems& problems) {
    std::vector<Box> middles(reaches.size());
    std::ranges::transform(reaches, middles.begin(), [](const Reach& reach) {
        return boxAround(mix(reach.points.front(), reach.points.back(), 0.5),
                         copyRangeOf(reach) / 2);
    });
    const BoxIndex index(middles);
    std::vector<bool> isCopy(reaches.size());
    for (int copy = 0; copy < std::ssize(reaches); ++copy) {
        for (const int kept : index.touching(middles[copy])) {
            if (kept < copy && !isCopy[kept] && !isCopy[copy] &&
                isSameLine(reaches[kept], reaches[copy])) {
                isCopy[copy] = true;
                fillMissing(reaches[kept], reaches[copy]);
                problems.push_back(
                    {"duplicate",
                     fmt::format("Dropped a second copy of {}.", describe(reaches[kept])),
                     midpointOf(reaches[copy].points), true});
            }
        }
    }
    eraseMarked(reaches, isCopy);
}

/// Whether the line could have reached a point only by leaving it and coming back.
bool isAwayFromEnds(const Reach& reach, const ReachSegment& near, Point point) {
    const std::span<const Point> points = reach.points;
    const auto isAway = [&](Point end, std::span<const Point> way) {
        return end != point || std::ranges::any_of(way, [&](Point each) {
                   return distance(each, point) > 4 * snapMetres;
               });
    };
    return isAway(points.front(), points.first(near.index + 1)) &&
           isAway(points.back(), points.subspan(near.index + 1));
}

void splitWhereLinesEnd(std::vector<Reach>& reaches, Problems& problems) {
    const ReachGraph graph = connect(reaches);
    const ReachIndex index(reaches);
    std::vector<Cut> cuts;
    for (const Junction& junction : graph.junctions) {
        const Point end = junction.position;
        std::vector<ReachSegment> near = index.touching(boxAround(end, snapMetres));
        std::erase_if(near, [&](const ReachSegment& each) {
            return each.segment.distanceTo(end) >= snapMetres ||
                   !isAwayFromEnds(reaches[each.reach], each, end);
        });
        for (const ReachSegment& each : nearestOfEachReach(std::move(near), end)) {
            cuts.push_back({each.reach, each.index, end});
            problems.push_back({"split",
                                fmt::format("Split {} where another line ends on it.",
                                            describe(reaches[each.reach])),
                                end, true});
        }
    }
    applyCuts(reaches, std::move(cuts));
}

/// Two rivers may each be drawn to the sea over one trunk, which then is a duplicate.
void splitWhereLinesMerge(std::vector<Reach>& reaches) {
    const auto keyOf = [](const Polyline& points, std::size_t end) {
        return hashOf(std::min(points[end - 1], points[end]),
                      std::max(points[end - 1], points[end]));
    };
    std::vector<std::pair<Key, int>> segments;
    for (int reach = 0; reach < std::ssize(reaches); ++reach) {
        for (std::size_t end = 1; end < reaches[reach].points.size(); ++end) {
            segments.emplace_back(keyOf(reaches[reach].points, end), reach);
        }
    }
    std::ranges::sort(segments);
    std::map<Key, Key> sharers; // For each shared segment, a hash of its reaches.
    for (std::size_t index = 1; index < segments.size(); ++index) {
        const auto [key, reach] = segments[index];
        if (key == segments[index - 1].first && reach != segments[index - 1].second) {
            sharers[key] += hashOf(reach, segments[index - 1].second);
        }
    }
    const auto sharersOf = [&](Key key) {
        return sharers.contains(key) ? sharers.at(key) : 0;
    };
    std::vector<Cut> cuts;
    for (int reach = 0; reach < std::ssize(reaches) && !sharers.empty(); ++reach) {
        const Polyline& points = reaches[reach].points;
        for (int vertex = 1; vertex + 1 < std::ssize(points); ++vertex) {
            if (sharersOf(keyOf(points, vertex)) != sharersOf(keyOf(points, vertex + 1))) {
                cuts.push_back({reach, vertex - 1, points[vertex]});
            }
        }
    }
    applyCuts(reaches, std::move(cuts));
}

} // namespace

double usualTolerance(const std::vector<Reach>& reaches) {
    constexpr std::size_t enoughToJudge = 1000;
    constexpr double fractionOfSegment = 0.25;
    std::vector<float> lengths;
    for (const Reach& reach : reaches) {
        for (const Segment& segment : segmentsOf(reach.points)) {
            lengths.push_back(static_cast<float>(segment.length()));
        }
    }
    const auto median = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, median);
    return std::max(NodingSettings().tolerance,
                    lengths.size() < enoughToJudge ? 0 : fractionOfSegment * *median);
}

void splitAtLineEnds(std::vector<Reach>& reaches) {
    Problems expected;
    dropEmpty(reaches);
    snapEnds(reaches, expected);
    splitWhereLinesEnd(reaches, expected);
}

void nodeLines(std::vector<Reach>& reaches, const NodingSettings& settings, Problems& problems) {
    dropEmpty(reaches);
    dropDuplicates(reaches, problems);
    detachFalseForks(reaches, settings.declarations);
    snapEnds(reaches, problems);
    trimOverlaps(reaches, problems);
    splitWhereLinesEnd(reaches, problems);
    splitWhereLinesMerge(reaches);
    for (Reach& reach : reaches) {
        removeSpikes(reach, problems);
    }
    dropEmpty(reaches);
    dropDuplicates(reaches, problems);
    trimOvershoots(reaches, settings, problems);
    closeGaps(reaches, settings, problems);
    splitRings(reaches);
    reportCrossings(reaches, problems);
}

} // namespace thalweg
