#include "samples/landscape.h"

#include "document/edits.h"
#include "geometry/polyline.h"

#include "nodes/node_types.h"
#include "project/obstacle_edits.h"
#include "project/wiring.h"

namespace thalweg {

Landscape generateEddies() {
    const MeasuredLine line(meander({{6, 66}, {120, 72}, {234, 62}}, 230, 7, 0.3));
    const Point mouth = line.pointAt(92);
    const Point shore = line.pointAt(168);
    Polyline bay{{-22, -4}, {-19, -17}, {-8, -27}, {8, -28}, {19, -18}, {22, -4}};
    for (Point& point : bay) {
        point += shore;
    }
    return landscapeOf(
        {.size = {240, 140},
         .streams = {{"River", line.between(0, 92), 22, 34, {120.5, 120.3}, 1.3},
                     {"River", line.between(92, line.length()), 24, 48, {120.3, 120.0}, 1.5},
                     {"Race",
                      splineThrough({{62, 136}, {74, 104}, mouth}, 12, false),
                      8,
                      14,
                      {121.0, 120.3},
                      0.9}},
         .lake = {splineThrough(bay, 6, true)},
         .lakeLevel = 120.15,
         .scale = 0.25});
}

Document furnishEddies(Document document) {
    const auto rockAt = [](Point place, double radius, int seed) {
        return Obstacle{.position = sampleOrigin + place,
                        .heading = 10.0 * seed,
                        .solid = typicalSolid(SolidKind::Rock, radius, seed)};
    };
    document =
        addObstacles(std::move(document), {rockAt({36, 76}, 2.0, 1), rockAt({62, 71}, 1.5, 2),
                                           rockAt({128, 66}, 1.8, 17)});
    document = withUsualNode(std::move(document), simulationNode());
    return applyAssignment(std::move(document), "simulation.cell_size=0.35");
}

} // namespace thalweg
