#include "geometry/stretches.h"

namespace thalweg {

std::vector<Stretch> stretchesOf(const MeasuredLine& line, const SegmentIndex& edges, bool inside) {
    std::vector<double> crossings{0, line.length()};
    for (std::size_t index = 0; index + 1 < line.points().size(); ++index) {
        const Segment segment{line.points()[index], line.points()[index + 1]};
        for (const int edge : edges.touching(segment.bounds())) {
            if (const auto fraction = crossingFraction(segment, edges[edge])) {
                crossings.push_back(line.distances()[index] + *fraction * segment.length());
            }
        }
    }
    std::ranges::sort(crossings);
    std::vector<Stretch> found;
    for (std::size_t index = 1; index < crossings.size(); ++index) {
        const Stretch stretch{crossings[index - 1], crossings[index]};
        if (stretch.to > stretch.from &&
            edges.encloses(line.pointAt((stretch.from + stretch.to) / 2)) == inside) {
            found.push_back(stretch);
        }
    }
    return found;
}

} // namespace thalweg
