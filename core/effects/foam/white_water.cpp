#include "foam/white_water.h"

#include "banks/channel_frame.h"
#include "base/gravity.h"
#include "base/place_seed.h"
#include "base/random.h"

namespace thalweg {
namespace {

/// Water begins to break when it dissipates the first power, in W/kg, and is all white at the
/// second.
constexpr std::array<double, 2> breakingPowers{0.35, 4};
constexpr int mostSourcesAcross = 96;

/// Some sources of one size, scattered over part of the water between two stations.
struct FoamBand {
    const Station& from;
    const Station& to;
    std::array<double, 2>
        fractions; ///< Where it starts and ends. They may lie beyond the stations.
    double radius = 0;
    double strength = 0; ///< That of all its rows together.
    double lasting = 1;

    void addTo(FoamSources& sources) const {
        const int across =
            std::clamp(static_cast<int>(1.3 * to.span() / radius), 3, mostSourcesAcross);
        const double size = std::max(radius, 1.3 * to.span() / across);
        const double length = (fractions[1] - fractions[0]) * distance(from.centre, to.centre);
        const int rows = 1 + static_cast<int>(length / (2 * size));
        Random random(hashOf(seedAt(to.centre), seedAt({fractions[0], fractions[1]})));
        for (int number = 0; number < rows * across; ++number) {
            const int row = number / across;
            const double side = (number % across + random.between(0.1, 0.9)) / across;
            const Point place =
                mix(from.section().at(side), to.section().at(side),
                    mix(fractions[0], fractions[1], (row + random.fraction()) / rows));
            sources.push_back({place, size, strength / rows * random.between(0.4, 1.6), lasting});
        }
    }
};

/// A roller is some four times as long as the water behind it is deep. Its foam is dense and short-
/// lived, and only a little of it drifts on.
void addRoller(const Station& from, const Station& to, const StationFlow& flow, double scale,
               FoamSources& sources) {
    const double length = distance(from.centre, to.centre);
    const double roller = 4 * flow.depth + 0.3;
    const double violence = std::min(1.0, std::sqrt(2.0 * flow.jumpLoss / flow.depth));
    const double size = std::min(1.0, std::sqrt(flow.jumpLoss / 0.15));
    const double radius = 0.2 * roller;
    const double start = flow.jumpFraction + radius / length;
    const std::array fractions{start, start + 0.4 * roller / length};
    FoamBand{from, to, fractions, radius, 2.2 * scale * violence * size, 0.45}.addTo(sources);
    FoamBand{from, to, fractions, 1.5 * radius, 0.35 * scale * violence * size, 3}.addTo(sources);
}

} // namespace

void addWhiteWaterSources(std::span<const Station> stations, std::span<const StationFlow> flows,
                          const FoamSettings& settings, FoamSources& sources) {
    constexpr double sourcesAcross = 7;
    for (std::size_t end = 1; end < stations.size(); ++end) {
        const Station& from = stations[end - 1];
        const Station& to = stations[end];
        const StationFlow& flow = flows[end];
        const double length = distance(from.centre, to.centre);
        if (flow.jumpLoss > 0) {
            addRoller(from, to, flow, settings.drops, sources);
        }
        const double speed = from.discharge / mix(flows[end - 1].depth * flows[end - 1].width,
                                                  flow.depth * flow.width, 0.5);
        const double power = standardGravity * speed * flow.loss * (1 - to.form.stepped) / length;
        const double breaking =
            std::min(1.0, (power - breakingPowers[0]) / (breakingPowers[1] - breakingPowers[0]));
        if (!(breaking > 0)) {
            continue;
        }
        // On a falling sheet the foam is in fine streaks, and keeps clear of the smooth crest.
        const bool isSheet = from.isStructureRow && to.isStructureRow;
        const double radius =
            isSheet ? std::clamp(length, 0.12, 0.5) : 1.3 * to.span() / sourcesAcross;
        const double rows = 1 + std::floor(length / (2 * radius));
        const double strength = isSheet ? 0.5 : 0.8 * std::min(length, 4 * rows);
        FoamBand{from, to, {0, 1}, radius, settings.drops * breaking * strength, isSheet ? 0.3 : 1}
            .addTo(sources);
    }
}

void addStepSources(const Course& course, const Span& span, const FoamSettings& settings,
                    FoamSources& sources) {
    constexpr double fullyWhiteMetres = 0.3;
    for (auto step = std::ranges::upper_bound(course.steps, span.first, {}, &Step::last);
         step != course.steps.end() && step->first < span.last; ++step) {
        const Station& top = course.stations[step->first];
        const double violence =
            settings.drops * std::min(std::sqrt(step->height / fullyWhiteMetres), 1.3);
        const double roller =
            std::min(0.15 + 1.3 * step->height + 0.6 * top.depth, 0.22 * step->length);
        const double radius = std::max(0.5 * roller, top.span() / 24);
        const double lasting = std::min(0.13 * step->length * top.span() * top.depth /
                                            (top.discharge * settings.lifetime),
                                        0.6);
        const int count = 2 + static_cast<int>(1.4 * top.span() / radius);
        Random random(hashOf(step->lips));
        for (int number = 0; number < count; ++number) {
            const double across = 0.94 * (2 * (number + random.fraction()) / count - 1);
            const double tongue = step->tongueAt(across);
            const auto addAt = [&](double metres, FoamSource source) {
                const ChannelPlace place =
                    placeBelow(course, step->first, step->lipAt(across) + metres, across);
                if (place.interval >= span.first && place.interval < span.last) {
                    source.position = place.position();
                    sources.push_back(source);
                }
            };
            // The tongue stays dark and smooth until it plunges, and the thin water beside it
            // breaks at once.
            addAt(step->sheet + radius * random.between(0, 0.7),
                  {{},
                   radius,
                   violence * mix(0.35, 1.5, tongue) * random.between(0.6, 1.4),
                   lasting});
            addAt(step->sheet * random.between(0.45, 0.8),
                  {{}, 0.45 * radius, violence * (1 - tongue) * random.between(0, 1.1), 0.05});
        }
    }
}

void addBoulderSource(const Boulder& boulder, Point velocity, const FoamSettings& settings,
                      FoamSources& sources) {
    constexpr double leastSpeed = 0.75;
    const double aeration = std::min((norm(velocity) - leastSpeed) / 1.3, 1.0) *
                            smootherStep(1 + boulder.top / (0.7 * boulder.radius));
    if (aeration > 0.03) {
        const double lasting = boulder.radius * 2.2 / (norm(velocity) * settings.lifetime);
        sources.push_back({boulder.position + unit(velocity) * (1.1 * boulder.radius),
                           0.75 * boulder.radius, settings.rocks * aeration * 0.9, lasting});
    }
}

} // namespace thalweg
