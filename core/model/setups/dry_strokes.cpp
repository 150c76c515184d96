#include "setups/dry_strokes.h"

#include "geometry/polyline.h"
#include "node_data/guides.h"

namespace thalweg {

bool reachesWater(const FlowField& field, const Polyline& line, double radius) {
    return std::ranges::any_of(line.size() > 1 ? densified(line, radius) : line, [&](Point point) {
        return std::ranges::any_of(
            field.layout().cellBounds.touching(boxAround(point, radius)), [&](int cell) {
                const auto outline = field.outline(cell);
                return outline->banks.nearest(point).distance < radius ||
                       SegmentIndex(edgesOf(outline->polygonRings())).encloses(point);
            });
    });
}

void reportDryGuides(const Node& node, const FlowField& field, Problems& problems) {
    for (const Guide& guide : guidesOf(node).all) {
        if (!reachesWater(field, guide.points, guide.radius)) {
            problems.push_back(
                {"dry-guide",
                 "A guide of \"" + node.title() +
                     "\" touches no water, so it steers nothing. Draw it on the river.",
                 guide.points.front()});
        }
    }
}

} // namespace thalweg
