#include "bake/scatter_budget.h"

#include <fmt/format.h>

namespace thalweg {
namespace {

/// These cover 6.4 km² of water and bank.
constexpr std::size_t mostThinnedSquares = 100'000;
constexpr double squareMetresPerSquare =
    RegionScatter::squares.pixelSize * RegionScatter::squares.pixelSize;

ScatterSquares allSquaresOf(std::span<const ScatterDensity> nodes, const RegionScatter& scatter,
                            const Box& box) {
    ScatterSquares derived;
    for (const ScatterDensity& node : nodes) {
        const std::vector<GridIndex> own = scatter.squaresIn(box.intersection(node.extent));
        derived.expected +=
            node.perSquareMetre * squareMetresPerSquare * static_cast<double>(own.size());
        const std::vector<GridIndex> earlier = std::exchange(derived.squares, {});
        std::ranges::set_union(earlier, own, std::back_inserter(derived.squares));
    }
    return derived;
}

ScatterSquares nearestSquaresOf(ScatterSquares derived, Point origin) {
    const auto rangeOf = [&](GridIndex square) {
        const Point offset = RegionScatter::boundsOf(square).centre() - origin;
        return std::max(std::abs(offset.x), std::abs(offset.y));
    };
    derived.expected *= mostThinnedSquares / static_cast<double>(derived.squares.size());
    std::ranges::stable_sort(derived.squares, {}, rangeOf);
    derived.squares.resize(mostThinnedSquares);
    derived.range = rangeOf(derived.squares.back());
    std::ranges::sort(derived.squares);
    return derived;
}

} // namespace

// The search widens from the origin, so that it never lists all the squares of a continent.
ScatterSquares scatterSquaresOf(std::span<const ScatterDensity> nodes, const RegionScatter& scatter,
                                const Box& box, Point origin, double most) {
    constexpr double firstRangeMetres = 4096;
    for (double range = firstRangeMetres;; range *= 2) {
        const Box near = boxAround(origin, range);
        ScatterSquares derived = allSquaresOf(nodes, scatter, box.intersection(near));
        if (derived.expected > most && derived.squares.size() > mostThinnedSquares) {
            return nearestSquaresOf(std::move(derived), origin);
        }
        if (box.empty() || (near.contains(box.low) && near.contains(box.high))) {
            return derived;
        }
    }
}

std::string describeThinning(const std::string& what, double fraction,
                             const ScatterSquares& derived) {
    const std::string where = derived.range
                                  ? fmt::format("within {:.0f} m of the origin", *derived.range)
                                  : "spread over all the river";
    return fmt::format("There are too many {} for one export, so it has about {:.3g}% of them, {}. "
                       "For all of them, give their nodes an extent, or export a smaller one.",
                       what, 100 * fraction, where);
}

} // namespace thalweg
