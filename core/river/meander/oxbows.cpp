#include "meander/oxbows.h"

#include "base/perlin.h"
#include "geometry/overlay.h"
#include "geometry/segment_index.h"

namespace thalweg {
namespace {

constexpr double oxbowClearanceWidths = 1.6;
constexpr std::ptrdiff_t fewestOxbowPoints = 9;

std::span<const Point> longestClearPartOf(const Polyline& loop, const SegmentIndex& water,
                                          double clearance) {
    const auto isClear = [&](Point point) {
        return water.nearest(point).distance > clearance;
    };
    std::span<const Point> longest;
    for (auto first = loop.begin(); first != loop.end();) {
        const auto end = std::find_if_not(first, loop.end(), isClear);
        longest = end - first > std::ssize(longest) ? std::span(first, end) : longest;
        first = std::find_if(end, loop.end(), isClear);
    }
    return longest;
}

/// A crescent is widest in its middle, and has blunt horns and uneven shores.
Ring crescentAlong(std::span<const Point> line, double width) {
    Ring ring{line.front()};
    const auto last = std::ssize(line) - 1;
    for (const int side : {-1, 1}) {
        for (std::ptrdiff_t step = 1; step < last; ++step) {
            const std::ptrdiff_t index = side < 0 ? step : last - step;
            const double place = 2 * static_cast<double>(index) / static_cast<double>(last) - 1;
            const double silting = 1 + 0.35 * perlinNoise(line[index] / (2.3 * width), side) +
                                   0.2 * perlinNoise(line[index] / (0.9 * width), side + 4);
            ring.push_back(line[index] +
                           leftOf(unit(line[index + 1] - line[index - 1])) *
                               (side * 0.45 * silting * width * std::pow(1 - place * place, 0.25)));
        }
        if (side < 0) {
            ring.push_back(line.back());
        }
    }
    return ring;
}

} // namespace

std::vector<Polygon> oxbowsOf(const MigratedLine& line, double width) {
    std::vector<Segment> water = segmentsOf(line.points);
    std::vector<Polygon> lakes;
    for (auto loop = line.cutoffs.rbegin(); loop != line.cutoffs.rend(); ++loop) {
        const auto part =
            longestClearPartOf(*loop, SegmentIndex(water), oxbowClearanceWidths * width);
        if (std::ssize(part) >= fewestOxbowPoints) {
            std::ranges::move(unite({{crescentAlong(part, width)}}, width * width),
                              std::back_inserter(lakes));
            std::ranges::copy(segmentsOf(part), std::back_inserter(water));
        }
    }
    return lakes;
}

} // namespace thalweg
