#include "repair/repair.h"

#include "repair/areas.h"
#include "repair/long_gaps.h"

namespace thalweg {

void repairNetwork(std::vector<Reach>& reaches, std::vector<WaterArea>& areas,
                   RepairSettings settings, Problems& problems) {
    const double tolerance = settings.tolerance.value_or(usualTolerance(reaches));
    const NodingSettings noding{tolerance, settings.drawnDownstream, settings.heightAt,
                                settings.declarations};
    nodeLines(reaches, noding, problems);
    mendAreas(areas, problems);
    fitLinesToAreas(reaches, areas, tolerance, settings.openings, problems);
    bridgeLongGaps(reaches, noding, problems);
    directReaches(reaches,
                  {settings.direction, settings.drawnDownstream, settings.heightAt,
                   settings.openings.inlets, settings.openings.outlets, settings.declarations},
                  problems);
}

} // namespace thalweg
