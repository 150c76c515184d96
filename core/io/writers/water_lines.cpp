#include "writers/water_lines.h"

#include <optional>

namespace thalweg {
namespace {

/// The mesh has no depth between two shores. It is taken as this fraction of the way across.
constexpr double depthPerWidth = 0.05;
constexpr double deepestGuessMetres = 0.5;

WaterPoint pointAlong(const WaterEdge& edge, double fraction) {
    const auto& [from, to] = edge;
    return {mix(from.pixel, to.pixel, fraction), mix(from.level, to.level, fraction),
            mix(from.depth, to.depth, fraction), mix(from.speed, to.speed, fraction)};
}

std::optional<WaterEdge> clippedTo(const Box& box, WaterEdge edge) {
    for (double Point::* axis : {&Point::x, &Point::y}) {
        const auto [low, high] = std::minmax(edge[0].pixel.*axis, edge[1].pixel.*axis);
        if (high < box.low.*axis || low > box.high.*axis) {
            return std::nullopt;
        }
        const WaterEdge whole = edge;
        for (WaterPoint& end : edge) {
            const double inside = std::clamp(end.pixel.*axis, box.low.*axis, box.high.*axis);
            if (inside != end.pixel.*axis) {
                end = pointAlong(whole, (inside - whole[0].pixel.*axis) /
                                            (whole[1].pixel.*axis - whole[0].pixel.*axis));
                end.pixel.*axis = inside;
            }
        }
    }
    return edge;
}

/// Returns each triangle's three edges, directed anticlockwise, in a sorted list.
std::vector<std::array<int, 2>> halfEdgesOf(const ExportMesh& water) {
    std::vector<std::array<int, 2>> halfEdges;
    halfEdges.reserve(3 * water.triangles.size());
    for (const auto& [first, second, third] : water.triangles) {
        halfEdges.insert(halfEdges.end(), {{first, second}, {second, third}, {third, first}});
    }
    std::ranges::sort(halfEdges);
    return halfEdges;
}

} // namespace

WaterLines waterLinesOf(const ExportMesh& water, const Window& window, const Box& pixels) {
    const auto pointOf = [&](int number) {
        const ExportVertex& vertex = water.vertices[number];
        return WaterPoint{window.toPixels(vertex.position), vertex.level, vertex.depth,
                          norm(vertex.velocity)};
    };
    const auto addEdge = [&](int from, int to, std::vector<WaterEdge>& edges) {
        if (const auto edge = clippedTo(pixels, {pointOf(from), pointOf(to)})) {
            edges.push_back(*edge);
        }
    };
    WaterLines lines;
    const auto halfEdges = halfEdgesOf(water);
    std::vector<bool> isOnShore(water.vertices.size());
    std::vector<std::array<int, 2>> shared;
    for (const auto& [from, to] : halfEdges) {
        if (!std::ranges::binary_search(halfEdges, std::array{to, from})) {
            isOnShore[from] = isOnShore[to] = true;
            addEdge(from, to, lines.shore);
        } else if (from < to) {
            shared.push_back({from, to});
        }
    }
    for (const auto& [from, to] : shared) {
        if (isOnShore[from] && isOnShore[to]) {
            const double width =
                distance(water.vertices[from].position, water.vertices[to].position);
            lines.offshore.push_back(pointAlong({pointOf(from), pointOf(to)}, 0.5));
            lines.offshore.back().depth = std::min(depthPerWidth * width, deepestGuessMetres);
        } else if (!isOnShore[from] && !isOnShore[to]) {
            addEdge(from, to, lines.inner);
        }
    }
    for (int number = 0; number < std::ssize(water.vertices); ++number) {
        if (!isOnShore[number]) {
            lines.offshore.push_back(pointOf(number));
        }
    }
    std::erase_if(lines.offshore,
                  [&](const WaterPoint& point) { return !pixels.contains(point.pixel); });
    return lines;
}

std::vector<WaterPoint> cellCrossingsOf(const WaterEdge& edge) {
    std::vector<WaterPoint> crossings;
    for (const Point normal : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}}) {
        const double from = dot(normal, edge[0].pixel);
        const double to = dot(normal, edge[1].pixel);
        for (int line = static_cast<int>(std::floor(std::min(from, to))) + 1;
             line < std::max(from, to); ++line) {
            crossings.push_back(pointAlong(edge, (line - from) / (to - from)));
        }
    }
    return crossings;
}

} // namespace thalweg
