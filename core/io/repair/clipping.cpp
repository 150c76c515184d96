#include "repair/clipping.h"

#include "geometry/overlay.h"
#include "geometry/stretches.h"
#include "network/hydraulics.h"
#include "repair/cuts.h"

namespace thalweg {
namespace {

void appendPartsInside(const Reach& reach, Discharge discharge, const SegmentIndex& region,
                       std::vector<Reach>& parts) {
    const MeasuredLine line(reach.points);
    for (const Stretch& stretch : stretchesOf(line, region, true)) {
        Reach part = reach;
        part.points = line.between(stretch.from, stretch.to);
        const double atEnd = mix(discharge.in, discharge.out, stretch.to / line.length());
        part.sources.discharge = part.discharge ? part.sources.discharge : ValueSource::WorkedOut;
        part.discharge = atEnd > 1e-9 ? std::optional(atEnd) : std::nullopt;
        parts.push_back(std::move(part));
    }
}

} // namespace

void clipNetwork(std::vector<Reach>& reaches, std::vector<WaterArea>& areas, const Ring& region,
                 Problems& problems) {
    const SegmentIndex edges(edgesOf({region}));
    const Hydraulics whole = solveHydraulics(makeNetwork(std::move(reaches)));
    reaches.clear();
    bool isEstimated = false;
    for (std::size_t index = 0; index < whole.flows.size(); ++index) {
        const std::size_t before = reaches.size();
        appendPartsInside(*whole.network.reaches[index], whole.flows[index].discharge, edges,
                          reaches);
        isEstimated =
            isEstimated || (reaches.size() > before && !whole.network.reaches[index]->discharge);
    }
    dropEmpty(reaches);
    std::vector<WaterArea> kept;
    for (const WaterArea& area : areas) {
        if (boundsOf(area.polygon.front()).touches(edges.bounds())) {
            for (Polygon& part : intersect(area.polygon, {region}, 1)) {
                kept.push_back(
                    {static_cast<int>(kept.size()) + 1, area.name, std::move(part), area.kind});
            }
        }
    }
    areas = std::move(kept);
    std::erase_if(problems,
                  [&](const Problem& problem) { return !edges.encloses(problem.location); });
    if (isEstimated && !reaches.empty()) {
        problems.push_back(
            {"estimated-discharge",
             "Missing discharges were estimated on the whole network, before it was clipped.",
             midpointOf(reaches.front().points)});
    }
}

} // namespace thalweg
