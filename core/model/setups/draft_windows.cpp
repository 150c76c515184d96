#include "setups/draft_windows.h"

#include "banks/terminal_lakes.h"

namespace thalweg {
namespace {

constexpr std::size_t leastObstaclesForWindows = 3;
constexpr double leastLikeness = 0.5;

/// The area that two cells' bounds share, as a fraction of the box round both.
double likenessOf(const Cell& first, const Cell& second) {
    const Box shared = first.bounds.intersection(second.bounds);
    Box both = first.bounds;
    both.add(second.bounds);
    return shared.empty() || first.isOverlap != second.isOverlap
               ? 0
               : shared.size().x * shared.size().y / (both.size().x * both.size().y);
}

} // namespace

void draftAmongObstacles(Water& part, const Water& whole) {
    Excerpt& excerpt = *part.excerpt;
    const auto isCrowded = [&](int cell) {
        const Cell& own = part.field.layout().cells[cell];
        return own.obstacles.size() >= leastObstaclesForWindows;
    };
    if (excerpt.removed.empty() || std::ranges::none_of(excerpt.added, isCrowded)) {
        return;
    }
    const auto layout = std::make_shared<BankLayout>(part.field.layout());
    const std::vector<Cell>& formerCells = whole.field.layout().cells;
    const std::vector<int> removed = excerpt.removed;
    for (const int number : std::exchange(excerpt.added, {})) {
        Cell& cell = layout->cells[number];
        const int former = std::ranges::max(
            removed, {}, [&](int other) { return likenessOf(cell, formerCells[other]); });
        if (formerCells[former].key == cell.key) {
            std::erase(excerpt.removed, former);
            continue;
        }
        // A terminal lake's current is mostly seepage, which a window leaves out.
        if (likenessOf(cell, formerCells[former]) > leastLikeness &&
            terminalLakesOf(*layout, cell).empty()) {
            cell.former = former;
            cell.key = hashOf("window", cell.key, whole.field.flowKey(former));
        }
        excerpt.added.push_back(number);
    }
    part.field = part.field.withLayout(layout).withFormer(whole.field);
}

} // namespace thalweg
