#include "repair/coastlines.h"

#include "geometry/overlay.h"
#include "geometry/stretches.h"

#include <map>
#include <set>

namespace thalweg {
namespace {

/// Joins the lines that follow one another. A closed coast ends at its first point.
std::vector<Polyline> chainedCoasts(const std::vector<Polyline>& lines) {
    std::multimap<Point, const Polyline*> unused;
    std::set<Point> ends;
    for (const Polyline& line : lines) {
        unused.emplace(line.front(), &line);
        ends.insert(line.back());
    }
    std::vector<Polyline> chains;
    for (const bool takesRings : {false, true}) {
        for (const Polyline& line : lines) {
            Polyline chain{line.front()};
            for (auto next = unused.find(line.front());
                 next != unused.end() && (takesRings || !ends.contains(line.front()));
                 next = unused.find(chain.back())) {
                chain.insert(chain.end(), next->second->begin() + 1, next->second->end());
                unused.erase(next);
            }
            if (chain.size() > 1) {
                chains.push_back(std::move(chain));
            }
        }
    }
    return chains;
}

/// The edge of a box as a closed line that runs anticlockwise.
MeasuredLine rimOf(const Box& box) {
    Polyline rim = ringOf(box);
    rim.push_back(rim.front());
    return MeasuredLine(rim);
}

/// Appends the corners between two distances, the second of which may lie in a second lap.
void appendRimCorners(const MeasuredLine& rim, double from, double to, Ring& ring) {
    for (int corner = 1; corner < 8; ++corner) {
        const double along = rim.distances()[corner % 4] + (corner < 4 ? 0 : rim.length());
        if (along > from && along < to) {
            ring.push_back(rim.points()[corner % 4]);
        }
    }
}

/// Closes lines that run from rim to rim, with the water on their left, into rings.
std::vector<Ring> closedAlongRim(const std::vector<Polyline>& lines, const MeasuredLine& rim) {
    std::multimap<double, const Polyline*> starts;
    for (const Polyline& line : lines) {
        starts.emplace(rim.alongNearest(line.front()), &line);
    }
    std::vector<Ring> rings;
    while (!starts.empty()) {
        const auto first = starts.begin();
        Ring& ring = rings.emplace_back();
        for (auto next = first;;) {
            std::ranges::copy(*next->second, std::back_inserter(ring));
            if (next != first) {
                starts.erase(next);
            }
            const double from = rim.alongNearest(ring.back());
            next = starts.lower_bound(from);
            const bool wraps = next == starts.end();
            next = wraps ? starts.begin() : next;
            appendRimCorners(rim, from, next->first + (wraps ? rim.length() : 0), ring);
            if (next == first) {
                break;
            }
        }
        starts.erase(first);
    }
    return rings;
}

} // namespace

std::vector<Polygon> seaBeside(std::vector<Polyline> coastlines, const Box& box) {
    constexpr double leastSquareMetres = 1;
    std::erase_if(coastlines, [](const Polyline& line) { return line.size() < 2; });
    const SegmentIndex edges(edgesOf({ringOf(box)}));
    const MeasuredLine rim = rimOf(box);
    std::vector<Polyline> open;
    std::vector<Polygon> islands;
    for (Polyline& chain : chainedCoasts(coastlines)) {
        if (chain.front() == chain.back() && signedArea(chain) > 0) {
            chain.pop_back();
            if (boundsOf(chain).touches(box) && chain.size() > 2) {
                islands.push_back({std::move(chain)});
            }
            continue;
        }
        std::ranges::reverse(chain);
        const MeasuredLine line(chain);
        for (const Stretch& stretch : stretchesOf(line, edges, true)) {
            Polyline& part = open.emplace_back(line.between(stretch.from, stretch.to));
            part.insert(part.begin(), rim.pointAt(rim.alongNearest(part.front())));
            part.push_back(rim.pointAt(rim.alongNearest(part.back())));
        }
    }
    std::vector<Ring> rings = closedAlongRim(open, rim);
    if (open.empty() && !islands.empty()) {
        rings.push_back(ringOf(box));
    }
    std::vector<Polygon> sea;
    for (Ring& ring : rings) {
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        if (ring.size() > 2) {
            std::ranges::move(subtract({ring}, islands, leastSquareMetres),
                              std::back_inserter(sea));
        }
    }
    return sea;
}

} // namespace thalweg
