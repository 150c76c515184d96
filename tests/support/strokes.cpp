#include "support/strokes.h"

#include "base/angles.h"
#include "base/random.h"
#include "geometry/polyline.h"
#include "project/paint_edits.h"

namespace thalweg {

nlohmann::json randomCombScript(const Hydraulics& hydraulics, int seed, double greatestStrength) {
    Random random(seed);
    nlohmann::json script;
    for (int number = 0; number < 10; ++number) {
        const auto reach = static_cast<std::size_t>(random.between(0, hydraulics.flows.size()));
        const MeasuredLine line(hydraulics.network.reaches[reach]->points);
        const double width = *hydraulics.network.reaches[reach]->width;
        const double along = random.between(0, line.length());
        Point direction = line.directionAt(along);
        Point point = line.pointAt(along) + leftOf(direction) * (width * random.between(-0.5, 0.5));
        nlohmann::json points;
        for (int step = 0; step < 5; ++step) {
            points.push_back({point.x, point.y});
            direction = turnedTo(directionAt(random.between(-0.4, 0.4)), direction);
            point += direction * (width * random.between(0.1, 0.4));
        }
        script.push_back({{"edit", "comb"},
                          {"mode", combModeNames()[(number + seed) % combModeNames().size()]},
                          {"points", points},
                          {"radius", width * random.between(0.1, 0.5)},
                          {"strength", greatestStrength * random.between(0.2, 1)}});
    }
    return script;
}

} // namespace thalweg
