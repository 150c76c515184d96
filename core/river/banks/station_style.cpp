#include "banks/station_style.h"

namespace thalweg {
namespace {

/// Stations are about a width apart, and a smaller dab could fall between two.
constexpr double leastDabWidths = 1;

} // namespace

StationStyle::StationStyle(const Hydraulics& hydraulics, const ChannelDesign& design,
                           const Station& station)
    : seed(design.settings().seed), station_(station) {
    const Reach& reach = *hydraulics.network.reaches[station.reach];
    type = reach.channelType == ChannelType::Automatic ? design.settings().type : reach.channelType;
    bank = reach.bankType == BankType::Automatic ? design.settings().bank : reach.bankType;
    naturalness = hydraulics.flows[station.reach].isSurveyed
                      ? 0
                      : reach.naturalness.value_or(design.settings().naturalness);
    double plainness = type == ChannelType::Plain ? 1 : 0;
    if (!station.isSurveyed) {
        dabs = design.dabsTouching(
            station.section().bounds().grown(leastDabWidths * station.form.scale));
    }
    for (const ChannelDab& dab : dabs) {
        const double weight = weightOf(dab);
        if (dab.kind == DabKind::Naturalness) {
            naturalness = mix(naturalness, dab.amount, weight);
            plainness *= 1 - weight;
        } else if (dab.kind == DabKind::Type) {
            const auto painted = static_cast<ChannelType>(dab.amount);
            plainness = mix(plainness, painted == ChannelType::Plain ? 1 : 0, weight);
            type = weight > 0.5 ? painted : type;
        } else if (const int own = design.settings().seed + static_cast<int>(dab.amount);
                   dab.kind == DabKind::Another) {
            if (own == seed) {
                otherWeight_ *= 1 - weight;
            } else if (weight > 0.5) {
                otherSeed_ = std::exchange(seed, own);
                otherWeight_ = 1 - weight;
            } else if (weight > otherWeight_) {
                otherSeed_ = own;
                otherWeight_ = weight;
            }
        }
    }
    naturalness *= 1 - plainness;
}

double StationStyle::weightOf(const ChannelDab& dab) const {
    return dab.weightAt(station_.section().distanceTo(dab.position),
                        leastDabWidths * station_.form.scale);
}

double StationStyle::noise(int number, double widths, double aside) const {
    const Point point = station_.centre + station_.leftward * (aside - station_.shift);
    const auto noiseOf = [&](int own) {
        return channelNoise(point, widths * station_.form.scale, noisesPerSeed * own + number);
    };
    return otherWeight_ > 0 ? mix(noiseOf(seed), noiseOf(otherSeed_), otherWeight_) : noiseOf(seed);
}

} // namespace thalweg
