#include "network/dead_ends.h"

#include "geometry/box_index.h"
#include "geometry/polyline.h"
#include "network/loose_ends.h"

#include <fmt/format.h>

namespace thalweg {
namespace {

class DeadEndFinder {
public:
    explicit DeadEndFinder(const Hydraulics& hydraulics) : hydraulics_(hydraulics) {
        std::vector<Box> boxes;
        boxes.reserve(hydraulics.flows.size());
        for (std::size_t reach = 0; reach < hydraulics.flows.size(); ++reach) {
            boxes.push_back(boundsOf(hydraulics.network.reaches[reach]->points)
                                .grown(hydraulics.flows[reach].width));
        }
        bounds_ = BoxIndex(boxes);
    }

    /// Empty if the outlet is sound.
    std::string faultOf(const Junction& outlet) const {
        const int own = outlet.inflows.front();
        const double width = hydraulics_.flows[own].width;
        if (const WaterArea* area = waterAreaAt(hydraulics_.network, outlet.position)) {
            const bool isInMidRiver =
                area->kind == AreaKind::River &&
                distanceToLine(area->polygon.front(), outlet.position) > width / 4;
            return isInMidRiver ? "ends in the middle of mapped water, and leaves through its banks"
                                : "";
        }
        if (outlet.inflows.size() > 1) {
            return "meets another head on";
        }
        const std::vector<int> siblings =
            hydraulics_.graph.reachesAt(hydraulics_.graph.starts[own]);
        for (const int other : bounds_.touching(boxAround(outlet.position, width))) {
            const Reach& reach = *hydraulics_.network.reaches[other];
            const double apart = distanceToLine(reach.points, outlet.position);
            if (std::ranges::count(siblings, other) == 0 && !reach.culvert &&
                apart < (width + hydraulics_.flows[other].width) * 0.75) {
                return "stops just short of " + describe(reach);
            }
        }
        return {};
    }

private:
    const Hydraulics& hydraulics_;
    BoxIndex bounds_;
};

Problem looseEndProblem(const RiverNetwork& network, const Junction& end, const RiverAhead& ahead) {
    const bool isSource = end.inflows.empty();
    return {looseEndKind,
            fmt::format("The {} of {} points at {}, {:.0f} m away, but is not joined to it.",
                        isSource ? "source" : "mouth",
                        describe(*network.reaches[(isSource ? end.outflows : end.inflows).front()]),
                        describe(*network.reaches[ahead.reach]),
                        distance(end.position, ahead.point)),
            end.position};
}

} // namespace

void reportDeadEnds(Hydraulics& hydraulics) {
    const auto& reaches = hydraulics.network.reaches;
    const LooseEndFinder looseEnds(hydraulics.network, hydraulics.graph);
    std::optional<DeadEndFinder> afterEdits;
    if (std::ranges::any_of(reaches,
                            [](const auto& reach) { return reach->settled.has_value(); })) {
        afterEdits.emplace(hydraulics);
    }
    for (int number = 0; number < std::ssize(hydraulics.graph.junctions); ++number) {
        const Junction& junction = hydraulics.graph.junctions[number];
        if (const auto ahead = looseEnds.riverAhead(number)) {
            hydraulics.problems.push_back(looseEndProblem(hydraulics.network, junction, *ahead));
        } else if (const std::string fault =
                       afterEdits && junction.isOutlet() ? afterEdits->faultOf(junction) : "";
                   !fault.empty()) {
            hydraulics.problems.push_back(
                {"dead-end",
                 fmt::format("The water of {} {}. Drag its end onto a river, or reverse a reach.",
                             describe(*reaches[junction.inflows.front()]), fault),
                 junction.position});
        }
    }
}

} // namespace thalweg
