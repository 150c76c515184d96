#include "import/area_attributes.h"

#include "geometry/box_index.h"
#include "geometry/polyline.h"
#include "network/reach_graph.h"

namespace thalweg {

void takeAreaAttributes(std::vector<Reach>& reaches, const std::vector<MeasuredArea>& areas) {
    if (areas.empty()) {
        return;
    }
    std::vector<Box> middles(reaches.size());
    std::ranges::transform(reaches, middles.begin(), [](const Reach& reach) {
        return boxAround(midpointOf(reach.points), 0);
    });
    const BoxIndex index(middles);
    const ReachGraph graph = connect(reaches);
    for (const MeasuredArea& area : areas) {
        std::vector<int> inside = index.touching(area.shore.bounds());
        std::erase_if(inside, [&](int reach) { return !area.shore.encloses(middles[reach].low); });
        std::vector<int> leaving;
        for (const int reach : inside) {
            if (reaches[reach].id == 0 && area.depth) {
                reaches[reach].depth = area.depth;
            }
            if (std::ranges::find_first_of(inside, graph.below(reach).outflows) == inside.end()) {
                leaving.push_back(reach);
            }
        }
        if (leaving.size() == 1 && reaches[leaving.front()].id == 0 && area.discharge) {
            reaches[leaving.front()].discharge = area.discharge;
        }
    }
}

} // namespace thalweg
