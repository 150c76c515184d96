#include "banks/subdivision.h"

#include "banks/outline.h"

namespace thalweg {
namespace {

constexpr double edgesPerWidth = 3.5;
/// How fast the length of edges may grow with distance along a ring.
constexpr double grading = 0.3;
constexpr double gradingSlack = 1.5;

Ring withoutTinyEdges(const Ring& ring, const std::vector<Segment>& fixedEdges, double tiny) {
    const auto isAnchor = [&](Point point) {
        return std::ranges::any_of(fixedEdges, [&](const Segment& edge) {
            return edge.start == point || edge.end == point;
        });
    };
    Ring kept;
    for (int index = 0; index < std::ssize(ring); ++index) {
        const Point next = around(ring, index + 1);
        const bool crowdsPrevious = !kept.empty() && distance(kept.back(), ring[index]) < tiny;
        const bool crowdsNext =
            distance(ring[index], next) < tiny && (index + 1 == std::ssize(ring) || isAnchor(next));
        if (!(crowdsPrevious || crowdsNext) || isAnchor(ring[index])) {
            kept.push_back(ring[index]);
        }
    }
    return kept.size() < 3 ? ring : kept;
}

Ring graded(const Ring& ring, const std::vector<Segment>& fixedEdges, double shortest) {
    const int count = static_cast<int>(ring.size());
    std::vector<double> spacings(count, infinity);
    for (int index = 0; index < count; ++index) {
        const Segment edge = edgeOf(ring, index);
        const double length = edge.length() / (isAmong(edge, fixedEdges) ? edgesPerSection : 1);
        for (const int end : {index, index + 1}) {
            around(spacings, end) = std::min(around(spacings, end), std::max(length, shortest));
        }
    }
    for (int step = 0; step < 2 * count; ++step) {
        for (const auto& [from, to] : {std::pair(step % count, step % count + 1),
                                       std::pair(-step % count, -step % count - 1)}) {
            const double grown =
                around(spacings, from) + grading * distance(around(ring, from), around(ring, to));
            around(spacings, to) = std::min(around(spacings, to), grown);
        }
    }
    Ring result;
    for (int index = 0; index < count; ++index) {
        const Segment edge = edgeOf(ring, index);
        appendHalved(result, edge, [&](const Segment& piece) {
            const double spacing =
                std::min(spacings[index] + grading * distance(edge.start, piece.at(0.5)),
                         around(spacings, index + 1) + grading * distance(edge.end, piece.at(0.5)));
            return piece.length() > gradingSlack * spacing && !isAmong(piece, fixedEdges);
        });
    }
    return result;
}

} // namespace

Polygon subdivide(const Polygon& polygon, const std::vector<Segment>& fixedEdges, double narrowest,
                  double longest) {
    const double shortest = std::min(narrowest / 8, 2.0);
    Polygon cleaned;
    for (const Ring& ring : polygon) {
        cleaned.push_back(withoutTinyEdges(ring, fixedEdges, shortest / 20));
    }
    const SegmentIndex edges(edgesOf(cleaned));
    Polygon result;
    int edge = 0;
    for (const Ring& ring : cleaned) {
        Ring halved;
        for (std::size_t index = 0; index < ring.size(); ++index, ++edge) {
            appendHalved(halved, edges[edge], [&](const Segment& piece) {
                const Point inward = leftOf(unit(piece.vector()));
                return piece.length() > 2 * shortest && !isAmong(piece, fixedEdges) &&
                       (piece.length() > longest ||
                        piece.length() * edgesPerWidth >
                            edges.cast(piece.at(0.5), inward, edge).distance);
            });
        }
        result.push_back(graded(halved, fixedEdges, shortest));
    }
    return result;
}

void addVerticesAtEnds(Polygon& polygon, const std::vector<Segment>& sections,
                       const std::vector<Segment>& fixedEdges) {
    constexpr double onEdgeMetres = 0.02;
    for (Ring& ring : polygon) {
        for (const Segment& edge : edgesOf({std::exchange(ring, {})})) {
            std::vector<double> fractions{0};
            for (const Segment& section : sections) {
                for (const Point end : {section.start, section.end}) {
                    if (edge.distanceTo(end) < onEdgeMetres && !isAmong(edge, fixedEdges) &&
                        std::min(distance(end, edge.start), distance(end, edge.end)) >
                            onEdgeMetres) {
                        fractions.push_back(edge.nearestFraction(end));
                    }
                }
            }
            std::ranges::sort(fractions);
            for (const double fraction : fractions) {
                ring.push_back(edge.at(fraction));
            }
        }
    }
}

} // namespace thalweg
