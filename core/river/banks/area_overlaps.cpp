#include "banks/area_overlaps.h"

#include "geometry/polyline.h"

namespace thalweg {
namespace {

constexpr double areaLandmarkWidths = 1.5;
constexpr double leastBodyWidths = 4;
/// A section must cross both banks nearly at right angles.
constexpr double leastAlignment = 0.9;
constexpr double greatestWidthRatio = 1.5;
/// A bank that is much longer than the centre line has a bay in it.
constexpr double greatestBankRatio = 1.5;
constexpr double visitorClearanceWidths = 3;

/// The point at which a section meets the outer ring.
struct Landing {
    SegmentHit hit;
    Point point;

    auto order() const { return std::pair(hit.segment, hit.fraction); }
};

struct Chord {
    Landing left;
    Landing right;
};

std::optional<Chord> chordAt(const MappedArea& area, const Station& station) {
    const Chord chord{{area.edges.cast(station.centre, station.leftward), station.left()},
                      {area.edges.cast(station.centre, -station.leftward), station.right()}};
    const auto isSquare = [&](const Landing& landing, Point outward) {
        return landing.hit && landing.hit.segment < std::ssize(area.polygon.front()) &&
               cross(outward, unit(area.edges[landing.hit.segment].vector())) > leastAlignment;
    };
    if (isSquare(chord.left, station.leftward) && isSquare(chord.right, -station.leftward)) {
        return chord;
    }
    return std::nullopt;
}

/// Appends the bank between two landings, unless it is longer than `limit`.
bool appendBank(const Ring& outer, const Landing& from, const Landing& to, double limit,
                Ring& ring) {
    ring.push_back(from.point);
    double length = 0;
    for (int edge = from.hit.segment; edge != to.hit.segment && length < limit;) {
        edge = (edge + 1) % static_cast<int>(outer.size());
        length += distance(ring.back(), outer[edge]);
        ring.push_back(outer[edge]);
    }
    length += distance(ring.back(), to.point);
    ring.push_back(to.point);
    return length < limit;
}

class OverlapFinder {
public:
    OverlapFinder(const MappedArea& area, const Courses& courses, const std::vector<Span>& visitors)
        : area_(area), courses_(courses) {
        std::vector<Box> boxes;
        for (const Span& visitor : visitors) {
            for (int interval = visitor.first; interval < visitor.last; ++interval) {
                intervals_.push_back({visitor.course, interval});
                boxes.push_back(
                    centreOf(intervals_.back()).bounds().grown(clearanceOf(intervals_.back())));
            }
        }
        index_ = BoxIndex(boxes);
    }

    /// Returns the chords at an overlap's two ends, if it is a plain stretch of channel.
    std::optional<std::array<Chord, 2>> chordsOf(const Span& overlap) const {
        const std::vector<Station>& stations = courses_[overlap.course].stations;
        const Station& first = stations[overlap.first];
        const Station& last = stations[overlap.last];
        const auto isPlain = [&](const Station& station) {
            return !station.crowded && !station.hasOwnBanks &&
                   station.span() < greatestWidthRatio * first.span() &&
                   first.span() < greatestWidthRatio * station.span();
        };
        if (!std::all_of(&first - 1, &last + 2, isPlain)) {
            return std::nullopt;
        }
        const auto upstream = chordAt(area_, first);
        const auto downstream = chordAt(area_, last);
        const Ring& outer = area_.polygon.front();
        const double limit = greatestBankRatio * (last.along - first.along);
        Ring ring;
        if (upstream && downstream &&
            appendBank(outer, upstream->right, downstream->right, limit, ring) &&
            appendBank(outer, downstream->left, upstream->left, limit, ring) &&
            !holdsIsland(ring) && !isVisited(ring, overlap)) {
            return std::array{*upstream, *downstream};
        }
        return std::nullopt;
    }

private:
    Segment centreOf(StationRef interval) const {
        return courses_[interval.course].interval(interval.station);
    }

    double clearanceOf(StationRef interval) const {
        const Station& station = courses_[interval.course].stations[interval.station];
        return station.hasOwnBanks ? visitorClearanceWidths * station.width : 0;
    }

    bool holdsIsland(const Ring& ring) const {
        return std::ranges::any_of(area_.edges.touching(boundsOf(ring)), [&](int edge) {
            return edge >= std::ssize(area_.polygon.front()) &&
                   encloses(ring, area_.edges[edge].start);
        });
    }

    bool isVisited(const Ring& ring, const Span& overlap) const {
        const std::vector<Segment> edges = edgesOf({ring});
        return std::ranges::any_of(index_.touching(boundsOf(ring)), [&](int number) {
            const StationRef interval = intervals_[number];
            if (interval.course == overlap.course && interval.station >= overlap.first - 1 &&
                interval.station <= overlap.last) {
                return false;
            }
            const Segment centre = centreOf(interval);
            return encloses(ring, centre.start) ||
                   std::ranges::any_of(edges, [&](const Segment& edge) {
                       return shortestLink(centre, edge).length() <= clearanceOf(interval);
                   });
        });
    }

    const MappedArea& area_;
    const Courses& courses_;
    std::vector<StationRef> intervals_;
    BoxIndex index_;
};

/// Chords never cross, so walking round the ring opens and closes them like brackets.
std::vector<Ring> cutAlongChords(const Ring& outer, const std::vector<Chord>& chords) {
    std::vector<std::pair<Landing, std::size_t>> landings;
    for (std::size_t chord = 0; chord < chords.size(); ++chord) {
        landings.emplace_back(chords[chord].left, chord);
        landings.emplace_back(chords[chord].right, chord);
    }
    std::ranges::sort(landings, {}, [](const auto& entry) { return entry.first.order(); });
    std::vector<Ring> finished;
    std::vector<Ring> open(1);
    std::vector<bool> opened(chords.size());
    auto next = landings.begin();
    for (int vertex = 0; vertex < std::ssize(outer); ++vertex) {
        open.back().push_back(outer[vertex]);
        for (; next != landings.end() && next->first.hit.segment == vertex; ++next) {
            open.back().push_back(next->first.point);
            if (opened[next->second]) {
                finished.push_back(std::move(open.back()));
                open.pop_back();
            } else {
                opened[next->second] = true;
                open.emplace_back();
            }
            open.back().push_back(next->first.point);
        }
    }
    finished.push_back(std::move(open.back()));
    return finished;
}

} // namespace

DividedArea divideArea(const MappedArea& area, const Courses& courses,
                       const std::vector<Span>& visitors) {
    const OverlapFinder finder(area, courses, visitors);
    DividedArea divided;
    std::vector<Chord> chords;
    for (const Span& visitor : visitors) {
        const Course& course = courses[visitor.course];
        double freeFrom = 0;
        for (int first = visitor.first + 1; first < visitor.last; ++first) {
            const Station& station = course.stations[first];
            if (station.along < freeFrom || !isLandmarkStation(course, first, areaLandmarkWidths)) {
                continue;
            }
            const Span overlap{visitor.course, first, overlapEnd(course, first, 1)};
            if (const auto pair =
                    overlap.last < visitor.last ? finder.chordsOf(overlap) : std::nullopt) {
                divided.overlaps.push_back(overlap);
                chords.insert(chords.end(), pair->begin(), pair->end());
                freeFrom =
                    course.stations[overlap.last + 1].along + leastBodyWidths * station.span();
            }
        }
    }
    std::vector<Ring> rings = cutAlongChords(area.polygon.front(), chords);
    rings.insert(rings.end(), area.polygon.begin() + 1, area.polygon.end());
    divided.parts = nestRings(std::move(rings));
    return divided;
}

} // namespace thalweg
