#include "channel/bed_forms.h"

#include "banks/channel_frame.h"
#include "banks/station_style.h"

namespace thalweg {
namespace {

constexpr int bedNoise = 7;

/// The factor on the depth from the head of a step, over its lip, and through the pool below.
double stepFactorAt(const ChannelPlace& place, const Step& step) {
    const double across = std::clamp(place.across, -1.0, 1.0);
    const double tongue = step.tongueAt(across);
    const double relief = std::min(step.height / place.depth(), 1.0);
    const double sill = mix(1, mix(0.62, 1.1, tongue), relief);
    const double lip = step.lipAt(across);
    const double along = place.within(step);
    if (along < lip + step.sheet) {
        return mix(1, sill, std::min(along / lip, 1.0));
    }
    constexpr double deepestFraction = 0.35;
    const double fraction = (along - lip - step.sheet) / (step.length - lip - step.sheet);
    const double plunge =
        1 + relief * mix(0.6, 1.0, tongue) * (place.from().depthIsGiven ? 0.45 : 1);
    return fraction < deepestFraction
               ? mix(sill, plunge, fraction / deepestFraction)
               : mix(plunge, 1, smootherStep((fraction - deepestFraction) / (1 - deepestFraction)));
}

double depthFactorAt(const ChannelPlace& place, Point point) {
    const double tilt = place.form(&ChannelForm::tilt) *
                        (1 - 0.5 * smootherStep(place.form(&ChannelForm::slope) / 0.05));
    // The divisor is the mean of the factor over a usual cross-section.
    double factor =
        std::exp(tilt * std::clamp(place.across, -1.0, 1.0)) / (1 + 0.135 * tilt * tilt);
    if (const double roughness = place.form(&ChannelForm::roughness); roughness > 0) {
        factor *= std::exp(1.3 * roughness *
                           channelNoise(point, 0.8 * place.form(&ChannelForm::scale),
                                        noisesPerSeed * place.from().form.seed + bedNoise));
    }
    const Step* step = place.step();
    return step == nullptr ? factor : factor * stepFactorAt(place, *step);
}

} // namespace

void addBedForms(const BankLayout& layout, const Cell& cell, Bed& bed) {
    constexpr double shoalFraction = 0.4;
    const ChannelFrame frame(layout, cell);
    if (frame.empty()) {
        return;
    }
    const SegmentIndex bars(edgesOf(cell.bars));
    std::vector<float> factors;
    factors.reserve(bed.mesh.vertices.size());
    for (const Point point : bed.mesh.vertices) {
        factors.push_back(static_cast<float>(frame.blended(point, [&](const ChannelPlace& place) {
            const double fromBar = cell.bars.empty() ? infinity : bars.nearest(point).distance;
            // A river's forms fade as its water widens into a lake.
            const double nearness = cell.areas.empty()
                                        ? 1
                                        : smootherStep(2.2 - bed.halfWidths[factors.size()] /
                                                                 (0.7 * place.from().width));
            return mix(1, depthFactorAt(place, point), nearness) *
                   mix(shoalFraction, 1, std::min(fromBar / (0.12 * place.span()), 1.0));
        })));
    }
    for (std::size_t triangle = 0; triangle < bed.depths.size(); ++triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            bed.depths[triangle].meanDepths[corner] *=
                factors[bed.mesh.triangles[triangle][corner]];
        }
    }
}

} // namespace thalweg
