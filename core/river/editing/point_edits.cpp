#include "base/error.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "geometry/polyline.h"

#include <algorithm>
#include <map>
#include <set>

namespace thalweg {
namespace {

/// In a line that was imported anew, a vertex this near stands for the one that was edited.
constexpr double sameVertexMetres = 1;
constexpr double samePointMetres = 0.01;
/// A junction that slides stops this far short of the next.
constexpr double slideMarginMetres = 1;

/// Returns the reach's index in the network, and the vertex's index in the reach.
std::pair<int, int> vertexOf(RiverNetwork& network, const Anchor& anchor) {
    const ReachPlace place = locate(network, anchor);
    return {place.reach, vertexAt(ownReach(network, place.reach), place.along, sameVertexMetres)};
}

/// Moves every reach end that is at `from` exactly to `to`.
void mergeEnds(RiverNetwork& network, Point from, Point to) {
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        Polyline points = network.reaches[index]->points;
        if (points.front() == from || points.back() == from) {
            (points.front() == from ? points.front() : points.back()) = to;
            redraw(ownReach(network, index), std::move(points));
        }
    }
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

} // namespace

void perform(RiverNetwork& network, const MovePoints& edit) {
    requireWithin("radius", edit.radius, 0, greatestRadiusMetres);
    std::vector<Point> vertices;
    bool areEnds = true;
    for (const Anchor& anchor : edit.points) {
        const auto [reach, vertex] = vertexOf(network, anchor);
        const Polyline& points = network.reaches[reach]->points;
        vertices.push_back(points[vertex]);
        areEnds = areEnds && (vertex == 0 || vertex + 1 == std::ssize(points));
    }
    if (!edit.onto) {
        moveVertices(network, vertices, edit.shift, edit.radius);
        return;
    }
    if (vertices.size() != 1 || !areEnds) {
        throw Error("Only the end of a reach can join another river.");
    }
    const ReachPlace place = locate(network, *edit.onto);
    const Point junction = splitAt(network, place.reach, place.along);
    const Point shift = junction - vertices.front();
    moveVertices(network, vertices, shift, edit.radius);
    mergeEnds(network, vertices.front() + shift, junction);
}

void perform(RiverNetwork& network, const InsertPoint& edit) {
    const ReachPlace place = locate(network, edit.at);
    vertexAt(ownReach(network, place.reach), place.along, samePointMetres);
}

void perform(RiverNetwork& network, const DeletePoints& edit) {
    std::map<int, std::set<Point>> doomed;
    for (const Anchor& anchor : edit.points) {
        const auto [reach, vertex] = vertexOf(network, anchor);
        doomed[reach].insert(network.reaches[reach]->points[vertex]);
    }
    for (const auto& [index, vertices] : doomed) {
        Polyline points = network.reaches[index]->points;
        for (const auto& other : network.reaches) {
            if (other != network.reaches[index] && (vertices.contains(other->points.front()) ||
                                                    vertices.contains(other->points.back()))) {
                throw Error(
                    "A junction cannot be deleted. Detach or delete a reach, or join the two.");
            }
        }
        std::erase_if(points, [&gone = vertices](Point point) { return gone.contains(point); });
        redraw(ownReach(network, index), std::move(points));
    }
}

void perform(RiverNetwork& network, const SlideJunction& edit) {
    requireWithin("radius", edit.radius, 0, greatestRadiusMetres);
    const int upperIndex = locate(network, edit.upper).reach;
    const int lowerIndex = locate(network, edit.lower).reach;
    Reach upper = *network.reaches[upperIndex];
    Reach lower = *network.reaches[lowerIndex];
    const Point junction = upper.points.back();
    if (junction != lower.points.front()) {
        throw Error("The two reaches do not meet there.");
    }
    Reach whole = upper;
    whole.points.insert(whole.points.end(), lower.points.begin() + 1, lower.points.end());
    const MeasuredLine line(whole.points);
    const double margin = std::min(slideMarginMetres, line.length() / 2);
    const int vertex =
        vertexAt(whole, std::clamp(line.alongNearest(edit.to), margin, line.length() - margin),
                 samePointMetres);
    const Point target = whole.points[vertex];

    // Each reach keeps its bank offsets wherever they now lie, since they act on the whole course.
    const double oldLength = lengthOf(upper.points);
    upper.points.assign(whole.points.begin(), whole.points.begin() + vertex + 1);
    lower.points.assign(whole.points.begin() + vertex, whole.points.end());
    for (BankOffset& bankOffset : lower.bankOffsets) {
        bankOffset.along += oldLength - lengthOf(upper.points);
    }

    RiverNetwork branches = network;
    std::erase(branches.reaches, network.reaches[upperIndex]);
    std::erase(branches.reaches, network.reaches[lowerIndex]);
    refineEndsAt(branches, junction, edit.radius);
    moveVertices(branches, {junction}, target - junction, edit.radius);
    mergeEnds(branches, junction + (target - junction), target);
    auto next = branches.reaches.begin();
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        const bool isMain = index == upperIndex || index == lowerIndex;
        network.reaches[index] =
            isMain ? std::make_shared<const Reach>(index == upperIndex ? upper : lower) : *next++;
    }
}

void perform(RiverNetwork& network, const DetachEnd& edit) {
    requireWithin("gap", edit.gap, leastRadiusMetres, greatestRadiusMetres);
    const ReachPlace place = locate(network, edit.end);
    Reach& reach = ownReach(network, place.reach);
    const MeasuredLine line(reach.points);
    if (edit.gap > 0.9 * line.length()) {
        throw Error("The reach is too short to be cut back from the junction. Delete it instead.");
    }
    const bool atStart = place.along < line.length() / 2;
    (atStart ? reach.startCorners : reach.endCorners) = {};
    reach.points =
        atStart ? line.between(edit.gap, line.length()) : line.between(0, line.length() - edit.gap);
    for (BankOffset& bankOffset : reach.bankOffsets) {
        bankOffset.along -= atStart ? edit.gap : 0;
    }
}

void perform(RiverNetwork& network, const Reroute& edit) {
    constexpr double followingPerShift = 6;
    const ReachPlace place = locateWhole(network, edit.reach);
    Polyline points = edit.points;
    if (points.size() < 2) {
        throw Error("A reach cannot be rerouted along less than two points.");
    }
    if (place.isReversed) {
        std::ranges::reverse(points);
    }
    for (const bool atStart : {true, false}) {
        const Polyline& old = network.reaches[place.reach]->points;
        const Point from = atStart ? old.front() : old.back();
        const Point to = atStart ? points.front() : points.back();
        const double radius = followingPerShift * distance(from, to);
        refineEndsAt(network, from, radius);
        moveVertices(network, {from}, to - from, radius);
        mergeEnds(network, from + (to - from), to);
    }
    redraw(ownReach(network, place.reach), std::move(points));
}

} // namespace thalweg
