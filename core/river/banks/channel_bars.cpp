#include "banks/channel_bars.h"

#include "banks/channel_frame.h"
#include "base/angles.h"
#include "base/perlin.h"
#include "base/random.h"

namespace thalweg {

ChannelBar barOf(const Course& course, const BarPlan& plan) {
    constexpr int cornersEachSide = 16;
    // A float drops the last bits, in which systems differ. A station's centre is already rounded.
    Random random(hashOf(course.stations[plan.station].centre, static_cast<float>(plan.across)));
    const double widest = random.between(-0.55, 0.1);
    const double tail = random.between(-0.7, 0.7);
    const double bow = random.between(-0.3, 0.3);
    ChannelBar bar{plan.station};
    for (const int side : {-1, 1}) {
        const int seed = static_cast<int>(random.between(0, 1e6));
        for (int corner = 0; corner < cornersEachSide; ++corner) {
            const double along = side * std::cos(fullTurn * corner / (2 * cornersEachSide));
            const double fromWidest =
                (along - widest) / (along < widest ? -1 - widest : 1 - widest);
            const double rest = std::max(1 - fromWidest * fromWidest, 0.0);
            const double ragged = 0.72 + 0.42 * perlinNoise({1.7 * along, 0.4}, seed) +
                                  0.2 * perlinNoise({5.3 * along, 0.4}, seed);
            const double half =
                (along < widest ? std::pow(rest, 0.65) : rest) * std::clamp(ragged, 0.25, 1.0);
            const double middle = (along < widest ? bow : tail) * (1 - rest);
            bar.shore.push_back(placeBelow(course, plan.station, along * plan.length / 2,
                                           plan.across + plan.breadth * (middle + side * half))
                                    .position());
        }
    }
    return bar;
}

void addBrushedBars(const ChannelDesign& design, Course& course) {
    std::vector<Station>& stations = course.stations;
    for (int index = 1; index < course.last() && !design.dabs().empty(); ++index) {
        const Station& station = stations[index];
        for (const ChannelDab& dab : design.dabsTouching(station.section().bounds())) {
            const auto apart = [&](int other) {
                return stations[other].section().distanceTo(dab.position);
            };
            const double across = 1 - 2 * station.section().nearestFraction(dab.position);
            if (dab.kind != DabKind::Bar || station.isSurveyed ||
                std::abs(across) >= sideBarAcross || apart(index) > apart(index - 1) ||
                apart(index) >= apart(index + 1)) {
                continue;
            }
            const double breadth =
                std::min(dab.amount * dab.radius / station.span(), 0.85 - std::abs(across));
            const double room = std::min(station.along, stations.back().along - station.along);
            const double length =
                std::min(std::max(2 * dab.radius, 3 * breadth * station.span()), room);
            course.bars.push_back(barOf(course, {index, length, across, breadth}));
            for (int near = placeBelow(course, index, -length / 2, 0).interval;
                 near <= placeBelow(course, index, length / 2, 0).interval + 1; ++near) {
                stations[near].crowded = true;
            }
        }
    }
}

} // namespace thalweg
