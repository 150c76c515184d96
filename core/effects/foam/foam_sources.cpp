#include "foam/foam_sources.h"

#include "base/angles.h"
#include "base/easing.h"
#include "base/place_seed.h"
#include "base/random.h"

namespace thalweg {
namespace {

/// Water begins to break at the first slope, and is all white at the second.
constexpr std::array<double, 2> breakingSlopes{0.025, 0.25};

/// How readily a current of some speed traps air.
double aerationAt(double speed) {
    constexpr double leastSpeed = 0.35;
    return std::clamp((speed - leastSpeed) / 1.6, 0.0, 1.5);
}

Point meanVelocityAt(const Station& station) {
    return -leftOf(station.leftward) * (station.discharge / (station.span() * station.depth));
}

} // namespace

void addObstacleSources(const NearFlow& flow, const Crests& crests, const FoamSettings& settings,
                        FoamSources& sources) {
    const double aeration = aerationAt(norm(flow.ambient));
    const int count = static_cast<int>(flow.reaches.size());
    for (int step = 0; step < count; step += 2) {
        const Point turn = directionAt(fullTurn * step / count);
        const Point place = flow.centre + turnedTo(unit(flow.ambient), turn) *
                                              (flow.reaches[step] + 0.12 * flow.size);
        // The flow parts from an obstacle behind its flanks, and churns in its lee.
        const double lee = smootherStep(0.35 + turn.x);
        sources.push_back({place, flow.size * mix(0.3, 0.5, lee),
                           settings.rocks * aeration * mix(0.4, 0.55, lee), mix(0.1, 0.9, lee)});
    }
    for (const Crest& crest : crests) {
        for (std::size_t index = 1; index + 1 < crest.points.size(); ++index) {
            const CrestPoint& point = crest.points[index];
            const double steepness = point.amplitude / point.halfWidth;
            const double length = distance(crest.points[index - 1].position, point.position);
            const double fraction = std::min(1.0, length / point.halfWidth);
            sources.push_back(
                {point.position + point.across * (0.25 * point.halfWidth), 0.6 * point.halfWidth,
                 settings.crests * aeration * fraction * smootherStep(3.6 * steepness), 0.12});
        }
    }
}

void addDropSources(std::span<const Station> stations, std::span<const double> levels,
                    const FoamSettings& settings, FoamSources& sources) {
    constexpr int sourcesAcross = 7;
    for (std::size_t end = 1; end < stations.size(); ++end) {
        const Station& from = stations[end - 1];
        const Station& to = stations[end];
        const double length = distance(from.centre, to.centre);
        const double slope = (levels[end - 1] - levels[end]) / length;
        if (!(slope > breakingSlopes[0])) {
            continue;
        }
        const double breaking =
            std::min(1.0, (slope - breakingSlopes[0]) / (breakingSlopes[1] - breakingSlopes[0]));
        const double radius = 1.3 * to.span() / sourcesAcross;
        const int rows = 1 + static_cast<int>(length / (2 * radius));
        const double strength = settings.drops * breaking * std::min(length / rows, 4.0) * 0.8;
        Random random(seedAt(to.centre));
        for (int number = 0; number < rows * sourcesAcross; ++number) {
            const int row = number / sourcesAcross;
            const double across =
                (number % sourcesAcross + random.between(0.1, 0.9)) / sourcesAcross;
            const Point place = mix(from.section().at(across), to.section().at(across),
                                    (row + random.fraction()) / rows);
            sources.push_back({place, radius, strength * random.between(0.4, 1.6)});
        }
    }
}

void addShearSources(const BankLayout& layout, const Span& span, const FoamSettings& settings,
                     FoamSources& sources) {
    const Course& course = layout.courses[span.course];
    if (!course.joins || span.last != course.last()) {
        return;
    }
    const Station& host = layout.station(course.joins->course, course.joins->station);
    int mouth = span.last;
    while (mouth > span.first &&
           std::abs(dot(course.stations[mouth].centre - host.centre, host.leftward)) <
               host.span() / 2 &&
           distance(course.stations[mouth].centre, host.centre) < 2 * host.span()) {
        --mouth;
    }
    const Station& own = course.stations[mouth];
    const double shear = distance(meanVelocityAt(own), meanVelocityAt(host));
    for (const double across : {0.12, 0.88}) {
        sources.push_back({own.section().at(across), 0.14 * own.span(),
                           settings.confluences * aerationAt(0.2 + shear), 3});
    }
}

} // namespace thalweg
