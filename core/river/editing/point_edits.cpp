#include "base/error.h"
#include "editing/curves.h"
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

/// Returns the reach's index in the network, and the vertex or the knot that an anchor stands for.
std::pair<int, Point> vertexOf(RiverNetwork& network, const Anchor& anchor,
                               double snap = sameVertexMetres) {
    const ReachPlace place = locate(network, anchor);
    Reach& reach = ownReach(network, place.reach);
    if (reach.knots.empty()) {
        const int vertex = vertexAt(reach, place.along, snap);
        return {place.reach, reach.points[vertex]};
    }
    const int knot = knotAt(reach, place.along, snap);
    return {place.reach, reach.knots[knot].position};
}

void removeVertices(Reach& reach, const std::set<Point>& gone) {
    if (std::vector<Knot> knots = reach.knots; !knots.empty()) {
        std::erase_if(knots, [&](const Knot& knot) { return gone.contains(knot.position); });
        setKnots(reach, std::move(knots));
        return;
    }
    Polyline points = reach.points;
    std::erase_if(points, [&](Point point) { return gone.contains(point); });
    redraw(reach, std::move(points));
}

} // namespace

void perform(RiverNetwork& network, const MovePoints& edit) {
    requireWithin("radius", edit.radius, 0, greatestRadiusMetres);
    std::vector<Point> vertices;
    bool areEnds = true;
    for (const Anchor& anchor : edit.points) {
        const auto [reach, vertex] = vertexOf(network, anchor);
        const Polyline& points = network.reaches[reach]->points;
        vertices.push_back(vertex);
        areEnds = areEnds && (vertex == points.front() || vertex == points.back());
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
    vertexOf(network, edit.at, samePointMetres);
}

void perform(RiverNetwork& network, const DeletePoints& edit) {
    std::map<int, std::set<Point>> doomed;
    for (const Anchor& anchor : edit.points) {
        const auto [reach, vertex] = vertexOf(network, anchor);
        doomed[reach].insert(vertex);
    }
    for (const auto& [index, vertices] : doomed) {
        for (const auto& other : network.reaches) {
            if (other != network.reaches[index] && (vertices.contains(other->points.front()) ||
                                                    vertices.contains(other->points.back()))) {
                throw Error(
                    "A junction cannot be deleted. Detach or delete a reach, or join the two.");
            }
        }
        removeVertices(ownReach(network, index), vertices);
    }
}

void perform(RiverNetwork& network, const SetTangent& edit) {
    const ReachPlace place = locate(network, edit.at);
    Reach& reach = ownReach(network, place.reach);
    if (reach.knots.empty()) {
        throw Error("Only a curve has tangents. Simplify {} first.", describe(reach));
    }
    const int index = knotAt(reach, place.along, sameVertexMetres);
    const auto [behind, ahead] =
        place.isReversed ? std::pair(edit.ahead, edit.behind) : std::pair(edit.behind, edit.ahead);
    std::vector<Knot> knots = reach.knots;
    const std::array<Point, 2> old = handlesOf(knots, index);
    knots[index].handles.reset();
    if (behind || ahead) {
        const Point tangent = unit(ahead ? *ahead : -*behind);
        knots[index].handles = {behind.value_or(tangent * -norm(old[0])),
                                ahead.value_or(tangent * norm(old[1]))};
        for (const Point handle : *knots[index].handles) {
            requireWithin("handle's length", norm(handle), samePointMetres, greatestRadiusMetres);
        }
    }
    setKnots(reach, std::move(knots));
}

void perform(RiverNetwork& network, const SimplifyReaches& edit) {
    requireWithin("tolerance", edit.tolerance, leastRadiusMetres, greatestRadiusMetres);
    for (const int index : locateAllWhole(network, edit.reaches)) {
        Reach& reach = ownReach(network, index);
        reach.knots.clear();
        setKnots(reach, simplifiedKnots(reach.points, edit.tolerance));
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
        moveEnds(network, from, to, followingPerShift * distance(from, to));
    }
    redraw(ownReach(network, place.reach), std::move(points));
}

} // namespace thalweg
