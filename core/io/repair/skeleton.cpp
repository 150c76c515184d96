#include "repair/skeleton.h"

#include "banks/subdivision.h"
#include "geometry/polyline.h"
#include "geometry/triangle_mesh.h"

#include <map>
#include <queue>

namespace thalweg {
namespace {

/// The centre of the smallest circle round a triangle, which always lies in it.
Skeleton::Node nodeOf(const Ring& corners) {
    const std::vector<Segment> edges = edgesOf({corners});
    const Segment longest = std::ranges::max(edges, {}, &Segment::length);
    const Point middle = longest.at(0.5);
    const Point apex = (corners[0] - longest.start) + (corners[1] - longest.end) + corners[2];
    const Point inward = leftOf(unit(longest.vector()));
    const double excess = dot(apex - longest.start, apex - longest.end);
    const double rise = excess > 0 ? excess / (2 * dot(apex - middle, inward)) : 0;
    return {middle + inward * rise, std::hypot(rise, longest.length() / 2)};
}

} // namespace

Skeleton::Skeleton(const Polygon& polygon) {
    // A sliver would otherwise be cut into millions of pieces.
    constexpr double leastWidthMetres = 0.5;
    const double meanWidth = 2 * areaOf(polygon) / perimeterOf(polygon.front());
    const TriangleMesh mesh =
        triangulate(subdivide(polygon, {}, std::max(meanWidth, leastWidthMetres)), {});
    std::map<std::pair<int, int>, int> owners;
    std::vector<Box> boxes;
    for (int triangle = 0; triangle < std::ssize(mesh.triangles); ++triangle) {
        const auto corners = mesh.corners(triangle);
        triangles_.emplace_back(corners.begin(), corners.end());
        boxes.push_back(boundsOf(corners));
        nodes_.push_back(nodeOf(triangles_.back()));
        for (int side = 0; side < 3; ++side) {
            const Triangle& vertices = mesh.triangles[triangle];
            const auto [owner, isNew] =
                owners.try_emplace(std::minmax(vertices[side], vertices[(side + 1) % 3]), triangle);
            if (!isNew) {
                nodes_[triangle].neighbours.push_back(owner->second);
                nodes_[owner->second].neighbours.push_back(triangle);
            }
        }
    }
    boxes_ = BoxIndex(boxes);
}

int Skeleton::nodeAt(Point point) const {
    const auto distanceTo = [&](int node) {
        const Ring& corners = triangles_[node];
        return encloses(corners, point) ? 0 : distanceToRing(corners, point);
    };
    return std::ranges::min(
        boxes_.touching(boxAround(point, 1e-6 + distanceTo(boxes_.nearest(point)))), {},
        distanceTo);
}

std::vector<int> Skeleton::nodesAlong(const Segment& segment) const {
    std::vector<int> found = boxes_.touching(segment.bounds());
    std::erase_if(found, [&](int node) {
        const Ring& corners = triangles_[node];
        return !encloses(corners, segment.start) &&
               !crossingFraction(segment, edgeOf(corners, 0)) &&
               !crossingFraction(segment, edgeOf(corners, 1)) &&
               !crossingFraction(segment, edgeOf(corners, 2));
    });
    return found;
}

double Skeleton::stepCost(int from, int to) const {
    return distance(nodes_[from].position, nodes_[to].position) /
           (nodes_[from].radius + nodes_[to].radius);
}

std::vector<int> Skeleton::Ways::from(int node) const {
    std::vector<int> path;
    for (; node >= 0; node = previous[node]) {
        path.push_back(node);
    }
    return path;
}

Skeleton::Ways Skeleton::search(const std::vector<int>& starts, const NodeTest& isGoal,
                                const NodeTest& isBarred) const {
    Ways ways{std::vector(nodes_.size(), infinity), std::vector(nodes_.size(), -1)};
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
    for (const int start : starts) {
        ways.costs[start] = 0;
        waiting.emplace(0, start);
    }
    while (!waiting.empty() && ways.goal < 0) {
        const auto [cost, node] = waiting.top();
        waiting.pop();
        ways.goal = isGoal && isGoal(node) ? node : -1;
        for (const int next : nodes_[node].neighbours) {
            if (const double onward = cost + stepCost(node, next);
                onward < ways.costs[next] && !(isBarred && isBarred(next))) {
                ways.costs[next] = onward;
                ways.previous[next] = node;
                waiting.emplace(onward, next);
            }
        }
    }
    return ways;
}

std::vector<double> Skeleton::depthsInDeadEnds(const std::vector<int>& anchors) const {
    std::vector<std::size_t> degrees(nodes_.size());
    std::ranges::transform(nodes_, degrees.begin(),
                           [](const Node& node) { return node.neighbours.size(); });
    for (const int anchor : anchors) {
        degrees[anchor] = nodes_.size() + 4;
    }
    std::vector<bool> pruned(nodes_.size());
    for (int leaf = 0; leaf < std::ssize(nodes_); ++leaf) {
        for (int node = leaf; node >= 0 && degrees[node] == 1 && !pruned[node];) {
            pruned[node] = true;
            node = *std::ranges::find_if(nodes_[node].neighbours,
                                         [&](int next) { return !pruned[next]; });
            --degrees[node];
        }
    }
    std::vector<int> core;
    for (int node = 0; node < std::ssize(nodes_); ++node) {
        if (!pruned[node]) {
            core.push_back(node);
        }
    }
    return search(core).costs;
}

Polyline Skeleton::lineThrough(const std::vector<int>& path) const {
    constexpr double leastStepRadii = 0.5;
    Polyline line;
    for (const int node : path) {
        if (line.empty() ||
            distance(line.back(), nodes_[node].position) > leastStepRadii * nodes_[node].radius) {
            line.push_back(nodes_[node].position);
        }
    }
    return line;
}

double Skeleton::widthAlong(const std::vector<int>& path) const {
    std::vector<std::pair<double, double>> radii; // Each radius, and the length that it covers.
    double remaining = 0;
    for (const int node : path) {
        const std::vector<int>& neighbours = nodes_[node].neighbours;
        radii.emplace_back(nodes_[node].radius, 1e-9);
        for (const int next : neighbours) {
            radii.back().second += std::min(nodes_[node].radius,
                                            distance(nodes_[node].position, nodes_[next].position));
        }
        remaining += radii.back().second / 2;
    }
    std::ranges::sort(radii);
    return 2 * std::ranges::find_if(radii, [&](const auto& entry) {
                   return (remaining -= entry.second) <= 0;
               })->first;
}

} // namespace thalweg
