#include "repair/repair.h"

#include "network/reach_graph.h"
#include "repair/areas.h"
#include "repair/long_gaps.h"

namespace thalweg {
namespace {

/// Lines that meet head on are usually one river, half of it drawn backwards. In a lake they are
/// rivers that end there, unless the ground says that one of them leaves.
void declareTerminalLakes(const std::vector<Reach>& reaches, const std::vector<WaterArea>& areas,
                          RepairSettings& settings) {
    const auto mayFall = [&](int reach) {
        const Polyline& line = reaches[reach].points;
        return !settings.heightAt ||
               !(settings.heightAt(line.front()) < settings.heightAt(line.back()));
    };
    for (const Junction& junction : connect(reaches).junctions) {
        const auto isItsLake = [&](const WaterArea& area) {
            return area.kind == AreaKind::Lake && contains(area.polygon, junction.position);
        };
        if (junction.isOutlet() && junction.isConfluence() &&
            std::ranges::all_of(junction.inflows, mayFall) &&
            std::ranges::any_of(areas, isItsLake)) {
            for (const int reach : junction.inflows) {
                settings.declarations[reaches[reach].id].isDrawnDownstream = reaches[reach].id != 0;
            }
        }
    }
}

} // namespace

void repairNetwork(std::vector<Reach>& reaches, std::vector<WaterArea>& areas,
                   RepairSettings settings, Problems& problems) {
    const double tolerance = settings.tolerance.value_or(usualTolerance(reaches));
    const NodingSettings noding{tolerance, settings.drawnDownstream, settings.heightAt,
                                settings.declarations};
    nodeLines(reaches, noding, problems);
    mendAreas(areas, problems);
    fitLinesToAreas(reaches, areas, tolerance, settings.openings, problems);
    bridgeLongGaps(reaches, noding, problems);
    declareTerminalLakes(reaches, areas, settings);
    directReaches(reaches,
                  {settings.direction, settings.drawnDownstream, settings.heightAt,
                   settings.openings.inlets, settings.openings.outlets, settings.declarations},
                  problems);
}

} // namespace thalweg
