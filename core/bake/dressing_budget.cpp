#include "bake/dressing_budget.h"

#include <fmt/format.h>

namespace thalweg {
namespace {

/// These cover 6.4 km² of water and bank.
constexpr std::size_t mostThinnedSquares = 100'000;
constexpr double squareMetresPerSquare = Scenery::squares.pixelSize * Scenery::squares.pixelSize;

DressedSquares allSquaresOf(std::span<const DressingDensity> nodes, const Scenery& scenery,
                            const Box& box) {
    DressedSquares dressed;
    for (const DressingDensity& node : nodes) {
        const std::vector<GridIndex> own = scenery.squaresIn(box.intersection(node.extent));
        dressed.expected +=
            node.perSquareMetre * squareMetresPerSquare * static_cast<double>(own.size());
        const std::vector<GridIndex> earlier = std::exchange(dressed.squares, {});
        std::ranges::set_union(earlier, own, std::back_inserter(dressed.squares));
    }
    return dressed;
}

DressedSquares nearestSquaresOf(DressedSquares dressed, Point origin) {
    const auto rangeOf = [&](GridIndex square) {
        const Point offset = Scenery::boundsOf(square).centre() - origin;
        return std::max(std::abs(offset.x), std::abs(offset.y));
    };
    dressed.expected *= mostThinnedSquares / static_cast<double>(dressed.squares.size());
    std::ranges::stable_sort(dressed.squares, {}, rangeOf);
    dressed.squares.resize(mostThinnedSquares);
    dressed.range = rangeOf(dressed.squares.back());
    std::ranges::sort(dressed.squares);
    return dressed;
}

} // namespace

// The search widens from the origin, so that it never lists all the squares of a continent.
DressedSquares dressedSquaresOf(std::span<const DressingDensity> nodes, const Scenery& scenery,
                                const Box& box, Point origin, double most) {
    constexpr double firstRangeMetres = 4096;
    for (double range = firstRangeMetres;; range *= 2) {
        const Box near = boxAround(origin, range);
        DressedSquares dressed = allSquaresOf(nodes, scenery, box.intersection(near));
        if (dressed.expected > most && dressed.squares.size() > mostThinnedSquares) {
            return nearestSquaresOf(std::move(dressed), origin);
        }
        if (box.empty() || (near.contains(box.low) && near.contains(box.high))) {
            return dressed;
        }
    }
}

std::string describeThinning(const std::string& what, double fraction,
                             const DressedSquares& dressed) {
    const std::string where = dressed.range
                                  ? fmt::format("within {:.0f} m of the origin", *dressed.range)
                                  : "spread over all the river";
    return fmt::format("There are too many {} for one export, so it has about {:.3g}% of them, {}. "
                       "For all of them, give their nodes an extent, or export a smaller one.",
                       what, 100 * fraction, where);
}

} // namespace thalweg
