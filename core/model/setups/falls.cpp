#include "setups/falls.h"

namespace thalweg {

const Waterfall* fallAt(const Water& water, Point point) {
    const auto found =
        std::find_if(water.falls.rbegin(), water.falls.rend(),
                     [&](const auto& fall) { return fall->wantedBox().contains(point); });
    return found == water.falls.rend() ? nullptr : found->get();
}

std::vector<Drop> freeDropsOf(const Water& water) {
    if (!water.levels) {
        return {};
    }
    std::vector<Drop> drops = findDrops(water.field.layout(), *water.levels);
    std::erase_if(drops, [&](const Drop& drop) { return fallAt(water, drop.foot) != nullptr; });
    return drops;
}

} // namespace thalweg
