#include "editing/reach_surgery.h"

#include "base/error.h"
#include "editing/curves.h"
#include "geometry/polyline.h"

#include <algorithm>
#include <set>

namespace thalweg {
namespace {

constexpr double shortestReachMetres = 0.25;

/// Moves bank offsets by `map`, from old distances to new. One beyond an end stays as far beyond.
template <typename Map>
void carryBankOffsets(Reach& reach, double oldLength, Map map) {
    for (BankOffset& bankOffset : reach.bankOffsets) {
        const double within = std::clamp(bankOffset.along, 0.0, oldLength);
        bankOffset.along += map(within) - within;
    }
}

void setPoints(Reach& reach, Polyline points) {
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (lengthOf(points) < shortestReachMetres) {
        throw Error("That would leave {} with no length. Delete the reach instead.",
                    describe(reach));
    }
    reach.points = std::move(points);
}

/// The distance along a curved reach of each of its knots.
std::vector<double> knotDistancesOf(const Reach& reach) {
    const MeasuredLine line(reach.points);
    std::vector<double> distances;
    for (std::size_t vertex = 0; vertex < reach.points.size(); ++vertex) {
        if (distances.size() < reach.knots.size() &&
            reach.points[vertex] == reach.knots[distances.size()].position) {
            distances.push_back(line.distances()[vertex]);
        }
    }
    return distances;
}

/// Returns false, and does nothing, unless every vertex that is to move is a knot.
bool moveKnots(Reach& reach, const std::set<Point>& wanted, Point shift) {
    std::vector<Knot> knots = reach.knots;
    std::ptrdiff_t count = 0;
    for (Knot& knot : knots) {
        if (wanted.contains(knot.position)) {
            knot.position += shift;
            ++count;
        }
    }
    if (count <
        std::ranges::count_if(reach.points, [&](Point point) { return wanted.contains(point); })) {
        return false;
    }
    setKnots(reach, std::move(knots));
    return true;
}

/// Adds vertices near a junction, so that a move with a falloff can bend a sparse line.
void refineEndsAt(RiverNetwork& network, Point junction, double radius) {
    for (int index = 0; index < std::ssize(network.reaches) && radius > 0; ++index) {
        const Polyline& points = network.reaches[index]->points;
        const bool atStart = points.front() == junction;
        if (const bool atEnd = points.back() == junction; atStart || atEnd) {
            const double length = lengthOf(points);
            Reach& reach = ownReach(network, index);
            for (const double fraction : {0.25, 0.5, 0.75, 1.0}) {
                vertexAt(reach, atStart ? fraction * radius : length - fraction * radius,
                         radius / 6);
            }
        }
    }
}

void moveMarked(Reach& reach, const std::vector<bool>& marked, Point shift, double radius) {
    const MeasuredLine line(reach.points);
    const std::vector<double>& distances = line.distances();
    const int last = static_cast<int>(distances.size()) - 1;
    std::vector<double> weights(distances.size());
    for (const int step : {1, -1}) {
        const int end = step > 0 ? last : 0;
        std::optional<double> from;
        for (int index = last - end; index != end + step; index += step) {
            if (marked[index]) {
                from = distances[index];
                weights[index] = 1;
            } else if (from && radius > 0) {
                const double range =
                    marked[end] ? radius : std::min(radius, std::abs(distances[end] - *from));
                weights[index] = std::max(
                    weights[index], smootherStep(1 - std::abs(distances[index] - *from) / range));
            }
        }
    }
    Polyline points = reach.points;
    for (int index = 0; index <= last; ++index) {
        points[index] += shift * weights[index];
    }
    const MeasuredLine moved(points);
    carryBankOffsets(reach, line.length(), [&](double along) {
        const int index = line.segmentAt(along);
        const double fraction =
            (along - distances[index]) / (distances[index + 1] - distances[index]);
        return mix(moved.distances()[index], moved.distances()[index + 1], fraction);
    });
    setPoints(reach, std::move(points));
}

} // namespace

Reach& ownReach(RiverNetwork& network, int index) {
    const auto reach = std::make_shared<Reach>(*network.reaches[index]);
    network.reaches[index] = reach;
    return *reach;
}

int unusedId(const RiverNetwork& network) {
    int greatest = 0;
    for (const auto& reach : network.reaches) {
        greatest = std::max(greatest, reach->id);
    }
    return greatest + 1;
}

int unusedAreaId(const RiverNetwork& network) {
    return network.areas.empty() ? 1 : std::ranges::max(network.areas, {}, &WaterArea::id)->id + 1;
}

void redraw(Reach& reach, Polyline points) {
    const MeasuredLine before(reach.points);
    setPoints(reach, std::move(points));
    const MeasuredLine after(reach.points);
    carryBankOffsets(reach, before.length(),
                     [&](double along) { return after.alongNearest(before.pointAt(along)); });
}

int vertexAt(Reach& reach, double along, double snap) {
    const MeasuredLine line(reach.points);
    along = std::clamp(along, 0.0, line.length());
    const int before = line.segmentAt(along);
    const double behind = along - line.distances()[before];
    const double ahead = line.distances()[before + 1] - along;
    if (std::min(behind, ahead) <= snap) {
        return behind < ahead ? before : before + 1;
    }
    reach.points.insert(reach.points.begin() + before + 1, line.pointAt(along));
    return before + 1;
}

void setKnots(Reach& reach, std::vector<Knot> knots) {
    const auto repeats = std::ranges::unique(knots, {}, &Knot::position);
    knots.erase(repeats.begin(), repeats.end());
    const std::vector<double> before = knotDistancesOf(reach);
    if (knots.size() != before.size() || knots.size() != reach.knots.size()) {
        redraw(reach, knots.empty() ? Polyline() : lineThrough(knots));
        reach.knots = std::move(knots);
        return;
    }
    setPoints(reach, lineThrough(knots));
    reach.knots = std::move(knots);
    const std::vector<double> after = knotDistancesOf(reach);
    carryBankOffsets(reach, before.back(), [&](double along) {
        const auto end = std::upper_bound(before.begin(), before.end() - 1, along) - before.begin();
        return mix(after[end - 1], after[end],
                   (along - before[end - 1]) / (before[end] - before[end - 1]));
    });
}

void refitKnots(RiverNetwork& network, int index) {
    if (const Reach& reach = *network.reaches[index]; !reach.knots.empty()) {
        if (std::vector<Knot> knots = knotsFittedTo(reach.points, reach.knots);
            knots != reach.knots) {
            ownReach(network, index).knots = std::move(knots);
        }
    }
}

int knotAt(Reach& reach, double along, double snap) {
    const std::vector<double> distances = knotDistancesOf(reach);
    const auto after = static_cast<int>(
        std::upper_bound(distances.begin() + 1, distances.end() - 1, along) - distances.begin());
    const double behind = along - distances[after - 1];
    const double ahead = distances[after] - along;
    if (std::min(behind, ahead) <= snap) {
        return behind < ahead ? after - 1 : after;
    }
    std::vector<Knot> knots = reach.knots;
    if (auto& handles = knots[after - 1].handles) {
        (*handles)[1] = (*handles)[1] * (behind / (behind + ahead));
    }
    if (auto& handles = knots[after].handles) {
        (*handles)[0] = (*handles)[0] * (ahead / (behind + ahead));
    }
    knots.insert(knots.begin() + after, {MeasuredLine(reach.points).pointAt(along)});
    setKnots(reach, std::move(knots));
    return after;
}

void moveVertices(RiverNetwork& network, const std::vector<Point>& vertices, Point shift,
                  double radius) {
    const Box bounds = boundsOf(vertices);
    const std::set<Point> wanted(vertices.begin(), vertices.end());
    const auto isWanted = [&](Point point) {
        return bounds.contains(point) && wanted.contains(point);
    };
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        const Polyline& points = network.reaches[index]->points;
        if (std::ranges::any_of(points, isWanted)) {
            std::vector<bool> marked(points.size());
            std::transform(points.begin(), points.end(), marked.begin(), isWanted);
            refitKnots(network, index);
            if (Reach& reach = ownReach(network, index); !moveKnots(reach, wanted, shift)) {
                moveMarked(reach, marked, shift, radius);
            }
        }
    }
}

void moveEnds(RiverNetwork& network, Point from, Point to, double radius) {
    refineEndsAt(network, from, radius);
    moveVertices(network, {from}, to - from, radius);
    mergeEnds(network, from + (to - from), to);
}

void mergeEnds(RiverNetwork& network, Point from, Point to) {
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        Polyline points = network.reaches[index]->points;
        if (points.front() == from || points.back() == from) {
            (points.front() == from ? points.front() : points.back()) = to;
            Reach& reach = ownReach(network, index);
            redraw(reach, std::move(points));
            for (Knot& knot : reach.knots) {
                knot.position = knot.position == from ? to : knot.position;
            }
        }
    }
}

Point splitAt(RiverNetwork& network, int index, double along) {
    const double length = lengthOf(network.reaches[index]->points);
    if (along < 2 * shortestReachMetres || along > length - 2 * shortestReachMetres) {
        return along < length / 2 ? network.reaches[index]->points.front()
                                  : network.reaches[index]->points.back();
    }
    const int id = unusedId(network);
    Reach& upper = ownReach(network, index);
    const int vertex = vertexAt(upper, along, shortestReachMetres / 2);
    Reach lower = upper;
    upper.points.resize(vertex + 1);
    lower.points.erase(lower.points.begin(), lower.points.begin() + vertex);
    lower.id = id;
    upper.endCorners = lower.startCorners = {};

    along = lengthOf(upper.points);
    std::erase_if(upper.bankOffsets,
                  [&](const BankOffset& bankOffset) { return bankOffset.along > along; });
    std::erase_if(lower.bankOffsets,
                  [&](const BankOffset& bankOffset) { return bankOffset.along <= along; });
    for (BankOffset& bankOffset : lower.bankOffsets) {
        bankOffset.along -= along;
    }
    if (upper.settled) {
        upper.settled->out = lower.settled->in =
            mix(upper.settled->in, upper.settled->out, along / length);
    }
    network.reaches.push_back(std::make_shared<const Reach>(std::move(lower)));
    return upper.points.back();
}

int straightOn(const RiverNetwork& network, int index, bool downstream) {
    const auto endOf = [](const Polyline& points, bool isLast) {
        return isLast ? Segment{points[points.size() - 2], points.back()}
                      : Segment{points[0], points[1]};
    };
    const Segment own = endOf(network.reaches[index]->points, downstream);
    int straightest = -1;
    double greatestAlignment = -infinity;
    for (int other = 0; other < std::ssize(network.reaches); ++other) {
        const Segment next = endOf(network.reaches[other]->points, !downstream);
        if (downstream ? next.start == own.end : next.end == own.start) {
            if (const double alignment = dot(unit(own.vector()), unit(next.vector()));
                alignment > greatestAlignment) {
                straightest = other;
                greatestAlignment = alignment;
            }
        }
    }
    return straightest;
}

int countEndsAt(const RiverNetwork& network, Point point) {
    return static_cast<int>(std::ranges::count_if(network.reaches, [&](const auto& reach) {
        return reach->points.front() == point || reach->points.back() == point;
    }));
}

} // namespace thalweg
