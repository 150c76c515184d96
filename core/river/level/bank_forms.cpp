#include "level/bank_forms.h"

#include "banks/station_style.h"
#include "level/sediment.h"

namespace thalweg {
namespace {

/// A lake's shore changes over such distances as the banks of a river of this width.
constexpr double lakeScaleMetres = 14;

enum ShoreNoise { CutNoise = 10, BeachNoise, RockNoise, SlopeNoise, SlumpNoise };

double shoreNoise(Point point, double size, int seed, ShoreNoise number) {
    return channelNoise(point, size, noisesPerSeed * seed + number);
}

} // namespace

BankFormer::BankFormer(const BankLayout& layout, const Cell& cell, const Outline& outline)
    : layout_(layout), cell_(cell), outline_(outline), frame_(layout, cell) {}

BankFormer::Site BankFormer::lakeSiteAt(Point point) const {
    const ChannelSettings& settings = layout_.settings.design->settings();
    Site site{.naturalness = settings.type == ChannelType::Plain ? 0 : settings.naturalness,
              .scale = lakeScaleMetres,
              .seed = settings.seed};
    for (const ChannelDab& dab : cell_.dabs) {
        if (dab.kind == DabKind::Naturalness) {
            site.naturalness =
                mix(site.naturalness, dab.amount, dab.weightAt(distance(dab.position, point)));
        }
    }
    site.grade = 1.3 + 0.45 * shoreNoise(point, 4 * site.scale, site.seed, RockNoise);
    return site;
}

BankFormer::Site BankFormer::siteAt(Point point) const {
    Site site = lakeSiteAt(point);
    BankType type = layout_.settings.design->settings().bank;
    double outerness = 0;
    if (const ChannelPlace place = frame_.empty() ? ChannelPlace() : frame_.placeOf(point);
        place.course != nullptr &&
        (cell_.areas.empty() ||
         (std::abs(place.across) < 1.6 && place.span() < 3 * place.from().width))) {
        const int bank = place.across > 0 ? 0 : 1;
        const double slope = place.form(&ChannelForm::slope);
        const double steepness = smootherStep((slope - 0.01) / 0.06);
        site = {.naturalness = place.form(&ChannelForm::naturalness),
                .scale = place.form(&ChannelForm::scale),
                .bar =
                    mix(place.from().form.bars[bank], place.to().form.bars[bank], place.fraction) *
                    (1 - 0.5 * steepness),
                .seed = place.from().form.seed};
        site.rock =
            smootherStep(1.1 * steepness - 0.55 +
                         0.4 * steepness * shoreNoise(point, 2 * site.scale, site.seed, RockNoise));
        site.grade =
            std::min(gradeUnder(1.1 * place.from().discharge / (place.span() * place.depth()),
                                place.depth()) +
                         0.6 * steepness,
                     3.2);
        outerness = std::copysign(1.0, place.across) * place.form(&ChannelForm::tilt);
        type = place.from().form.bank;
    }
    const double mood =
        0.7 * outerness + 0.55 * shoreNoise(point, 1.8 * site.scale, site.seed, CutNoise);
    // A cut bank has slumped here and there.
    site.cut = smootherStep(0.3 + mood) *
               smootherStep(0.85 + 0.5 * shoreNoise(point, std::max(0.5 * site.scale, 2.5),
                                                    site.seed, SlumpNoise));
    site.beach = smootherStep(0.1 + 0.4 * site.rock - mood +
                              0.3 * shoreNoise(point, 0.7 * site.scale, site.seed, BeachNoise));
    const auto choose = [&](BankType chosen, double weight) {
        if (chosen != BankType::Automatic) {
            site.beach = mix(site.beach, chosen == BankType::Beach ? 1 : 0, weight);
            site.bar = mix(site.bar, chosen == BankType::Beach ? site.bar : 0, weight);
            site.cut = mix(site.cut, chosen == BankType::Beach ? 0 : 1, weight);
            site.rock = mix(site.rock, chosen == BankType::Rock ? 1 : 0, weight);
        }
    };
    choose(type, 1);
    for (const ChannelDab& dab : cell_.dabs) {
        if (const double weight = dab.weightAt(distance(dab.position, point));
            dab.kind == DabKind::Bank) {
            choose(static_cast<BankType>(dab.amount), weight);
            site.naturalness = std::max(site.naturalness, weight);
        }
    }
    return site;
}

BankForm BankFormer::formAt(const Segment& edge) const {
    constexpr double onBarMetres = 0.02;
    const Point point = edge.at(0.5);
    if (const auto height = static_cast<float>(revetmentAt(cell_.dabs, point)); height > 0) {
        return {.naturalness = 1, .grade = 0, .revetment = height};
    }
    const Site site = siteAt(point);
    const double strength = std::min(site.naturalness, 1.0);
    const double slope =
        0.3 * shoreNoise(point, 1.4 * std::max(site.scale, 8.0), site.seed, SlopeNoise) +
        0.5 * site.cut - 0.3 - 0.4 * smootherStep(site.bar / 4);
    BankForm form{
        .naturalness = static_cast<float>(strength),
        .bar = static_cast<float>(
            std::min(site.bar * (1 - site.rock) + strength * site.beach * beachWidthFor(site.scale),
                     widestBarMetres)),
        .stretch = static_cast<float>(std::exp(strength * slope)),
        .cut = static_cast<float>(strength * site.cut *
                                  (std::min(0.3 + 0.05 * site.scale, 2.0) + 1.5 * site.rock)),
        .rock = static_cast<float>(strength * site.rock),
        .grade = static_cast<float>(site.grade)};
    form.cut *= static_cast<float>(smootherStep(1 - form.bar / 2));
    const Point landward = -leftOf(unit(edge.vector()));
    if (const SegmentHit far = strength > 0
                                   ? outline_.banks.cast(point + landward * onBarMetres, landward)
                                   : SegmentHit()) {
        form.inland = static_cast<float>(std::max(far.distance / 2, 0.1));
    }
    for (const Ring& bar : cell_.bars) {
        if (distanceToRing(bar, point) < onBarMetres) {
            const auto half = static_cast<float>(
                std::min(3.5 * std::abs(signedArea(bar)) / perimeterOf(bar), widestBarMetres - 1));
            form = {.naturalness = 1,
                    .bar = half + 1,
                    .grade = form.grade,
                    .inland = std::min(form.inland, half)};
        }
    }
    // A bar lies on its own side of the water, and must not level the bank across from it.
    if (form.bar > 1) {
        form.portal = Segment{edge.end, edge.start};
    }
    return form;
}

} // namespace thalweg
