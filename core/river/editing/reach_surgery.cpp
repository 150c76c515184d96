#include "editing/reach_surgery.h"

#include "base/error.h"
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
            moveMarked(ownReach(network, index), marked, shift, radius);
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
