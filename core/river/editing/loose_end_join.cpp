#include "editing/loose_end_join.h"

#include "base/error.h"
#include "network/loose_ends.h"

namespace thalweg {

HandEdit joinOfLooseEnd(const RiverNetwork& network, Point end) {
    const ReachGraph graph = connect(network);
    // A place that is copied from a report has been rounded.
    constexpr double nearMetres = 1;
    const auto junction = std::ranges::find_if(graph.junctions, [&](const Junction& each) {
        return each.degree() == 1 && distance(each.position, end) < nearMetres;
    });
    const int number = static_cast<int>(junction - graph.junctions.begin());
    const std::optional<RiverAhead> ahead = junction == graph.junctions.end()
                                                ? std::nullopt
                                                : LooseEndFinder(network, graph).riverAhead(number);
    if (!ahead) {
        throw Error("No loose end there points at a river.");
    }
    const Reach& own = *network.reaches[graph.reachesAt(number).front()];
    return MovePoints{.points = {anchorNear(own, junction->position)},
                      .onto = anchorNear(*network.reaches[ahead->reach], ahead->point)};
}

} // namespace thalweg
